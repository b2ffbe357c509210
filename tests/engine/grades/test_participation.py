import random
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradeapp.engine.grades.marks import CreditedMark, Policy
from gradeapp.engine.grades.outcome import ranked_outcome
from gradeapp.engine.grades.participation import Note, Status
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule, ladder
from gradeapp.engine.grades.scales import FIVE, NINE
from gradeapp.engine.grades.term import TermEdit
from tests.support.books import SUBJECT, term_with


def test_only_a_raw_score_under_40_is_flagged():
    results = term_with([[40], [39.5], [39.49], [41], [0]], common=True).results(SUBJECT)
    assert results.under_minimum == [3, 5]
    assert term_with([[10]]).results(SUBJECT).under_minimum == []


@pytest.mark.parametrize(("scale", "largest"), [(NINE, 13), (FIVE, 5)])
def test_the_largest_class_that_may_print_a_dot(scale, largest):
    def best_label(size):
        term = term_with([[score] for score in range(size)], scale=scale, small_class_dot=True)
        return term.outcome(SUBJECT, size).label

    assert (best_label(largest), best_label(largest + 1)) == ("·", "1")


@given(st.lists(st.sampled_from([0, 1, 2, 3, "결시", "미이수", "전출", "", None]), max_size=12))
def test_a_plain_column_is_sorted_out_as_a_weighted_one_is(cells):
    rows = [[cell] for cell in cells]
    plain = term_with(rows).results(SUBJECT)
    weighted = term_with(rows, [(100, 100)]).results(SUBJECT)
    assert (plain.keys, plain.left_out) == (weighted.keys, weighted.left_out)
    assert (plain.not_completed, plain.cohort.size) == (weighted.not_completed, weighted.cohort.size)


PART_KINDS = (
    [(None, None)],
    [(100, 20)],
    [(None, None), (0, 10)],
    [(0, 10), (100, 30)],
    [(30, 100), (70, 30), (0, 10)],
    [(20, 7), (30, 100), (50, 3)],
)
ODD_CELLS = (None, "", "결시", "미이수", "전출", CreditedMark(Policy.BELOW_LOWEST))


def random_term(chance):
    parts = chance.choice(PART_KINDS)
    columns = []
    for _part in parts:
        marks = chance.choice([(0, 1, 2.5, -0.125)] * 3 + [(None,)])  # the last is a part that is to come
        odd_share = chance.choice([0, 0.2])
        columns.append([chance.choice(ODD_CELLS if chance.random() < odd_share else marks) for _row in range(8)])
    tie_breaks = chance.choice([(), ((len(parts),),), ((1,), (1, 2))])
    term = term_with(list(zip(*columns, strict=True)), parts, tie_breaks=tie_breaks)
    leaver = {chance.randint(1, 8): Student(left=True)}
    note = {chance.randint(1, 9): Note(status=chance.choice(list(Status)))}
    term.apply(TermEdit(students=leaver, notes={SUBJECT: note}))
    return term


def test_whole_columns_are_sorted_out_as_they_are_student_by_student(monkeypatch):
    def sorted_out(seed):
        found = random_term(random.Random(seed)).results(SUBJECT)
        return list(found.keys.items()), found.left_out, found.pending, found.not_taking, found.not_completed

    by_column = [sorted_out(seed) for seed in range(600)]
    monkeypatch.setattr("gradeapp.engine.grades.results.plain_keys", lambda *_arguments, **_named: {})
    assert by_column == [sorted_out(seed) for seed in range(600)]


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("size", [5, 37])
def test_a_score_gets_the_grade_that_its_rank_would_get_if_typed(rule, size):
    term = term_with([[score // 3] for score in range(size)], rule=rule, small_class_dot=True)
    for student in term.students:
        outcome = term.outcome(SUBJECT, student)
        assert outcome == ranked_outcome(term.subjects[SUBJECT], outcome.standing)._replace(score=(student - 1) // 3)


@pytest.mark.parametrize("rule", Rule)
def test_every_rule_grades_every_rank_and_says_why(rule):
    steps = ladder(rule, NINE, 37)
    assert steps.last_rank(Decimal(100)) >= 37
    for rank in range(1, 38):
        assert f"grade {NINE.labels[steps.index(rank)]}" in " ".join(steps.working(rank, 1))
