"""Moves from files, data frames and dicts."""

import csv
import datetime
import io
import itertools
import json
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest

import denumerant as dn
from denumerant import Move

INVOICES = [
    {"Invoice No": "A-1", "Amount": 60.5, "Days": 30, "Ratio": 1 / 3, "Due": datetime.date(2025, 1, 31)},
    {"Invoice No": "A-2", "Amount": 59.5, "Days": 14, "Ratio": float("inf"), "Due": None},
    {"Invoice No": "C-7", "Amount": -20, "Days": 0, "Ratio": float("nan")},
]
COLUMNS = {"value": "amount", "name": "Invoice No"}


def used(way):
    return [move for move, _ in way.items()]


@pytest.mark.parametrize(
    "table",
    [
        INVOICES,
        iter(INVOICES),
        pd.DataFrame(INVOICES),
        pd.DataFrame(INVOICES).set_index("Invoice No"),
        pd.DataFrame(INVOICES).set_index(["Days", "Invoice No"]),
        pd.DataFrame(INVOICES).astype({"Amount": "Float32", "Invoice No": "category"}),
        pd.DataFrame(INVOICES).set_index("Invoice No")["Amount"],
        pl.DataFrame(INVOICES, strict=False),
        pl.DataFrame(INVOICES, strict=False).cast({"Amount": pl.Float32}),
        csv.DictReader(io.StringIO("Invoice No,Amount\nA-1,$60.50\nA-2,$59.50\nC-7,($20.00)\n")),
    ],
)
def test_every_kind_of_table(table):
    way = dn.fewest(100, table, columns=COLUMNS, stock=1)
    assert used(way) == [Move(60.5, "A-1"), Move(59.5, "A-2"), Move(-20, "C-7")]


def test_a_file_takes_columns_too(tmp_path):
    path = tmp_path / "invoices.json"
    path.write_text(json.dumps([{key: row[key] for key in ["Invoice No", "Amount", "Days"]} for row in INVOICES]))
    assert str(dn.fewest(100, moves_file=path, columns={"value": 2, "name": 1}, stock=1)) == "A-1 + A-2 + C-7"


def test_cells_keep_their_exact_numbers_and_blanks():
    rows = [
        {"value": Fraction(1, 3), "stock": (3, 4), "name": "third"},
        {"value": Decimal("1.234"), "stock": np.int8(1), "name": None},
        {"value": 10**30, "stock": 1},
    ]
    way = dn.fewest(10**30 + Fraction("2.234"), rows)
    assert used(way) == [Move("1/3", "third", (3, 4)), Move("1.234", stock=1), Move(10**30, stock=1)]
    frame = pd.DataFrame({"value": np.float32([0.1, 19.99]), "stock": [2, 1]})
    assert dn.fewest("20.19", frame).uses == (2, 1)


def test_a_number_means_a_label_if_there_is_one():
    frame = pd.DataFrame([["a", 3, 9], ["b", 5, 9]])
    assert str(dn.fewest(8, frame, columns={"name": 0, "value": 1}, stock=1)) == "b + a"


def test_only_questions_of_price_look_for_one():
    items = pd.DataFrame({"name": ["tent", "stove", "lamp"], "weight": [6, 5, 4], "value": [30, 22, 16]})
    assert repr(dn.knapsack(10, items, stock=1)) == "<Way 10 = tent + lamp @ 46>"


def test_no_note_advises_a_stock_that_the_question_refuses(caplog):
    for ask in (dn.gaps, dn.formula):
        ask([{"value": 3}, {"value": 5}])
        ask("3,3,5")
    assert caplog.text == ""


def test_a_frame_without_headings_is_offered_its_labels():
    with pytest.raises(ValueError, match=re.escape('columns={"value": 0}, or columns={"value": 1}')):
        dn.fewest(3, pd.DataFrame([[7, 5], [2, 5]]))


def values(moves, **options):
    ways = dn.mixes("-1e6..1e6", moves, length=(0, 1), stock=1, **options)
    by_place = sorted((way.uses.index(1), str(used(way)[0].value)) for way in ways if way.length)
    return [value for _, value in by_place]


def test_the_options_of_a_table():
    assert values(INVOICES, columns=COLUMNS, where=["Days>0", "Invoice No!=a-1"]) == ["59.5"]
    assert values(INVOICES, columns=COLUMNS, rows="1,3", round=0) == ["61", "-20"]
    assert values([{"Amount": "1.500"}, {"Amount": 0}], decimal=",", all_rows=True) == ["1500", "0"]
    sides = [{"Debit": 5}, {"Credit": 2}]
    assert values(sides, columns={"value": "Debit", "credit": "Credit"}) == ["5", "-2"]


def test_the_noise_of_floats_is_dropped():
    assert values([{"Amount": 0.1 + 0.2}, {"Amount": 20 - 19.9}, {"Amount": 0.1 + 0.2 - 0.3}]) == ["0.3", "0.1"]
    assert values([{"Amount": 1 / 3}], round=2) == ["0.33"]
    assert dn.count(0.1 + 0.2, [20 - 19.9]) == 1


def test_a_series_is_a_table_of_one_column():
    coins = pd.Series([50, 20, 20, 20])
    assert dn.count(100, coins) == dn.count(100, pl.Series([50, 20, 20, 20])) == dn.count(100, coins.tolist())
    assert dn.count(90, coins.value_counts()) == 1 and dn.count(100, coins.rename("Amount").value_counts()) == 0
    revenue = pd.Series([100, 50, 7], pd.Index([101, 102, 103], name="item"), name="revenue")
    assert str(dn.fewest(150, revenue, stock=1)) == "101 + 102"
    with pytest.raises(ValueError, match="stock=1"):
        dn.count(100, coins.rename("Amount"))


def test_column_numbers_do_not_count_the_index():
    assert values(pd.DataFrame(INVOICES).set_index("Days"), columns={"value": 2}) == ["60.5", "59.5", "-20"]


def test_what_pandas_calls_missing_is_blank():
    rows = [{"name": pd.NA, "value": 5}, {"name": pd.NaT, "value": 3}, {"name": "c", "value": pd.NA}]
    assert used(dn.fewest(8, rows)) == [Move(5), Move(3)]


def test_the_margin_of_a_pivot_table_is_no_move():
    sales = pd.DataFrame({"Customer": ["North", "North", "South"], "Amount": [10, 30, 7]})
    assert values(sales.pivot_table("Amount", "Customer", aggfunc="sum", margins=True)) == ["40", "7"]
    with pytest.raises(ValueError, match=re.escape('rows="1..2,4.."')):
        values(sales.pivot_table("Amount", "Customer", aggfunc="max", margins=True))


def test_notes_name_keywords(caplog):
    dn.count(100, [{"Amount": 50, "Invoice No": "A-1", "Customer": "Lee"}], stock=1)
    assert 'columns={"name": "Invoice No"}' in caplog.text and "--" not in caplog.text


@pytest.mark.parametrize(
    ("moves", "options", "error", "words"),
    [
        (
            INVOICES,
            {"columns": {"value": "Days"}},
            ValueError,
            'give stock=1; to let the rows repeat, give stock="unlimited"',
        ),
        (INVOICES, {"where": "Days"}, ValueError, "where: `Days` is not HEADING=TEXT"),
        (INVOICES, {"rows": 2}, TypeError, "rows is a str"),
        (pd.Series([4, 9], index=[50, 20]), {}, ValueError, "series.to_dict()"),
        ([1, 2], {"all_rows": True}, ValueError, "all_rows=True says how to read a table"),
        (INVOICES, {"columns": {"value": "Sum"}}, ValueError, "Invoice No"),
        (INVOICES, {"columns": {"cost": "Amount"}}, ValueError, "no role"),
        (INVOICES, {"columns": ["Amount"]}, TypeError, "dict"),
        (INVOICES, {"columns": COLUMNS, "sheet": "May"}, ValueError, "sheet="),
        (INVOICES[:1], {"columns": {"value": "Ratio"}, "stock": 1}, ValueError, "15 digits"),
        (INVOICES[:1], {"columns": {"value": "Due"}}, ValueError, "2025-01-31"),
        (pd.DataFrame({"value": np.float32([2**31])}), {}, ValueError, "float32"),
        (pd.DataFrame({"value": []}), {}, ValueError, "no moves"),
        ([{"value": 1}, 2], {}, TypeError, "dict"),
        (({str(key): 1} for key in itertools.count()), {}, dn.LimitError, "cells"),
        ([1, 2], {"columns": COLUMNS}, ValueError, "columns="),
        (None, {"sheet": "May"}, ValueError, "sheet="),
    ],
)
def test_refusals(moves, options, error, words):
    with pytest.raises(error, match=re.escape(words)) as raised:
        dn.count(1, moves, **options)
    assert not re.search(r"--[a-z]|\s-m\b|::", str(raised.value))
