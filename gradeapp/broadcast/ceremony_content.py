"""The ceremony's pictures. They have true places and awards, but only of those who have been called."""

from dataclasses import replace

from gradeapp.broadcast.colours import award_colour
from gradeapp.broadcast.live_content import unrevealed_tier
from gradeapp.broadcast.people import aired_person
from gradeapp.broadcast.standings_table import MOST_ROWS, standings_table
from gradeapp.broadcast.state import AiredPerson, Card, Content, LatestScore, Picture, StandingsTable, TierState
from gradeapp.engine.contest.ceremony import (
    Call,
    Cue,
    CueKind,
    calls_in,
    ceremony_results,
    given_cues,
    group_on_stage,
    still_holds,
)
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.results import GroupResults, Placing
from gradeapp.engine.contest.show import Detail
from gradeapp.i18n import _, ngettext
from gradeapp.wording import contests as words


class _Revealed:
    """One group's results, as far as the cues have come."""

    def __init__(self, contest: Contest, results: GroupResults, cues: list[Cue]) -> None:
        self._contest = contest
        self._results = results
        self._cue = cues[-1]
        self._placings = {placing.key: placing for placing in results.placings}
        self._calls = [call for call in calls_in(cues) if self._holds(call)]
        self._reached = {cue.award for cue in cues if cue.group == results.key and not cue.is_prize}

    def _holds(self, call: Call) -> bool:
        return call.key in self._placings and still_holds(call, self._placings[call.key])

    def _person(self, call: Call) -> AiredPerson:
        placing = self._placings[call.key]
        if not call.is_prize:
            return aired_person(self._contest, placing)
        # A special prize comes before their medal, and must not give it away.
        person = aired_person(self._contest, Placing(key=call.key, entrant=placing.entrant, score=None))
        return replace(person, place="", award=call.award, colour=self._contest.show.colour)

    def _tiers(self) -> tuple[TierState, ...]:
        counts = {count.name: count for count in self._results.counts}
        tiers = []
        awarded = 0
        for rule, bar in zip(self._results.awards.tiers, self._results.bars, strict=True):
            tier = unrevealed_tier(self._contest, self._results.key, rule.name)
            awarded += counts[rule.name].awarded
            if rule.name in self._reached:
                tier = replace(tier, cutoff=counts[rule.name].cutoff, planned=bar.planned, awarded=awarded)
            tiers.append(tier)
        return tuple(tiers)

    def _latest(self) -> LatestScore | None:
        winners = [call for call in self._calls if call.award]
        if not winners:
            return None
        return LatestScore(person=self._person(winners[-1]), kind=_("Announced"))

    def _award_detail(self) -> str:
        cue = self._cue
        if cue.is_prize:
            return _("Special prize")
        details = []
        for count in self._results.counts:
            if count.name == cue.award and count.cutoff is not None:
                details.append(f"{_('Cutoff score')} {words.score_text(count.cutoff)}")
            if count.name == cue.award and Detail.COUNTS not in self._contest.show.hidden:
                winners = count.awarded + count.guests
                details.append(ngettext("{count:,} winner", "{count:,} winners", winners).format(count=winners))
        return " · ".join(details)

    def _people_on_the_card(self) -> tuple[AiredPerson, ...]:
        cue = self._cue
        called = {call.key: call for call in self._calls if (call.award, call.is_prize) == (cue.award, cue.is_prize)}
        keys = called if cue.kind is CueKind.TOGETHER else cue.keys
        best_first = [key for key in self._placings if key in keys and key in called]
        return tuple(self._person(called[key]) for key in best_first[:MOST_ROWS])

    def _with_card(self, content: Content) -> Content:
        cue = self._cue
        people = self._people_on_the_card()
        accent = self._contest.show.colour
        if cue.is_prize:
            card = Card(heading=cue.award, colour=accent)
        else:
            card = Card(
                heading=words.tier_label(cue.award), colour=award_colour(cue.award, self._results.awards, accent)
            )
        card = replace(card, detail=self._award_detail(), people=people)
        # Results that have changed since the cue may have left it with nobody, or with someone who is no champion.
        if not people:
            return replace(content, picture=Picture.AWARD, card=card)
        if cue.kind is CueKind.TOGETHER:
            return replace(content, picture=Picture.TOGETHER, card=card)
        if cue.kind is CueKind.CHAMPION and {each.key for each in self._results.champions} >= set(cue.keys):
            card = replace(card, heading=words.champion_title(len(people)), detail=card.heading)
            return replace(content, picture=Picture.CHAMPION, card=card)
        return replace(content, picture=Picture.WINNERS, card=card)

    def _standings(self, tiers: tuple[TierState, ...]) -> StandingsTable:
        names_everyone = self._contest.show.names_everyone
        called = {call.key for call in self._calls if not call.is_prize and (call.award or names_everyone)}
        present = [each for each in self._results.placings if each.score is not None and not each.is_disqualified]
        named = [placing for placing in present if placing.key in called]
        return standings_table(self._contest, named, tiers, of=len(present))

    def content(self) -> Content:
        called = {call.key for call in self._calls if self._placings[call.key].entrant.official}
        content = replace(
            _title(self._contest, self._results.key), announced=len(called), tiers=self._tiers(), latest=self._latest()
        )
        if self._cue.kind is CueKind.TITLE:
            return content
        if self._cue.kind is CueKind.STANDINGS:
            return replace(content, picture=Picture.STANDINGS, card=None, standings=self._standings(content.tiers))
        return self._with_card(content)


def _title(contest: Contest, group: int) -> Content:
    return Content(
        picture=Picture.TITLE,
        group=words.group_on_air(contest, group),
        final=True,
        tiers=tuple(unrevealed_tier(contest, group, tier.name) for tier in contest.standings[group].awards.tiers),
        card=Card(heading=_("Awards ceremony"), colour=contest.show.colour),
    )


def ceremony_content(contest: Contest) -> Content:
    cues = given_cues(contest)
    if cues:
        for results in ceremony_results(contest):
            if results.key == cues[-1].group:
                return _Revealed(contest, results, cues).content()
    return _title(contest, group_on_stage(contest))
