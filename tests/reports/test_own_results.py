"""Every list and page shows each student's own results. No two neighbours here have the same."""

from decimal import Decimal

import pytest

from gradeapp.engine.grades.marks import TypedRank
from gradeapp.engine.grades.participation import Given, Note, Status
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import TermEdit
from gradeapp.reports.gradebook_listings import marks_listing, overview_listing
from gradeapp.reports.pages import class_list, explanation, report_card, subject_summary
from gradeapp.reports.pages.blocks import HistogramChart, TableBlock, Text
from gradeapp.reports.pages.kind import ChosenResult, Material
from gradeapp.reports.pages.registry import PAGE_KINDS, kinds_for
from gradeapp.reports.results import result_listings
from gradeapp.wording.entries import cautions
from gradeapp.wording.grade_table import figures, grade_table
from tests.support.books import SUBJECT, term_with

ART = 200
PARTS = ["P1\nP2", "50%\n50%", "100\n100"]
SEAT_ORDER = [3, 1, 5, 4, 2, 6]


@pytest.fixture
def term():
    """Of five students, the ranks reach 20, 40, 60, 80 and 100%: grades 2, 3, 3, 4 and 5."""
    marks = [[70, 61], [90, 100], [30, 40], [80, 90], [50, 60], [10, "전출"]]
    term = term_with(marks, [(50, 100), (50, 100)], rule=Rule.PERCENT, scale=FIVE)
    seats = {"Ann": "12", "Bo": "22", "Cy": "11", "Di": "21", "Ed": "13", "Flo": "23"}
    students = {
        key: Student(name=name, class_name=seat[0], number=seat[1]) for key, (name, seat) in enumerate(seats.items(), 1)
    }
    art = Subject(name="Art", source=Source.RANKS, parts=(Part(201),), rule=Rule.PERCENT, scale=FIVE, head_count=100)
    ranks = {1: TypedRank("5"), 3: TypedRank("20"), 4: TypedRank("95"), 5: TypedRank("80")}
    term.apply(TermEdit(students=students, subjects={ART: art}, cells={201: ranks}))
    return term


def papers(kind, term, scope, chosen_result=None):
    material = Material(term=term, students=SEAT_ORDER, chosen_result=chosen_result)
    scopes = {found.label: found.keys for found in kind.scopes(material)}
    return [make() for make in kind.papers(material, scopes[scope])]


def tables(paper):
    return [block.texts() for block in paper.blocks if isinstance(block, TableBlock)]


def texts(paper):
    return [block.text for block in paper.blocks if isinstance(block, Text)]


def cells(listing, *titles):
    rows = [dict(zip(listing.titles, row, strict=True)) for row in listing.rows()]
    return [tuple(row[title] for title in titles) for row in rows]


def test_class_lists(term):
    first, second = papers(class_list.KIND, term, "Everyone")
    assert (first.name, second.name) == ("Class 1", "Class 2")
    assert tables(first)[0] == [
        ["1", "Cy", "5 (35)", "2 (20/100)", "3.50"],
        ["2", "Ann", "3 (66)", "1 (5/100)", "2.00"],
        ["3", "Ed", "4 (55)", "4 (80/100)", "4.00"],
    ]
    assert tables(second)[0] == [
        ["1", "Di", "3 (85)", "5 (95/100)", "4.00"],
        ["2", "Bo", "2 (95)", "", "2.00"],
        ["3", "Flo", "전출", "", ""],
    ]


def test_report_cards(term):
    shares = "A(20.0) B(20.0) C(0.0)\nD(20.0) E(40.0)"
    cy, ann, _ed = papers(report_card.KIND, term, "Class 1")
    assert tables(cy) == [
        [["1", "1", "Cy"]],
        [
            ["Maths", "1", *PARTS, "30\n40", "35.00", "35 / 67.2", "E", shares, "5/5", "5"],
            ["Art", "1", *[""] * 8, "20/100", "2"],
        ],
    ]
    assert tables(ann) == [
        [["1", "2", "Ann"]],
        [
            ["Maths", "1", *PARTS, "70\n61", "65.50", "66 / 67.2", "D", shares, "3/5", "3"],
            ["Art", "1", *[""] * 8, "5/100", "1"],
        ],
    ]
    assert "Average grade  3.50" in texts(cy)
    assert "Average grade  2.00" in texts(ann)


def test_a_card_leaves_out_empty_columns_and_subjects_not_taken(term):
    (flo,) = papers(report_card.KIND, term, "Flo (2-3)")
    assert tables(flo)[1] == [["Maths", "1", *PARTS, "10\n전출", "Left out: 전출"]]


@pytest.mark.parametrize(("typed", "exported"), [("88.0", Decimal(88)), ("수", "수"), ("--5", "--5")])
def test_another_schools_result_is_printed_as_typed_and_exported_as_a_number(term, typed, exported):
    given = Given(raw_score=typed, mean="70.0", deviation="9.0", achievement="B", standing="7/90", grade="1")
    term.apply(TermEdit(notes={SUBJECT: {6: Note(status=Status.TRANSFERRED, given=given)}}))
    (flo,) = papers(report_card.KIND, term, "Flo (2-3)")
    assert tables(flo)[1][0][2:6] == [f"{typed} / 70.0\n(9.0)", "B", "7/90", "1"]
    (listing,) = result_listings(term, [SUBJECT])
    assert cells(listing, "Raw score", "Rank", "Grade")[-1] == (exported, "7/90", "1")


def test_a_given_result_is_printed_without_a_remark_and_is_outside_the_cohort(term):
    given = Given(total="87.6", raw_score="88", mean="70.0", achievement="B", standing="7(2)/90", grade="1")
    term.apply(TermEdit(notes={SUBJECT: {6: Note(status=Status.GIVEN, given=given)}}))
    (flo,) = papers(report_card.KIND, term, "Flo (2-3)")
    assert tables(flo)[1] == [["Maths", "1", "87.6", "88 / 70.0", "B", "7(2)/90", "1"]]
    assert term.results(SUBJECT).head_count == 5
    assert cautions(term, SUBJECT) == ["Graded without Flo (2-3), whose results are kept as given."]


def test_subject_summary(term):
    (paper,) = papers(subject_summary.KIND, term, "Maths")
    statistics, grades = tables(paper)
    assert statistics == [["5", "67.10", "21.35", "65.5"]]
    assert grades[0] == ["1", "blank", "0", "0.00%", "0.00%"]
    assert grades[2] == ["3", "65.5", "2", "40.00%", "60.00%"]
    assert HistogramChart(term.results(SUBJECT).cohort) in paper.blocks


def test_the_summary_on_paper_is_that_on_the_screen(term):
    results = term.results(SUBJECT)
    (paper,) = papers(subject_summary.KIND, term, "Maths")
    assert tables(paper) == [[[text for _title, text in figures(results)]], grade_table(results.cohort)]


def test_explanation(term):
    (paper,) = papers(explanation.KIND, term, "Ann (1-2)", ChosenResult(subject=ART, student=1))
    assert tables(paper) == [[["Ann (1-2)", "Art", "–", "5/100", "1"]]]


def test_only_pages_that_have_something_to_say_are_offered(term):
    def offered(**settings):
        return kinds_for(Material(term=term, students=SEAT_ORDER, **settings))

    assert explanation.KIND in PAGE_KINDS
    assert explanation.KIND not in offered()
    assert offered(chosen_result=ChosenResult(subject=ART, student=1)) == [explanation.KIND]
    assert subject_summary.KIND in offered()
    term.apply(TermEdit(subjects={SUBJECT: None}))
    assert subject_summary.KIND not in offered()
    assert report_card.KIND in offered()


def test_overview_sheet(term):
    assert cells(overview_listing(term, [SUBJECT, ART]), "Name", "Maths", "Art", "Average grade") == [
        ("Ann", "3", "1", 2),
        ("Bo", "2", "", 2),
        ("Cy", "5", "2", Decimal("3.5")),
        ("Di", "3", "5", 4),
        ("Ed", "4", "4", 4),
        ("Flo", "", "", ""),
    ]


def test_marks_listing(term):
    titles = ("Name", "P1", "P2", "Total", "Raw score", "Achievement", "Rank", "Grade")
    assert cells(marks_listing(term, SUBJECT), *titles) == [
        ("Ann", 70, 61, Decimal("65.5"), 66, "D", "3/5", "3"),
        ("Bo", 90, 100, 95, 95, "A", "1/5", "2"),
        ("Cy", 30, 40, 35, 35, "E", "5/5", "5"),
        ("Di", 80, 90, 85, 85, "B", "2/5", "3"),
        ("Ed", 50, 60, 55, 55, "E", "4/5", "4"),
        ("Flo", 10, "전출", "", "", "", "", ""),
    ]
