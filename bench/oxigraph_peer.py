"""Oxigraph as a program: `load FOLDER DUMP`, `optimize FOLDER` or `serve FOLDER PORT`.

pyoxigraph has no server of its own. Here Oxigraph evaluates and serialises, and Python only passes the bytes on.
"""

import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from pyoxigraph import QueryResultsFormat, QueryTriples, RdfFormat, Store

from processes import LOOPBACK


def load(folder: str, dump: str) -> None:
    store = Store(folder)
    store.bulk_load(path=dump, format=RdfFormat.N_TRIPLES)
    store.flush()


def optimize(folder: str) -> None:
    Store(folder).optimize()


def serve(folder: str, port: str) -> None:
    store = Store.read_only(folder)

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            results = store.query(parse_qs(urlsplit(self.path).query)["query"][0])
            if isinstance(results, QueryTriples):
                body = results.serialize(format=RdfFormat.N_TRIPLES)
            else:
                body = results.serialize(format=QueryResultsFormat.JSON)
            assert body is not None
            self.send_response_only(HTTPStatus.OK)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    ThreadingHTTPServer((LOOPBACK, int(port)), Handler).serve_forever()


if __name__ == "__main__":
    if sys.argv[1] == "load":
        load(*sys.argv[2:])
    elif sys.argv[1] == "optimize":
        optimize(*sys.argv[2:])
    else:
        serve(*sys.argv[2:])
