"""What is over a limit, and whatever fails in the background, ends in a message."""

import threading

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from gradeapp.engine import limits
from gradeapp.engine.contest.awards import Awards, Tier
from gradeapp.engine.contest.edits import set_awards
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import TermEdit
from gradeapp.errors import LimitError
from gradeapp.models.tasks import Task
from gradeapp.reading import job as import_job
from gradeapp.reading import limits as file_limits
from gradeapp.views.live.contest_dialog import ContestDialog
from gradeapp.views.subject.setup_dialog import SubjectDialog
from gradeapp.views.widgets.controls import Banner
from gradeapp.views.widgets.pictures import encoded_logo
from gradeapp.views.window.application import ThreadFailures
from tests.support.awards_dialog import Organizer

MARKS = "Name,Score\nAnn,91\nBo,82\nCy,73\n"
LONG_NAME = "x" * (limits.MAX_NAME_LENGTH + 1)


def raising(error):
    def fail(*_arguments, **_more):
        raise error

    return fail


@pytest.mark.parametrize("step", ["read_file", "plan_gradebook"])
def test_a_preview_that_runs_out_of_memory_says_so(app, monkeypatch, step):
    monkeypatch.setattr(import_job, step, raising(MemoryError()))
    dialog = app.drop(app.file("a.csv", MARKS))
    assert "too little free memory" in dialog.banner.text()
    assert (dialog.summary.text(), dialog.progress.isVisible(), dialog.confirm.isEnabled()) == ("", False, False)


def test_a_preview_that_fails_unforeseen_says_so_and_passes_the_error_on(app, qtbot, monkeypatch):
    monkeypatch.setattr(import_job, "read_file", raising(KeyError("Ann")))
    with qtbot.captureExceptions() as errors:
        dialog = app.drop(app.file("a.csv", MARKS))
    assert [kind for kind, _error, _trace in errors] == [KeyError]
    assert (dialog.summary.text(), dialog.banner.text()) == (
        "",
        "Something went wrong, and this could not be finished.",
    )


def test_a_task_with_no_room_for_its_thread_ends_in_a_message(monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", raising(RuntimeError("can't start new thread")))
    with pytest.raises(LimitError, match="memory"):
        Task(lambda _progress: None).result()


def test_the_error_that_ends_any_other_thread_is_shown(app, monkeypatch):
    monkeypatch.setattr(threading, "excepthook", ThreadFailures(app.window).hear)
    thread = threading.Thread(target=raising(MemoryError()))
    thread.start()
    thread.join()
    app.until(lambda: "too little free memory" in app.window.banner.text())


def test_a_long_name_can_be_typed_over_in_the_preview(app):
    dialog = app.drop(app.file("a.csv", MARKS.replace("Bo", LONG_NAME)))
    assert not dialog.confirm.isEnabled()
    app.click_cell(dialog.report.problem_view, 0, 0)
    app.type("Bo\n")
    app.click(app.preview().confirm)
    assert [student.name for student in app.term.students.values()] == ["Ann", "Bo", "Cy"]


def test_too_many_marks_stop_the_preview_with_the_file_in_sight(app, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MARKS", 2)
    dialog = app.drop(app.file("a.csv", MARKS))
    assert dialog.job.conflicts == ["That makes 3 marks, and the limit is 2."]
    assert (dialog.summary.text(), dialog.confirm.isEnabled()) == ("3 scores", False)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (LONG_NAME, "200 characters"),
        ("x" * 1_000_000, "32,767 characters"),
        ("1\t" * 50_000, "2,000 columns"),
        ("1\n" * (file_limits.MAX_PASTED_CELLS + 1), "100,000 cells"),
    ],
    ids=lambda value: str(len(value)),
)
def test_a_paste_over_a_limit_changes_nothing(app, text, words):
    app.import_files(app.file("a.csv", MARKS))
    before = dict(app.term.students)
    app.click_cell(app.view.page.table_view, 0, 0)
    QApplication.clipboard().setText(text)
    app.press("Ctrl+V")
    assert words in app.window.banner.text() + app.view.page.banner.text()
    assert app.term.students == before


def test_a_long_name_in_the_live_box_is_not_announced(app):
    app.go("Live")
    QApplication.clipboard().setText(LONG_NAME + " 415")
    app.press("Ctrl+V", "Return")
    assert "200 characters" in app.window.banner.text()
    assert not app.contest.entrants


def test_the_students_view_says_when_there_are_too_many_grades(app, monkeypatch):
    app.import_files(app.file("a.csv", MARKS))
    monkeypatch.setattr(limits, "MAX_RECORD_GRADES", 2)
    app.go("Students")
    assert app.view.trouble.isVisible()
    assert "up to 2 grades, and here are 3" in app.view.trouble.text()


def test_a_large_picture_is_refused_as_large(application, tmp_path):
    image = QImage(10_000, 5_001, QImage.Format.Format_Mono)
    image.fill(0)
    path = tmp_path / "logo.png"
    assert image.save(str(path))
    with pytest.raises(LimitError, match="50,000,000 pixels"):
        encoded_logo(path)
    with path.open("r+b") as file:
        file.truncate(file_limits.MAX_PICTURE_BYTES + 1)
    with pytest.raises(LimitError, match="20 MB"):
        encoded_logo(path)


def test_more_awards_than_the_limit_can_be_changed_but_not_added_to(app, monkeypatch):
    tiers = tuple(Tier(name, places=at) for at, name in enumerate("abc", 1))
    app.window.session.edit_contest(set_awards(Awards(tiers)))
    monkeypatch.setattr(limits, "MAX_TIERS", 2)
    Organizer(app).set_tiers("places", a=1, b=2, c=5)
    app.click("OK")
    assert [tier.places for tier in app.contest.awards.tiers] == [1, 2, 5]
    organizer = Organizer(app)
    organizer.set_tiers("places", a=1, b=2, c=5, d=6)
    assert "4 awards" in organizer.dialog.tiers.problem.text()


def test_a_head_count_over_the_limit_stops_neither_the_set_up_nor_the_show(app, monkeypatch):
    session = app.window.session
    subject = Subject("Maths", source=Source.RANKS, parts=(Part(1),), head_count=10**20)
    with monkeypatch.context() as earlier:
        earlier.setattr(limits, "MAX_HEAD_COUNT", 10**20)
        session.edit(TermEdit(subjects={1: subject}))
        session.set_show(field_size=10**20)
    SubjectDialog(app.window, session, 1).open()
    app.fill(app.dialog(SubjectDialog).name, "Algebra")
    app.click("OK")
    assert app.term.subjects[1].name == "Algebra"
    app.go("Live")
    app.type("Ann 415\n")
    app.click("Contest…")
    app.fill(app.dialog(ContestDialog).title, "Finals")
    app.click("OK")
    assert (len(app.contest.aired), app.contest.show.title) == (1, "Finals")


def test_the_longest_name_in_a_banner_does_not_widen_the_window(app):
    app.import_files(app.file("a.csv", MARKS.replace("Ann", LONG_NAME[1:])))
    width = app.window.width()
    app.click_cell(app.view.page.table_view, 1, 1)
    app.type("99\n")
    assert any(LONG_NAME[1:] in banner.text() for banner in app.view.findChildren(Banner))
    assert app.window.minimumSizeHint().width() <= width
