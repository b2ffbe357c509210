"""An answer-card reader's file, which holds the option that each student chose and no marks at all."""

from gradeapp.reading.evidence.sample import Sample, SampledColumn
from gradeapp.reading.roles import Role

_FEWEST_ITEMS = 10
_MOST_OPTIONS = 5


def _holds_options(column: SampledColumn) -> bool:
    """Among marks for an item, somebody would have a zero."""
    is_numbered = any(map(str.isdigit, column.word))
    return is_numbered and column.is_open and column.holds_places and column.highest <= _MOST_OPTIONS


def look_like_chosen_answers(sample: Sample) -> bool:
    if any(total.summands for total in sample.having(Role.TOTAL)):
        return False
    return sum(map(_holds_options, sample.having(Role.SCORE))) >= _FEWEST_ITEMS
