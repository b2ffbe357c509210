from copy import deepcopy
from pathlib import Path

import pytest

from gradeapp.engine.grades.links import open_links
from gradeapp.engine.grades.stages import Stage
from gradeapp.reports.pages.printed_cards import out_of_date
from gradeapp.views.linking.dialog import LinksDialog, Listing
from tests.support.user import rows_of

YEAR = Path(__file__).parents[1] / "data" / "school-year"
MENU_ITEM = "Link students across terms…"


def book(app):
    return app.window.session.document.gradebook


def contents(app):
    return deepcopy({key: term.as_edit() for key, term in book(app).terms.items()})


def opened(app):
    app.choose(MENU_ITEM)
    return app.dialog(LinksDialog)


def select(app, dialog, *rows):
    for row in rows:
        app.click_cell(dialog.table_view, row, 0)


@pytest.fixture
def years(app):
    app.import_files(YEAR / "1-중간고사.xlsx")
    assert not app.window.menus.links.isVisible()
    app.import_files(YEAR / "5-2학기-중간고사.xlsx")
    app.import_files(YEAR / "8-작년.xlsx")
    return app


def test_ids_link_within_a_year_and_nothing_links_across_years(years):
    last_year, first, second = book(years).terms.values()
    assert not last_year.students.keys() & {*first.students, *second.students}
    shared = first.students.keys() & second.students.keys()
    assert len(shared) == 199
    assert all(first.students[person] == second.students[person] for person in shared)


def test_one_click_links_all_but_namesakes_and_one_undo_takes_it_back(years):
    before = contents(years)
    shown = years.term
    dialog = opened(years)
    years.click(dialog.link_all)
    assert dialog.listing is Listing.NAMESAKES
    assert [row[0] for row in rows_of(dialog.table)] == ["김민준"] * 6 + ["박예현"] * 4
    last_year, first, _second = book(years).terms.values()
    linked = last_year.students.keys() & first.students.keys()
    assert len(linked) == 195
    assert all(last_year.students[person].name == first.students[person].name for person in linked)
    assert years.term is shown
    years.click(dialog.dismiss)
    years.choose("Undo")
    assert contents(years) == before


def test_namesakes_are_linked_by_hand_and_stay_so_on_reopening(years):
    dialog = opened(years)
    years.click(dialog.link_all)
    select(years, dialog, 0, 1)
    years.click(dialog.link)
    assert "cannot be one person" in dialog.banner.text()
    select(years, dialog, 1, 3)
    years.click(dialog.link)
    assert dialog.table.row_total() == 8
    select(years, dialog, 0, 2)
    years.click(dialog.keep_apart)
    years.click(dialog.dismiss)
    before = contents(years)
    path = years.save("Save As…", "years.gradeapp")
    years.quit()
    years.start(path)
    assert contents(years) == before


def test_an_unlinked_term_is_not_proposed_again(years):
    dialog = opened(years)
    years.click(dialog.link_all)
    dialog.show_listing(Listing.EVERYONE)
    years.fill(dialog.search, "20101")
    (linked,) = rows_of(dialog.table)
    select(years, dialog, 0)
    years.choose_from("Unlink a term", dialog.table.titles[1])
    assert rows_of(dialog.table) == [[linked[0], "–", *linked[2:]]]
    assert open_links(book(years)).proposals == []
    years.click(dialog.undo)
    assert rows_of(dialog.table) == [linked]


@pytest.mark.parametrize("stage", [Stage.CLOSED, Stage.REOPENED])
def test_linking_logs_nothing_and_leaves_printed_cards_good(years, stage):
    session = years.window.session
    last_year = next(iter(book(years).terms.values()))
    session.show_term(last_year.key)
    early, *late = list(last_year.students)[:3]
    late_ids = {last_year.students[person].id for person in late}
    printed_ids = {last_year.students[early].id, *late_ids}
    session.note_printed([early])
    session.set_stage(last_year.key, stage)
    log = list(session.document.log)
    dialog = opened(years)
    years.click(dialog.link_all)
    years.click(dialog.dismiss)
    assert early not in last_year.students
    assert out_of_date(last_year, last_year.students) == {}
    session.note_printed([person for person, student in last_year.students.items() if student.id in late_ids])
    years.choose("Undo")
    assert {last_year.students[person].id for person in last_year.printed} == printed_ids
    assert out_of_date(last_year, last_year.students) == {}
    assert session.document.log == log


def test_the_students_view_points_to_the_dialog_until_all_is_decided(years):
    view = years.go("students")
    assert view.links.text().startswith("197 names")
    years.click(view.privacy)
    assert not view.links.isVisible()
    years.click(view.privacy)
    years.click("Link students…")
    dialog = years.dialog(LinksDialog)
    years.click(dialog.link_all)
    assert view.links.text().startswith("2 names")
    assert view.table.row_total() == 206
    dialog.table_view.selectAll()
    years.click(dialog.keep_apart)
    years.click(dialog.dismiss)
    assert not view.links.isVisible()
    years.choose("Undo")
    assert view.links.isVisible()
