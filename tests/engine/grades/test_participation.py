from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradeapp.engine.grades.rules import Rule, ladder
from gradeapp.engine.grades.scales import FIVE, NINE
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


@pytest.mark.parametrize("rule", Rule)
def test_every_rule_grades_every_rank_and_says_why(rule):
    steps = ladder(rule, NINE, 37)
    assert steps.last_rank(Decimal(100)) >= 37
    for rank in range(1, 38):
        assert f"grade {NINE.labels[steps.index(rank)]}" in " ".join(steps.working(rank, 1))
