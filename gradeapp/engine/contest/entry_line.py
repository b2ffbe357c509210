"""The line that an operator types to announce a score: 415, or Kim Minji 415."""

from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.identity import tidy
from gradeapp.engine.scores import is_number, parse_score
from gradeapp.errors import InputError
from gradeapp.i18n import _

_MOST_WORDS_IN_A_SCORE = 4  # 8 pts / 10


class EntryLine(NamedTuple):
    name: str
    score: Decimal


def _start_of_score(words: list[str]) -> int:
    """The score is the last word, unless it is written in several, as 85 점 and 8 / 10 are."""
    last = len(words) - 1
    for start in range(max(len(words) - _MOST_WORDS_IN_A_SCORE, 0), last):
        if is_number(" ".join(words[start:])):
            return start
    return last


def parse_entry_line(text: str) -> EntryLine | None:
    """None for a blank line."""
    words = tidy(text).split()
    if not words:
        return None
    start = _start_of_score(words)
    written = " ".join(words[start:])
    try:
        score = parse_score(written)
    except InputError as error:
        raise InputError(_("{cause}. The score comes last.").format(cause=error)) from None
    return EntryLine(name=" ".join(words[:start]), score=score)
