"""What each page of a review says."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gradeapp.engine.grades import comparing, reviews
from gradeapp.engine.grades.prospects import at_risk, last_part, mark_needed
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.reviews import CloseCall, Edge
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.subject import Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.models.grading import Moves
from gradeapp.views.widgets.findings import FindingsPanel
from gradeapp.wording.entries import entry_or_blank
from gradeapp.wording.estimates import needed_heading, needed_text, risk_text, targets
from gradeapp.wording.people import cell_text, student_label
from gradeapp.wording.rules import method_name
from gradeapp.wording.tie_breaks import verdict_above, verdict_below


class Heading(NamedTuple):
    title: str
    right: bool = False


@dataclass(frozen=True)
class ReviewTable:
    advice: str
    headings: Sequence[Heading]
    rows: list[list[str]]

    def show_in(self, findings: FindingsPanel) -> None:
        titles = [heading.title for heading in self.headings]
        right = [position for position, heading in enumerate(self.headings) if heading.right]
        findings.show_rows(self.advice, titles, self.rows, right)


def _figures(*titles: str) -> list[Heading]:
    return [Heading(title, right=True) for title in titles]


def _student_headings() -> list[Heading]:
    return [Heading(_("Student")), *_figures(_("Score"), _("Rank"))]


def _student_cells(term: Term, key: int, student: int) -> list[str]:
    found = entry_or_blank(term, key, student)
    return [student_label(term, student), cell_text(found.score), found.standing_text]


def moves_table(term: Term, found: Iterable[Moves]) -> ReviewTable:
    rows = []
    for in_subject in found:
        key = in_subject.subject
        for move in in_subject.moves:
            rows.append([term.subjects[key].name, *_student_cells(term, key, move.student), move.before, move.after])
    return ReviewTable(
        advice=_("In relative grading, one mark can move other students’ grades."),
        headings=[Heading(_("Subject")), *_student_headings(), *_figures(_("Before"), _("After"))],
        rows=rows,
    )


def _boundary_remarks(results: Results, call: CloseCall) -> str:
    words = {
        Edge.TIED_ACROSS: _("This tie lies across a boundary"),
        Edge.LAST_IN_GRADE: _("Last in this grade"),
        Edge.FIRST_IN_GRADE: _("First in this grade"),
    }
    said = [words[edge] for edge in call.edges]
    if Edge.FIRST_IN_GRADE in call.edges:
        said.append(verdict_above(results, results.keys[call.student]))
    if Edge.LAST_IN_GRADE in call.edges:
        said.append(verdict_below(results, results.keys[call.student]))
    return "; ".join(filter(None, said))


def boundaries_table(term: Term, key: int) -> ReviewTable:
    results = term.results(key)
    rows = []
    for call in reviews.close_calls(results):
        remarks = _boundary_remarks(results, call)
        rows.append([*_student_cells(term, key, call.student), call.grade, remarks])
    return ReviewTable(
        advice=_("One mark could change these students’ grades, so check their papers first."),
        headings=[*_student_headings(), *_figures(_("Grade")), Heading(_("Remarks"))],
        rows=rows,
    )


def comparison_table(term: Term, key: int, other: Subject) -> ReviewTable:
    rows = []
    count = 0
    if other.source is Source.FREQUENCIES:
        headings = [Heading(_("Students")), *_figures(_("Score"), _("Rank"))]
        for tie in comparing.scores_moved_by(term, key, other):
            rows.append([f"{tie.place.tied:,}", str(tie.score), f"{tie.place.rank:,}", tie.before, tie.after])
            count += tie.place.tied
    else:
        headings = _student_headings()
        for move in comparing.students_moved_by(term, key, other):
            rows.append([*_student_cells(term, key, move.student), move.before, move.after])
            count += 1
    return ReviewTable(
        advice=_("Students whose grade differs: {count:,}").format(count=count),
        headings=[*headings, *_figures(method_name(term.subjects[key]), method_name(other))],
        rows=rows,
    )


def at_risk_table(term: Term, key: int) -> ReviewTable:
    results = term.results(key)
    last = last_part(results)
    advice = _("Projected under {floor}, or less than 10 above it.").format(floor=number_text(results.floor))
    cuts = {}
    if last is None:
        advice += " " + _("The mark needed is given once only one part is left.")
    else:
        advice += " " + needed_heading(last)
        cuts = dict(reversed(targets(results).items()))
    rows = []
    for student, risk in at_risk(results).items():
        so_far = [cell_text(results.score(student)), cell_text(results.projected(student))]
        needed = [needed_text(mark_needed(term, key, student, cut)) for cut in cuts.values()]
        rows.append([student_label(term, student), risk_text(risk), *so_far, *needed])
    return ReviewTable(
        advice=advice,
        headings=[Heading(_("Student")), Heading(_("Outlook")), *_figures(_("Earned"), _("Projected"), *cuts)],
        rows=rows,
    )


def exam_ranks_table(term: Term, results: Results) -> ReviewTable:
    """Of one exam alone, best first."""
    cohort = results.cohort
    rows = []
    for student in sorted(results.keys, key=results.keys.__getitem__, reverse=True):
        key = results.keys[student]
        place = cohort.places[key]
        standing = Standing(rank=place.rank, size=cohort.size, tied=place.tied)
        score = cell_text(results.score(student))
        rows.append([student_label(term, student), score, str(standing), results.label_of(key)])
    return ReviewTable(
        advice=_("As if this exam were the whole subject."),
        headings=[*_student_headings(), *_figures(_("Grade"))],
        rows=rows,
    )


def show_classes(term: Term, results: Results, findings: FindingsPanel) -> None:
    table = _classes_table(term, results)
    table.show_in(findings)
    view = findings.table_view
    for position in range(len(table.headings) - len(results.cohort.labels), len(table.headings)):
        view.setColumnWidth(position, max(42, view.horizontalHeader().sectionSizeHint(position)))


def _classes_table(term: Term, results: Results) -> ReviewTable:
    rows = []
    for figures in reviews.by_class(results, term.students):
        statistics = figures.statistics
        rows.append(
            [
                figures.name or "–",
                f"{statistics.count:,}",
                str(statistics.mean(2)),
                str(statistics.deviation(2)),
                number_text(statistics.median),
                *map(str, figures.grades),
            ]
        )
    titles = [_("Students"), _("Mean"), _("Standard deviation"), _("Median"), *results.cohort.labels]
    return ReviewTable(
        advice=_("The last columns count the students in each grade."),
        headings=[Heading(_("Class")), *_figures(*titles)],
        rows=rows,
    )
