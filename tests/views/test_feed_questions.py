import pytest

from gradeapp.views.live.feed_dialog import FeedDialog


@pytest.fixture
def view(app):
    return app.go("live")


def connect(app, content):
    path = app.file("judge.csv", content)
    app.click("Feed…")
    dialog = app.dialog(FeedDialog)
    dialog.source.setText(str(path))
    dialog.mode.choose(True)
    app.click("Connect")
    return path


def on_air(app):
    contest = app.contest
    scores = {entrant.name: contest.on_air(key).score for key, entrant in contest.entrants.items()}
    return {name: score for name, score in scores.items() if score is not None}


def test_answers_come_first_and_hold_after_a_restart(app, view):
    path = connect(app, "Rank,Name,Jury,Public\n1,Ada,3,90\n2,Ben,8,70\n3,Cy,5,70\n")
    app.until(lambda: "Which column is the total?" in view.feed.question.text())
    assert (on_air(app), view.feed.status.text()) == ({}, "Feed: waiting for your answer")
    app.click("Public", view.feed.question)
    app.until(lambda: "tied on 70" in view.feed.question.text())
    assert on_air(app) == {}
    app.click("Rank by score alone", view.feed.question)
    app.until(lambda: on_air(app) == {"Ada": 90, "Ben": 70, "Cy": 70})
    assert not view.feed.question.isVisible()
    assert app.window.focusWidget() is view.announcer.box

    app.quit()
    path.write_text("Rank,Name,Jury,Public\n1,Ada,3,90\n2,Ben,8,70\n3,Cy,5,95\n")
    app.start()
    view = app.go("live")
    app.until(lambda: on_air(app) == {"Ada": 90, "Ben": 70, "Cy": 95})
    assert view.feed.question.text() == ""


def test_a_question_in_mid_show_keeps_what_is_on_air_and_goes_when_the_file_is_mended(app, view):
    path = connect(app, "Rank,Name,Score\n1,Ada,90\n2,Ben,70\n")
    app.until(lambda: len(on_air(app)) == 2)
    path.write_text("Rank,Name,Score\n1,Ada,90\n2,Ben,99\n")
    app.until(lambda: "disagrees" in view.feed.question.text())
    assert on_air(app) == {"Ada": 90, "Ben": 70}
    path.write_text("Rank,Name,Score\n1,Ben,99\n2,Ada,90\n")
    app.until(lambda: on_air(app)["Ben"] == 99 and not view.feed.question.text())


def test_one_odd_mark_holds_nothing_up(app, view):
    rows = [f"Player {number},{60 + number}\n" for number in range(30)]
    connect(app, "".join(["Name,Score\n", *rows, "Ada,737\n"]))
    app.until(lambda: on_air(app).get("Ada") == 737)
    assert view.feed.question.text() == ""


def test_someone_disqualified_leaves_the_air(app, view):
    path = connect(app, "user,score\nada,90\nben,70\n")
    app.until(lambda: len(on_air(app)) == 2)
    path.write_text("user,score\nben,70\nada,-9999\n")
    app.until(lambda: on_air(app) == {"ben": 70})


def test_hydro_users_without_names_keep_their_own_scores(app, view):
    header = "#,User,Email,School,Name,Student ID,Total Score,#1 Sum\n"
    path = connect(app, header + "1,ada,a@example.org,N,Ada Quill,1,90,90\n2,cy,c@example.org,N,,,70,70\n")
    app.until(lambda: on_air(app) == {"Ada Quill": 90, "cy": 70})
    path.write_text(header + "1,cy,c@example.org,N,,,100,100\n2,ada,a@example.org,N,Ada Quill,1,90,90\n")
    app.until(lambda: on_air(app) == {"Ada Quill": 90, "cy": 100})


def test_a_list_asks_the_same_in_the_preview_and_the_answer_can_be_taken_back(app, view):
    dialog = app.drop(app.file("list.csv", "Name,Jury,Public\nAda,3,90\nBen,8,70\n"))
    app.click("Jury", dialog)
    app.preview()
    app.click("Take back the answer", dialog)
    assert not app.preview().confirm.isEnabled()
    app.click("Public", dialog)
    app.click(app.preview().confirm)
    assert [entrant.listed for entrant in app.contest.entrants.values()] == [90, 70]
