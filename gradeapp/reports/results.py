"""A gradebook's results as listings: a row per student and subject, which the reader takes back unchanged."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any, NamedTuple

from gradeapp.engine.grades.absences import is_absence
from gradeapp.engine.grades.cohort import Key, Place, score_of
from gradeapp.engine.grades.participation import Given
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.roster import field_of_each
from gradeapp.engine.grades.subject import Grading, Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.unfinished import is_estimate
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.reports.columns import Column, Value, needed
from gradeapp.reports.grade_columns import person_column, result_columns, rule_code, scale_code
from gradeapp.reports.listing import GroupsInTurn, Listing, RowGroup, RowValues, numerals_of, titles_of, values_of
from gradeapp.wording.entries import Entry, entry_or_blank
from gradeapp.wording.people import cell_text, fields_in_use, names_hidden, student_name


def result_listings(term: Term, keys: Sequence[int]) -> list[Listing]:
    """Students first, then any frequency tables."""
    counted = [key for key in keys if term.subjects[key].source is Source.FREQUENCIES]
    by_student = [key for key in keys if key not in counted]
    listings = []
    if by_student:
        listings.append(_student_listing(term, by_student))
    if counted:
        listings.append(_frequency_listing(term, counted))
    return listings


def _student_listing(term: Term, keys: Sequence[int]) -> Listing:
    fields = fields_in_use(term)
    subjects = [term.subjects[key] for key in keys]
    given: list[Given] = []
    for key in filter(term.is_given, keys):
        given += term.results(key).kept.values()
    for key in keys:
        if term.details.is_mock_exam and term.subjects[key].source is Source.SCORES:
            given += term.results(key).examiners_figures.values()

    def rows_of(key: int) -> RowGroup:
        students = members(term, key)
        subject_names = [term.subjects[key].name] * len(students)
        lead = [subject_names, *people_texts(term, students, fields)]
        columns = export_columns(subjects, tie_orders(term, key), given)
        return _row_group(term, key, lead, students, columns)

    people = [person_column(term, field) for field in fields]
    every: list[Column[Any]] = [result_columns(subjects)["subject"], *people, *export_columns(subjects, {}, given)]
    return Listing(titles=titles_of(every), groups=GroupsInTurn(keys, rows_of), numerals=numerals_of(every))


def members(term: Term, key: int) -> list[int]:
    subject = term.subjects[key]
    if subject.source is Source.RANKS:
        return sorted(term.cells.get(subject.parts[0].key, ()))
    return term.results(key).members


def people_texts(term: Term, students: Sequence[int], fields: Sequence[str]) -> list[list[str]]:
    """A list of texts for each field. Whole columns are a fast path for “grade, 500,000 students, CSV”."""
    is_everyone = students == list(term.students)
    records = term.students.values() if is_everyone else list(map(term.student, students))
    has_names = bool(students) and students[0] in term.students
    texts = []
    for field in fields:
        if field == "name" and has_names and names_hidden(term):
            texts.append([student_name(term, student) for student in students])
        else:
            texts.append(list(field_of_each(records, field)))
    return texts


def export_columns(
    subjects: Sequence[Subject], orders: Mapping[Key | None, int], given: Sequence[Given] = ()
) -> list[Column[Entry]]:
    """Those after the student's name. They hold all that the reader needs to give the same grades again."""
    columns = result_columns(subjects, given)
    has_tie_breaks = any(subject.tie_breaks for subject in subjects)
    return needed(
        [
            replace(columns["score"], value=_score_or_absence),
            Column("tie_break", _("Tie-break"), lambda entry: orders.get(entry.ranked_by), needed=has_tie_breaks),
            columns["raw_score"],
            columns["achievement"],
            columns["standard_score"],
            columns["percentile"],
            replace(columns["rank"], value=_rank_or_typed),
            columns["tied"],
            columns["head_count"],
            columns["grade"],
            columns["credits"],
            columns["rule"],
            columns["scale"],
            replace(columns["remarks"], value=_remarks_with_weight),
        ]
    )


def _score_or_absence(entry: Entry) -> Value | None:
    if entry.left_out is not None and is_absence(cell_text(entry.left_out)):
        return cell_text(entry.left_out)
    return entry.score


def _remarks_with_weight(entry: Entry) -> str:
    """“Estimate (40%)” tells the reader what the score is out of."""
    if entry.weight_so_far is None:
        return entry.remarks
    return f"{entry.remarks} ({number_text(entry.weight_so_far)}%)"


def _rank_or_typed(entry: Entry) -> Value:
    if entry.standing:
        return entry.standing.rank
    if entry.given is not None:
        return entry.given.standing
    return entry.typed_standing


def tie_orders(term: Term, key: int) -> dict[Key | None, int]:
    """One number that stands for all the tie-breaks: among equal scores, the higher wins."""
    subject = term.subjects[key]
    if subject.source is Source.RANKS or not subject.tie_breaks:
        return {}
    orders: dict[Key | None, int] = {}
    below = None
    for ranked_by in reversed(term.results(key).cohort.places):
        if below is not None and score_of(below) == score_of(ranked_by):
            orders[ranked_by] = orders[below] + 1
        else:
            orders[ranked_by] = 1
        below = ranked_by
    return orders


def _row_group(
    term: Term, key: int, lead: list[list[str]], students: list[int], columns: Sequence[Column[Entry]]
) -> RowGroup:
    def tail_of(student: int) -> RowValues:
        return values_of(columns, entry_or_blank(term, key, student))

    ordinary = _ordinary_students(term, key)
    if not ordinary:
        return RowGroup.of(lead, [tail_of(student) for student in students])
    tails = _tails_from_cohort(term, key, columns)
    if tails is None:
        one_of_each = {ranked_by: student for student, ranked_by in ordinary.items()}
        tails = {ranked_by: tail_of(student) for ranked_by, student in one_of_each.items()}
    if students == list(ordinary):
        return RowGroup(lead=lead, tails=tails, keys=list(ordinary.values()))
    tail_keys: list[Hashable] = []
    for student in students:
        if student in ordinary:
            tail_keys.append(ordinary[student])
        else:
            own_key = str(student)  # as a number, it could equal a score
            tails[own_key] = tail_of(student)
            tail_keys.append(own_key)
    return RowGroup(lead=lead, tails=tails, keys=tail_keys)


def _ordinary_students(term: Term, key: int) -> Mapping[int, Key]:
    """Those whose whole result follows from what they are ranked by, so that equals can share one."""
    subject = term.subjects[key]
    if subject.source is Source.RANKS or subject.ranks_standard_scores:
        return {}
    results = term.results(key)
    credited = [student for _part, student in results.credited]
    apart = {*term.notes.get(key, ()), *results.not_completed, *credited}
    if not apart:
        return results.keys
    return {student: ranked_by for student, ranked_by in results.keys.items() if student not in apart}


def _common_remark(term: Term, key: int) -> str:
    if is_estimate(term, key):
        return _("Estimate")
    return _("Provisional") if term.results(key).provisional else ""


def _tails_from_cohort(term: Term, key: int, columns: Sequence[Column[Entry]]) -> dict[Hashable, RowValues] | None:
    """None if the columns ask for more than the cohort knows.

    A fast path for “10× export, all different”: it makes no entries.
    """
    results = term.results(key)
    subject = results.subject
    if subject.grading is not Grading.RANK:
        return None
    places = results.cohort.places
    labels = results.labels
    known: dict[str, Iterable[Value]] = {
        "score": map(score_of, places),
        "rank": (place.rank for place in places.values()),
        "tied": (place.tied for place in places.values()),
        "head_count": repeat(results.cohort.size),
        "grade": (labels[place.grade] for place in places.values()),
        "credits": repeat(subject.credits),
        "rule": repeat(rule_code(subject)),
        "scale": repeat(scale_code(subject)),
        "remarks": repeat(_common_remark(term, key)),
    }
    if any(column.key not in known for column in columns):
        return None
    tails = zip(*[known[column.key] for column in columns], strict=False)
    return dict(zip(places, tails, strict=True))


class _GradedScore(NamedTuple):
    results: Results
    ranked_by: Key

    @property
    def place(self) -> Place:
        return self.results.cohort.places[self.ranked_by]


def _frequency_listing(term: Term, keys: Sequence[int]) -> Listing:
    columns: list[Column[_GradedScore]] = [
        Column("subject", _("Subject"), lambda row: row.results.subject.name),
        Column("score", _("Score"), lambda row: score_of(row.ranked_by)),
        Column("count", _("Count"), lambda row: row.place.tied),
        Column("rank", _("Rank"), lambda row: row.place.rank),
        Column("grade", _("Grade"), lambda row: row.results.label_of(row.ranked_by), numeral=True),
        Column("rule", _("Rule"), lambda row: rule_code(row.results.subject)),
        Column("scale", _("Scale"), lambda row: scale_code(row.results.subject)),
    ]
    rows = []
    for key in keys:
        results = term.results(key)
        rows += [_GradedScore(results=results, ranked_by=ranked_by) for ranked_by in results.cohort.places]
    return Listing.from_columns(columns, rows)
