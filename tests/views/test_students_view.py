import csv
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QWidget

from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.scales import FIVE, NINE
from gradeapp.engine.grades.term import TermEdit
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.i18n import LANGUAGES, _
from gradeapp.models.grades import year_groups
from gradeapp.views.window.view_kinds import RANKS, STUDENTS
from tests.support.books import subject_edit
from tests.support.user import rows_of

SCHOOL_YEAR = Path(__file__).parents[1] / "data" / "school-year"
TEXT_PROPERTIES = ("text", "plainText", "title", "windowTitle", "toolTip", "accessibleName", "accessibleDescription")


@pytest.fixture
def view(app):
    app.go("students")
    app.click("Try a sample")
    return app.view


def gradebook_of(app):
    return app.window.session.document.gradebook


def place_of(view, key):
    return [column.key for column in view.table.columns].index(key)


def cells_of(view, key):
    return [row[place_of(view, key)] for row in rows_of(view.table)]


def give_full_marks(app, term, person):
    cells = {part: {person: Decimal(100)} for part in term.cells}
    assert app.window.session.edit_gradebook(GradebookEdit.of_term(term.key, TermEdit(cells=cells)))
    app.settle()


def model_texts(model):
    for row in range(model.rowCount()):
        column = 0
        while model.hasIndex(row, column):
            yield str(model.index(row, column).data())
            column += 1


def everything_on_screen(window):
    texts = []
    for widget in (window, *window.findChildren(QWidget)):
        if widget.isVisible():
            texts += [str(widget.property(name)) for name in TEXT_PROPERTIES]
            if isinstance(widget, QAbstractItemView | QComboBox):
                texts += model_texts(widget.model())
    return "\n".join(texts)


def names_on_screen(app):
    screen = everything_on_screen(app.window)
    return {student.name for student in gradebook_of(app).people().values() if student.name in screen}


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_the_sample_has_three_terms_and_a_mock_exam_and_one_undo_removes_it(app, language):
    app.choose(language)
    app.go("students")
    app.click(_("Try a sample"))
    assert [term.details.is_mock_exam for term in gradebook_of(app).terms.values()] == [False, False, True, False]
    assert len(app.view.table.keys) == 60
    assert all(cells_of(app.view, "on_nine"))
    assert app.view.list.person == app.view.table.keys[0]
    app.choose(_("Undo"))
    assert gradebook_of(app).is_empty
    assert _("See each student’s record") in everything_on_screen(app.window)


def test_the_sample_leaves_what_is_there_alone(app):
    app.window.session.edit(subject_edit([[90], [80]]))
    students = dict(app.term.students)
    app.go("students").sample_wanted.emit()
    assert gradebook_of(app).terms[1].students == students
    assert len(app.view.table.keys) == 62


def test_a_dropped_transcript_reaches_a_page_in_one_click(app):
    app.import_files(SCHOOL_YEAR / "교과학습발달상황.xlsx")
    assert app.window.workspace.kind is STUDENTS
    assert cells_of(app.view, "name")[0] in everything_on_screen(app.view.page)


def test_the_list_is_sorted_searched_and_narrowed(app, view):
    header = view.list.table_view.horizontalHeader()
    header.setSortIndicator(place_of(view, "overall"), Qt.SortOrder.AscendingOrder)
    assert cells_of(view, "overall") == sorted(cells_of(view, "overall"), key=Decimal)
    view.list.classes.choose("2")
    assert cells_of(view, "class_name") == ["2"] * 20
    name = cells_of(view, "name")[5]
    app.fill(view.list.search, name)
    assert names_on_screen(app) == {name}
    app.fill(view.list.search, "nobody")
    assert (view.list.person, view.privacy.isEnabled()) == (None, False)


def test_a_mix_gives_its_own_averages(app):
    app.import_files(SCHOOL_YEAR / "교과학습발달상황.xlsx")
    view = app.view
    mix = ("국어", "수학", "영어")
    view.list.groups.choose(mix)
    assert cells_of(view, "overall") == [str(record.of_groups(mix).value) for record in view.table.records()]
    assert not view.list.scales.isVisible()


def test_a_second_scale_brings_a_chooser_and_leaves_with_it(app, view):
    term = gradebook_of(app).latest
    on_nine = {key: replace(subject, scale=NINE) for key, subject in term.subjects.items()}
    app.window.session.edit(TermEdit(subjects=on_nine))
    assert view.list.scales.isVisible()
    view.list.scales.choose(NINE)
    assert cells_of(view, "overall") == cells_of(view, f"term:{term.key}")
    app.choose("Undo")
    assert (view.table.year_group.scale, view.list.scales.isVisible()) == (FIVE, False)


def test_an_estimate_is_marked(app, view):
    term = gradebook_of(app).latest
    key, subject = next(iter(term.subjects.items()))
    half_done = replace(subject, parts=(replace(subject.parts[0], weight=Decimal(50)),))
    app.window.session.edit(TermEdit(subjects={key: half_done}))
    assert all(cell.startswith("≈") for cell in cells_of(view, f"term:{term.key}"))


def test_whoever_has_one_term_does_not_meet_the_word(app):
    app.click("Try a sample")
    view = app.go("students")
    assert all(cells_of(view, "overall"))
    assert "term" not in " ".join(view.table.titles).lower()


def test_a_sharp_fall_has_a_sign_and_words(app, view):
    app.click(view.list.flagged)
    assert 0 < len(view.table.keys) < 60
    assert all(cells_of(view, "signs"))
    row = view.table.keys.index(next(iter(view.table.year_group.fallen)))
    assert "▼" in cells_of(view, "signs")[row]
    assert "Fell sharply" in cells_of(view, "flags")[row]


def test_it_follows_an_edit_of_another_term_and_keeps_its_student(app, view):
    app.click_cell(view.list.table_view, 7, 2)
    person = view.list.person
    give_full_marks(app, gradebook_of(app).terms[1], person)
    assert (app.view, view.list.person) == (view, person)
    assert cells_of(view, "term:1")[7] == "1.00"


def test_it_does_no_work_while_it_is_not_shown(app, view, monkeypatch):
    made = []

    def counted(*given, **named):
        made.append(given)
        return YearGroup(*given, **named)

    monkeypatch.setattr(year_groups, "YearGroup", counted)
    app.go("ranks")
    for person in (1, 2):
        give_full_marks(app, gradebook_of(app).terms[1], person)
    assert (made, app.window.workspace.kind) == ([], RANKS)
    app.go("students")
    assert len(made) == 1
    assert cells_of(view, "term:1")[:2] == ["1.00", "1.00"]


def test_hidden_names_are_not_shown_found_or_exported(app, view):
    name = cells_of(view, "name")[0]
    app.choose("Hide names")
    assert names_on_screen(app) == set()
    assert name not in app.save("Export…", "records.csv").read_text(encoding="utf-8-sig")
    app.fill(view.list.search, name)
    assert view.table.keys == []


def test_export_writes_those_who_are_listed(app, view):
    view.list.classes.choose("3")
    lines = app.save("Export…", "records.csv").read_text(encoding="utf-8-sig").splitlines()
    assert [row["Name"] for row in csv.DictReader(lines) if row["Name"]] == cells_of(view, "name")


def test_nobody_else_is_on_the_screen_while_someone_looks_on(app, view):
    own, other = cells_of(view, "name")[:2]
    app.window.session.document.save_as(app.folder / f"{other}.gradeapp")
    app.window.banner.complain(other)
    app.window.menus.notice.tell(other)
    app.click("Show only this student")
    assert names_on_screen(app) == {own}
    app.press("Ctrl+1", "Ctrl+2", "Ctrl+4", "Ctrl+F", "Ctrl+Z", "Ctrl+P", "Ctrl+R", "Down", "Space")
    app.window.open_paths([SCHOOL_YEAR / "8-작년.xlsx"])
    give_full_marks(app, gradebook_of(app).terms[1], view.list.person)
    assert (app.view, names_on_screen(app)) == (view, {own})
    app.click("Back to everyone")
    assert app.window.banner.isVisible()
    assert len(names_on_screen(app)) == 60
    app.press("Ctrl+1")
    assert app.window.workspace.kind is RANKS
