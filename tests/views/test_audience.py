"""What the audience reads: every text that the window paints, and where."""

from decimal import Decimal
from typing import NamedTuple

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from gradeapp.broadcast.airing import on_air_state
from gradeapp.engine.contest import ceremony, edits
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.models.session import Session
from gradeapp.views.live import audience
from gradeapp.views.live.stage import paint_stage
from tests.support.jury_sheet import LONG_NAME
from tests.support.shows import MEDALS, SCORES, TOP_FOUR, announce, play

HEADER = QRectF(0, 0, 1920, 170)
UPPER_LEFT = QRectF(0, 170, 1090, 550)
UPPER_RIGHT = QRectF(1090, 170, 830, 550)
THIRDS = [QRectF(left, 170, 640, 550) for left in (0, 640, 1280)]
LATEST = QRectF(0, 720, 1090, 360)
CHART = QRectF(1090, 720, 830, 360)
WHOLE = QRectF(0, 0, 1920, 1080)


class Painted(NamedTuple):
    text: str
    box: QRectF
    size: int


class Screen:
    def __init__(self, window):
        self.window = window
        self.texts = []
        self.steps = []

    def look(self):
        self.texts.clear()
        self.steps.clear()
        self.window.grab()

    def read(self, area):
        """From the top down, and from left to right."""
        self.look()
        inside = [painted for painted in self.texts if area.contains(painted.box.topRight())]
        inside.sort(key=lambda painted: (round(painted.box.top()), painted.box.right()))
        return [painted.text for painted in inside]

    def find(self, text, area):
        self.look()
        return next(painted for painted in self.texts if painted.text == text and area.contains(painted.box.topRight()))


@pytest.fixture
def session(application, document):
    return Session(document)


@pytest.fixture
def screen(session, qtbot, monkeypatch):
    class RecordingPainter(QPainter):
        def drawText(self, box, flags, text):  # noqa: N802
            if text and self.opacity() > 0:
                seen.texts.append(Painted(text=text, box=QRectF(box), size=self.font().pixelSize()))
            super().drawText(box, flags, text)

        def drawPolyline(self, points):  # noqa: N802
            seen.steps.append(points)
            super().drawPolyline(points)

    monkeypatch.setattr(audience, "QPainter", RecordingPainter)
    console = QWidget()
    seen = Screen(audience.AudienceWindow(session, console))
    qtbot.addWidget(console)
    qtbot.addWidget(seen.window)
    return seen


def test_before_the_first_score(screen):
    screen.window.show_windowed()
    assert screen.read(UPPER_LEFT | UPPER_RIGHT) == ["Cutoff score", "–", "0 planned · 0 awarded"]
    assert screen.read(LATEST | CHART) == ["Waiting for the first score"]


def test_one_award(document, session, screen):
    play(document, TOP_FOUR)
    session.set_show(title="Spring Cup")
    screen.window.show_windowed()
    assert set(screen.read(HEADER)) == {"Spring Cup", "9 announced", "Provisional"}
    assert screen.read(UPPER_LEFT) == ["Cutoff score", "610", "4 planned · 5 awarded"]
    assert " ".join(screen.read(UPPER_RIGHT)) == "Cat 710 Dan 610 Eve 610 Fay 410 Gus 310 Hal 210"
    assert screen.find("Eve", UPPER_RIGHT).box.center().y() < UPPER_RIGHT.center().y()
    assert screen.find("Fay", UPPER_RIGHT).box.center().y() > UPPER_RIGHT.center().y()
    assert set(screen.read(LATEST)) == {"Announced", "Bob", "810.5", "Rank 2 so far", "Award so far"}
    assert max(screen.texts, key=lambda painted: painted.size).text == "610"


def test_each_medal_has_its_own_cutoff_counts_and_neighbours(document, screen):
    play(document, MEDALS)
    screen.window.show_windowed()
    assert [screen.read(third) for third in THIRDS] == [
        ["Gold", "910", "1 planned · 1 awarded", "Ann", "910", "Bob", "810.5"],
        ["Silver", "710", "▲ 100", "2 planned · 2 awarded", "Cat", "710", "Dan", "610"],
        ["Bronze", "410", "▲ 100", "3 planned · 3 awarded", "Fay", "410", "Gus", "310"],
    ]
    assert set(screen.read(LATEST)) == {"Announced", "Bob", "810.5", "Rank 2 so far", "Silver so far"}


def test_the_chart_ends_at_the_cutoff_on_its_axis(document, screen):
    play(document, TOP_FOUR)
    screen.window.show_windowed()
    at_110 = screen.find("110", CHART).box.center().y()
    at_600 = screen.find("600", CHART).box.center().y()
    cutoffs = [round(110 + 490 * (step[-1].y() - at_110) / (at_600 - at_110)) for step in screen.steps]
    assert "0" not in screen.read(CHART)
    assert cutoffs == [310, 110, 110, 210, 310, 610, 610, 610]


def test_an_open_window_follows_the_contest(document, screen, qtbot):
    play(document, TOP_FOUR)
    screen.window.show_windowed()
    announce(document, "Joy", 999)
    settled = ["Cutoff score", "710", "▲ 100", "4 planned · 4 awarded"]
    qtbot.waitUntil(lambda: screen.read(UPPER_LEFT) == settled, timeout=30_000)
    assert set(screen.read(LATEST)) == {"Announced", "Joy", "999", "Rank 1 so far", "Award so far"}


def test_the_holding_screen_shows_no_result(document, session, screen):
    play(document, MEDALS)
    session.set_show(title="Spring Cup", holding=True)
    screen.window.show_windowed()
    assert screen.read(WHOLE) == ["Spring Cup", "Please stand by"]


@pytest.mark.parametrize(("switch", "status"), [({"final": True}, "Final"), ({"rehearsal": "real"}, "Rehearsal")])
def test_the_status(session, screen, switch, status):
    session.set_show(**switch)
    screen.window.show_windowed()
    assert screen.read(HEADER) == ["0 announced", status]


def texts_after_cue(session, screen):
    session.edit_contest(ceremony.forward(session.contest), undoable=False)
    screen.window.hide()
    screen.window.show_windowed()  # afresh, so that nothing is sliding out
    return set(screen.read(WHOLE))


def test_a_ceremony_paints_each_winner_at_their_cue_and_nobody_else(session, screen):
    rows = [Entrant(name, listed=Decimal(score), school=f"{name}’s school") for name, score in SCORES.items()]
    session.edit_contest(edits.set_awards(MEDALS))
    session.edit_contest(edits.enqueue(session.contest, rows))
    session.set_show(scene="ceremony")
    pictures = [texts_after_cue(session, screen) for _cue in range(12)]
    named = [" ".join(sorted(texts & SCORES.keys())) for texts in pictures]
    assert named[:5] == ["", "Fay", "Eve", "Dan", "Dan Eve Fay"]
    assert named[5:] == ["", "Cat", "Bob", "Bob Cat", "", "Ann", "Ann Bob Cat Dan Eve Fay"]
    assert {"Bronze", "Cutoff score 410 · 3 winners"} <= pictures[0]
    assert "Fay’s school" in pictures[1]
    assert any("Champion" in text for text in pictures[10])


def test_the_standings_turn_their_pages_and_come_round_again(document, session, screen):
    for score in range(30):
        announce(document, f"Person {score}", score)
    session.set_show(scene="standings")
    state = on_air_state(session.contest)

    def names_after(seconds):
        screen.texts.clear()
        image = QImage(480, 270, QImage.Format.Format_RGB32)
        with audience.QPainter(image) as painter:
            assert paint_stage(painter, image.rect(), state, state, 1, "", seconds) is not None
        return {painted.text for painted in screen.texts if painted.text.startswith("Person")}

    pages = [names_after(8 * page + 4) for page in range(12)]
    assert "Person 0" not in pages[0]
    assert len(set().union(*pages)) == 30
    assert pages[0] in pages[1:]


@pytest.mark.parametrize("paged", [[], ["silver"]])
def test_a_long_name_is_whole_on_every_card_and_in_the_standings(session, screen, paged):
    rows = [Entrant(f"{LONG_NAME} {score}", listed=Decimal(score), school="Hill School") for score in (1, 2, 3)]
    session.edit_contest(edits.set_awards(MEDALS))
    session.edit_contest(edits.enqueue(session.contest, rows))
    session.set_show(scene="ceremony", paged_awards=paged)
    painted = set()
    while ceremony.forward(session.contest):
        painted |= texts_after_cue(session, screen)
    assert {text for text in painted if text.startswith("Max")} == {row.name for row in rows}
