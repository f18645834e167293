import pytest

from resources.text.tables import cells_of, is_rule, write_table


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("| Lek | Dawka |", ["Lek", "Dawka"]),
        ("  |Lek|Dawka", ["Lek", "Dawka"]),
        ("Lek | Dawka", ["Lek", "Dawka"]),
        ("|| 5 mg ||", ["", "5 mg", ""]),
        (r"| a \| b | c |", ["a | b", "c"]),
    ],
)
def test_cells_keep_their_columns(row, cells):
    assert cells_of(row) == cells


def test_a_row_of_dashes_is_not_the_rule():
    assert all(map(is_rule, ["|---|---|", "| :-- | --: |", "--- | ---", "|-|-|", "|:-:|"]))
    assert not any(map(is_rule, ["| - | - |", "---", "| -5 | -- |", "| | |"]))


def test_a_written_table_is_read_back():
    table = write_table([["Lek", "Dawka"], ["a|b"]])
    rows = [cells_of(row) for row in table.splitlines() if not is_rule(row)]
    assert rows == [["Lek", "Dawka"], ["a¦b", ""]]
