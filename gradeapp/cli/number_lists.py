"""ranks, counts and cutoffs: numbers separated by any white space."""

import re
from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import TypeVar

from gradeapp.cli.streams import naming, read_input
from gradeapp.engine.contest.awards import Tier, parse_rate
from gradeapp.engine.contest.ticker import running_cutoffs
from gradeapp.engine.grades.cohort import Cohort
from gradeapp.engine.grades.rules import grade
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.numbers import number_text, parse_number, parse_whole
from gradeapp.errors import InputError
from gradeapp.i18n import _

T = TypeVar("T")


class _Numbers:
    def __init__(self, name: str, leading: int, shape: str) -> None:
        data = read_input(name)
        if data.isascii() and b"\0" not in data:
            self._text = data.decode()
        else:
            from gradeapp.reading.formats.encodings import decode

            self._text = decode(data).text
        self._words, self._leading = self._text.split(), leading
        if len(self._words) < leading:
            raise InputError(_("The input must start with {shape}.").format(shape=shape))

    def _fault(self, at: int, error: InputError) -> InputError:
        start = next(islice(re.finditer(r"\S+", self._text), at, None)).start()
        row, before = self._text.count("\n", 0, start) + 1, self._text[self._text.rfind("\n", 0, start) + 1 : start]
        place = _("row {row}, column {column}").format(row=row, column=len(before.split()) + 1)
        return InputError(f"{place}: {error}")

    def lead(self, at: int, parse: Callable[[str], T]) -> T:
        try:
            return parse(self._words[at])
        except InputError as error:
            raise self._fault(at, error) from None

    def rest(self, count: int, parse: Callable[[str], T]) -> list[T]:
        words, values = self._words[self._leading :], {}
        for word in dict.fromkeys(words):
            try:
                values[word] = parse(word)
            except InputError as error:
                raise self._fault(words.index(word) + self._leading, error) from None
        if len(words) != count:
            raise InputError(
                _("The count is {count}, but {found} numbers follow.").format(count=count, found=len(words))
            )
        return list(map(values.__getitem__, words))


def _positive(text: str) -> int:
    return parse_whole(text, 1)


def ranks(arguments: Namespace) -> int:
    with naming(arguments.file):
        numbers = _Numbers(arguments.file, 2, "N K")
        size = numbers.lead(0, _positive)
        labels = numbers.rest(numbers.lead(1, parse_whole), lambda text: grade(Standing(_positive(text), size)).label)
    print(" ".join(labels))
    return 0


def counts(arguments: Namespace) -> int:
    with naming(arguments.file):
        numbers = _Numbers(arguments.file, 1, "N")
        scores = numbers.rest(numbers.lead(0, _positive), parse_number)
    print("\n".join(str(band.students) for band in Cohort(Counter(scores)).bands))
    return 0


def cutoffs(arguments: Namespace) -> int:
    with naming(arguments.file):
        numbers = _Numbers(arguments.file, 2, "n w")
        count, share = numbers.lead(0, _positive), numbers.lead(1, parse_rate)
        found = running_cutoffs(numbers.rest(count, parse_number), Tier("award", share))
    texts = {cutoff: number_text(cutoff) for cutoff in set(found)}
    print(" ".join(map(texts.__getitem__, found)))
    return 0
