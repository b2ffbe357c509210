import json
import random
import re
import threading
import time
from contextlib import closing, suppress

from gradeapp.document.document import Document
from gradeapp.engine.contest.contest_edit import ContestEdit
from tests.support.commands import COMMAND, start
from tests.support.web import get_json


def test_lines_in_and_states_out(run, tmp_path):
    path = tmp_path / "show.gradeapp"
    ran = run("broadcast", path, "--percent", "60", "--port", "0", stdin="200\n\nKim Minji\t300\n8O\n400\r\n")
    address, *states = ran.out.splitlines()
    assert (ran.status, ran.err) == (0, "row 4: “8O” is not a number\n")
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
    assert json.loads(states[0]) == {
        "announced": 0,
        "tiers": [{"name": "award", "cutoff": None, "planned": 0, "awarded": 0}],
    }
    assert [json.loads(state)["tiers"][0]["cutoff"] for state in states[1:]] == ["200", "300", "400"]
    assert run("broadcast", path, "--preset", "ioi").out.splitlines() == [address, states[-1]]


def test_a_name_twice_is_noted_and_final_cutoffs_stay(run, tmp_path):
    path = tmp_path / "show.gradeapp"
    ran = run("broadcast", path, "--percent", "30", "--port", "0", stdin="Kim\t1\nKim\t2\n")
    assert (ran.err, len(ran.out.splitlines())) == ("Kim has already been announced, with 1.\n", 4)
    with closing(Document(path)) as document:
        document.edit_contest(ContestEdit(show={"final": True}))
    ran = run("broadcast", path, "--percent", "30", stdin="3\n")
    assert (ran.err, len(ran.out.splitlines())) == ("row 1: The cutoffs are already final.\n", 2)


def test_scores_are_read_as_a_cell_reads_them(run, tmp_path):
    ran = run("broadcast", tmp_path / "show.gradeapp", "--percent", "1", "--port", "0", stdin="85점\nKim\t85,5\n")
    _address, _opening, *states = ran.out.splitlines()
    assert ran.err == ""
    assert [json.loads(state)["tiers"][0]["cutoff"] for state in states] == ["85", "85.5"]


def test_an_impossible_file_name_is_refused(run, tmp_path):
    assert "x" * 300 in run.refusal("broadcast", tmp_path / ("x" * 300))


def test_a_bad_rate_makes_no_document(run, tmp_path):
    assert "above 0" in run.refusal("broadcast", tmp_path / "show.gradeapp", "--percent", "0")
    assert list(tmp_path.iterdir()) == []


def feed_scores(process, first):
    with suppress(OSError, ValueError):
        for score in range(first, first + 3000):
            print(f"P{score}\t{score}", file=process.stdin, flush=True)


def test_every_acknowledged_score_survives_a_kill_at_a_random_moment(tmp_path):
    path, chance, acknowledged, addresses = tmp_path / "show.gradeapp", random.Random(3), 0, set()
    for round_ in range(8):
        process = start(*COMMAND, "broadcast", path, *(["--percent", "30", "--port", "0"] if not round_ else []))
        address, resumed = process.stdout.readline().strip(), json.loads(process.stdout.readline())["announced"]
        addresses.add(address)
        assert resumed - acknowledged in (0, 1)
        assert get_json(int(address.split(":")[2].strip("/")))["announced"] == resumed
        feeder = threading.Thread(target=feed_scores, args=(process, resumed))
        feeder.start()
        first = process.stdout.readline()
        time.sleep(chance.random() / 10)
        process.kill()
        acknowledged = resumed + (first + process.stdout.read()).count("\n")
        feeder.join()
        for stream in (process.stdin, process.stdout, process.stderr):
            with suppress(OSError):
                stream.close()
        process.wait()
    with closing(Document(path)) as document:
        scores = [document.contest.aired[key].score for key in document.contest.order]
    assert (scores[:acknowledged], len(addresses)) == (list(range(acknowledged)), 1)
