"""What the menus offer, and what they act on, in each view."""

import threading

import pytest

from gradeapp.document.document import Document
from gradeapp.document.snapshots import Occasion
from gradeapp.views.window.view_kinds import COHORT, LIVE, RANKS, VIEW_KINDS, likely_view


def load_sample(app, view):
    app.go(view)
    app.click("Try a sample")


def enabled(app):
    names = ("undo", "redo", "export", "export_chart", "export_history", "printing", "set_up", "review", "hide_names")
    return {name for name in names if getattr(app.window.menus, name).isEnabled()}


def test_every_view_has_a_shortcut_in_the_order_of_the_list(app):
    for number, kind in enumerate(VIEW_KINDS, start=1):
        app.press(f"Ctrl+{number}")
        assert app.window.workspace.kind is kind
        assert app.window.menus.views[kind].isChecked()


def test_only_what_can_be_done_is_offered(app):
    assert enabled(app) == {"hide_names"}
    load_sample(app, "cohort")
    assert enabled(app) == {"undo", "export", "export_chart", "printing", "set_up", "review", "hide_names"}
    app.go("live")
    assert enabled(app) == set()
    app.click("Try a sample")
    assert enabled(app) == {"undo", "export", "printing"}
    app.press("Space")
    assert enabled(app) == {"undo", "export", "export_history", "printing"}


def test_undo_takes_back_only_what_the_shown_view_did(app):
    load_sample(app, "ranks")
    load_sample(app, "live")
    app.choose("Undo")
    assert app.term.subjects and not app.contest.entrants
    app.choose("Redo")
    app.go("ranks")
    app.choose("Undo")
    assert app.contest.entrants and not app.term.subjects


def test_an_empty_view_gives_way_to_one_with_content(app):
    session = app.window.session
    assert likely_view(session, LIVE) is LIVE
    load_sample(app, "cohort")
    assert likely_view(session, LIVE) is COHORT
    assert likely_view(session, RANKS) is RANKS


def test_the_window_comes_back_on_the_view_that_an_import_showed(app):
    app.import_files(app.file("marks.csv", "Name,Maths\nAda,90\nBo,80\n"))
    app.quit()
    app.start()
    assert app.window.workspace.kind is COHORT


def test_a_command_sees_the_cell_that_is_being_typed(app):
    app.type("255\n30\n7")
    text = app.save("Export…", "results.csv").read_text(encoding="utf-8-sig")
    app.choose("Undo")
    assert app.save("Export…", "before.csv").read_text(encoding="utf-8-sig") != text
    assert app.window.menus.notice.text() == "Saved before.csv."


def test_a_suffix_that_is_added_does_not_replace_a_file_unasked(app):
    app.type("255\n30\n")
    existing = app.file("results.xlsx", "precious")
    app.agrees = False
    app.save("Export…", "results")
    assert app.questions == ["results.xlsx already exists. Replace it?"]
    assert existing.read_text(encoding="utf-8") == "precious"


@pytest.mark.parametrize("view", ["ranks", "live"])
def test_an_import_takes_a_snapshot_in_the_background_while_feeds_wait(app, monkeypatch, view):
    seen = []
    snapshot = Document.snapshot

    def watched(document, *about):
        seen.append((threading.current_thread() is threading.main_thread(), app.window.session.busy))
        return snapshot(document, *about)

    monkeypatch.setattr(Document, "snapshot", watched)
    load_sample(app, view)
    assert seen == [(False, True)]
    assert not app.window.session.busy


def test_what_was_there_before_an_import_can_be_reverted_to(app):
    app.type("255\n30\n")
    load_sample(app, "live")
    assert Occasion.IMPORT in [snapshot.occasion for snapshot in app.window.session.document.snapshots()]
    app.choose("Before an import")
    assert app.term.subjects and not app.contest.entrants


def test_the_window_stays_open_while_a_task_has_the_document(app):
    app.window.session.busy = True
    assert not app.window.close()
    app.window.session.busy = False
