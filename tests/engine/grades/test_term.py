import statistics
from collections import Counter
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.edits import replace_subjects
from gradeapp.engine.grades.marks import CreditedMark, Policy
from gradeapp.engine.grades.participation import Given, Note, Status
from gradeapp.engine.grades.reviews import boundaries, moved
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, KOREAN_HISTORY, NINE, THREE_LEVELS
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.statistics import Statistics, percentile
from gradeapp.engine.grades.subject import Grading
from gradeapp.engine.grades.term import TermEdit
from gradeapp.engine.numbers import parse_number, round_half_up
from gradeapp.errors import InputError
from gradeapp.wording.entries import cautions, entry
from gradeapp.wording.explain import explain_student
from tests.support import by_hand
from tests.support.books import SUBJECT, term_with

TWO_EXAMS = ((50, 100), (50, 100))


def test_the_worked_total():
    term = term_with([[94.7, 97.2, 8, 9, 8, 10]], [(30, 100), (30, 100), *[(10, 10)] * 4])
    found = entry(term, SUBJECT, 1)
    assert (found.score, found.raw_score, found.achievement) == (Decimal("92.57"), 93, "A")


def test_totals_that_floats_would_split_are_tied():
    assert 70 * 0.3 + 77 * 0.3 != 71 * 0.3 + 76 * 0.3
    term = term_with([[70, 77], [71, 76]], [(30, 100), (30, 100)])
    assert [term.outcome(SUBJECT, student).standing for student in (1, 2)] == [Standing(1, 2, 2)] * 2


@given(st.data(), st.lists(st.tuples(st.integers(1, 60), st.sampled_from([3, 7, 15, 100])), min_size=2, max_size=4))
def test_totals_and_tie_breaks_match_brute_force(data, parts):
    marks = st.tuples(*(st.sampled_from([0, 0.1, 1, 2.95, top]) for _weight, top in parts))
    rows = data.draw(st.lists(marks, min_size=1, max_size=25))
    groups = data.draw(st.lists(st.sets(st.integers(1, len(parts)), min_size=1).map(tuple), max_size=2))
    term = term_with(rows, parts, tie_breaks=tuple(groups), rule=Rule.NEIS)
    shares = [
        [Fraction(str(mark)) / top * weight for mark, (weight, top) in zip(row, parts, strict=True)] for row in rows
    ]
    keys = [(by_hand.half_up(sum(own), 2), *(sum(own[at - 1] for at in group) for group in groups)) for own in shares]
    for student, key in enumerate(keys, 1):
        outcome, (rank, tied) = term.outcome(SUBJECT, student), by_hand.place(key, keys)
        assert (outcome.score, outcome.standing) == (key[0], (rank, len(rows), tied))
        assert outcome.grade == by_hand.grade_index("neis", by_hand.NINE, rank, tied, len(rows))


@given(
    st.lists(st.tuples(st.integers(1, 100), st.integers(0, 100)), min_size=1, max_size=12),
    st.integers(0, 100),
    st.sampled_from([Policy.BY_MEANS, Policy.BY_REFERENCE, Policy.BELOW_LOWEST]),
    st.sampled_from([80, 100]),
)
def test_credited_marks_match_brute_force(sat, reference, policy, rate):
    term = term_with([*sat, (reference, CreditedMark(policy, reference=1, rate=Decimal(rate)))], TWO_EXAMS)
    first_mean = Fraction(sum(row[0] for row in sat) + reference, len(sat) + 1)
    second_mean = Fraction(sum(row[1] for row in sat), len(sat))
    exact = {
        Policy.BY_MEANS: reference * second_mean / first_mean * rate / 100,
        Policy.BY_REFERENCE: Fraction(reference * rate, 100),
        Policy.BELOW_LOWEST: min(row[1] for row in sat) - 1,
    }[policy]
    results = term.results(SUBJECT)
    assert results.credited[2, len(sat) + 1] == min(max(by_hand.half_up(exact, 2), 0), 100)
    assert (results.cohort.size, results.provisional) == (len(sat) + 1, False)


def test_a_reference_on_another_maximum_is_scaled():
    term = term_with([[18, CreditedMark(Policy.BY_REFERENCE, reference=1)]], [(40, 20), (60, 100)])
    assert term.results(SUBJECT).credited[2, 1] == 90


def test_a_credit_that_cannot_be_worked_out_is_not_a_zero():
    term = term_with(
        [[80, 80, 80], ["결시", CreditedMark(Policy.BY_REFERENCE, reference=1), 70]], [*TWO_EXAMS, (10, 100)]
    )
    assert [part.key for part in term.results(SUBJECT).pending[2]] == [1, 2]


def test_who_counts():
    rows = [
        [90, 90],
        ["결시", ""],
        [80, "질병결"],
        [70, "전출"],
        [60, 60],
        [50, None],
        [None, None],
        [40, "미이수"],
        [30, 30],
    ]
    term = term_with(rows, TWO_EXAMS)
    term.apply(
        TermEdit(
            students={key: Student(name=f"S{key}", left=True) for key in (5, 6)},
            notes={SUBJECT: {9: Note(Status.TRANSFERRED, given=Given("88", grade="3", standing="40/200"))}},
        )
    )
    results = term.results(SUBJECT)
    assert sorted(results.keys) == [1, 5]
    assert results.left_out == {2: Absence("결시"), 4: Absence("전출"), 6: Absence()}
    assert list(results.pending) == [3]
    assert (results.cohort.size, term.outcome(SUBJECT, 8).label) == (3, "·")
    assert entry(term, SUBJECT, 7) is None
    assert (entry(term, SUBJECT, 9).standing_text, term.average(9)) == ("40/200", 3)
    assert "S3" in cautions(term, SUBJECT)[0]
    assert "S3" not in entry(term, SUBJECT, 1).remarks


def test_non_completion_keeps_its_place_but_is_in_no_grade():
    term = term_with([[90], [80], [70]])
    term.apply(TermEdit(notes={SUBJECT: {1: Note(Status.NOT_COMPLETED)}}))
    assert term.outcome(SUBJECT, 2).standing == (2, 3, 1)
    assert sum(band.students for band in term.results(SUBJECT).cohort.bands) == 2


@pytest.mark.parametrize(
    ("scale", "size", "dotted"), [(NINE, 13, True), (NINE, 14, False), (FIVE, 5, True), (FIVE, 6, False)]
)
def test_small_classes(scale, size, dotted):
    term = term_with([[score] for score in range(size)], scale=scale, small_class_dot=True)
    assert (term.outcome(SUBJECT, 1).label == "·", term.average(1) is None) == (dotted, dotted)


def test_achievement_comes_from_the_raw_score():
    rows = [[89.5], [89.49], [59.5], [39.4]]
    assert [term_with(rows).results(SUBJECT).achievement(key) for key in (1, 2, 3, 4)] == list("ABDE")
    assert [term_with(rows, levels=THREE_LEVELS).results(SUBJECT).achievement(key) for key in (2, 3, 4)] == list("ABC")
    assert term_with(rows, common=True).results(SUBJECT).under_minimum == [4]
    assert term_with([[415], [90]]).results(SUBJECT).achievement(2) == ""


@pytest.mark.parametrize(
    ("settings", "labels", "average"),
    [
        ({"grading": Grading.FIXED}, ["1", "2", "6"], 1),
        ({"grading": Grading.FIXED, "cuts": KOREAN_HISTORY}, ["1", "1", "1"], 1),
        ({"grading": Grading.PASS_FAIL}, ["P", "P", "F"], None),
        ({"grading": Grading.ACHIEVEMENT}, ["A", "A", "E"], None),
    ],
)
def test_grading_without_ranks(settings, labels, average):
    term = term_with([[90], [89.9], [40]], **settings)
    assert ([term.outcome(SUBJECT, key).label for key in (1, 2, 3)], term.average(1)) == (labels, average)


def test_the_average_is_weighted_by_credits():
    term = term_with([[90], [10]], credits=Decimal(4))
    other = replace(term.subjects[SUBJECT], name="B", credits=Decimal(3), grading=Grading.FIXED)
    term.apply(TermEdit(subjects={200: other}))
    assert str(term.average(2)) == "6.71"  # (4 × 5 + 3 × 9) ÷ 7


@given(
    st.lists(st.integers(0, 40).map(lambda quarters: Decimal(quarters) / 4), min_size=1, max_size=20),
    st.sampled_from([50, 100]),
)
def test_statistics_match_the_standard_library(scores, centre):
    made = Statistics(Counter(scores))
    with localcontext(prec=80):
        mean, deviation = statistics.mean(scores), statistics.pstdev(scores)
        assert made.mean() == mean.quantize(Decimal("0.1"), ROUND_HALF_UP)
        assert made.deviation(2) == deviation.quantize(Decimal("0.01"), ROUND_HALF_UP)
        assert made.median == statistics.median(scores)
        for score in scores:
            exact = centre + (score - mean) / deviation * centre / 5 if deviation else Decimal(centre)
            assert made.standard_score(score, centre) == by_hand.half_up(round(exact, 40))


def test_percentile_and_ranking_by_standard_score():
    assert [percentile(Standing(*place)) for place in ((1, 100, 1), (1, 100, 100), (100, 100, 1))] == [100, 50, 1]
    term = term_with([[0], [100], [100.1]], standard_centre=50, ranks_standard_scores=True)
    assert (term.outcome(SUBJECT, 2).standing.tied, entry(term, SUBJECT, 3).score) == (2, Decimal("100.1"))


def test_one_correction_moves_others():
    term = term_with([[score] for score in range(100, 75, -1)])
    before = term.results(SUBJECT)
    term.apply(TermEdit(cells={1: {2: Decimal(101)}}))
    assert moved(before, term.results(SUBJECT)) == [(1, "1", "2"), (2, "2", "1")]


def test_boundaries_and_straddling_ties():
    term = term_with([[100]] * 3 + [[score] for score in range(47)], rule=Rule.NEIS)
    assert boundaries(term.results(SUBJECT))[:2] == [((100,), True), ((100, 46), False)]


def test_a_grade_explains_itself_from_the_marks():
    credit = CreditedMark(Policy.BY_MEANS, reference=1, rate=Decimal(80))
    term = term_with(
        [[80, 60], [60, 80], [100, credit], [70, 70], [70, 70]], TWO_EXAMS, tie_breaks=((2,),), rule=Rule.NEIS
    )
    assert (
        explain_student(term, SUBJECT, 3)[1]
        == "P2 was missed and is credited with 73.68: P1 100 × (mean 70 ÷ mean 76) × 80%."
    )
    assert explain_student(term, SUBJECT, 4)[:9] == [
        "P1: 70 ÷ 100 × 50 = 35",
        "P2: 70 ÷ 100 × 50 = 35",
        "The total is 70, so the raw score is 70 and the achievement level C.",
        "4 students have 70. The tie-breaks order them: P2 (70).",
        "The tie-break P2 decided: behind rank 2, with 70 against 80.",
        "The tie-break P2 decided: ahead of rank 5, with 70 against 60.",
        "70 is rank 3 of 5, with 2 tied.",
        "The 2 tied students straddle a boundary, so their middle rank counts: 3 + (2 − 1) ÷ 2 = 3.5.",
        "3.5 × 100 ÷ 5 = 70%; grade 6 covers over 60% up to 77%.",
    ]


def test_rounding_is_half_up():
    assert [str(round_half_up(Decimal(text), 2)) for text in ("0.125", "2.675", "-0.125", "3")] == [
        "0.13",
        "2.68",
        "-0.13",
        "3.00",
    ]


@pytest.mark.parametrize("text", ["nan", "inf", "1_000", "8²", "1e31", "1" * 31, "1e-30", "", "٣"])
def test_what_is_not_a_number(text):
    with pytest.raises(InputError):
        parse_number(text)


def test_a_credit_goes_with_the_part_that_it_rests_on():
    term = term_with([[70, 90], [50, 50]], TWO_EXAMS)
    term.apply(TermEdit(cells={1: {1: CreditedMark(Policy.BY_REFERENCE, "병결", 2)}}))
    subject = term.subjects[SUBJECT]
    term.apply(replace_subjects(term, {SUBJECT: replace(subject, parts=subject.parts[:1])}, ""))
    term.apply(TermEdit(subjects={SUBJECT: subject}, cells={2: {1: Decimal(10), 2: Decimal(10)}}))
    assert (term.cell(1, 1), list(term.results(SUBJECT).pending)) == (Absence("병결"), [1])


def test_a_mark_that_only_breaks_ties_is_needed_only_in_a_tie():
    term = term_with([[95, ""], [80, ""], [80, 5], [70, 9]], ((100, 100), (0, 10)), tie_breaks=((2,),))
    results = term.results(SUBJECT)
    assert (term.outcome(SUBJECT, 1).standing, list(results.pending)) == (Standing(1, 3, 1), [2])
    assert "95 is rank 1 of 3." in str(explain_student(term, SUBJECT, 1))
    assert not term_with([[80, ""], [80, 5]], ((100, 100), (0, 10))).results(SUBJECT).pending


def test_a_lost_tie_break_is_explained_by_the_students_own_mark():
    term = term_with([[90, 98], [98, 90], *[[50, 50]] * 8], TWO_EXAMS, tie_breaks=((2,),), rule=Rule.NEIS, scale=FIVE)
    words = " ".join(explain_student(term, SUBJECT, 2))
    assert ("order them: P2 (90)." in words, "cutoff" in words, term.outcome(SUBJECT, 2).label) == (True, False, "2")
