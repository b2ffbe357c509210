"""Sets a certificate's words on its page. Whatever is too long shrinks or wraps, and nothing is cut off."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from gradeapp.i18n import language
from gradeapp.reports.pages.blocks import Certificate, CertificateLine, Emphasis
from gradeapp.views.printing import ornaments
from gradeapp.views.printing.ink import CENTRE, UNITS_PER_POINT, Font, Ink, Lettering, Page, font_of, line_ink
from gradeapp.views.printing.pieces import Piece, stack
from gradeapp.views.widgets.theme import installed

_SIDE_MARGIN = 300.0
_END_MARGIN = 235.0
_UPRIGHT_END_MARGIN = 330.0
_LOGO_HEIGHT = 220.0
_FOOT_HEIGHT = 290.0
_FOOT_SHARE = 0.34  # of the width, for the date and for the issuer
_FOOT_POINTS = 12
_ABOVE_FOOT_LINE = 0.5  # of the foot's height
_DIVIDER_HEIGHT = 50.0
_UPRIGHT_SPACING = 2.2  # a tall page has more room between its lines
_ONE_LINE_SCALES = (1, 0.9, 0.8, 0.7, 0.6, 0.55)
_SHRINKING = 0.92
_LARGEST_SCALE = 1.15
_LEAST_SCALE = 0.05

_LATIN = ("Palatino Linotype", "Palatino", "Georgia", "Noto Serif")
_KOREAN = ("Noto Serif CJK KR", "Batang", "AppleMyungjo")
_CHINESE = ("Noto Serif CJK SC", "SimSun", "Songti SC")


class _Type(NamedTuple):
    points: float
    gap: float  # points below it
    bold: bool = False
    is_coloured: bool = False


_TYPES = {
    Emphasis.HEADING: _Type(36, gap=0, bold=True, is_coloured=True),
    Emphasis.NAME: _Type(38, gap=3, bold=True),
    Emphasis.AWARD: _Type(26, gap=6, bold=True, is_coloured=True),
    Emphasis.PLAIN: _Type(14, gap=6),
}


def _serif(points: float, *, bold: bool = False) -> Font:
    orders = {"ko_KR": (*_KOREAN, *_CHINESE), "zh_CN": (*_CHINESE, *_KOREAN)}
    families = orders.get(language(), (*_LATIN, *_CHINESE, *_KOREAN))
    return font_of(points, bold=bold, preferred=installed(families))


def _words(text: str, font: Font, colour: str, width: float, gap: float = 0) -> Piece:
    lettering = Lettering(font, CENTRE, colour)
    fitted = lettering.fit(text, width)
    return Piece(fitted.height, inks=lambda box: [lettering.ink(box, fitted.text, fitted.wrap)], gap=gap)


def _font_for_one_line(text: str, points: float, width: float) -> Font:
    """A smaller name reads better than one on two lines, down to a point."""
    for scale in _ONE_LINE_SCALES:
        font = _serif(points * scale, bold=True)
        if font.width_of(text) <= width:
            break
    return font


@dataclass(frozen=True)
class _Setter:
    colours: ornaments.Colours
    spacing: float

    def body(self, lines: Sequence[CertificateLine], box: QRectF) -> Piece:
        scale = _LARGEST_SCALE
        while True:
            pieces = [piece for line in lines for piece in self._pieces(line, box.width(), scale)]
            body = stack(pieces)
            if body.height <= box.height() or scale < _LEAST_SCALE:
                return body
            scale *= _SHRINKING

    def _pieces(self, line: CertificateLine, width: float, scale: float) -> list[Piece]:
        style = _TYPES[line.emphasis]
        font = _serif(style.points * scale)
        if style.bold:
            font = _font_for_one_line(line.text, style.points * scale, width)
        colour = self.colours.accent if style.is_coloured else self.colours.text
        words = _words(line.text, font, colour, width, gap=style.gap * scale * self.spacing)
        if line.emphasis is not Emphasis.HEADING:
            return [words]
        height = _DIVIDER_HEIGHT * scale * self.spacing
        divider = Piece(height, inks=lambda box: [ornaments.divider_ink(box.center(), self.colours)], gap=8 * scale)
        return [words, divider]

    def over_a_line(self, text: str, box: QRectF) -> list[Ink]:
        """The words hang under a line, which leaves room to sign above it."""
        top = box.top() + box.height() * _ABOVE_FOOT_LINE
        points = float(_FOOT_POINTS)
        words = _words(text, _serif(points), self.colours.text, box.width())
        while top + words.height > box.bottom() and points > 1:
            points *= _SHRINKING
            words = _words(text, _serif(points), self.colours.text, box.width())
        line = line_ink(QPointF(box.left(), top), QPointF(box.right(), top), self.colours.metal, weight=2.5)
        return [line, *words.inks(QRectF(box.left(), top + 2 * UNITS_PER_POINT, box.width(), words.height))]


def _foot_inks(certificate: Certificate, setter: _Setter, foot: QRectF) -> list[Ink]:
    width = foot.width() * _FOOT_SHARE
    inks = setter.over_a_line(certificate.issuer, QRectF(foot.right() - width, foot.top(), width, foot.height()))
    if certificate.date:
        inks += setter.over_a_line(certificate.date, QRectF(foot.left(), foot.top(), width, foot.height()))
    if not certificate.background:
        inks.append(ornaments.seal_ink(foot.center(), setter.colours))
    return inks


def certificate_inks(certificate: Certificate, size: QSizeF) -> Page:
    page = QRectF(QPointF(), size)
    is_upright = size.height() > size.width()
    setter = _Setter(ornaments.colours_of(certificate), spacing=_UPRIGHT_SPACING if is_upright else 1)
    if certificate.background:
        inks = [ornaments.background_ink(certificate.background, page)]
    else:
        inks = [ornaments.border_ink(page, setter.colours)]

    end_margin = _UPRIGHT_END_MARGIN if is_upright else _END_MARGIN
    room = page.adjusted(_SIDE_MARGIN, end_margin, -_SIDE_MARGIN, -end_margin)
    if certificate.logo:
        inks.append(ornaments.logo_ink(certificate.logo, QRectF(room.topLeft(), QSizeF(room.width(), _LOGO_HEIGHT))))
        room.setTop(room.top() + _LOGO_HEIGHT)
    foot = QRectF(room.left(), room.bottom() - _FOOT_HEIGHT, room.width(), _FOOT_HEIGHT)
    room.setBottom(foot.top())

    body = setter.body(certificate.lines, room)
    inks += body.inks(QRectF(room.left(), room.center().y() - body.height / 2, room.width(), body.height))
    return inks + _foot_inks(certificate, setter, foot)
