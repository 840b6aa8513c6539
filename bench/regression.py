"""This checkout beside another one, such as the last release: the race's workloads, listing, the till and Python.

It builds both. Their runs take turns, so that a busy spell on the machine slows them alike. It fails where this
checkout is over 10% slower.
"""

import argparse
import re
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import perf_counter

import listing
from measure import seconds_and_mebibytes
from peers import program
from workload import Workload, workloads

HERE = Path(__file__).resolve().parent
MOST_RATIO = 1.1
LEAST_TURNS, MOST_TURNS, SECONDS_OF_TURNS = 9, 301, 6.0
# Fewer than listing.py writes, so that there is time for more turns.
LISTED_LINES = 2_000_000
SECONDS_IN = {"ns": 1e-9, "µs": 1e-6, "ms": 1e-3}

# Runs something once in a checkout, and gives the seconds of each of its rows.
Measure = Callable[[Path], dict[str, float]]


def output(checkout: Path, *argv: object) -> str:
    return subprocess.run(list(map(str, argv)), cwd=checkout, stdout=subprocess.PIPE, text=True, check=False).stdout


def build(checkout: Path) -> None:
    for command in [
        ["cargo", "build", "--quiet", "--locked", "--release"],
        ["cargo", "bench", "--quiet", "--locked", "--package", "denumerant-bench", "--bench", "till", "--no-run"],
        [sys.executable, "-m", "venv", "target/installed"],
        ["target/installed/bin/pip", "install", "--quiet", "--disable-pip-version-check", "."],
    ]:
        subprocess.run(command, cwd=checkout, check=True)


def workload(w: Workload, stdin: str, checkout: Path) -> dict[str, float]:
    return {w.name: program([checkout / "target/release/ways", *w.arguments], stdin)[1]}


def list_of(name: str, target: int, moves: list[int], checkout: Path) -> dict[str, float]:
    arguments = ["list", target, "-m", ",".join(map(str, moves)), "--limit", LISTED_LINES]
    return {f"list {name}": seconds_and_mebibytes([checkout / "target/release/ways", *arguments])[0]}


def rows_of(table: str) -> dict[str, float]:
    """The first time in each row of a benchmark's table."""
    rows = re.findall(r"^\| (.+?) \|.*? ([\d,.]+) ?([nµm]s) ", table, re.MULTILINE)
    return {name: float(number.replace(",", "")) * SECONDS_IN[unit] for name, number, unit in rows}


def measures() -> Iterator[Measure]:
    yield from (partial(workload, w, w.stdin) for w in workloads())
    for row in listing.WORKLOADS:
        yield partial(list_of, *row)
    yield lambda checkout: rows_of(
        output(checkout, "cargo", "bench", "-q", "-p", "denumerant-bench", "--bench", "till")
    )
    yield lambda checkout: rows_of(output(checkout, "target/installed/bin/python", HERE / "python_calls.py"))


def compare(measure: Measure, checkouts: list[Path]) -> bool:
    """Prints the rows of one measure, each with the median of its ratios turn by turn."""
    turns: list[list[dict[str, float]]] = []
    end = perf_counter() + SECONDS_OF_TURNS
    while len(turns) < LEAST_TURNS or (len(turns) < MOST_TURNS and perf_counter() < end):
        order = 1 if len(turns) % 2 else -1
        turns.append([measure(checkout) for checkout in checkouts[::order]][::order])
    ratios = {name: statistics.median(ours[name] / other[name] for other, ours in turns) for name in turns[0][0]}
    for name, ratio in ratios.items():
        times = [f"{1000 * statistics.median(turn[side][name] for turn in turns):.3g}" for side in (0, 1)]
        print(f"| {name} | {' | '.join(times)} | {ratio:.2f} |", flush=True)
    return bool(ratios) and max(ratios.values()) <= MOST_RATIO


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the other checkout")
    parser.add_argument("--no-build", action="store_true", help="use what an earlier run built")
    options = parser.parse_args()
    checkouts = [options.other.resolve(), HERE.parent]
    for checkout in [] if options.no_build else checkouts:
        build(checkout)
    print("| workload | other, ms | this, ms | ratio |\n|---|--:|--:|--:|")
    kept = [compare(measure, checkouts) for measure in measures()]
    return 0 if all(kept) else 1


if __name__ == "__main__":
    sys.exit(main())
