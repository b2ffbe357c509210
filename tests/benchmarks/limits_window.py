"""The window's side of limits.py: a job, and its files. Any error in the window ends the process with a failure."""

import os
import sys
import time
import traceback
from fractions import Fraction
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from gradeapp.document.document import Document
from gradeapp.engine import limits
from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.awards import Awards, Tier
from gradeapp.engine.contest.results import final_results
from gradeapp.reading import limits as file_limits
from gradeapp.reports.gradebook_files import export_results
from gradeapp.views.importing.dialog import ImportDialog
from gradeapp.views.widgets.pictures import decoded_picture, encoded_background, encoded_logo
from gradeapp.views.window.application import make_application
from gradeapp.views.window.view_kinds import COHORT, LIVE, RANKS, STUDENTS
from tests.benchmarks.window import shown


def settle():
    for _round in range(20):
        QApplication.processEvents()
        time.sleep(0.01)


def imported(paths, view=COHORT):
    window = shown(Document.create(), view)
    window.open_paths(paths)
    preview = window.findChild(ImportDialog)
    while preview.worker.running:
        settle()
    assert preview.confirm.isEnabled(), (preview.banner.text(), preview.job.conflicts)
    preview.accept()
    settle()
    assert not window.session.document.is_empty
    return window


def gradebook(paths):
    """Import, look, edit, export, undo all of it and redo the import."""
    window = imported(paths)
    session = window.session
    count = len(session.term.students)
    table = window.workspace.view.page.table
    assert table.setData(table.index(0, 2), "1")
    window.workspace.show_view(RANKS)
    settle()
    export_results(paths[0].with_name("out.csv"), session.term, list(session.term.subjects))
    session.step_gradebook(back=True)
    session.step_gradebook(back=True)
    assert not session.term.students
    session.step_gradebook(back=False)
    assert len(session.term.students) == count
    return window


def records(paths):
    window = imported(paths)
    window.workspace.show_view(STUDENTS)
    settle()
    assert not window.workspace.view.trouble.text(), window.workspace.view.trouble.text()
    assert len(window.workspace.view.table.year_group.by_person) == limits.MAX_RECORD_GRADES
    return window


def paste(paths):
    window = imported(paths)
    table_view = window.workspace.view.page.table_view
    table_view.go_to(0, 2)
    QApplication.clipboard().setText("1\n" * file_limits.MAX_PASTED_CELLS)
    table_view.paste()
    settle()
    (marks,) = window.session.term.cells.values()
    assert set(marks.values()) == {1}
    return window


def contest(paths):
    window = imported(paths, LIVE)
    session = window.session
    tiers = [Tier(f"Award {at}", share=Fraction(at, limits.MAX_TIERS + 1)) for at in range(1, limits.MAX_TIERS + 1)]
    assert session.edit_contest(contest_edits.set_awards(Awards(tuple(tiers))), confirmed=True)
    # With one still to come, the final results need a copy of the contest.
    nearly_all = contest_edits.announce_queued(session.contest, list(session.contest.entrants)[1:])
    assert session.edit_contest(nearly_all, confirmed=True)
    settle()
    (results,) = final_results(session.contest)
    assert len(results.placings) == limits.MAX_CONTESTANTS
    return window


def picture(paths):
    """In the deepest colours that a PNG has."""
    window = shown(Document.create(), LIVE)
    image = QImage(10_000, file_limits.MAX_PICTURE_PIXELS // 10_000, QImage.Format.Format_RGBA64)
    image.fill("#803b6ff0")
    assert image.save(str(paths[0]))
    del image
    for encoded in (encoded_logo, encoded_background):
        assert not decoded_picture(encoded(paths[0])).isNull()
    return window


def fail(*error):
    traceback.print_exception(*error)
    os._exit(1)


if __name__ == "__main__":
    job, *names = sys.argv[1:]
    os.environ.update(GRADEAPP_HOME=str(Path(names[0]).parent), LANGUAGE="en")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    sys.excepthook = fail
    make_application()
    used = {each.__name__: each for each in (gradebook, records, paste, contest, picture)}[job](list(map(Path, names)))
    assert not used.banner.text(), used.banner.text()
    os._exit(0)
