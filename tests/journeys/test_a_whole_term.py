"""A school's term in Korean, from an empty document to the report cards, in few steps."""

import csv
import re
from collections import defaultdict
from decimal import Decimal
from pathlib import Path

import pytest
from openpyxl import load_workbook
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from gradeapp.engine.grades.scales import FIVE
from gradeapp.i18n import _
from gradeapp.views.cohort.unsettled_dialog import UnsettledDialog
from gradeapp.views.printing.dialog import PrintDialog
from gradeapp.views.subject.plan_dialog import PlanDialog
from gradeapp.views.subject.school_dialog import SchoolDialog
from gradeapp.views.window.appearance import apply_preferences
from gradeapp.wording.rules import scale_name
from tests.support.pdf import needs_pdftotext, page_texts, squeezed
from tests.support.user import User, rows_of

YEAR = Path(__file__).parents[1] / "data" / "school-year"
CREDITS = {"문학": 4, "대수": 4, "영어Ⅰ": 4, "물리학": 3, "사회와 문화": 3, "일본어": 3}
PARTS = "중간고사\t30\t100\t기말고사\t30\t100\t논술\t20\t20\t발표\t20\t20"
MIDTERM = YEAR / "1-중간고사.xlsx"
MOST_STEPS = 40


class CountedUser(User):
    """Notes each click, menu choice, drop and dialog. Typing is free."""

    def __init__(self, qtbot, monkeypatch, folder):
        self.steps = []
        monkeypatch.setattr(QDialog, "open", self._counted(QDialog.open, "dialog"))
        monkeypatch.setattr(QTest, "mouseClick", self._counted(QTest.mouseClick, "click"))
        super().__init__(qtbot, monkeypatch, folder)

    def _counted(self, act, step):
        def counted(*arguments, **options):
            self.steps.append(step)
            return act(*arguments, **options)

        return counted

    def choose(self, text, *menus):
        if not menus:
            self.steps.append("menu choice")
        return super().choose(text, *menus)

    def choose_from(self, button_text, text):
        self.steps += ["click", "menu choice"]
        super().choose_from(button_text, text)

    def drop(self, *paths):
        self.steps.append("drop")
        return super().drop(*paths)

    def pick(self, choice, text):
        """From a drop-down list."""
        self.click(choice)
        options = choice.view()
        option = options.model().index(choice.findText(text), 0)
        self.steps.append("menu choice")
        options.setCurrentIndex(option)
        QTest.keyClick(options, Qt.Key.Key_Return)
        self.settle()
        assert choice.currentText() == text

    def pages_saved_as(self, name):
        self.picked = [self.folder / name]
        self.click(_("Save as PDF…"))
        self.steps.append("dialog")  # the file picker
        return page_texts(self.picked[0])


@pytest.fixture
def officer(application, qtbot, monkeypatch, tmp_path):
    apply_preferences("ko")
    user = CountedUser(qtbot, monkeypatch, tmp_path)
    yield user
    user.quit()
    apply_preferences("en")


def set_up_the_school(officer):
    officer.choose(_("School settings…"))
    officer.dialog(SchoolDialog)
    officer.type("한빛고등학교")
    officer.click(scale_name(FIVE))
    officer.click(_("OK"))


def type_the_plan(officer):
    officer.choose(_("The term’s plan…"))
    plan = officer.dialog(PlanDialog)
    for name, credits in CREDITS.items():
        officer.type(f"{name}\t{credits}\n")
    officer.press("Ctrl+Home")
    officer.type(f"\t\t\t\t1+2, 2, 3\t{PARTS}\n")
    officer.choose_from(plan.same_parts.text(), "문학")
    officer.click(_("OK"))


def print_out(officer, kind):
    officer.choose(_("Report cards and printing…"))
    officer.pick(officer.dialog(PrintDialog).kind, kind)
    pages = officer.pages_saved_as(f"{kind}.pdf")
    officer.click(_("Close"))
    return pages


def settle_everything(officer):
    officer.choose(_("What is unsettled…"))
    unsettled = officer.dialog(UnsettledDialog)
    officer.click(unsettled.apply_all)
    officer.type("86.8\n66.8\n72\n71.3\n")  # what 20326 brought from another school
    assert {row[-1] for row in rows_of(unsettled.table)} == {"처리됨"}
    officer.click(_("Close"))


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
    with (YEAR / "expected-term-1.csv").open(encoding="utf-8-sig", newline="") as file:
        results = list(csv.DictReader(file))
    assert len(results) == 848
    by_id = defaultdict(list)
    for result in results:
        by_id[result["id"]].append(result)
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

    officer.import_files(YEAR / "2-기말고사.xlsx", *sorted(YEAR.glob("3-*")))
    settle_everything(officer)
    officer.import_files(YEAR / "4-대수-재채점.xlsx")
    check_cards(print_out(officer, _("Report cards")))

    assert not officer.questions
    assert len(officer.steps) <= MOST_STEPS, officer.steps
