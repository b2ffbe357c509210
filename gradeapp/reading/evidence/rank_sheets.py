"""Whether a table's plain numbers are ranks, in which the lowest is the best."""

from collections.abc import Sequence
from decimal import Decimal
from enum import Enum, auto

from gradeapp.reading.evidence.orders import is_full_ranking
from gradeapp.reading.evidence.sample import ENOUGH_ROWS, Sample, SampledColumn, give_role
from gradeapp.reading.roles import IDENTITY, Role
from gradeapp.reading.vocabulary import is_word_for_score, role_of

_USUAL_MAXIMUM = 100
_HIGHEST_USUAL_MAXIMUM = 150
_LARGEST_YEAR_GROUP = 2000


class Numbers(Enum):
    SCORES = auto()
    LIKELY_SCORES = auto()
    LIKELY_RANKS = auto()
    RANKS = auto()


def _could_be_ranks(column: SampledColumn) -> bool:
    label = column.label
    return column.holds_places and not label.maximum and not is_word_for_score(label.name)


def _is_ranking(column: SampledColumn, sample: Sample) -> bool:
    return sample.is_whole and len(set(column.values)) >= 5 and is_full_ranking(column.values)


def _by_head_counts(columns: Sequence[SampledColumn], sample: Sample, *, expected: bool) -> Numbers:
    """A sheet of scores may state its head-count too."""
    highest = max(column.highest for column in columns)
    counts = []
    for column in columns:
        count = float(column.label.head_count or 0)
        if not count:
            continue
        counts.append(count)
        if sum(value > count for value in column.values) > max(1, len(column.values) / 10):
            return Numbers.SCORES
        if count == len(column.values) and not is_full_ranking(column.values):
            return Numbers.SCORES
    if expected or all(_is_ranking(column, sample) for column in columns):
        return Numbers.RANKS
    if any(column.highest > (column.label.head_count or column.highest) for column in columns):
        return Numbers.LIKELY_RANKS
    if highest <= _USUAL_MAXIMUM < min(counts) or highest <= _HIGHEST_USUAL_MAXIMUM < min(counts) / 1.5:
        return Numbers.LIKELY_RANKS
    return Numbers.RANKS


def _spans_a_cohort(column: SampledColumn) -> bool:
    """From near the top to beyond any usual maximum, with hardly a tie and no liking for round numbers."""
    values = column.values
    if not _HIGHEST_USUAL_MAXIMUM < column.highest <= _LARGEST_YEAR_GROUP or min(values) > column.highest / 5:
        return False
    return len(set(values)) >= 0.8 * len(values) and any(value % 5 for value in values)


def weigh_numbers(sample: Sample, *, expected: bool) -> Numbers:
    """`expected` is only a hint: the file was brought to the rank table."""
    columns = [column for column in sample.having(Role.SCORE) if column.values and not column.stated]
    if not columns or not _could_be_a_rank_sheet(sample, columns):
        return Numbers.SCORES
    if any(column.label.head_count for column in columns):
        return _by_head_counts(columns, sample, expected=expected)
    enough = sum(len(column.values) for column in columns) >= ENOUGH_ROWS
    if enough and all(_is_ranking(column, sample) for column in columns):
        return Numbers.LIKELY_RANKS
    if any(column.values for column in sample.having(Role.RANK)):  # another subject has a 4(15) among its numbers
        return Numbers.LIKELY_RANKS
    if not expected:
        return Numbers.SCORES
    reaches_the_top = any(min(column.values) <= column.highest / 4 for column in columns)
    if reaches_the_top or len(columns[0].texts) < ENOUGH_ROWS:
        return Numbers.LIKELY_SCORES
    return Numbers.SCORES


def look_like_ranks_in_a_cohort(sample: Sample) -> bool:
    """To be asked once the columns that follow a score are out of the way."""
    columns = sample.having(Role.SCORE)
    if any(column.follows for column in sample.columns) or any(column.stated for column in columns):
        return False
    return _could_be_a_rank_sheet(sample, columns) and any(map(_spans_a_cohort, columns))


def _could_be_a_rank_sheet(sample: Sample, columns: list[SampledColumn]) -> bool:
    """It lists people, and has nothing that only stands beside scores."""
    if not sample.having(*IDENTITY):
        return False
    if sample.having(Role.PART, Role.TOTAL, Role.COUNT, Role.RULE) or _headed_ranks(sample):
        return False
    return all(map(_could_be_ranks, columns))


def _headed_ranks(sample: Sample) -> list[SampledColumn]:
    return [column for column in sample.having(Role.RANK) if role_of(column.label.name) is Role.RANK]


def take_as_ranks(sample: Sample) -> None:
    if sample.having(Role.COUNT):
        return
    give_role(sample.having(Role.SCORE), Role.IGNORE if _headed_ranks(sample) else Role.RANK)
    give_role(sample.having(Role.TOTAL, Role.PART), Role.IGNORE)
    for column in sample.having(Role.RANK):
        if not column.label.head_count and _is_ranking(column, sample):
            column.label.head_count = Decimal(len(column.values))


def take_as_scores(sample: Sample) -> None:
    headed = _headed_ranks(sample)
    give_role(
        [column for column in sample.having(Role.RANK) if column not in headed and not column.follows], Role.SCORE
    )
