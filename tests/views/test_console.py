import socket
from dataclasses import replace

import pytest
import wakepy
from PySide6.QtGui import QGuiApplication

from gradeapp.broadcast.airing import on_air_state
from gradeapp.engine.contest.awards import parse_rate
from gradeapp.engine.contest.edits import set_awards
from gradeapp.views.contest.review_dialog import ListReviewDialog
from gradeapp.views.live import monitor
from gradeapp.views.live.displays import Displays
from gradeapp.views.live.port_dialog import PortDialog
from gradeapp.views.window.application import open_window
from tests.support.web import get_json

LIST = "Name,Total\nAnn,90\nBob,80\nCy,70\nDee,60\nEve,50\nFay,40\n"


@pytest.fixture
def view(app):
    return app.go("live")


@pytest.fixture
def listed(app, view):
    app.fill(view.rate, "50\n")
    app.import_files(app.file("a.csv", LIST))


def cues(view):
    return [view.ceremony.cues.item(at).text() for at in range(view.ceremony.cues.count())]


def names(app):
    return [entrant.name for entrant in app.contest.entrants.values()]


def test_a_new_user_sees_no_scenes_and_pays_for_no_picture(app, view, monkeypatch):
    drawn = []
    monkeypatch.setattr(monitor, "on_air_state", lambda contest: drawn.append(1) or on_air_state(contest))
    assert not view.scenes.isVisible()
    app.type("415\n")
    view.grab()
    assert (view.scenes.isVisible(), view.monitor.isVisible(), drawn) == (True, False, [])
    app.press("F5")
    before = view.monitor.grab().toImage()
    app.type("600\n")
    assert (view.monitor.isVisible(), view.monitor.grab().toImage() != before) == (True, True)


def test_a_ceremony_from_the_console(app, view, listed):
    panel = view.ceremony
    app.click("Ceremony")
    assert (view.announcer.isVisible(), view.queue.isVisible(), app.questions) == (False, False, [])
    assert cues(view)[1:] == ["Award: Cy", "Award: Bob", "First place: Ann", "Award: all together", "Standings"]
    app.click("Next")
    app.press("PgDown")
    assert (panel.now.text(), panel.next.text()) == ("Award: Cy", "Award: Bob")
    assert panel.remaining.text() == "2 winners to call"
    app.type("5\n")
    assert (len(names(app)), view.announcer.box.text()) == (6, "")
    app.agrees = False
    app.click("Final")
    app.click("Start the ceremony again…")
    assert (app.questions[0], panel.now.text()) == ("Winners not yet called (2): Bob, Ann", "Award: Cy")
    app.click("Back")
    panel.paging.choices["award"].choose(True)
    assert panel.next.text() == "Award: Cy, Bob"
    view.announcer.timer.setInterval(0)
    app.click("Play")
    app.until(lambda: not cues(view))
    app.click("Final")
    assert (app.contest.show.final, len(app.questions), panel.step.isEnabled()) == (True, 2, False)
    app.click("Standings")
    assert view.trouble.text() == ""
    app.click("Ceremony")
    app.agrees = True
    app.click("Start the ceremony again…")
    assert panel.remaining.text() == "3 winners to call"


def test_leaving_a_ceremony_with_winners_to_call_is_asked_about(app, view, listed):
    app.click("Ceremony")
    app.click("Next")
    app.agrees = False
    app.click("Standings")
    assert "winners still to call" in app.questions[0]
    assert app.contest.show.scene == "ceremony"
    app.agrees = True
    app.click("Standings")
    assert app.contest.show.scene == "standings"


def test_the_ceremony_asks_while_the_awards_may_change(app, view):
    path = app.file("a.csv", LIST + "Gus,\n")
    app.window.session.set_show(feed=str(path))
    app.until(lambda: len(names(app)) == 7)
    app.agrees = False
    app.click("Ceremony")
    assert app.questions == ["No score yet (1): Gus\n\nA feed is still running, so the awards may yet change."]
    assert (app.contest.show.scene, view.ceremony.isVisible()) == ("cutoff", False)


def test_a_rehearsal_is_made_up_until_the_organizer_asks(app, view, listed):
    app.window.session.set_show(queue_seed=7)
    order, real = list(app.contest.waiting), names(app)
    app.click("Rehearsal")
    assert ("made-up" in view.switches.notice.text(), set(names(app)) & set(real)) == (True, set())
    app.click("Results…")
    assert "thrown away" in view.results.rehearsal.text()
    view.results.reject()
    app.click("Use the real names…")
    app.press("Space", "Space")
    assert ("real names" in view.switches.notice.text(), sorted(names(app)), app.contest.announced) == (True, real, 2)
    app.click("End the rehearsal")
    assert (list(app.contest.waiting), view.switches.notice.isVisible(), len(app.questions)) == (order, False, 1)


def test_a_list_loaded_in_a_rehearsal_is_not_lost_unasked(app, view):
    app.click("Rehearsal")
    app.import_files(app.file("a.csv", LIST))
    app.click("Review…")
    app.dialog(ListReviewDialog)
    app.click("Accept")
    app.agrees = False
    app.click("Rehearsal")
    assert ("throws that list away" in app.questions[-1], "Ann" in names(app)) == (True, True)
    assert view.switches.rehearse.isChecked()


@pytest.mark.parametrize("item", ["Take every score", "Remove all"])
def test_starting_again_asks(app, view, item):
    app.type("1\n2\n")
    app.agrees = False
    app.choose_from("Start again", item)
    assert app.contest.announced == 2
    app.agrees = True
    app.choose_from("Start again", item)
    assert app.contest.announced == 0


def test_the_port_is_set_unless_it_is_taken(app, view):
    app.window.session.set_show(port=0, serving=True)
    server = app.window.control.on_air.server
    app.choose_from("More", "Set the port")
    dialog = app.dialog(PortDialog)
    app.fill(dialog.port, "70000\n")
    assert "from 1024 to 65535" in dialog.banner.text()
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        app.fill(dialog.port, f"{port}\n")
        assert dialog.banner.text().startswith(f"Port {port} cannot be used")
        assert (app.window.control.on_air.server, get_json(server.port)["announced"]) == (server, 0)
    app.press("Return")
    assert (app.contest.show.port, view.overlay.address.text()) == (port, f"http://127.0.0.1:{port}/")
    assert get_json(port)["announced"] == 0


@pytest.mark.parametrize(
    ("name", "has_projector", "is_full_screen"),
    [("show.gradeapp", True, True), ("show.gradeapp", False, False), ("copy.gradeapp", True, False)],
)
def test_the_audience_window_comes_back_after_a_crash(app, view, monkeypatch, name, has_projector, is_full_screen):
    app.type("1\n")
    path = app.folder / "show.gradeapp"
    app.window.session.document.save_as(path)
    app.choose_from("Audience window", "Full screen on")
    as_left_by_a_crash = path.read_bytes()
    app.quit()
    app.start(path)
    app.settle()
    assert (app.contest.show.audience, app.window.workspace.has_audience) == ("", False)
    app.go("ranks")
    app.quit()
    if has_projector:
        monkeypatch.setattr(Displays, "_other_screens", lambda _self: QGuiApplication.screens())
    app.window = open_window([app.file(name, as_left_by_a_crash)])
    app.until(app.view.audience.isVisible)
    assert app.view.audience.isFullScreen() == is_full_screen
    app.view.audience.close()
    assert app.contest.show.audience == ""


def test_the_display_stays_awake_only_during_a_show(app, view, listed):
    session = app.window.session
    starts_and_stops = [
        (view.audience.show_windowed, view.audience.close),
        (lambda: view.announcer.play(True), lambda: view.announcer.play(False)),
        (lambda: session.set_show(port=0, serving=True), lambda: session.set_show(serving=False)),
        (lambda: session.set_show(text_folder=str(app.folder)), lambda: session.set_show(text_folder="")),
        (lambda: session.set_show(feed=str(app.folder / "a.csv")), app.window.documents.new),
    ]
    for start, stop in starts_and_stops:
        start()
        assert [mode.name for mode in wakepy.global_modes()] == ["keep.presenting"]
        stop()
        assert wakepy.global_modes() == []


def test_a_show_goes_on_where_the_display_cannot_be_kept_awake(app, view, monkeypatch):
    def fail(**_options):
        raise RuntimeError

    monkeypatch.setattr(wakepy.keep, "presenting", fail)
    app.press("F5")
    app.type("1\n")
    assert (app.window.control.wake_lock.is_held, app.contest.announced) == (False, 1)


def test_eight_tiers_and_a_banner_fit_a_small_screen(app, view):
    awards = app.contest.common_awards
    tiers = tuple(replace(awards.tiers[0], name=f"Tier {at}", share=parse_rate(f"{at}0")) for at in range(1, 9))
    app.window.session.edit_contest(set_awards(replace(awards, tiers=tiers)))
    app.click("Rehearsal")
    app.choose("한국어")
    app.view.announcer.step()
    app.settle()
    assert app.window.minimumSizeHint().height() <= 700
