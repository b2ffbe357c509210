"""Each quick way of reading gives what the plain way gives. Those for text are in test_splitting.py."""

import pytest

from gradeapp.reading.cells import read_cell, read_column
from gradeapp.reading.formats import xlsx
from gradeapp.reading.formats.loading import load_file
from tests.support.books import workbook


@pytest.mark.parametrize("mark", [None, "."])
def test_plain_numbers_are_read_as_any_cell_is(mark):
    texts = ["0", "007", "85", "85.5", "85.50", "123456789.99"]
    assert read_column(texts, mark, None).values == {text: read_cell(text, mark).value for text in texts}


def test_an_ordinary_sheet_is_surveyed_as_any_other(monkeypatch):
    surveys = []
    survey_sheet = xlsx.survey_sheet

    def recorded(*arguments):
        surveys.append(survey_sheet(*arguments))
        return surveys[-1]

    monkeypatch.setattr(xlsx, "survey_sheet", recorded)
    data = workbook([["Name", "Art"], ["Ann", 5, None, "late"], [], ["Bo", 6]])
    load_file("marks.xlsx", data)
    monkeypatch.setattr(xlsx, "_is_ordinary", lambda chunk, formats: False)
    load_file("marks.xlsx", data)
    quick, plain = surveys
    assert quick == plain
    assert (plain.rows, plain.columns) == (4, 4)


def test_equal_values_of_different_types_keep_their_own_texts():
    (sheet,) = load_file("marks.xlsx", workbook([[1, True, 0, False, 1]])).sheets
    assert list(sheet.rows) == [["1", "TRUE", "0", "FALSE", "1"]]
