"""Every view and dialog, in every language, on a 1366×768 screen."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QListView,
    QTabWidget,
    QWidget,
)

from gradeapp.engine.contest.awards import PRESETS
from gradeapp.engine.contest.edits import set_awards
from gradeapp.i18n import LANGUAGES, _
from gradeapp.views.widgets.table_view import TableView
from gradeapp.views.window.view_kinds import VIEW_KINDS
from tests.support.commands import INPUTS


def controls_of(top):
    for control in top.findChildren(QWidget):
        if not isinstance(control, QAbstractButton | QAbstractItemView | QComboBox | QLineEdit):
            continue
        is_part_of_a_table = control.inherits("QHeaderView") or control.inherits("QTableCornerButton")
        if control.isVisible() and control.window() is top and not is_part_of_a_table:
            yield control


def assert_typed_into_only_as_a_table_view(view):
    """Any other item view would garble Korean, and ignore F2 on macOS."""
    if isinstance(view, TableView):
        assert view.itemDelegate() is view.delegate
    elif view.editTriggers():
        first_column = (view.model().index(row, 0) for row in range(view.model().rowCount()))
        assert isinstance(view, QListView), view.accessibleName()
        assert not any(Qt.ItemFlag.ItemIsEditable in index.flags() for index in first_column), view.accessibleName()


def assert_usable(top):
    needed = top.minimumSizeHint()
    assert needed.width() <= 1366, top.windowTitle()
    assert needed.height() <= 720, top.windowTitle()
    for control in controls_of(top):
        name = control.accessibleName()
        if isinstance(control, QAbstractButton):
            name = name or control.text()
        assert name, (top.windowTitle(), control)
        if isinstance(control, QAbstractItemView):
            assert_typed_into_only_as_a_table_view(control)
        by_menu_or_arrows = control.inherits("QToolButton") or control.inherits("QRadioButton")
        assert control.focusPolicy() & Qt.FocusPolicy.TabFocus or by_menu_or_arrows, name
        if isinstance(control, QAbstractButton) and len(control.text()) > 1:
            assert control.width() >= control.sizeHint().width(), name


def visit(app, look):
    """Opens each screen in turn, and has `look` look at it."""

    def dialog(name):
        top = QApplication.activeModalWidget()
        for tabs in top.findChildren(QTabWidget):
            for at in reversed(range(1, tabs.count())):
                tabs.setCurrentIndex(at)
                app.settle()
                look(f"{name}-{at}", top)
            tabs.setCurrentIndex(0)
        app.settle()
        look(name, top)
        return top

    for kind in reversed(VIEW_KINDS):
        app.go(kind.name)
        look(f"{kind.name}-empty", app.window)
    app.go("students")
    app.click(_("Try a sample"))
    look("students", app.window)
    app.click(_("Show only this student"))
    look("students-private", app.window)
    app.click(_("Back to everyone"))
    app.choose(_("Undo"))
    app.go("ranks")
    app.click(_("Try a sample"))
    look("ranks", app.window)
    app.go("cohort")
    app.click(_("Try a sample"))
    app.click_cell(app.view.page.table_view, 2, 3)
    look("cohort", app.window)
    for name, text in (
        ("set-up", _("Set up…")),
        ("review", _("Review…")),
        ("settle", _("Settle…")),
    ):
        app.click(text)
        dialog(name).reject()
    app.click(_("Add student"))
    look("everyone", app.window)
    app.click(_("Roster"))
    look("roster", app.window)
    app.view.subjects.setCurrentRow(0)
    app.choose(_("Report cards and printing…"))
    dialog("confirm").accept()
    dialog("print").reject()
    app.drop(INPUTS / "neis-subject-grid.xlsx", INPUTS / "typo.csv")
    dialog("import").reject()
    app.go("live")
    app.click(_("Try a sample"))
    app.window.session.edit_contest(set_awards(PRESETS["ioi"]))
    app.window.session.set_show(port=0, serving=True)
    app.press(*["Space"] * 45)
    look("live", app.window)
    app.window.session.set_show(feed=str(app.folder / "judge.csv"))
    app.settle()
    app.settle()  # a small window grows one round later
    look("live-feed", app.window)
    for name, text in (("awards", _("Awards…")), ("contest", _("Contest…")), ("feed", _("Feed…"))):
        app.click(text)
        dialog(name).reject()
    app.click(_("Results…"))
    app.click(app.view.results.helping)
    look("results", app.view.results)
    app.click(_("Add a contestant…"), app.view.results)
    dialog("contestant").reject()
    app.view.results.reject()
    app.choose(_("About GradeApp"))
    dialog("about").reject()


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_everything_fits_has_a_name_and_takes_the_keyboard(app, language):
    app.choose(language)
    visit(app, lambda _name, top: assert_usable(top))


def test_everything_is_usable_on_a_screen_of_1024_by_768(app):
    app.window.resize(1008, 650)
    visit(app, lambda _name, top: assert_usable(top))
