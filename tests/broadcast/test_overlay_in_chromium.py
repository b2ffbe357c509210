import base64
import io
import os
import shutil
from decimal import Decimal

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from gradeapp.broadcast.on_air import LAYOUTS, launcher_page
from gradeapp.engine.contest import ceremony
from gradeapp.engine.contest.awards import PRESETS, Awards, Tier
from gradeapp.engine.contest.edits import announce_queued, enqueue, set_awards
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.show import Detail
from tests.support.shows import MEDALS, play, play_a_mention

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


LONG_NAMES = ("Maximiliana Wolkenstein-Featherstonehaugh", "알렉산드라 크리스티나 황보하늘", "阿依古丽·买买提·欧阳慕容")
LONG_TIERS = tuple(Tier(f"Minister of Science and Education Prize {at}", places=at) for at in range(1, 9))
AREAS = {  # left, top, right, bottom
    "lower": [0, 700, 1920, 1080],
    "name": [0, 800, 1920, 1080],
    "corner": [1280, 0, 1920, 600],
    "full": [0, 0, 1920, 1080],
}
# The texts that are cut short, or that leave the area or a box around them. Only a school may end in an ellipsis.
MISFITS = """([left, top, right, bottom]) => {
  document.getAnimations().forEach((animation) => animation.cancel());
  const leaves = (inner, outer) => inner.left < outer.left - 2 || inner.top < outer.top - 2
    || inner.right > outer.right + 2 || inner.bottom > outer.bottom + 2;
  const isCut = (text) => text.scrollWidth > text.clientWidth + 1
    || (text.matches(".wrapped:not(.person-school)") && text.scrollHeight > text.clientHeight * 1.25);
  const boxes = [".person", ".column", ".tier", ".panel", "header", "#board"];
  return [...document.querySelectorAll("#board, .line, .score, .moved, #status, #clock")].filter((text) => {
    const around = boxes.map((box) => text.closest(box)?.getBoundingClientRect()).filter(Boolean);
    const edges = [{left, top, right, bottom}, ...around];
    return text.clientWidth && (isCut(text) || edges.some((edge) => leaves(text.getBoundingClientRect(), edge)));
  }).map((text) => `${text.className}: ${text.textContent}`);
}"""


def announce_a_field(show, tiers, scores):
    school = "The International School of Science and Mathematics of Westmere"
    listed = [
        Entrant(f"{LONG_NAMES[at % 3]} {at}", listed=Decimal(score) + Decimal("0.25"), school=school)
        for at, score in enumerate(scores)
    ]
    show.document.edit_contest(set_awards(Awards(tiers)))
    show.document.edit_contest(enqueue(show.contest, listed))
    show.document.edit_contest(announce_queued(show.contest, list(show.contest.waiting)))


def step_to(show, picture):
    while show.on_air.server.state.content.picture != picture:
        show.document.edit_contest(ceremony.forward(show.contest), undoable=False)


def misfits(show, page, layout):
    show.set(title=f"National Olympiad {show.contest.show.scene} {len(show.contest.show.ceremony)}")
    expect(page.locator("#title")).to_have_text(show.contest.show.title)
    return page.evaluate(MISFITS, AREAS[layout])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_eight_long_tiers_and_long_names_fit_in_every_picture(show, page, layout):
    announce_a_field(
        show, (*LONG_TIERS[:7], Tier("Encouragement Prize of the Society", places=40)), range(590, 545, -1)
    )
    page.goto(show.on_air.address(layout))
    assert misfits(show, page, layout) == []
    sizes = page.locator(".cutoff").evaluate_all("all => all.map(each => getComputedStyle(each).fontSize)")
    assert sizes == sizes[:1] * (0 if layout == "name" else 8)
    show.set(scene="standings")
    assert misfits(show, page, layout) == []
    show.set(scene="ceremony", final=True, paged_awards=["Encouragement Prize of the Society"])
    for picture in ("title", "award", "winners", "together", "winners", "champion", "standings"):
        step_to(show, picture)
        assert misfits(show, page, layout) == [], picture


@pytest.mark.parametrize("count", [2, 3, 12])
def test_joint_champions_are_all_shown_at_once(show, page, count):
    announce_a_field(show, LONG_TIERS[:1], [600] * count)
    show.set(scene="ceremony", final=True)
    step_to(show, "champion")
    for layout in BOARDS:
        page.goto(show.on_air.address(layout))
        expect(page.locator(".winner, .person")).to_have_count(count)
        expect(page.locator("#picture")).to_contain_text("Joint champions")
        assert page.evaluate("document.querySelector('.rays').getAnimations().length") == 1
        assert misfits(show, page, layout) == [], layout


def test_the_corner_pages_through_more_tiers_than_fit(show, page):
    announce_a_field(show, tuple(Tier(f"Prize {at}", places=at) for at in range(1, 11)), range(590, 570, -1))
    stop_the_clock(page)
    page.goto(show.on_air.address("corner"))
    assert misfits(show, page, "corner") == []
    page.clock.run_for(8000)
    expect(page.locator(".label")).to_have_text(["Prize 9", "Prize 10"])


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(1000)


def test_the_standings_page_by_themselves_while_scores_arrive(show, page):
    play(show.document, MEDALS)
    show.set(scene="standings", feed="scores.csv", clock_end=1000 + 3700)
    stop_the_clock(page)
    page.goto(show.on_air.address("corner"))
    expect(page.locator(".tier-line")).to_have_text(["Gold · 910", "Silver · 710"])
    expect(page.locator("#time-left")).to_have_text("1:01:40")
    page.clock.run_for(7000)
    show.announce(150, "Joy")
    expect(page.locator(".newest-change")).to_contain_text("Joy")
    expect(page.locator(".page-number")).to_have_text("1 / 2")
    page.clock.run_for(1000)
    expect(page.locator(".person-name")).to_have_text(["Fay", "Gus", "Hal", "Joy", "Ivy"])
    expect(page.locator(".recent .person-name")).to_have_text(["Fay", "Joy"])
    expect(page.locator("#time-left")).to_have_text("1:01:32")


def test_the_name_layout_shows_the_latest_name_or_nothing(show, page):
    page.goto(show.on_air.address("name"))
    expect(page.locator(".blank")).to_have_count(1)
    assert Image.open(io.BytesIO(page.screenshot(omit_background=True))).getbbox() is None
    play_a_mention(show.document)
    expect(page.locator(".strap .line")).to_have_text(["Bob", "Honourable mention so far", "South School"])
    show.set(scene="ceremony", final=True)
    step_to(show, "winners")
    expect(page.locator(".strap .line")).to_have_text(["Bob", "Honourable mention", "South School"])
    step_to(show, "award")
    expect(page.locator(".strap")).to_have_count(0)


def test_a_rehearsal_is_marked_even_behind_the_holding_screen(show, page):
    for layout in LAYOUTS:
        page.goto(show.on_air.address(layout))
        for holding in (False, True):
            show.set(rehearsal="real", scene="ceremony", holding=holding)
            expect(page.locator(".holding")).to_have_count(int(holding))
            expect(page.get_by_text("Rehearsal")).to_be_visible()


def test_what_is_hidden_or_final_leaves_no_empty_box(show, page):
    play(show.document, MEDALS)
    page.goto(show.on_air.address("full"))
    expect(page.locator(".outside")).to_have_count(3)
    expect(page.locator(".chart text")).to_have_text(["110", "910"])
    show.set(final=True)
    expect(page.locator(".outside")).to_have_count(0)
    show.set(hidden=list(Detail))
    expect(page.locator(".history, .neighbours, .counts, .latest-score, .latest-place")).to_have_count(0)
    expect(page.locator("#picture :empty")).to_have_count(0)


def test_a_logo_gets_a_ground_only_where_it_would_be_lost(show, page):
    page.goto(show.on_air.address())
    clear = "rgba(0, 0, 0, 0)"
    for ink, on_dark, on_light in (("black", "rgb(255, 255, 255)", clear), ("white", clear, "rgb(23, 30, 51)")):
        logo, png = Image.new("RGBA", (40, 40)), io.BytesIO()
        logo.paste(ink, (10, 10, 30, 30))
        logo.save(png, "PNG")
        show.set(logo=base64.b64encode(png.getvalue()).decode(), is_light=False)
        expect(page.locator("#board:not(.light) #logo")).to_have_css("background-color", on_dark)
        show.set(is_light=True)
        expect(page.locator(".light #logo")).to_have_css("background-color", on_light)


def test_custom_css_works_and_an_inline_script_does_not(show, page):
    page.goto(show.on_air.address())
    add = "([tag, text]) => { document.head.appendChild(document.createElement(tag)).textContent = text }"
    page.evaluate(add, ["style", ":root { --overlay-panel: rgb(1, 2, 3); --overlay-font: serif }"])
    page.evaluate(add, ["script", "document.title = 'run'"])
    expect(page.locator("#board.lower")).to_have_css("background-color", "rgb(1, 2, 3)")
    expect(page.locator("#title")).to_have_css("font-family", "serif")
    assert page.title() == "GradeApp"
