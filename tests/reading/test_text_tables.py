"""Each case stands for a kind of file."""

import unicodedata

import pytest

PLAIN = {"Score": [("Ann", "85.5"), ("Bo", "70"), ("Cy", "9")]}
ROWS = "Ann,85.5\nBo,70\nCy,9\n"


@pytest.mark.parametrize(
    "text",
    [
        "Name;Score\nAnn;85,5\nBo;70\nCy;9\n",
        "Name\tScore\r\nAnn\t85.5\r\nBo\t70\r\nCy\t9",
        "Name|Score\rAnn|85.5\rBo|70\rCy|9\r",
        'Name,Score\nAnn,"85,5"\nBo,70\nCy,9\n',
        "Name Score\nAnn 85.5\nBo 70\nCy 9\n",
        "\ufeff Name , Score \n Ann , 85.5 \nBo, 70\nCy, 9\n\n\n",
        "Name,Score,\nAnn,85.5,\n,,\nBo,70,\n   \nCy,9,\n",
        ",Name,,Score\n,Ann,,85.5\n,Bo,,70\n,Cy,,9\n",
        "Score,Name\n85.5,Ann\n70,Bo\n9,Cy\n",
        "Spring term, 2026\nTeacher:,Ms Example\n\nName,Score\n" + ROWS,
        "Year,2026\nName,Score\n" + ROWS,
        "# exported 2026-03-02\nName,Score\n" + ROWS + "# end\n",
        "Name,Score\n,points\n" + ROWS,
        "Name,Score\n----,-----\n" + ROWS,
        "Name,Score\nAnn,85.5\nName,Score\nBo,70\nPage 2 of 2\nCy,9\n",
        "Name,Score\n" + ROWS + "Total,164.5\nClass average:,54.8\nMax,85.5\nMin,9\n",
        "Name,Score\n" + ROWS + ",164.5\n",
        "Name,Score\n" + ROWS + "Printed: 2026-03-02\n",
        "Name,Score,Rank,Total,Phone,Date of birth\nAnn,85.5,1,85.5,5551234,20100301\n"
        "Bo,70,2,70,5554321,20100402\nCy,9,3,9,5550000,20100503\n",
        "Name,Score\nAnn,85.5%\nBo,'70\nCy,９点\n",
        "Name,Score\nAnn,85.5 / 100\nBo,70/100\nCy,9 / 100\n",
        "Name,Score,Name,Score\nAnn,85.5,Cy,9\nBo,70,,\n",
        ROWS,
    ],
)
def test_the_same_table_in_other_forms(run, text):
    assert run.scores(text) == PLAIN


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("90 80 70", "90 80 70"),
        ("90,80,70\n", "90 80 70"),
        ("3\n90\n80\n70\n", "90 80 70"),
        ("3\n90,80,70\n", "90 80 70"),
        ("4\n90\n80\n70\n", "4 90 80 70"),
        ("3 60\n90 80 70\n", "90 80 70"),
        ("90 80 70\n60 50\n", "90 80 70 60 50"),
        ("점수\n85,5\n70\n9,25\n", "85.5 70 9.25"),
        ("85,5\n70\n9,25\n", "85.5 70 9.25"),
        ("1,90\n2,85\n3,77\n", "90 85 77"),
        ("Name;Score\nA;1.234,5\nB;2.000\nC;7\n", "1234.5 2000 7"),
        ('Name,Score\nA,"1,234.5"\nB,"2,000"\nC,1.125\n', "1234.5 2000 1.125"),
        ("Name,Score\nA,-3\nB,−2.5\nC,1E+2\n", "-3 -2.5 100"),
        ("Name,Score\nMax,90\nMin,10\nTotale,50\n", "90 10 50"),
        ("Name,Score\nAnn,50\nBo,90\nMax,90\n", "50 90 90"),
        ("No,Name,Score\n1,Ann,50\n2,Ann,60\n", "50 60"),
        ("반,번호,점수\n1,1,50\n2,1,60\n", "50 60"),
        ("x,y\nA,50\nB,60\n", "50 60"),
        ("Student,Grade\nA,50\nB,60\n", "50 60"),
        ("StudentID,시험 점수,학년,생년월일\n1,50,1,100301\n2,60,1,100402\n", "50 60"),
    ],
)
def test_one_column_of_scores(run, text, scores):
    ((_name, students),) = run.scores(text).items()
    assert [score for _who, score in students] == scores.split()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "Name,Score\nA,nan\nB,inf\nC,#DIV/0!\nD,2026-03-02\nE,5\n",
            ["row 2", "row 3", "#DIV/0!", "a date", "column B"],
        ),
        ("Name,Score\nA,x\nB,y\nC,z\n", ["“x”", "“z”"]),
        ("Name,Biology II\nA,9O\nB,8O\nC,70\nD,60\n", ["9O", "8O"]),
        ("8O\n88\n75\n", ["8O", "row 1"]),
        ("Ann,8O\nBo,88\nCy,75\n", ["8O", "row 1"]),
        ("Name,Quiz (out of 20)\nA,21\nB,19\n", ["21 is above the maximum of 20"]),
        ("Name,Score\nA,85\nB,3/4\nC,60\nD,50\n", ["3/4"]),
        ('Name,Score\nA,"1,234"\nB,7\n', ["1.234 or 1234"]),
        ('Name,Score\nA,85.5\nB,70.5\nC,"9,5"\n', ["decimal mark"]),
        ("Name,Score\nA,85,5\nB,70\nC,9,25\n", ["row 2", "more cells than the header"]),
        ("85,5\n70,25\n9,5\n", ["one score or two columns"]),
        ("5\n90 80 80 5\n", ["count of 5", "4 scores"]),
        ("Name,Maths,Art\nA,1,2\nB,3,4\nC,5", ["row 4", "cut short"]),
        ('Name,Score\nA,1\n"B, Bo', ["Row 3", "cut short"]),
        ("이름,점수\n1,1\n가".encode()[:-1], ["cut short"]),
        ("Name,Score\n" + ROWS + ",33\n", ["row 5", "no student"]),
        ("반,번호,이름,국어\n1,1,가,5\n1,1,나,6\n", ["row 2 and row 3"]),
        ("ID,Subject,Score\n7,A,1\n7,B,2\n7,A,3\n", ["row 2 and row 4"]),
        ("Score,Count\n90,2\n80,1.5\n", ["1.5"]),
        ("Score,Count\n90,2\n90,1\n", ["also in row 2"]),
        ("Name,Score\nA,absent\n", ["Nobody has a score"]),
        ("", ["empty"]),
    ],
)
def test_what_cannot_be_read_is_refused_by_place_and_cause(run, text, words):
    message = run.refusal("grade", run.file(text))
    assert [word for word in ["marks.csv", *words] if word not in message] == []


def test_unreadable_cells_can_be_skipped_knowingly(run):
    (subject,) = run.json("grade", run.file("Name,Score\nA,91\nB,8O\n"), "--skip-unreadable")["subjects"]
    assert (subject["count"], subject["left_out"]) == (1, [{"id": "", "name": "B", "reason": "unreadable: 8O"}])


def test_a_typo_in_another_column_does_not_stop_the_chosen_one(run):
    assert run.scores("Name,A,B\nx,1,8O\ny,2,3\n", "--column", "a") == {"A": [("x", "1"), ("y", "2")]}


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp949", "성명,점수\n똠방각,1\n"),
        ("cp949", "김민준,1\n이서연,1\n"),
        ("gb18030", "姓名,成绩\n王𠮷,1\n"),
        ("cp950", "姓名,成績\n陳小華,1\n"),
        ("cp932", "氏名,得点\n髙橋,1\n"),
        ("cp1252", "Name,Score\nZoë Müller,1\n"),
        ("utf-16-le", "Name,Score\n가나,1\n"),
        ("utf-16-be", "Name,Score\n가나,1\n"),
    ],
)
def test_encodings(run, encoding, text):
    (students,) = run.scores(text.encode(encoding)).values()
    assert students[-1][0] == text.splitlines()[-1].split(",")[0]


def test_names_are_normalised(run):
    assert run.scores(unicodedata.normalize("NFD", "이름,국어\n한\xa0글,1\n")) == {"국어": [("한 글", "1")]}


def test_a_row_per_student_and_subject(run):
    text = "ID,Name,Subject,Score\n1,A,Art,5\n2,B,Art,6\n1,A,Law,7\n"
    assert run.scores(text) == {"Art": [("A", "5"), ("B", "6")], "Law": [("A", "7")]}


def test_a_frequency_table_is_never_expanded(run):
    (subject,) = run.json("grade", run.file('점수,인원\n90,"4,000,000,000"\n80,96000000000\n계,100000000000\n'))[
        "subjects"
    ]
    assert (subject["count"], subject["students"], subject["grades"][0]["count"]) == (10**11, [], 4 * 10**9)


def test_grouped_headers(run):
    text = "번호,이름,국어,,수학,\n,,점수,석차,점수,석차\n1,가,90,1,50,2\n2,나,80,2,60,1\n"
    assert run.scores(text) == {"국어": [("가", "90"), ("나", "80")], "수학": [("가", "50"), ("나", "60")]}
    text = ",국어,,수학,\n이름,중간,기말,중간,기말\n가,1,2,3,4\n"
    assert list(run.scores(text)) == ["국어 중간", "국어 기말", "수학 중간", "수학 기말"]


def test_hydro_uses_the_total_and_the_display_name(run):
    text = "#,用户,电子邮件,学校,显示名,学号,总分,#1 A,#2 B\n"
    text += "1,u1,a@example.org,X,甲,2026001,150,100,50\n2,u2,b@example.org,X,乙,2026002,30,30,-\n"
    contestants = run.json("awards", run.file(text), "--percent", "50")["contestants"]
    assert [(c["name"], c["score"], c["award"]) for c in contestants] == [("甲", "150", "award"), ("乙", "30", None)]


@pytest.mark.parametrize(
    "label",
    ["수강자 최고점", "1학년 1반 평균", "최댓값", "班平均", "及格人数", "クラス平均", "SD", "Pass rate", "Min score"],
)
def test_summary_rows_under_many_labels(run, label):
    assert run.scores(f"No,Name,Score\n1,Ann,85.5\n2,Bo,70\n3,Cy,9\n,{label},50\n") == PLAIN


def test_names_that_only_resemble_summaries_are_students(run):
    names = ["정평균", "Ann Mean", "Minji", "Summer", "Mark"]
    assert [who for who, _score in run.scores("Name,Art\n" + "".join(f"{name},5\n" for name in names))["Art"]] == names


def test_a_last_row_without_a_number_is_pointed_out(run):
    answer = run.json("grade", run.file("No,Name,Score\n1,Ann,5\n2,Bo,6\n,Target,7\n"))
    assert answer["notes"] == ["Row 4 (Target) has no number or id. It is counted as a student."]


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("점수,인원,누적인원,비율(%)\n90,4,4,40\n80,6,10,60\n", {"점수": 10}),
        ("Score,No. of students,Cumulative Frequency\n90,4,4\n80,6,10\n", {"Score": 10}),
        ("점수,남,여,계\n90,1,3,4\n80,3,3,6\n", {"점수": 10}),
        ("Name,Quiz: Space and Time (Real),Lab submission\nA,1,2\n", {"Quiz: Space and Time": 1, "Lab submission": 1}),
        ("Student,ID,Group (102)\nPoints Possible,,10\nA,7,9\n", {"Group": 1}),
        ("Name,Grade,Attendance\nA,91,5\n", {"Grade": 1, "Attendance": 1}),
        ("年,組,番,氏名,国語,偏差値\n1,1,1,甲,50,55\n", {"国語": 1}),
        ("1101,Ann,50\n1102,Bo,60\n", {"Score": 2}),
        ("학년,반,번호,이름,국어\n1,1,1,가,5\n2,1,1,나,6\n", {"국어": 2}),
        ("1학년 1반\n번호,이름,국어\n1,가,5\n1학년 2반\n1,가,6\n", {"국어": 2}),
        ("Art\nName,Score\nA,1\nB,2\n\nLaw\nName,Score\nA,3\n", {"Art": 2, "Law": 1}),
        ("이름,국어\n가,1\n나,2\n\n등급,컷,인원\n1,90,3\n", {"국어": 2}),
        ("이름,국어,,구분,값\n가,1,,평균,1.5\n나,2,,최고,2\n", {"국어": 2}),
        ("ID,Assignment,Score\n1,HW1,5\n1,HW2,6\n2,HW1,7\n", {"HW1": 2, "HW2": 1}),
        ('"반\n번호",1-1,1-2,특\n1,5,6,7\n2,8,9,\n', {"Score": 5}),
        ("排名,名称,id,subject,总分\n1,甲,100,80,180\n2,乙,100,0,100\n", {"id": 2, "subject": 2}),
    ],
)
def test_which_columns_are_subjects(run, text, sizes):
    assert {subject["name"]: subject["count"] for subject in run.json("grade", run.file(text))["subjects"]} == sizes


@pytest.mark.parametrize("header", ["Rank,Name,Total Score,tree,sum", "Rank,Name,Score,Day 1 Total,Day 2 Total"])
def test_a_contest_goes_by_its_whole_total(run, header):
    answer = run.json("awards", run.file(f"{header}\n1,A,110,100,10\n2,B,90,0,90\n"), "--percent", "50")
    assert [contestant["score"] for contestant in answer["contestants"]] == ["110", "90"]


def test_parts_apply_to_every_subject_of_a_long_table(run):
    text = "ID,Subject,Mid,End\n1,Art,10,20\n1,Law,30,40\n"
    assert run.scores(text, "--part", "Mid=50/100", "--part", "End=50/100") == {
        "Art": [("1", "15")],
        "Law": [("1", "35")],
    }
