from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest

from gradeapp import i18n
from gradeapp.document.document import Document
from gradeapp.document.snapshots import Occasion
from gradeapp.engine.grades.closing import ClosedTermError
from gradeapp.engine.grades.edits import change_subjects, remove_students, remove_subject
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.kinds import Kind, with_kind
from gradeapp.engine.grades.participation import Note, Status
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, NINE
from gradeapp.engine.grades.stages import Stage
from gradeapp.engine.grades.term import TermEdit
from gradeapp.reports.pages.blocks import TableBlock
from gradeapp.reports.pages.printed_cards import card_digest, out_of_date
from gradeapp.reports.pages.report_card import report_card
from gradeapp.wording.changes import change_lines
from tests.support.books import SUBJECT, cell, subject_edit, term_with

ALTERATIONS = {
    "mark": (lambda _term: TermEdit(cells={1: {1: Decimal(1)}}), ("P1", "90", "1")),
    "first entry": (lambda _term: TermEdit(cells={1: {3: Decimal(5)}}), ("P1", "", "5")),
    "status": (
        lambda _term: TermEdit(notes={SUBJECT: {1: Note(Status.NOT_COMPLETED)}}),
        ("Status", "", "Not completed"),
    ),
    "newcomer": (lambda _term: TermEdit(students={9: Student(name="New")}), ("Student added", "", "")),
    "name": (lambda _term: TermEdit(students={1: Student(name="Kim")}), ("Name", "S1", "Kim")),
    "removal": (lambda term: remove_students(term, [1]), ("Student removed", "", "")),
    "subject": (lambda term: remove_subject(term, SUBJECT), ("Subject removed", "", "")),
    "credits": (lambda term: change_subjects(term, [SUBJECT], "", credits=Decimal(3)), ("Credits", "1", "3")),
}


@pytest.fixture
def closed(document):
    document.edit(subject_edit([[90], [80], [None]]))
    document.set_stage(1, Stage.CLOSED)
    document.reason_for = lambda concerns: "Appeal" if concerns else ""
    return document


@pytest.mark.parametrize(("make", "line"), ALTERATIONS.values(), ids=ALTERATIONS)
def test_an_alteration_is_refused_until_reopening_and_then_logged(closed, make, line):
    with pytest.raises(ClosedTermError):
        closed.edit(make(closed.term))
    closed.set_stage(1, Stage.REOPENED)
    closed.edit(make(closed.term))
    closed.close()
    again = Document(closed.path)
    again.close()
    assert (again.log, again.term.stage) == (closed.log, Stage.REOPENED)
    assert (change_lines(again.log[2], with_names=True), again.log[2].reason) == ([line], "Appeal")


def test_redo_and_removing_the_term_are_refused(closed):
    closed.set_stage(1, Stage.REOPENED)
    closed.edit(change_subjects(closed.term, [SUBJECT], "", rule=Rule.NEIS))
    closed.step_gradebook(back=True)
    closed.set_stage(1, Stage.CLOSED)
    with pytest.raises(ClosedTermError):
        closed.step_gradebook(back=False)
    with pytest.raises(ClosedTermError):
        closed.edit_gradebook(GradebookEdit(terms={1: None, 2: TermEdit()}))
    assert closed.term.subjects[SUBJECT].rule is Rule.SUNEUNG


def test_the_terms_name_and_other_terms_can_still_change(closed):
    closed.edit(TermEdit(details=replace(closed.term.details, name="Spring")))
    closed.edit_gradebook(GradebookEdit(terms={2: subject_edit([[1]])}))
    terms = closed.gradebook.terms
    assert (terms[1].details.name, terms[1].stage, terms[2].stage) == ("Spring", Stage.CLOSED, Stage.OPEN)


def test_reverting_is_refused_too_and_never_recalls_a_card(document):
    document.edit(subject_edit([[90], [80]]))
    document.snapshot(Occasion.IMPORT)
    (snapshot,) = document.snapshots()
    document.edit(TermEdit(cells={1: {1: Decimal(70)}}))
    document.note_printed(1, {1: card_digest(document.term, 1)})
    document.set_stage(1, Stage.CLOSED)
    with pytest.raises(ClosedTermError):
        document.revert(snapshot)
    document.set_stage(1, Stage.REOPENED)
    document.revert(snapshot, reason="Wrong file")()
    assert (document.term.stage, list(out_of_date(document.term, [1, 2]))) == (Stage.REOPENED, [1])
    assert (document.log[-1].new, document.log[-1].reason) == (90, "Wrong file")


@pytest.mark.parametrize("scale", [FIVE, NINE])
def test_a_digest_depends_on_the_figures_alone(scale):
    english = term_with([[90], ["병결"]], scale=scale)
    digests = [card_digest(english, student) for student in (1, 2)]
    i18n.set_language("ko")
    korean = term_with([[90.0], ["병결"]], scale=scale)
    korean.school = replace(korean.school, names_hidden=True)
    assert [card_digest(korean, student) for student in (1, 2)] == digests


def card_cells(term, student):
    tables = [block for block in report_card(term, student).blocks if isinstance(block, TableBlock)]
    return [column.text(row) for table in tables for row in table.rows for column in table.columns]


@pytest.mark.parametrize("scale", [FIVE, NINE])
@pytest.mark.parametrize("kind", Kind)
def test_exactly_the_cards_that_would_differ_are_out_of_date(kind, scale):
    chance = Random(1)
    rows = [[chance.randint(30, 100), chance.randint(30, 100)] for _student in range(20)]
    term = term_with(rows, parts=((50, 100), (50, 100)), scale=scale)
    term.apply(TermEdit(subjects={SUBJECT: with_kind(term.subjects[SUBJECT], kind)}))
    for student, mark in enumerate([rows[0][0] + 1, 0, 100, "병결", 55], start=1):
        printed = {key: card_cells(term, key) for key in term.students}
        term.apply(TermEdit(printed={key: card_digest(term, key) for key in term.students}))
        term.apply(TermEdit(cells={1: {student: cell(mark)}}))
        differing = [key for key in term.students if card_cells(term, key) != printed[key]]
        assert list(out_of_date(term, term.students)) == differing
