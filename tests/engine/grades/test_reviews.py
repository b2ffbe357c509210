from dataclasses import replace
from decimal import Decimal

from gradeapp.engine.grades import comparing, edits, reviews
from gradeapp.engine.grades.marks import TypedRank
from gradeapp.engine.grades.participation import Note, Status
from gradeapp.engine.grades.reviews import Edge, Move
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import Scale
from gradeapp.engine.grades.subject import Grading, Source, Subject
from gradeapp.engine.grades.term import Term, TermEdit
from tests.support.books import SUBJECT, term_with

HALVES = Scale(labels=("A", "B"), limits=(Decimal(50), Decimal(100)))
TOP_QUARTER = Scale(labels=("A", "B"), limits=(Decimal(25), Decimal(100)))


def test_the_first_rule_to_compare_with_is_another():
    assert comparing.usual_rival(Rule.NEIS) is Rule.SUNEUNG
    assert comparing.usual_rival(Rule.PERCENT) is Rule.NEIS


def test_scores_under_another_scale_leave_out_whoever_is_left_out():
    term = term_with([(90,), (80,), (70,), (60,), (99,)], scale=HALVES)
    term.apply(TermEdit(notes={SUBJECT: {5: Note(Status.LEFT_OUT)}}))
    other = replace(term.subjects[SUBJECT], scale=TOP_QUARTER)
    assert comparing.students_moved_by(term, SUBJECT, other) == [Move(student=2, before="A", after="B")]


def test_typed_ranks_under_another_rule():
    term = Term()
    term.apply(edits.start_rank_table(term, ["Art"], 255))
    term.apply(TermEdit(cells={1: {1: TypedRank("30"), 2: TypedRank("1"), 3: TypedRank("999")}}))
    other = replace(term.subjects[1], rule=Rule.NEIS)
    assert comparing.students_moved_by(term, 1, other) == [Move(student=1, before="2", after="3")]


def test_a_frequency_table_under_another_scale():
    frequencies = ((Decimal(90), 10), (Decimal(80), 10), (Decimal(70), 20))
    subject = Subject("Art", source=Source.FREQUENCIES, frequencies=frequencies, scale=HALVES)
    term = Term()
    term.apply(TermEdit(subjects={1: subject}))
    (move,) = comparing.scores_moved_by(term, 1, replace(subject, scale=TOP_QUARTER))
    assert (move.score, move.place.rank, move.place.tied, move.before, move.after) == (80, 11, 10, "A", "B")


def test_close_calls_are_either_side_of_a_boundary_best_first():
    term = term_with([(60,), (70,), (80,), (90,)], scale=HALVES)
    calls = [(call.student, call.grade, call.edges) for call in reviews.close_calls(term.results(SUBJECT))]
    assert calls == [(3, "A", [Edge.LAST_IN_GRADE]), (2, "B", [Edge.FIRST_IN_GRADE])]


def test_classes_are_in_order_and_count_only_those_with_a_grade():
    term = term_with([(90,), (90,), (10,), (20,), (5,), (1,)], scale=HALVES)
    classes = ["10", "10", "2", "2", "2", "2"]
    students = {key: Student(class_name=name) for key, name in enumerate(classes, 1)}
    term.apply(TermEdit(students=students, notes={SUBJECT: {6: Note(Status.NOT_COMPLETED)}}))
    found = reviews.by_class(term.results(SUBJECT), term.students)
    assert [(each.name, each.statistics.median, each.grades) for each in found] == [
        ("2", 10, [1, 2]),
        ("10", 90, [2, 0]),
    ]


def test_no_tie_lies_across_a_fixed_cut():
    term = term_with([(95,)] * 20, grading=Grading.FIXED)
    assert reviews.close_calls(term.results(SUBJECT)) == []
