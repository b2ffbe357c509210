import pytest

from gradeapp.reading.choices import Choices
from tests.support.books import imported, workbook
from tests.support.readings import names_in, reading_of

NAMES = ["김하나", "이두리", "박세찬"]


@pytest.mark.parametrize(
    "text",
    [
        "김하나\n이두리\n박세찬\n",
        "이름\n김하나\n이두리\n박세찬\n",
        "1학년 1반 명단\n김하나\n이두리\n박세찬\n",
        "1,김하나\n2,이두리\n3,박세찬\n",
        "1\t1\t김하나\t여\n1\t2\t이두리\t여\n2\t1\t박세찬\t남\n",
        "1\t1\t김하나\n1\t2\t이두리\n1\t3\t박세찬\n",
        "10101 김하나\n10102 이두리\n10103 박세찬\n",
        "학번,반,번호,성명,국어\n10101,1,1,김하나,\n10102,1,2,이두리,\n10103,1,3,박세찬,\n",
    ],
)
def test_a_list_of_names_is_a_roster(run, text):
    reading = reading_of(text)
    assert (names_in(reading), reading.columns, reading.summary()) == (NAMES, [], "3 students")
    term = imported({"class.csv": text})
    assert ([student.name for student in term.students.values()], term.subjects) == (NAMES, {})
    assert "holds no scores" in run.refusal("grade", run.file(text))


def test_names_with_spaces_stay_whole():
    names = ["Ann Lee", "Bo van Dam", "Cy O'Neil"]
    assert names_in(reading_of("\n".join(names) + "\n")) == names


def test_marks_before_names_are_no_roster(run):
    assert run.scores("70,Ann\n80,Bo\n90,Cy\n") == {"Score": [("Ann", "70"), ("Bo", "80"), ("Cy", "90")]}


def test_a_roster_is_no_contest():
    assert reading_of("Name\nAnn\nBo\n", Choices(for_contest=True)).problems


def sheet(heading, *students):
    return [["번호", "이름", heading], *([number, *student] for number, student in enumerate(students, 1))]


def test_a_sheet_for_each_class_is_one_list(run):
    data = workbook(**{"1반": sheet("국어", ("가", 50), ("나", 60)), "2반": sheet("국어", ("가", 70))})
    (subject,) = run.json("grade", run.file(data))["subjects"]
    assert [(own["class"], own["score"]) for own in subject["students"]] == [("1", "50"), ("1", "60"), ("2", "70")]


def test_a_sheet_for_each_subject_is_one_list(run):
    data = workbook(sheet("국어", ("가", 50), ("나", 60)), sheet("수학", ("가", 70), ("나", 80)))
    assert run.scores(data) == {"국어": [("가", "50"), ("나", "60")], "수학": [("가", "70"), ("나", "80")]}


def test_sheets_name_their_subjects_when_all_are_chosen(run):
    data = workbook(국어=sheet("점수", ("가", 50), ("나", 60)), 수학=sheet("점수", ("가", 70), ("나", 80)))
    assert list(run.scores(data, "--sheet", "*")) == ["국어", "수학"]


@pytest.mark.parametrize("names", [("1학년", "2학년"), ("1학년 1반", "2학년 2반"), ("중간고사", "기말고사")])
def test_other_sheets_of_marks_are_a_question(names):
    data = workbook(**{names[0]: sheet("국어", ("가", 50)), names[1]: sheet("국어", ("나", 70))})
    (question,) = reading_of(data).questions
    after = [reading_of(data, question.answered(Choices(), answer)) for answer in question.answers]
    assert [names_in(reading) for reading in after] == [["가"], ["나"], ["가", "나"]]


def test_sheets_that_repeat_the_first_raise_no_question(run):
    data = workbook(전체=sheet("국어", ("가", 50), ("나", 60)), 일부=sheet("국어", ("나", 60)))
    assert run.scores(data) == {"국어": [("가", "50"), ("나", "60")]}
