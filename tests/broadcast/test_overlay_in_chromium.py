import io
import os
import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from gradeapp.broadcast.on_air import LAYOUTS, launcher_page
from gradeapp.engine.contest.awards import PRESETS
from gradeapp.engine.contest.edits import set_awards
from tests.support.shows import play_a_mention

CHROMIUM = os.environ.get("GRADEAPP_TEST_CHROMIUM") or shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
BOARDS = [layout for layout in LAYOUTS if layout != "name"]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.fixture
def page(browser):
    opened, errors = browser.new_page(viewport={"width": 1920, "height": 1080}), []
    opened.on("pageerror", lambda error: errors.append(error))
    yield opened
    opened.close()
    assert errors == []


@pytest.mark.parametrize("layout", BOARDS)
def test_each_layout_updates_is_transparent_and_keeps_names_as_text(show, page, layout):
    requested, name = [], "<script>document.title='run'</script><b>x</b>"
    page.on("request", lambda request: requested.append(request.url))
    page.goto(show.on_air.address(layout))
    expect(page.locator(".cutoff")).to_have_text("–")
    show.set(title=name)
    show.announce("415.5", name)
    expect(page.locator(".cutoff")).to_have_text("415.5")
    expect(page.locator(".latest-name")).to_have_text(name)
    assert (page.title(), page.locator("#board b, #board script").count()) == ("GradeApp", 0)
    show.document.edit_contest(set_awards(PRESETS["ioi"]))
    expect(page.locator(".label")).to_have_text(["Gold", "Silver", "Bronze"])
    alpha = Image.open(io.BytesIO(page.screenshot(omit_background=True))).getchannel("A")
    assert (alpha.getpixel((10, 10)), alpha.getpixel((1910, 1070)), alpha.getextrema()[1] > 200) == (0, 0, True)
    assert all(url.startswith(show.on_air.address()) for url in requested)


def test_it_shows_the_group_the_school_and_a_mention(show, page):
    play_a_mention(show.document)
    page.goto(show.on_air.address())
    expect(page.locator("#title")).to_have_text("Junior")
    expect(page.locator(".latest-place")).to_have_text("South School · Rank 2 so far")
    expect(page.locator(".latest-award")).to_have_text("Honourable mention so far")


def test_it_comes_back_after_a_server_restart(show, page):
    show.announce(100)
    page.goto(show.on_air.address())
    expect(page.locator(".cutoff")).to_have_text("100")
    with page.expect_event("requestfailed", lambda request: "REFUSED" in request.failure):
        show.on_air.stop_serving()
    show.announce(200)
    expect(page.locator(".cutoff")).to_have_text("100")
    show.on_air.serve()
    expect(page.locator(".cutoff")).to_have_text("200")


def test_the_launcher_waits_when_obs_starts_first(show, page, tmp_path):
    (launcher := tmp_path / "overlay.html").write_text(launcher_page(show.on_air.address("corner")), encoding="utf-8")
    show.on_air.stop_serving()
    show.announce(300)
    with page.expect_event("requestfailed"):
        page.goto(launcher.as_uri())
    show.on_air.serve()
    expect(page.locator(".corner .cutoff")).to_have_text("300")


def test_another_page_cannot_read_it(show, page, tmp_path):
    (other := tmp_path / "other.html").write_text("<p>another page</p>")
    page.goto(other.as_uri())
    attempt = "([address, mode]) => fetch(address, {mode}).then(() => 'reached', () => 'refused')"
    tries = [("ping", "no-cors"), ("state.json", "cors"), ("state.json", "no-cors"), ("events", "cors")]
    assert [page.evaluate(attempt, [show.on_air.address() + route, mode]) for route, mode in tries] == [
        "reached",
        *["refused"] * 3,
    ]
