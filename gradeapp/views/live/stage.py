"""Paints the audience's screen from the on-air state alone, on a 1920×1080 canvas that is scaled to fit."""

from base64 import b64decode
from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter

from gradeapp.broadcast.state import State
from gradeapp.models.contest.lists import MEDAL_COLOURS, tier_colour
from gradeapp.models.tables import LEFT, RIGHT
from gradeapp.views.live.chart import paint_history
from gradeapp.views.widgets.theme import DARK, mixed, pixel_font

WIDTH, HEIGHT, MARGIN, GAP = 1920, 1080, 64, 28
_BACK, _CARD, _TEXT, _MUTED = "#0b1020", "#171e33", "#ffffff", "#aab4cc"
_THEME = DARK._replace(muted=_MUTED, hover="#27304b")
_CENTRE = Qt.AlignmentFlag.AlignCenter


@lru_cache(maxsize=2)
def logo_image(logo: str) -> QImage:
    return QImage.fromData(b64decode(logo))


class _Stage:
    def __init__(self, painter: QPainter, state: State, before: State, phase: float, logo: str) -> None:
        self._painter, self._state, self._before, self._phase, self._logo = painter, state, before, phase, logo
        accent = QColor(state["colour"])
        self._accent = (mixed(accent, QColor(_TEXT), 0.3) if accent.lightness() < 160 else accent).name()

    def _colour(self, tier: int) -> str:
        name = self._state["tiers"][tier]["name"]
        return self._accent if not tier and name not in MEDAL_COLOURS else tier_colour(name, tier)

    def _text(
        self,
        box: QRectF,
        text: str,
        size: float,
        colour: str = _TEXT,
        align: Qt.AlignmentFlag = LEFT,
        bold: bool = False,
    ) -> float:
        """Shrinks to half its size to fit, then takes two lines, and is cut short only after that."""
        text = " ".join(text.split())
        wanted = QFontMetricsF(pixel_font(size, bold=bold)).horizontalAdvance(text)
        font = pixel_font(max(size / 2, min(size, int(size * box.width() / (wanted + 1)))), bold=bold)
        flags = align.value | Qt.TextFlag.TextDontClip.value
        if wanted / 2 > box.width():
            words = Qt.TextFlag.TextWordWrap.value
            for factor in (1, 0.85, 0.7):  # a smaller name reads better than one broken inside a word
                font = pixel_font(min(size / 2, box.height() / 2.6) * factor, bold=bold)
                lines = QFontMetricsF(font).boundingRect(box, words, text)
                if lines.width() <= box.width() and lines.height() < QFontMetricsF(font).height() * 2.8:
                    flags |= words
                    break
            else:
                flags |= Qt.TextFlag.TextWrapAnywhere.value
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width() * 1.9)
        self._painter.setFont(font)
        self._painter.setPen(QColor(colour))
        self._painter.drawText(box, flags, text)
        return min(wanted, box.width())

    def _card(self, box: QRectF, colour: str = _CARD, radius: float = 18) -> None:
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(QColor(colour))
        self._painter.drawRoundedRect(box, radius, radius)

    def _swap(
        self, old: object, new: object, rise: float, paint: Callable[[State], None], states: tuple[State, State]
    ) -> None:
        """The old slides out as the new slides in. Figures never roll through values that were not announced."""
        phase = self._phase if old != new else 1
        for state, opacity, shift in (
            (states[0], 1 - 2.5 * phase, -rise * phase),
            (states[1], phase, rise * (1 - phase)),
        ):
            if opacity > 0:
                self._painter.save()
                self._painter.setOpacity(self._painter.opacity() * opacity)
                self._painter.translate(0, shift)
                paint(state)
                self._painter.restore()

    def _paint_logo(self, box: QRectF, centred: bool = False) -> float:
        image = logo_image(self._logo)
        size = QRectF(image.rect()).size().scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio)
        left = box.center().x() - size.width() / 2 if centred else box.left()
        self._painter.drawImage(QRectF(left, box.center().y() - size.height() / 2, size.width(), size.height()), image)
        return size.width()

    def paint(self) -> None:
        held, was_held = self._state["holding"], self._before["holding"]
        self._swap(
            was_held,
            held,
            0,
            lambda state: self._holding() if state["holding"] else self._show(),
            (self._before, self._state),
        )

    def _holding(self) -> None:
        top = 600 if self._logo else 420
        if self._logo:
            self._paint_logo(QRectF(560, 230, 800, 320), centred=True)
        self._text(QRectF(MARGIN, top, WIDTH - 2 * MARGIN, 140), self._state["title"], 104, align=_CENTRE, bold=True)
        self._card(QRectF(900, top + 164, 120, 8), self._accent, 4)
        self._text(
            QRectF(MARGIN, top + 196, WIDTH - 2 * MARGIN, 80), self._state["words"]["holding"], 54, _MUTED, _CENTRE
        )

    def _show(self) -> None:
        tiers, inner = self._state["tiers"], WIDTH - 2 * MARGIN
        self._header()
        if len(tiers) == 1:
            self._tier(0, QRectF(MARGIN, 184, 1010, 520), 290)
            self._line(QRectF(MARGIN + 1010 + GAP, 184, inner - 1010 - GAP, 520))
        else:
            width = (inner - GAP * (len(tiers) - 1)) / len(tiers)
            for at in range(len(tiers)):
                self._tier(at, QRectF(MARGIN + at * (width + GAP), 184, width, 520), 170)
        latest, history = QRectF(MARGIN, 732, 1010, 292), QRectF(MARGIN + 1010 + GAP, 732, inner - 1010 - GAP, 292)
        self._card(latest)
        old, new = [
            state["latest"] and (state["latest"]["name"], state["latest"]["score"])
            for state in (self._before, self._state)
        ]
        self._swap(old, new, 36, lambda state: self._latest(latest, state), (self._before, self._state))
        self._card(history)
        self._text(
            QRectF(history.left() + 32, history.top() + 14, 600, 46), self._state["words"]["history"], 30, _MUTED
        )
        lines = [(tier["label"], self._colour(at)) for at, tier in enumerate(tiers)]
        paint_history(self._painter, history.adjusted(32, 62, -20, -6), self._state["history"], lines, _THEME, 23)

    def _header(self) -> None:
        state = self._state
        left = MARGIN + (self._paint_logo(QRectF(MARGIN, 44, 260, 100)) + GAP if self._logo else 0)
        self._text(QRectF(left, 44, 1240 - left, 100), state["title"], 64, bold=True)
        pill = QRectF(WIDTH - MARGIN - 230, 64, 230, 60)
        self._card(pill, "#f5b83d" if state["rehearsal"] else self._accent if state["final"] else "#27304b", 30)
        self._text(
            pill.adjusted(16, 0, -16, 0),
            state["status"],
            32,
            _BACK if state["final"] or state["rehearsal"] else _TEXT,
            _CENTRE,
            True,
        )
        self._text(QRectF(1260, 64, pill.left() - 1260 - 24, 60), state["progress"], 36, _MUTED, RIGHT)
        if state["field_size"]:
            done = self._before["announced"] + (state["announced"] - self._before["announced"]) * self._phase
            self._card(QRectF(MARGIN, 156, WIDTH - 2 * MARGIN, 8), _CARD, 4)
            self._card(
                QRectF(MARGIN, 156, (WIDTH - 2 * MARGIN) * min(done / state["field_size"], 1), 8), self._accent, 4
            )

    def _tier(self, at: int, box: QRectF, size: float) -> None:
        tier, alone, colour = self._state["tiers"][at], len(self._state["tiers"]) == 1, self._colour(at)
        earlier = next((other for other in self._before["tiers"] if other["name"] == tier["name"]), tier)
        self._card(box)
        left, width, top = box.left() + 36, box.width() - 72, box.top()
        self._text(QRectF(left, top + 20, width * 0.6, 70), tier["label"], 54, colour, bold=True)
        self._text(QRectF(left + width * 0.6, top + 20, width * 0.4, 70), tier["moved"], 50, _TEXT, RIGHT, True)
        figure = QRectF(left, top + 88, width, size + 4)
        rise = -50 if tier["moved"].startswith("▼") else 50

        def paint_figure(shown: State) -> None:
            self._text(figure, shown["cutoff"] or "–", size, bold=True)

        self._swap(earlier["cutoff"], tier["cutoff"], rise, paint_figure, (earlier, tier))
        self._text(QRectF(left, figure.bottom(), width, 56), tier["counts"], 44 if alone else 36)
        outlook = " · ".join(filter(None, (tier["range"], tier["certainty"] if alone or not tier["range"] else "")))
        self._text(QRectF(left, figure.bottom() + 54, width, 48), outlook, 34 if alone else 30, _MUTED)
        if not alone:
            self._people(
                QRectF(left, top + 380, width, 124), tier["last_in"][-1:], tier["first_out"][:1], 1, colour, 34
            )

    def _line(self, box: QRectF) -> None:
        tier = self._state["tiers"][0]
        self._card(box)
        self._people(box.adjusted(36, 22, -36, -22), tier["last_in"], tier["first_out"], 3, self._colour(0), 44)

    def _people(
        self, box: QRectF, inside: list[State], outside: list[State], rows: int, colour: str, size: float
    ) -> None:
        """Those either side of the line, with the line between them."""
        height, middle = box.height() / 2 / rows - 6 / rows, box.center().y()
        self._card(QRectF(box.left(), middle - 2, box.width(), 4), colour, 2)
        places = [(middle - 6 - (len(inside) - at) * height, person, _TEXT) for at, person in enumerate(inside)]
        for top, person, ink in places + [
            (middle + 6 + at * height, person, _MUTED) for at, person in enumerate(outside)
        ]:
            used = self._text(
                QRectF(box.center().x(), top, box.width() / 2, height), person["score"], size, ink, RIGHT, True
            )
            self._text(QRectF(box.left(), top, box.width() - used - 24, height), person["name"], size, ink)

    def _latest(self, box: QRectF, state: State) -> None:
        person, left, width = state["latest"], box.left() + 36, box.width() - 72
        if not person:
            self._text(box, state["words"]["waiting"], 48, _MUTED, _CENTRE)
            return
        self._text(QRectF(left, box.top() + 14, width, 46), person["kind"], 30, _MUTED)
        used = self._text(
            QRectF(left + width * 0.62, box.top() + 62, width * 0.38, 130), person["score"], 112, _TEXT, RIGHT, True
        )
        self._text(QRectF(left, box.top() + 62, width - used - 32, 130), person["name"], 84, bold=True)
        line = QRectF(left, box.top() + 202, width, 64)
        used = self._text(line, "  ·  ".join(filter(None, (person["place"], person["verdict"]))), 40, _MUTED)
        if person["award"] and person["tier"] < len(self._state["tiers"]):
            pill = QRectF(line.right() - 230, line.top(), 230, 64)
            self._card(pill, self._colour(person["tier"]), 32)
            self._text(pill.adjusted(16, 0, -16, 0), person["award"], 38, _BACK, _CENTRE, True)


def paint_stage(painter: QPainter, area: QRect, state: State, before: State, phase: float, logo: str) -> None:
    """`phase` runs from 0 to 1 as the picture changes from `before`."""
    painter.fillRect(area, QColor(_BACK))
    if state:
        scale = min(area.width() / WIDTH, area.height() / HEIGHT)
        painter.translate((area.width() - WIDTH * scale) / 2, (area.height() - HEIGHT * scale) / 2)
        painter.scale(scale, scale)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        _Stage(painter, state, before, phase, logo).paint()
