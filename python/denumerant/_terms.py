"""A formula's terms, as data and as a SymPy expression."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from importlib import import_module
from typing import Any, NamedTuple

from ._native import LimitError

# SymPy takes seconds to print or to work with an expression that has more conditions.
MOST_COEFFICIENTS = 20_000


class Term(NamedTuple):
    """One term of a `Formula`: `numerators[m % period] * m**power / denominator`, with m the target over the unit.

    >>> formula([1, 2]).terms[0]
    Term(power=1, period=1, numerators=(1,), denominator=2)
    """

    power: int
    period: int
    numerators: tuple[int, ...]
    denominator: int


Term.__module__ = "denumerant"


def to_sympy(terms: Sequence[Term], unit: int | Decimal | Fraction, symbol: Any) -> Any:
    """The sum of the terms. A coefficient that repeats is a `Piecewise` on the remainder."""
    try:
        # A plain import would make type checkers ask every user for SymPy.
        sympy = import_module("sympy")
    except ImportError as error:
        raise ImportError("Formula.sympy() needs SymPy; install it with `pip install sympy`") from error
    coefficients = sum(term.period for term in terms)
    if coefficients > MOST_COEFFICIENTS:
        raise LimitError(
            f"the formula has {coefficients} coefficients, over the limit of {MOST_COEFFICIENTS} for SymPy; "
            "call the formula, or use its terms"
        )
    if not isinstance(symbol, sympy.Expr | str | None):
        raise TypeError(f"symbol is a SymPy expression or a str, not {type(symbol).__name__}")
    target = symbol if isinstance(symbol, sympy.Expr) else sympy.Symbol(symbol or "n")
    units = target / sympy.Rational(*unit.as_integer_ratio())

    def coefficient(term: Term) -> Any:
        *others, last = (sympy.Rational(numerator, term.denominator) for numerator in term.numerators)
        remainder = sympy.Mod(units, term.period)
        if remainder.is_Integer:
            return (*others, last)[remainder]
        # SymPy would take most of its time trying to decide the conditions.
        pieces = [(value, sympy.Eq(remainder, place, evaluate=False)) for place, value in enumerate(others)]
        return sympy.Piecewise(*(piece for piece in pieces if piece[0] != last), (last, True), evaluate=False)

    count = sympy.Add(*(coefficient(term) * units**term.power for term in terms))
    return count if unit == 1 else sympy.Piecewise((count, sympy.Eq(sympy.Mod(units, 1), 0)), (0, True))
