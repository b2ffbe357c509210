import subprocess
import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog

from gradeapp.engine.grades.term import TermEdit
from gradeapp.progress import Cancelled
from gradeapp.views.widgets.dialogs import run_long
from gradeapp.views.widgets.theme import DARK, colours
from gradeapp.views.window import application
from gradeapp.views.window.appearance import apply_preferences
from gradeapp.views.window.application import error_reporter, open_window
from gradeapp.views.window.crash_log import log_path
from tests.support.commands import COMMAND, ROOT
from tests.support.user import rows_of


def first_rank(app):
    return rows_of(app.view.table)[0][1]


def test_untitled_work_and_a_cell_still_being_typed_come_back(app):
    app.type("255\n30")
    app.window.resize(700, 500)
    size = app.window.size()
    app.quit()

    app.window = open_window([])
    assert first_rank(app) == "30 2"
    assert app.window.windowTitle() == "Untitled — GradeApp"
    assert app.window.size().height() == size.height()


def test_save_as_new_recent_and_revert(app):
    app.type("255\n30\n")
    path = app.save("Save As…", "1학기 & more")
    assert (app.window.windowTitle(), path.with_suffix(".gradeapp").exists()) == ("1학기 & more — GradeApp", True)
    app.press("Ctrl+N")
    assert app.term.is_empty
    app.choose("1학기 && more")
    app.type("7\n")
    app.choose("When opened")
    assert first_rank(app) == "30 2"
    app.choose("Before reverting")
    assert first_rank(app) == "7 1"


def test_new_keeps_untitled_work_within_reach(app):
    app.type("255\n30\n")
    app.press("Ctrl+N")
    app.choose("Untitled")
    assert first_rank(app) == "30 2"


def test_opening_what_is_already_open_does_no_harm(app):
    app.type("255\n30\n")
    path, session = app.save("Save As…", "a.gradeapp"), app.window.session
    app.drop(path)
    assert (app.window.session, app.window.menus.notice.text()) == (session, "a.gradeapp is already open here.")
    first = app.window
    app.start(path)
    assert ("already open in another window" in app.window.banner.text(), app.term.is_empty) == (True, True)
    app.quit()
    app.window = first


def test_a_document_that_cannot_be_opened_leaves_the_current_one(app):
    app.type("255\n30\n")
    app.drop(app.file("bad.gradeapp", "hello"))
    assert (app.window.banner.text(), first_rank(app)) == ("bad.gradeapp is not a GradeApp document.", "30 2")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file vanish")
def test_a_failed_save_offers_another_place(app):
    app.type("255\n30\n")
    app.save("Save As…", "a.gradeapp").unlink()
    app.type("7\n")
    assert "could not be saved" in app.window.banner.text()
    app.picked = [app.folder / "b.gradeapp"]
    app.click("Save As…", app.window.banner)
    assert not app.window.banner.isVisible()
    assert first_rank(app) == "30 2"
    assert app.window.session.edit(TermEdit(students={99: None, 1: None}))


def test_an_unexpected_error_is_plain_and_its_log_names_nobody(app):
    try:
        {}["김민지 92.57"]
    except KeyError as error:
        error_reporter(app.window)(KeyError, error, None)
    log = log_path().read_text(encoding="utf-8")
    assert "your work is saved" in app.window.banner.text()
    assert "KeyError" in log and "test_window" in log and "김민지" not in log and "92.57" not in log


def test_a_start_that_fails_says_so_and_the_next_starts_empty(app, monkeypatch):
    app.type("255\n30\n")
    path = app.window.session.document.path
    app.quit()
    with monkeypatch.context() as patch:
        patch.setattr(application, "open_window", lambda _paths: 1 / 0)
        assert application.run_window([]) == 1
    assert "your work is saved" in app.questions[-1] and "ZeroDivisionError" in log_path().read_text(encoding="utf-8")
    app.start()
    assert (app.term.is_empty, path.exists()) == (True, True)


def test_long_work_shows_progress_and_can_be_cancelled(app):
    def endless(progress):
        while True:
            progress(1, 2)

    def cancel_at_half():
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QProgressDialog) and dialog.value() == 50:
            dialog.close()

    timer = QTimer(interval=20)
    timer.timeout.connect(cancel_at_half)
    timer.start()
    with pytest.raises(Cancelled):
        run_long(app.window, "Working", endless)
    timer.stop()
    app.settle()
    assert QApplication.activeModalWidget() is None


def test_language_and_appearance_change_at_once(app):
    app.type("255\n30\n")
    app.choose("Dark")
    app.choose("한국어")
    assert (colours(), app.view.table.titles[-1], first_rank(app)) == (DARK, "평균 등급", "30 2")
    assert QApplication.translate("QPlatformTheme", "Cancel") == "취소"


def test_tables_and_menus_keep_the_apps_font_where_the_system_gives_them_their_own(app, qapp):
    qapp.setStyleSheet("")  # as at the start
    apply_preferences()
    wanted = QApplication.font()
    for kind in ("QAbstractItemView", "QMenu", "QMenuBar", "QMessageBox", "QTipLabel"):
        font = QApplication.font(kind)
        assert (font.families(), font.pointSizeF()) == (wanted.families(), wanted.pointSizeF()), kind


def test_selftest():
    ran = subprocess.run([*COMMAND, "selftest"], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert (ran.returncode, ran.stdout.split()[-2:]) == (0, ["document", "ok"]), ran.stderr
