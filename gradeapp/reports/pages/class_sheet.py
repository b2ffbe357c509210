"""One subject's marks for one class, with the class's summary and an approval box (결재란)."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial

from gradeapp.engine.grades.statistics import Statistics
from gradeapp.engine.grades.subject import Part
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text, round_half_up
from gradeapp.i18n import _
from gradeapp.reports.columns import Column
from gradeapp.reports.grade_columns import NO_FIGURE, part_title, result_columns
from gradeapp.reports.pages import marks, school
from gradeapp.reports.pages.blocks import Paper, SigningBoxes, TableBlock, Text, TextStyle
from gradeapp.reports.pages.kind import Material, PageKind, Papers, Setting
from gradeapp.wording.entries import Entry, cautions, entry_or_blank, marked_name
from gradeapp.wording.estimates import lone_part_notice

_NAMES_IN_A_CAUTION = 40
_RESULT_KEYS = ("raw_score", "achievement", "standard_score", "percentile", "standing", "grade", "remarks")


@dataclass(frozen=True)
class _Summary:
    """A row under the marks: one figure of each column."""

    title: str
    figure: Callable[[Sequence[Decimal]], str]

    def of(self, scores: Sequence[Decimal]) -> str:
        return self.figure(scores) if scores else NO_FIGURE


def class_sheet(material: Material, key: int, class_name: str, students: Sequence[int]) -> Paper:
    term = material.term
    name = " · ".join(filter(None, (marked_name(term, key), school.class_title(class_name))))
    paper = Paper(name, one_page=True)
    paper.add(_head(material, name, class_name))
    entries = [entry_or_blank(term, key, student) for student in students]
    paper.add(TableBlock(_columns(term, key, entries), entries, type_size=8.5, gap=10, compact=True))
    paper.add(_summary_table(term, key, entries))
    if term.results(key).is_estimate:
        paper.say(marks.estimate_footnote(), TextStyle.WARNING_FOOTNOTE)
    if notice := lone_part_notice(term, key):
        paper.say(notice, TextStyle.WARNING_FOOTNOTE)
    for caution in cautions(term, key, _NAMES_IN_A_CAUTION):
        paper.say(caution, TextStyle.WARNING_FOOTNOTE)
    if any(marks.has_credited_mark(term, key, student) for student in students):
        paper.footnote(marks.credited_footnote())
    school.name_the_rules(paper, [term.subjects[key]])
    return paper


def _head(material: Material, name: str, class_name: str) -> SigningBoxes:
    details = school.letterhead(material.term, school.date_text(material.paperwork))
    lines = [Text(_("Class sheet"), TextStyle.SIDE_TITLE), Text(name, TextStyle.LEAD), Text(details, TextStyle.DETAIL)]
    teacher = material.paperwork.teacher_of(class_name)
    if teacher:
        lines.append(Text(f"{_('Homeroom teacher')} {teacher}", TextStyle.DETAIL))
    approvers = [_("Subject teacher"), _("Department head"), _("Vice principal"), _("Principal")]
    return SigningBoxes(approvers, beside=lines)


def _columns(term: Term, key: int, entries: Sequence[Entry]) -> list[Column[Entry]]:
    subject = term.subjects[key]
    who = school.who_columns(term, [found.student for found in entries])
    columns = [_of_the_student(column) for column in who]
    columns += [_mark_column(term, key, part) for part in subject.parts]
    if subject.weighted:
        columns.append(Column("total", _("Total"), marks.total_text, strong=True))
    shared = result_columns([subject])
    shared["standing"] = replace(shared["standing"], title=_("Rank (tied) / students"))
    results = [shared[name] for name in _RESULT_KEYS if shared[name].needed]
    return columns + [column for column in results if any(map(column.text, entries))]


def _of_the_student(column: Column[int]) -> Column[Entry]:
    return Column(column.key, column.title, lambda found: column.text(found.student), words=column.words)


def _mark_column(term: Term, key: int, part: Part) -> Column[Entry]:
    title = part_title(part)
    if part.maximum is not None:
        title += f"\n/{number_text(part.maximum)}"
    if part.weight is not None:
        title += f" ({marks.weight_text(part)})"
    return Column(f"part {part.key}", title, lambda found: marks.mark_text(term, key, part, found.student))


def _summary_table(term: Term, key: int, entries: Sequence[Entry]) -> TableBlock[_Summary]:
    subject = term.subjects[key]
    columns: list[Column[_Summary]] = [Column("title", _("Class summary"), lambda row: row.title, words=True)]
    for part in marks.held_parts(term, key):
        own = [marks.mark_of(term, key, part, found.student) for found in entries]
        scores = [mark for mark in own if mark is not None]
        columns.append(Column(f"part {part.key}", part_title(part), partial(_Summary.of, scores=scores)))
    if subject.weighted:
        totals = [round_half_up(found.score, 2) for found in entries if found.score is not None and found.given is None]
        columns.append(Column("total", _("Total"), partial(_Summary.of, scores=totals), strong=True))
    rows = [
        _Summary(title=_("Students"), figure=lambda scores: str(len(scores))),
        _Summary(title=_("Mean"), figure=lambda scores: str(Statistics(Counter(scores)).mean(2))),
        _Summary(title=_("Highest"), figure=lambda scores: f"{max(scores):f}"),
        _Summary(title=_("Lowest"), figure=lambda scores: f"{min(scores):f}"),
    ]
    return TableBlock(columns, rows, type_size=8.5, gap=6, compact=True)


def _papers(material: Material, students: Sequence[int]) -> Papers:
    term = material.term
    keys = [key for key in marks.subjects_with_marks(term) if material.subject in (None, key)]
    papers = []
    for key in keys:
        members = set(term.results(key).members)
        taking = [student for student in students if student in members]
        for class_name, classmates in school.by_class(term, taking).items():
            papers.append(partial(class_sheet, material, key, class_name, classmates))
    return papers


KIND = PageKind(
    key="class-sheet",
    title=lambda: _("Class sheets for approval"),
    is_offered=lambda material: bool(material.students and marks.subjects_with_marks(material.term)),
    scopes=school.class_scopes,
    papers=_papers,
    settings=(Setting.SUBJECT, Setting.DATE, Setting.HOMEROOMS),
)
