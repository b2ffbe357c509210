"""Long random shows. Every name and score is unique, so any that was not revealed can be found in the outputs."""

import json
import re
from decimal import Decimal
from itertools import count
from random import Random

import pytest

from gradeapp.broadcast.airing import holding_toggled, on_air_state
from gradeapp.broadcast.feeds import registry
from gradeapp.broadcast.feeds.feed import FeedUpdate
from gradeapp.broadcast.running_show import RunningShow
from gradeapp.broadcast.text_files import texts_of
from gradeapp.document.document import Document
from gradeapp.engine.contest import ceremony, edits, record_edits
from gradeapp.engine.contest.awards import PRESETS
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.feed_intake import Reason, dismissal
from gradeapp.engine.contest.feed_review import review_feed, to_review
from gradeapp.engine.contest.results import final_results
from gradeapp.engine.contest.review import review_rejudge
from gradeapp.engine.contest.show import Scene
from gradeapp.errors import HeldError
from tests.support.shows import MEDALS, TOP_FOUR, rehearsal_switched
from tests.support.web import request

# No difference of two scores, which the outputs also have, is as large as a score.
SCORES = range(5_000_000, 9_000_000)
SECRET = re.compile(r"N\d+x|\b[5-9]\d{6,7}\b")
STAND_IN = re.compile(r"Stand-in \d+")


class Judge:
    """A feed that reports when it is told to."""

    def __init__(self):
        self.rows = {}
        self.tell = lambda _update: None

    def connect(self, _source, tell):
        self.tell = tell
        return self

    def start(self):
        self.report()

    def stop(self):
        self.tell = lambda _update: None

    def report(self):
        self.tell(FeedUpdate(entrants=list(self.rows.values())))


class Run:
    def __init__(self, path, judge, seed):
        self.chance = Random(seed)
        self.judge = judge
        self.numbers = count(1)
        self.unused_scores = iter(self.chance.sample(SCORES, 20_000))
        self.revealed = set()  # keys, by the operator's own acts
        self.allowed = set()  # their names and scores, and the cutoffs that a ceremony has reached
        self.before_rehearsal = None
        self.seen = set()
        self.open(Document.create(path))
        self.switch(lowest=str(SCORES.start), highest=str(SCORES.stop), port=0, serving=True)

    def open(self, document):
        self.document = document
        self.contest = document.contest
        self.show = RunningShow(document)
        document.on_contest_change.append(self.show.follow_switches)
        self.show.follow_switches()

    def close(self):
        self.show.close()
        self.document.close()

    def restart(self):
        self.close()
        self.open(Document(self.document.path))

    def switch(self, **fields):
        self.document.edit_contest(ContestEdit(show=fields), undoable=False)

    def score(self):
        """One in twenty has a digit too many."""
        score = Decimal(next(self.unused_scores))
        return score * 10 if self.chance.random() < 0.05 else score

    def newcomer(self):
        name = f"N{next(self.numbers)}x"
        return Entrant(name, id=f"id-{name}", listed=self.score(), listed_group=self.chance.choice(["A", "A", "B"]))

    def through_gate(self, act):
        """The operator says yes to half of the questions, but never to a score out of range."""
        try:
            act(confirmed=False)
        except HeldError as held:
            if "outside" in str(held) or "more." in str(held) or self.chance.random() < 0.5:
                return False
            act(confirmed=True)
        return True

    def do(self, edit, reveals=()):
        if self.through_gate(lambda confirmed: self.document.edit_contest(edit, confirmed=confirmed)):
            self.revealed.update(reveals)

    def someone(self):
        return self.chance.sample(sorted(self.contest.entrants), min(1, len(self.contest.entrants)))

    def load_a_list(self):
        self.do(edits.enqueue(self.contest, [self.newcomer() for _row in range(6)]))

    def rejudge(self):
        rows = [self.contest.entrants[key] for key in self.someone()]
        rows = [Entrant(row.name, id=row.id, listed=self.score()) for row in rows]
        self.do(review_rejudge(self.contest, rows, remove_missing=False).edit)

    def announce_next(self):
        keys = self.contest.waiting[-1:]
        self.do(edits.announce_queued(self.contest, keys), reveals=keys)

    def type_a_score(self):
        edit = edits.announce(self.contest, self.score(), self.newcomer().name)
        self.do(edit, reveals=edit.entrants)

    def change_someone(self):
        contest = self.contest
        for key in self.someone():
            changes = [
                edits.correct(contest, key, self.score()),
                edits.correct(contest, key, self.score()),
                edits.withdraw(contest, [key]),
                edits.set_official(contest, [key], self.chance.random() < 0.5),
                record_edits.give_award(contest, [key], self.chance.choice(["gold", "", None])),
                record_edits.give_prize(contest, [key], "Prize"),
                record_edits.disqualify(contest, [key], self.chance.random() < 0.5),
            ]
            if contest.is_on_air(key):
                changes.append(edits.return_to_queue(contest, [key]))
            self.do(self.chance.choice(changes))

    def undo_or_redo(self):
        back = self.chance.random() < 0.7
        for _press in range(self.chance.choice([1, 1, 6])):
            self.through_gate(lambda confirmed: self.document.step_contest(back=back, confirmed=confirmed))

    def start_again(self):
        self.do(self.chance.choice([edits.rewind, edits.rewind, edits.clear])(self.contest))

    def change_the_awards(self):
        self.do(edits.set_awards(self.chance.choice([MEDALS, TOP_FOUR, PRESETS["ioi-2021"]])))

    def flip_a_switch(self):
        chance = self.chance
        switches = [
            {"scene": chance.choice(list(Scene))},
            {"scene": chance.choice(list(Scene))},
            {"group": chance.choice(list(self.contest.groups))},
            {"final": chance.random() < 0.3},
            {"queue_seed": chance.choice([None, 1])},
            {"names_everyone": chance.random() < 0.5, "paged_awards": chance.choice([[], ["bronze"]])},
            {"feed": chance.choice(["", "judge", "judge"]), "feed_on_air": chance.random() < 0.4},
            {"ceremony": []},
        ]
        self.switch(**chance.choice(switches))

    def hold(self):
        if self.contest.show.holding or self.chance.random() < 0.4:
            self.document.edit_contest(holding_toggled(self.contest), undoable=False)

    def rehearse(self):
        if self.contest.show.rehearsal:
            self.revealed, self.allowed = self.before_rehearsal
        else:
            self.before_rehearsal = self.revealed, self.allowed
            self.revealed, self.allowed = set(self.revealed), set(self.allowed)
        self.document.switch_rehearsal(rehearsal_switched(self.contest, self.chance))
        if self.contest.show.rehearsal == "made-up":
            self.revealed, self.allowed = set(), set()

    def give_a_cue(self):
        if self.contest.show.scene != Scene.CEREMONY:
            if self.chance.random() < 0.04:
                self.switch(scene=Scene.CEREMONY)
            return
        step = ceremony.forward if self.chance.random() < 0.9 else ceremony.back
        if edit := step(self.contest):
            self.document.edit_contest(edit, undoable=False)
            self.revealed.update(key for cue in ceremony.given_cues(self.contest) for key in cue.keys)

    def change_the_feed(self):
        rows = self.judge.rows
        kind = self.chance.random()
        if kind < 0.5 or not rows:
            row = self.newcomer()
            rows[row.id] = row
        elif kind < 0.9:
            row = rows[self.chance.choice(sorted(rows))]
            rows[row.id] = row._replace(listed=self.score())
        else:
            del rows[self.chance.choice(sorted(rows))]
        self.judge.report()

    def take_from_the_feed(self, edit, *, confirmed=False):
        self.document.edit_contest(edit, undoable=False, confirmed=confirmed)
        if self.contest.show.feed_on_air:
            self.revealed.update(key for key, entrant in self.contest.entrants.items() if entrant.is_fed)
        return True

    def review_the_feed(self):
        changes = to_review(self.show.waiting)
        if not changes:
            return
        if changes[0].reason is Reason.OUT_OF_RANGE or self.chance.random() < 0.3:
            self.switch(**dismissal(self.contest, changes))
        else:
            self.take_from_the_feed(review_feed(self.contest, changes).edit, confirmed=True)

    def note_what_may_be_shown(self):
        for key in self.revealed & self.contest.entrants.keys():
            self.allowed.add(self.contest.entrants[key].name)
            if (score := self.contest.score(key)) is not None and SCORES.start <= score <= SCORES.stop:
                self.allowed.add(str(score))
        if self.contest.show.scene == Scene.CEREMONY:
            reached = {(cue.group, cue.award) for cue in ceremony.given_cues(self.contest)}
            for group in final_results(self.contest):
                self.allowed.update(str(each.cutoff) for each in group.counts if (group.key, each.name) in reached)

    def outputs(self):
        """The audience window is painted from the first of these alone."""
        server = self.show.on_air.server
        state = on_air_state(self.contest)
        assert server.state == state
        routes = [request(server.port, route)[2].decode() for route in ("/state.json", "/vmix.json")]
        return "\n".join([repr(state), *routes, json.dumps(texts_of(state))])

    def step(self):
        acts = {
            self.load_a_list: 4,
            self.rejudge: 3,
            self.announce_next: 10,
            self.type_a_score: 3,
            self.change_someone: 8,
            self.undo_or_redo: 8,
            self.start_again: 1.5,
            self.change_the_awards: 1,
            self.flip_a_switch: 14,
            self.hold: 6,
            self.rehearse: 3,
            self.give_a_cue: 40,
            self.change_the_feed: 8,
            self.review_the_feed: 4,
            self.restart: 1.5,
        }
        (act,) = self.chance.choices(list(acts), list(acts.values()))
        before = on_air_state(self.contest)
        act()
        self.note_what_may_be_shown()
        self.show.hear_feed()
        self.show.apply_feed(self.take_from_the_feed)
        self.note_what_may_be_shown()
        self.check(before, act)

    def check(self, before, act):
        outputs = self.outputs()
        found = {*SECRET.findall(outputs), *STAND_IN.findall(outputs)}
        bounds = {str(SCORES.start), str(SCORES.stop)}  # a forecast may name them
        assert found <= self.allowed | bounds, act.__name__
        now = on_air_state(self.contest)
        if before.holding and self.contest.show.held:  # a rehearsal that starts or ends empties the picture
            assert now.content == before.content, act.__name__
        if found:
            self.seen.add(now.content.picture)


@pytest.mark.parametrize("seed", range(5))
def test_no_output_has_a_name_or_a_score_before_it_is_revealed(tmp_path, monkeypatch, seed):
    judge = Judge()
    monkeypatch.setattr(registry, "feed_for", judge.connect)
    run = Run(tmp_path / "show.gradeapp", judge, seed)
    try:
        for _step in range(500):
            run.step()
    finally:
        run.close()
    assert len(run.seen) >= 3  # it has had names on air in several pictures
