"""Typing as Windows and macOS deliver it, imitated. `tests/input_methods` has the real input methods of Linux."""

import re
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QInputMethodQueryEvent
from PySide6.QtWidgets import QApplication, QTableView

import gradeapp
from gradeapp.engine.contest import edits
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.views.subject.terms_dialog import TermsDialog
from gradeapp.views.widgets.controls import button
from tests.support.user import rows_of

_Query = Qt.InputMethodQuery


class InputMethod:
    """It holds the last syllable of 김철, and hands it over at the one call that its system listens to."""

    def __init__(self, app, monkeypatch, listens_to):
        self._app = app
        self._held = ""
        calls = {"commit": lambda: None, "reset": lambda: None, listens_to: self._hand_over}
        monkeypatch.setattr(QGuiApplication, "inputMethod", lambda: SimpleNamespace(**calls))

    def write(self):
        self._app.compose(preedit="김")
        self._app.compose(commit="김", preedit="철")
        self._held = "철"

    def _hand_over(self):
        held, self._held = self._held, ""
        if held:
            self._app.compose(commit=held)


@pytest.fixture(params=["reset", "commit"], ids=["Windows", "macOS"])
def input_method(request, app, monkeypatch):
    return InputMethod(app, monkeypatch, request.param)


@pytest.fixture
def ranks(app):
    app.type("255\n")
    app.click_cell(app.view.table_view, 0, 0)
    return app.view.table_view


@pytest.fixture
def macos_keys(monkeypatch):
    """There Qt's item views ignore F2 and edit on Return."""
    elsewhere = QTableView.keyPressEvent

    def press(view, event):
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            view.edit(view.currentIndex())
        elif event.key() != Qt.Key.Key_F2:
            elsewhere(view, event)

    monkeypatch.setattr(QTableView, "keyPressEvent", press)


def asked(widget, query):
    event = QInputMethodQueryEvent(query)
    QApplication.sendEvent(widget, event)
    return event.value(query)


def test_no_other_kind_of_table_or_editor_is_made():
    kinds = "Q(Table|Tree|Column)(View|Widget)|Q(Styled)?ItemDelegate|TypingTable"
    pattern = re.compile(rf"\b({kinds})\(|class \w+\(.*\b({kinds})\b")
    sources = Path(gradeapp.__file__).parent.rglob("*.py")
    makers = {path.name for path in sources if pattern.search(path.read_text(encoding="utf-8"))}
    assert makers == {"cell_typing.py", "cells.py", "table_view.py"}


def test_the_focus_never_moves_while_a_cell_is_typed_into(app, ranks, qtbot):
    with qtbot.assertNotEmitted(QApplication.instance().focusChanged):
        app.compose(preedit="김")
        app.compose(commit="김")
        app.type("\t30\n")
    assert rows_of(ranks.table)[0][:2] == ["김", "30 2"]


def test_the_input_method_is_told_of_the_editor(app, ranks):
    ranks.go_to(1, 0)
    app.type("김철")
    assert (asked(ranks, _Query.ImSurroundingText), asked(ranks, _Query.ImCursorPosition)) == ("김철", 2)
    cell = ranks.visualRect(ranks.currentIndex()).translated(ranks.viewport().pos())
    assert cell.contains(asked(ranks, _Query.ImCursorRectangle).center())


def test_a_button_that_takes_no_focus_sees_the_whole_word(app, ranks, input_method):
    seen = []
    input_method.write()
    button("Look", lambda: seen.append(app.term.student(1).name)).click()
    assert seen == ["김철"]


def test_escape_leaves_no_syllable_for_the_next_cell(app, ranks, input_method):
    input_method.write()
    app.press("Esc", "Right")
    app.choose("Cohort")
    assert rows_of(ranks.table)[0][:2] == ["", ""]


def test_closing_a_dialog_that_keeps_its_text_keeps_the_last_syllable(app, input_method):
    app.choose("Terms and mock exams…")
    dialog = app.dialog(TermsDialog)
    app.fill(dialog.name, "")
    input_method.write()
    dialog.close()
    assert app.term.details.name == "김철"


def test_a_search_counts_the_syllable_being_composed(app, ranks):
    app.type("김철수\n김민지\n")
    app.view.search.setFocus()
    app.compose(commit="김", preedit="철")
    assert [row[0] for row in rows_of(ranks.table) if row[0].startswith("김")] == ["김철수"]


@pytest.mark.parametrize("key", ["Space", "Return", "PgDown", "Right", "."])
def test_a_key_passed_on_in_mid_word_does_nothing_to_the_show(app, key):
    app.window.session.edit_contest(edits.enqueue(app.contest, [Entrant("Ann", listed=Decimal(10))]))
    app.go("live").take_focus()
    app.compose(preedit="김")
    app.press(key)
    assert (list(app.contest.order), app.contest.show.holding) == ([], False)


def test_on_macos_f2_edits_and_return_does_not(app, ranks, macos_keys):
    app.type("Kim\n")
    app.press("Up", "F2", "End")
    app.type(" Minji\n")
    app.press("Return")
    assert (app.term.student(1).name, ranks.editor) == ("Kim Minji", None)


def test_on_macos_return_opens_no_score_on_the_console(app, macos_keys):
    app.window.session.edit_contest(edits.enqueue(app.contest, [Entrant("Ann", listed=Decimal(10))]))
    queue = app.go("live").queue.table_view
    app.click_cell(queue, 0, 0)
    app.press("Return")
    assert queue.editor is None
    app.press("F2")
    assert queue.editor.text() == "Ann"
