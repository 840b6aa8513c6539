"""Hard questions for the optimizer: families from the literature, and the kinds that each strategy is for.

The families follow Pisinger (2005), Jooken, Leyman and De Causmaecker (2022), and Becker and Buriol (2019).
"""

import itertools
import math
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    """`table` goes to standard input, where the moves are too many for an argument."""

    name: str
    arguments: list[str]
    table: str = ""


def priced(name: str, words: str, goods: Iterable[tuple[int, int]]) -> Case:
    table = "value,price\n" + "".join(f"{value},{price}\n" for value, price in goods)
    return Case(name, [*words.split(), "--moves-file", "-", "--all-rows"], table)


def unpriced(name: str, words: str, values: Iterable[int]) -> Case:
    return Case(name, [*words.split(), f"--moves={','.join(map(str, values))}"])


def drawn(dice: random.Random, count: int, most: int, least: int = 1) -> list[int]:
    return [dice.randint(least, most) for _ in range(count)]


def half_full(name: str, seed: int, count: int, most: int, price: Callable[[int, random.Random], int]) -> Case:
    """A 0/1 knapsack that holds half of all the values."""
    dice = random.Random(seed)
    values = drawn(dice, count, most)
    return priced(name, f"knapsack {sum(values) // 2} --stock 1", [(value, price(value, dice)) for value in values])


def circle(most: int) -> Callable[[int, random.Random], int]:
    return lambda value, _: 2 * math.isqrt(4 * most**2 - (value - 2 * most) ** 2) // 3


def halving_sizes(seed: int, count: int, capacity: int, kinds: int) -> Case:
    dice = random.Random(seed)
    sizes = [(capacity >> halvings) + capacity // 10**4 for halvings in range(1, kinds)] + [0]
    bases = [sizes[index * kinds // count] for index in range(count)]
    goods = [(base + dice.randint(1, 100), base + dice.randint(1, 100)) for base in bases]
    return priced(f"knapsack-{kinds}-sizes", f"knapsack {capacity} --stock 1", goods)


def literature() -> Iterator[Case]:
    yield half_full("knapsack-uncorrelated", 21, 100_000, 10**4, lambda _, dice: dice.randint(1, 10**4))
    yield half_full("knapsack-circle-1000", 22, 1000, 10**5, circle(10**5))
    yield half_full("knapsack-circle-10000", 23, 10_000, 10**4, circle(10**4))
    yield half_full("knapsack-two-markups", 24, 10_000, 10**5, lambda value, _: value + (2 if value % 6 else 3) * 10**4)
    yield half_full("knapsack-ceiling", 25, 1000, 10**5, lambda value, _: value + -value % 3)
    yield halving_sizes(26, 1000, 10**6, 2)
    yield halving_sizes(27, 600, 10**8, 6)

    values = drawn(random.Random(31), 8000, 120_000, 110_000)
    yield priced("unbounded-markup", "knapsack 6597874 --stock unlimited", [(value, value + 5) for value in values])
    dice = random.Random(32)
    values = sorted(set(drawn(dice, 10_000, 10**6, 10**4)))
    prices = values[:1]
    for before, value in itertools.pairwise(values):
        prices.append(prices[-1] * value // before + dice.randint(1, 10))
    yield priced("unbounded-rising", "knapsack 5052835 --stock unlimited", zip(values, prices, strict=True))

    for seed, count, bits in [(33, 40, 200), (34, 60, 100), (35, 80, 200)]:
        dice = random.Random(seed)
        values = drawn(dice, count, 2**bits)
        yield unpriced(f"sparse-{count}", f"fewest {sum(dice.sample(values, count // 2))} --stock 1", values)


def special() -> Iterator[Case]:
    dice = random.Random(1)
    yield unpriced("many-targets", "fewest 1000000..1005000", drawn(dice, 30, 20_000, 1000))
    yield unpriced("till", "fewest 1..20000 --stock 20", [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000])
    yield unpriced("credits", "fewest 12345 --stock 1", drawn(dice, 200, 10**5, -(10**5)))
    yield unpriced("6-vast-moves", "fewest 10^40", drawn(dice, 6, 10**15))
    packs = [(value, value + dice.randint(0, 10**13)) for value in drawn(dice, 4, 10**15)]
    yield priced("4-vast-packs", "cheapest 10^40", packs)
    squares = [(value, value * value) for value in range(1, 201)]
    yield priced("squares-of-one-length", "cheapest 10^20+50 --length 10^18", squares)
    for count in [50, 500]:
        goods = [(value, value * value // 1000 + dice.randint(0, 50)) for value in drawn(dice, count, 5000)]
        yield priced(f"{count}-packs-of-one-length", "cheapest 2500000000123 --length 10^9", goods)
