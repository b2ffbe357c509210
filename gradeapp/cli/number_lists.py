"""ranks, counts and cutoffs: numbers separated by any white space."""

import re
from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import TypeVar

from gradeapp.cli import kept_until_exit
from gradeapp.cli.streams import naming, read_input
from gradeapp.engine.contest.awards import Tier, parse_rate
from gradeapp.engine.contest.ticker import running_cutoffs
from gradeapp.engine.grades.cohort import Cohort
from gradeapp.engine.grades.rules import grade
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.limits import parse_head_count
from gradeapp.engine.numbers import number_text, parse_whole
from gradeapp.engine.scores import parse_score
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.limits import MAX_ROWS, check_table_size

T = TypeVar("T")


def _read_text(name: str) -> str:
    data = read_input(name)
    # Loading the decoder would slow the row "cutoffs, 100,000 scores". A NUL is a sign of UTF-16.
    if data.isascii() and b"\0" not in data:
        return data.decode()
    from gradeapp.reading.formats.encodings import decode

    return decode(data).text


class _Numbers:
    """Read from the front: the few that `heading` names, such as "N K", and then the rest."""

    def __init__(self, name: str, heading: str) -> None:
        self._text = _read_text(name)
        self._words = self._text.split(maxsplit=MAX_ROWS + len(heading.split()))
        check_table_size(rows=len(self._words) - len(heading.split()), columns=1)
        self._position = 0
        if len(self._words) < len(heading.split()):
            raise InputError(_("The input must start with {shape}.").format(shape=heading))

    def _placed(self, error: InputError, position: int) -> InputError:
        word = next(islice(re.finditer(r"\S+", self._text), position, None))
        lines_before = self._text[: word.start()].split("\n")
        column = len(lines_before[-1].split()) + 1
        place = _("row {row}, column {column}").format(row=len(lines_before), column=column)
        return InputError(f"{place}: {error}")

    def take(self, parse: Callable[[str], T]) -> T:
        try:
            value = parse(self._words[self._position])
        except InputError as error:
            raise self._placed(error, self._position) from None
        self._position += 1
        return value

    def take_rest(self, count: int, parse: Callable[[str], T]) -> list[T]:
        """A long list has few distinct words, and each is parsed once."""
        words = self._words[self._position :]
        values = {}
        for word in dict.fromkeys(words):
            try:
                values[word] = parse(word)
            except InputError as error:
                raise self._placed(error, self._position + words.index(word)) from None
        if len(words) != count:
            message = _("The count is {count}, but {found} numbers follow.")
            raise InputError(message.format(count=count, found=len(words)))
        return list(map(values.__getitem__, words))


def _positive(text: str) -> int:
    return parse_whole(text, 1)


def ranks(arguments: Namespace) -> int:
    with naming(arguments.file):
        numbers = _Numbers(arguments.file, "N K")
        size = numbers.take(parse_head_count)
        count = numbers.take(parse_whole)
        grades = numbers.take_rest(count, lambda rank: grade(Standing(rank=_positive(rank), size=size)).label)
    print(" ".join(grades))
    return 0


def counts(arguments: Namespace) -> int:
    with naming(arguments.file):
        numbers = _Numbers(arguments.file, "N")
        count = numbers.take(_positive)
        scores = numbers.take_rest(count, parse_score)
    for band in Cohort(Counter(scores)).bands:
        print(band.students)
    return 0


def cutoffs(arguments: Namespace) -> int:
    with naming(arguments.file):
        numbers = _Numbers(arguments.file, "n w")
        count = numbers.take(_positive)
        share = numbers.take(parse_rate)
        scores = numbers.take_rest(count, parse_score)
        found = running_cutoffs(scores, Tier("award", share=share))
    texts = {cutoff: number_text(cutoff) for cutoff in set(found)}
    print(" ".join(map(texts.__getitem__, found)))
    kept_until_exit[:] = [numbers]
    return 0
