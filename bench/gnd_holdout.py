"""Measures linking by heading: the GND ids are hidden in half of the records and learnt from the other half, and then
the halves change places. Subject and genre fields that had no GND id are left out, since nothing says what is right
for them. Needs yaz-marcdump for ISO 2709.
"""

import argparse
import copy
import gzip
import re
import subprocess
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

BASE = "http://example.org/"
GND_ID = re.compile(r"(?:\(DE-588\)|d-nb\.info/gnd/)([0-9Xx-]+)")
LINK = re.compile(rf"<{BASE}(\d+)#Work> <\S+/bibframe/(?:subject|genreForm)> <https://d-nb.info/gnd/(\S+)>")
ID_CODES = ("0", "1", "B")

Link = tuple[str, str]


def read_records(path: Path) -> Iterator[Element]:
    content = path.read_bytes()
    if path.suffix == ".gz":
        content = gzip.decompress(content)
    if content[:5].isdigit():
        with tempfile.NamedTemporaryFile() as plain:
            plain.write(content)
            plain.flush()
            content = subprocess.check_output(["yaz-marcdump", "-o", "marcxml", plain.name])
    root = ElementTree.fromstring(content)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return (record for record in root.iter("record") if record.find("leader") is not None)


def control_number(record: Element) -> str:
    return record.findtext("controlfield[@tag='001']", "")


def hide_ids(record: Element, number: str) -> tuple[Element, set[Link]]:
    """A record with only the subjects that had a GND id, now without it, and the links that they stood for."""
    hidden = Element("record")
    ElementTree.SubElement(hidden, "leader").text = "00000nam a2200000 c 4500"
    ElementTree.SubElement(hidden, "controlfield", {"tag": "001"}).text = number
    links: set[Link] = set()
    for field in copy.deepcopy(record).findall("datafield"):
        ids = GND_ID.findall(" ".join(field.itertext()))
        if field.get("tag", "").startswith("6") and ids:
            links.update((number, found.upper()) for found in ids)
            field[:] = [subfield for subfield in field if subfield.get("code") not in ID_CODES]
            hidden.append(field)
    return hidden, links


def write_records(path: Path, records: Sequence[Element]) -> Path:
    collection = Element("collection")
    collection.extend(records)
    ElementTree.ElementTree(collection).write(path, encoding="utf-8")
    return path


def run_fold(program: Path, known: Sequence[Element], hidden: Sequence[Element]) -> set[Link]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        index = folder / "index"
        subprocess.run([program, "authorities", index, write_records(folder / "known.xml", known)], check=True)
        export: list[str | Path] = [program, "export", write_records(folder / "hidden.xml", hidden)]
        export += ["--authorities", index, "--base", BASE, "--vocab", "bibframe", "--format", "ntriples"]
        return set(LINK.findall(subprocess.run(export, check=True, capture_output=True, text=True).stdout))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("inputs", type=Path, nargs="+", help="MARCXML or ISO 2709, plain or gzipped")
    arguments = parser.parse_args()

    records = {control_number(record): record for path in arguments.inputs for record in read_records(path)}
    known: list[list[Element]] = [[], []]
    hidden: list[list[Element]] = [[], []]
    expected: set[Link] = set()
    for number, (name, record) in enumerate(records.items()):
        half = zlib.crc32(name.encode()) % 2
        without_ids, links = hide_ids(record, str(number))
        known[half].append(record)
        hidden[half].append(without_ids)
        expected |= links
    found = run_fold(arguments.program, known[0], hidden[1]) | run_fold(arguments.program, known[1], hidden[0])

    names = list(records)
    for position, gnd_id in sorted(found - expected):
        print(f"wrong: record {names[int(position)]}, GND {gnd_id}")
    right = len(found & expected)
    print(f"{len(records)} records, {len(expected)} links hidden, {len(found)} made, {right} right")
    print(f"precision {right / max(len(found), 1):.2%} recall {right / max(len(expected), 1):.2%}")


if __name__ == "__main__":
    main()
