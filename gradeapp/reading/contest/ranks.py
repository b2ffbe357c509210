"""A contest file's own ranks check the order that its scores give."""

import re
from collections import defaultdict
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from gradeapp.engine.contest.merit import Merit, merit_of, score_in
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.contest.columns import CandidateColumn
from gradeapp.reading.contest.figures import figures_at
from gradeapp.reading.contest.known_rules import NO_RULES, KnownRules
from gradeapp.reading.contest.regions import regions
from gradeapp.reading.grid import column_letter
from gradeapp.reading.questions import Answer, Question
from gradeapp.reading.vocabulary import bare, subject_in

# One key for every disagreement, so that a file that keeps changing is asked about once.
_QUESTION_KEY = "contest-ranks"
_RANK = re.compile(r"[=T#第]?\s*(?P<rank>\d{1,9})(?:\.0*|=|st|nd|rd|th|위|등|名|位|\s*[-–/(]\s*\d+\)?)?")
_OF_THE_WHOLE = frozenset(["", *"overall total final global official 전체 종합 최종 总 總 最终 総合".split()])


class _Standing(NamedTuple):
    rank: int
    merit: Merit
    place: int  # in the table

    @property
    def score(self) -> Decimal:
        return score_in(self.merit)


class _Doubt(NamedTuple):
    text: str
    place: int


def check_ranks(scores: CandidateColumn, choices: Choices, rules: KnownRules) -> None:
    questions = []
    for at in scores.rank_columns:
        ranks = _RankColumn(scores, at, rules)
        if len(ranks.standings) < 2:
            continue
        doubt = ranks.contradiction() or ranks.unranked() or ranks.split_tie()
        if doubt is None:
            scores.reading.agreements.append(ranks.agreement())
            return
        if ranks.is_by_region():
            scores.reading.agreements.append(ranks.agreement_by_region())
            return
        if ranks.is_about_the_score:
            questions.append(ranks.question(doubt))
    if questions and not choices.ignore_ranks:
        scores.reading.ask(questions[0], choices)


def follows_ranks(scores: CandidateColumn) -> bool:
    """Whether some column of ranks puts these scores in order."""
    for at in scores.rank_columns:
        ranks = _RankColumn(scores, at, NO_RULES)
        if len({standing.score for standing in ranks.standings}) > 1 and not ranks.contradiction():
            return True
    return False


class _Field(NamedTuple):
    """The official contestants of one group."""

    group: str
    merits: dict[int, Merit]  # by place in the table
    standings: list[_Standing]  # of those whom the file ranks, best first


def _fields(scores: CandidateColumn, at: int, rules: KnownRules) -> list[_Field]:
    table = scores.table
    tie_breaks = rules.awards.tie_breaks
    texts = scores.texts(at)
    fields: dict[str, _Field] = {}
    for place, score in scores.official_scores.items():
        if rules.awards.without_zeros and not score:
            continue
        group = table.groups.get(place, "")
        if group not in fields:
            fields[group] = _Field(group=group, merits={}, standings=[])
        merit = merit_of(score, figures_at(table, place), tie_breaks) if tie_breaks else (score,)
        fields[group].merits[place] = merit
        if found := _RANK.fullmatch(texts[place]):
            fields[group].standings.append(_Standing(rank=int(found["rank"]), merit=merit, place=place))
    for field in fields.values():
        field.standings.sort(key=lambda standing: (standing.merit, -standing.rank), reverse=True)
    return list(fields.values())


class _RankColumn:
    """Only the order within each group is compared: guests, and rows that the file leaves out, may use up ranks."""

    def __init__(self, scores: CandidateColumn, at: int, rules: KnownRules) -> None:
        self._scores = scores
        self._at = at
        self._rules = rules
        self._heading = scores.headings[at] or column_letter(at)
        self._fields = _fields(scores, at, rules)
        self.standings = [standing for field in self._fields for standing in field.standings]

    @property
    def is_about_the_score(self) -> bool:
        """Day 1 rank is about something else."""
        about = bare(subject_in(self._heading))
        return about in _OF_THE_WHOLE or about == bare(self._scores.column.name)

    def contradiction(self) -> _Doubt | None:
        for field in self._fields:
            for higher, lower in pairwise(field.standings):
                if higher.score > lower.score and higher.rank >= lower.rank:
                    return self._several_winners() or self._out_of_order(higher, lower)
                if higher.merit > lower.merit and higher.rank >= lower.rank:
                    return self._against_tie_breaks(higher, lower)
        return None

    def is_by_region(self) -> bool:
        """Whether the ranks start again in each country or province, and follow the scores there."""
        return bool(self._several_winners()) and any(map(self._are_in_order_within, regions(self._scores)))

    def _are_in_order_within(self, region_of: dict[int, str]) -> bool:
        """Each region sends in its own ranks, so one in ten may have slipped."""
        last: dict[str, _Standing] = {}
        slipped = set()
        for lower in self.standings:
            region = region_of[lower.place]
            higher = last.get(region)
            if higher and higher.score > lower.score and higher.rank >= lower.rank:
                slipped.add(region)
            last[region] = lower
        return len(slipped) * 10 <= len(last)

    def agreement_by_region(self) -> str:
        text = _("The ranks in “{column}” start again for each region or school. Here everyone is ranked together.")
        return text.format(column=self._heading)

    def _several_winners(self) -> _Doubt | None:
        winners = [standing for standing in self.standings if standing.rank == 1]
        if len(self._fields) > 1 or len({winner.score for winner in winners}) < 2:
            return None
        text = _("The column “{column}” has {count:,} first places, as if each group were ranked by itself.")
        return _Doubt(text=text.format(column=self._heading, count=len(winners)), place=winners[-1].place)

    def _out_of_order(self, higher: _Standing, lower: _Standing) -> _Doubt:
        text = _(
            "The column “{column}” disagrees with “{scores}”: "
            "{high} has rank {high_rank}, and {low} has rank {low_rank}."
        ).format(
            column=self._heading,
            scores=self._scores.column.name,
            high=number_text(higher.score),
            high_rank=higher.rank,
            low=number_text(lower.score),
            low_rank=lower.rank,
        )
        return _Doubt(text=text, place=lower.place)

    def _against_tie_breaks(self, higher: _Standing, lower: _Standing) -> _Doubt:
        text = _(
            "The column “{column}” disagrees with the tie-breaks: they put row {high}, which has rank {high_rank}, "
            "above row {low}, which has rank {low_rank}."
        ).format(
            column=self._heading,
            high=self._scores.row_of(higher.place) + 1,
            high_rank=higher.rank,
            low=self._scores.row_of(lower.place) + 1,
            low_rank=lower.rank,
        )
        return _Doubt(text=text, place=lower.place)

    def unranked(self) -> _Doubt | None:
        """Perhaps a guest, marked in a way of the file's own. Ties and the last places are often left blank."""
        for field in self._fields:
            ranked = {standing.merit for standing in field.standings}
            if not ranked:
                continue
            lowest = min(ranked)
            for place, merit in field.merits.items():
                if merit > lowest and merit not in ranked:
                    return self._without_rank(place, score_in(merit))
        return None

    def _without_rank(self, place: int, score: Decimal) -> _Doubt:
        text = _("The column “{column}” gives no rank to row {row}, which has {score}.")
        row = self._scores.row_of(place) + 1
        return _Doubt(text=text.format(column=self._heading, row=row, score=number_text(score)), place=place)

    def split_tie(self) -> _Doubt | None:
        for field in self._fields:
            tied_across = _merits_across_lines(field, self._rules)
            for tie in _split_ties(field):
                if tie[0].merit in tied_across:
                    return self._tie_that_matters(tie)
        return None

    def _tie_that_matters(self, tie: list[_Standing]) -> _Doubt:
        text = _("The column “{column}” gives different ranks to those tied on {score}, which could change an award.")
        return _Doubt(text.format(column=self._heading, score=number_text(tie[0].score)), place=tie[-1].place)

    def agreement(self) -> str:
        if any(map(_split_ties, self._fields)):
            text = _("The {count:,} ranks in “{column}” agree with the scores, but split ties that are kept here.")
        else:
            text = _("The {count:,} ranks in “{column}” agree with the scores.")
        return text.format(count=len(self.standings), column=self._heading)

    def question(self, doubt: _Doubt) -> Question:
        asked = _("Rank everyone by score alone?")
        answer = _("Rank by score alone")
        if self._rules.awards.tie_breaks:
            asked = _("Rank everyone by the contest’s rules?")
            answer = _("Rank by the rules")
        remedy = _(
            "--tie-break and --group-column state further rules, --column picks other scores, "
            "and --ignore-ranks goes on as it is."
        )
        return Question(
            key=_QUESTION_KEY,
            text=f"{doubt.text} {asked}",
            answers=(Answer(answer, choices=Choices(ignore_ranks=True)),),
            remedy=remedy,
            address=(self._scores.reading.sheet.name, self._scores.row_of(doubt.place), self._at),
        )


def _split_ties(field: _Field) -> list[list[_Standing]]:
    ties: defaultdict[Merit, list[_Standing]] = defaultdict(list)
    for standing in field.standings:
        ties[standing.merit].append(standing)
    return [tie for tie in ties.values() if tie[0].rank != tie[-1].rank]


def _merits_across_lines(field: _Field, rules: KnownRules) -> set[Merit]:
    """Those that both the last inside a line and the first outside it may have."""
    if rules.lines_may_move:
        return {merit for merit in field.merits.values() if score_in(merit)}
    ordered = sorted(field.merits.values(), reverse=True)
    across = set()
    for tier in rules.tiers_of(field.group):
        planned = tier.planned(len(ordered))
        if 0 < planned < len(ordered) and ordered[planned - 1] == ordered[planned]:
            across.add(ordered[planned])
    return across
