import csv
from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradeapp.engine import Cohort, Rule, Scale, Standing, grade
from gradeapp.engine.grades.rules import ladder
from gradeapp.engine.grades.scales import FIVE, NINE
from gradeapp.engine.grades.typed_ranks import parse_standing
from gradeapp.errors import InputError
from tests.support import by_hand

own_scales = st.sets(st.integers(1, 999), min_size=1, max_size=6).map(
    lambda tenths: Scale(tuple("ABCDEFG"[: len(tenths) + 1]), tuple(Decimal(n) / 10 for n in [*sorted(tenths), 1000]))
)
scales = st.sampled_from([NINE, FIVE]) | own_scales


def cohort(scores, *settings):
    return Cohort(Counter(map(Decimal, scores)), *settings)


def counts(scores, *settings):
    return [band.students for band in cohort(scores, *settings).bands]


@pytest.mark.parametrize(
    ("size", "ranks", "grades"),
    [(255, [30, 37, 50, 7, 35], "23313"), (255, [1] * 5, "11111"), (100, by_hand.NINE, "123456789")],
)
def test_percent_examples(size, ranks, grades):
    assert "".join(grade(Standing(rank, size)).label for rank in ranks) == grades


def test_suneung_examples():
    assert counts(range(1, 101)) == [4, 7, 12, 17, 20, 17, 12, 7, 4]
    assert counts([100] * 100) == [100] + [0] * 8
    bands = cohort([100] * 11 + [99] + list(range(88))).bands
    assert [(band.cutoff, band.students) for band in bands[:2]] == [(100, 11), (100, 0)]
    assert cohort([100] * 11 + [99] + list(range(88))).places[Decimal(99)].grade == 2


def test_suneung_compares_exactly():
    first = Cohort({Decimal(66): 291, Decimal(65): 166, Decimal(50): 7279 - 457}).bands[0]
    assert (first.cutoff, first.students) == (65, 457)


def test_neis_examples_without_ties():
    assert counts(range(178), Rule.NEIS, NINE) == [7, 13, 21, 30, 36, 30, 21, 13, 7]
    assert counts(range(178), Rule.NEIS, FIVE) == [18, 43, 56, 43, 18]


@pytest.mark.parametrize(
    ("scale", "size", "rank", "tied", "label"),
    [(NINE, 96, 1, 7, "2"), (NINE, 130, 2, 6, "1"), (FIVE, 96, 1, 19, "2"), (FIVE, 120, 2, 15, "1")],
)
def test_neis_examples_with_ties(scale, size, rank, tied, label):
    assert grade(Standing(rank, size, tied), Rule.NEIS, scale).label == label


def test_neis_official_head_counts(real_data):
    rows = list(csv.reader((real_data / "neis" / "headcounts.csv").read_text().splitlines()))[1:]
    assert len(rows) == 200
    for scale, size, *official in rows:
        assert counts(range(int(size)), Rule.NEIS, Scale.parse(scale)) == [int(n) for n in official if n]


def test_the_rules_disagree():
    assert [grade(Standing(30, 255), rule).label for rule in (Rule.PERCENT, Rule.NEIS)] == ["2", "3"]
    assert [grade(Standing(1, 100, 11), rule).label for rule in (Rule.SUNEUNG, Rule.NEIS)] == ["1", "2"]
    differ = [
        ladder(Rule.PERCENT, NINE, size).index(rank) != ladder(Rule.NEIS, NINE, size).index(rank)
        for size in range(10, 401)
        for rank in range(1, size + 1)
    ]
    assert round(1000 * sum(differ) / len(differ)) == 62


@given(st.lists(st.integers(0, 25), min_size=1, max_size=70), st.sampled_from(Rule), scales)
def test_every_rule_matches_brute_force(scores, rule, scale):
    places = cohort(scores, rule, scale).places
    for score in set(scores):
        rank, tied = by_hand.place(score, scores)
        assert places[Decimal(score)] == (rank, tied, by_hand.grade_index(rule, scale.limits, rank, tied, len(scores)))


@given(st.lists(st.integers(0, 25), min_size=1, max_size=70), scales)
def test_a_suneung_cutoff_is_the_highest_score_that_its_share_reaches(scores, scale):
    for band, limit in zip(cohort(scores, Rule.SUNEUNG, scale).bands, scale.limits, strict=True):
        assert band.cutoff == max(s for s in scores if sum(other >= s for other in scores) * 100 >= limit * len(scores))


@given(st.integers(1, 120), st.data(), st.sampled_from(Rule), scales)
def test_the_rank_that_reaches_a_better_grade(size, data, rule, scale):
    rank = data.draw(st.integers(1, size))
    tied = data.draw(st.integers(1, size - rank + 1))
    grades = {other: by_hand.grade_index(rule, scale.limits, other, tied, size) for other in range(1, rank + 1)}
    better = [other for other, index in grades.items() if index < grades[rank]]
    assert ladder(rule, scale, size).better_rank(rank, tied) == max(better, default=None)


@given(st.lists(st.integers(0, 25), min_size=1, max_size=50), st.integers(0, 52), st.sampled_from(Rule))
def test_what_a_score_would_get_agrees_with_the_cutoffs(scores, halves, rule):
    made, score = cohort(scores, rule), Decimal(halves) / 2
    (place,) = made.places_of(score)
    reached = [at for at, band in enumerate(made.bands) if band.students and score >= band.cutoff]
    assert place.rank == by_hand.place(score, scores)[0]
    if score <= max(scores):
        assert place.grade == (reached[0] if reached else 8)
    else:
        assert place.grade <= reached[0]


def test_stanine_counts_down():
    assert grade(Standing(1, 100), scale=Scale.parse("stanine")).label == "9"


@pytest.mark.parametrize("text", ["7", "A:30,B:20,C:100", "A:30,B:90", "A:0,B:100", "A:50,A:100", "A:x,B:100", "A:100"])
def test_bad_scales_are_refused(text):
    with pytest.raises(InputError):
        Scale.parse(text)


@pytest.mark.parametrize(
    ("text", "standing"),
    [("30", (30, 255, 1)), ("4(15)", (4, 255, 15)), (" ４（15） / 532", (4, 532, 15)), ("7등", (7, 255, 1))],
)
def test_typed_ranks(text, standing):
    assert parse_standing(text, 255) == standing


@pytest.mark.parametrize("text", ["0", "256", "250(7)", "3(0)", "2.5", "-1", "x", "3/0"])
def test_impossible_ranks(text):
    with pytest.raises(InputError):
        parse_standing(text, 255)
