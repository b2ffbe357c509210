import re
import socket
from contextlib import ExitStack, closing
from decimal import Decimal

import pytest

from gradeapp.broadcast.live_content import HISTORY_POINTS
from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.errors import InputError
from tests.support.web import Viewer, get_json, request, wait_for


def enqueue(show, *entrants):
    show.document.edit_contest(contest_edits.enqueue(show.contest, entrants))


def announce_next(show, count):
    show.document.edit_contest(contest_edits.announce_queued(show.contest, show.contest.waiting[: -count - 1 : -1]))


def test_routes(show):
    show.announce("415.50", "김민지")
    state = get_json(show.port)
    assert {key: state["tiers"][0][key] for key in ("name", "cutoff", "planned", "awarded")} == {
        "name": "award",
        "cutoff": "415.5",
        "planned": 1,
        "awarded": 1,
    }
    (flat,) = get_json(show.port, "/vmix.json")
    assert (flat["cutoff"], flat["latest_name"], set(map(type, flat.values()))) == ("415.5", "김민지", {str, int})
    status, headers, _page = request(show.port, "/?layout=corner")
    assert (status, headers["Cache-Control"]) == (200, "no-store")
    assert [request(show.port, path)[0] for path in ("/nothing", "/../index.html", "/launcher.html")] == [404] * 3


def test_it_is_read_only_local_and_closed_to_other_pages(show):
    assert show.on_air.server.server_address[0] == "127.0.0.1"
    assert {request(show.port, "/state.json", method)[0] for method in ("POST", "PUT", "DELETE", "OPTIONS")} == {405}
    for host in ("other.example", f"other.example:{show.port}", f"localhost.example:{show.port}", ""):
        assert request(show.port, "/state.json", Host=host)[::2] == (403, b"")
    status, headers, _body = request(
        show.port, "/state.json", Host=f"localhost:{show.port}", Origin="http://other.example"
    )
    assert (status, headers["Cross-Origin-Resource-Policy"]) == (200, "same-origin")
    assert not any(name.startswith("Access-Control") for name in headers)


def test_sharing_needs_the_secret(show):
    show.set(secret="s3cret")
    show.on_air.serve()
    statuses = [
        request(show.port, path, Host="laptop")[0]
        for path in ("/state.json", "/wrong/state.json", "/s3cret/state.json")
    ]
    assert statuses == [403, 403, 200]
    assert show.on_air.address("full", "laptop") == f"http://laptop:{show.port}/s3cret/?layout=full"


def test_nothing_on_air_depends_on_what_is_not_announced(show):
    def bodies_with(unannounced):
        show.document.edit_contest(contest_edits.clear(show.contest))
        enqueue(show, Entrant("Ann", "ID-77", Decimal(5)), Entrant("bo@example.org", "ID-78", Decimal(6)), *unannounced)
        announce_next(show, 2)
        bodies = b"".join(request(show.port, path)[2] for path in ("/state.json", "/vmix.json"))
        return re.sub(rb"Contestant \d+", b"Contestant", bodies)

    first = bodies_with([Entrant("Hidden", "", Decimal(987)), Entrant("Other", "", Decimal(654))])
    assert bodies_with([Entrant("X", "", Decimal(0)), Entrant("Y", "", Decimal(1))]) == first
    assert b"Ann" in first and b"ID-7" not in first and b"example.org" not in first


def test_the_history_is_thinned_and_keeps_its_end(show):
    enqueue(show, *(Entrant(listed=Decimal(score)) for score in range(1000)))
    announce_next(show, 1000)
    history = get_json(show.port)["history"]
    assert (len(history), history[0], history[-1]) == (HISTORY_POINTS, [1, "0"], [1000, "700"])


def test_a_hundred_viewers_end_on_the_right_state_though_one_stalls(show, monkeypatch):
    monkeypatch.setattr("gradeapp.engine.limits.check_name", lambda _text: None)
    with ExitStack() as stack:
        stalled, *viewers = [stack.enter_context(closing(Viewer(show.port))) for _viewer in range(100)]
        assert {viewer.next_state()["announced"] for viewer in viewers} == {0}
        show.set(title="x" * 50_000)  # a dozen such states fill every buffer on the way
        for score in range(20):
            show.announce(score)
            for viewer in viewers:
                viewer.state_with(score + 1)
        show.set(title="done")
        show.announce(20)
        assert {viewer.state_with(21)["tiers"][0]["cutoff"] for viewer in [*viewers, stalled]} == {"15"}
    wait_for(lambda: show.on_air.server.viewers == 0)


def test_a_taken_port(show):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        with pytest.raises(InputError, match="cannot be used"):
            show.on_air.serve(taken)
        show.set(port=taken)
        assert "address has changed" in show.on_air.serve()
    assert get_json(show.contest.show.port)["announced"] == 0


def test_text_files_follow_and_recover(show, tmp_path):
    folder = tmp_path / "obs"
    show.set(text_folder=str(folder))
    show.announce(415, "김민지")
    wait_for(lambda: show.on_air.text_files.trouble)
    folder.mkdir()
    wait_for(lambda: not show.on_air.text_files.trouble)
    assert [(folder / name).read_text(encoding="utf-8") for name in ("cutoff.txt", "latest_name.txt")] == [
        "415",
        "김민지",
    ]
