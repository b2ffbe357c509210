"""Names that this computer's fonts cannot draw, found before they go on air."""

import unicodedata
from collections.abc import Iterable
from functools import cache

from PySide6.QtGui import QTextLayout

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.i18n import _
from gradeapp.views.widgets.theme import pixel_font
from gradeapp.wording.contests import console_name

_NO_GLYPH = 0
_UNSEEN = ("Cc", "Cf", "Mn", "Zs")  # controls, joiners, variation selectors and spaces
_MOST_NAMED = 3


@cache
def _can_draw(character: str) -> bool:
    """With any of the fonts that Qt falls back on."""
    layout = QTextLayout(character, pixel_font(24))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return all(_NO_GLYPH not in run.glyphIndexes() for run in layout.glyphRuns())


def _missing_characters(text: str) -> list[str]:
    if text.isascii():
        return []
    seen = [character for character in text if unicodedata.category(character) not in _UNSEEN]
    return [character for character in seen if not _can_draw(character)]


class FontCheck:
    """It looks only at those whom an edit touches, so that an announcement costs the same however many there are."""

    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._missing: dict[int, str] = {}  # by entrant, the first such character
        self._look_at(contest.entrants)

    def follow(self, edit: ContestEdit) -> None:
        self._look_at(edit.entrants)

    def _look_at(self, keys: Iterable[int]) -> None:
        for key in keys:
            self._missing.pop(key, None)
            entrant = self._contest.entrants.get(key)
            if entrant is None or entrant.withdrawn:
                continue
            if missing := _missing_characters(entrant.name + entrant.school):
                self._missing[key] = missing[0]

    @property
    def warning(self) -> str:
        if not self._missing:
            return ""
        first_few = list(self._missing.items())[:_MOST_NAMED]
        names = [f"{console_name(self._contest, key)} (U+{ord(character):04X})" for key, character in first_few]
        text = _(
            "Names or schools that this computer’s fonts cannot draw ({count:,}): {names}. "
            "Install a font that has these characters and restart, or respell them under Results."
        )
        return text.format(count=len(self._missing), names=", ".join(names))
