"""A new layout needs only its reader and its line in the registry."""

from decimal import Decimal

import pytest

from gradeapp.reading.choices import Choices
from gradeapp.reading.layouts import registry
from gradeapp.reading.roles import Role
from gradeapp.reading.table import MarkColumn, Table
from tests.support.books import read_data, workbook

TALLIES = workbook(
    Notes=[["Name", "Art"], ["Ann", 7]],
    Spring=[["Tally"], ["///"]],
    Autumn=[["Tally"], ["/////"]],
)


def is_tally(sheet):
    return sheet.rows[0] == ["Tally"]


def read_tally(reading, choices):
    if not is_tally(reading.sheet):
        return False
    strokes = len(reading.sheet.rows[1][0])
    column = MarkColumn("Tally", role=Role.SCORE, cells={1: Decimal(strokes)}, nameless=True)
    reading.tables.append(Table(reading.sheet.name, columns=[column]))
    reading.layout = "Tally"
    return True


@pytest.fixture(autouse=True)
def _tally_layout(monkeypatch):
    monkeypatch.setattr(registry, "LAYOUTS", (*registry.LAYOUTS, registry.Layout(read_tally, spans=is_tally)))


def test_a_layout_is_read_on_every_sheet_that_it_spans():
    reading = read_data("tallies.xlsx", TALLIES, Choices())
    assert {table.sheet: table.columns[0].cells[1] for table in reading.tables} == {"Spring": 3, "Autumn": 5}
    assert reading.notes == []


def test_columns_mapped_by_hand_overrule_a_layout():
    (sheet,) = read_data("tallies.xlsx", TALLIES, Choices(sheet="Spring", roles={0: Role.NAME})).sheets
    assert sheet.layout != "Tally"
    assert sheet.roles == {0: Role.NAME}
