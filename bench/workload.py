"""The lines of workloads.jsonl."""

import json
import random
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Workload:
    """`moves` is the text for -m. Else `draw` makes them: `count` values from `least` to `most`, by `seed`.

    A draw may give each a `stock`, and a price of its value plus a number in the range `markup`. With no `target`, the
    target is the sum of `planted` of the values, or else half the sum of all.
    """

    name: str
    group: str
    args: str
    peers: list[str]
    goal: float
    moves: str = ""
    target: str = ""
    draw: dict[str, Any] = field(default_factory=dict)
    prices: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.stock: int | None = self.draw.get("stock")
        if not self.draw:
            return
        dice = random.Random(self.draw["seed"])
        values = [dice.randint(power(self.draw["least"]), power(self.draw["most"])) for _ in range(self.draw["count"])]
        if "markup" in self.draw:
            self.prices = [max(1, a + dice.randint(*self.draw["markup"])) for a in values]
        words = [f"{a}:{self.stock}" if self.stock else str(a) for a in values]
        self.moves = ",".join([f"{word}@{price}" for word, price in zip(words, self.prices, strict=False)] or words)
        planted = self.draw.get("planted")
        self.target = self.target or str(sum(dice.sample(values, planted)) if planted else sum(values) // 2)

    @property
    def arguments(self) -> list[str]:
        """For `ways`, on one thread."""
        return [*self.args.format(n=self.target).split(), "-m", self.moves, "--threads", "1"]

    @property
    def values(self) -> list[int]:
        if ".." not in self.moves:
            return [int(word.split("@")[0].split(":")[0]) for word in self.moves.split(",")]
        first, last, *step = map(int, self.moves.split(".."))
        return list(range(first, last + 1, *step))

    @property
    def n(self) -> int:
        return power(self.target)

    @property
    def modulus(self) -> int:
        return int(self.args.split("--mod ")[1].split()[0])

    @property
    def stdin(self) -> str:
        """A million scores, where the arguments name no target."""
        dice = random.Random(1)
        return "" if self.args else "".join(f"{dice.randint(0, self.n)}\n" for _ in range(10**6))


def power(text: str) -> int:
    base, _, exponent = text.partition("^")
    return int(int(base) ** int(exponent or 1))


def workloads(seed: int = 0) -> list[Workload]:
    """`seed` is added to that of each draw."""
    # Some moves and answers have more digits than Python converts by default.
    sys.set_int_max_str_digits(0)
    rows = [json.loads(line) for line in Path(__file__).with_name("workloads.jsonl").read_text().splitlines()]
    for row in rows:
        if "draw" in row:
            row["draw"]["seed"] += seed
    return [Workload(**row) for row in rows]
