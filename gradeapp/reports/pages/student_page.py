"""One student's record over every term, on one sheet, for counselling."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from gradeapp.engine.grades.counselling import Counselling
from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.paperwork import Paperwork
from gradeapp.engine.grades.record import Record
from gradeapp.engine.grades.scales import NINE, Cuts, Scale
from gradeapp.engine.grades.subject import Grading
from gradeapp.engine.grades.targets import needed_for_target
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.reports.columns import Column
from gradeapp.reports.pages import school
from gradeapp.reports.pages.blocks import (
    Panel,
    Paper,
    SideBySide,
    TableBlock,
    Text,
    TextStyle,
    TrendChart,
    WritingRoom,
)
from gradeapp.reports.pages.kind import Material, PageKind, Papers, Records, Selection, Setting
from gradeapp.reports.student_tables import SubjectRow, SubjectTable, average_table, subject_table, trend_of
from gradeapp.wording.estimates import needed_text
from gradeapp.wording.people import student_label
from gradeapp.wording.rules import names_by_method, scale_name

_TYPE_SIZE = 8
_TABLE_GAP = 6
_TREND_SHARE = 0.66
_MOST_ROWS_IN_ONE_COLUMN = 14
_LEAST_SCALE = 0.6


def student_page(
    records: Records, year_group: YearGroup, person: int, paperwork: Paperwork, *, with_notes: bool = False
) -> Paper:
    gradebook = records.gradebook
    record = year_group.by_person[person]
    counselling = gradebook.counselling.get(person, Counselling())
    paper = Paper(student_label(record.home_term, person), one_page=True, least_scale=_LEAST_SCALE)
    paper.say(paper.name, TextStyle.SIDE_TITLE)
    heading = (_("Counselling sheet"), gradebook.school.name, school.date_text(paperwork))
    paper.say(" · ".join(filter(None, heading)), TextStyle.DETAIL)

    figures = [*_averages(year_group, record), *_standings(year_group, person), *_target(record, counselling)]
    trend = TrendChart(trend_of(gradebook, record))
    paper.add(SideBySide(left=figures, right=[trend], left_share=1 - _TREND_SHARE, space_above=8))
    averages = average_table(gradebook, record)
    if averages.rows:
        paper.add(TableBlock(averages.columns, averages.rows, type_size=_TYPE_SIZE, gap=_TABLE_GAP, dense=True))

    subjects = subject_table(gradebook, record)
    _add_subjects(paper, subjects, names_terms=len(gradebook.terms) > 1)
    _add_mock_exams(paper, subjects)
    _add_footnotes(paper, record, subjects)
    # The screen covers the notes while someone looks on, and so must the preview.
    if with_notes and counselling.notes and not records.is_private:
        paper.add(Panel(title=_("Teacher's notes"), text=counselling.notes))
        paper.add(WritingRoom())
    else:
        paper.add(WritingRoom(title=_("Teacher's notes")))
    return paper


def _figure(name: str, value: object, style: TextStyle = TextStyle.DETAIL) -> Text:
    return Text(_("{name}: {figure}").format(name=name, figure=value), style)


def _scale_title(scale: Scale | Cuts) -> str:
    scale_text = scale_name(scale) if isinstance(scale, Scale) else _("Graded by fixed scores")
    return _("Average ({scale})").format(scale=scale_text)


def _averages(year_group: YearGroup, record: Record) -> list[Text]:
    lines = []
    if record.overall:
        lines.append(_figure(_scale_title(record.scale), record.overall.value, TextStyle.KEY_FIGURE))
    if record.on_nine and record.scale != NINE:
        lines.append(_figure(_("Graded again on nine"), record.on_nine.value))
    for scale in year_group.scales:
        if scale == record.scale:
            continue
        if apart := Record(record.terms, record.person, scale, record.rows).overall:
            lines.append(_figure(_scale_title(scale), apart.value))
    if not lines:
        return []
    return [Text(_("Unofficial figures"), TextStyle.FOOTNOTE), *lines]


def _standings(year_group: YearGroup, person: int) -> list[Text]:
    lines = []
    if person in year_group.in_class:
        lines.append(_figure(_("Standing in the class"), year_group.in_class[person]))
    if person in year_group.in_year:
        lines.append(_figure(_("Standing in the year"), year_group.in_year[person]))
    return lines


def _target(record: Record, counselling: Counselling) -> list[Text]:
    if counselling.target is None:
        return []
    lines = [_figure(_("Target average"), counselling.target)]
    if counselling.more_credits is None:
        return lines
    needed = needed_for_target(record, counselling.target, counselling.more_credits)
    if needed is None:
        return lines
    name = _("Needed over {credits} more credits").format(credits=number_text(counselling.more_credits))
    return [*lines, _figure(name, needed_text(needed))]


def _by_term(subjects: SubjectTable, *, mock_exams: bool) -> list[list[SubjectRow]]:
    by_term: dict[int, list[SubjectRow]] = {}
    for row in subjects.rows:
        if row.term.details.is_mock_exam == mock_exams:
            by_term.setdefault(row.term.key, []).append(row)
    return list(by_term.values())


def _add_subjects(paper: Paper, subjects: SubjectTable, *, names_terms: bool) -> None:
    """A table for each term, two abreast where there are many rows."""
    terms = _by_term(subjects, mock_exams=False)
    rows = [row for of_term in terms for row in of_term]
    columns = [column for column in subjects.columns if column.key != "term" and any(map(column.text, rows))]
    tables = [_term_table(columns, of_term, names_term=names_terms) for of_term in terms]
    if len(tables) == 1 or len(rows) <= _MOST_ROWS_IN_ONE_COLUMN:
        paper.blocks += tables
        return
    for left, right in zip_longest(tables[::2], tables[1::2]):
        paper.add(SideBySide(left=[left], right=[right] if right else []))


def _term_table(
    columns: Sequence[Column[SubjectRow]], rows: Sequence[SubjectRow], *, names_term: bool
) -> TableBlock[SubjectRow]:
    """The term's name heads the subjects, and long titles are shortened, to keep the table narrow."""
    titles = {"raw_score": _("Raw/mean"), "achievement": _("Achiev."), "standing": _("Rank")}
    if names_term:
        titles["subject"] = rows[0].term_name
    retitled = [replace(column, title=titles.get(column.key, column.title)) for column in columns]
    return TableBlock(retitled, rows, type_size=_TYPE_SIZE, gap=_TABLE_GAP, dense=True)


def _add_mock_exams(paper: Paper, subjects: SubjectTable) -> None:
    """A line for each exam."""
    exams = _by_term(subjects, mock_exams=True)
    if not exams:
        return
    title = _("Grade")
    if any(_has_standard_figures(row) for exam in exams for row in exam):
        title = _("Grade (standard score / percentile)")
    columns: list[Column[list[SubjectRow]]] = [
        Column("exam", _("Mock exam"), lambda exam: exam[0].term_name, words=True),
        Column("results", title, _mock_results, words=True),
    ]
    paper.add(TableBlock(columns, exams, type_size=_TYPE_SIZE, gap=_TABLE_GAP, dense=True))


def _mock_results(exam: Sequence[SubjectRow]) -> str:
    return "  ·  ".join(map(_mock_result, exam))


def _has_standard_figures(row: SubjectRow) -> bool:
    return row.entry.standard_score is not None or row.entry.percentile is not None


def _mock_result(row: SubjectRow) -> str:
    found = row.entry
    text = f"{row.name} {row.grade_text or '–'}"
    if _has_standard_figures(row):
        figures = ("–" if figure is None else str(figure) for figure in (found.standard_score, found.percentile))
        return f"{text} ({' / '.join(figures)})"
    if found.raw_score_text:
        raw_score = _("raw score {score}").format(score=found.raw_score_text)
        return f"{text} ({raw_score})"
    return text


def _add_footnotes(paper: Paper, record: Record, subjects: SubjectTable) -> None:
    notes = [_("Averages and standings are unofficial. Averages are weighted by credits.")]
    if any(not row.is_official for row in record.rows):
        notes.append(_("Estimates and mock exams are not in the overall average."))
    if any(row.is_ranked_within_school for row in subjects.rows):
        notes.append(_("A mock exam’s grade “in school” is ranked among this school’s students, not nationally."))
    if any(row.nearness for row in subjects.rows):
        notes.append(_("To the next grade: the ranks, and the points, that were lacking."))
    paper.footnote(" ".join(notes))
    worked_out = [row.entry for row in subjects.rows if row.entry.given is None]
    ranked = [found.subject for found in worked_out if found.subject.grading is Grading.RANK]
    if ranked:
        paper.footnote("; ".join(names_by_method(ranked)))


def _is_offered(material: Material) -> bool:
    if material.records is None:
        return False
    terms = material.records.gradebook.terms.values()
    return any(term.students and school.subjects_with_students(term) for term in terms)


def _latest_listing(gradebook: Gradebook, person: int | None = None) -> Term:
    """The latest term of school that lists a person, or anyone; failing that, the latest mock exam."""
    terms = [term for term in gradebook.terms.values() if term.students]
    if person is not None:
        terms = [term for term in terms if person in term.students]
    of_school = [term for term in terms if not term.details.is_mock_exam]
    return (of_school or terms)[-1]


def _scope_of(gradebook: Gradebook, person: int) -> Selection:
    return Selection(label=student_label(_latest_listing(gradebook, person), person), keys=[person])


def _scopes(material: Material) -> list[Selection]:
    """By the classes that they are in now, whichever term the window shows."""
    records = material.records
    assert records is not None
    gradebook = records.gradebook
    if records.is_private:
        assert records.selected is not None
        return [_scope_of(gradebook, records.selected)]
    term = _latest_listing(gradebook)
    scopes = school.student_scopes(replace(material, term=term, students=records.in_seat_order(term)))
    earlier = [person for person in gradebook.people() if person not in term.students]
    if earlier:
        scopes.append(Selection(label=_("Those only in other terms"), keys=earlier))
        scopes += [_scope_of(gradebook, person) for person in earlier[: school.STUDENTS_LISTED]]
    if records.selected is not None and _scope_of(gradebook, records.selected) not in scopes:
        scopes.append(_scope_of(gradebook, records.selected))
    return scopes


def _papers(material: Material, people: Sequence[int]) -> Papers:
    records = material.records
    assert records is not None
    year_group = records.year_group()
    page_of = partial(student_page, records, year_group, with_notes=material.with_teachers_notes)
    return [partial(page_of, person, material.paperwork) for person in people]


KIND = PageKind(
    key="student-page",
    title=lambda: _("Counselling sheets"),
    is_offered=_is_offered,
    scopes=_scopes,
    papers=_papers,
    settings=(Setting.DATE, Setting.TEACHERS_NOTES),
)
