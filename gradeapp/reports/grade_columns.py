"""The columns of a gradebook. Each list, export and page picks those that it shows by key."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial

from gradeapp.engine.grades.cohort import Band, Cohort
from gradeapp.engine.grades.kinds import RankGrade, recorded
from gradeapp.engine.grades.outcome import fixed_cuts
from gradeapp.engine.grades.participation import Given
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.subject import Grading, Part, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import percent
from gradeapp.i18n import _
from gradeapp.reports.columns import Column, Value, by_key, needed
from gradeapp.wording.averages import average_text, average_title
from gradeapp.wording.entries import Entry
from gradeapp.wording.estimates import risk_text
from gradeapp.wording.people import field_title, student_field

NO_FIGURE = "–"


def result_columns(subjects: Sequence[Subject], given: Collection[Given] = ()) -> dict[str, Column[Entry]]:
    """A student's result. A column is needed if one of the subjects has a use for it, or a given result states it."""
    has_levels = any(subject.weighted or grades_by_level(subject) for subject in subjects)
    has_levels |= any(result.achievement for result in given)
    has_raw_scores = any(_shows_raw_score(subject) for subject in subjects)
    has_raw_scores |= any(result.achievement for result in given)
    has_standard = any(subject.standard_centre for subject in subjects)
    has_standard |= any(result.standard_score or result.percentile for result in given)
    has_credits = any(subject.credits != 1 for subject in subjects)
    return by_key(
        Column("subject", _("Subject"), lambda entry: entry.subject.name, words=True),
        Column("score", _("Score"), lambda entry: entry.score),
        Column("total", _("Total"), lambda entry: entry.score),
        Column(
            "raw_score", _("Raw score"), _raw_score, needed=has_raw_scores, shown_as=lambda entry: entry.raw_score_text
        ),
        Column("achievement", _("Achievement"), lambda entry: entry.achievement, needed=has_levels),
        _dotted(Column("standard_score", _("Standard score"), lambda entry: entry.standard_score, needed=has_standard)),
        _dotted(Column("percentile", _("Percentile"), lambda entry: entry.percentile, needed=has_standard)),
        _dotted(Column("rank", _("Rank"), lambda entry: entry.standing and entry.standing.rank, numeral=True)),
        _dotted(Column("tied", _("Tied"), lambda entry: entry.standing and entry.standing.tied)),
        _dotted(Column("head_count", _("Head-count"), _head_count)),
        Column("standing", _("Rank"), lambda entry: entry.standing_text),
        Column("grade", _("Grade"), lambda entry: entry.grade, strong=True, numeral=True),
        _dotted(Column("credits", _("Credits"), lambda entry: entry.subject.credits, needed=has_credits)),
        Column("rule", _("Rule"), lambda entry: rule_code(entry.subject)),
        Column("scale", _("Scale"), lambda entry: scale_code(entry.subject)),
        Column("remarks", _("Remarks"), lambda entry: entry.remarks, words=True),
    )


def grades_by_level(subject: Subject) -> bool:
    """Whether the achievement is the subject's whole result."""
    return recorded(subject).rank_grade is not RankGrade.GIVEN


def _shows_raw_score(subject: Subject) -> bool:
    return recorded(subject).raw_score and (subject.weighted or grades_by_level(subject))


def _dotted(column: Column[Entry]) -> Column[Entry]:
    """It shows a dot for a student who did not complete the subject."""
    return replace(column, shown_as=lambda entry: entry.or_dot(column.text(entry)))


def estimate_columns(results: Results) -> list[Column[Entry]]:
    """A student's result part-way through a term. The titles call it an estimate, so the remarks need not."""
    shared = result_columns([results.subject])
    grading = results.subject.grading
    return needed(
        [
            replace(shared["total"], title=_("Earned")),
            _dotted(Column("projected", _("Projected"), lambda entry: entry.projected)),
            replace(shared["rank"], title=_("Est. rank"), needed=grading is Grading.RANK),
            replace(shared["grade"], title=_("Est. grade"), needed=not grades_by_level(results.subject)),
            replace(shared["achievement"], title=_("Est. level"), needed=grading is not Grading.FIXED),
            Column(
                "risk", _("Outlook"), lambda entry: risk_text(entry.risk), needed=results.has_achievement, words=True
            ),
            shared["standard_score"],
            shared["percentile"],
            replace(shared["remarks"], value=lambda entry: entry.own_remarks),
        ]
    )


def _head_count(entry: Entry) -> int | None:
    if entry.standing:
        return entry.standing.size
    if entry.given and entry.given.head_count:
        return entry.given.cohort_size
    return entry.head_count


def _raw_score(entry: Entry) -> Value | None:
    """Another school's is typed as text, and is a number where it reads as one."""
    if entry.given is None:
        return entry.raw_score
    typed = entry.given.raw_score
    digits = typed.removeprefix("-").replace(".", "", 1)
    if digits.isascii() and digits.isdecimal():
        return Decimal(typed)
    return typed


def rule_code(subject: Subject) -> str:
    """As the reader takes it back."""
    if fixed_cuts(subject):
        return subject.grading
    return subject.rule


def scale_code(subject: Subject) -> str:
    return str(fixed_cuts(subject) or subject.scale)


def part_title(part: Part) -> str:
    return part.name or _("Score")


def person_column(term: Term, field: str) -> Column[int]:
    """Its rows are students' keys."""
    return Column(
        field, field_title(field), partial(student_field, term, field=field), numeral=field in ("class_name", "number")
    )


def average_column(term: Term) -> Column[int]:
    def value(student: int) -> Decimal | str:
        average = term.average(student)
        return average_text(term, student) if average is None else average

    return Column("average", average_title(term), value, strong=True, shown_as=partial(average_text, term))


def band_columns(cohort: Cohort) -> dict[str, Column[Band]]:
    """The grade table."""

    def share_column(key: str, title: str, count: Callable[[Band], int]) -> Column[Band]:
        def share(band: Band) -> Decimal:
            return percent(count(band), cohort.size, 2)

        return Column(key, title, share, shown_as=lambda band: f"{share(band)}%")

    return by_key(
        Column("grade", _("Grade"), lambda band: band.label, strong=True, numeral=True),
        Column("cutoff", _("Cutoff"), _cutoff),
        Column("students", _("Students"), lambda band: band.students, shown_as=lambda band: f"{band.students:,}"),
        share_column("share", _("Share"), lambda band: band.students),
        share_column("cumulative", _("Cumulative"), lambda band: band.cumulative),
    )


def _cutoff(band: Band) -> Value:
    if band.students and band.cutoff is not None:
        return band.cutoff
    return _("blank")


def statistics_columns() -> list[Column[Cohort]]:
    return [
        Column("students", _("Students"), lambda cohort: cohort.size, shown_as=lambda cohort: f"{cohort.size:,}"),
        Column("mean", _("Mean"), _mean, shown_as=lambda cohort: str(_mean(cohort))),
        Column("deviation", _("Standard deviation"), _deviation, shown_as=lambda cohort: str(_deviation(cohort))),
        Column("median", _("Median"), _median),
    ]


def _mean(cohort: Cohort) -> Value:
    if cohort.statistics is None:
        return NO_FIGURE
    return cohort.statistics.mean(2)


def _deviation(cohort: Cohort) -> Value:
    if cohort.statistics is None:
        return NO_FIGURE
    return cohort.statistics.deviation(2)


def _median(cohort: Cohort) -> Value:
    if cohort.statistics is None:
        return NO_FIGURE
    return cohort.statistics.median
