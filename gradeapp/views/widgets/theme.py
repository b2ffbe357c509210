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
    window="#f3f4f7",
    base="#ffffff",
    text="#1b2130",
    muted="#5d687a",
    border="#dadfe7",
    hover="#eaedf3",
    accent="#2f62e0",
    on_accent="#ffffff",
    selection="#e0e9fe",
    warning="#7a4d00",
    warning_fill="#fff3d6",
    error="#b3261e",
    error_fill="#fde7e5",
)
DARK = Colours(
    window="#16191f",
    base="#20242d",
    text="#e8ebf1",
    muted="#9ca6b6",
    border="#363c49",
    hover="#2b303b",
    accent="#7aa0ff",
    on_accent="#0e1526",
    selection="#2b3b63",
    warning="#f5cd77",
    warning_fill="#3d3218",
    error="#ff9d94",
    error_fill="#48231f",
)

_RAMP = ("#2f62e0", "#1ba3c6", "#35ad72", "#e5ad1c", "#dd5147")
_WINDOWS_LATIN = "Segoe UI"
_KOREAN = ("Malgun Gothic", "Apple SD Gothic Neo", "Noto Sans CJK KR")
_CHINESE = ("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC")

_current = LIGHT


def colours() -> Colours:
    return _current


def mixed(one: QColor, other: QColor, share: float) -> QColor:
    def between(start: int, end: int) -> int:
        return round(start + (end - start) * share)

    red = between(one.red(), other.red())
    green = between(one.green(), other.green())
    blue = between(one.blue(), other.blue())
    return QColor(red, green, blue)


@cache
def grade_colour(shade: float) -> QColor:
    position = shade * (len(_RAMP) - 1)
    below = min(int(position), len(_RAMP) - 2)
    return mixed(QColor(_RAMP[below]), QColor(_RAMP[below + 1]), position - below)


def icon(name: str) -> QIcon:
    return QIcon(str(resource("icons", f"{name}.svg")))


@cache
def installed(families: tuple[str, ...]) -> tuple[str, ...]:
    """Asked for a family that it lacks, macOS searches every font's other names, and logs a warning."""
    return tuple(family for family in families if QFontDatabase.hasFamily(family))


def _system_family() -> str:
    if sys.platform == "win32" and installed((_WINDOWS_LATIN,)):
        return _WINDOWS_LATIN
    general = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    return QFontInfo(general).family()  # a real face, not an alias


def font_families() -> list[str]:
    """Left to itself, Qt may draw a Chinese name in a Japanese face."""
    system = _system_family()
    korean = installed(_KOREAN)
    chinese = installed(_CHINESE)
    orders = {"ko_KR": [*korean, *chinese, system], "zh_CN": [*chinese, *korean, system]}
    return orders.get(language(), [system, *chinese, *korean])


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


def _palette(theme: Colours) -> QPalette:
    palette = QPalette(QColor(theme.hover), QColor(theme.window))
    role = QPalette.ColorRole
    for colour, roles in (
        (theme.base, (role.Base, role.Button, role.ToolTipBase)),
        (theme.window, (role.Window, role.AlternateBase)),
        (theme.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.accent, (role.Highlight, role.Accent, role.Link)),
        (theme.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, mixed(QColor(theme.muted), QColor(theme.window), 0.35))
    return palette


def _apply_font(app: QApplication) -> None:
    font = app.font()
    font.setFamilies(font_families())
    font.setPointSizeF(max(font.pointSizeF(), 9.75))
    app.setFont(font)


def _is_dark(app: QApplication, appearance: str) -> bool:
    if appearance:
        return appearance == "dark"
    return app.styleHints().colorScheme() == Qt.ColorScheme.Dark


def _style_sheet(theme: Colours) -> str:
    values = theme._asdict()
    values["icons"] = resource("icons").as_posix()
    values["faint"] = mixed(QColor(theme.muted), QColor(theme.window), 0.45).name()
    sheet = resource("icons", "style.qss").read_text(encoding="utf-8")
    for name in sorted(values, key=len, reverse=True):  # @error_fill before @error
        sheet = sheet.replace(f"@{name}", values[name])
    return sheet


def apply_theme(app: QApplication, appearance: str = "") -> None:
    """`appearance` is light, dark, or empty to follow the system."""
    global _current
    _current = DARK if _is_dark(app, appearance) else LIGHT
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(_palette(_current))
    sheet = _style_sheet(_current)
    if sheet != app.styleSheet():
        app.setStyleSheet(sheet)
    _apply_font(app)  # last, because the first style sheet brings the system's fonts back
