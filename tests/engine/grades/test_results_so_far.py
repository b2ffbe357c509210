import random
from decimal import Decimal
from fractions import Fraction
from math import floor

import pytest

from gradeapp.engine.grades.marks import TypedRank
from gradeapp.engine.grades.prospects import Foregone, Risk, mark_needed, risk
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.scales import FIVE, NINE
from gradeapp.engine.grades.subject import Grading, Part, Source, Subject
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.wording.averages import average_text
from tests.support.books import SUBJECT, term_with

PLAN = [(30, 100), (10, 10), (60, 100)]


def test_90_and_90_after_40_percent_of_the_term_is_an_a():
    results = term_with([[90, 9, None], [50, 5, ""]], PLAN).results(SUBJECT)
    assert (results.score(1), results.projected(1), results.raw_score(1), results.achievement(1)) == (36, 90, 90, "A")
    assert (results.is_estimate, results.pending, results.raw_figures[0]) == (True, {}, "70.0")
    assert dict(results.achievement_shares) == {"A": 50, "B": 0, "C": 0, "D": 0, "E": 50}


def test_a_subject_of_levels_alone_goes_by_the_projection_too():
    assert term_with([[90, 9, None]], PLAN, grading=Grading.ACHIEVEMENT).outcome(SUBJECT, 1).label == "A"


def test_one_mark_makes_a_part_held():
    results = term_with([[90, 9, 1], [50, 5, None]], PLAN).results(SUBJECT)
    assert (results.is_estimate, list(results.pending)) == (False, [2])


def test_at_risk_is_under_the_floor_and_near_is_within_ten():
    results = term_with([[score, None] for score in (39.48, 39.5, 49.4, 49.5)], [(50, 100), (50, 100)]).results(SUBJECT)
    assert [risk(results, student) for student in (1, 2, 3, 4)] == [Risk.UNDER, Risk.NEAR, Risk.NEAR, None]


@pytest.mark.parametrize(("cut", "needed"), [(40, Decimal("36.65")), (80, Foregone.OUT_OF_REACH), (29, Foregone.SAFE)])
def test_the_mark_needed(cut, needed):
    term = term_with([[28.5, None]], [(70, 70), (30, 100)])
    assert mark_needed(term, SUBJECT, 1, Decimal(cut)) == needed


def searched(earned, weight, maximum, cut):
    for hundredths in range(maximum * 100 + 1):
        total = Fraction(floor((earned + Fraction(hundredths, 100) * weight / maximum) * 100 + Fraction(1, 2)), 100)
        if floor(total + Fraction(1, 2)) >= cut:
            return Decimal(hundredths) / 100 if hundredths else Foregone.SAFE
    return Foregone.OUT_OF_REACH


@pytest.mark.parametrize("seed", range(40))
def test_the_mark_needed_matches_a_search_over_all_marks(seed):
    chance = random.Random(seed)
    weight, maximum = chance.choice([15, 30, 35, 55]), chance.choice([7, 20, 30])
    mark, cut = Decimal(chance.randint(0, 700)) / 10, Decimal(chance.randint(300, 800)) / 10
    term = term_with([[mark, None]], [(100 - weight, 70), (weight, maximum)])
    expected = searched(Fraction(mark) * (100 - weight) / 70, weight, maximum, cut)
    assert mark_needed(term, SUBJECT, 1, cut) == expected


def test_those_who_did_not_complete_are_inside_the_e_share():
    totals = (95, 92, 85, 82, 75, 72, 65, 55)
    rows = [*([total, total] for total in totals), [35, "미이수"], ["미이수", "미이수"]]
    results = term_with(rows, [(50, 100), (50, 100)]).results(SUBJECT)
    assert [str(share) for _level, share in results.achievement_shares] == ["20.0", "20.0", "20.0", "10.0", "30.0"]


def test_the_schools_own_floor_gives_an_achievement_that_keeps_its_grade():
    term = term_with([[90], [35], [34.5], [34.4]], floor=Decimal("34.7"), common=True)
    results = term.results(SUBJECT)
    assert [results.achievement(student) for student in (2, 3, 4)] == ["E", "E", "미도달"]
    assert (results.under_minimum, dict(results.achievement_shares)["E"]) == ([4], 75)
    assert term.outcome(SUBJECT, 4).standing.rank == 4


def test_a_leaver_counts_only_with_every_weighted_part():
    leavers = TermEdit(students={key: Student(left=True) for key in (2, 3)})
    finished = term_with(
        [[80, 80, 5], [80, 80, None], [80, None, 5]], [(50, 100), (50, 100), (0, 10)], tie_breaks=((3,),)
    )
    part_way = term_with([[80, None], [80, None]], [(50, 100), (50, 100)])
    for term in (finished, part_way):
        term.apply(leavers)
    assert (list(finished.results(SUBJECT).keys), list(finished.results(SUBJECT).left_out)) == ([1, 2], [3])
    assert list(part_way.results(SUBJECT).left_out) == [2]


def test_not_taking_a_subject_is_no_absence():
    results = term_with([[80, 70], ["", ""], ["결시", ""]], [(50, 100), (50, 100)]).results(SUBJECT)
    assert (results.members, results.not_taking, list(results.left_out)) == ([1, 3], {2}, [3])


def test_an_average_never_mixes_scales():
    term = Term()
    scales = {1: FIVE, 2: NINE}
    subjects = {key: Subject(f"S{key}", Source.RANKS, (Part(key),), scale=scale) for key, scale in scales.items()}
    term.apply(TermEdit(subjects=subjects, cells={1: {1: TypedRank("20/100")}, 2: {1: TypedRank("95/100")}}))
    assert (term.average(1), average_text(term, 1)) == (None, "2.00 (5 grades) · 8.00 (9 grades)")


def test_the_command_gives_the_projection_and_the_shares(run):
    marks = run.file("Name,Mid,Quiz\nA,90,9\nB,50,5\nC,,\n")
    (subject,) = run.json("grade", marks, "--part", "Mid=30/100", "--part", "Quiz=10/10")["subjects"]
    figures = [subject["students"][0][key] for key in ("score", "projected", "raw_score", "achievement")]
    assert figures == ["36", "90", "90", "A"]
    assert subject["achievement_shares"] == {"A": "50.0", "B": "0.0", "C": "0.0", "D": "0.0", "E": "50.0"}
    assert subject["left_out"] == [{"id": "", "name": "C", "reason": ""}]
