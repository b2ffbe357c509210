from gradeapp.broadcast.airing import on_air_state
from gradeapp.engine.contest import edits
from gradeapp.engine.contest.show import Detail
from gradeapp.views.live.contest_dialog import ContestDialog

IN_NO_FONT = "\U0010fffd"  # for private use, as the rarest characters of names are


def test_the_look_and_what_is_shown_are_chosen_under_contest(app):
    app.go("live")
    app.import_files(app.file("list.csv", "Name,School,Score\nAda,North,90\nBen,South,70\n"))
    app.press("PgDown")
    app.click("Contest…")
    dialog = app.dialog(ContestDialog)
    dialog.is_light.choose(True)
    app.click(dialog.details[Detail.SCHOOL])
    app.click(dialog.names_everyone)
    app.click("OK")
    state = on_air_state(app.contest)
    assert (state.look.is_light, state.content.latest.person.school, app.contest.show.names_everyone) == (
        True,
        "",
        True,
    )


def test_a_name_that_no_font_has_is_reported_before_it_is_announced(app):
    view = app.go("live")
    app.import_files(app.file("list.csv", f"Name,Score\nAda,90\n李{IN_NO_FONT},70\nZoë,50\n"))
    assert "cannot draw (1)" in view.trouble.text()
    assert "U+10FFFD" in view.trouble.text()
    app.window.session.edit_contest(edits.rename(app.contest, 2, "Li"))
    assert not view.trouble.text()
