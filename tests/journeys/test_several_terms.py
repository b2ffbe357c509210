"""From a finished first term, through three more, to a class's student pages that are checked by hand."""

import re
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from openpyxl import load_workbook

from gradeapp.i18n import _
from gradeapp.views.linking.dialog import LinksDialog, Listing
from gradeapp.views.printing.dialog import PrintDialog
from gradeapp.views.subject.plan_dialog import PlanDialog
from tests.support import by_hand
from tests.support.officer import (
    CREDITS,
    MIDTERM,
    YEAR,
    finish_the_first_term,
    first_term_results,
    give_all_the_same_parts,
    set_up_the_school,
    type_the_plan,
)
from tests.support.pdf import needs_pdftotext, squeezed
from tests.support.user import rows_of

SECOND_MIDTERM = YEAR / "5-2학기-중간고사.xlsx"
SECOND_FINAL = YEAR / "6-2학기-기말고사.xlsx"
MOCK_EXAM = YEAR / "7-모의고사.xlsx"
LAST_YEAR = YEAR / "8-작년.xlsx"
SECOND_CREDITS = {"독서와 작문": 4, "미적분Ⅰ": 4, "영어Ⅱ": 4, "역학과 에너지": 3, "정치": 3, "일본 문화": 3}
LAST_YEARS_CREDITS = {"공통국어2": 4, "공통수학2": 4}
FIVE_GRADES = (10, 34, 66, 90, 100)
PRINTED_CLASS = 1
NAMESAKE = "김민준"
LINKED_NOW = "20104"
LINKED_LAST_YEAR = "10422"


class Graded(NamedTuple):
    subject: str
    credits: int
    grade: int


def cells_by_id(path):
    rows = [row for row in load_workbook(path).active.values if row[1] is not None]
    headings = rows.pop(0)
    named = [dict(zip(headings, row, strict=True)) for row in rows]
    return {str(row["학번"]): row for row in named}


def marks_of(cells, subject):
    return {student: Decimal(str(row[subject])) for student, row in cells.items() if row[subject] is not None}


def graded_by_hand(credits, scores_of):
    """By id. A score may be a tuple, whose later figures break ties."""
    graded = {}
    for subject in credits:
        scores = scores_of(subject)
        for student, score in scores.items():
            rank, tied = by_hand.place(score, list(scores.values()))
            grade = by_hand.grade_index("neis", FIVE_GRADES, rank, tied, len(scores)) + 1
            graded.setdefault(student, []).append(Graded(subject=subject, credits=credits[subject], grade=grade))
    return graded


def average(rows):
    points = sum(row.credits * row.grade for row in rows)
    hundredths = by_hand.half_up(Fraction(100 * points, sum(row.credits for row in rows)))
    return Decimal(int(hundredths)).scaleb(-2)


def standing(own, everyone):
    rank = 1 + sum(other < own for other in everyone)
    tied = everyone.count(own)
    if tied == 1:
        return f"{rank}/{len(everyone)}"
    return f"{rank}({tied})/{len(everyone)}"


class ByHand:
    """The figures of those on the second term's roster, from the files alone. Each is by this year's id."""

    def __init__(self):
        self.roster = cells_by_id(SECOND_MIDTERM)
        self.mock_exam = cells_by_id(MOCK_EXAM)
        self._finals = cells_by_id(SECOND_FINAL)
        self._last_years_cells = cells_by_id(LAST_YEAR)
        self._first_term = first_term_results()
        self.names = {row["성명"] for row in [*self.mock_exam.values(), *self._last_years_cells.values()]}
        self.estimates = graded_by_hand(SECOND_CREDITS, self._exams_together)
        last_year = graded_by_hand(LAST_YEARS_CREDITS, lambda subject: marks_of(self._last_years_cells, subject))
        self.last_year = {now: last_year[then] for now, then in self._links().items()}
        self.overall = {student: average(self._final_grades(student)) for student in self.roster}

    def _exams_together(self, subject):
        midterms = marks_of(self.roster, subject)
        finals = marks_of(self._finals, subject)
        return {student: (midterms[student] + final, final) for student, final in finals.items()}

    def _links(self):
        """A name that one student has in each year, and the link that is made by hand."""
        now = cells_by_id(MIDTERM)
        bearers = Counter(row["성명"] for row in [*now.values(), *self._last_years_cells.values()])
        last_years_id = {row["성명"]: student for student, row in self._last_years_cells.items()}
        links = {LINKED_NOW: LINKED_LAST_YEAR}
        for student, row in now.items():
            if row["성명"] in last_years_id and bearers[row["성명"]] == 2:
                links[student] = last_years_id[row["성명"]]
        return links

    def first_term(self, student):
        return [
            Graded(subject=row["subject"], credits=CREDITS[row["subject"]], grade=int(row["grade"]))
            for row in self._first_term[student]
        ]

    def _final_grades(self, student):
        return self.first_term(student) + self.last_year.get(student, [])

    def in_class(self, class_number):
        return [student for student, row in self.roster.items() if row["반"] == class_number]


def open_the_plan_and_type_credits(officer, credits):
    officer.choose(_("The term’s plan…"))
    listed = [row[0] for row in rows_of(officer.dialog(PlanDialog).table)]
    assert listed[:-1] == list(credits)
    for figure in credits.values():
        officer.type(f"\t{figure}\n")


def bring_the_other_terms(officer):
    officer.import_files(SECOND_MIDTERM, SECOND_FINAL)
    open_the_plan_and_type_credits(officer, SECOND_CREDITS)
    give_all_the_same_parts(officer, "독서와 작문")
    officer.click(_("OK"))
    officer.import_files(MOCK_EXAM)
    officer.import_files(LAST_YEAR)
    open_the_plan_and_type_credits(officer, LAST_YEARS_CREDITS)
    officer.click(_("OK"))


def listed_students(view):
    return [dict(zip(view.table.titles, row, strict=True)) for row in rows_of(view.table)]


def check_only_the_roster_stands(view, expected, *, listed):
    lines = listed_students(view)
    standings = [line["학년 석차"] for line in lines]
    assert len(lines) == listed
    assert len(expected.roster) == 200
    assert all(text.endswith("/200") for text in standings[:200])
    assert not any(standings[200:])


def check_a_class_lists_its_own(officer, expected):
    view = officer.view
    officer.pick(view.list.classes, f"{PRINTED_CLASS}반")
    names = [expected.roster[student]["성명"] for student in expected.in_class(PRINTED_CLASS)]
    assert [line["이름"] for line in listed_students(view)] == names
    officer.pick(view.list.classes, _("All classes"))


def namesakes_ids(dialog):
    """For each row of that name, the ids that it holds."""
    rows = [row for row in rows_of(dialog.table) if row[0] == NAMESAKE]
    return sorted(sorted(set(re.findall(r"\d{5}", " ".join(row)))) for row in rows)


def link_students(officer):
    officer.click(_("Link students…"))
    dialog = officer.dialog(LinksDialog)
    officer.click(dialog.link_all)
    assert dialog.listing is Listing.NAMESAKES
    assert namesakes_ids(dialog) == [["10422"], ["10625"], ["10814"], ["20104"], ["20105"], ["20306"]]
    for at, row in enumerate(rows_of(dialog.table)):
        if re.search(f"{LINKED_NOW}|{LINKED_LAST_YEAR}", " ".join(row)):
            officer.click_cell(dialog.table_view, at, 0)
    officer.click(dialog.link)
    dialog.show_listing(Listing.EVERYONE)
    assert namesakes_ids(dialog) == [["10422", "20104"], ["10625"], ["10814"], ["20105"], ["20306"]]
    officer.click(_("Close"))


def print_the_class(officer):
    officer.click(officer.view.printing)
    officer.pick(officer.dialog(PrintDialog).scope, f"{PRINTED_CLASS}반")
    pages = officer.pages_saved_as("pages.pdf")
    officer.click(_("Close"))
    return pages


def check_average_and_standing(page, student, expected):
    own = expected.overall[student]
    classmates = [expected.overall[other] for other in expected.in_class(PRINTED_CLASS)]
    assert squeezed(f"평균 등급(5등급제): {own}") in page
    assert squeezed(f"{_('All terms')} {own}") in page
    assert squeezed(f"반 석차: {standing(own, classmates)} 학년") in page
    assert squeezed(f"학년 석차: {standing(own, list(expected.overall.values()))}") in page


def check_terms(page, student, expected):
    assert squeezed(f"2026학년도 1학기 {average(expected.first_term(student))}") in page
    assert squeezed(f"2026학년도 2학기 (예상) {average(expected.estimates[student])}") in page
    for estimate in expected.estimates[student]:
        assert squeezed(f"{estimate.subject} (예상) {estimate.credits}") in page
    if student in expected.last_year:
        assert squeezed(f"2025학년도 2학기 {average(expected.last_year[student])}") in page
    else:
        assert "2025학년도" not in page


def check_mock_exam(page, cells):
    korean = rf"국어교내\d\({cells['국어 표준점수']}/–\)"
    maths = rf"수학교내\d\({cells['수학 표준점수']}/–\)"
    raw_score = squeezed(_("raw score {score}").format(score=cells["영어 원점수"]))
    english = rf"영어\d\({raw_score}\)"
    assert re.search(f"전국연합학력평가{korean}·{maths}·{english}", page)


def check_nobody_else(page, cells, names):
    who = f"{cells['반']}반{cells['번호']}번{cells['성명']}"
    assert page.startswith(who)
    rest = page.replace(who, "")
    assert not [name for name in names if name in rest]
    assert not re.search(r"\d반\d+번", rest)


@needs_pdftotext
def test_from_one_term_to_a_class_of_student_pages(officer):
    expected = ByHand()
    set_up_the_school(officer)
    type_the_plan(officer)
    officer.import_files(MIDTERM)
    finish_the_first_term(officer)
    bring_the_other_terms(officer)

    view = officer.go("students")
    check_only_the_roster_stands(view, expected, listed=401)
    check_a_class_lists_its_own(officer, expected)
    link_students(officer)
    check_only_the_roster_stands(view, expected, listed=401 - len(expected.last_year))

    for student, page in zip(expected.in_class(PRINTED_CLASS), print_the_class(officer), strict=True):
        check_average_and_standing(page, student, expected)
        check_terms(page, student, expected)
        check_mock_exam(page, expected.mock_exam[student])
        check_nobody_else(page, expected.roster[student], expected.names)
    assert not officer.questions
