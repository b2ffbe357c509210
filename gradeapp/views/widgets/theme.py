"""Colours, fonts and the one style sheet, which is made from the same colours as the palette."""

import sys
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontInfo, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from gradeapp.i18n import language
from gradeapp.paths import resource


class Colours(NamedTuple):
    window: str
    base: str
    text: str
    muted: str
    border: str
    hover: str
    accent: str
    on_accent: str
    selection: str
    warning: str
    warning_fill: str
    error: str
    error_fill: str


LIGHT = Colours(
    *"#f3f4f7 #ffffff #1b2130 #5d687a #dadfe7 #eaedf3 #2f62e0 #ffffff #e0e9fe #7a4d00 #fff3d6 #b3261e #fde7e5".split()
)
DARK = Colours(
    *"#16191f #20242d #e8ebf1 #9ca6b6 #363c49 #2b303b #7aa0ff #0e1526 #2b3b63 #f5cd77 #3d3218 #ff9d94 #48231f".split()
)

_RAMP = ("#2f62e0", "#1ba3c6", "#35ad72", "#e5ad1c", "#dd5147")
_KOREAN = ("Malgun Gothic", "Apple SD Gothic Neo", "Noto Sans CJK KR")
_CHINESE = ("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC")

_current = LIGHT


def colours() -> Colours:
    return _current


def mixed(one: QColor, other: QColor, share: float) -> QColor:
    pairs = ((one.red(), other.red()), (one.green(), other.green()), (one.blue(), other.blue()))
    return QColor(*(round(a + (b - a) * share) for a, b in pairs))


@cache
def grade_colour(shade: float) -> QColor:
    position = shade * (len(_RAMP) - 1)
    below = min(int(position), len(_RAMP) - 2)
    return mixed(QColor(_RAMP[below]), QColor(_RAMP[below + 1]), position - below)


def icon(name: str) -> QIcon:
    return QIcon(str(resource("icons", f"{name}.svg")))


def font_families() -> list[str]:
    """Left to itself, Qt may draw a Chinese name in a Japanese face."""
    general = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    system = "Segoe UI" if sys.platform == "win32" else QFontInfo(general).family()  # a real face, not an alias
    orders = {"ko_KR": [*_KOREAN, *_CHINESE, system], "zh_CN": [*_CHINESE, *_KOREAN, system]}
    return orders.get(language(), [system, *_CHINESE, *_KOREAN])


def pixel_font(size: float, *, bold: bool = False) -> QFont:
    """For painting that is scaled as a whole: charts, paper and the audience's screen."""
    font = QFont(QApplication.font())
    font.setPixelSize(max(round(size), 1))
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("locl"), 0)  # Noto's local forms of the digits cannot be searched or copied in a PDF
    return font


def scaled_font(font: QFont, factor: float, *, bold: bool = False) -> QFont:
    scaled = QFont(font)
    scaled.setPointSizeF(font.pointSizeF() * factor)
    scaled.setBold(bold)
    return scaled


def _palette(c: Colours) -> QPalette:
    palette, role = QPalette(QColor(c.hover), QColor(c.window)), QPalette.ColorRole
    for colour, roles in (
        (c.base, (role.Base, role.Button, role.ToolTipBase)),
        (c.window, (role.Window, role.AlternateBase)),
        (c.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (c.muted, (role.PlaceholderText,)),
        (c.accent, (role.Highlight, role.Accent, role.Link)),
        (c.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, mixed(QColor(c.muted), QColor(c.window), 0.35))
    return palette


def _apply_font(app: QApplication) -> None:
    font = app.font()
    font.setFamilies(font_families())
    font.setPointSizeF(max(font.pointSizeF(), 9.75))
    app.setFont(font)


def apply_theme(app: QApplication, appearance: str = "") -> None:
    """`appearance` is light, dark, or empty to follow the system."""
    global _current
    dark = appearance == "dark" or (not appearance and app.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    _current = DARK if dark else LIGHT
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(_palette(_current))
    sheet = resource("icons", "style.qss").read_text(encoding="utf-8")
    values = {
        "icons": resource("icons").as_posix(),
        "faint": mixed(QColor(_current.muted), QColor(_current.window), 0.45).name(),
    }
    for name, value in sorted((_current._asdict() | values).items(), key=lambda item: -len(item[0])):
        sheet = sheet.replace(f"@{name}", value)
    if sheet != app.styleSheet():
        app.setStyleSheet(sheet)
    _apply_font(app)  # last, because the first style sheet brings the system's fonts back
