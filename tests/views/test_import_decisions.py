"""The preview asks before marks go astray, and says truly what it found."""

import pytest
from PySide6.QtCore import Qt

from gradeapp.models.importing.preview_grid import PreviewGrid
from gradeapp.progress import unwatched
from gradeapp.reading.choices import Choices
from gradeapp.reading.entrants import read_field
from gradeapp.reading.formats.loading import load_file
from tests.support.user import rows_of
from tests.views.test_column_places import shown_above
from tests.views.test_pasting import paste

MIDTERM = {"영어/중간고사": [71, 85, 60], "수학/중간고사": [90, 55, 78]}


@pytest.fixture
def midterm(app):
    app.import_files(app.file("중간고사.csv", "성명,영어,수학\n김가람,71,90\n이나래,85,55\n박다온,60,78\n"))
    return app


def held(app):
    found = {}
    for subject in app.term.subjects.values():
        for part in subject.parts:
            found[f"{subject.name}/{part.name}"] = list(app.term.cells.get(part.key, {}).values())
    return found


@pytest.mark.parametrize(
    ("heading", "changed"),
    [
        ("수학", {"수학/중간고사": [91, 56, 78]}),
        ("과학", {"과학/": [91, 56]}),
        ("기말고사", {"영어/기말고사": [91, 56]}),
        ("영어", {"영어/중간고사": [91, 56, 60]}),
        ("점수", {"영어/중간고사": [91, 56, 60]}),
    ],
)
def test_a_pasted_heading_wins_over_the_cursor(midterm, heading, changed):
    paste(midterm, midterm.view.page.table_view, f"성명\t{heading}\n김가람\t91\n이나래\t56\n", column=1)
    midterm.click(midterm.preview().confirm)
    assert held(midterm) == MIDTERM | changed


def test_a_paste_that_names_no_part_of_several_asks_for_one(midterm):
    midterm.import_files(midterm.file("기말고사.csv", "성명,수학\n김가람,50\n이나래,60\n박다온,70\n"))
    paste(midterm, midterm.view.page.table_view, "성명\t수학\n김가람\t91\n이나래\t56\n", column=1)
    assert rows_of(midterm.preview().grid)[0] == ["성명", "수학"]
    midterm.click("Correct 기말고사")
    midterm.click(midterm.preview().confirm)
    assert held(midterm) == MIDTERM | {"수학/기말고사": [91, 56, 70]}


def test_another_subjects_heading_is_not_dropped_where_rows_have_no_names(app):
    app.import_files(app.file("a.txt", "90\n80\n70\n"))
    paste(app, app.view.page.table_view, "수학\n5\n6\n7\n")
    assert list(held(app).values()) == [[90, 80, 70]]


@pytest.mark.parametrize("name", ["수학 정정", "corrections"])
@pytest.mark.parametrize("corrects", [True, False])
def test_a_correction_is_no_new_part_unasked(midterm, name, corrects):
    dialog = midterm.drop(midterm.file(f"{name}.csv", "성명,수학\n김가람,91\n이나래,56\n"))
    assert not dialog.confirm.isEnabled()
    if corrects:
        midterm.click("Correct 중간고사")
        assert rows_of(midterm.preview().report.unmatched) == []
        assert ["Not in the file, and kept as they are: 박다온"] in rows_of(dialog.report.notes)
        changed = {"수학/중간고사": [91, 56, 78]}
    else:
        midterm.click(f"Add them as “{name}”")
        changed = {f"수학/{name}": [91, 56]}
    midterm.click(midterm.preview().confirm)
    assert held(midterm) == MIDTERM | changed


def test_ranks_without_a_head_count_ask_for_one(app):
    dialog = app.drop(app.file("a.csv", "이름,국어 석차,수학 석차\n김가람,1,30\n이나래,12,4\n"))
    assert not dialog.confirm.isEnabled()
    assert "The ranks go" in dialog.places.heading.text()
    app.type("20")
    assert not app.preview().confirm.isEnabled()
    assert "at least 30" in dialog.head_count.fault.text()
    app.type("0")
    app.click(app.preview().confirm)
    assert [subject.head_count for subject in app.term.subjects.values()] == [200, 200]


def test_the_head_count_can_be_put_off(app):
    app.drop(app.file("a.csv", "이름,국어 석차\n김가람,1\n이나래,12\n"))
    app.click("Set it later")
    app.click(app.preview().confirm)
    assert [subject.head_count for subject in app.term.subjects.values()] == [None]


def test_a_mismatch_has_no_tick(app):
    rows = [f"{10100 + at},{50 + at},{90 - at * at % 17},{140 + at - at * at % 17}" for at in range(1, 12)]
    dialog = app.drop(app.file("a.csv", "\n".join(["학번,국어,수학,총점", *rows, "10120,70,70,155"])))
    assert dialog.agreed.text() == "! 11 of 12 totals agree."


def test_an_unreadable_cell_says_that_it_can_be_typed(app):
    assert app.drop(app.file("a.csv", "Name,Score\nA,91\nB,8o\n")).report.typing_hint.isVisible()


def test_a_guests_row_is_marked(app):
    loaded = load_file(
        "a.csv", "순위,이름,총점,비고\n1,가,240,\n-,나,220,번외\n2,다,180,\n".encode(), progress=unwatched
    )
    grid = PreviewGrid()
    grid.show(read_field(loaded, Choices()).reading.sheets[0], Choices())
    assert [grid.headerData(row, Qt.Orientation.Vertical) for row in (1, 2)] == ["2", "3  unofficial"]


def test_given_results_that_are_replaced_count_as_changes(app):
    sheet = "성명,국어,석차,수강자수,등급\n김가람,90,{rank},200,2\n이나래,70,100,200,5\n박다온,50,170,200,7\n"
    app.import_files(app.file("a.csv", sheet.format(rank=15)))
    dialog = app.drop(app.file("a.csv", sheet.format(rank=16)))
    assert rows_of(dialog.report.changes) == [["김가람", "국어", "15/200", "16/200", ""]]
    assert shown_above(dialog)[0][-1] == "Replaces 1 result"
