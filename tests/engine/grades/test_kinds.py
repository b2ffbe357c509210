from dataclasses import replace
from decimal import Decimal
from itertools import product

import pytest

from gradeapp.engine.grades.kinds import Kind, RankGrade, kind_of, parse_subject_mark, recorded, with_kind
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.scales import Cuts
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.errors import InputError

PART = Part(1)
PLAIN = Subject("과목", source=Source.SCORES, parts=(PART,))


@pytest.mark.parametrize(
    ("kind", "figures", "levels", "rank_grade"),
    [
        (Kind.COMMON, True, "ABCDE", RankGrade.GIVEN),
        (Kind.ELECTIVE, True, "ABCDE", RankGrade.GIVEN),
        (Kind.NO_RANK_GRADE, True, "ABCDE", RankGrade.DOT),
        (Kind.ARTS, False, "ABC", RankGrade.NONE),
        (Kind.CAREER, True, "ABC", RankGrade.NONE),
    ],
)
def test_each_kind_records_what_the_guideline_says(kind, figures, levels, rank_grade):
    subject = with_kind(PLAIN, kind)
    record = recorded(subject)
    assert record.raw_score == record.shares == record.head_count == figures
    assert record.achievement
    assert record.rank_grade is rank_grade
    assert subject.levels.labels == tuple(levels)


def test_a_career_subject_has_no_deviation():
    assert not recorded(with_kind(PLAIN, Kind.CAREER)).deviation


def test_a_liberal_subject_records_p_with_no_score_cut():
    subject = with_kind(PLAIN, Kind.LIBERAL)
    marks = {student: parse_subject_mark(text, subject, PART) for student, text in enumerate(["P", "p", "0", "12"])}
    results = Results(subject, {PART.key: marks}, {}, {})
    assert [results.outcome(student).label for student in marks] == ["P"] * 4
    record = recorded(subject)
    assert record.achievement
    assert not any([record.raw_score, record.shares, record.head_count])
    assert record.rank_grade is RankGrade.NONE


def test_p_is_no_mark_in_other_subjects():
    with pytest.raises(InputError):
        parse_subject_mark("P", PLAIN, PART)


def test_any_kind_can_become_any_other():
    for first, second in product(Kind, Kind):
        assert kind_of(with_kind(with_kind(PLAIN, first), second)) is second


def test_the_schools_cuts_stay_while_the_levels_do():
    own = replace(PLAIN, levels=Cuts.parse("A≥85.5,B≥70,C≥55,D≥45,E"), floor=Decimal(30))
    assert with_kind(own, Kind.NO_RANK_GRADE).levels == own.levels
    assert with_kind(own, Kind.COMMON).floor == 30
    assert with_kind(own, Kind.ARTS).floor is None
