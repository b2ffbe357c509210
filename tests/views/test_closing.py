import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from gradeapp.engine.grades.stages import Stage
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import TermEdit
from gradeapp.views.closing.log import ChangesDialog
from gradeapp.views.closing.questions import ReasonDialog
from gradeapp.views.printing.dialog import PrintDialog, open_printing
from gradeapp.views.subject.setup_dialog import SubjectDialog
from gradeapp.views.widgets.cells import CellEditor
from gradeapp.views.widgets.controls import Choice
from tests.support.books import subject_edit
from tests.support.user import rows_of

MARKS = "Name,Art\n" + "".join(f"S{at},{95 - 5 * at}\n" for at in range(10))
REFUSAL = "The term is closed, so nothing was changed."
SCORE = 1


class Clerk:
    """Answers each request for a reason with the next keys in `replies`, or else cancels."""

    def __init__(self, app):
        self.app = app
        self.replies = []
        self.offered = []
        self.keeps = False
        self.timer = QTimer(interval=10, timeout=self._answer)
        self.timer.start()

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if not isinstance(dialog, ReasonDialog):
            return
        self.offered.append(dialog.reason.text())
        if not self.replies:
            dialog.reject()
            return
        dialog.reason.insert(self.replies.pop(0) or dialog.reason.text())
        dialog.kept.setChecked(self.keeps)
        dialog.confirm.click()


@pytest.fixture
def clerk(app):
    answering = Clerk(app)
    yield answering
    answering.timer.stop()


@pytest.fixture
def closed(app):
    app.import_files(app.file("art.csv", MARKS))
    app.choose("Close the term")
    assert app.questions == []
    return app.window.stage_bar


def marks(app):
    (column,) = app.term.cells.values()
    return [int(mark) for mark in column.values()]


def type_mark(app, row, keys):
    app.click_cell(app.view.page.table_view, row, SCORE)
    app.type(keys)


def changes(app):
    app.choose("Changes and printed cards")
    dialog = app.dialog(ChangesDialog)
    found = [row[1:] for row in rows_of(dialog.log.table)], rows_of(dialog.cards.table)
    app.click("Close")
    return found


def printing(app):
    open_printing(app.window, app.window.session)
    if not isinstance(QApplication.activeModalWidget(), PrintDialog):
        app.click(QApplication.activeModalWidget().confirm)
    return app.dialog(PrintDialog)


def save_cards(app):
    app.picked = [app.folder / "cards.pdf"]
    app.click("Save as PDF…")
    app.click("Close")


def test_a_closed_term_opens_no_editor_and_refuses_paste_removal_and_undo(app, closed):
    before = marks(app)
    assert closed.isVisible() and closed.text().startswith("This term is closed.")
    type_mark(app, 0, "7")
    assert (app.view.findChildren(CellEditor), closed.text()) == ([], REFUSAL)
    QGuiApplication.clipboard().setText("1\n2\n")
    for keys in ("Ctrl+V", "Delete", "Ctrl+Z"):
        closed.show_stage()
        app.press(keys)
        assert (marks(app), closed.text(), app.term.stage) == (before, REFUSAL, Stage.CLOSED)
    app.choose("Hide names")
    assert app.term.school.names_hidden
    app.press("Ctrl+Z")
    assert not app.term.school.names_hidden
    app.click("Reopen the term", closed)
    assert app.term.stage is Stage.REOPENED


def test_a_dialog_keeps_its_typing_and_offers_to_reopen(app, closed, clerk):
    app.choose("Set up the subject")
    dialog = app.dialog(SubjectDialog)
    app.fill(dialog.credits, "4")
    app.click(dialog.confirm)
    assert dialog.banner.text() == REFUSAL
    app.click("Reopen the term")
    clerk.replies = ["Wrong credits"]
    app.click(dialog.confirm)
    log, _cards = changes(app)
    assert log[0] == ["", "Art", "Credits", "1", "4", "Wrong credits"]
    assert [row[2] for row in log[1:]] == ["Term reopened", "Term closed"]


def test_an_import_is_refused_in_its_preview(app, closed):
    preview = app.drop(app.file("law.csv", MARKS.replace("Art", "Law")))
    app.click(preview.confirm)
    assert (len(app.term.subjects), preview.banner.text()) == (1, REFUSAL)


def test_closing_says_what_is_unfinished(app):
    app.window.session.edit(subject_edit([[90, 80, None], ["병결", 70, None]], parts=((40, 100), (20, 100), (40, 100))))
    app.agrees = False
    app.choose("Close the term")
    assert "Still an estimate: Maths" in app.questions[0] and "S2" in app.questions[0]
    assert app.term.stage is Stage.OPEN
    app.agrees = True
    app.choose("Close the term")
    assert app.term.stage is Stage.CLOSED


def test_a_reason_is_asked_once_for_a_correction_and_offered_for_the_next(app, closed, clerk):
    app.choose("Reopen the term")
    type_mark(app, 0, "1\n")
    assert marks(app)[0] == 95
    clerk.replies = ["Question 7", ""]
    type_mark(app, 0, "9\n")
    type_mark(app, 0, "96\n")
    clerk.keeps = True
    type_mark(app, 1, "91\n86\n81\n")
    assert (marks(app)[:4], clerk.offered) == ([96, 91, 86, 81], ["", "", "Question 7"])
    assert closed.text().endswith("Question 7")
    app.click("Ask for a reason again", closed)
    app.press("Ctrl+Z")
    assert (marks(app)[3], len(clerk.offered)) == (81, 4)
    assert [row[-1] for row in changes(app)[0]] == ["Question 7"] * 5 + ["", ""]


def test_cards_out_of_date_across_a_restart(app, closed, clerk):
    path = app.save("Save As", "term.gradeapp")
    printing(app)
    save_cards(app)
    app.quit()
    app.start(path)
    app.go("cohort")
    assert (app.term.stage, changes(app)[1]) == (Stage.CLOSED, [])
    app.click("Reopen the term", app.window.stage_bar)
    clerk.replies = ["Papers swapped"]
    type_mark(app, 4, "81\n")
    app.quit()
    app.start(path)

    log, cards = changes(app)
    assert log[0][-3:] == ["75", "81", "Papers swapped"]
    assert [name for name, what in cards if "own" in what] == ["S3", "S4"]
    assert len(cards) == 10  # the mean moved too
    dialog = printing(app)
    dialog.scope.setCurrentIndex(dialog.scope.findText("Those whose own results changed (2)"))
    dialog.scope.activated.emit(dialog.scope.currentIndex())
    assert dialog.scope.itemText(1) == "Cards out of date (10)"
    assert [app.term.student(key).name for key in dialog.scope.value()] == ["S3", "S4"]
    save_cards(app)
    assert len(changes(app)[1]) == 8


@pytest.mark.parametrize("view", ["ranks", "cohort"])
def test_a_refused_rule_is_not_left_showing(app, closed, view):
    choices = app.go(view).findChildren(Choice)
    rule = next(choice for choice in choices if choice.accessibleName() == "Rule" and choice.isVisible())
    shown = rule.currentText()
    rule.setFocus()
    app.press("Down")
    assert (rule.currentText(), closed.text()) == (shown, REFUSAL)


def test_closing_names_a_subject_without_marks_and_the_few_without_a_subject(app):
    session = app.window.session
    session.edit(subject_edit([[80]] * 9 + [[None], [None]]))
    law = Subject("Law", source=Source.SCORES, parts=(Part(200),))
    session.edit(TermEdit(subjects={200: law}, students={11: app.term.student(11)._replace(left=True)}))
    app.agrees = False
    app.choose("Close the term")
    assert "No marks at all: Law\n" in app.questions[0]
    assert "report card of S10 (no marks)" in app.questions[0]
