"""The window never lets the only copy of someone's work go unasked, and says what it removes."""

import os
import shutil
import sys
import threading
from decimal import Decimal

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from gradeapp.document.document import Document
from gradeapp.document.snapshots import Occasion
from gradeapp.document.store import read_document
from gradeapp.engine.grades.counselling import Counselling
from gradeapp.engine.grades.edits import remove_students, remove_subject
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.term import TermEdit
from gradeapp.engine.grades.term_edits import add_term
from gradeapp.engine.limits import MAX_TEXT_LENGTH
from gradeapp.errors import StorageError
from gradeapp.paths import data_folder
from gradeapp.views.students.page_counselling import CounsellingBox
from gradeapp.views.subject.terms_dialog import TermsDialog
from tests.support.books import SUBJECT, subject_edit
from tests.support.commands import is_locked, start

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file go")
MARKS = {1: 90, 2: 80}
LONG_LIST = "Name,Art\n" + "".join(f"Pupil {number},{number % 100}\n" for number in range(600))


@pytest.fixture
def path(app):
    app.window.session.edit(subject_edit([[90], [80]]))
    return app.save("Save As…", "term.gradeapp")


def marks_in(path):
    return read_document(path).gradebook.latest.cells[1]


def fill_the_disk(app):
    app.window.session.document._store._db.execute("PRAGMA max_page_count = 1")


def notes_box(app):
    notes = app.go("students").findChild(CounsellingBox).notes
    app.until(notes.isVisible)
    return notes


def block_safety_copies():
    folder = data_folder("snapshots")
    shutil.rmtree(folder)
    folder.write_text("a file, so that nothing can be kept in it")


@posix_only
@pytest.mark.parametrize("way_out", ["quit", "New", "Open…"])
def test_leaving_a_vanished_file_offers_save_as(app, path, way_out):
    other = app.folder / "other.gradeapp"
    Document.create(other).close()
    session = app.window.session

    def leave():
        if way_out == "quit":
            app.window.close()
        elif way_out == "New":
            app.choose("New")
        else:
            app.window.open_paths([other])

    path.unlink()
    app.agrees = False
    leave()
    assert "This may be the only copy" in app.questions[0]
    assert not session.closed
    app.agrees = True
    app.picked = [app.folder / "rescued.gradeapp"]
    leave()
    assert session.closed
    assert marks_in(app.picked[0]) == MARKS


@posix_only
def test_the_window_stays_until_the_work_is_saved_or_discarded(app, path, monkeypatch):
    def discard(box):
        next(button for button in box.buttons() if button.text() == "Discard").click()

    path.unlink()
    app.picked = [""]  # the picker is cancelled
    assert not app.window.close()
    app.picked = [app.folder / "no such folder" / "term.gradeapp"]
    assert not app.window.close()
    assert "cannot be written" in app.window.banner.text()
    monkeypatch.setattr(QMessageBox, "exec", discard)
    assert app.window.close()


@posix_only
def test_save_writes_a_vanished_file_again(app, path):
    path.unlink()
    app.picked = [""]
    app.press("Ctrl+S")
    assert "This may be the only copy" in app.window.banner.text()
    app.picked = [path]
    app.press("Ctrl+S")
    assert app.window.banner.text() == ""
    app.quit()
    app.start()
    assert app.term.cells[1] == MARKS


def test_notes_that_a_full_disk_refused_are_not_lost_on_quitting(app, path):
    box = notes_box(app)
    fill_the_disk(app)
    box.setPlainText(notes := "A long talk. " * 2000)
    app.picked = [app.folder / "elsewhere.gradeapp"]
    assert app.window.close()
    assert "disk is full" in app.questions[0]
    assert list(read_document(app.picked[0]).gradebook.counselling.values()) == [Counselling(notes=notes)]


def test_notes_over_the_limit_are_not_dropped_unasked(app, path):
    notes_box(app).setPlainText("a" * (MAX_TEXT_LENGTH + 1))
    app.agrees = False
    assert not app.window.close()
    app.agrees = True
    assert app.window.close()


@pytest.mark.parametrize("item", ["한국어", "Before an import"])
def test_the_views_are_not_replaced_while_they_hold_notes_that_were_refused(app, path, item):
    app.window.session.document.snapshot(Occasion.IMPORT)
    workspace = app.window.workspace
    notes_box(app).setPlainText("a" * (MAX_TEXT_LENGTH + 1))
    app.choose(item)
    assert app.window.workspace is workspace
    assert app.window.banner.text()


def test_what_is_being_typed_goes_into_the_state_from_before_reverting(app, path):
    document = app.window.session.document
    document.snapshot(Occasion.IMPORT)
    notes_box(app).setPlainText("Nursing")
    app.choose("Before an import")
    assert read_document(document.snapshots()[0].path).gradebook.counselling == {1: Counselling(notes="Nursing")}
    assert app.window.close()
    assert read_document(path).gradebook.counselling == {}


@posix_only
def test_opening_never_writes_over_a_document_that_was_copied_onto_the_moved_file(app, path):
    other = Document.create(app.folder / "other.gradeapp")
    other.edit(subject_edit([[1], [2]]))
    other.close()
    moved = path.rename(app.folder / "moved.gradeapp")
    shutil.copyfile(other.path, moved)
    app.picked = [app.folder / "rescued.gradeapp"]
    app.window.open_paths([moved])
    assert app.term.cells[1] == {1: 1, 2: 2}
    assert marks_in(app.picked[0]) == MARKS


def test_a_file_that_is_dropped_during_a_task_does_not_close_its_document(app, path):
    other = app.folder / "other.gradeapp"
    Document.create(other).close()
    session = app.window.session
    dropped = threading.Event()

    def drop():
        app.drop(other)
        app.window.open_paths([other])  # one that was dropped just before
        dropped.set()

    QTimer.singleShot(0, drop)
    assert session.run_long("Working…", lambda _progress: dropped.wait(10))
    assert not session.closed


@posix_only
def test_a_rule_that_could_not_be_saved_is_not_shown_as_chosen(app, path):
    rule = app.go("ranks").rules.rule
    away = path.rename(app.folder / "away")
    rule.choose(Rule.PERCENT)
    away.rename(path)
    assert rule.value() is app.term.subjects[SUBJECT].rule is Rule.SUNEUNG


@pytest.mark.parametrize("name", ["term.gradeapp", "link.csv"])
def test_importing_the_open_document_keeps_its_lock(app, path, name):
    app.picked = [app.folder / name]
    if not app.picked[0].exists():
        os.link(path, app.picked[0])
    app.choose("Import…")
    assert not app.preview().confirm.isEnabled()
    assert is_locked(path)


def test_a_full_disk_is_reported_in_the_preview_which_can_then_go_on(app, path):
    dialog = app.drop(app.file("art.csv", LONG_LIST))
    fill_the_disk(app)
    app.click(dialog.confirm)
    assert QApplication.activeModalWidget() is dialog
    assert "disk is full" in dialog.banner.text()
    app.picked = [app.folder / "elsewhere.gradeapp"]
    app.click("Save As…", dialog.banner)
    app.click(dialog.confirm)
    assert (len(app.term.students), app.window.banner.text()) == (602, "")


def test_a_failed_import_into_a_new_document_is_reported_in_the_next_preview(app, path, monkeypatch):
    def no_room(*_arguments):
        raise StorageError("The disk is full.")

    dialog = app.drop(app.file("art.csv", "Name,Art\nS1,5\nS2,6\n"))
    dialog.destination.document.choose(True)
    app.preview()
    monkeypatch.setattr(Document, "edit_gradebook", no_room)
    app.click(dialog.confirm)
    assert app.preview().banner.text() == "The disk is full."


def test_an_import_asks_before_it_goes_on_without_a_safety_copy(app, path):
    block_safety_copies()
    dialog = app.drop(app.file("art.csv", "Name,Art\nS1,5\nS2,6\n"))
    app.agrees = False
    app.click(dialog.confirm)
    assert "A safety copy could not be kept" in app.questions[0]
    assert len(app.term.subjects) == 1
    app.agrees = True
    app.click(dialog.confirm)
    assert len(app.term.subjects) == 2


def test_the_next_start_clears_away_what_a_killed_export_left(app, path):
    app.quit()
    with start(sys.executable, "-m", "tests.support.doomed", "export", path, app.folder / "out.csv") as process:
        assert process.stdout.readline() == "part-way\n"
        process.kill()
    (left,) = app.folder.glob(".*.tmp")
    app.start()
    app.until(lambda: not left.exists())


def test_each_safety_copy_is_named_by_what_followed_it(app, path):
    app.quit()
    app.start()
    app.window.session.edit(remove_students(app.term, [1]))
    app.import_files(app.file("art.csv", "Name,Art\nS2,6\nS3,7\n"))
    titles = [title.split(" — ")[0] for title, _act in app.window.documents.revert_actions()]
    assert titles == ["Before an import: art.csv", "When opened, before: Remove students"]


def test_removing_a_subject_says_what_went_and_offers_undo(app, path):
    app.window.session.edit(remove_subject(app.term, SUBJECT))
    assert app.window.banner.text() == "Removed Maths. 2 marks and results went too."
    app.click("Undo", app.window.banner)
    assert (app.term.cells[1], app.window.banner.text()) == (MARKS, "")


def test_the_offer_of_undo_ends_with_the_next_change(app, path):
    session = app.window.session
    session.edit_gradebook(GradebookEdit(counselling={1: Counselling(notes="Nursing")}))
    session.edit(remove_students(app.term, [1]))
    assert app.window.banner.text() == "Removed S1. 1 mark or result went too. Your notes on 1 student went too."
    session.edit(TermEdit(cells={1: {2: Decimal(81)}}))
    assert app.window.banner.text() == ""


def test_a_removed_term_can_be_brought_back_in_its_dialog(app, path):
    session = app.window.session
    session.edit_gradebook(add_term(session.document.gradebook))
    app.choose("Terms")
    dialog = app.dialog(TermsDialog)
    dialog.listing.setCurrentRow(0)
    app.click("Remove…")
    assert dialog.banner.text() == "Removed Term 1 (Students: 2 · Subjects: 1 · Marks and results: 2)."
    app.click("Undo", dialog.banner)
    assert (dialog.listing.count(), dialog.banner.text(), app.window.banner.text()) == (2, "", "")
    assert session.document.gradebook.terms[1].cells[1] == MARKS
