"""Scores are typed on the console as they are in a cell, and each tier's card shows its own figures."""

from decimal import Decimal

import pytest

from gradeapp.engine.contest.awards import Awards, Tier
from gradeapp.engine.contest.edits import set_awards
from gradeapp.views.contest.rules_dialog import AwardsDialog
from gradeapp.views.live.contest_dialog import ContestDialog
from tests.support.user import rows_of


@pytest.fixture
def view(app):
    return app.go("live")


def announce(view, *lines):
    for line in lines:
        view.announcer.box.setText(line)
        view.announcer.announce_typed()


def test_the_box_takes_what_a_cell_takes(view):
    announce(view, "85점", "85,5", "Kim Minji 86점")
    rows = rows_of(view.announced.table)
    assert [row[1] for row in rows] == ["86", "85.5", "85"]
    assert rows[0][0] == "Kim Minji"


def test_a_correction_takes_what_a_cell_takes(view):
    announce(view, "Kim 1")
    table = view.announced.table
    assert table.set_cells({(0, 1): "85,5점"})
    assert not table.set_cells({(0, 1): "many"})
    assert view.banner.text() == "Kim: “many” is not a number. Nothing was changed."
    assert rows_of(table)[0][:2] == ["Kim", "85.5"]


@pytest.mark.parametrize("title", ["Place", "Award"])
def test_a_paste_on_a_worked_out_column_changes_no_score(view, title):
    announce(view, "Kim 50")
    table = view.announced.table
    assert not table.set_cells({(0, table.titles.index(title)): "7"})
    assert rows_of(table)[0][:2] == ["Kim", "50"]


def test_the_dialogs_take_what_a_cell_takes(app, view):
    app.click("Contest…")
    dialog = app.dialog(ContestDialog)
    dialog.lowest.setText("0,5")
    dialog.highest.setText("600점")
    app.click("OK")
    assert (app.contest.show.lowest, app.contest.show.highest) == ("0.5", "600")
    app.click("Awards…")
    fields = app.dialog(AwardsDialog).tiers.rows.records[0]
    fields.kind.choose("line")
    fields.limit.setText("85,5")
    fields.minimum.setText("10점")
    app.click("OK")
    tier = app.contest.awards.tiers[0]
    assert (tier.line, tier.minimum) == (Decimal("85.5"), 10)


def test_each_card_shows_its_own_tier(app, view):
    awards = Awards((Tier("gold", places=1), Tier("silver", places=3)))
    app.window.session.edit_contest(set_awards(awards))
    announce(view, "A 10", "B 20", "C 30", "D 60")
    shown = [(card.name.text(), card.cutoff.text(), card.moved.text()) for card in view.cards.cards]
    assert shown == [("Gold", "60", "▲ 30"), ("Silver", "20", "▲ 10")]
    assert [row[2:] for row in rows_of(view.announced.table)[:2]] == [["1", "Gold"], ["2", "Silver"]]


def test_each_card_forecasts_its_own_tier(app, view):
    awards = Awards((Tier("gold", places=2), Tier("silver", places=3)))
    app.window.session.edit_contest(set_awards(awards))
    app.window.session.set_show(field_size=5)
    announce(view, "A 10", "B 20", "C 30", "D 60")
    assert [(card.range.text(), card.certainty.text()) for card in view.cards.cards] == [
        ("Final cutoff: 30 to 60", "1 safe · 2 out"),
        ("Final cutoff: 20 to 30", "2 safe · 1 out"),
    ]


def test_the_one_shown_as_next_is_announced_next(app, view):
    app.import_files(app.file("a.csv", "Name,Total\nAnn,10\nBob,20\nCy,30\n"))
    assert view.queue.next.text() == "10  Ann"
    view.announcer.step()
    assert rows_of(view.announced.table)[0][:2] == ["Ann", "10"]
    assert view.queue.next.text() == "20  Bob"
