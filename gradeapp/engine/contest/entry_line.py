"""The line that an operator types to announce a score: 415, or Kim Minji 415."""

from collections.abc import Iterable
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.edits import still_to_come
from gradeapp.engine.identity import tidy
from gradeapp.engine.scores import is_number, parse_score
from gradeapp.errors import InputError
from gradeapp.i18n import _

_MOST_WORDS_IN_A_SCORE = 4  # 8 pts / 10
_MOST_COMPLETIONS = 6
_MOST_NEAREST = 3
_MOST_WEIGHED = 500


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


def several_scores(text: str) -> list[Decimal]:
    """Of a line that has two or more numbers and nothing else. Empty for any other."""
    words = [word.rstrip(",;") for word in tidy(text).split()]
    if len(words) < 2 or not all(map(is_number, words)):
        return []
    return [parse_score(word) for word in words]


def has_scores_in_it(name: str) -> bool:
    """A number may end a name, as in Team 7. One anywhere else suggests several entries, or a slip among scores."""
    return any(map(is_number, name.split()[:-1]))


def bearers_of(contest: Contest, name: str) -> list[int]:
    """Those still to come are first, being the likeliest."""
    announced = [key for key in contest.named(name) if contest.is_on_air(key)]
    return still_to_come(contest, name) + announced


def is_only_a_name(contest: Contest, text: str) -> bool:
    """Team 7 is then not Team with a score of 7."""
    name = tidy(text)
    if not name or is_number(name.split()[0]):
        return False
    entrants = (contest.entrants[key] for key in bearers_of(contest, name))
    return any(entrant.name.casefold() == name.casefold() for entrant in entrants)


def _likeliest(contest: Contest, keys: Iterable[int], count: int) -> list[int]:
    present = [key for key in dict.fromkeys(keys) if not contest.entrants[key].withdrawn]
    return sorted(present, key=contest.is_on_air)[:count]


def completions(contest: Contest, text: str) -> list[int]:
    """Those whose name or id has the text in it. A number is a score, and is left alone."""
    words = tidy(text).split()
    if not words or is_number(words[0]):
        return []
    found = islice(contest.names.containing(text), _MOST_WEIGHED)
    return _likeliest(contest, found, _MOST_COMPLETIONS)


def nearest_to(contest: Contest, name: str) -> list[int]:
    """Those of whose name this may be a misspelling."""
    return _likeliest(contest, contest.names.resembling(name), _MOST_NEAREST)
