"""One student's marks and results in every subject that they take."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from gradeapp.engine.grades.kinds import Kind, kind_of
from gradeapp.engine.grades.outcome import NO_GRADE
from gradeapp.engine.grades.paperwork import Paperwork
from gradeapp.engine.grades.subject import Grading
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.reports.columns import Column
from gradeapp.reports.grade_columns import person_column
from gradeapp.reports.pages import marks, reprints, school
from gradeapp.reports.pages.blocks import Panel, Paper, SigningBoxes, TableBlock, Text, TextStyle
from gradeapp.reports.pages.card_rows import CardRow, PartLine, card_row
from gradeapp.reports.pages.kind import Material, PageKind, Papers, Setting
from gradeapp.wording.averages import average_text
from gradeapp.wording.entries import Entry, entry, is_provisional
from gradeapp.wording.estimates import lone_part_notice
from gradeapp.wording.people import student_field, student_label

_IDENTITY_FIELDS = ("class_name", "number", "id", "name")


def report_card(term: Term, student: int, paperwork: Paperwork | None = None) -> Paper:
    paperwork = paperwork or term.details.paperwork
    entries = _entries_of(term, student)
    is_estimate = any(found.is_estimate for found in entries)
    title = _("Report card (estimate)") if is_estimate else _("Report card")
    paper = school.headed_paper(term, title=title, name=student_label(term, student), occasion=paperwork.exam)
    paper.one_page = True
    _add_identity(paper, term, student, paperwork)
    rows = [card_row(term, found) for found in entries]
    if rows:
        paper.add(_results_table(entries, rows))
    average = average_text(term, student)
    if average:
        average_title = _("Estimated average grade") if is_estimate else _("Average grade")
        paper.say(f"{average_title}  {average}", TextStyle.KEY_FIGURE)
    _add_cautions(paper, term, entries)
    school.name_the_rules(paper, [found.subject for found in entries if kind_of(found.subject) is not Kind.LIBERAL])
    if average:
        paper.footnote(_("The average grade is weighted by credits."))
    if any(row.deviation for row in rows):
        paper.footnote(_("Standard deviations are those of the population."))
    _add_words_and_seal(paper, term, student, paperwork)
    return paper


def _add_identity(paper: Paper, term: Term, student: int, paperwork: Paperwork) -> None:
    columns = [person_column(term, field) for field in _IDENTITY_FIELDS if student_field(term, student, field)]
    if not columns:
        return
    columns[-1] = replace(columns[-1], strong=True)
    teacher = paperwork.teacher_of(term.student(student).class_name)
    if teacher:
        columns.append(Column("teacher", _("Homeroom teacher"), lambda _student: teacher))
    paper.add(TableBlock(columns, [student], type_size=10.5, gap=10))


def _entries_of(term: Term, student: int) -> list[Entry]:
    entries = [entry(term, key, student) for key in school.subjects_with_students(term)]
    return [found for found in entries if found is not None]


def _results_table(entries: Sequence[Entry], rows: Sequence[CardRow]) -> TableBlock[CardRow]:
    """A column that would be empty is left off."""
    parts = _part_columns()
    figures = [*parts, *_result_columns(entries, rows)]
    filled = [column for column in figures if any(column.text(row).strip() for row in rows)]
    credits: Column[CardRow] = Column("credits", _("Credits"), lambda row: row.credits)
    columns: list[Column[CardRow]] = [Column("subject", _("Subject"), lambda row: row.subject, words=True, strong=True)]
    shown = [credits, *filled]
    if any(row.not_completed for row in rows):
        shown = [_dot_if_not_completed(column) for column in shown]
    columns += shown
    if any(row.remarks for row in rows):
        columns.append(Column("remarks", _("Remarks"), lambda row: row.remarks, words=True))
    return TableBlock(columns, rows, type_size=8.5, gap=6, stacked=[column.key for column in parts], compact=True)


def _dot_if_not_completed(column: Column[CardRow]) -> Column[CardRow]:
    return replace(column, shown_as=lambda row: NO_GRADE if row.not_completed else column.text(row))


def _part_columns() -> list[Column[CardRow]]:
    def lines(text: Callable[[PartLine], str]) -> Callable[[CardRow], str]:
        return lambda row: "\n".join(map(text, row.parts))

    return [
        Column("part", _("Part"), lines(lambda part: part.name), words=True),
        Column("weight", _("Weight"), lines(lambda part: part.weight)),
        Column("maximum", _("Maximum"), lines(lambda part: part.maximum)),
        Column("mark", _("Mark"), lines(lambda part: part.mark)),
    ]


def _result_columns(entries: Sequence[Entry], rows: Sequence[CardRow]) -> list[Column[CardRow]]:
    score_title = _("Raw score / mean")
    if any(row.deviation for row in rows):
        score_title = _("Raw score / mean (deviation)")
    grade_title = _("Rank grade")
    if any(found.subject.grading is Grading.FIXED for found in entries):
        grade_title = _("Grade")
    return [
        Column("total", _("Total"), lambda row: row.total, strong=True),
        Column("raw_score", score_title, _score_beside_mean),
        Column("achievement", _("Achievement"), lambda row: row.achievement),
        Column("shares", _("Share at each level (%)"), lambda row: row.shares),
        Column("standard_score", _("Standard score"), lambda row: row.standard_score),
        Column("percentile", _("Percentile"), lambda row: row.percentile),
        Column("standing", _("Rank (tied) / students"), lambda row: row.standing),
        Column("grade", grade_title, lambda row: row.grade, strong=True),
    ]


def _score_beside_mean(row: CardRow) -> str:
    text = row.raw_score
    if row.mean:
        text += f" / {row.mean}"
    if row.deviation:
        text += f"\n({row.deviation})"
    return text


def _is_marked_provisional(term: Term, found: Entry) -> bool:
    is_settled = found.left_out is not None or found.given is not None
    return not is_settled and not found.is_estimate and is_provisional(term, found.subject_key)


def _add_cautions(paper: Paper, term: Term, entries: Sequence[Entry]) -> None:
    if any(found.projected is not None for found in entries):
        paper.say(marks.estimate_footnote(), TextStyle.WARNING_FOOTNOTE)
    notices = [lone_part_notice(term, found.subject_key) for found in entries if found.is_estimate]
    for notice in dict.fromkeys(filter(None, notices)):
        paper.say(notice, TextStyle.WARNING_FOOTNOTE)
    if any(_is_marked_provisional(term, found) for found in entries):
        paper.say(_("Results marked provisional can still change."), TextStyle.WARNING_FOOTNOTE)
    scored = [found for found in entries if found.score is not None]
    if any(marks.has_credited_mark(term, found.subject_key, found.student) for found in scored):
        paper.footnote(marks.credited_footnote())


def _add_words_and_seal(paper: Paper, term: Term, student: int, paperwork: Paperwork) -> None:
    if paperwork.message:
        paper.add(Panel(title=_("Message to the home"), text=paperwork.message))
    note = paperwork.note_for(student)
    if note:
        paper.add(Panel(title=_("Note for the student"), text=note))
    issued = [Text(school.date_text(paperwork), TextStyle.BODY)]
    if term.school.name:
        issued.append(Text(term.school.name, TextStyle.SIDE_TITLE))
    paper.add(SigningBoxes([_("Seal or signature")], beside=issued))


def _papers(material: Material, students: Sequence[int]) -> Papers:
    return [partial(report_card, material.term, student, material.paperwork) for student in students]


KIND = PageKind(
    key="report-card",
    title=lambda: _("Report cards"),
    is_offered=school.has_graded_students,
    scopes=reprints.card_scopes,
    papers=_papers,
    settings=(Setting.EXAM, Setting.DATE, Setting.MESSAGE, Setting.NOTE, Setting.HOMEROOMS),
)
