"""The teacher who keeps the grades of data/school-year, and the steps of its first term."""

import csv
from collections import defaultdict
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from gradeapp.engine.grades.scales import FIVE
from gradeapp.i18n import _
from gradeapp.views.cohort.unsettled_dialog import UnsettledDialog
from gradeapp.views.subject.plan_dialog import PlanDialog
from gradeapp.views.subject.school_dialog import SchoolDialog
from gradeapp.wording.rules import scale_name
from tests.support.pdf import page_texts
from tests.support.user import User, rows_of

YEAR = Path(__file__).parents[1] / "data" / "school-year"
CREDITS = {"문학": 4, "대수": 4, "영어Ⅰ": 4, "물리학": 3, "사회와 문화": 3, "일본어": 3}
PARTS = "중간고사\t30\t100\t기말고사\t30\t100\t논술\t20\t20\t발표\t20\t20"
MIDTERM = YEAR / "1-중간고사.xlsx"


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


def set_up_the_school(officer):
    officer.choose(_("School settings…"))
    officer.dialog(SchoolDialog)
    officer.type("한빛고등학교")
    officer.click(scale_name(FIVE))
    officer.click(_("OK"))


def give_all_the_same_parts(officer, first_subject):
    officer.press("Ctrl+Home")
    officer.type(f"\t\t\t\t1+2, 2, 3\t{PARTS}\n")
    officer.choose_from(officer.dialog(PlanDialog).same_parts.text(), first_subject)


def type_the_plan(officer):
    officer.choose(_("The term’s plan…"))
    officer.dialog(PlanDialog)
    for name, credits in CREDITS.items():
        officer.type(f"{name}\t{credits}\n")
    give_all_the_same_parts(officer, "문학")
    officer.click(_("OK"))


def settle_everything(officer):
    officer.choose(_("What is unsettled…"))
    unsettled = officer.dialog(UnsettledDialog)
    officer.click(unsettled.apply_all)
    officer.type("86.8\n66.8\n72\n71.3\n")  # what 20326 brought from another school
    assert {row[-1] for row in rows_of(unsettled.table)} == {"처리됨"}
    officer.click(_("Close"))


def finish_the_first_term(officer):
    officer.import_files(YEAR / "2-기말고사.xlsx", *sorted(YEAR.glob("3-*")))
    settle_everything(officer)
    officer.import_files(YEAR / "4-대수-재채점.xlsx")


def first_term_results():
    """The expected rows, by student id."""
    with (YEAR / "expected-term-1.csv").open(encoding="utf-8-sig", newline="") as file:
        results = list(csv.DictReader(file))
    assert len(results) == 848
    by_id = defaultdict(list)
    for result in results:
        by_id[result["id"]].append(result)
    return dict(by_id)
