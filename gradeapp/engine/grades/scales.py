"""Scales, which grade by place in the cohort, and cuts, which grade by score."""

import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from gradeapp.engine.numbers import number_text, parse_number, round_half_up, shortened
from gradeapp.errors import InputError
from gradeapp.i18n import _


def _check_labels(labels: tuple[str, ...]) -> None:
    if len(labels) < 2:
        raise InputError(_("There must be at least two grades."))
    for label in labels:
        if not label or re.search("[,:≥]", label):
            raise InputError(_("Each grade needs a name, without a comma or a colon."))
        if labels.count(label) > 1:
            raise InputError(_("The grade “{label}” is listed twice.").format(label=label))


@dataclass(frozen=True)
class Scale:
    """Labels, best first, each with its cumulative percentage limit."""

    labels: tuple[str, ...]
    limits: tuple[Decimal, ...]

    def __post_init__(self) -> None:
        _check_labels(self.labels)
        rising = all(low < high for low, high in pairwise((Decimal(0), *self.limits)))
        if len(self.labels) != len(self.limits) or not rising or self.limits[-1] != 100:
            raise InputError(_("A scale’s limits must start above 0, rise, and end at 100."))

    @staticmethod
    def parse(text: str) -> "Scale":
        """Read 9, 5, stanine, or a list such as A:30,B:70,C:100."""
        if named := NAMED_SCALES.get(text.strip().lower()):
            return named
        pairs = [item.split(":") for item in text.split(",")]
        if any(len(pair) != 2 for pair in pairs):
            message = _("“{text}” is not a scale. Use 9, 5, stanine, or a list such as A:30,B:70,C:100.")
            raise InputError(message.format(text=shortened(text)))
        labels = tuple(label.strip() for label, _limit in pairs)
        limits = tuple(parse_number(limit) for _label, limit in pairs)
        return Scale(labels=labels, limits=limits)

    def __str__(self) -> str:
        """The text that parse reads back."""
        for name, scale in NAMED_SCALES.items():
            if scale == self:
                return name
        pairs = zip(self.labels, self.limits, strict=True)
        return ",".join(f"{label}:{number_text(limit)}" for label, limit in pairs)


@dataclass(frozen=True)
class Cuts:
    """Labels, best first, with the lowest score of each but the last."""

    labels: tuple[str, ...]
    minimums: tuple[Decimal, ...]
    on_raw_score: bool = False

    def __post_init__(self) -> None:
        _check_labels(self.labels)
        if len(self.labels) != len(self.minimums) + 1 or any(high <= low for high, low in pairwise(self.minimums)):
            raise InputError(_("Each grade’s lowest score must be below that of the grade above it."))

    @staticmethod
    def parse(text: str) -> "Cuts":
        grades = [item.partition("≥") for item in text.split(",")]
        labels = tuple(label for label, _sign, _minimum in grades)
        minimums = tuple(parse_number(minimum) for _label, _sign, minimum in grades[:-1])
        return Cuts(labels=labels, minimums=minimums)

    def __str__(self) -> str:
        """A≥80,B≥60,C"""
        pairs = zip(self.labels, self.minimums, strict=False)
        return ",".join([*(f"{label}≥{number_text(minimum)}" for label, minimum in pairs), self.labels[-1]])

    def index(self, score: Decimal) -> int:
        compared = round_half_up(score) if self.on_raw_score else score
        return sum(compared < minimum for minimum in self.minimums)

    def label(self, score: Decimal) -> str:
        return self.labels[self.index(score)]


def _decimals(*values: int) -> tuple[Decimal, ...]:
    return tuple(map(Decimal, values))


NINE = Scale(tuple("123456789"), _decimals(4, 11, 23, 40, 60, 77, 89, 96, 100))
FIVE = Scale(tuple("12345"), _decimals(10, 34, 66, 90, 100))
NAMED_SCALES = {"9": NINE, "5": FIVE, "stanine": Scale(NINE.labels[::-1], NINE.limits)}

FIVE_LEVELS = Cuts(tuple("ABCDE"), _decimals(90, 80, 70, 60), on_raw_score=True)
THREE_LEVELS = Cuts(tuple("ABC"), _decimals(80, 60), on_raw_score=True)
PASS_FAIL = Cuts(("P", "F"), _decimals(60))
ANY_MARK_PASSES = Cuts(PASS_FAIL.labels, _decimals(0))
ENGLISH = Cuts(NINE.labels, _decimals(*range(90, 10, -10)))
KOREAN_HISTORY = Cuts(NINE.labels, _decimals(*range(40, 0, -5)))
