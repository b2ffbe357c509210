"""Which columns are left as the scores, given what stands beside them."""

from gradeapp.reading.evidence.sample import ENOUGH_ROWS, Sample, SampledColumn, give_role, share
from gradeapp.reading.evidence.totals import rival_totals
from gradeapp.reading.roles import MARKS, Role
from gradeapp.reading.summaries import is_summary
from gradeapp.reading.vocabulary import exact_role, is_adjustment, is_attendance, subject_in

_HIGHEST_GRADE = 13  # or school year
_MOST_JOTTINGS = 2


def drop_asides(sample: Sample) -> None:
    """A box of statistics beside the table."""
    marks = sample.having(Role.SCORE, Role.TOTAL)
    by_index = {column.index: column for column in sample.columns}
    for column in marks:
        before = by_index.get(column.index - 1)
        stands_apart = column.index > 1 and column.index - 2 not in by_index
        if stands_apart and before and share(before.cells, is_summary) > 0.5:
            column.role = Role.IGNORE
    if sample.having(Role.RULE):  # the app's own export, where standard scores are results
        give_role(sample.having(Role.SCORE)[1:], Role.IGNORE)


def drop_jottings(sample: Sample) -> None:
    """A number or two under no heading, to the right of well-filled marks."""
    filled = [column for column in sample.having(*MARKS) if len(column.cells) >= ENOUGH_ROWS]
    if not filled:
        return
    for column in sample.open_columns():
        if not column.label.text and column.index > filled[-1].index and len(column.cells) <= _MOST_JOTTINGS:
            column.role = Role.IGNORE


def doubt_incidentals(sample: Sample) -> None:
    """Attendance and bonus points may count towards a total, but are seldom graded alone."""
    for column in sample.open_columns():
        name = column.label.name
        if is_adjustment(name) or (is_attendance(name) and sample.having(Role.TOTAL)):
            column.role = Role.IGNORE
            sample.doubt(column)


def _numeric_grades(sample: Sample) -> list[SampledColumn]:
    """In English, Grade may mean the mark."""
    grades = sample.having(Role.GRADE)
    return [column for column in grades if column.named and column.label.name.isascii() and column.holds_scores]


def find_raw_scores(sample: Sample) -> None:
    """They are the scores where there is nothing that they could have come from."""
    if not sample.having(Role.PART, Role.TOTAL, Role.RULE):
        give_role([column for column in sample.having(Role.RAW_SCORE) if column.holds_scores], Role.SCORE)
    give_role([column for column in _numeric_grades(sample) if column.highest > _HIGHEST_GRADE], Role.SCORE)


def fall_back_on_totals(sample: Sample) -> list[SampledColumn]:
    """With no other scores, a total is the score. Gives the totals that could be, the chosen one first."""
    if sample.having(Role.SCORE, Role.PART):
        return []
    totals = sample.having(Role.TOTAL)
    of_subjects = [column for column in totals if column.label.group or subject_in(column.label.name)]
    if of_subjects:
        give_role(of_subjects, Role.SCORE)
        return []
    if not totals and not sample.having(Role.RANK):
        give_role(_numeric_grades(sample), Role.SCORE)
    rivals = rival_totals(totals)
    give_role(rivals[:1], Role.SCORE)
    return rivals


def drop_lone_subject(sample: Sample) -> None:
    """One course's name beside several scores divides nothing."""
    for column in sample.having(Role.SUBJECT):
        if len(sample.having(Role.SCORE)) > 1 and len(set(column.cells)) == 1:
            column.role = Role.IGNORE


def find_counts(sample: Sample) -> None:
    """With no students, a count makes a frequency table, whatever shares and running totals stand beside it."""
    scores = sample.having(Role.SCORE)
    if sample.having(Role.NAME, Role.ID, Role.SEAT) or not scores:
        give_role(sample.having(Role.COUNT), Role.IGNORE)
        return
    is_split_by_sex = {"남", "여"} <= {column.word[:1] for column in sample.columns}
    if is_split_by_sex and not sample.having(Role.COUNT):
        give_role(sample.having(Role.TOTAL)[:1], Role.COUNT)
    if sample.having(Role.COUNT):
        scores.sort(key=lambda column: exact_role(column.label.name) is None)
        give_role(scores[1:], Role.IGNORE)
