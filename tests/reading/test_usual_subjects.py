from dataclasses import replace

import pytest

from gradeapp.engine.grades.kinds import Kind, kind_of
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, NINE
from gradeapp.engine.grades.subject import Source, Subject
from gradeapp.reading.usual_subjects import as_usual, group_of

PLAIN = Subject("", source=Source.SCORES, rule=Rule.NEIS, scale=FIVE)


@pytest.mark.parametrize(
    ("name", "group", "kind"),
    [
        ("중국어", "제2외국어/한문", Kind.ELECTIVE),
        ("영어 I", "영어", Kind.ELECTIVE),
        ("미적분II", "수학", Kind.ELECTIVE),
        ("한국사 1", "사회", Kind.COMMON),
        ("사회문제탐구", "사회", Kind.NO_RANK_GRADE),
        ("과학탐구실험1", "과학", Kind.ARTS),
        ("진로와 직업", "교양", Kind.LIBERAL),
        ("음악사", "", Kind.ELECTIVE),
    ],
)
def test_a_whole_name_brings_its_group_and_kind(name, group, kind):
    subject = as_usual(replace(PLAIN, name=name))
    assert (subject.group, kind_of(subject)) == (group, kind)


def test_what_a_file_says_wins():
    subject = as_usual(replace(PLAIN, name="미술", group="예술(음악/미술)"), keep_grading=True)
    assert (subject.group, kind_of(subject)) == ("예술(음악/미술)", Kind.ELECTIVE)


def test_typed_ranks_and_the_nine_grade_curriculum_keep_their_rank_grades():
    assert kind_of(as_usual(replace(PLAIN, name="미술", source=Source.RANKS))) is Kind.ELECTIVE
    assert kind_of(as_usual(replace(PLAIN, name="여행지리", scale=NINE))) is Kind.ELECTIVE


def test_the_group_that_a_subject_is_averaged_in():
    groups = {name: group_of(Subject(name, Source.SCORES)) for name in ("국어", "한국사", "대수", "중국어", "Law")}
    assert groups == {"국어": "국어", "한국사": "사회", "대수": "수학", "중국어": "제2외국어/한문", "Law": ""}
    assert group_of(Subject("윤리", Source.SCORES, group="사회(역사/도덕포함)")) == "사회"


def test_unnumbered_and_nine_grade_names_have_their_groups():
    names = ("통합사회", "통합과학", "공통국어", "수학 I", "미적분", "독서", "물리학Ⅰ", "한국지리")
    groups = [group_of(Subject(name, Source.SCORES)) for name in names]
    assert groups == ["사회", "과학", "국어", "수학", "수학", "국어", "과학", "사회"]
