"""Compiles an authority index from generated MARC 21 records, as many as the FAST and GND dumps hold, and measures the
build and an export of one record that opens the index. The exit status is 1 if the last records are not linked.
"""

import argparse
import functools
import itertools
import re
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from processes import measure

MEGABYTE = 1 << 20
LEADER_SIZE = 24
WORDS = ["".join(letters).capitalize().encode() for letters in itertools.product(*["bdfghklmnprstvwz", "aeiou"] * 2)]
NAME = "@@@@, @@@@"

Field = tuple[str, str]


def template(fields: Sequence[Field]) -> bytes:
    """An ISO 2709 record with %s for each run of @, which stands for that many bytes. $ starts a subfield."""
    directory, data = b"", b""
    for tag, text in fields:
        content = text.replace("$", "\x1f").encode() + b"\x1e"
        directory += b"%s%04d%05d" % (tag.encode(), len(content), len(data))
        data += content
    start = LEADER_SIZE + len(directory) + 1
    record = b"%05dnz  a22%05dn  4500%s\x1e%s\x1d" % (start + len(data) + 1, start, directory, data)
    return re.sub(b"@+(, @+)?", b"%s", record)


def variants(tag: str, count: int) -> list[Field]:
    return [(tag, f"1 $a{NAME} der Jüngere {number}") for number in range(count)]


# Both have seven keys a record on average: ids, headings and variants.
FAST_TEMPLATES = [
    template(
        [
            ("001", "fst@@@@@@@@"),
            ("016", "7 $zfst@@@@@@@@$2OCoLC"),
            ("150", f"  $a{NAME}$xResearch"),
            *variants("450", count),
            ("750", f" 0$a{NAME}$xStudy$0(DLC)sh@@@@@@@@"),
        ]
    )
    for count in range(5)
]
GND_TEMPLATES = [
    template(
        [
            ("035", "  $a(DE-588)@@@@@@@@@@"),
            ("035", "  $z(DE-588a)@@@@@@@@@@"),
            ("100", f"1 $a{NAME}$d1900-1980"),
            *variants("400", count),
        ]
    )
    for count in range(7)
]


def name_of(number: int) -> bytes:
    return b"%s, %s" % (WORDS[number % len(WORDS)], WORDS[number // len(WORDS) % len(WORDS)])


@functools.cache
def weighted_sum(number: int, first_weight: int) -> int:
    return sum(int(digit) * weight for weight, digit in enumerate(reversed(str(number)), first_weight))


def gnd_id(number: int) -> bytes:
    high, low = divmod(100_000_000 + number, 10_000)
    return b"%d%04d%c" % (high, low, b"0123456789X"[-(weighted_sum(high, 6) + weighted_sum(low, 2)) % 11])


def fast_record(number: int) -> bytes:
    count, digits, merged = number % len(FAST_TEMPLATES), b"%08d" % number, b"%08d" % (number + 50_000_000)
    return FAST_TEMPLATES[count] % (digits, merged, *[name_of(number)] * (count + 2), digits)


def gnd_record(number: int) -> bytes:
    count = number % len(GND_TEMPLATES)
    return GND_TEMPLATES[count] % (*[gnd_id(number)] * 2, *[name_of(number)] * (count + 1))


def generate(path: Path, count: int, record: Callable[[int], bytes]) -> Path:
    """Keeps the file of an earlier run."""
    if not path.exists():
        unfinished = path.with_suffix(".part")
        with unfinished.open("wb", buffering=MEGABYTE) as file:
            file.writelines(map(record, range(1, count + 1)))
        unfinished.rename(path)
    return path


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("work", type=Path, help="a folder with room for 8 GB")
    parser.add_argument("--fast", type=int, default=2_000_000)
    parser.add_argument("--gnd", type=int, default=10_000_000)
    arguments = parser.parse_args()
    work: Path = arguments.work
    work.mkdir(parents=True, exist_ok=True)

    fast = generate(work / f"fast-{arguments.fast}.mrc", arguments.fast, fast_record)
    gnd = generate(work / f"gnd-{arguments.gnd}.mrc", arguments.gnd, gnd_record)
    index = work / "authorities.index"
    build = measure([arguments.program, "authorities", index, fast, gnd])
    print(f"build: {build.seconds:.0f} s, {build.cpu_seconds:.0f} s of CPU, peak {build.peak_bytes / MEGABYTE:.0f} MB")
    print(f"index: {index.stat().st_size / MEGABYTE:.0f} MB")

    record = work / "record.mrk"
    subjects = b"=650  \\0$a%s$xStudy\n=600  17$a%s$d1900-1980$2gnd\n"
    record.write_bytes(b"=001  a\n" + subjects % (name_of(arguments.fast), name_of(arguments.gnd)))
    export = [arguments.program, "export", record, "--format", "ntriples"]
    without, with_index = measure(export), measure([*export, "--authorities", index])
    print(f"one record: {without.seconds * 1000:.0f} ms, and {with_index.seconds * 1000:.0f} ms with the index")
    dump = subprocess.run([*export, "--authorities", index], check=True, capture_output=True, text=True).stdout
    return 0 if f"/fast/{arguments.fast}>" in dump and f"/gnd/{gnd_id(arguments.gnd).decode()}>" in dump else 1


if __name__ == "__main__":
    sys.exit(main())
