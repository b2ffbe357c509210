"""Compares a file's ranks and grades with the order of its scores."""

from bisect import bisect_right
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import islice

from gradeapp.engine.grades.typed_ranks import split_rank
from gradeapp.engine.numbers import parse_number
from gradeapp.errors import InputError
from gradeapp.reading.evidence.tally import STUDENTS_COMPARED, Tally
from gradeapp.reading.roles import Role
from gradeapp.reading.table import Table

_SMALLEST_TRACK = 5


def first_ranks(texts: Mapping[int, str]) -> dict[int, int]:
    ranks = {}
    for place, text in islice(texts.items(), STUDENTS_COMPARED):
        pieces = split_rank(text.removesuffix("등급"))
        if pieces and pieces.rank:
            ranks[place] = pieces.rank
    return ranks


def numbers_in(texts: Mapping[int, str]) -> dict[int, Decimal]:
    numbers = {}
    for place, text in texts.items():
        with suppress(InputError):
            numbers[place] = parse_number(text)
    return numbers


def several_come_first(ranks: Mapping[int, int]) -> bool:
    return list(ranks.values()).count(1) > 1


def elective_tracks(table: Table) -> Iterator[list[bool]]:
    """For each subject that only some students take, whether each does. 物理 and 历史 are ranked apart."""
    for column in table.columns:
        if column.role is Role.SCORE:
            takes = [isinstance(column.cells.get(place), Decimal) for place in range(1, len(table.students) + 1)]
            if min(takes.count(True), takes.count(False)) >= _SMALLEST_TRACK:
                yield takes


def tally_order(scores: Mapping[int, Decimal], ranks: Mapping[int, int], groups: Sequence[Hashable] = ()) -> Tally:
    """
    Only a higher score with a worse rank is wrong, which allows for rounding, tie-breaks and any way to number ties.

    With `groups`, which has an item for each student, they are compared within their own group.
    """
    members: dict[Hashable, list[int]] = {}
    for place in ranks.keys() & scores.keys():
        group = groups[place - 1] if groups else None
        members.setdefault(group, []).append(place)
    compared = 0
    wrong: list[int] = []
    for places in members.values():
        places.sort(key=lambda place: (-scores[place], ranks[place]))
        compared += len(places)
        wrong += _out_of_order(places, ranks)
    return Tally(compared=compared, wrong=sorted(wrong))


def _out_of_order(places: list[int], ranks: Mapping[int, int]) -> set[int]:
    """The fewest students without whom the ranks never fall: those outside the longest run that rises."""
    run_ends: list[int] = []  # for each length of run, the student who ends it on the best rank
    previous: dict[int, int] = {}
    for place in places:
        length = bisect_right(run_ends, ranks[place], key=ranks.__getitem__)
        if length:
            previous[place] = run_ends[length - 1]
        run_ends[length : length + 1] = [place]
    outside = set(places)
    member: int | None = run_ends[-1]
    while member is not None:
        outside.remove(member)
        member = previous.get(member)
    return outside
