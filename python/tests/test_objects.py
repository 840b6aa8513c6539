"""`Move`, `Way` and `Formula` as data."""

import copy
import json
import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
import sympy

import denumerant as dn
from denumerant import Move

MOVES = [
    Move(5),
    Move("1+3/8", name="it's, a = b", stock=(1, 3), price="0.50"),
    Move("4/2", stock="unlimited"),
    Move(Fraction(-1, 3), stock=2),
    Move(Decimal("1E-9"), price=0),
]


@pytest.mark.parametrize("protocol", [2, pickle.HIGHEST_PROTOCOL])
def test_pickles_keep_the_value_and_the_form(protocol):
    ways = [
        dn.fewest("1.000", [0.25]),
        dn.fewest(0),
        dn.fewest(10**5000, [1, 2]),
        dn.fewest(1, [Fraction(1, 3), 0.5], stock=2),
        dn.cheapest(8, "a=5@1.5, 3@2"),
        next(dn.mixes(13, ordered=True, skip=1)),
    ]
    formulas = [dn.formula(), dn.formula("1/3, 0.5", max_memory="1GiB")]
    for before in [*MOVES, *ways, *formulas, formulas[0].terms]:
        for after in [pickle.loads(pickle.dumps(before, protocol)), copy.deepcopy(before)]:
            assert (after, hash(after), repr(after), str(after)) == (before, hash(before), repr(before), str(before))
            if isinstance(before, dn.Way):
                assert (type(after.total), after.items()) == (type(before.total), before.items())


@pytest.mark.parametrize("protocol", [2, 5])
def test_the_pickles_of_the_first_release_open(protocol):
    """Version 0.1.0 wrote these files. People keep pickles, so they must never be written again."""
    stored = pickle.loads(Path(__file__).with_name(f"released-protocol-{protocol}.pickle").read_bytes())
    expected = [
        Move(3),
        Move("2/4", name="half", stock=(1, 3), price=2),
        Move("0.50", name="é", stock="unlimited", price="1.20"),
        dn.fewest("1.000", [0.25]),
        dn.fewest(1, [Fraction(1, 3), 0.5], stock=2),
        dn.cheapest(8, "a=5@1.5, 3@2"),
        next(dn.mixes(13, ordered=True, skip=1)),
        dn.knapsack(10, "6@30,4@16", stock=1),
        dn.formula(),
        dn.formula("1/3, 0.5"),
    ]
    assert [(each, repr(each), str(each)) for each in stored] == [(each, repr(each), str(each)) for each in expected]
    assert stored[4].items() == [(Move(Decimal("0.5")), 2)]
    assert (stored[7].price, stored[8](20), stored[9](1)) == (46, 4, 2)


def test_a_move_prints_as_the_call_that_makes_it():
    for move in MOVES:
        again = eval(repr(move))
        assert (again, again.stock, str(again)) == (move, move.stock, str(move))
    assert [move.stock for move in MOVES] == [None, (1, 3), (0, None), 2, None]


def test_items_are_the_callers_own_moves():
    invoices = [Move("60.50", name="A"), Move(10, name="B"), Move(-20, name="credit"), Move("59.5")]
    way = dn.fewest(100, invoices, stock=1)
    assert dict(way.items()) == dict.fromkeys([invoices[0], *invoices[2:]], 1)
    assert way.to_dict() == {"total": 100, "length": 3, "uses": [1, 0, 1, 1], "names": ["A", "credit"]}
    assert way.price is None


def test_a_dict_has_the_fields_of_the_commands_json():
    moves = "a=1@0.5,2@1"
    command = [sys.executable, "-m", "denumerant", "list", "3", "-m", moves, "--ordered", "--format", "json"]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    texts = [json.dumps(way.to_dict(), default=str) for way in dn.mixes(3, moves, ordered=True)]
    assert [json.loads(text, parse_int=str) for text in texts] == [json.loads(line) for line in lines]


@pytest.mark.parametrize("moves", [[1], [3, 5, 10], [4, 6], ["0.5", "0.75"], [Fraction(1, 3), "1/2", 1]])
def test_every_form_of_a_formula_gives_the_count(moves):
    formula, module = dn.formula(moves), {}
    exec(formula.python(), module)
    expression, unit = formula.sympy(), Fraction(formula.unit)
    for m in [0, 1, 2, 7, 29, 10**20 + 1]:
        terms = (Fraction(t.numerators[m % t.period] * m**t.power, t.denominator) for t in formula.terms)
        count = dn.count(m * unit, moves)
        assert sum(terms) == expression.subs("n", m * unit) == module["count"](m * unit) == formula(m * unit) == count
    assert formula(unit / 3) == 0 and (unit == 1 or expression.subs("n", unit / 3) == 0)


def test_sympy_takes_a_symbol_and_has_a_limit():
    k = sympy.Symbol("k", integer=True)
    assert sympy.expand(dn.formula([1, 2]).sympy(2 * k)) == k + 1
    with pytest.raises(dn.LimitError, match="terms"):
        dn.formula([1, 30011]).sympy()


def test_numpy_pandas_and_sympy_are_optional():
    script = """
import sys
sys.modules.update(numpy=None, pandas=None, sympy=None)
before = set(sys.modules)
import denumerant as dn
assert set(sys.modules) - before == {"denumerant", "denumerant._native"}
import decimal
assert dn.count(decimal.Decimal(20), iter([3, 5, 10])) == dn.count(20, [{"value": v} for v in (3, 5, 10)]) == 4
dn.formula().sympy()
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stderr.splitlines()[-1].startswith("ImportError: Formula.sympy() needs SymPy")
