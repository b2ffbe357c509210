"""What the report card, the slips and the class sheet say, and how they fall on the page."""

import re
from dataclasses import replace
from decimal import Decimal

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QFontDatabase

from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.edits import remove_students
from gradeapp.engine.grades.kinds import Kind, with_kind
from gradeapp.engine.grades.marks import CreditedMark, Policy
from gradeapp.engine.grades.paperwork import Paperwork
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE
from gradeapp.engine.grades.subject import Part
from gradeapp.engine.grades.term import TermEdit
from gradeapp.reports.pages import class_list, class_sheet, report_card, slips
from gradeapp.reports.pages.blocks import Slip, TableBlock
from gradeapp.reports.pages.kind import Material
from gradeapp.views.printing.ink import Font, font_of
from gradeapp.views.printing.output import write_pdf
from tests.support.books import SUBJECT, term_with

PAPERWORK = (
    Paperwork(exam="Finals", date="17 July", message="Rest well.").with_teacher("1", "Ms Han").with_note(1, "Bravo")
)


@pytest.fixture
def term():
    marks = [[86.8, 18], [90, 20], [30, 8], [50, "전출"], [None, None]]
    term = term_with(marks, [(60, 100), (40, 20)], rule=Rule.PERCENT, scale=FIVE, credits=Decimal(4))
    names = ["Ann", "Bo", "Cy", "Di", "Ed"]
    term.apply(
        TermEdit(
            students={key: Student(name=name, class_name="1", number=str(key)) for key, name in enumerate(names, 1)}
        )
    )
    return term


def papers(kind, term, scope="Everyone", paperwork=PAPERWORK, **options):
    material = Material(term=term, students=list(term.students), paperwork=paperwork, **options)
    scopes = {found.label: found.keys for found in kind.scopes(material)}
    return kind.papers(material, scopes[scope])


@pytest.fixture
def printed(qapp, tmp_path):
    """Each page's text, without spaces."""

    def pages(*arguments, **options):
        write_pdf(tmp_path / "out.pdf", papers(*arguments, **options), "A4")
        return [re.sub(r"\s", "", page.extract_text()) for page in PdfReader(tmp_path / "out.pdf").pages]

    return pages


def card_row(term, student=1):
    _identity, table = [
        block for block in report_card.report_card(term, student).blocks if isinstance(block, TableBlock)
    ]
    return {column.key: column.text(table.rows[0]) for column in table.columns}


def change_subject(term, subject):
    term.apply(TermEdit(subjects={SUBJECT: subject}))


def test_a_card_has_every_mark_and_the_schools_words(term, printed):
    ann, bo, _cy, ed = printed(report_card.KIND, term)
    assert "11AnnMsHan" in ann
    assert "Maths4P1P260%40%1002086.81888.0888/72.0B" in ann
    assert "MessagetothehomeRestwell.NoteforthestudentBravo17JulySealorsignature" in ann
    assert "Finals" in bo and "Restwell" in bo and "Bravo" not in bo
    assert "Maths" not in ed


def test_someone_who_left_gets_a_card_only_when_asked_for(term, printed):
    assert not any("Di(1-4)" in page for page in printed(report_card.KIND, term))
    (card,) = printed(report_card.KIND, term, "Those who left")
    assert "Di(1-4)" in card


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (Kind.COMMON, {"raw_score": "88 / 72.0", "achievement": "B", "standing": "2/3", "grade": "3"}),
        (Kind.NO_RANK_GRADE, {"raw_score": "88 / 72.0", "achievement": "B", "standing": "·/3", "grade": "·"}),
        (Kind.CAREER, {"raw_score": "88 / 72.0", "achievement": "A", "standing": "·/3"}),
        (Kind.ARTS, {"achievement": "A"}),
        (Kind.LIBERAL, {"achievement": "P"}),
    ],
)
def test_each_kind_of_subject_prints_what_it_records(term, kind, expected):
    change_subject(term, with_kind(term.subjects[SUBJECT], kind))
    row = card_row(term)
    assert {key: row[key] for key in ("raw_score", "achievement", "standing", "grade") if key in row} == expected
    assert ("shares" in row) == ("raw_score" in expected)


def test_the_deviation_goes_by_the_terms_curriculum(term):
    term.apply(TermEdit(details=replace(term.details, nine_grade_curriculum=True)))
    assert card_row(term)["raw_score"] == "88 / 72.0\n(27.0)"
    change_subject(term, with_kind(term.subjects[SUBJECT], Kind.CAREER))
    assert card_row(term)["raw_score"] == "88 / 72.0"


def test_a_subject_not_completed_is_dots_even_when_it_is_the_only_one(term):
    term.apply(TermEdit(cells={2: {1: Absence("미이수")}}))
    row = card_row(term)
    assert (row.pop("subject"), row.pop("remarks")) == ("Maths", "Not completed")
    assert "credits" in row and set(row.values()) == {"·"}


def test_standard_scores_are_printed_where_they_are_on(term):
    assert "standard_score" not in card_row(term)
    change_subject(term, replace(term.subjects[SUBJECT], standard_centre=100))
    assert (card_row(term)["standard_score"], card_row(term)["percentile"]) == ("112", "50")


def test_an_estimate_is_called_one(term, printed):
    term.apply(TermEdit(cells={2: dict.fromkeys(term.students)}))
    assert "Reportcard(estimate)" in printed(report_card.KIND, term)[0]
    assert "Maths(estimate)" in printed(class_sheet.KIND, term)[0]
    assert "Maths(estimate)P186.8/10052.08/602/4" in printed(slips.KIND, term, with_ranks=True)[0]


def test_a_credited_mark_is_starred(term, printed):
    term.apply(TermEdit(cells={2: {1: CreditedMark(Policy.TYPED, value=Decimal("12.5"))}}))
    for kind in (report_card.KIND, slips.KIND, class_sheet.KIND):
        page = printed(kind, term)[0]
        assert "12.5*" in page and "*Amarkcredited" in page


def test_ten_subjects_of_four_parts_fit_one_page(term, printed):
    edit = TermEdit(subjects={SUBJECT: None}, cells={})
    for key in range(200, 300, 10):
        parts = tuple(Part(key + at, name=f"Part {at}", weight=Decimal(25), maximum=Decimal(100)) for at in range(1, 5))
        edit.subjects[key] = replace(term.subjects[SUBJECT], name=f"Subject {key}", parts=parts)
        edit.cells.update({part.key: {1: Decimal("77.7")} for part in parts})
    term.apply(edit)
    (card,) = printed(report_card.KIND, term, "Ann (1-1)")
    assert card.count("77.777.777.777.777.70") == 10


def test_a_long_message_goes_on_to_another_page(term, printed):
    message = "\n".join(f"Line {at}." for at in range(150))
    pages = printed(report_card.KIND, term, "Ann (1-1)", paperwork=Paperwork(message=message))
    assert len(pages) > 1
    assert re.findall(r"Line(\d+)", "".join(pages)) == [str(at) for at in range(150)]


def test_slips_have_exact_marks_and_ranks_only_if_asked_for(term, printed):
    def first_slip(**options):
        (make,) = papers(slips.KIND, term, **options)
        found = [block for block in make().blocks if isinstance(block, Slip)]
        assert len(found) == 3
        return found[0].tables[0].texts()

    assert first_slip() == [["Maths", "P1 86.8/100  ·  P2 18/20", "88.08/100"]]
    assert first_slip(part_name="P1") == [["Mark / maximum", "86.8/100"]]
    assert first_slip(part_name="P1", with_ranks=True)[1] == ["Rank (tied) / students", "2/4"]
    (page,) = printed(slips.KIND, term)
    assert page.count("Student'ssignature") == 3


def test_a_slip_is_never_split_between_pages(printed):
    pages = printed(slips.KIND, term_with([[mark] for mark in range(30)]))
    assert 1 < len(pages) < 6
    assert all(page.count("signature") == page.count("Maths") for page in pages)


def test_a_class_sheet_has_marks_a_summary_and_an_approval_box(term, printed):
    (page,) = printed(class_sheet.KIND, term)
    assert "SubjectteacherDepartmentheadViceprincipalPrincipal" in page
    assert "1Ann86.81888.0888B2/33" in page
    assert "Ed" not in page
    assert "Students433Mean64.2015.3372.03Highest902094.00Lowest30834.00" in page


def test_a_note_goes_with_its_student(term):
    term.apply(TermEdit(details=replace(term.details, paperwork=PAPERWORK)))
    term.apply(remove_students(term, [1]))
    assert term.details.paperwork == PAPERWORK.with_note(1, "")


def test_a_kept_font_is_the_one_that_would_be_made(qapp):
    usual = qapp.font()
    other = qapp.font()
    other.setFamilies(QFontDatabase.families()[-1:])
    for face in (other, usual):
        qapp.setFont(face)
        assert font_of(9, bold=True).face == Font(9, bold=True).face


def test_the_class_list_says_not_completed_in_words(term, printed):
    term.apply(TermEdit(cells={2: {1: Absence("미이수")}}))
    assert "AnnNotcompleted" in printed(class_list.KIND, term)[0]


def test_shares_take_two_lines_beside_many_parts():
    term = term_with([[90, 80, 70], [50, 60, 40]], [(30, 100), (30, 100), (40, 100)], scale=FIVE)
    term.apply(TermEdit(students={1: Student(name="Ann")}))
    assert len(card_row(term)["shares"].splitlines()) == 2
