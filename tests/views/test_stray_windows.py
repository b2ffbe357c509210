"""A widget that is shown before it has a parent flashes up as a window, and takes the focus."""

import traceback

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QWidget

from gradeapp.views.widgets.controls import Banner, column, holder, label
from tests.support.commands import INPUTS
from tests.views.test_every_screen import visit

YEAR = INPUTS.parent / "school-year"


class Watch(QObject):
    def __init__(self):
        super().__init__()
        self.strays = []

    def eventFilter(self, watched, event):  # noqa: N802
        is_shown = event.type() == QEvent.Type.Show and isinstance(watched, QWidget)
        if is_shown and watched.isWindow() and not isinstance(watched, QMainWindow | QDialog | QMenu):
            callers = [f"{frame.filename}:{frame.lineno}" for frame in traceback.extract_stack(limit=3)[:-1]]
            self.strays.append(f"{type(watched).__name__} shown at {callers}")
        return False


@pytest.fixture
def strays(application):
    watch = Watch()
    application.installEventFilter(watch)
    yield watch.strays
    application.removeEventFilter(watch)


def test_the_watch_sees_a_stray(strays):
    stray = label("stray")
    stray.show()
    stray.close()
    assert [found.split()[0] for found in strays] == ["QLabel"]


def test_a_banner_that_speaks_before_it_is_laid_out_appears_with_its_parent(strays):
    banner = Banner()
    banner.say("Early")
    assert strays == []
    parent = holder(column(banner))
    parent.show()
    assert banner.isVisible()
    parent.close()


def test_no_view_or_dialog_opens_one(strays, app):
    visit(app, lambda _name, _top: None)
    assert not strays, "\n".join(strays)


@pytest.mark.parametrize("name", ["1-중간고사.xlsx", "종합일람표-1반.xlsx"])
def test_changing_subject_opens_none(strays, app, name):
    app.import_files(YEAR / name)
    view = app.go("cohort")
    assert len(view.keys) > 1
    for line in reversed(range(len(view.keys))):
        view.subjects.setCurrentRow(line)
        app.settle()
    app.go("ranks")
    assert strays == []
