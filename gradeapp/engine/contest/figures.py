"""The named numbers that stand beside a score: days, tasks, penalties and times."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import reduce
from typing import NamedTuple

from gradeapp.engine.numbers import EXACT


class Figure(NamedTuple):
    name: str
    value: Decimal


Figures = tuple[Figure, ...]


def value_of(figures: Figures, name: str) -> Decimal | None:
    for figure in figures:
        if figure.name == name:
            return figure.value
    return None


def with_values(figures: Figures, newer: Iterable[Figure]) -> Figures:
    values = dict([*figures, *newer])
    return tuple(Figure(name=name, value=value) for name, value in values.items())


def without(figures: Figures, name: str) -> Figures:
    return tuple(figure for figure in figures if figure.name != name)


def sum_of(figures: Figures, parts: Sequence[str]) -> Decimal | None:
    """A part that was not sat adds nothing. Someone who sat none has no score."""
    values = [figure.value for figure in figures if figure.name in parts]
    if not values:
        return None
    return reduce(EXACT.add, values)
