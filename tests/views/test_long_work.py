"""A large document is graded and sorted in tasks. Here a small one counts as large."""

import threading
from decimal import Decimal

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from gradeapp.document.document import Document
from gradeapp.engine.grades import edits
from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.term import TermEdit
from gradeapp.models import session as sessions
from gradeapp.models.grades import year_groups
from gradeapp.progress import Cancelled
from gradeapp.reports.pages import printed_cards
from gradeapp.views.closing.log import ChangesDialog
from gradeapp.views.printing.dialog import PrintDialog
from gradeapp.views.window import desk
from tests.support import six_terms
from tests.support.user import rows_of


class Waits:
    """Stands at the progress dialog's Cancel button, and notes each subject that is graded on the GUI thread."""

    def __init__(self, monkeypatch):
        self.cancels = False
        self.count = 0
        self.graded_in_the_window = []
        run_long = desk.run_long
        grade = Results.__init__

        def wait(parent, text, work):
            self.count += 1
            return run_long(parent, text, lambda progress: work(self._cancel if self.cancels else progress))

        def noted(results, subject, *rest):
            if threading.current_thread() is threading.main_thread():
                self.graded_in_the_window.append(subject.name)
            grade(results, subject, *rest)

        monkeypatch.setattr(sessions, "_QUICK_ROWS", 10)
        monkeypatch.setattr(desk, "run_long", wait)
        monkeypatch.setattr(Results, "__init__", noted)

    def _cancel(self, done, total):
        raise Cancelled


@pytest.fixture
def waits(app, monkeypatch):
    path = app.folder / "large.gradeapp"
    document = Document.create(path)
    document.edit_gradebook(six_terms.gradebook_edit(terms=2))
    document.close()
    waits = Waits(monkeypatch)
    app.drop(path)
    return waits


def mark_a_leaver(app):
    return app.window.session.edit(TermEdit("Left", students={1: app.term.students[1]._replace(left=True)}))


def give_full_marks(app):
    return app.window.session.edit(TermEdit("Marks", cells={part: {1: Decimal(100)} for part in app.term.cells}))


def change_the_rule(app):
    return app.window.session.edit(edits.change_subjects(app.term, app.term.subjects, "Rule", rule=Rule.PERCENT))


def outcomes(term):
    return {(key, student): term.outcome(key, student) for key in term.subjects for student in term.students}


def graded_afresh(app):
    gradebook = Gradebook()
    gradebook.apply(app.window.session.document.gradebook.as_edit())
    return outcomes(gradebook.terms[app.term.key])


def sort_by_average(view):
    header = view.table_view.horizontalHeader()
    header.setSortIndicator(len(view.table.titles) - 1, Qt.SortOrder.AscendingOrder)
    return header


def test_nothing_is_graded_on_the_gui_thread_and_all_is_as_if_graded_afresh(app, waits):
    steps = [give_full_marks, change_the_rule, mark_a_leaver]
    steps += [lambda app: app.choose("Undo"), lambda app: app.window.session.show_term(1)]
    for step, view in zip(steps, ("ranks", "cohort", "students", "ranks", "cohort"), strict=True):
        app.go(view)
        step(app)
        app.settle()
        shown = outcomes(app.term)
        assert waits.graded_in_the_window == []
        assert shown == graded_afresh(app)
        waits.graded_in_the_window.clear()


def test_a_cancelled_edit_changes_nothing_and_the_rule_bar_goes_back(app, waits):
    before = rows_of(app.view.table)
    waits.cancels = True
    app.view.rules.rule.choose(Rule.PERCENT)
    assert app.view.rules.rule.value() is Rule.NEIS
    assert rows_of(app.view.table) == before
    assert not app.window.session.document.gradebook_history.undo


def test_the_headings_follow_an_edit(app, waits):
    table = app.view.table
    column = table.column_of(1)
    assert table.header_lines(column)[1].startswith("40 students")
    assert app.window.session.edit(edits.remove_students(app.term, [1]))
    assert table.header_lines(column)[1].startswith("39 students")


def test_the_margin_is_as_wide_as_its_longest_number(app, waits):
    margin = app.view.table_view.verticalHeader()
    narrow = margin.width()
    assert app.window.session.edit(TermEdit("Add", students=dict.fromkeys(range(41, 1001), Student())))
    app.settle()
    assert narrow < margin.width() == margin.sectionSizeFromContents(999).width()


def test_a_long_copy_is_whole_and_a_cancelled_cut_clears_nothing(app, waits):
    view = app.go("cohort").page.table_view
    before = rows_of(view.table)
    view.selectAll()
    waits.cancels = True
    waits.count = 0
    view.cut()
    assert (waits.count, rows_of(view.table)) == (1, before)
    waits.cancels = False
    view.copy()
    assert QApplication.clipboard().text().count("Pupil") == len(app.term.students)


def test_a_cancelled_sort_shows_no_arrow(app, waits):
    waits.cancels = True
    assert sort_by_average(app.view).sortIndicatorSection() == -1
    assert app.view.table.keys == sorted(app.term.students)
    waits.cancels = False
    sort_by_average(app.view)
    averages = [app.term.average(student) for student in app.view.table.keys]
    assert averages == sorted(averages)


def test_records_that_are_behind_the_marks_are_neither_shown_nor_exported(app, waits):
    view = app.go("students")
    before = view.table.year_group.averages[1]
    app.go("ranks")
    assert give_full_marks(app)
    waits.cancels = True
    app.go("students")
    assert not view.list.isVisible() and not view.page.isVisible()
    assert not app.save("Export…", "records.csv").exists()
    waits.cancels = False
    app.click("Work them out")
    assert view.list.isVisible()
    assert view.table.year_group.averages[1] < before


def test_cancelling_an_edit_starts_no_further_wait(app, waits):
    view = app.go("students")
    waits.count = 0
    waits.cancels = True
    assert not mark_a_leaver(app)
    assert (waits.count, view.list.isVisible()) == (1, True)


def test_the_group_chooser_keeps_the_keys_after_a_wait(app, waits):
    groups = app.go("students").list.groups
    groups.setFocus()
    app.press("Down", "Down")
    assert groups.currentIndex() == 2


def test_counselling_sheets_are_worked_out_once_for_each_state_of_the_marks(app, waits, monkeypatch):
    in_view = app.go("students").student_in_view()
    app.go("ranks")
    made = []
    year_group = year_groups.YearGroup
    monkeypatch.setattr(year_groups, "YearGroup", lambda *given, **named: made.append(1) or year_group(*given, **named))
    waits.cancels = True
    dialog = PrintDialog(app.window, app.window.session, in_view=in_view)
    dialog.open()
    app.picked = [app.folder / "sheet.pdf"]
    app.click("Save as PDF…")
    assert not app.picked[0].exists()
    waits.cancels = False
    app.click("Save as PDF…")
    assert app.picked[0].exists()
    dialog.settings.changed.emit()
    assert len(made) == 1
    assert give_full_marks(app)
    assert len(made) == 2


def test_printed_cards_are_noted_and_compared_in_tasks(app, waits, monkeypatch):
    threads = set()
    digest = printed_cards.card_digest
    monkeypatch.setattr(
        printed_cards, "card_digest", lambda *given: threads.add(threading.current_thread().name) or digest(*given)
    )
    waits.cancels = True  # too late: they are on paper
    app.window.session.note_printed([1, 2])
    waits.cancels = False
    assert give_full_marks(app)
    app.choose("Changes and printed cards…")
    changes = app.dialog(ChangesDialog)
    assert changes.cards.table.row_total() == 2
    changes.reject()
    dialog = PrintDialog(app.window, app.window.session)
    dialog.open()
    assert dialog.scope.itemText(1) == "Cards out of date (2)"
    assert threads == {"task"}


def test_typing_one_mark_never_waits(app, waits):
    waits.count = 0
    assert app.window.session.edit(TermEdit("Mark", cells={101: {1: Decimal(100)}}))
    assert (waits.count, app.term.outcome(1, 1).standing.rank) == (0, 1)


def test_the_window_has_a_turn_while_a_view_is_built_and_cannot_be_closed_in_it(app, waits):
    before = rows_of(app.view.table)
    closings = []
    QTimer.singleShot(0, app.window, lambda: closings.append(app.window.close()))
    app.window.centralWidget().rebuild_views(between=lambda: None)
    assert closings == [False]
    assert not app.window.session.busy
    assert rows_of(app.view.table) == before
