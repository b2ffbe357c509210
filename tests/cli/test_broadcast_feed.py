import json
from contextlib import closing
from decimal import Decimal

from gradeapp.broadcast.feeds.part_question import PART_QUESTION
from gradeapp.document.document import Document
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.edits import enqueue
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.review import review_part
from tests.broadcast.test_feed_review import HYDRO_AFTER, HYDRO_BEFORE
from tests.support.commands import COMMAND, start
from tests.support.web import get_json, wait_for


def show_with(tmp_path, **fields):
    path = tmp_path / "show.gradeapp"
    with closing(Document.create(path)) as document:
        document.edit_contest(ContestEdit(show=fields))
    return path


def on_air(path):
    with closing(Document(path)) as document:
        contest = document.contest
        return {contest.entrants[key].id: aired.score for key, aired in contest.aired.items()}


def test_a_feed_runs_beside_the_input_and_what_is_held_is_reported(run, tmp_path):
    path = show_with(tmp_path, highest="600", feed="other.csv", feed_paused=True)
    file = run.file("ID,Total\na,100\nb,5000\n")
    ran = run("broadcast", path, "--percent", "30", "--port", "0", "--feed", file, stdin="200\n")
    assert [json.loads(line)["announced"] for line in ran.out.splitlines()[1:]] == [0, 2]
    assert ran.err.count("Passed over: b: 5000 is above") == 1
    assert on_air(path) == {"a": 100, "": 200}
    with closing(Document(path)) as document:
        show = document.contest.show
        assert (show.feed, show.feed_paused, show.feed_on_air) == ("other.csv", True, False)


def test_the_documents_own_feed_neither_runs_nor_hides_a_zero(run, tmp_path):
    path = show_with(tmp_path, feed=str(run.file("ID,Total\na,100\n")), feed_on_air=True)
    ran = run("broadcast", path, "--percent", "30", "--port", "0", stdin="0\n")
    assert json.loads(ran.out.splitlines()[-1])["tiers"][0]["cutoff"] == "0"
    assert on_air(path) == {"": 0}


def test_what_keeps_scores_off_the_air_is_said(run, tmp_path):
    path = show_with(tmp_path, holding=True, rehearsal="real", scene="ceremony")
    notes = run("broadcast", path, "--percent", "30", "--port", "0").err
    assert all(words in notes for words in ("holding screen", "rehearsal", "ceremony"))


def test_hydros_second_export_leaves_no_ghost_and_a_deleted_row_is_reported(tmp_path):
    first, second = HYDRO_BEFORE.encode(), HYDRO_AFTER.encode()
    path, file = tmp_path / "show.gradeapp", tmp_path / "judge.csv"
    file.write_bytes(first)
    with start(*COMMAND, "broadcast", path, "--percent", "25", "--port", "0", "--feed", file) as process:
        port = int(process.stdout.readline().split(":")[2].strip("/\n"))
        wait_for(lambda: get_json(port)["announced"] == 2)
        file.write_bytes(second)
        wait_for(lambda: get_json(port)["tiers"][0]["cutoff"] == "100")
        file.write_bytes(b"".join(second.splitlines(keepends=True)[:-1]))
        assert "no longer in the feed" in process.stderr.readline()
        process.communicate()
    assert (process.returncode, sorted(on_air(path).values())) == (0, [90, 100])


def test_a_feed_for_a_sum_of_days_needs_the_answer_that_the_window_kept(run, tmp_path):
    file = run.file("ID,Score\na,300\n")
    path = show_with(tmp_path, feed=str(file))
    command = ("broadcast", path, "--port", "0", "--feed", file)
    with closing(Document(path)) as document:
        document.edit_contest(enqueue(document.contest, [Entrant(id="a", listed=Decimal(200))]))
        second_day = [Entrant(id="a", listed=Decimal(250))]
        document.edit_contest(review_part(document.contest, second_day, "Day 2", first_part="Day 1").edit)
    assert "What is the feed’s score? Connect this feed in the window" in run(*command).err
    assert on_air(path) == {}
    with closing(Document(path)) as document:
        document.edit_contest(ContestEdit(show={"feed_answers": {PART_QUESTION: "part:Day 2"}}))
    run(*command)
    assert on_air(path) == {"a": 500}
