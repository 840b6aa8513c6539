"""Count, list and explain the ways to reach a total from given moves, exactly and at any size.

>>> count(20)
4
>>> [str(way) for way in mixes(20)]
['2×10', '10 + 2×5', '4×5', '5 + 5×3']

A number is an `int`, a NumPy integer, a `Decimal`, a `Fraction`, a `str` such as "10^18", or a `float`, which means its
shortest decimal. The moves come second, and are 3, 5 and 10 unless given: an iterable of numbers, a `{value: stock}`
mapping, or a string such as "1..50" or "try=5, 20:7". A stock or a `length` is a number, a `(least, most)` pair or a
`range`.

Every function also takes `moves_file`, `threads`, `max_memory` (4 GiB) and `max_seconds` (600 for each answer); `None`
lifts a limit. Bad input raises `ValueError` or `TypeError`, and work past a limit raises `LimitError`.
"""

from ._native import (
    Formula,
    LimitError,
    Way,
    Ways,
    __version__,
    count,
    counts,
    fewest,
    formula,
    frobenius,
    gaps,
    genus,
    mixes,
    sample,
)

__all__ = [
    "Formula",
    "LimitError",
    "Way",
    "Ways",
    "__version__",
    "count",
    "counts",
    "fewest",
    "formula",
    "frobenius",
    "gaps",
    "genus",
    "mixes",
    "sample",
]
