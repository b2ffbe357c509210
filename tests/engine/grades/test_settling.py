from decimal import Decimal

import pytest

from gradeapp.engine.grades import settling
from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.crediting import Crediting
from gradeapp.engine.grades.marks import CreditedMark, Policy
from gradeapp.engine.grades.participation import Note, Status
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.school import School
from gradeapp.errors import InputError
from tests.support.books import SUBJECT, term_with


def subject_out_of(*maximums):
    return term_with([], parts=[(10, maximum) for maximum in maximums]).subjects[SUBJECT]


@pytest.mark.parametrize(
    ("reason", "rate"),
    [("질병결", 80), ("병결", 80), ("질병결시", 80), ("질병결석", 80), ("질병 결석", 80), ("인정결", 100), ("", 100)],
)
def test_illness_is_credited_at_80_percent(reason, rate):
    assert settling.usual_rate(School(), settling.reason_missed(Absence(reason))) == rate


def test_the_reason_outlives_a_credit():
    assert settling.reason_missed(CreditedMark(Policy.BELOW_LOWEST, reason="병결")) == "병결"


@pytest.mark.parametrize("rate", [None, Decimal("-0.1"), Decimal("100.1")])
def test_an_impossible_rate_is_refused(rate):
    with pytest.raises(InputError, match="from 0 to 100"):
        settling.checked_rate(rate)


def test_the_ends_of_the_range_are_rates():
    assert [settling.checked_rate(Decimal(rate)) for rate in (0, 100)] == [0, 100]


@pytest.mark.parametrize(("maximums", "reference"), [((20, 100, 100, 100), 2), ((20, 30, 100), 1), ((100,), None)])
def test_the_reference_exam_is_one_with_the_same_maximum(maximums, reference):
    subject = subject_out_of(*maximums)
    assert settling.usual_reference(subject, subject.parts[-1]) == reference


def test_a_lone_exam_has_nothing_to_refer_to():
    assert settling.possible_policies(subject_out_of(100)) == [Policy.BELOW_LOWEST, Policy.TYPED]
    assert settling.possible_policies(subject_out_of(100, 100)) == list(Policy)


@pytest.mark.parametrize(
    ("rows", "policy", "mark"),
    [
        ([(18, None), (10, 50)], Policy.BY_REFERENCE, 72),
        ([(15, None), (5, 50)], Policy.BY_MEANS, 60),
        ([(20, None), (0, 90)], Policy.BY_MEANS, 100),
        ([(0, None), (0, 50)], Policy.BY_MEANS, None),
        ([("결시", None), (5, 50)], Policy.BY_REFERENCE, None),
        ([(1, None), (5, 50), (5, 30)], Policy.BELOW_LOWEST, 29),
        ([(1, None), (5, 0)], Policy.BELOW_LOWEST, 0),
        ([(1, None)], Policy.BELOW_LOWEST, None),
    ],
)
def test_credited_marks(rows, policy, mark):
    term = term_with(rows, parts=[(20, 20), (80, 100)])
    subject = term.subjects[SUBJECT]
    credit = CreditedMark(policy, reference=1, rate=Decimal(80))
    assert Crediting(subject, term.cells).mark(subject.parts[1], 1, credit) == mark


def test_settling_records_the_mark_the_note_and_leaving():
    term = term_with([("결시",), (70,)])
    note = Note(Status.LEFT_OUT, remark="abroad")
    term.apply(settling.settle(term, SUBJECT, 1, cells={1: Decimal(50)}, note=note, left_school=True))
    assert (term.cell(1, 1), term.note(SUBJECT, 1), term.student(1).left) == (50, note, True)
    term.apply(settling.settle(term, SUBJECT, 1, cells={}, note=Note(), left_school=False))
    assert (term.notes[SUBJECT], term.student(1)) == ({}, Student(name="S1"))
