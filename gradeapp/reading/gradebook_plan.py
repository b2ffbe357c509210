"""Turns a joined table, whose columns have their destinations, into one edit of a whole gradebook."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.school import School
from gradeapp.engine.grades.subject import Source
from gradeapp.engine.grades.term import FIRST_TERM, Term, TermDetails, TermEdit
from gradeapp.i18n import _
from gradeapp.reading.by_subject import destination_of, source_of
from gradeapp.reading.destination import TermChoice
from gradeapp.reading.enrolment import Enrolled, Enroller
from gradeapp.reading.exams import names_a_mock_exam
from gradeapp.reading.head_counts import Uncounted, uncounted_in
from gradeapp.reading.mock_exams import as_mock_exam, examiners_notes
from gradeapp.reading.namesakes import Asking, Unsure
from gradeapp.reading.plan import Findings, TermPlan, plan_term
from gradeapp.reading.table import MarkColumn, Table
from gradeapp.reading.term_names import place_among, school_year_of


@dataclass
class GradebookPlan(Findings):
    edit: GradebookEdit = field(default_factory=GradebookEdit)
    term_to_show: int = FIRST_TERM  # the latest of those imported into
    sources: set[Source] = field(default_factory=set)  # what the imported subjects hold
    uncounted: list[Uncounted] = field(default_factory=list)  # neither the files nor the document give a head-count
    unsure: list[Unsure] = field(default_factory=list)


def _columns_by_term(table: Table, roster_term: TermChoice) -> dict[TermChoice, list[MarkColumn]]:
    by_term: dict[TermChoice, list[MarkColumn]] = {}
    for column in table.columns:
        by_term.setdefault(destination_of(column).term, []).append(column)
    if not by_term:
        by_term[roster_term] = []
    return by_term


def _places_with_marks(columns: Sequence[MarkColumn]) -> list[int]:
    places: set[int] = set()
    for column in columns:
        if not column.nameless:
            places.update(column.cells, column.given, column.not_completed)
    return sorted(places)


def _details_for(term: Term, choice: TermChoice, others: Sequence[TermDetails]) -> TermDetails:
    """What the user has set stays. Only a term that gets its name here is taken for a mock exam by it."""
    details = replace(term.details, name=choice.name, year=term.details.year or school_year_of(choice, others))
    if choice.name != term.details.name and names_a_mock_exam(choice.name):
        return replace(details, is_mock_exam=True)
    return details


def _in_order(terms: Sequence[Term], details: Mapping[int, TermDetails]) -> dict[int, TermDetails]:
    """Every term's details, earliest first, once those that are new have their places."""
    order = [term.key for term in terms]
    for key, own in details.items():
        if key not in order:
            order.insert(place_among(own, [details[other] for other in order]), key)
    return {key: replace(details[key], position=position) for position, key in enumerate(order)}


def _with_details(
    edits: Mapping[int, TermEdit], terms: Sequence[Term], details: Mapping[int, TermDetails]
) -> GradebookEdit:
    held = {term.key: term.details for term in terms}
    changed = dict(edits)
    for key, new in details.items():
        if new != held.get(key):
            changed[key] = replace(edits.get(key, TermEdit()), details=new)
    return GradebookEdit(label=_("Import"), terms=changed)


def _new_term(key: int, school: School) -> Term:
    term = Term(key)
    term.school = school
    return term


def _plan_mock_exam(
    term: Term, enrolled: Enrolled, columns: Sequence[MarkColumn], defaults: Mapping[str, Any]
) -> TermPlan:
    columns = [as_mock_exam(column, defaults) for column in columns]
    plan = plan_term(term, enrolled, columns, defaults)
    plan.edit = replace(plan.edit, notes=examiners_notes(term, plan.edit, columns, enrolled.keys))
    return plan


def plan_gradebook(
    terms: Sequence[Term],
    table: Table,
    defaults: Mapping[str, Any],
    roster_term: TermChoice,
    asking: Asking | None = None,
) -> GradebookPlan:
    """`terms` are all of the document's, earliest first. `defaults` are settings for new subjects."""
    known = {term.key: term for term in terms}
    free_keys = count(max(known) + 1)
    enroller = Enroller(terms, table.students, asking)
    by_term = _columns_by_term(table, roster_term)
    plan = GradebookPlan()
    edits = {}
    details = {term.key: term.details for term in terms}
    # Terms that the document has come first, since they know who the students are.
    for choice in sorted(by_term, key=lambda choice: choice.key is None):
        term = _new_term(next(free_keys), terms[0].school) if choice.key is None else known[choice.key]
        if len(by_term) == 1:
            enrolled = enroller.enrol_all(term)
        else:
            enrolled = enroller.enrol(term, _places_with_marks(by_term[choice]))
        details[term.key] = _details_for(term, choice, list(details.values()))
        if details[term.key].is_mock_exam:
            term_plan = _plan_mock_exam(term, enrolled, by_term[choice], defaults)
        else:
            term_plan = plan_term(term, enrolled, by_term[choice], defaults)
        plan.take_in(term_plan)
        plan.unsure += enrolled.unsure
        edits[term.key] = term_plan.edit
    details = _in_order(terms, details)
    plan.edit = _with_details(edits, terms, details)
    plan.uncounted = uncounted_in(plan.edit)
    plan.term_to_show = next(key for key in reversed(details) if key in edits)
    plan.sources = {source_of(column) for column in table.columns}
    return plan
