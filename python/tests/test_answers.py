"""The answers, against SymPy's polynomials and partitions."""

import itertools
from collections import Counter

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from sympy.functions.combinatorial.numbers import partition
from sympy.utilities.iterables import multiset_permutations, partitions

import denumerant as dn

X = sympy.Symbol("x")
any_moves = st.lists(st.integers(1, 30), min_size=1, max_size=5)
stocked_moves = st.dictionaries(st.integers(1, 12), st.none() | st.integers(0, 4), min_size=1, max_size=4)


def series(moves, largest):
    product = sympy.Poly(1, X)
    for value in moves:
        product *= sympy.Poly({(power,): 1 for power in range(0, largest + 1, value)}, X)
    return [int(product.nth(power)) for power in range(largest + 1)]


def all_mixes(target, stock):
    """Each mix as its uses, in the order of the moves."""
    fits = lambda mix: all(a in stock and (stock[a] is None or uses <= stock[a]) for a, uses in mix.items())  # noqa: E731
    return [tuple(mix.get(a, 0) for a in stock) for mix in partitions(target) if fits(mix)]


@given(any_moves, st.integers(0, 150), st.sampled_from(["auto", "table", "waves", "halving", "cones", "series", "row"]))
def test_counts_are_the_coefficients(moves, largest, method):
    expected = series(moves, largest)
    assert dn.count(largest, moves, method=method, check=True) == expected[-1]
    assert dn.counts(range(largest + 1), moves, method=method) == expected
    assert dn.counts(range(largest, -3, -1), moves, mod=7) == [count % 7 for count in expected[::-1]] + [0, 0]


@given(st.integers(1, 3000))
def test_partitions(n):
    assert dn.count(n, range(1, n + 1)) == dn.count(n, "1..n") == partition(n)


def test_a_long_range_is_not_written_out():
    assert dn.count(10**7, range(1, 10**12), max_memory="8MiB") == partition(10**7)
    assert dn.count(10**30, "1..n", length=3) == (10**60 + 6) // 12
    assert [str(way) for way in dn.mixes(4, "2..n")] == ["4", "2×2"]
    assert dn.fewest(9, "1..n..2").length == 1
    with pytest.raises(ValueError, match="no greatest total"):
        dn.gaps("1..n")


@given(st.integers(0, 20_000))
def test_sequences_of_ones_and_twos(n):
    assert dn.count(n, [1, 2], ordered=True) == sympy.fibonacci(n + 1)


@given(stocked_moves, st.integers(0, 22), st.none() | st.integers(0, 6))
def test_the_ways_themselves(stock, target, length):
    expected = [uses for uses in all_mixes(target, stock) if length in (None, sum(uses))]
    listed = list(dn.mixes(target, stock, length=length))
    assert sorted(way.uses for way in listed) == sorted(expected)
    assert all(way.total == target and way.length == sum(way.uses) for way in listed)
    assert list(dn.mixes(target, stock, length=length, skip=1, limit=2)) == listed[1:3]
    drawn = dn.sample(target, stock, length=length, draws=3, seed=1)
    assert len(drawn) == (3 if expected else 0) and set(drawn) <= set(listed)
    best = dn.fewest(target, stock, length=length)
    assert (best.length if best else None) == min(map(sum, expected), default=None)


@given(stocked_moves, st.integers(1, 10))
def test_sequences_are_the_orders_of_the_mixes(stock, target):
    indices = [list(Counter(dict(enumerate(uses))).elements()) for uses in all_mixes(target, stock)]
    expected = sorted(map(tuple, itertools.chain.from_iterable(map(multiset_permutations, indices))))
    assert sorted(way.sequence for way in dn.mixes(target, stock, ordered=True)) == expected
    assert dn.count(target, stock, ordered=True) == len(expected)


@given(st.lists(st.integers(1, 15), min_size=1, max_size=4).filter(lambda moves: sympy.gcd(moves) == 1))
def test_gaps(moves):
    expected = [total for total, count in enumerate(series(moves, 200)) if count == 0]
    assert dn.gaps(moves) == expected
    assert (dn.frobenius(moves), dn.genus(moves)) == (max(expected, default=-1), len(expected))
    smallest = min(moves)
    least = [next(t for t in itertools.count(rest, smallest) if t not in expected) for rest in range(smallest)]
    assert dn.apery(moves) == least


@given(any_moves)
def test_a_formula_holds_everywhere(moves):
    formula = dn.formula(moves)
    assert [formula(n) for n in range(-3, 61)] == [0, 0, 0, *series(moves, 60)]
    assert formula(10**30) == dn.count(10**30, moves, method="halving")


def test_a_long_range_matches_the_closed_form():
    assert dn.counts(range(50_000), [1, 2, 5]) == [((n + 4) ** 2 + 10) // 20 for n in range(50_000)]
    assert dn.counts(range(50_000), [1, 5], mod=1000) == [(n // 5 + 1) % 1000 for n in range(50_000)]
