"""A student's target in words, and what is wrong with one that was typed."""

from decimal import Decimal
from fractions import Fraction

from gradeapp.engine.grades.prospects import Foregone
from gradeapp.engine.grades.record import BEST_AVERAGE, Record
from gradeapp.engine.grades.targets import needed_for_target
from gradeapp.engine.numbers import number_text, round_half_up
from gradeapp.errors import InputError
from gradeapp.i18n import _


def check_target(record: Record, target: Decimal) -> None:
    worst = len(record.scale.labels)
    if not BEST_AVERAGE <= target <= worst:
        raise InputError(_("A target is an average grade from 1 to {worst}.").format(worst=worst))


def check_more_credits(more_credits: Decimal) -> None:
    if more_credits <= 0:
        raise InputError(_("The credits to come must be more than 0."))


def points_text(points: Fraction) -> str:
    return number_text(round_half_up(points, 6))


def needed_sentence(record: Record, target: Decimal, more_credits: Decimal) -> str:
    needed = needed_for_target(record, target, more_credits)
    if needed is None:
        return _("There is no average yet.")
    if needed is Foregone.OUT_OF_REACH:
        return _("Out of reach, even with the best grade in everything to come.")
    if needed is Foregone.SAFE:
        return _("Any grades will reach this target.")
    return _("It takes an average of {needed} or better over the credits to come.").format(needed=needed)


def needed_working(record: Record, target: Decimal, more_credits: Decimal) -> str:
    if record.overall is None:
        return ""
    so_far = record.overall.average
    more = number_text(more_credits)
    allowed = f"{number_text(target)} × ({number_text(so_far.credits)} + {more})"
    formula = f"({allowed} − {points_text(so_far.points)}) ÷ {more}"
    needed = record.average_needed(target, more_credits)
    return _("{formula} = {needed}, rounded down").format(formula=formula, needed=needed)
