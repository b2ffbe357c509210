"""The gradebooks of Brightspace, Canvas, Google Classroom, Gradescope and Moodle."""

from decimal import Decimal

import pytest

from gradeapp.reading.choices import Choices
from gradeapp.reading.roles import Role
from tests.support.books import read_data

BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Rank Points Grade <Numeric MaxPoints:10 Weight:50>,\
Rank Weighted Grade <Numeric>,\
Essay (1hr) Points Grade <Numeric MaxPoints:22.5>,Unmarked Points Grade <Numeric MaxPoints:5>,Work Subtotal Numerator,\
Work Subtotal Denominator,Calculated Final Grade Numerator,Calculated Final Grade Denominator,End-of-Line Indicator
#007,#ada,Ames,Ada,1,5,14,,15,32.5,15,32.5,#
#012,#bo,Bell,Bo,2,10,,,2,10,2,10,#
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Total recall (12),Bonus (13),Survey (14),Unmarked (15),Labs Current Score,\
Current Points,Current Score,Final Grade
,,,,,Manual Posting,,,,,,,
    Points Possible,,,,,10.00,0.00,1.00,5.00,(read only),(read only),(read only),(read only)
"Ames, Ada",701,S1,ada,A,9.00,2.00,complete,,90,11,110,A
"Bell, Bo",702,S2,bo,B,6.50,,incomplete,,65,6.5,65,D
"Student, Test",799,,3f9c,A,10.00,,,,100,10,100,A
"""
GRADESCOPE = """\
Name,SID,Email,section_name,Total,Total - Max Points,Total - Submission Time,Total - Lateness (H:M:S),\
Class 2,Class 2 - Max Points,Class 2 - Submission Time,Class 2 - Lateness (H:M:S),Total Lateness (H:M:S)
Ada Ames,101,a@example.org,a01,18.5,20.0,2026-03-02 10:00:00 -0800,00:00:00,5.0,5.0,,00:00:00,00:00:00
Bo Bell,102,b@example.org,a01,,20.0,,00:00:00,5.0,5.0,,03:10:00,03:10:00
"""


def read(text):
    reading = read_data("marks.csv", text.encode(), Choices())
    assert reading.problems == []
    assert reading.questions == []
    return reading


def marks_in(column):
    return [f"{cell.normalize():f}" for cell in column.cells.values() if isinstance(cell, Decimal)]


def subjects(reading):
    """The maximum and the marks of each."""
    scores = [column for column in reading.columns if column.role is Role.SCORE]
    return {column.name: (column.maximum, marks_in(column)) for column in scores}


def people(reading):
    return [(student.id, student.name) for student in reading.tables[0].students]


def test_brightspace():
    reading = read(BRIGHTSPACE)
    assert reading.sheets[0].layout == "Brightspace"
    assert subjects(reading) == {"Rank": (10, ["1", "2"]), "Essay (1hr)": (22.5, ["14"])}
    assert people(reading) == [("007", "Ames Ada"), ("012", "Bell Bo")]


def test_a_total_alone_is_the_score():
    reading = read("Username,Calculated Final Grade Numerator,End-of-Line Indicator\n#ada,15,#\n#bo,2,#\n")
    assert subjects(reading) == {"Calculated Final Grade": (None, ["15", "2"])}
    assert people(reading) == [("ada", ""), ("bo", "")]


def test_canvas():
    reading = read(CANVAS)
    assert reading.sheets[0].layout == "Canvas"
    assert subjects(reading) == {"Total recall": (10, ["9", "6.5"]), "Bonus": (None, ["2"])}
    assert people(reading) == [("S1", "Ames, Ada"), ("S2", "Bell, Bo")]
    assert list(reading.sheets[0].skipped) == [1, 2, 5]


def test_canvas_with_split_names_and_no_school_ids():
    reading = read(
        "LastName,FirstName,ID,SIS User ID,Quiz (1)\n    Points Possible,,,,10\n"
        "Ames,Ada,701,,9\nBell,Bo,702,,4\nStudent,Test,799,,10\n"
    )
    assert people(reading) == [("701", "Ames Ada"), ("702", "Bell Bo")]


@pytest.mark.parametrize(
    ("column", "scores"),
    [("Current Score", ["110", "65"]), ("Current Points", ["11", "6.5"]), ("Total recall (12)", ["9", "6.5"])],
)
def test_any_column_can_be_picked(run, column, scores):
    (students,) = run.scores(CANVAS, "--column", column).values()
    assert [score for _name, score in students] == scores


@pytest.mark.parametrize(
    "top",
    [
        'Last Name,First Name,Email Address,Overall Grade,Essay,Number\nDate,,,,"Sep 1, 2026",\nPoints,,,,50,10\n',
        "성,이름,이메일 주소,전체 성적,Essay,Number\n날짜,,,,2026. 9. 1.,2026. 9. 8.\n점수,,,,50,10\n",
        "Apellidos,Nombre,Correo,Nota general,Essay,Number\nFecha,,,,1 sept 2026,\nPuntos,,,,50,10\n",
    ],
)
def test_classroom(top):
    reading = read(top + "Ames,Ada,a@example.org,88.3%,45,8\nBell,Bo,b@example.org,60%,30,\n")
    assert reading.sheets[0].layout == "Google Classroom"
    assert subjects(reading) == {"Essay": (50, ["45", "30"]), "Number": (10, ["8"])}
    assert people(reading) == [("", "Ames Ada"), ("", "Bell Bo")]


def test_gradescope():
    reading = read(GRADESCOPE)
    assert reading.sheets[0].layout == "Gradescope"
    assert subjects(reading) == {"Total": (20, ["18.5"]), "Class 2": (5, ["5", "5"])}
    assert people(reading) == [("101", "Ada Ames"), ("102", "Bo Bell")]


@pytest.mark.parametrize(
    ("fields", "points", "percentage", "letter", "total"),
    [
        ("First name,Last name,ID number,Department,Email address", "Real", "Percentage", "Letter", "Course total"),
        ("Vorname,Nachname,ID-Nummer,Abteilung,E-Mail-Adresse", "Punkte", "Prozentsatz", "Note", "Kurs gesamt"),
        ("Imię,Nazwisko,Numer ID,Wydział,E-mail", "Punkty", "Procentowo", "Litera", "Razem"),
    ],
)
def test_moodle(fields, points, percentage, letter, total):
    views = ",".join(f"Quiz: Total ({kind})" for kind in (points, percentage, letter))
    reading = read(
        f"{fields},{views},Essay ({points}),Later ({points}),{total} ({points}),Zzz\n"
        "Ada,Ames,01,12,a@example.org,8.50,85.00 %,2,10.00,-,18.50,1767225600\n"
        "Bo,Bell,02,14,b@example.org,4.00,40.00 %,5,7.00,-,11.00,1767225601\n"
    )
    assert reading.sheets[0].layout == "Moodle"
    assert subjects(reading) == {"Quiz: Total": (None, ["8.5", "4"]), "Essay": (None, ["10", "7"])}
    assert people(reading) == [("01", "Ada Ames"), ("02", "Bo Bell")]


def test_a_time_stamp_does_not_make_two_exams_views_of_one():
    reading = read("Name,Class,Art (mid),Art (final),Time stamp\nAda,A,50,61,1767225600\nBo,A,70,64,1767225600\n")
    assert list(subjects(reading)) == ["Art (mid)", "Art (final)"]


def test_a_column_that_the_teacher_added_is_read():
    reading = read("Student,ID,SIS User ID,Quiz (1),Oral\nPoints Possible,,,10,\nAda,7,S1,9,55\nBo,8,S2,4,71\n")
    assert subjects(reading) == {"Quiz": (10, ["9", "4"]), "Oral": (None, ["55", "71"])}
