"""The stores that are compared: how each loads a dump and serves it on loopback."""

import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from processes import LOOPBACK, folder_size, free_port, measure, server
from sparql_client import Client


class Contender(ABC):
    name: str

    def __init__(self, work: Path) -> None:
        self.folder = work.resolve() / self.name
        self.data = self.folder / "data"
        self.log = self.folder / "server.log"

    @abstractmethod
    def load(self, dump: Path) -> float:
        """Bulk-loads N-Triples into the empty folder, and returns the seconds until they are on disk."""

    @abstractmethod
    def serve(self) -> AbstractContextManager[Client]: ...

    def size(self) -> int:
        return folder_size(self.data)


class Bibgraph(Contender):
    name = "bibgraph"

    def __init__(self, work: Path, program: Path) -> None:
        super().__init__(work)
        self.program = program.resolve()

    def load(self, dump: Path) -> float:
        return measure([self.program, "load", self.data, dump]).seconds

    def seconds_to_open(self) -> float:
        """A whole run of the program, for a query that reads next to nothing."""
        return measure([self.program, "query", self.data, "ASK { ?s ?p ?o }"]).seconds

    def server(self, port: int) -> AbstractContextManager[int]:
        return server([self.program, "serve", self.data, "--port", str(port)], port, self.log)

    @contextmanager
    def serve(self) -> Iterator[Client]:
        port = free_port()
        with self.server(port):
            yield Client(port)


class Oxigraph(Contender):
    name = "oxigraph"
    command = (sys.executable, Path(__file__).resolve().with_name("oxigraph_peer.py"))

    def load(self, dump: Path) -> float:
        seconds = measure([*self.command, "load", self.data, dump]).seconds
        # Compacting helps its size and its queries, and is not counted against its load.
        measure([*self.command, "optimize", self.data])
        return seconds

    @contextmanager
    def serve(self) -> Iterator[Client]:
        port = free_port()
        with server([*self.command, "serve", self.data, str(port)], port, self.log):
            yield Client(port)


class Virtuoso(Contender):
    name = "virtuoso"
    graph = "http://example.org/catalogue"
    settings = """
[Database]
DatabaseFile = data/virtuoso.db
ErrorLogFile = data/virtuoso.log
LockFile = data/virtuoso.lck
TransactionFile = data/virtuoso.trx
xa_persistent_file = data/virtuoso.pxa
TempStorage = TempDatabase
[TempDatabase]
DatabaseFile = data/temporary.db
TransactionFile = data/temporary.trx
[Parameters]
ServerPort = {host}:{sql_port}
DisableUnixSocket = 1
DirsAllowed = ., {dumps}
NumberOfBuffers = 680000
MaxDirtyBuffers = 500000
MaxQueryMem = 2G
CheckpointInterval = 0
CaseMode = 2
[HTTPServer]
ServerPort = {host}:{http_port}
ServerThreads = 10
MaxKeepAlives = 10
KeepAliveTimeout = 60
[SPARQL]
ResultSetMaxRows = 10000000
MaxConstructTriples = 10000000
MaxQueryExecutionTime = 0
"""

    @contextmanager
    def running(self, dumps: Path) -> Iterator[tuple[int, int]]:
        """Gives the ports for SQL and for HTTP."""
        sql_port, http_port = free_port(), free_port()
        settings = self.settings.format(host=LOOPBACK, sql_port=sql_port, http_port=http_port, dumps=dumps)
        (self.folder / "virtuoso.ini").write_text(settings)
        with server(["virtuoso-t", "-f", "-c", "virtuoso.ini"], sql_port, self.log):
            self.execute(sql_port, "select 1;")
            yield sql_port, http_port

    @staticmethod
    def execute(port: int, statements: str) -> None:
        # A new database's administrator is dba, with the password dba.
        command = ["isql-vt", f"{LOOPBACK}:{port}", "dba", "dba", f"exec={statements}"]
        result = subprocess.run(command, capture_output=True, text=True, check=True)
        if "*** Error" in result.stdout + result.stderr:
            raise RuntimeError(result.stdout + result.stderr)

    def load(self, dump: Path) -> float:
        self.data.mkdir()
        with self.running(dump.parent) as (port, _):
            folder, name = (str(part).replace("'", "''") for part in (dump.parent, dump.name))
            start = time.perf_counter()
            self.execute(port, f"ld_dir('{folder}', '{name}', '{self.graph}'); rdf_loader_run(); checkpoint;")
            return time.perf_counter() - start

    def size(self) -> int:
        return (self.data / "virtuoso.db").stat().st_size

    @contextmanager
    def serve(self) -> Iterator[Client]:
        with self.running(self.folder) as (_, port):
            yield Client(port, self.graph)
