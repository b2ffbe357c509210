"""One student's results in every subject that they take."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gradeapp.engine.grades.scales import FIVE
from gradeapp.engine.grades.subject import Grading
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.reports.columns import Column
from gradeapp.reports.grade_columns import person_column, result_columns
from gradeapp.reports.pages import reprints, school
from gradeapp.reports.pages.blocks import Paper, TableBlock, TextStyle
from gradeapp.reports.pages.kind import Material, PageKind, Papers
from gradeapp.wording.averages import average_text
from gradeapp.wording.entries import Entry, entry, is_provisional
from gradeapp.wording.people import student_field, student_label

_IDENTITY_FIELDS = ("class_name", "number", "id", "name")
_SHARES_PER_LINE = 3


def report_card(term: Term, student: int) -> Paper:
    paper = school.headed_paper(term, title=_("Report card"), name=student_label(term, student))
    _add_identity(paper, term, student)
    rows = _entries_of(term, student)
    has_deviations = any(_deviation(term, found) for found in rows)
    paper.add(TableBlock(_columns(term, rows, has_deviations=has_deviations), rows))
    average = average_text(term, student)
    if average:
        paper.say(f"{_('Average grade')}  {average}", TextStyle.KEY_FIGURE)
    if any(is_provisional(term, found.subject_key) for found in rows):
        paper.say(_("Results marked provisional can still change."), TextStyle.WARNING_FOOTNOTE)
    school.name_the_rules(paper, [found.subject for found in rows])
    if average:
        paper.footnote(_("The average grade is weighted by credits."))
    if has_deviations:
        paper.footnote(_("Standard deviations are those of the population."))
    return paper


def _add_identity(paper: Paper, term: Term, student: int) -> None:
    columns = [person_column(term, field) for field in _IDENTITY_FIELDS if student_field(term, student, field)]
    if columns:
        columns[-1] = replace(columns[-1], strong=True)
        paper.add(TableBlock(columns, [student], type_size=10.5))


def _entries_of(term: Term, student: int) -> list[Entry]:
    entries = [entry(term, key, student) for key in school.subjects_with_students(term)]
    return [found for found in entries if found is not None]


def _columns(term: Term, rows: Sequence[Entry], *, has_deviations: bool) -> list[Column[Entry]]:
    """A column that would be empty is left off, except for the remarks."""
    shared = result_columns([found.subject for found in rows])
    score_title = _("Raw score / mean")
    if has_deviations:
        score_title = _("Raw score / mean (deviation)")
    grade = shared["grade"]
    if not any(found.subject.grading in (Grading.FIXED, Grading.PASS_FAIL) for found in rows):
        grade = replace(grade, title=_("Rank grade"))
    columns: list[Column[Entry]] = [
        shared["subject"],
        shared["credits"],
        replace(shared["raw_score"], title=score_title, shown_as=partial(_score_beside_mean, term)),
        shared["achievement"],
        Column("shares", _("Share at each level (%)"), partial(_shares, term)),
        replace(shared["standing"], title=_("Rank (tied) / students")),
        grade,
    ]
    filled = [column for column in columns if any(map(column.text, rows))]
    return [*filled, shared["remarks"]]


def _score_beside_mean(term: Term, found: Entry) -> str:
    if found.subject.grading is Grading.PASS_FAIL:
        return ""
    text = found.raw_score_text
    mean = _mean(term, found)
    if mean:
        text += f" / {mean}"
    deviation = _deviation(term, found)
    if deviation:
        text += f" ({deviation})"
    return text


def _mean(term: Term, found: Entry) -> str:
    if found.given is not None:
        return found.given.mean
    if found.score is None:
        return ""
    mean, _spread = term.results(found.subject_key).raw_figures
    return mean


def _deviation(term: Term, found: Entry) -> str:
    """A five-grade card shows the shares instead."""
    if found.subject.grading is Grading.PASS_FAIL:
        return ""
    if found.given is not None:
        return found.given.deviation
    if found.score is None or found.subject.scale == FIVE:
        return ""
    _centre, deviation = term.results(found.subject_key).raw_figures
    return deviation


def _shares(term: Term, found: Entry) -> str:
    if found.given is not None:
        return found.given.shares
    has_own_level = found.score is not None and found.achievement
    records_shares = found.subject.scale == FIVE or found.subject.grading is Grading.ACHIEVEMENT
    if not (has_own_level and records_shares):
        return ""
    shares = school.share_texts(term.results(found.subject_key))
    first_line = " ".join(shares[:_SHARES_PER_LINE])
    second_line = " ".join(shares[_SHARES_PER_LINE:])
    return "\n".join(filter(None, (first_line, second_line)))


def _papers(material: Material, students: Sequence[int]) -> Papers:
    return [partial(report_card, material.term, student) for student in students]


KIND = PageKind(
    title=lambda: _("Report cards"),
    is_offered=school.has_graded_students,
    scopes=reprints.card_scopes,
    papers=_papers,
)
