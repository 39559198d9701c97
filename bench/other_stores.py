"""Shows with real software, on loopback, that other triple stores take our dumps, pushes and changes.

One Turtle dump goes into Virtuoso, Oxigraph, Jena's TDB2 and Redland's SQLite storage, and the records are pushed
to Virtuoso and Redland. All must give bibgraph's count and answers. Then copies follow an update.
docs/other-stores.md lists what has to be installed. The exit status is 1 if anything differs.
"""

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import pyoxigraph

from contenders import Virtuoso
from jena_peer import debian_classpath
from processes import LOOPBACK
from sparql_client import Client, Query, comparable_rows

RECORD_END = b"\x1d"
CHANGES_OF_EACH_KIND = 20
COPY = "http://example.org/copy"
FRESH = "http://example.org/fresh"
PREFIXES = """PREFIX bf: <http://id.loc.gov/ontologies/bibframe/> PREFIX schema: <http://schema.org/>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
"""
COUNT = "SELECT (COUNT(*) AS ?n) WHERE { ?s ?p ?o }"
# Redland's engine has no property paths.
QUERIES = {
    "count": COUNT,
    "classes": "SELECT ?class (COUNT(*) AS ?n) WHERE { ?thing a ?class } GROUP BY ?class",
    "titles": "SELECT ?thing ?text WHERE { ?thing bf:title ?title . ?title bf:mainTitle ?text }",
    "agents": "SELECT ?work ?name WHERE { ?work bf:contribution ?part . ?part bf:agent ?who . ?who rdfs:label ?name }",
    "subjects": "SELECT ?work ?subject ?name WHERE { ?work schema:about ?subject . ?subject schema:name ?name }",
    "years": "SELECT ?book ?year WHERE { ?book schema:datePublished ?year FILTER(?year >= 1980) }",
}

# Gives the answer to a SELECT as JSON.
Asker = Callable[[str], bytes]


def run(*command: str | Path, text: bytes | None = None) -> bytes:
    # A new Virtuoso database's administrator is dba, with the password dba.
    environment = {
        **os.environ,
        "BIBGRAPH_PUSH_USER": "dba",
        "BIBGRAPH_PUSH_PASSWORD": "dba",
        "no_proxy": LOOPBACK,
    }
    result = subprocess.run(command, input=text, capture_output=True, env=environment, check=False)
    if result.returncode != 0:
        raise RuntimeError(f"{command[0]}: {(result.stdout[:1000] + result.stderr).decode(errors='replace')}")
    return result.stdout


def write_records(catalogue: Path, count: int, work: Path) -> None:
    """Writes records.mrc, and changes.mrc with new, changed and deleted records."""
    wanted = count + CHANGES_OF_EACH_KIND
    with gzip.open(catalogue) if catalogue.suffix == ".gz" else catalogue.open("rb") as source:
        records = [record + RECORD_END for record in source.read(wanted * 10_000).split(RECORD_END)[:-1]][
            :wanted
        ]
    old, new = records[:-CHANGES_OF_EACH_KIND], records[-CHANGES_OF_EACH_KIND:]
    changed = [
        record.replace(b"\x1faT", b"\x1faW").replace(b" and ", b" und ")
        for record in old[:CHANGES_OF_EACH_KIND]
    ]
    deleted = [record[:5] + b"d" + record[6:] for record in old[-CHANGES_OF_EACH_KIND:]]
    (work / "records.mrc").write_bytes(b"".join(old))
    (work / "changes.mrc").write_bytes(b"".join(new + changed + deleted))


def oxigraph(dump: Path) -> Asker:
    store = pyoxigraph.Store(dump.with_name("oxigraph"))
    store.bulk_load(path=dump, format=pyoxigraph.RdfFormat.TURTLE)

    def ask(query: str) -> bytes:
        solutions = store.query(query)
        assert isinstance(solutions, pyoxigraph.QuerySolutions)
        return solutions.serialize(format=pyoxigraph.QueryResultsFormat.JSON) or b""

    return ask


def jena(classes: str, tool: str, store: Path, *arguments: str | Path) -> bytes:
    return run("java", "-cp", classes, f"tdb2.{tool}", f"--loc={store}", *arguments)


def jena_store(dump: Path, classes: str) -> Asker:
    store = dump.with_suffix(".tdb")
    jena(classes, "tdbloader", store, dump)
    return lambda query: jena(classes, "tdbquery", store, "--results=json", query)


def redland(database: Path) -> Asker:
    return lambda query: run(
        "rdfproc", "-q", "-s", "sqlite", "-r", "json", database, "query", "sparql", "-", query
    )


def virtuoso(port: int, graph: str) -> Asker:
    return lambda query: Client(port, graph).ask(Query("", query))


def agrees(name: str, ask: Asker, reference: Asker) -> bool:
    answers = {title: comparable_rows(ask(PREFIXES + query)) for title, query in QUERIES.items()}
    wrong = [
        title
        for title, query in QUERIES.items()
        if answers[title] != comparable_rows(reference(PREFIXES + query))
    ]
    triples = next(term[0] for row in answers["count"] for _, term in row)
    rows = sum(answer.total() for answer in answers.values())
    print(
        f"{name:24} {triples} triples, {rows} rows:", f"DIFFERS in {wrong}" if wrong else "agrees", flush=True
    )
    return not wrong


def follows_update(program: Path, work: Path, port: int) -> bool:
    """Whether a copy that is given the changes becomes what a fresh push of the updated store would be."""
    site = f"http://{LOOPBACK}:{port}"
    push = (program, "push", "--to", f"{site}/sparql-graph-crud-auth", "--skolemize", "--graph")
    run(*push, COPY, work / "records.mrc")
    run(program, "load", work / "store", work / "records.mrc")
    run(program, "load", work / "updated", work / "records.mrc", "--skolemize")
    run(program, "update", work / "updated", work / "changes.mrc")
    run(
        program,
        "update",
        work / "store",
        work / "changes.mrc",
        "--changes",
        work / "changes.ru",
        "--graph",
        COPY,
    )
    everything = "CONSTRUCT WHERE { ?s ?p ?o }"
    (work / "updated.nt").write_bytes(
        run(program, "query", work / "updated", everything, "--results", "ntriples")
    )
    run(*push, FRESH, work / "updated.nt")

    curl = ("curl", "--silent", "--show-error", "--fail-with-body", "--digest", "--user", "dba:dba")
    operations = [text for text in (work / "changes.ru").read_bytes().split(b" ;\n") if text]
    for operation in operations:
        run(*curl, "--data-urlencode", "update@-", f"{site}/sparql-auth", text=operation)
    got, wanted = (comparable_rows(virtuoso(port, graph)("SELECT * { ?s ?p ?o }")) for graph in (COPY, FRESH))
    verdict = "agrees" if got == wanted else f"DIFFERS, as in {list((got - wanted) + (wanted - got))[:3]}"
    print(f"{'Virtuoso, changes':24} {got.total()} triples after {len(operations)} operations: {verdict}")
    return got == wanted


def oxigraph_follows_update(program: Path, work: Path) -> bool:
    """The same in Oxigraph, with the files that follows_update() has left."""
    graph = pyoxigraph.NamedNode(COPY)
    copy, fresh = pyoxigraph.Store(), pyoxigraph.Store()
    copy.load(
        run(program, "export", work / "records.mrc", "--skolemize"),
        pyoxigraph.RdfFormat.TURTLE,
        to_graph=graph,
    )
    copy.update((work / "changes.ru").read_text())
    fresh.load(path=work / "updated.nt", to_graph=graph)
    same = set(copy) == set(fresh)
    print(f"{'Oxigraph, changes':24} {len(copy)} triples: {'agrees' if same else 'DIFFERS'}")
    return same


def jena_follows_update(program: Path, work: Path, classes: str) -> bool:
    """And in Jena."""
    run(program, "export", work / "records.mrc", "--skolemize", "--graph", COPY, "-o", work / "copy.nq")
    ask_copy = jena_store(work / "copy.nq", classes)
    jena(classes, "tdbupdate", work / "copy.tdb", f"--update={work / 'changes.ru'}")
    got = comparable_rows(ask_copy(f"SELECT * {{ GRAPH <{COPY}> {{ ?s ?p ?o }} }}"))
    same = got == comparable_rows(jena_store(work / "updated.nt", classes)("SELECT * { ?s ?p ?o }"))
    print(f"{'Jena TDB2, changes':24} {got.total()} triples: {'agrees' if same else 'DIFFERS'}")
    return same


def prove(program: Path, work: Path, jena_classes: str) -> bool:
    records, dump = work / "records.mrc", work / "dump.ttl"
    run(program, "export", records, "-o", dump)
    run(program, "load", work / "reference", records)

    def ours(query: str) -> bytes:
        return run(program, "query", work / "reference", query, "--results", "json")

    verdicts = [agrees("Oxigraph, dump", oxigraph(dump), ours)]
    verdicts.append(agrees("Jena TDB2, dump", jena_store(dump, jena_classes), ours))

    server = Virtuoso(work)
    server.data.mkdir(parents=True)
    with server.running(work) as (sql_port, port):
        server.execute(sql_port, f"ld_dir('{work}', '{dump.name}', '{server.graph}'); rdf_loader_run();")
        verdicts.append(agrees("Virtuoso, dump", virtuoso(port, server.graph), ours))
        for source in (records, dump):
            graph = f"http://example.org/{source.name}"
            run(
                program,
                "push",
                source,
                "--to",
                f"http://{LOOPBACK}:{port}/sparql-graph-crud-auth",
                "--graph",
                graph,
            )
            verdicts.append(agrees(f"Virtuoso, push {source.suffix}", virtuoso(port, graph), ours))
        verdicts.append(follows_update(program, work, port))
    verdicts.append(oxigraph_follows_update(program, work))
    verdicts.append(jena_follows_update(program, work, jena_classes))

    run("rdfproc", "-q", "-n", "-T", "-s", "sqlite", work / "parsed.db", "parse", dump, "turtle")
    verdicts.append(agrees("Redland SQLite, dump", redland(work / "parsed.db"), ours))
    run(program, "push", records, "--to", f"redland:sqlite:{work / 'pushed.db'}")
    verdicts.append(agrees("Redland SQLite, push", redland(work / "pushed.db"), ours))
    return all(verdicts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the built bibgraph")
    parser.add_argument("catalogue", type=Path, help="ISO 2709 records, plain or .gz")
    parser.add_argument("--records", type=int, default=200, help="how many of them to take")
    parser.add_argument("--jena", metavar="CLASSPATH", help="such as 'apache-jena/lib/*', in place of Debian's")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        write_records(arguments.catalogue, arguments.records, Path(folder))
        classes = arguments.jena or debian_classpath(Path(folder, "jena"))
        return 0 if prove(arguments.program.resolve(), Path(folder), classes) else 1


if __name__ == "__main__":
    sys.exit(main())
