"""What a workbook holds besides the results: marks, everyone's grades side by side, and the settings."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from typing import Any

from gradeapp import __version__
from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.reports.columns import Column, Row, Value, needed
from gradeapp.reports.grade_columns import (
    average_column,
    estimate_columns,
    grades_by_level,
    part_title,
    person_column,
    result_columns,
)
from gradeapp.reports.listing import Listing, RowGroup, numerals_of, titles_of, values_of
from gradeapp.reports.results import people_texts
from gradeapp.wording.entries import Entry, cautions, entry_or_blank, marked_name
from gradeapp.wording.explain import tie_break_order
from gradeapp.wording.people import cell_text, fields_in_use
from gradeapp.wording.rules import method_name

_BESIDE_MARKS = ("total", "raw_score", "achievement", "standing", "grade", "remarks")
_RANK_FIGURES = ("standing", "grade")
_NAMES_IN_A_CAUTION = 200


def _by_student(term: Term, rows: dict[int, Row], columns: Sequence[Column[Row]]) -> Listing:
    """Who each student is, and then the columns."""
    fields = fields_in_use(term)
    lead = people_texts(term, list(rows), fields)
    tails = [values_of(columns, row) for row in rows.values()]
    people = [person_column(term, field) for field in fields]
    every: list[Column[Any]] = [*people, *columns]
    return Listing(titles=titles_of(every), groups=[RowGroup.of(lead, tails)], numerals=numerals_of(every))


def marks_listing(term: Term, key: int) -> Listing:
    """A subject's parts beside its totals."""
    results = term.results(key)
    columns: list[Column[Entry]] = []
    for part in results.subject.parts:
        columns.append(Column(f"part {part.key}", part_title(part), partial(_mark, term, results, part)))
    figures = result_columns([results.subject])
    if results.is_estimate:
        columns += estimate_columns(results)
    else:
        unrecorded = _RANK_FIGURES if grades_by_level(results.subject) else ()
        columns += needed(figures[name] for name in _BESIDE_MARKS if name not in unrecorded)
    entries = {student: entry_or_blank(term, key, student) for student in results.members}
    return _by_student(term, entries, columns)


def _mark(term: Term, results: Results, part: Part, entry: Entry) -> Value | None:
    cell = term.cell(part.key, entry.student)
    if isinstance(cell, Decimal):
        return cell
    if isinstance(cell, Absence):
        return cell_text(cell)
    return results.credited.get((part.key, entry.student))


def overview_listing(term: Term, keys: Sequence[int]) -> Listing:
    """Each student's grades and their average."""
    columns: list[Column[int]] = []
    for key in keys:
        columns.append(Column(f"subject {key}", marked_name(term, key), partial(_grade, term, key), numeral=True))
    columns.append(average_column(term))
    return _by_student(term, {student: student for student in sorted(term.students)}, columns)


def _grade(term: Term, key: int, student: int) -> str | None:
    outcome = term.outcome(key, student)
    if outcome is None:
        return None
    return outcome.label


def settings_listing(term: Term, keys: Sequence[int]) -> Listing:
    subjects = term.subjects
    columns: list[Column[int]] = [
        Column("subject", _("Subject"), partial(marked_name, term)),
        Column("rule", _("Rule"), lambda key: method_name(subjects[key], with_cuts=True)),
        Column("head_count", _("Head-count"), partial(_head_count, term)),
        Column("credits", _("Credits"), lambda key: subjects[key].credits),
        Column("parts", _("Parts"), lambda key: _weighted_parts(subjects[key])),
        Column("tie_breaks", _("Tie-breaks"), lambda key: tie_break_order(subjects[key])),
        Column("achievement", _("Achievement"), lambda key: _levels(subjects[key])),
        Column("remarks", _("Remarks"), partial(all_cautions, term)),
    ]
    listing = Listing.from_columns(columns, keys)
    listing.add_notes(_("Standard deviations are those of the population."), f"GradeApp {__version__}")
    return listing


def all_cautions(term: Term, key: int) -> str:
    return " ".join(cautions(term, key, most=_NAMES_IN_A_CAUTION))


def _head_count(term: Term, key: int) -> int | None:
    subject = term.subjects[key]
    if subject.source is Source.RANKS:
        return subject.head_count or None
    return term.results(key).head_count


def _weighted_parts(subject: Subject) -> str:
    texts = []
    for part in subject.parts:
        if part.weight and part.maximum:
            texts.append(f"{part.name} {number_text(part.weight)}% / {number_text(part.maximum)}")
    return "; ".join(texts)


def _levels(subject: Subject) -> str | None:
    if not subject.weighted:
        return None
    return str(subject.levels)
