import subprocess
import sys
from contextlib import closing
from decimal import Decimal

import pytest

from gradeapp.broadcast.feeds import registry
from gradeapp.broadcast.feeds.feed import Feed, FeedUpdate
from gradeapp.broadcast.running_show import RunningShow
from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from tests.support.shows import MEDALS, TOP_FOUR, play
from tests.support.web import get_json, wait_for


class Operator:
    """Owns a running show as the window does."""

    def __init__(self, document):
        self.document = document
        self.show = RunningShow(document)
        self.feeds = []
        document.on_contest_change.append(self.show.follow_switches)

    def switch(self, **fields):
        self.commit(ContestEdit(show=fields))

    def commit(self, edit):
        self.document.edit_contest(edit, undoable=False)
        return True

    def scores_after_a_tick(self):
        self.show.hear_feed()
        self.show.apply_feed(self.commit)
        return [aired.score for aired in self.document.contest.aired.values()]


@pytest.fixture
def operator(document, monkeypatch):
    made = Operator(document)

    class HandFeed(Feed):
        @classmethod
        def for_source(cls, source, tell):
            if not source.location.startswith("hand:"):
                return None
            made.feeds.append(cls(tell))
            return made.feeds[-1]

        def _run(self):
            self._stopped.wait()

        def say(self, score):
            self._tell(FeedUpdate(entrants=[Entrant(name="Ann", id="a", listed=Decimal(score))]))

    monkeypatch.setattr(registry, "FEEDS", (HandFeed, *registry.FEEDS))
    with closing(made.show):
        yield made


@pytest.fixture
def feed(operator):
    operator.switch(feed="hand:first", feed_on_air=True)
    return operator.feeds[0]


def test_a_registered_feed_goes_on_air(operator, feed):
    assert operator.show.feed_status() == "Feed: connecting…"
    feed.say(10)
    assert operator.scores_after_a_tick() == [10]
    assert operator.show.feed_status() == "Feed: 1 listed"


@pytest.mark.parametrize("switch", ["feed_paused", "final"])
def test_a_rejudge_waits_while_paused_or_final(operator, feed, switch):
    feed.say(10)
    assert operator.scores_after_a_tick() == [10]
    operator.switch(**{switch: True})
    feed.say(20)
    assert operator.scores_after_a_tick() == [10]
    operator.switch(**{switch: False})
    assert operator.scores_after_a_tick() == [20]


def test_a_new_mode_needs_no_new_list(operator, feed):
    operator.switch(feed_on_air=False)
    feed.say(10)
    assert operator.scores_after_a_tick() == []
    operator.switch(feed_on_air=True)
    assert operator.scores_after_a_tick() == [10]


def test_a_refused_edit_is_tried_again(operator, feed):
    feed.say(10)
    operator.show.hear_feed()
    operator.show.apply_feed(lambda edit: False)
    assert operator.scores_after_a_tick() == [10]


def test_a_list_heard_during_a_long_commit_is_not_lost(operator, feed):
    def long_commit(edit):
        feed.say(20)
        operator.show.hear_feed()
        return operator.commit(edit)

    feed.say(10)
    operator.show.hear_feed()
    operator.show.apply_feed(long_commit)
    assert operator.scores_after_a_tick() == [20]


def test_a_replaced_feed_is_heard_no_more(operator, feed):
    feed.say(10)
    operator.switch(feed="hand:second")
    feed.say(20)
    assert operator.scores_after_a_tick() == []


def test_a_file_is_followed_and_its_trouble_passes(operator, tmp_path):
    path = tmp_path / "judge.csv"
    operator.switch(feed=str(path), feed_column="Day 2", feed_on_air=True)
    wait_for(lambda: not operator.scores_after_a_tick() and "cannot be opened" in operator.show.trouble)
    path.write_text("ID,Day 1,Day 2\na,100,40\nb,200,30\n")
    assert wait_for(operator.scores_after_a_tick) == [40, 30]
    assert operator.show.trouble == ""


def test_the_overlay_follows_its_switch(operator, document):
    assert not operator.show.is_active
    operator.switch(serving=True, port=0)
    port = document.contest.show.port
    assert operator.show.address == f"http://127.0.0.1:{port}/"
    assert get_json(port)["announced"] == 0
    operator.switch(serving=False)
    assert operator.show.address == ""


def test_a_tier_that_has_gone_leaves_no_cutoff_in_the_text_files(operator, document, tmp_path):
    play(document, MEDALS)
    operator.switch(text_folder=str(tmp_path))
    bronze = tmp_path / "cutoff_3.txt"
    wait_for(bronze.exists)
    assert bronze.read_text(encoding="utf-8") == "410"
    document.edit_contest(contest_edits.set_awards(TOP_FOUR))
    operator.show.close()
    assert bronze.read_text(encoding="utf-8") == "–"


def test_a_show_and_its_registry_load_neither_qt_nor_httpx():
    modules = "gradeapp.broadcast.running_show, gradeapp.broadcast.on_air, gradeapp.broadcast.feeds.registry"
    program = f"import sys, {modules}; print({{'PySide6', 'httpx'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
