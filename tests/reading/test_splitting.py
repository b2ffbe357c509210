"""The quick ways of splitting and keeping a long text, against the standard library's one."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gradeapp.progress import unwatched
from gradeapp.reading.by_column import RowsByColumn, column_of, rows_at, width_of
from gradeapp.reading.choices import Choices
from gradeapp.reading.formats import splitting
from tests.support.books import read_data

cells = st.sampled_from(["", "7", "85.5", "김민지", "a b", "x "] * 8 + [" y", '"a,b"', '"two\nlines"', '""'])
even_rows = st.integers(1, 4).flatmap(
    lambda width: st.lists(st.lists(cells, min_size=width, max_size=width), max_size=9)
)
any_rows = st.lists(st.lists(cells, max_size=5), max_size=4)


@settings(max_examples=400)
@given(
    st.lists(even_rows | any_rows, max_size=3),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.booleans(),
    st.sampled_from([1, 12, 1000]),
)
def test_cells_are_those_that_csv_finds(stretches, line_end, finished, block):
    text = line_end.join(",".join(row) for rows in stretches for row in rows) + line_end * finished
    expected = list(csv.reader(io.StringIO(text, newline=""), skipinitialspace=True))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(splitting, "_LONGEST_BLOCK", block)
        assert list(splitting.split_cells(text, ",", len(expected), unwatched)) == expected


def test_a_long_line_does_not_make_up_for_a_short_one():
    assert list(splitting.split_cells("a,b\nc\nd,e,f\ng,h\n", ",", 4, unwatched)) == [
        ["a", "b"],
        ["c"],
        ["d", "e", "f"],
        ["g", "h"],
    ]


@given(any_rows, any_rows, st.data())
def test_rows_by_column_behave_as_a_list(first, second, data):
    rows, kept = first + second, RowsByColumn()
    kept.add_rows(first)
    kept.add_rows(second)
    part = data.draw(st.slices(len(rows)))
    assert [kept[at] for at in range(-len(rows), len(rows))] == rows + rows
    assert list(kept[part]) == rows[part] == list(rows_at(kept, list(range(len(rows))[part])))
    assert width_of(kept[part]) == max(map(len, rows[part]), default=0)
    for column in range(6):
        assert column_of(kept, column) == ["".join(row[column : column + 1]) for row in rows]


def test_every_page_of_a_long_printout_is_read():
    pages = ("ID,Score\n" + "".join(f"S{page}-{at},{at}\n" for at in range(30)) for page in range(400))
    (table,) = read_data("pages.csv", "".join(pages).encode(), Choices()).sheets[0].tables
    assert [student.id for student in table.students] == [f"S{page}-{at}" for page in range(400) for at in range(30)]
    assert list(table.columns[0].cells.values()) == list(range(30)) * 400


@pytest.mark.parametrize(
    ("line", "cells"),
    [
        ('"1","Ann "Ace" Lee","90"', ["1", 'Ann "Ace" Lee', "90"]),
        ('"1","Lee, "Ace" Ann" ,"a ""b"""', ["1", 'Lee, "Ace" Ann', 'a "b"']),
        ('"a"b","two\nlines",5\'7"', ['a"b', "two\nlines", "5'7\""]),
        ('"Bo de" Bell,"7,5","20,0"', ['"Bo de" Bell', "7,5", "20,0"]),
        ('"Bell, Bo" jr,7,said "no"', ['"Bell, Bo" jr', "7", 'said "no"']),
        ('"a"",b","8"5,"Ann "Ace" Lee, jr"', ['a",b', '"8"5', 'Ann "Ace" Lee, jr']),
        ('1,"Ace" Lee,90', ["1", '"Ace" Lee', "90"]),
    ],
)
def test_quotes_that_are_not_escaped(line, cells):
    assert list(splitting.split_cells(line + "\r\n", ",", 1, unwatched)) == [cells]
