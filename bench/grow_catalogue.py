"""Makes a catalogue of any size from real ones in ISO 2709, plain or gzipped.

The first round through the inputs copies them. Each later round gives every record its own id, identifiers, title
and links, and replaces a share of the headings and notes. One heading gets the same replacement throughout a round,
so records go on sharing headings as they did.
"""

import argparse
import gzip
import itertools
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

RECORD_END, FIELD_END, SUBFIELD = b"\x1d", b"\x1e", b"\x1f"
LEADER_SIZE, ENTRY_SIZE = 24, 12
LONGEST_FIELD, LONGEST_RECORD = 9_999, 99_999
GZIP_MAGIC = b"\x1f\x8b"
SYLLABLES = [bytes(pair) for pair in itertools.product(b"bdfgklmnprstvwyz", b"aeiou")]

# For each tag, the subfield that changes and the percentage of its values that do.
VARIATIONS = {
    tag.encode(): (SUBFIELD + code, percentage)
    for tags, code, percentage in [
        ("010 024 027 035 086 088 130 240 245 246 505 520", b"a", 100),
        ("856", b"u", 100),
        ("776", b"t", 100),
        ("100 600 700", b"a", 70),
        ("050 500", b"a", 50),
        ("110 111 490 610 611 630 710 711 830", b"a", 35),
        ("260 264", b"b", 35),
        ("650 651", b"a", 15),
    ]
    for tag in tags.split()
}

Field = tuple[bytes, bytes]


def read_records(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        packed = file.read(len(GZIP_MAGIC)) == GZIP_MAGIC
    with gzip.open(path) if packed else path.open("rb") as file:
        rest = b""
        while chunk := file.read(1 << 20):
            *records, rest = (rest + chunk).split(RECORD_END)
            yield from (record.lstrip() for record in records)


def fields_of(record: bytes) -> list[Field]:
    directory, *contents = record[LEADER_SIZE:].split(FIELD_END)
    tags = (directory[start : start + 3] for start in range(0, len(directory), ENTRY_SIZE))
    return list(zip(tags, contents, strict=False))


def assemble(leader: bytes, fields: Sequence[Field]) -> bytes:
    directory = bytearray()
    data = bytearray()
    for tag, content in fields:
        directory += b"%b%04d%05d" % (
            tag,
            min(len(content) + 1, LONGEST_FIELD),
            min(len(data), LONGEST_RECORD),
        )
        data += content + FIELD_END
    base = LEADER_SIZE + len(directory) + 1
    size = min(base + len(data) + 1, LONGEST_RECORD)
    return (
        b"%05d%b%05d%b" % (size, leader[5:12], base, leader[17:]) + directory + FIELD_END + data + RECORD_END
    )


def invented_word(seed: int) -> bytes:
    return b"".join(SYLLABLES[seed // len(SYLLABLES) ** place % len(SYLLABLES)] for place in range(3))


def invented_isbn(seed: int) -> bytes:
    digits = b"9798%08d" % (seed % 10**8)
    weighted = sum(int(chr(digit)) * (3 if place % 2 else 1) for place, digit in enumerate(digits))
    return digits + b"%d" % (-weighted % 10)


def vary_field(tag: bytes, content: bytes, edition: int) -> bytes:
    if tag == b"001":
        return b"%b-%d" % (content.strip(), edition)
    if tag == b"020":
        return b"  " + SUBFIELD + b"a" + invented_isbn(zlib.crc32(content, edition))
    if tag not in VARIATIONS:
        return content
    marker, percentage = VARIATIONS[tag]
    before, found, rest = content.partition(marker)
    value, *others = rest.split(SUBFIELD)
    stem = value.rstrip(b" .,:;/=")
    seed = zlib.crc32(b"%b %d" % (stem, edition))
    if not found or seed % 100 >= percentage:
        return content
    separator = b"-" if tag == b"856" or tag.startswith(b"0") else b" "
    varied = stem + separator + invented_word(seed // 100) + value[len(stem) :]
    # An authority's id would make the new heading the old one again.
    kept = [subfield for subfield in others if not subfield.startswith((b"0", b"1"))]
    return before + marker + SUBFIELD.join([varied, *kept])


def vary(record: bytes, edition: int, keep_id: bool = False) -> bytes:
    fields = [
        (tag, content if keep_id and tag == b"001" else vary_field(tag, content, edition))
        for tag, content in fields_of(record)
    ]
    return assemble(record[:LEADER_SIZE], fields)


def grown_records(inputs: Sequence[Path]) -> Iterator[bytes]:
    if not any(next(read_records(path), None) for path in inputs):
        raise ValueError("the inputs hold no ISO 2709 records")
    for edition in itertools.count():
        for path in inputs:
            for record in read_records(path):
                yield vary(record, edition) if edition else record + RECORD_END


def grow(inputs: Sequence[Path], count: int, output: Path) -> None:
    draft = output.with_name(output.name + ".part")
    with draft.open("wb") as file:
        file.writelines(itertools.islice(grown_records(inputs), count))
    draft.rename(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", type=Path, nargs="+")
    parser.add_argument("--records", type=int, default=1_000_000)
    parser.add_argument("-o", "--output", type=Path, required=True)
    arguments = parser.parse_args()
    grow(arguments.inputs, arguments.records, arguments.output)


if __name__ == "__main__":
    main()
