"""What each page of a review says."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from gradeapp.engine.grades import comparing, reviews
from gradeapp.engine.grades.mark_log import MarkChange
from gradeapp.engine.grades.reviews import Edge
from gradeapp.engine.grades.subject import Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.models.session import Moves
from gradeapp.views.widgets.findings import Findings
from gradeapp.wording.entries import entry_or_blank
from gradeapp.wording.people import cell_text, logged_student, names_hidden, student_label
from gradeapp.wording.rules import method_name


class Heading(NamedTuple):
    title: str
    right: bool = False


@dataclass(frozen=True)
class ReviewTable:
    advice: str
    headings: Sequence[Heading]
    rows: list[list[str]]

    def show_in(self, findings: Findings) -> None:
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


def boundaries_table(term: Term, key: int) -> ReviewTable:
    words = {
        Edge.TIED_ACROSS: _("This tie lies across a boundary"),
        Edge.LAST_IN_GRADE: _("Last in this grade"),
        Edge.FIRST_IN_GRADE: _("First in this grade"),
    }
    rows = []
    for call in reviews.close_calls(term.results(key)):
        remarks = "; ".join(words[edge] for edge in call.edges)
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


def classes_table(term: Term, key: int) -> ReviewTable:
    results = term.results(key)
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


def log_table(term: Term, log: Sequence[MarkChange]) -> ReviewTable:
    with_names = not names_hidden(term)
    rows = [
        [
            f"{datetime.fromisoformat(change.time):%Y-%m-%d %H:%M}",
            logged_student(change, with_name=with_names),
            change.subject,
            change.part,
            cell_text(change.old),
            cell_text(change.new),
        ]
        for change in reversed(log)
    ]
    titles = [_("When"), _("Student"), _("Subject"), _("Part")]
    return ReviewTable(
        advice=_("Every change to a mark in this document, newest first."),
        headings=[*map(Heading, titles), *_figures(_("Before"), _("After"))],
        rows=rows,
    )
