"""Times `export` (both vocabularies, Turtle) beside LC's marc2bibframe2 under xsltproc, which gets an even sample
of the same records, and beside yaz-marcdump, which only rewrites them as MARCXML.

Needs xsltproc and yaz-marcdump. Each figure is the best of several runs, with output discarded unless a file
is named.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from grow_catalogue import RECORD_END, read_records
from processes import Command, Usage, measure

DONE_STATUSES = (0, 3)
MEGABYTE = 1 << 20


class Table:
    """Prints each measurement as it is made, with its speed against the first one's."""

    def __init__(self, runs: int) -> None:
        self.runs = runs
        self.first_rate = 0.0
        print(f"{'':44}{'records/s':>10}{'ratio':>8}{'cores':>7}{'peak MB':>9}")

    def add(self, title: str, records: int, command: Command) -> float:
        usages: list[Usage] = [measure(command, DONE_STATUSES) for _ in range(self.runs)]
        best = min(usages, key=lambda usage: usage.seconds)
        rate = records / best.seconds
        self.first_rate = self.first_rate or rate
        print(
            f"{title:44}{rate:10.0f}{rate / self.first_rate:8.1f}"
            f"{best.cpu_seconds / best.seconds:7.1f}{best.peak_bytes / MEGABYTE:9.0f}",
            flush=True,
        )
        return rate


def to_marcxml(records: Path) -> Path:
    converted = records.with_suffix(".xml")
    with converted.open("wb") as output:
        subprocess.run(["yaz-marcdump", "-o", "marcxml", records], stdout=output, check=True)
    return converted


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the built bibgraph")
    parser.add_argument("catalogue", type=Path, help="ISO 2709 in UTF-8, plain or gzipped")
    parser.add_argument("stylesheet", type=Path, help="marc2bibframe2.xsl")
    parser.add_argument("--authorities", type=Path, help="also time linking with this index or dump")
    parser.add_argument("--sample", type=int, default=500, help="records for LC's converter")
    parser.add_argument("--runs", type=int, default=3)
    return parser.parse_args()


def compare(arguments: argparse.Namespace, folder: Path) -> None:
    whole, sample = folder / "whole.mrc", folder / "sample.mrc"
    with whole.open("wb") as output:
        count = sum(1 for record in read_records(arguments.catalogue) if output.write(record + RECORD_END))
    step = max(1, count // arguments.sample)
    sampled = [record + RECORD_END for number, record in enumerate(read_records(whole)) if number % step == 0]
    sample.write_bytes(b"".join(sampled))

    table = Table(arguments.runs)

    def export(title: str, source: Path, threads: int, *options: str | Path) -> float:
        return table.add(title, count, [arguments.program, "export", source, f"--threads={threads}", *options])

    table.add("marc2bibframe2", len(sampled), ["xsltproc", arguments.stylesheet, to_marcxml(sample)])
    table.add("yaz-marcdump to MARCXML", count, ["yaz-marcdump", "-o", "marcxml", whole])
    single = export("bibgraph, 1 thread", whole, 1)
    double = export("bibgraph, 2 threads", whole, 2)
    from_xml = export("bibgraph, 1 thread, from MARCXML", to_marcxml(whole), 1)
    for ending in (".ttl", ".ttl.gz", ".ttl.zst"):
        export(f"bibgraph, 2 threads, to a {ending} file", whole, 2, "-o", folder / f"dump{ending}")
    if arguments.authorities:
        linked = export("bibgraph, 1 thread, linking", whole, 1, "--authorities", arguments.authorities)
        print(f"linking adds {single / linked - 1:.0%} to the time")
    print(f"two threads are {double / single:.2f} times one; MARCXML is {from_xml / single:.2f} times ISO 2709")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        compare(parse_arguments(), Path(folder))


if __name__ == "__main__":
    main()
