"""From NEIS's files, through the window, to nine-grade report cards that are checked against a calculation by hand."""

import re
import sys
from collections import Counter
from fractions import Fraction
from statistics import mean, pvariance
from typing import NamedTuple

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo

from gradeapp.engine.grades.scales import FIVE, NINE
from gradeapp.reports.pages import class_list, report_card, subject_summary
from gradeapp.reports.pages.blocks import Paper, Text
from gradeapp.views.cohort.unsettled_dialog import UnsettledDialog
from gradeapp.views.printing.confirm_rule import ConfirmRuleDialog
from gradeapp.views.printing.dialog import PrintDialog
from gradeapp.views.printing.output import write_pdf
from gradeapp.views.subject.setup_dialog import SubjectDialog
from gradeapp.views.widgets.theme import installed
from tests.support import by_hand
from tests.support.pdf import needs_pdftotext, page_texts, squeezed
from tests.support.school_year import ILL, LEAVER, LONG_NAMES, SEATS, SUBJECTS, TRUANT, make_marks, year_files

COUNTED = 299  # all but the leaver


def fixed(value, places):
    return f"{float(by_hand.half_up(value, places)):.{places}f}"


class CardRow(NamedTuple):
    """A subject's row as it is printed from the total on, without spaces."""

    text: str
    grade: int | None = None
    tie_lies_across_a_boundary: bool = False


def settled_by_hand(marks):
    """For each seat that counts: its total with the tie-break, and its remark."""
    firsts = [first for first, _second, _work in marks.values() if not isinstance(first, str)]
    seconds = [second for _first, second, _work in marks.values() if not isinstance(second, str)]
    keys = {}
    remarks = {}
    for seat, (first, second, work) in marks.items():
        if second == "질병결":
            ratio = mean(map(Fraction, seconds)) / mean(firsts)
            second = by_hand.half_up(first * ratio * Fraction(4, 5), 2)
            remarks[seat] = "Credited:2차"
        if first == "미인정결":
            first = min(firsts) - 1
            remarks[seat] = "Credited:1차"
        if seat != LEAVER:
            total = by_hand.half_up(Fraction(3, 10) * (first + second) + work, 2)
            keys[seat] = (total, second)
    return keys, remarks


def level_by_hand(raw_score):
    return "ABCDE"[sum(raw_score < cut for cut in (90, 80, 70, 60))]


def shares_by_hand(raw_scores):
    counts = Counter(map(level_by_hand, raw_scores))
    return "".join(f"{level}({fixed(Fraction(100 * counts[level], COUNTED), 1)})" for level in "ABCDE")


def by_hand_rows(marks):
    limits = by_hand.NINE
    keys, remarks = settled_by_hand(marks)
    raws = {seat: by_hand.half_up(total) for seat, (total, _tie_break) in keys.items()}
    spread = f"/{fixed(mean(raws.values()), 1)}({pvariance(raws.values()) ** 0.5:.1f})"
    shares = shares_by_hand(raws.values())
    boundaries = [by_hand.half_up(Fraction(COUNTED * limit, 100)) for limit in limits]
    rows = {}
    for seat, key in keys.items():
        rank, tied = by_hand.place(key, list(keys.values()))
        grade = by_hand.grade_index("neis", limits, rank, tied, COUNTED) + 1
        place = f"{rank}({tied})/{COUNTED}" if tied > 1 else f"{rank}/{COUNTED}"
        figures = f"{fixed(key[0], 2)}{raws[seat]}{spread}{level_by_hand(raws[seat])}{shares}{place}{grade}"
        rows[seat] = CardRow(
            text=f"{figures}{remarks.get(seat, '')}",
            grade=grade,
            tie_lies_across_a_boundary=any(rank <= boundary < rank + tied - 1 for boundary in boundaries),
        )
    return rows


def check_cards(cards, names, marks):
    by_subject = [by_hand_rows(marks[name]) for name in SUBJECTS]
    assert len(cards) == COUNTED
    assert any(row.tie_lies_across_a_boundary for rows in by_subject for row in rows.values())
    for seat, card in zip([seat for seat in SEATS if seat != LEAVER], cards, strict=True):
        class_name, number = seat
        who = f"{class_name}{number}{2026000001 + SEATS.index(seat)}{names[seat].replace(' ', '')}"
        own_rows = [rows[seat] for rows in by_subject]
        assert f"예시고등학교·20261학기ClassNo.IDName{who}" in card
        in_order = [
            f"{name}{credits}.*{re.escape(row.text)}"
            for (name, credits), row in zip(SUBJECTS.items(), own_rows, strict=True)
        ]
        assert re.search("".join(in_order), card)
        assert card.count("2026000") == 1
        assert "rovisional" not in card
        assert "NEISrule·9grades" in card
        points = sum(credits * row.grade for credits, row in zip(SUBJECTS.values(), own_rows, strict=True))
        assert f"Averagegrade{fixed(Fraction(points, sum(SUBJECTS.values())), 2)}" in card


def pages_of(path):
    return [squeezed(page.extract_text()) for page in PdfReader(path).pages]


def save_pdf(app, name, read=pages_of):
    app.picked = [app.folder / name]
    app.click("Save as PDF…")
    return read(app.picked[0])


def set_weights_and_tie_break_for_all(app):
    app.click("Set up…")
    dialog = app.dialog(SubjectDialog)
    app.click("Share the rest equally")
    dialog.tabs.setCurrentIndex(2)
    app.choose_from("Add a tie-break", "2차")
    for at in range(dialog.targets.count()):
        dialog.targets.item(at).setCheckState(Qt.CheckState.Checked)
    app.click("OK")


@needs_pdftotext
def test_a_year_from_neis_files_to_report_cards(app):
    names, marks = make_marks()
    preview = app.drop(*(app.file(name, data) for name, data in year_files(names, marks).items()))
    preview.destination.scale.choose(NINE)
    app.click(app.preview().confirm)
    assert (len(app.term.students), len(app.term.subjects)) == (300, 8)
    set_weights_and_tie_break_for_all(app)

    app.choose("Report cards")
    app.click(app.dialog(ConfirmRuleDialog).neis[FIVE])
    app.click("Confirm")
    printing = app.dialog(PrintDialog)
    app.fill(printing.school, "예시고등학교\t2026 1학기\t")
    printing.kind.choose(subject_summary.KIND)
    assert f"Provisional:gradedwithout{names[ILL]}(2-5)" in save_pdf(app, "early.pdf", page_texts)[1]
    app.click("Close")
    app.choose("What is unsettled")
    app.click(app.dialog(UnsettledDialog).apply_all)
    app.click("Close")
    assert marks["공통영어1"][TRUANT][0] == "미인정결"

    app.view.page.rules.scale.choose(NINE)
    app.choose("Report cards")
    printing = app.dialog(PrintDialog)
    printing.kind.choose(report_card.KIND)
    check_cards(save_pdf(app, "cards.pdf", page_texts), names, marks)

    printing.kind.choose(class_list.KIND)
    lists = save_pdf(app, "lists.pdf", page_texts)
    assert sum("Class10" in page for page in lists) >= 1 and all("Averagegrade" in page for page in lists)
    assert all(name.replace(" ", "") in "".join(lists) for name in LONG_NAMES.values())
    fonts = [font.get_object() for font in PdfReader(app.picked[0]).pages[0]["/Resources"]["/Font"].values()]
    assert all("/FontFile2" in font["/DescendantFonts"][0].get_object()["/FontDescriptor"] for font in fonts)


@pytest.fixture
def printing(app):
    app.import_files(
        app.file("a.csv", "Name,Art\nA/B,90\nKim,80\nKim,70\n" + "".join(f"S{at},{at}\n" for at in range(60)))
    )
    app.choose("Report cards")
    app.click("Confirm")
    return app.dialog(PrintDialog)


def test_a_file_each_replaces_nothing(app, printing):
    app.picked = [app.folder]
    (app.folder / "S1.pdf").write_text("mine")
    app.click("Save one PDF each…")
    assert {"A_B.pdf", "Kim.pdf", "Kim (2).pdf", "S1 (2).pdf"} < {path.name for path in app.folder.iterdir()}
    assert (app.folder / "S1.pdf").read_text() == "mine"


def test_a_long_list_on_letter_repeats_its_header_and_goes_to_the_printer(app, printing, monkeypatch):
    def to_file(dialog):
        dialog.printer().setOutputFileName(str(app.folder / "printed.pdf"))
        return True

    monkeypatch.setattr(QPrintDialog, "exec", to_file)
    printing.kind.choose(class_list.KIND)
    printing.paper.choose("Letter")
    app.click("Next")
    assert printing.position.text() == "Page 2 of 2"
    app.click("Print…")
    if sys.platform != "linux" and not QPrinterInfo.availablePrinterNames():
        assert "No printer" in printing.banner.text()
        save_pdf(app, "printed.pdf")
    pages = pages_of(app.folder / "printed.pdf")
    assert [("NameArtAveragegrade" in page, page[-3:]) for page in pages] == [(True, "1/2"), (True, "2/2")]
    assert list(PdfReader(app.folder / "printed.pdf").pages[0].mediabox[2:]) == [612, 792]


def test_an_explanation_is_printed(app):
    app.type("255\n30\n")
    app.click_cell(app.view.table_view, 0, 1)
    app.click("Print…")
    (page,) = save_pdf(app, "why.pdf")
    assert "30×100÷255=11.76" in page and "TheNEISrulegivesgrade3" in page


def test_figures_beside_latin_letters_can_be_found_in_a_pdf_set_in_a_korean_face(qapp, tmp_path):
    if not installed(("Noto Sans CJK KR",)):
        pytest.skip("Noto Sans CJK KR is not installed")
    usual, font = qapp.font(), qapp.font()
    font.setFamilies(["Noto Sans CJK KR"])
    qapp.setFont(font)
    try:
        write_pdf(tmp_path / "card.pdf", [lambda: Paper("", [Text("A(8.4) grade 2")])], "A4")
    finally:
        qapp.setFont(usual)
    assert "A(8.4)grade2" in pages_of(tmp_path / "card.pdf")[0]
