"""Leaving a document, and what the window remembers of it."""

import pytest

from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.school import School
from gradeapp.views.window.appearance import starting_language
from gradeapp.views.window.recent import note_use, recent_paths


def test_a_document_saved_under_a_name_is_the_one_that_comes_back(app):
    app.type("255\n30\n")
    app.save("Save As…", "term.gradeapp")
    app.quit()
    app.start()
    assert app.window.windowTitle() == "term — GradeApp"


def test_the_recent_list_has_each_document_once_with_the_latest_first(tmp_path):
    for name in ("a", "b", "a"):
        note_use(tmp_path / f"{name}.gradeapp")
    assert [path.stem for path in recent_paths()] == ["a", "b"]


@pytest.mark.parametrize("item", ["New", "Open…", "Before an import"])
def test_a_show_on_air_is_not_stopped_unasked(app, item):
    app.type("255\n30\n")
    app.save("Save As…", "other.gradeapp")
    app.choose("New")
    app.go("ranks")
    app.type("255\n30\n")
    live = app.go("live")
    app.click("Try a sample")
    live.audience.show_windowed()
    session = app.window.session
    app.agrees = False
    app.choose(item)
    assert app.questions == ["The show is on air. Closing this document stops it."]
    assert app.window.session is session


def test_nothing_is_edited_while_a_task_has_the_document(app):
    session = app.window.session
    edit = GradebookEdit(school=School(name="Hanbit"))
    assert not session.run_long("Working", lambda _progress: session.edit_gradebook(edit))
    assert app.term.school.name == ""


def test_the_chosen_language_is_the_next_starts(app, monkeypatch):
    app.choose("한국어")
    monkeypatch.delenv("LANGUAGE")
    assert starting_language() == "ko_KR"


def test_typed_ranks_have_no_chart_to_export(app):
    app.type("255\n30\n")
    path = app.save("Export the chart…", "chart.png")
    assert app.window.banner.text() == "Choose a subject of scores first."
    assert not path.exists()
