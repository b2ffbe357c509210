from dataclasses import replace
from decimal import Decimal

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from gradeapp.broadcast.airing import on_air_state
from gradeapp.engine.contest import edits, set_up
from gradeapp.engine.contest.awards import Awards, Rounding, Tier
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.figures import Figure
from gradeapp.engine.contest.merit import TieBreak
from gradeapp.views.contest.results_dialogs import ContestantDialog, PrizeDialog
from gradeapp.views.contest.rules_dialog import AwardsDialog
from gradeapp.views.printing.contest_dialog import ContestPrintDialog
from tests.support.user import rows_of

MEDALS = Awards((Tier("gold", places=1), Tier("silver", places=2)))


def entrant(name, score, **more):
    return Entrant(name, listed=None if score is None else Decimal(score), **more)


def with_figures(name, score=None, **figures):
    return entrant(name, score, figures=tuple(Figure(figure, Decimal(value)) for figure, value in figures.items()))


FOUR = [entrant("Ann", 10), entrant("Bob", 40), entrant("Cy", 30), entrant("Di", 20)]
DIVISIONS = [
    entrant("Ann", 10, listed_group="Junior", school="North"),
    entrant("Bob", 40, listed_group="Senior", school="South"),
    entrant("Cy", 30, listed_group="Junior", school="South"),
    entrant("Di", 20, listed_group="Senior", school="North"),
]


def load(app, entrants, awards=MEDALS):
    session = app.window.session
    session.edit_contest(set_up.set_rules(app.contest, awards))
    session.edit_contest(edits.enqueue(app.contest, entrants))
    return app.go("live")


def opened(app, entrants, awards=MEDALS):
    view = load(app, entrants, awards)
    app.click("Results…")
    app.activate(view.results)
    return view.results


def names(window):
    return [row[1] for row in rows_of(window.table)]


def awards(window):
    return {row[1]: row[window.table.column_of("award")] for row in rows_of(window.table)}


def select(window, name, title="Name"):
    window.table_view.go_to(names(window).index(name), window.table.titles.index(title))


def enter(app, window, name, title, text):
    select(window, name, title)
    app.press("F2")
    app.type(text + "\n")


def decide(app, window, name, action):
    select(window, name)
    assert app.choose(action, window.deciding.menu())


def test_everyone_has_a_place_and_nothing_goes_on_air(app):
    app.go("live")
    assert not app.view._results_button.isVisible() and not app.window.menus.results.isEnabled()
    view = load(app, [*FOUR, entrant("Eve", None)])
    before = on_air_state(app.contest), len(app.contest.events)
    app.go("ranks")
    app.choose("Contest results…")
    window = view.results
    assert window.table.titles == ["Place", "Name", "Score", "Award"]
    assert rows_of(window.table) == [
        ["1", "Bob", "40", "Gold"],
        ["2", "Cy", "30", "Silver"],
        ["3", "Di", "20", ""],
        ["4", "Ann", "10", ""],
        ["", "Eve", "", ""],
    ]
    assert window.counts.texts == [("Gold: 1", "Cutoff 40"), ("Silver: 1", "Cutoff 30")]
    for key in (Qt.Key.Key_Space, Qt.Key.Key_PageDown, Qt.Key.Key_Period):
        QTest.keyClick(window, key)
    assert (on_air_state(app.contest), len(app.contest.events)) == before
    app.go("ranks")
    assert view.results is None


def test_typing_moves_no_row_and_is_undone(app):
    window = opened(app, FOUR)
    enter(app, window, "Ann", "Score", "50")
    assert rows_of(window.table)[3] == ["1", "Ann", "50", "Gold"]
    app.click(window.reorder)
    assert (names(window), window.reorder.isVisible()) == (["Ann", "Bob", "Cy", "Di"], False)
    enter(app, window, "Cy", "Score", "many")
    assert window.banner.text().startswith("Cy, Score: “many”")
    select(window, "Di", "Score")
    app.press("Del")
    assert rows_of(window.table)[3] == ["", "Di", "", ""]
    app.press("Ctrl+Z", "Ctrl+Z")
    assert (names(window), app.contest.aired) == (["Bob", "Cy", "Di", "Ann"], {})


def test_parts_make_the_score_and_a_paste_is_one_edit(app):
    rules = replace(MEDALS, parts=("day1", "day2"))
    window = opened(app, [with_figures("Ann", day1=5, day2=5), with_figures("Bob", day1=4, day2=4)], rules)
    enter(app, window, "Bob", "Score", "99")
    assert "the sum of day1, day2" in window.banner.text()
    select(window, "Ann", "day1")
    for block in ("1\t2\n3\tx\n", "1\t2\n3\t4\n5\t6\n"):
        QGuiApplication.clipboard().setText(block)
        app.press("Ctrl+V")
        assert ("Nothing was changed" in window.banner.text(), app.contest.score(1)) == (True, 10)
    QGuiApplication.clipboard().setText("1\t2\n3\t4\n")
    app.press("Ctrl+V")
    assert rows_of(window.table) == [["2", "Ann", "1", "2", "3", "Silver"], ["1", "Bob", "3", "4", "7", "Gold"]]
    app.click(window.undo)
    assert (app.contest.score(1), app.contest.score(2)) == (10, 8)


def test_the_jury_decides_by_hand(app):
    window = opened(app, FOUR)
    untouched = rows_of(window.table)
    decide(app, window, "Ann", "Give: Silver")
    decide(app, window, "Cy", "Take the award away")
    assert awards(window) == {"Bob": "Gold", "Cy": "No award", "Di": "", "Ann": "Silver"}
    assert [window.table.look(row, 3).note for row in range(4)] == ["", "by hand", "", "by hand"]
    decide(app, window, "Cy", "Back to the rule")
    decide(app, window, "Bob", "Disqualify")
    assert awards(window) == {"Cy": "Gold", "Di": "Silver", "Ann": "Silver", "Bob": "Disqualified"}
    assert window.counts.texts[1] == ("Silver: 2", "Cutoff 20 · 1 planned")
    decide(app, window, "Di", "Special prize…")
    app.fill(app.dialog(PrizeDialog).prize, "Youngest\n")
    assert rows_of(window.table)[1] == ["2", "Di", "20", "Silver", "Youngest"]
    for _step in range(5):
        app.click(window.undo)
    assert rows_of(window.table) == untouched


def test_adding_editing_and_removing(app):
    window = opened(app, [entrant("Ann", 10, id="7")])
    app.click("Add a contestant…", window)
    dialog = app.dialog(ContestantDialog)
    for box, text in {"name": "Eve", "id": "7", "school": "East", "score": "35\n"}.items():
        app.fill(dialog.boxes[box], text)
    assert "Another contestant has the ID 7" in dialog.banner.text()
    app.fill(dialog.boxes["id"], "8\n")
    assert rows_of(window.table)[0] == ["1", "Eve", "8", "East", "35", "Gold"]
    select(window, "Eve")
    app.act(window.table_view, "Edit…")
    dialog = app.dialog(ContestantDialog)
    app.click(dialog.unofficial)
    app.click(dialog.confirm)
    assert rows_of(window.table)[0] == ["", "Eve", "8", "East", "35", "unofficial", ""]
    select(window, "Ann")
    app.act(window.table_view, "Remove")
    assert (names(window), app.contest.aired) == (["Eve"], {})
    for _step in range(3):
        app.click(window.undo)
    assert list(app.contest.entrants) == [1]


def test_groups_search_and_sorting(app):
    window = opened(app, DIVISIONS)
    assert (names(window), window.counts.texts[0]) == (["Cy", "Ann", "Bob", "Di"], ("Gold: 2", ""))
    window.table_view.horizontalHeader().setSortIndicator(4, Qt.SortOrder.DescendingOrder)
    assert names(window) == ["Bob", "Cy", "Di", "Ann"]
    enter(app, window, "Bob", "Group", "Seniors")
    assert "No group is named “Seniors”" in window.banner.text()
    enter(app, window, "Bob", "Group", "junior")
    window.group.choose(1)
    assert awards(window) == {"Bob": "Gold", "Cy": "Silver", "Ann": ""}
    window.group.choose(2)
    assert (names(window), app.contest.shown.group) == (["Di"], 1)
    window.group.choose(None)
    app.fill(window.search, "north")
    assert names(window) == ["Di", "Ann"]


def test_a_change_on_air_follows_and_asks_once_final(app):
    window = opened(app, FOUR)
    app.window.session.edit_contest(edits.announce_queued(app.contest, [1]))
    assert "also goes on air" in window.privacy.text()
    select(window, "Ann", "Score")
    app.press("Space", "Return", "Up", "Del")
    assert [app.contest.score(key) for key in range(1, 5)] == [10, 40, 30, 20]
    enter(app, window, "Ann", "Score", "11")
    app.window.session.set_show(final=True)
    app.agrees = False
    enter(app, window, "Ann", "Score", "12")
    assert (app.questions, app.contest.on_air(1).score) == (["The cutoffs are already final.\nNo award changes."], 11)


@pytest.mark.parametrize(("rounding", "outcome"), [(Rounding.FLOOR, "All of them"), (Rounding.AT_MOST, "None of them")])
def test_the_jury_sees_a_tie_and_sets_the_line(app, rounding, outcome):
    rules = Awards((Tier("gold", places=1), Tier("silver", places=2, rounding=rounding)))
    window = opened(app, [*FOUR, entrant("Eve", 30)], rules)
    app.click(window.helping)
    jury = window.jury
    assert "No tie" in jury.words.text()
    jury.award.choose("silver")
    assert f"Places 2 to 3 are tied on 30, and the planned places end at 2. {outcome}" in jury.words.text()
    assert rows_of(jury.table)[1:3] == [["30", "2", "2", "3", "60.0%"], ["20", "1", "3", "4", "80.0%"]]
    assert not jury.set_line.isEnabled()
    jury.table_view.selectRow(2)
    app.click(jury.set_line)
    assert (app.contest.common_awards.tiers[1].line, window.counts.texts[1]) == (20, ("Silver: 3", "Cutoff 20"))
    app.click(window.undo)
    assert app.contest.common_awards == rules


def test_a_line_is_set_for_one_group_and_never_out_of_order(app):
    window = opened(app, DIVISIONS, Awards((Tier("gold", line=Decimal(30)), Tier("silver", line=Decimal(15)))))
    app.click(window.helping)
    jury = window.jury
    assert jury.nothing.text() == "Choose a group to see its lines."
    window.group.choose(1)
    jury.table_view.selectRow(1)
    app.click(jury.set_line)
    assert ("cumulative" in jury.banner.text(), app.contest.groups[1].tiers) == (True, None)
    jury.award.choose("silver")
    jury.table_view.selectRow(1)
    app.click(jury.set_line)
    assert [standings.awards.tiers[1].line for standings in app.contest.standings.values()] == [10, 15]


def test_the_jury_is_told_when_tie_breaks_divide_a_score(app):
    rules = replace(MEDALS, tie_breaks=(TieBreak("penalty", lower_wins=True),))
    window = opened(app, [with_figures("Ann", 5, penalty=9), with_figures("Bob", 5, penalty=8)], rules)
    app.click(window.helping)
    assert rows_of(window.table)[0] == ["1", "Bob", "5", "8", "Gold"]
    assert "The tie-breaks divide those on 5" in window.jury.words.text()


def test_export_writes_the_contest(app):
    window = opened(app, FOUR)
    app.picked = [app.folder / "out.csv"]
    app.click("Export…", window)
    assert "Bob" in app.picked[0].read_text(encoding="utf-8-sig")
    assert window.banner.text() == "Saved out.csv."
    app.picked = [app.folder / "out.csv" / "not a folder.csv"]
    app.click("Export…", window)
    assert window.banner.text() == app.window.banner.text() != ""


def test_awards_and_print_open_over_the_results(app):
    window = opened(app, FOUR)
    for text, kind in (("Awards…", AwardsDialog), ("Print…", ContestPrintDialog)):
        app.click(text, window)
        app.dialog(kind).reject()
    assert window.isVisible()
