"""Look for cliffs among large amounts: questions that are quick with a hint, and slow as the user would ask them.

Each cell has 10 to 1,000 amounts, of up to 10^4 to 10^12, with a stock of one or with none. Its target is the sum of a
few of them, or of half of them, or a total with no mix. Where a forced method, or the same question with its length
given, answers within a second, `auto` must answer within five. The table shows what `auto` takes, on one thread.
"""

import argparse
import itertools
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from measure import DEFAULT_WAYS, Run, timed

COMMANDS = {"fewest": ["fewest"], "count": [], "list": ["list", "--limit", "1"]}
AMOUNTS = [10, 30, 50, 200, 1000]
POWERS = [4, 8, 12]
STOCKS = ["1", "unlimited"]
KINDS = ["short", "long", "none"]
METHODS = ["table", "waves", "halving", "cones", "search"]
SHORT_LENGTH = 5
HINTED_SECONDS, AUTO_SECONDS = 1.0, 5.0
# The exit status for a target without a mix, which is an answer too.
NO_MIX = 1


@dataclass(frozen=True)
class Cell:
    amounts: int
    power: int
    stock: str
    kind: str

    def __str__(self) -> str:
        return f"{self.amounts} amounts to 10^{self.power}, stock {self.stock}, {self.kind}"

    def question(self, seed: int) -> tuple[list[str], int]:
        """The arguments, and the length of the mix that the target was made from."""
        draw = random.Random(f"{seed} {self}")
        values = draw.sample(range(10**self.power // 100, 10**self.power), self.amounts)
        length = self.amounts // 2 if self.kind == "long" else min(SHORT_LENGTH, self.amounts // 3)
        target = sum(draw.sample(values, length))
        if self.kind == "none":
            # All but one of the amounts are multiples of 3, and that one is too large to be used twice.
            values = list({value - value % 3 for value in values[1:]})
            target += 2 - target % 3
            values.append(target // 6 * 3 + 4)
        return [str(target), "-m", ",".join(map(str, values)), "--stock", self.stock], length


def ask(ways: Path, arguments: list[str], seconds: float) -> Run | None:
    argv = [ways, *arguments, "--threads", "1", "--max-seconds", seconds]
    # After "none", `fewest` goes on to look for the nearest totals, unless it is quiet.
    return timed([*argv, "--quiet"], 2 * seconds, answers=(0, NO_MIX))


def hints(command: str, length: int) -> Iterator[list[str]]:
    """A count of one length is another question, and only a count has methods to force."""
    if command == "count":
        yield from (["--method", method] for method in METHODS)
    else:
        yield ["--length", str(length)]


def judge(ways: Path, command: str, cell: Cell, seed: int) -> tuple[str, bool]:
    """The cell's entry in the table, and whether it is a cliff."""
    question, length = cell.question(seed)
    arguments = [*COMMANDS[command], *question]
    # Without a quick hint there is no cliff, so a slow cell need not be waited for.
    auto = ask(ways, arguments, HINTED_SECONDS)
    if auto is None:
        runs = ((hint, ask(ways, [*arguments, *hint], HINTED_SECONDS)) for hint in hints(command, length))
        # That one length has no mix says nothing of the others.
        hint = next((hint for hint, run in runs if run and (command == "count" or cell.kind != "none")), None)
        if hint is None:
            return "–", False
        auto = ask(ways, arguments, AUTO_SECONDS)
        if auto is None:
            print(f"cliff: {command}, {cell}: quick only with {' '.join(hint)}", file=sys.stderr, flush=True)
            return "cliff", True
    return f"{1000 * auto.seconds:.0f}", False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ways", type=Path, default=DEFAULT_WAYS)
    parser.add_argument("--seed", type=int, default=1, help="for the random amounts")
    parser.add_argument("--commands", nargs="+", choices=list(COMMANDS), default=list(COMMANDS))
    parser.add_argument("--amounts", nargs="+", type=int, default=AMOUNTS, help="how many")
    parser.add_argument("--powers", nargs="+", type=int, default=POWERS, help="of ten, for the largest amount")
    parser.add_argument("--stocks", nargs="+", default=STOCKS)
    options = parser.parse_args()
    cliffs = 0
    for command in options.commands:
        print(f"\n{command}: milliseconds for a {' / '.join(KINDS)} target; – is over a second, even with a hint\n")
        print("| stock | amounts |" + "".join(f" to 10^{power} |" for power in options.powers))
        print("|---|--:|" + "---|" * len(options.powers))
        for stock, amounts in itertools.product(options.stocks, options.amounts):
            row = [
                [judge(options.ways, command, Cell(amounts, power, stock, kind), options.seed) for kind in KINDS]
                for power in options.powers
            ]
            cliffs += sum(is_cliff for column in row for _, is_cliff in column)
            columns = "".join(f" {' / '.join(entry for entry, _ in column)} |" for column in row)
            print(f"| {stock} | {amounts} |{columns}", flush=True)
    print(f"\n{cliffs} cliffs")
    return 1 if cliffs else 0


if __name__ == "__main__":
    sys.exit(main())
