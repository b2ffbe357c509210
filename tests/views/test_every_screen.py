"""Every view and dialog, in every language, on a 1366×768 screen."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QComboBox, QLineEdit, QTabWidget

from gradeapp.engine.contest.awards import PRESETS
from gradeapp.engine.contest.edits import set_awards
from gradeapp.i18n import LANGUAGES, _
from tests.support.commands import INPUTS


def controls_of(top):
    kinds = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit)
    found = (control for kind in kinds for control in top.findChildren(kind))
    return [
        c
        for c in found
        if c.isVisible()
        and c.window() is top
        and not c.inherits("QHeaderView")
        and not c.inherits("QTableCornerButton")
    ]


def assert_usable(top):
    needed = top.minimumSizeHint()
    assert (needed.width() <= 1366, needed.height() <= 720) == (True, True), (top.windowTitle(), needed)
    for control in controls_of(top):
        name = control.accessibleName() or (control.text() if isinstance(control, QAbstractButton) else "")
        assert name, (top.windowTitle(), control)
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

    for page in ("live", "cohort", "ranks"):
        app.go(page)
        look(f"{page}-empty", app.window)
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
        ("add", _("Add student")),
    ):
        app.click(text)
        dialog(name).reject()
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
    look("live-feed", app.window)
    for name, text in (("awards", _("Awards…")), ("contest", _("Contest…")), ("feed", _("Feed…"))):
        app.click(text)
        dialog(name).reject()
    app.choose(_("About GradeApp"))
    dialog("about").reject()


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_everything_fits_has_a_name_and_takes_the_keyboard(app, language):
    app.choose(language)
    visit(app, lambda _name, top: assert_usable(top))
