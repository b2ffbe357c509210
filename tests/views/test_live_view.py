import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gradeapp.paths import resource
from gradeapp.views.contest.rules_dialog import AwardsDialog
from gradeapp.views.live.contest_dialog import ContestDialog
from gradeapp.views.live.feed_dialog import FeedDialog
from tests.support.user import rows_of
from tests.support.web import get_json, request


@pytest.fixture
def view(app):
    return app.go("live")


def card(view):
    shown = view.cards.cards[0]
    return shown.cutoff.text(), shown.moved.text(), shown.counts.text()


def test_typing_correcting_and_undoing(app, view):
    app.fill(view.rate, "60\n")
    app.type("200\n300\nKim Minji 400\n500\n600\n600\n0\n300\n200\n")
    assert card(view) == ("300", "▼ 100", "5 planned · 6 awarded")
    assert rows_of(view.announced.table)[6] == ["Kim Minji", "400", "4", "In"]
    app.press("Ctrl+Z")
    assert (card(view)[0], view.announcer.box.text(), app.contest.announced) == ("400", "", 8)
    app.click_cell(view.announced.table_view, 5, 1)
    app.press("F2")
    app.type("450.5\n")
    assert card(view)[:2] == ("450.5", "▲ 50.5")
    app.press("Del")
    assert (card(view)[0], app.contest.announced) == ("300", 7)


def test_a_bad_entry_stays_in_the_box(app, view):
    app.type("415 Kim\n")
    assert (view.announcer.box.text(), view.announcer.banner.text()) == (
        "415 Kim",
        "“Kim” is not a number. The score comes last.",
    )
    app.fill(view.rate, "0\n")
    assert "above 0" in view.banner.text()


def test_a_second_look(app, view):
    app.click("Contest…")
    app.fill(app.dialog(ContestDialog).highest, "600\n")
    app.fill(view.announcer.box, "Kim 4150\n")
    assert ("above the highest possible score" in view.announcer.banner.text(), app.contest.announced) == (True, 0)
    app.click("Announce anyway")
    app.type("kim 415\n")
    assert "already been announced, with 4150" in view.announcer.banner.text()
    app.click("Correct it")
    assert (card(view)[0], app.contest.announced) == ("415", 1)


def test_every_way_of_announcing_gets_a_second_look(app, view):
    app.window.session.set_show(highest="600")
    app.import_files(app.file("a.csv", "Name,Total\nA,4150\nKim,1\nKim,2\n"))
    app.click_cell(view.queue.table_view, 0, 0)
    app.act(view.queue.table_view, "Announce now")
    assert ("4150 is above" in view.announcer.banner.text(), app.contest.announced) == (True, 0)
    app.fill(view.announcer.box, "Kim 5\n")
    assert ("Several contestants" in view.announcer.banner.text(), app.contest.announced) == (True, 0)
    app.fill(view.announcer.box, "A 41\n")
    assert ("A is in the queue with 4150" in view.announcer.banner.text(), app.contest.announced) == (True, 0)
    app.click("Announce all the rest…")
    assert ("Kim has already" in view.announcer.banner.text(), app.contest.announced) == (True, 0)
    app.click("Announce anyway")
    app.click("Final")
    app.press("PgUp")
    assert (view.announcer.banner.text(), app.contest.announced) == ("The cutoffs are already final.", 3)


def test_space_still_announces_after_a_click_on_the_console(app, view):
    app.click("Try a sample")
    app.window.session.set_show(port=0)
    for text in ("Overlay for OBS", "Copy"):
        app.click(text)
        app.press("Space")
    assert (app.contest.announced, app.contest.show.serving) == (2, True)


def test_a_score_may_start_with_a_point(app, view):
    app.type(".5\n")
    assert (card(view)[0], app.contest.show.holding) == ("0.5", False)


def test_those_listed_without_a_score_are_still_to_come(app, view):
    app.import_files(app.file("a.csv", "Name,Total\nAnn,\nBob,20\nCy,30\n"))
    app.press("Space", "Space", "Space")
    assert (view.announced.title.text(), rows_of(view.queue.table)) == ("2 of 3 announced", [["Ann", "–"]])
    app.agrees = False
    app.click("Final")
    assert app.questions == ["Never announced (1): Ann"]
    app.type("Ann 40\n")
    assert (view.announced.title.text(), card(view)[0], view.queue.isVisible()) == ("3 of 3 announced", "40", False)


def test_an_untitled_set_up_with_no_contestants_comes_back(app, view):
    app.fill(view.rate, "12\n")
    app.quit()
    app.start()
    assert app.view.rate.text() == "12%"


def test_the_language_waits_for_the_audience_and_a_clicker_works_after_it(app, view):
    app.type("1\n2\n")
    app.press("F5")
    assert not app.choose("한국어", app.window.menus.languages)
    view.audience.close()
    app.choose("한국어")
    app.view.take_focus()
    app.press("PgUp")
    assert app.contest.announced == 1


def test_a_clicker_steps_back_and_blanks(app, view):
    app.click("Try a sample")
    app.press("Space", "PgDown", "Right", "PgUp", ".")
    assert (app.contest.announced, app.contest.show.holding, view.hold.isChecked()) == (2, True, True)
    assert rows_of(view.announced.table)[1][1] == str(app.contest.entrants[1].listed)
    app.press("PgUp", "PgUp", "PgUp", "PgUp")
    assert (app.contest.announced, len(app.contest.waiting)) == (0, 60)


def test_a_row_being_corrected_stays_the_same_contestant(app, view):
    app.click("Try a sample")
    app.press("Space", "Space")
    view.announced.order.choose(True)
    app.click_cell(view.announced.table_view, 0, 1)
    key = view.announced.table.key_at(0)
    app.press("F2")
    for _more in range(20):
        view.announcer.step()
    app.type("1\n")
    assert [own for own, aired in app.contest.aired.items() if aired.score == 1] == [key]


def medals_of(path):
    rows = csv.DictReader(path.read_text(encoding="utf-8").splitlines())
    return [(row["id"], row["medal"].replace("hm", "")) for row in rows]


def exported_medals(app):
    rows = csv.DictReader(app.save("Export…", "awards.csv").read_text(encoding="utf-8-sig").splitlines())
    return [(row["ID"], row["Award"].lower()) for row in rows]


def test_ioi_2023_plays_through(app, view, real_data):
    app.click("Awards…")
    app.choose_from("Presets", "IOI, 2022")
    app.click("OK")
    dialog = app.drop(path := real_data / "contests" / "ioi2023.csv")
    assert dialog.options.column.currentText() == "total"
    app.click(dialog.confirm)
    app.press("Space")
    app.agrees = False
    app.click("Final")
    assert (app.questions[0].startswith("Never announced (353): c002"), view.final.isChecked()) == (True, False)
    view.announcer.timer.setInterval(0)
    app.click("Play")
    app.until(lambda: not app.contest.waiting)
    app.click("Final")
    assert ([shown.cutoff.text() for shown in view.cards.cards], len(app.questions)) == (["333.5", "230", "153"], 1)
    assert exported_medals(app) == medals_of(path)
    assert len(app.save("Export the cutoff", "history.csv").read_text(encoding="utf-8").splitlines()) == 355


def test_imo_2022_by_lines_set_by_hand(app, view, real_data):
    app.import_files(path := real_data / "contests" / "imo2022.csv")
    app.click("Announce all the rest…")
    app.click("Awards…")
    dialog = app.dialog(AwardsDialog)
    app.choose_from("Presets", "IOI, 2022")
    for fields, line in zip(dialog.tiers.rows.records, ("34", "29", "23"), strict=True):
        fields.kind.choose("line")
        app.fill(fields.limit, line)
    app.click("OK")
    assert exported_medals(app) == medals_of(path)


def test_a_list_with_no_total_asks_for_its_column(app, view):
    dialog = app.drop(app.file("a.csv", "Name,A,B\nx,1,2\n"))
    assert not dialog.confirm.isEnabled()
    dialog.options.column.choose("B")
    app.click(app.preview().confirm)
    assert rows_of(view.queue.table) == [["x", "2"]]


def test_the_show_comes_back_on_the_same_address(app, view):
    app.window.session.set_show(port=0)
    app.click("Contest…")
    app.picked = [resource("icons", "app.svg")]
    app.click(app.dialog(ContestDialog).logo)
    app.click("OK")
    app.click("Overlay for OBS")
    app.fill(view.announcer.box, "415\n")
    app.click("Copy")
    address, port = QApplication.clipboard().text(), app.contest.show.port
    app.picked = [app.folder / "page.html"]
    app.choose_from("More", "Save a page")
    assert f'"{address}"' in app.picked[0].read_text(encoding="utf-8")
    app.quit()
    app.start()
    assert (app.view.overlay.address.text(), get_json(port)["tiers"][0]["cutoff"]) == (address, "415")
    assert request(port, "/" + get_json(port)["logo"])[2].startswith(b"\x89PNG")
    app.choose_from("More", "Share with another computer")
    assert request(port, f"/{app.contest.show.secret}/", Host="laptop")[0] == 200


def test_a_watched_file_is_followed_paused_and_corrected(app, view):
    path = app.folder / "judge.csv"
    app.click("Feed…")
    dialog = app.dialog(FeedDialog)
    dialog.source.setText(str(path))
    dialog.mode.choose(True)
    app.click("Connect")
    app.until(lambda: "cannot be opened" in view.trouble.text())
    path.write_text("ID,Total\na,100\nb,200\n")
    app.until(lambda: card(view)[0] == "200" and not view.trouble.text())
    app.click("Pause the feed")
    path.write_text("ID,Total\na,100\nb,50\nc,1\n")
    app.until(lambda: len(app.window.control._show._latest_list.entrants) == 3)
    assert card(view)[0] == "200"
    app.click("Pause the feed")
    app.until(lambda: card(view)[0] == "100")
    assert (app.contest.announced, app.window.menus.undo.isEnabled()) == (3, False)


def test_the_audience_window(app, view):
    app.click("Try a sample")
    audience, screen = view.audience, QGuiApplication.primaryScreen()
    app.choose_from("Audience window", "Full screen on")
    assert (audience.isFullScreen(), audience.cursor().shape()) == (True, Qt.CursorShape.BlankCursor)
    before = audience.grab().toImage()
    QTest.keyClick(audience, Qt.Key.Key_PageDown)
    app.until(lambda: audience.grab().toImage() != before)
    audience.lose_screen(screen)
    assert (audience.isVisible(), "unplugged" in view.trouble.text()) == (False, True)
    view.announcer.step()
    audience.gain_screen(screen)
    assert (audience.isFullScreen(), view.trouble.text(), app.contest.announced) == (True, "", 2)
    app.agrees = False
    assert (app.window.close(), "on air" in app.questions[0]) == (False, True)
