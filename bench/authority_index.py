"""Compiles an authority index from generated MARC 21 records, as many as the FAST and GND dumps hold, and measures the
build and an export of one record that opens the index. The exit status is 1 if the last records are not linked.
"""

import argparse
import gzip
import itertools
import random
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from processes import measure

MEGABYTE = 1 << 20
LEADER_SIZE = 24
SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvwz" for vowel in ("a", "e", "i", "o", "ü", "an")]
WORDS = ["".join(parts).capitalize() for parts in itertools.product(SYLLABLES, repeat=2)]

Field = tuple[str, str]


def iso2709(fields: Sequence[Field]) -> bytes:
    """In the text of a field, $ stands for the subfield delimiter."""
    directory, data = b"", b""
    for tag, text in fields:
        content = text.replace("$", "\x1f").encode() + b"\x1e"
        directory += b"%s%04d%05d" % (tag.encode(), len(content), len(data))
        data += content
    start = LEADER_SIZE + len(directory) + 1
    return b"%05dnz  a22%05dn  4500%s\x1e%s\x1d" % (start + len(data) + 1, start, directory, data)


def name_of(number: int) -> str:
    return f"{WORDS[number % len(WORDS)]}, {WORDS[number // len(WORDS) % len(WORDS)]}"


def gnd_id(number: int) -> str:
    digits = str(100_000_000 + number)
    total = sum(int(digit) * weight for weight, digit in enumerate(reversed(digits), 2))
    return digits + "0123456789X"[-total % 11]


def variants(tag: str, count: int) -> list[Field]:
    return [(tag, f"1 $a{' '.join(random.choices(WORDS, k=3))}") for _ in range(count)]


def fast_record(number: int) -> bytes:
    """Seven keys on average: the id, a heading, two variants, an LCSH form, its number and a merged id."""
    return iso2709(
        [
            ("001", f"fst{number:08}"),
            ("016", f"7 $afst{number:08}$zfst{number + 50_000_000:08}$2OCoLC"),
            ("150", f"  $a{name_of(number)}$xResearch"),
            *variants("450", number % 5),
            ("750", f" 0$a{name_of(number)}$xStudy$0(DLC)sh{number:010}"),
        ]
    )


def gnd_record(number: int) -> bytes:
    """Seven keys on average: the id, a name with and without its years, three variants and an old number."""
    return iso2709(
        [
            ("001", gnd_id(number)),
            ("035", f"  $a(DE-588){gnd_id(number)}"),
            ("035", f"  $z(DE-588a){gnd_id(number)}"),
            ("100", f"1 $a{name_of(number)}$d1900-1980"),
            *variants("400", number % 7),
        ]
    )


def generate(path: Path, count: int, record: Callable[[int], bytes]) -> Path:
    """Keeps the file of an earlier run."""
    if not path.exists():
        unfinished = path.with_suffix(".part")
        with gzip.open(unfinished, "wb", compresslevel=1) as file:
            for start in range(1, count + 1, 10_000):
                file.write(b"".join(map(record, range(start, min(start + 10_000, count + 1)))))
        unfinished.rename(path)
    return path


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("work", type=Path, help="a folder with room for 6 GB")
    parser.add_argument("--fast", type=int, default=2_000_000)
    parser.add_argument("--gnd", type=int, default=10_000_000)
    arguments = parser.parse_args()
    work: Path = arguments.work
    work.mkdir(parents=True, exist_ok=True)
    random.seed(1)

    fast = generate(work / f"fast-{arguments.fast}.mrc.gz", arguments.fast, fast_record)
    gnd = generate(work / f"gnd-{arguments.gnd}.mrc.gz", arguments.gnd, gnd_record)
    index = work / "authorities.index"
    build = measure([arguments.program, "authorities", index, fast, gnd])
    print(f"build: {build.seconds:.0f} s, {build.cpu_seconds:.0f} s of CPU, peak {build.peak_bytes / MEGABYTE:.0f} MB")
    print(f"index: {index.stat().st_size / MEGABYTE:.0f} MB")

    record = work / "record.mrk"
    record.write_text(
        f"=001  a\n=650  \\0$a{name_of(arguments.fast)}$xStudy\n=600  17$a{name_of(arguments.gnd)}$d1900-1980$2gnd\n",
        encoding="utf-8",
    )
    export = [arguments.program, "export", record, "--format", "ntriples"]
    without, with_index = measure(export), measure([*export, "--authorities", index])
    print(f"one record: {without.seconds * 1000:.0f} ms, and {with_index.seconds * 1000:.0f} ms with the index")
    dump = subprocess.run([*export, "--authorities", index], check=True, capture_output=True, text=True).stdout
    return 0 if f"/fast/{arguments.fast}>" in dump and f"/gnd/{gnd_id(arguments.gnd)}>" in dump else 1


if __name__ == "__main__":
    sys.exit(main())
