"""Times the search page of a store: for the commonest words of its titles, for words of every frequency, and
for pairs and starts of them.
"""

import argparse
import json
import re
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path
from urllib.parse import urlencode

from processes import free_port, server
from sparql_client import Client, Query

TITLES = Query("titles", "SELECT ?title { [] bf:instanceOf [] ; bf:title [ bf:mainTitle ?title ] }")
SEARCHES_OF_A_KIND = 20
RUNS = 5


def words_by_frequency(client: Client) -> list[str]:
    rows = json.loads(client.ask(TITLES))["results"]["bindings"]
    counts = Counter(word for row in rows for word in re.findall(r"[^\W\d_]+", row["title"]["value"].lower()))
    return [word for word, _ in counts.most_common()]


def kinds_of_search(words: list[str]) -> dict[str, list[str]]:
    common = words[:SEARCHES_OF_A_KIND]
    steps = range(1, SEARCHES_OF_A_KIND + 1)
    spread = [words[int(len(words) ** (step / SEARCHES_OF_A_KIND)) - 1] for step in steps]
    return {
        "the commonest words": common,
        "words of every frequency": spread,
        "two common words": [" ".join(pair) for pair in zip(common, common[1:])],
        "a common and another word": [" ".join(pair) for pair in zip(common, spread)],
        "three letters and *": [word[:3] + "*" for word in spread if len(word) >= 3],
    }


def milliseconds(client: Client, typed: str) -> float:
    """The median time until the page's last byte."""

    def once() -> float:
        start = time.perf_counter()
        client.get("/search?" + urlencode({"q": typed}), "text/html")
        return 1000 * (time.perf_counter() - start)

    return statistics.median(once() for _ in range(RUNS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, nargs="+", help="the built bibgraph, and others to compare")
    parser.add_argument("store", type=Path, help="a store with BIBFRAME in it")
    arguments = parser.parse_args()
    for program in arguments.programs:
        port = free_port()
        command = [program.resolve(), "serve", arguments.store.resolve(), "--port", str(port)]
        with tempfile.TemporaryDirectory() as folder, server(command, port, Path(folder, "log")):
            client = Client(port)
            print(f"{program}: the first search, at once after starting: ", end="")
            start = time.perf_counter()
            client.get("/search?q=a", "text/html")
            print(f"{1000 * (time.perf_counter() - start):.0f} ms")
            for kind, searches in kinds_of_search(words_by_frequency(client)).items():
                times = {typed: milliseconds(client, typed) for typed in searches}
                slowest = max(times, key=times.__getitem__)
                median = statistics.median(times.values())
                print(f"  {kind:28}median {median:5.1f} ms, at most {times[slowest]:5.1f} ms ({slowest})")


if __name__ == "__main__":
    main()
