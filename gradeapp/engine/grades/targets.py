"""Whether a target average is still open."""

from decimal import Decimal

from gradeapp.engine.grades.prospects import Foregone
from gradeapp.engine.grades.record import Record, grade_points, higher_is_better


def needed_for_target(record: Record, target: Decimal, more_credits: Decimal) -> Decimal | Foregone | None:
    """The average needed, unless no grades to come can change the outcome. None if there is no average yet."""
    needed = record.average_needed(target, more_credits)
    grades = grade_points(record.scale)
    if needed is None or not grades:
        return needed
    if higher_is_better(record.scale):
        is_out_of_reach = needed > max(grades)
        is_safe = needed <= min(grades)
    else:
        is_out_of_reach = needed < min(grades)
        is_safe = needed >= max(grades)
    if is_out_of_reach:
        return Foregone.OUT_OF_REACH
    return Foregone.SAFE if is_safe else needed
