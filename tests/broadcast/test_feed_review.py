"""A fed file, through the gate and the review."""

import os
from contextlib import closing
from decimal import Decimal
from itertools import count

import pytest

from gradeapp.broadcast.feeds.file_feed import FileFeed
from gradeapp.broadcast.running_show import RunningShow
from gradeapp.engine.contest import edits
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.feed_intake import Reason, dismissal
from gradeapp.engine.contest.feed_review import review_feed, to_review
from gradeapp.engine.contest.rehearsal import end_rehearsal, start_rehearsal
from gradeapp.engine.contest.show import Rehearsal, Scene
from gradeapp.wording.doubts import queued_doubts

HYDRO_HEADER = "\ufeff#,用户,电子邮件,学校,名称,学号,总分数,#1 加法\n"
HYDRO_BEFORE = HYDRO_HEADER + "1,al,a@example.org,二中,子一,11,90,90\n2,bo,b@example.org,二中,,,70,70\n"
HYDRO_AFTER = HYDRO_HEADER + "1,bo,b@example.org,二中,,,100,100\n2,al,a@example.org,二中,子一,11,90,90\n"


class Desk:
    """A running show whose file is polled by hand."""

    def __init__(self, document, path):
        self.document = document
        self.contest = document.contest
        self.path = path
        self.show = RunningShow(document)
        self.feed = None
        self._moments = count(10**9, 10)
        document.on_contest_change.append(self.show.follow_switches)

    def switch(self, **fields):
        self.commit(ContestEdit(show=fields))
        self.tick()

    def commit(self, edit):
        self.document.edit_contest(edit, undoable=False)  # the gate raises if a feed's edit is doubtful
        return True

    def tick(self):
        for _twice in range(2):
            self.show.hear_feed()
            self.show.apply_feed(self.commit)

    def put(self, data, polls=2):
        self.path.write_bytes(data)
        moment = next(self._moments)
        os.utime(self.path, (moment, moment))
        for _poll in range(polls):
            if update := self.feed.poll():
                self.feed._report(update)
                self.tick()

    def write(self, *rows):
        self.put("".join(f"{row}\n" for row in ("ID,Total", *rows)).encode())

    def accept(self):
        review = review_feed(self.contest, to_review(self.show.waiting))
        self.document.edit_contest(review.edit, undoable=False, confirmed=True)
        self.tick()

    def dismiss(self):
        self.switch(**dismissal(self.contest, to_review(self.show.waiting)))

    def rehearse(self, edit):
        self.document.switch_rehearsal(edit)
        assert self.show.waiting == []
        self.tick()

    @property
    def air(self):
        return {self.contest.entrants[key].id: aired.score for key, aired in self.contest.aired.items()}

    @property
    def waiting(self):
        return {change.entrant.id: change.reason for change in self.show.waiting}


@pytest.fixture
def desk(document, tmp_path, monkeypatch):
    made = Desk(document, tmp_path / "judge.csv")
    monkeypatch.setattr(FileFeed, "start", lambda feed: setattr(made, "feed", feed))
    monkeypatch.setattr(FileFeed, "stop", lambda feed: None)
    made.switch(feed=str(made.path), feed_on_air=True, lowest="0", highest="600")
    with closing(made.show):
        yield made


def test_a_5000_waits_while_sound_rows_go_on_and_once_dismissed_stays_away(desk):
    desk.write("a,100", "b,5000")
    assert (desk.air, desk.waiting) == ({"a": 100}, {"b": Reason.OUT_OF_RANGE})
    desk.dismiss()
    desk.write("c,300", "a,110", "b,5000")
    assert (desk.air, desk.waiting) == ({"a": 110, "c": 300}, {})
    desk.write("c,300", "a,110", "b,500")
    assert desk.air["b"] == 500
    desk.write("c,300", "a,110", "b,5000")
    assert (desk.air["b"], desk.waiting) == (500, {"b": Reason.OUT_OF_RANGE})


def test_a_stranger_still_waits_when_the_feed_has_taken_the_whole_list_over(desk):
    desk.commit(edits.enqueue(desk.contest, [Entrant("Ann", "a"), Entrant("Bob", "b")]))
    desk.write("a,100", "b,200", "x,300")
    desk.write("a,110", "b,200", "x,300")
    assert (desk.air, desk.waiting) == ({"a": 110, "b": 200}, {"x": Reason.STRANGER})
    desk.accept()
    assert (desk.air["x"], desk.waiting) == (300, {})


@pytest.mark.parametrize("fields", [{"final": True}, {"scene": Scene.CEREMONY}, {"feed_on_air": False}])
def test_changes_wait_and_a_5000_is_reviewed_apart_from_them(desk, fields):
    desk.write("a,100", "b,200", "c,300")
    desk.switch(**fields)
    desk.write("a,400", "b,5000", "d,50")
    assert (desk.air, set(desk.waiting)) == ({"a": 100, "b": 200, "c": 300}, set("abcd"))
    desk.dismiss()
    review = review_feed(desk.contest, to_review(desk.show.waiting))
    assert {each.placing.entrant.id for each in review.award_changes} == {"a", "c"}
    assert [each.placing.entrant.id for each in (*review.changed, *review.new, *review.missing)] == ["a", "d", "c"]
    desk.accept()
    assert (desk.air["a"], desk.air["b"], set(desk.waiting)) == (400, 200, {"c"})


def test_the_queue_follows_freely_until_something_is_on_air_and_then_stepping_warns(desk):
    desk.switch(feed_on_air=False)
    desk.write("a,100", "b,200")
    desk.write("a,100", "b,210")
    desk.commit(edits.announce_queued(desk.contest, [1]))
    assert queued_doubts(desk.contest, {2: Decimal(210)}) == []
    desk.write("a,100", "b,250")
    assert "210 may be out of date" in queued_doubts(desk.contest, {2: Decimal(210)})[0]
    desk.accept()
    assert (desk.contest.score(2), queued_doubts(desk.contest, {2: Decimal(250)})) == (250, [])


def test_a_deleted_row_waits_and_once_kept_is_raised_again_only_after_coming_back(desk):
    desk.write("a,100", "b,200")
    desk.write("a,100")
    assert (desk.air, set(desk.waiting)) == ({"a": 100, "b": 200}, {"b"})
    desk.dismiss()
    desk.write("a,110")
    assert desk.waiting == {}
    desk.write("a,110", "b,200")
    desk.write("a,110")
    assert set(desk.waiting) == {"b"}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("ID,Total\na,100\nb,200\na,120\nb,90\na,150\n", "ID,Total\na,100\nb,200\na,120\nb,90\na,150\nc,5\n"),
        ("ID,Total\na,100\nb,200\na,120\n", "ID,Total\na,110\nb,200\na,120\n"),
        ("ID,Total\na,100\nb,215", "ID,Total\na,100\nb,215"),
        ("Name,Total\nAnn,100\nBob,215", "Name,Total\nAnn,100\nBob,215"),
        (HYDRO_BEFORE, HYDRO_AFTER),
    ],
    ids=["log", "rejudged log", "no last line break", "no ids", "hydro"],
)
def test_a_file_written_again_byte_by_byte_airs_only_its_old_or_its_new_scores(desk, before, after):
    desk.put(before.encode(), polls=7)
    old = dict(desk.contest.aired)
    seen = set()
    data = after.encode()
    for size in range(len(data) + 1):
        desk.put(data[:size], polls=7)
        assert desk.contest.aired.keys() >= old.keys()
        seen.update(desk.contest.aired.values())
    assert seen == {*old.values(), *desk.contest.aired.values()}
    assert (desk.waiting, len(desk.contest.entrants)) == ({}, 2 + after.count("c,5"))


def test_a_last_line_that_is_only_unended_is_not_called_missing(desk):
    desk.put(b"ID,Total\na,1\nb,2", polls=7)
    desk.put(b"ID,Total\na,5\nb,2")
    assert (desk.air, desk.waiting) == ({"a": 5, "b": 2}, {})


def test_a_log_that_becomes_a_table_is_followed_again(desk):
    desk.write("a,100", "a,120")
    desk.write("a,120")
    desk.write("a,130")
    assert (desk.air, desk.waiting) == ({"a": 130}, {})


def test_no_real_name_enters_a_made_up_rehearsal_and_the_latest_list_follows_it(desk):
    desk.write("real1,100", "real2,5000")
    desk.rehearse(start_rehearsal(desk.contest, Rehearsal.MADE_UP))
    desk.write("real1,150", "real2,5000", "real3,300")
    assert "real" not in repr(desk.contest.entrants)
    assert (desk.waiting, desk.show.feed_status()) == ({}, "Feed: waits until the rehearsal ends")
    desk.rehearse(end_rehearsal(desk.contest))
    assert (desk.air, set(desk.waiting)) == ({"real1": 150, "real3": 300}, {"real2"})


@pytest.mark.parametrize("decide", [Desk.accept, Desk.dismiss])
def test_what_is_decided_in_a_real_rehearsal_stays_there(desk, decide):
    desk.write("a,100")
    desk.rehearse(start_rehearsal(desk.contest, Rehearsal.REAL))
    desk.write("a,150", "b,5000")
    decide(desk)
    assert (desk.air["a"], desk.waiting) == (150, {})
    desk.rehearse(end_rehearsal(desk.contest))
    assert (desk.air, set(desk.waiting)) == ({"a": 150}, {"b"})
