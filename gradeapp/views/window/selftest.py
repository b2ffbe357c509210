"""Works through the real window on the samples. It is how a frozen program proves that nothing was left out of it."""

import http.client
import io
import json
import os
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, QEventLoop, Qt
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from gradeapp import i18n
from gradeapp.broadcast.airing import on_air_state
from gradeapp.broadcast.feeds.cms_feed import CmsFeed
from gradeapp.broadcast.feeds.feed import FeedSource, FeedUpdate
from gradeapp.broadcast.state import Picture
from gradeapp.document.document import Document
from gradeapp.engine.contest.ceremony import cues_to_come, winners_to_call
from gradeapp.engine.contest.show import Scene
from gradeapp.i18n import _
from gradeapp.reading.formats.loading import load_file
from gradeapp.reports.contest.certificates import batches, certificates
from gradeapp.reports.contest.files import export_awards
from gradeapp.reports.contest.outcome import outcome_of
from gradeapp.reports.contest.results_sheet import results_sheets
from gradeapp.reports.contest.script import scripts
from gradeapp.reports.contest_listings import history_listing
from gradeapp.reports.gradebook_files import export_listing, export_results
from gradeapp.reports.pages.class_list import class_list
from gradeapp.reports.pages.report_card import report_card
from gradeapp.reports.pages.subject_summary import subject_summary
from gradeapp.reports.record_files import export_records
from gradeapp.views.cohort.view import CohortView
from gradeapp.views.importing.dialog import ImportDialog
from gradeapp.views.live.view import LiveView
from gradeapp.views.manual.pages import Place, contents
from gradeapp.views.printing import output
from gradeapp.views.ranks.view import RanksView
from gradeapp.views.students.view import StudentsView
from gradeapp.views.widgets.dialogs import file_name, run_long
from gradeapp.views.widgets.histogram import save_histogram
from gradeapp.views.widgets.pictures import encoded_background, encoded_logo
from gradeapp.views.widgets.theme import icon
from gradeapp.views.window.about import AboutDialog
from gradeapp.views.window.appearance import apply_preferences
from gradeapp.views.window.application import make_application, open_window
from gradeapp.views.window.main_window import MainWindow
from gradeapp.views.window.selftest_trust import refuses_unknown_certificate
from gradeapp.views.window.view_kinds import COHORT, LIVE, RANKS, STUDENTS, ViewKind

_PATIENCE_SECONDS = 30
_SAMPLE_AWARD_PERCENT = 30


def _expect(found: object, wanted: object) -> None:
    if found != wanted:
        raise AssertionError(f"{found!r} != {wanted!r}")


def _wait_until(done: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not done():
        if time.monotonic() > deadline:
            raise TimeoutError
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents, 20)
        time.sleep(0.005)


def _press(widget: QWidget, key: Qt.Key, text: str = "") -> None:
    QApplication.sendEvent(widget, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text))
    QApplication.processEvents()


def _sample(window: MainWindow, kind: ViewKind) -> QWidget:
    window.workspace.show_view(kind)
    window.workspace.view.sample_wanted.emit()
    QApplication.processEvents()
    _expect(window.grab().isNull(), False)
    return window.workspace.view


def _ranks(window: MainWindow, _folder: Path) -> None:
    view = _sample(window, RANKS)
    assert isinstance(view, RanksView)
    first = len(view.table.fields)
    _expect(view.table.look(0, first).chip, "2")
    _expect(view.table.look(0, first).note, "NEIS 3")
    view.table_view.go_to(0, first)
    _press(view.table_view, Qt.Key.Key_7, "7")
    view.table_view.finish_editing()
    _expect(view.table.look(0, first).chip, "1")


def _cohort(window: MainWindow, folder: Path) -> None:
    view = _sample(window, COHORT)
    assert isinstance(view, CohortView)
    term = window.session.term
    key = view.keys[0]
    cohort = term.results(key).cohort
    _expect(cohort.size, 199)  # one of the 200 was absent
    save_histogram(folder / "chart.png", cohort, "국어", "语文")
    _expect(QImage(str(folder / "chart.png")).isNull(), False)
    _print_papers(window, folder, key)
    _export_and_read_back(window, folder / "results.csv")
    _export_and_read_back(window, folder / "results.xlsx")


def _print_papers(window: MainWindow, folder: Path, key: int) -> None:
    term = window.session.term
    papers = [
        partial(report_card, term, 1),
        partial(class_list, term, "1", [1, 2]),
        partial(subject_summary, term, key),
    ]
    run_long(window, _("Writing…"), partial(output.write_pdf, folder / "cards.pdf", papers, "A4"))
    _expect((folder / "cards.pdf").read_bytes().count(b"/Type /Page\n"), 3)


def _export_and_read_back(window: MainWindow, path: Path) -> None:
    term = window.session.term
    export_results(path, term, list(term.subjects))
    window.open_paths([path])
    dialog = window.findChildren(ImportDialog)[-1]
    _wait_until(dialog.confirm.isEnabled)
    plan = dialog.job.plan
    assert plan
    _expect(plan.changes, [])
    _expect(plan.new_students, [])
    dialog.reject()


def _students(window: MainWindow, folder: Path) -> None:
    view = _sample(window, STUDENTS)
    assert isinstance(view, StudentsView)
    gradebook = window.session.document.gradebook
    _expect(len(gradebook.terms), 5)  # the sample's four, after that of the other samples
    view.list.table_view.go_to(0, 0)  # the list stays on whoever the other samples had put first
    _expect(view.list.person, view.table.keys[0])
    export_records(folder / "records.xlsx", view.table.year_group, gradebook)
    view.privacy.click()
    _expect(view.list.isVisible(), False)
    view.privacy.click()
    window.session.step_gradebook(back=True)
    _expect(len(gradebook.terms), 1)


def _live(window: MainWindow, folder: Path) -> None:
    view = _sample(window, LIVE)
    assert isinstance(view, LiveView)
    contest = window.session.contest
    window.session.set_show(port=0, serving=True)
    view.audience.show_windowed()
    for _contestant in range(len(contest.waiting)):
        _press(view.announcer.box, Qt.Key.Key_Space, " ")
    scores = sorted((entrant.listed or 0 for entrant in contest.entrants.values()), reverse=True)
    winners = len(scores) * _SAMPLE_AWARD_PERCENT // 100
    _expect(contest.lines[0].cutoff, scores[winners - 1])
    _expect(view.audience.grab().isNull(), False)
    view.audience.close()
    _read_overlay(contest.show.port, announced=len(scores))
    _follow_feed(contest.show.port)
    _print_contest(window, folder)
    export_awards(folder / "awards.xlsx", outcome_of(contest))
    export_listing(folder / "history.csv", "history", history_listing(contest))
    history = (folder / "history.csv").read_text(encoding="utf-8")
    _expect(len(history.splitlines()), len(scores) + 1)


def _ceremony(window: MainWindow, _folder: Path) -> None:
    view = window.workspace.view
    assert isinstance(view, LiveView)
    contest = window.session.contest
    window.session.set_show(scene=Scene.CEREMONY)
    view.audience.show_windowed()
    _expect(window.control.wake_lock.is_held, True)
    pictures = {on_air_state(contest).content.picture}
    for _cue in list(cues_to_come(contest)):
        view.ceremony.step.click()
        pictures.add(on_air_state(contest).content.picture)
        _expect(view.audience.grab().isNull(), False)
    _expect(pictures >= {Picture.TITLE, Picture.WINNERS, Picture.CHAMPION, Picture.STANDINGS}, True)
    _expect(winners_to_call(contest), [])
    _expect(view.ceremony.monitor.grab().isNull(), False)
    view.audience.close()


def _print_contest(window: MainWindow, folder: Path) -> None:
    picture = folder / "chart.png"
    window.session.set_show(logo=encoded_logo(picture), background=encoded_background(picture))
    _expect(bool(window.session.contest.show.background), True)  # it takes Qt's plug-in for JPEG
    outcome = outcome_of(window.session.contest)
    first_certificate = certificates(outcome, batches(outcome)[0])[:1]
    path = folder / "contest.pdf"
    for papers in (results_sheets(outcome), scripts(outcome), first_certificate):
        run_long(window, _("Writing…"), partial(output.write_pdf, path, papers, "A4"))
        _expect(b"/FontFile" in path.read_bytes(), True)
    _expect(path.read_bytes().count(b"/Type /Page\n"), 1)
    _expect(b"/Subtype /Image" in path.read_bytes(), True)


def _fetch(port: int, route: str) -> bytes:
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
        connection.request("GET", route)
        answer = connection.getresponse()
        _expect(answer.status, 200)
        return answer.read()


def _read_overlay(port: int, announced: int) -> None:
    for route in ("/", "/overlay.js", "/overlay.css"):
        _fetch(port, route)
    state = json.loads(_fetch(port, "/state.json"))
    _expect(state["announced"], announced)


def _follow_feed(port: int) -> None:
    """The app's own server is no ranking server, and the feed must say so."""
    heard: list[FeedUpdate] = []
    feed = CmsFeed(FeedSource(location=f"http://127.0.0.1:{port}/"), heard.append)
    feed.start()
    _wait_until(lambda: heard)
    feed.stop()
    _expect(heard[0].entrants, None)


def _libraries(window: MainWindow, folder: Path) -> None:
    """Those that load only when an unusual file, a printer or the network is first needed."""
    from msoffcrypto.format.ooxml import OOXMLFile
    from PySide6.QtNetwork import QHostAddress
    from PySide6.QtPrintSupport import QPrintDialog

    locked = io.BytesIO()
    OOXMLFile(io.BytesIO((folder / "awards.xlsx").read_bytes())).encrypt("pw", locked)
    _expect(len(load_file("", locked.getvalue(), password="pw").sheets), 2)
    _expect(load_file("", "王小明,90\n李華,80\n".encode("cp950")).sheets[0].rows[0][0], "王小明")
    _expect(refuses_unknown_certificate(folder), True)
    _expect(file_name("NUL"), "NUL_")
    _expect(QHostAddress("127.0.0.1").isLoopback(), True)
    _expect(issubclass(QPrintDialog, QWidget), True)
    _expect(icon("app").pixmap(32, 32).isNull(), False)


def _manual(window: MainWindow, _folder: Path) -> None:
    pictures: list[QImage] = []
    for page in contents(i18n.language()):
        window.help_key.open_manual(Place(page))
        assert window.help_key.manual
        pictures += window.help_key.manual.view.pictures.values()
    window.help_key.close_manual()
    _expect({picture.isNull() for picture in pictures}, {False})


def _languages(window: MainWindow, _folder: Path) -> None:
    before = i18n.language()
    words = set()
    buttons = set()
    for code in i18n.LANGUAGES:
        apply_preferences(code)
        words.add(_("Rank table"))
        buttons.add(QApplication.translate("QPlatformTheme", "Cancel"))
        _expect(len(contents(code)), len(contents("en")))
    apply_preferences(before)
    _expect(len(words), len(i18n.LANGUAGES))
    _expect(len(buttons), len(i18n.LANGUAGES))
    about = AboutDialog(window)
    _expect("LESSER GENERAL PUBLIC LICENSE" in about.notices.toPlainText(), True)
    about.close()


def _document(window: MainWindow, folder: Path) -> None:
    document = window.session.document
    path = folder / "1학기 成绩.gradeapp"
    document.save_as(path)
    window.documents.new()
    with closing(Document(path)) as again:
        _expect(again.term.subjects, document.term.subjects)
        _expect(again.contest.lines, document.contest.lines)


def selftest() -> int:
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    failures: list[BaseException] = []
    sys.excepthook = lambda _kind, error, _trace: failures.append(error)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ["GRADEAPP_HOME"] = scratch  # the user's own work is not touched
        if sys.platform == "linux":  # where a build machine has no desktop to keep awake
            os.environ["WAKEPY_FAKE_SUCCESS"] = "1"
        make_application()
        window = open_window([])
        for step in (_ranks, _cohort, _students, _live, _ceremony, _libraries, _manual, _languages, _document):
            try:
                step(window, Path(scratch))
            except Exception as error:
                failures.append(error)
            name = step.__name__.lstrip("_")
            if failures:
                print(name, "FAILED", flush=True)
                break
            print(name, "ok", flush=True)
        if not failures:  # a show that was left running would ask before it closes
            window.close()
    for failure in failures:
        traceback.print_exception(failure)
    return 1 if failures else 0
