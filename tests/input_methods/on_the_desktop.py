"""Typing with ibus-hangul and ibus-libpinyin. `test_input_methods.py` runs this file on a desktop that has them."""

from decimal import Decimal
from itertools import product
from typing import NamedTuple

import pytest
from PySide6.QtCore import Qt

from gradeapp.engine.contest import edits
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.models.grades.plan_rows import NAME
from gradeapp.views.cohort.unsettled_dialog import UnsettledDialog
from gradeapp.views.subject.plan_dialog import PlanDialog
from tests.input_methods.desktop import switch_engine
from tests.input_methods.typist import Typist, shown_text
from tests.support.awards_dialog import Organizer
from tests.support.books import subject_edit
from tests.support.user import rows_of


class Word(NamedTuple):
    keys: str
    shows: str  # once its keys are typed
    text: str


KIM = Word("rlacjftn", "김철[수]", "김철수")
PARK = Word("qkralswl", "박민[지]", "박민지")
KOREAN = Word("rnrdj", "국[어]", "국어")
CHINA = Word("zhongguo ", "中国", "中国")
CHINESE = Word("yuwen ", "语文", "语文")


def typist_with(engine, app):
    switch_engine(engine)
    return Typist(app)


@pytest.fixture
def hangul(app):
    return typist_with("hangul", app)


@pytest.fixture
def pinyin(app):
    return typist_with("libpinyin", app)


@pytest.fixture
def ranks(app):
    """The rank table, which has the focus, on a student's name."""
    app.type("255\n")
    app.view.table_view.go_to(0, 0)
    return app.view.table_view


@pytest.fixture
def box(app):
    """The Live entry box, with scores waiting in the queue."""
    scores = {"김철수": "30", "김철민": "20", "中国": "10.5"}
    entrants = [Entrant(name, listed=Decimal(score)) for name, score in scores.items()]
    app.window.session.edit_contest(edits.enqueue(app.contest, entrants))
    view = app.go("live")
    view.take_focus()
    return view.announcer.box


def write(typist, word):
    typist.type(word.keys, word.shows)


def names(app):
    return [app.term.student(key).name for key in app.term.students]


def on_air(app):
    return [(app.contest.entrants[key].name, app.contest.aired[key].score) for key in app.contest.order]


def test_korean_in_a_cell_is_whole_however_the_cell_is_left(app, ranks, hangul):
    ways_out = [
        lambda: hangul.press("Return"),
        lambda: hangul.press("Tab"),
        lambda: hangul.press("Down"),
        lambda: hangul.click_cell(ranks, 0, 2),
        lambda: hangul.click(app.view.head_count),
        lambda: hangul.press("ctrl+f"),
    ]
    for row, leave in enumerate(ways_out):
        ranks.setFocus()
        ranks.go_to(row, 0)
        write(hangul, KIM)
        leave()
        hangul.sees(lambda: names(app), [KIM.text] * (row + 1))
    assert app.view.head_count.text() == "255"
    hangul.type("qkr", "[박]")  # in the search box, with nothing left over from the cell


def test_korean_follows_f2_a_mark_and_a_cell_that_takes_no_typing(app, ranks, hangul):
    app.view.head_count.setFocus()
    hangul.click_cell(ranks, 0, ranks.model().columnCount() - 1)
    hangul.press("Home")
    hangul.type("qkr", "[박]")
    hangul.press("Tab")
    hangul.type("30", "30")
    hangul.press("Return")
    hangul.sees(lambda: ranks.currentIndex().row(), 1)
    write(hangul, KIM)
    hangul.press("Up")
    hangul.sees(lambda: ranks.currentIndex().row(), 0)
    hangul.press("F2", "End")
    hangul.type("alswl", PARK.shows)
    hangul.press("Return")
    hangul.sees(lambda: names(app), [PARK.text, KIM.text])
    assert ranks.table.edit_text(0, 1) == "30"


def test_closing_the_window_keeps_the_last_syllable(app, ranks, hangul):
    write(hangul, PARK)
    hangul.press("alt+F4")
    hangul.sees(app.window.isVisible, False)
    app.start(app.window.session.document.path)
    assert names(app) == [PARK.text]


@pytest.mark.parametrize("policy", [Qt.FocusPolicy.StrongFocus, Qt.FocusPolicy.TabFocus], ids=["Windows", "macOS"])
def test_a_dialogs_ok_keeps_the_last_syllable(app, hangul, policy):
    app.choose("The term’s plan…")
    dialog = app.dialog(PlanDialog)
    dialog.confirm.setFocusPolicy(policy)
    app.activate(dialog)
    dialog.grid.go_to(0, NAME.index)
    write(hangul, KOREAN)
    hangul.click(dialog.confirm)
    hangul.sees(lambda: [subject.name for subject in app.term.subjects.values()], [KOREAN.text])


def first_editable_cell(view):
    model = view.model()
    cells = product(range(model.rowCount()), range(model.columnCount()))
    return next(cell for cell in cells if model.editable(*cell))


def start_writing_in(app, view, typist):
    app.activate(view.window())
    view.setFocus()
    view.go_to(*first_editable_cell(view))
    write(typist, KIM)


def test_the_gradebooks_other_tables_take_korean(app, hangul):
    app.window.session.edit(subject_edit([(80, None), (70, 60)], parts=[(50, 100), (50, 100)]))
    cohort = app.go("cohort")
    start_writing_in(app, cohort.page.table_view, hangul)
    app.click("Roster")
    roster = cohort.roster
    assert KIM.text in rows_of(roster.table)[0]

    start_writing_in(app, roster.table_view, hangul)
    app.choose("What is unsettled")
    unsettled = app.dialog(UnsettledDialog)
    start_writing_in(app, unsettled.table_view, hangul)
    unsettled.reject()

    preview = app.drop(app.file("marks.csv", "Name,Score\nAnn,10\n"))
    start_writing_in(app, preview.table_view, hangul)
    hangul.press("Return")
    hangul.sees(lambda: rows_of(preview.grid)[0][0], KIM.text)


def test_the_contests_tables_take_korean(app, box, hangul):
    live = app.view
    live.queue.table_view.setFocus()
    live.queue.table_view.go_to(*first_editable_cell(live.queue.table_view))
    hangul.press("F2")
    write(hangul, PARK)
    hangul.press("Return")
    hangul.sees(lambda: len(app.contest.named(PARK.text)), 1)

    app.click("Results…")
    start_writing_in(app, live.results.table_view, hangul)
    live.results.reject()

    organizer = Organizer(app)
    organizer.turn_to(organizer.dialog.groups)
    app.click("Add a group")
    start_writing_in(app, organizer.dialog.groups.grid, hangul)
    hangul.press("Return")
    hangul.sees(lambda: organizer.groups()[0][0], KIM.text)


def test_korean_in_the_live_box(app, box, hangul):
    offered = box.completions
    hangul.type("rla", "[김]")
    assert offered.count() == 2
    hangul.press("Next")  # a clicker's Page Down
    hangul.type("cjftn 30", "김철수 30")
    assert on_air(app) == []
    hangul.press("Return")
    hangul.sees(lambda: on_air(app), [("김철수", 30)])

    hangul.type("rla", "[김]")
    hangul.press("space")
    hangul.sees(shown_text, "김 ")
    box.empty()
    hangul.type("rlacjf", "김[철]")
    hangul.press("Tab")
    hangul.type("2", "김철민 2")
    box.empty()
    hangul.type("rlacjf", "김[철]")
    hangul.click(offered.viewport(), offered.visualItemRect(offered.item(0)).center())
    hangul.sees(shown_text, "김철민 ")
    hangul.type("20", "김철민 20")
    hangul.press("Return")
    hangul.sees(lambda: on_air(app), [("김철수", 30), ("김철민", 20)])
    hangul.press("space")
    hangul.sees(lambda: on_air(app)[2:], [("中国", Decimal("10.5"))])


def test_chinese_in_a_cell(app, ranks, pinyin):
    write(pinyin, CHINA)
    pinyin.press("Return")
    pinyin.sees(lambda: names(app), [CHINA.text])
    write(pinyin, CHINESE)
    pinyin.click_cell(ranks, 0, 0)
    assert names(app) == [CHINA.text, CHINESE.text]

    pinyin.type("ni", "[你]")
    pinyin.press("Escape")  # gives up the word, and with it the overwriting
    pinyin.sees(shown_text, CHINA.text)
    pinyin.type("ni", "[你]")
    pinyin.click_cell(ranks, 2, 0)
    assert names(app) == [CHINA.text, CHINESE.text]  # this input method gives up a word that was not chosen
    write(pinyin, CHINA)


def test_chinese_in_the_live_box(app, box, pinyin):
    pinyin.type("zhongguo", "[中国]")
    pinyin.press("Next", "Prior", "space")
    pinyin.type(" 10.5", "中国 10.5")
    assert on_air(app) == []
    pinyin.press("Return")
    pinyin.sees(lambda: on_air(app), [("中国", Decimal("10.5"))])
    pinyin.press("space")
    pinyin.sees(lambda: len(on_air(app)), 2)
    pinyin.type(".5", ".5")
    assert not app.contest.show.holding
    box.empty()
    pinyin.press("period")  # a clicker's blank
    pinyin.sees(lambda: app.contest.show.holding, True)
