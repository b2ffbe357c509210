"""A contest's papers, saved from the print dialog and read as text."""

import os
import re
import subprocess
from unicodedata import normalize

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QColor, QImage
from PySide6.QtPrintSupport import QPrintDialog, QPrinter

from gradeapp.engine.contest import edits, record_edits, set_up
from gradeapp.engine.contest.contest import Contest
from gradeapp.views.printing.contest_dialog import ContestPaper, ContestPrintDialog
from gradeapp.views.printing.ink import CENTRE, Lettering, font_of
from tests.support.jury_sheet import LONG_NAME, LONG_SCHOOL, set_up_jury_sheet
from tests.support.pdf import assert_in_order, needs_pdftotext, page_texts, squeezed

pytestmark = needs_pdftotext


def opened(app, more=()):
    app.go("live")
    set_up_jury_sheet(app.contest, app.window.session.edit_contest, more)
    return reopened(app)


def reopened(app):
    app.settle()
    app.choose("Print…")
    return app.dialog(ContestPrintDialog)


@pytest.fixture
def printing(app):
    return opened(app)


@pytest.fixture
def certificates(printing):
    printing.kind.choose(ContestPaper.CERTIFICATES)
    return printing


def saved(app):
    app.picked = [app.folder / "out.pdf"]
    app.click("Save as PDF…")
    return page_texts(app.picked[0])


def pick(choice, text):
    choice.setCurrentIndex(choice.findText(text))
    choice.choose(choice.value())


def test_the_sheet_has_everyone_s_true_result_before_anything_is_announced(app, printing):
    *pages, junior = saved(app)
    senior = "".join(pages)
    assert not app.contest.announced_in_all_groups
    assert_in_order(
        senior,
        "Spring Olympiad Results · Senior · 3 May 2031",
        "Gold 195 1 0",
        "Silver 170 2 1",
        "Bronze 130 2 0",
        "Honourable mention 1 0 At least 50 on some part",
        "The score is the sum of Day 1, Day 2.",
        "by: lower Penalty.",
        f"1 {LONG_NAME} {LONG_SCHOOL} 100 95 195 10 Gold",
        "Gus Guest Far School 90 85 175 0 Silver Guest",
        "2 欧阳星河 云杉市第一实验中学 80 90 170 20 Silver",
        "3 남궁가람 한빛과학고등학교 90 80 170 30 Silver",
        "Hal Hand Dale School 20 20 40 0 Bronze Decided by hand. By the rules: No award",
        "Youngest Finalist",
        "Dee Cheat Hill School Disqualified",
        "Chair of the jury",
    )
    assert_in_order(junior, "1 c1", "Kim Twin", "1 c1", "Kim Twin", "=1+1 <b>a/b</b>")


def test_a_long_sheet_repeats_its_titles_and_numbers_its_pages(app):
    dialog = opened(app, [(f"Extra {number}", "Dale School", "Senior", 1, 1, 0) for number in range(60)])
    pick(dialog.group, "Senior")
    pages = saved(app)
    assert len(pages) > 1
    for number, page in enumerate(pages, 1):
        assert squeezed("Senior Place Name School Day 1 Day 2 Total Penalty Award") in page
        assert page.endswith(f"{number}/{len(pages)}")


def test_the_script_rises_to_the_champion_and_names_only_winners(app, printing):
    printing.kind.choose(ContestPaper.SCRIPT)
    text = "".join(saved(app))
    assert_in_order(
        text,
        "Took part: 9 · With an award: 8 · Without: 1",
        *("Youngest Finalist", "Pia Prize"),
        *("Senior · Honourable mention", "5 Hill School Mia Mention 55"),
        *("Senior · Bronze", "2 winners", "Hal Hand", "Bo Bronze"),
        *("Senior · Silver", "Cutoff score 170", "남궁가람", "欧阳星河", "Guest Far School Gus Guest"),
        *("Senior · Champion · Gold", LONG_NAME),
        "Junior · Joint champions",
    )
    assert text.count(squeezed(LONG_NAME)) == 1
    assert "Ned" not in text
    assert "Dee" not in text


def test_a_first_place_whose_award_was_taken_away_is_not_named(app, printing):
    app.window.session.edit_contest(record_edits.give_award(app.contest, [3], ""))
    printing.kind.choose(ContestPaper.SCRIPT)
    assert "Maximiliana" not in "".join(saved(app))


def test_certificates_leave_out_what_someone_does_not_have(app, certificates):
    certificates.certificate.issuer.setText("The Jury")
    pick(certificates.scope, "Silver")
    pick(certificates.group, "Senior")
    third, _second, guest = saved(app)
    assert_in_order(third, "남궁가람 한빛과학고등학교", "Silver Spring Olympiad · Senior Place 3 · Score 170")
    assert_in_order(guest, "Senior Score 175 The Jury 3 May 2031")


def test_taking_part_has_its_own_wording_and_is_not_for_the_disqualified(app, certificates):
    pick(certificates.scope, "Everyone who took part")
    pages = saved(app)
    assert len(pages) == 12
    assert all(page.startswith("CertificateofParticipation") and "Dee" not in page for page in pages)
    pick(certificates.scope, "Those without an award")
    (page,) = saved(app)
    assert "NedNothing" in page


@pytest.mark.parametrize("mistake", ["{nmae}", "{name", "{name.__class__}", "{}"])
def test_an_unknown_placeholder_is_shown_in_place_and_stops_the_printing(app, certificates, mistake):
    certificates.certificate.wording.setPlainText(f"Diploma\nfor {mistake}")
    assert certificates.certificate.fault.text() == f"Line 2: “{mistake}” is not a placeholder."
    app.picked = [app.folder / "out.pdf"]
    app.click("Save as PDF…")
    assert mistake in certificates.banner.text()
    assert not app.picked[0].exists()


def test_a_gap_in_a_sentence_is_pointed_out(certificates):
    certificates.certificate.wording.setPlainText("Diploma\n{name} came in place {place}")
    assert "{place} is empty for Gus Guest" in certificates.cautions.text()


def test_very_long_wording_stays_on_the_page(app, certificates):
    lines = [f"{number} {{name}} {{school}}" for number in range(25)]
    certificates.certificate.wording.setPlainText("\n".join(lines))
    pick(certificates.group, "Senior")
    pick(certificates.scope, "Gold")
    (page,) = saved(app)  # pdftotext gives only what is within the page
    assert page.count(squeezed(LONG_NAME + LONG_SCHOOL)) == len(lines)


def test_a_file_each_for_namesakes_and_for_names_that_no_file_can_have(app):
    dialog = opened(app, [("𠮷" * 200, "𠮷" * 200, "Junior", 60, 60, 0)])
    dialog.kind.choose(ContestPaper.CERTIFICATES)
    pick(dialog.group, "Junior")
    pick(dialog.scope, "Everyone who took part")
    folder = app.folder / "each"
    (folder / "Kim Twin - Gold - Hill School.pdf").mkdir(parents=True)
    app.picked = [folder]
    app.click("Save one PDF each…")
    assert dialog.banner.text() == "Saved 4 files in each."
    names = sorted(path.stem for path in folder.iterdir() if path.is_file())
    assert names[1:3] == ["Kim Twin - Gold - Hill School (2)", "Kim Twin - Gold - Hill School (3)"]
    assert not re.search("[<>/]", names[0])


def test_a_file_that_cannot_be_written_does_not_stop_the_rest(app, certificates, monkeypatch):
    replace = os.replace

    def refuse_one(source, target):
        if "Mia Mention" in str(target):
            raise OSError("refused")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refuse_one)
    app.picked = [app.folder]
    app.click("Save one PDF each…")
    assert certificates.banner.text().startswith("Files not saved: 1 of 11. Mia Mention")
    assert len(list(app.folder.glob("*.pdf"))) == 10


def test_wording_and_pictures_are_kept_and_carried_to_next_year(app, certificates):
    upright = QImage(210, 297, QImage.Format.Format_RGB32)
    upright.fill(QColor("ivory"))
    upright.save(str(app.folder / "ground.png"))
    app.picked = [app.file("ground.txt", "no picture")]
    app.click(certificates.certificate.background.choose)
    assert "ground.txt" in certificates.banner.text()
    app.picked = [app.folder / "ground.png"]
    app.click(certificates.certificate.background.choose)
    certificates.certificate.wording.setPlainText("Diploma\n{name}")
    app.click("Close")

    reopened(app).kind.choose(ContestPaper.CERTIFICATES)
    assert saved(app)[0].startswith("DiplomaPiaPrize")
    pages = PdfReader(app.picked[0]).pages
    assert pages[0].mediabox.height > pages[0].mediabox.width
    pictures = {picture.idnum for page in pages for picture in page["/Resources"]["/XObject"].values()}
    assert len(pictures) == 1

    next_year = Contest()
    next_year.apply(set_up.carry_over(next_year, app.contest))
    assert (next_year.show.award_wording, next_year.show.date) == ("Diploma\n{name}", "")
    assert next_year.show.background == app.contest.show.background != ""


def test_the_printer_is_turned_for_a_landscape_certificate(app, certificates, monkeypatch):
    path = app.folder / "printed.pdf"

    def to_file(dialog):
        dialog.printer().setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        dialog.printer().setOutputFileName(str(path))
        return True

    monkeypatch.setattr(QPrintDialog, "exec", to_file)
    monkeypatch.setattr("sys.platform", "linux")
    pick(certificates.scope, "Youngest Finalist")
    app.click("Print…")
    (page,) = PdfReader(path).pages
    assert page.mediabox.width > page.mediabox.height
    assert_in_order(page_texts(path)[0], "Pia Prize", "Youngest Finalist", "3 May 2031")


@pytest.mark.parametrize("kind", [ContestPaper.RESULTS, ContestPaper.SCRIPT])
def test_a_long_name_wraps_between_its_words(app, kind):
    name = "Maximiliana Wolfeschlegelsteinhausen-Bergerdorff de la Santísima Trinidad y Fernández-Castellanos"
    printing = opened(app)
    app.window.session.edit_contest(edits.rename(app.contest, 3, name))
    printing.kind.choose(kind)
    saved(app)
    command = ["pdftotext", "-raw", "-enc", "UTF-8", app.folder / "out.pdf", "-"]
    text = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    assert [word for word in re.split("[ -]", name) if word not in normalize("NFKC", text)] == []


def test_only_the_word_that_is_wider_than_its_line_is_broken(application):
    font = font_of(9)
    fitted = Lettering(font, CENTRE).fit(f"🙂 {'w' * 30} Santísima Trinidad", font.width_of("w" * 12))
    assert [word for word in fitted.text.split() if word.strip("w")] == ["🙂", "Santísima", "Trinidad"]
    assert fitted.text.count("w") == 30
    assert fitted.height >= 4 * font.line_height


def test_the_preview_says_what_it_counts(printing):
    printing.kind.choose(ContestPaper.SCRIPT)
    assert printing.position.text() == "Printout 1 of 2"
