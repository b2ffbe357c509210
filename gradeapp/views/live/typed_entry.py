"""Works out whom a typed line means, and asks where it could mean several things."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial

from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.entry_line import (
    EntryLine,
    bearers_of,
    has_scores_in_it,
    is_only_a_name,
    nearest_to,
    parse_entry_line,
    several_scores,
)
from gradeapp.engine.contest.gate import doubts_about
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.live.entry_box import EntryBox
from gradeapp.views.live.second_look import Proposal, Proposer, SecondLook
from gradeapp.views.widgets.controls import Action
from gradeapp.wording.contests import full_name, score_text
from gradeapp.wording.doubts import listed_doubts, repeat_warning, typed_doubts

_NAMESAKES_SHOWN = 5


class TypedEntry:
    def __init__(self, session: Session, box: EntryBox, look: SecondLook) -> None:
        self._session = session
        self._box = box
        self._look = look

    @property
    def _contest(self) -> Contest:
        return self._session.contest

    def announce(self) -> None:
        try:
            self._announce(self._box.text())
        except InputError as error:
            self._look.tell(str(error), "error")

    def _announce(self, text: str) -> None:
        if self._box.completed_as(text) is not None or is_only_a_name(self._contest, text):
            raise InputError(_("Type the score after the name."))
        entry = parse_entry_line(text)
        if entry is None:
            return
        completed = self._box.completed_as(entry.name)
        scores = several_scores(text)
        if completed is not None:
            self._look.submit(partial(self._completed, entry, completed))
        elif len(scores) > 2:
            self._look.submit(partial(self._nameless, scores))
        elif scores and not self._contest.named(entry.name):
            self._ask_id_or_score(entry, scores)
        elif len(bearers_of(self._contest, entry.name)) > 1:
            self._ask_which(entry)
        else:
            self._look.submit(partial(self._by_name, entry))

    def _choice(self, title: str, propose: Proposer) -> Action:
        return title, partial(self._look.submit, propose)

    def _choices_among(self, entry: EntryLine, keys: Sequence[int]) -> list[Action]:
        contest = self._contest
        choices = []
        for key in keys:
            text = _("{who}: correct the announced {score}") if contest.is_on_air(key) else _("{who}: to come, {score}")
            title = text.format(who=full_name(contest, key), score=score_text(contest.score(key)))
            choices.append(self._choice(title, partial(self._chosen, entry, key)))
        return choices

    def _ask_id_or_score(self, entry: EntryLine, scores: list[Decimal]) -> None:
        question = _("Nobody has the ID {id}. Are these two scores?").format(id=entry.name)
        as_scores = _("Two scores: {first} and {second}")
        as_scores = as_scores.format(first=score_text(scores[0]), second=score_text(scores[1]))
        as_one = _("One contestant, {id}, with {score}").format(id=entry.name, score=score_text(entry.score))
        choices = [
            self._choice(as_scores, partial(self._nameless, scores)),
            self._choice(as_one, partial(self._by_name, entry)),
        ]
        self._look.ask(question, choices)

    def _ask_which(self, entry: EntryLine) -> None:
        bearers = bearers_of(self._contest, entry.name)
        question = _("Several contestants are named {name}. Which one is this?").format(name=entry.name)
        if len(bearers) > _NAMESAKES_SHOWN:
            question += " " + _("For one who is not offered here, type the ID, or use the queue.")
        choices = self._choices_among(entry, bearers[:_NAMESAKES_SHOWN])
        choices.append(self._choice(_("Someone new"), partial(self._newcomer, entry)))
        self._look.ask(question, choices)

    def _nameless(self, scores: list[Decimal]) -> Proposal:
        return Proposal(contest_edits.announce_scores(self._contest, scores), when_done=self._box.empty)

    def _newcomer(self, entry: EntryLine) -> Proposal:
        edit = contest_edits.announce_newcomer(self._contest, entry.score, entry.name)
        return Proposal(edit, when_done=self._box.empty)

    def _chosen(self, entry: EntryLine, key: int) -> Proposal | None:
        """None if they have gone since they were offered."""
        contest = self._contest
        if key not in contest.entrants or contest.entrants[key].withdrawn:
            return None
        if contest.is_on_air(key):
            return Proposal(contest_edits.correct(contest, key, entry.score), when_done=self._box.empty)
        edit = contest_edits.announce_listed(contest, key, entry.score)
        return Proposal(edit, doubts=listed_doubts(contest, key, entry.score), when_done=self._box.empty)

    def _completed(self, entry: EntryLine, key: int) -> Proposal | None:
        """A completion says who is meant, but not that their announced score is to change."""
        proposal = self._chosen(entry, key)
        if proposal is None or not self._contest.is_on_air(key):
            return proposal
        earlier = repeat_warning(entry.name, self._contest.score(key))
        question = _("Correct it to {score}?").format(score=score_text(entry.score))
        return Proposal(proposal.edit, doubts=[earlier, question], when_done=self._box.empty)

    def _by_name(self, entry: EntryLine) -> Proposal:
        """For a name that one contestant at most bears."""
        contest = self._contest
        edit = contest_edits.announce(contest, entry.score, entry.name)
        doubts = typed_doubts(contest, entry.name, entry.score)
        bearers = bearers_of(contest, entry.name)
        alternatives: list[Action] = []
        if bearers and contest.is_on_air(bearers[0]):
            alternatives = [self._choice(_("Correct it"), partial(self._chosen, entry, bearers[0]))]
        elif entry.name and doubts_about(contest, edit).strangers:
            alternatives = self._choices_among(entry, nearest_to(contest, entry.name))
        if not bearers and has_scores_in_it(entry.name):
            doubts.append(_("“{name}” would be one contestant’s name.").format(name=entry.name))
        return Proposal(edit, doubts=doubts, alternatives=alternatives, when_done=self._box.empty)
