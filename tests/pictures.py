"""python tasks.py pictures: takes the manual's pictures from the real window, in each language."""

import io
import itertools
import os
import random
import shutil
import sys
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest
from PIL import Image, ImageQt
from playwright.sync_api import sync_playwright
from PySide6.QtWidgets import QDialog
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot

from gradeapp.broadcast.on_air import LAYOUTS
from gradeapp.engine.contest.awards import PRESETS
from gradeapp.engine.contest.edits import set_awards
from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.subject import Part
from gradeapp.engine.grades.term import TermEdit
from gradeapp.i18n import LANGUAGES, _, language
from gradeapp.paths import manual_folder, resource
from gradeapp.views.window.appearance import apply_preferences
from gradeapp.views.window.application import make_application
from tests.support.user import User

WINDOW = (1366, 768)
OVERLAY = (1920, 1080)
OVERLAY_SHOWN = (560, 315)
COLOURS = 256  # a fraction of the size of a full-colour file


class Words(NamedTuple):
    """What a teacher would have typed."""

    school: str
    midterm: str
    final: str
    essay: str
    sick: str
    excused: str


WORDS = {
    "en": Words("Hanbit High School", "Midterm", "Final", "Essay", "sick", "excused"),
    "ko_KR": Words("한빛고등학교", "중간고사", "기말고사", "논술", "질병결", "인정결"),
    "zh_CN": Words("晨光中学", "期中", "期末", "论文", "病假", "公假"),
}


def save(name, picture):
    path = manual_folder() / "images" / language() / f"{name}.png"
    path.parent.mkdir(parents=True, exist_ok=True)
    reduced = picture.convert("RGB").quantize(COLOURS, Image.Quantize.FASTOCTREE)
    reduced.save(path, optimize=True)


def take(user, name, widget):
    user.window.menus.notice.tell("")
    user.qtbot.wait(800)  # for previews and animations
    save(name, ImageQt.fromqpixmap(widget.grab()))


def take_dialog(user, name, size):
    dialog = user.dialog(QDialog)
    dialog.resize(*size)
    take(user, name, dialog)
    dialog.reject()
    user.settle()


def show_sample(user, view):
    user.go(view)
    user.click(_("Try a sample"))
    user.window.banner.clear()


def ranks(user):
    show_sample(user, "ranks")
    take(user, "ranks", user.window)


def preview(user):
    """The sample, with a decimal point lost from one mark."""
    sample = resource("samples", language(), "cohort.csv").read_text(encoding="utf-8")
    user.drop(user.file(f"{WORDS[language()].midterm}.csv", sample.replace(",80.5,", ",805,", 1)))
    take_dialog(user, "preview", (1100, 660))


def marks_near(marks, maximum, chance):
    """Made-up marks out of `maximum`, much as each student did in `marks`."""
    made_up = {}
    for student, mark in marks.items():
        usual = int(mark) if isinstance(mark, Decimal) else 70
        percent = min(max(usual + chance.randint(-8, 12), 0), 100)
        made_up[student] = Decimal(percent * maximum // 100)
    return made_up


def give_each_subject_three_parts(session):
    words = WORDS[language()]
    chance = random.Random(1)
    for key, subject in list(session.term.subjects.items()):
        free = session.term.free_column_key()
        midterm = Part(subject.parts[0].key, words.midterm, weight=Decimal(30), maximum=Decimal(100))
        final = Part(free, words.final, weight=Decimal(40), maximum=Decimal(100))
        essay = Part(free + 1, words.essay, weight=Decimal(30), maximum=Decimal(20))
        marks = session.term.cells[midterm.key]
        cells = {part.key: marks_near(marks, int(part.maximum), chance) for part in (final, essay)}
        planned = replace(subject, parts=(midterm, final, essay), credits=Decimal(4), tie_breaks=((final.key,),))
        session.edit(TermEdit(subjects={key: planned}, cells=cells))


def give_absences_reasons(session):
    words = WORDS[language()]
    reasons = itertools.cycle([words.sick, words.excused])
    for part, cells in list(session.term.cells.items()):
        absent = [student for student, cell in cells.items() if isinstance(cell, Absence)]
        if absent:
            session.edit(TermEdit(cells={part: {student: Absence(next(reasons)) for student in absent}}))


def term(user):
    show_sample(user, "cohort")
    give_each_subject_three_parts(user.window.session)
    give_absences_reasons(user.window.session)
    user.choose(_("School settings…"))
    school = user.dialog(QDialog)
    user.fill(school.name, WORDS[language()].school)
    user.click(_("5 grades"))
    user.click(_("OK"))
    user.choose(_("The term’s plan…"))
    take_dialog(user, "plan", (1280, 320))
    user.choose(_("What is unsettled…"))
    unsettled = user.dialog(QDialog)
    unsettled.resize(1000, 340)
    take(user, "settle", unsettled)
    user.click(unsettled.apply_all)
    user.click(_("Close"))
    user.click(_("Dismiss"), user.window)
    user.click_cell(user.view.page.table_view, 2, 3)
    take(user, "cohort", user.window)
    user.choose(_("Report cards and printing…"))
    take_dialog(user, "print", (1000, 700))


def students(user):
    show_sample(user, "students")
    take(user, "students", user.window)


def overlays(user):
    width, height = OVERLAY_SHOWN
    sheet = Image.new("RGB", (2 * width + 8, 2 * height + 8), "white")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        page = browser.new_page(viewport={"width": OVERLAY[0], "height": OVERLAY[1]})
        for number, layout in enumerate(LAYOUTS):
            page.goto(user.window.control.on_air.address(layout))
            page.wait_for_timeout(2000)  # it slides in
            overlay = Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA")
            on_video = Image.alpha_composite(Image.new("RGBA", OVERLAY, "slategrey"), overlay)
            line, place = divmod(number, 2)
            sheet.paste(on_video.resize(OVERLAY_SHOWN), (place * (width + 8), line * (height + 8)))
    save("overlays", sheet)


def contest(user):
    show_sample(user, "live")
    session = user.window.session
    session.edit_contest(set_awards(PRESETS["ioi"]))
    user.click(_("Awards…"))
    take_dialog(user, "awards", (1240, 440))
    user.click(_("Results…"))
    user.view.results.resize(1100, 600)
    user.click(user.view.results.helping)
    take(user, "results", user.view.results)
    user.view.results.reject()
    user.settle()
    session.set_show(port=0, serving=True)
    user.press(*["Space"] * 45)
    take(user, "console", user.window)
    overlays(user)
    user.view.audience.show_windowed()
    user.view.audience.resize(960, 540)
    take(user, "audience", user.view.audience)


def in_a_new_window(scene, code):
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADEAPP_HOME", folder)
        patch.setenv("LANGUAGE", code)
        apply_preferences(code)
        user = User(QtBot(None), patch, Path(folder))
        user.window.resize(*WINDOW)
        scene(user)
        user.quit()


def main(codes):
    os.environ["WAKEPY_FAKE_SUCCESS"] = "1"
    if sys.platform == "linux":
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    qt_api.set_qt_api("pyside6")
    make_application()
    for code in codes:
        for scene in (ranks, preview, term, students, contest):
            in_a_new_window(scene, code)


if __name__ == "__main__":
    main(sys.argv[1:] or LANGUAGES)
