"""A school's term in Korean, from an empty document to the report cards, in few steps."""

import re
from decimal import Decimal

from openpyxl import load_workbook

from gradeapp.i18n import _
from gradeapp.views.printing.dialog import PrintDialog
from tests.support.officer import (
    CREDITS,
    MIDTERM,
    finish_the_first_term,
    first_term_results,
    set_up_the_school,
    type_the_plan,
)
from tests.support.pdf import needs_pdftotext, squeezed
from tests.support.user import rows_of

MOST_STEPS = 40


def print_out(officer, kind):
    officer.choose(_("Report cards and printing…"))
    officer.pick(officer.dialog(PrintDialog).kind, kind)
    pages = officer.pages_saved_as(f"{kind}.pdf")
    officer.click(_("Close"))
    return pages


def midterm_rows():
    _title, _gap, headings, *rows = load_workbook(MIDTERM).active.values
    return [dict(zip(headings, row, strict=True)) for row in rows]


def marks_in(row):
    return {name: Decimal(str(row[name])) for name in CREDITS if isinstance(row[name], int | float)}


def check_estimates(table):
    """The first subject's. With one exam held, the projected total is its mark."""
    lines = [dict(zip(table.titles, row, strict=True)) for row in rows_of(table)]
    shown = {(line["반"], line["번호"]): line for line in lines}
    marks = {}
    for row in midterm_rows():
        if "문학" in marks_in(row):
            marks[str(row["반"]), str(row["번호"])] = marks_in(row)["문학"]
    assert len(marks) == 199
    for seat, mark in marks.items():
        line = shown[seat]
        assert Decimal(line["현재 합계"]) == mark * Decimal("0.3")
        assert Decimal(line["예상 합계"]) == mark
        assert int(line["예상 석차"]) == 1 + sum(other > mark for other in marks.values())
    first = shown["1", "1"]
    assert (first["예상 합계"], first["예상 등급"], first["예상 성취도"]) == ("73.7", "3", "C")


def check_slips(pages):
    _before, *pieces = re.split(r"(\d반\d+번)", "".join(pages))
    slips = dict(zip(pieces[::2], pieces[1::2], strict=True))
    rows = [row for row in midterm_rows() if any(row[name] is not None for name in CREDITS)]
    assert len(slips) == len(rows) == 200
    for row in rows:
        slip = slips[f"{row['반']}반{row['번호']}번"]
        assert slip.startswith(f"{row['성명']}한빛고등학교·2026학년도1학기")
        assert "학생확인(서명)" in slip
        assert slip.count("중간고사") == sum(row[name] is not None for name in CREDITS)
        for name, mark in marks_in(row).items():
            assert squeezed(f"{name} 중간고사 {mark}/100 {mark * Decimal('0.3'):.2f}/30") in slip


def printed_row(result):
    """A pattern for a subject's row on a card. The marks, the mean and the shares are passed over."""
    subject = result["subject"]
    start = squeezed(f"{subject} {CREDITS[subject]} 중간고사 기말고사 논술 발표")
    tied = "" if result["tied"] == "1" else f"({result['tied']})"
    scores = re.escape(f"{result['total']}{result['raw_score']}/")
    place = re.escape(f"{result['rank']}{tied}/{result['head_count']}{result['grade']}")
    shares = r"(?:[A-E]\([\d.]+\)){5}"
    return rf"{start}[\d.%*]+{scores}[\d.]+{result['achievement']}{shares}{place}(?!\d)"


def check_cards(cards):
    by_id = first_term_results()
    for student_id, card in zip(sorted(by_id), cards, strict=True):
        assert card.startswith("성적통지표한빛고등학교·2026학년도1학기")
        assert student_id in card
        assert card.count("중간고사기말고사논술발표") == len(by_id[student_id])
        for result in by_id[student_id]:
            assert re.search(printed_row(result), card), result


@needs_pdftotext
def test_a_whole_term(officer):
    set_up_the_school(officer)
    type_the_plan(officer)
    officer.import_files(MIDTERM)
    check_estimates(officer.view.page.table)
    check_slips(print_out(officer, _("Slips to sign")))

    finish_the_first_term(officer)
    check_cards(print_out(officer, _("Report cards")))

    assert not officer.questions
    assert len(officer.steps) <= MOST_STEPS, officer.steps
