"""A contest file's own ranks check the order that its scores give."""

import re
from collections import defaultdict
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.contest.columns import CandidateColumn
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
    score: Decimal
    place: int  # in the table


class _Doubt(NamedTuple):
    text: str
    place: int


def check_ranks(scores: CandidateColumn, choices: Choices, awards: Awards | None) -> None:
    """Without `awards`, a line may yet be drawn anywhere."""
    questions = []
    for at in scores.rank_columns:
        ranks = _RankColumn(scores, at)
        if len(ranks.standings) < 2:
            continue
        doubt = ranks.contradiction() or ranks.unranked() or ranks.split_tie(awards)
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
        ranks = _RankColumn(scores, at)
        if len({standing.score for standing in ranks.standings}) > 1 and not ranks.contradiction():
            return True
    return False


class _RankColumn:
    """Only the order is compared: guests, and rows that the file leaves out, may use up ranks."""

    def __init__(self, scores: CandidateColumn, at: int) -> None:
        self._scores = scores
        self._at = at
        self._heading = scores.headings[at] or column_letter(at)
        self._official = scores.official_scores
        self.standings: list[_Standing] = []
        texts = scores.texts(at)
        for place, score in self._official.items():
            if found := _RANK.fullmatch(texts[place]):
                self.standings.append(_Standing(rank=int(found["rank"]), score=score, place=place))
        self.standings.sort(key=lambda standing: (-standing.score, standing.rank))

    @property
    def is_about_the_score(self) -> bool:
        """Day 1 rank is about something else."""
        about = bare(subject_in(self._heading))
        return about in _OF_THE_WHOLE or about == bare(self._scores.column.name)

    def contradiction(self) -> _Doubt | None:
        for higher, lower in pairwise(self.standings):
            if higher.score > lower.score and higher.rank >= lower.rank:
                return self._several_winners() or self._out_of_order(higher, lower)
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
        if len({winner.score for winner in winners}) < 2:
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

    def unranked(self) -> _Doubt | None:
        """Perhaps a guest, marked in a way of the file's own. Ties and the last places are often left blank."""
        ranked_scores = {standing.score for standing in self.standings}
        lowest = min(ranked_scores)
        for place, score in self._official.items():
            if score > lowest and score not in ranked_scores:
                text = _("The column “{column}” gives no rank to row {row}, which has {score}.")
                row = self._scores.row_of(place) + 1
                return _Doubt(text=text.format(column=self._heading, row=row, score=number_text(score)), place=place)
        return None

    def _split_ties(self) -> list[list[_Standing]]:
        ties: defaultdict[Decimal, list[_Standing]] = defaultdict(list)
        for standing in self.standings:
            ties[standing.score].append(standing)
        return [tie for tie in ties.values() if tie[0].rank != tie[-1].rank]

    def split_tie(self, awards: Awards | None) -> _Doubt | None:
        tied_across = self._scores_across_lines(awards)
        for tie in self._split_ties():
            if tie[0].score in tied_across:
                text = _(
                    "The column “{column}” gives different ranks to those tied on {score}, which could change an award."
                )
                return _Doubt(text.format(column=self._heading, score=number_text(tie[0].score)), place=tie[-1].place)
        return None

    def _scores_across_lines(self, awards: Awards | None) -> set[Decimal]:
        """Those that both the last inside a line and the first outside it may have."""
        if awards is None:
            return set(self._official.values()) - {Decimal(0)}
        ordered = sorted(self._official.values(), reverse=True)
        across = set()
        for tier in awards.tiers:
            planned = tier.planned(len(ordered))
            if 0 < planned < len(ordered) and ordered[planned - 1] == ordered[planned]:
                across.add(ordered[planned])
        return across

    def agreement(self) -> str:
        if self._split_ties():
            text = _("The {count:,} ranks in “{column}” agree with the scores, but split ties that are kept here.")
        else:
            text = _("The {count:,} ranks in “{column}” agree with the scores.")
        return text.format(count=len(self.standings), column=self._heading)

    def question(self, doubt: _Doubt) -> Question:
        asked = _("Rank everyone by score alone?")
        return Question(
            key=_QUESTION_KEY,
            text=f"{doubt.text} {asked}",
            answers=(Answer(_("Rank by score alone"), choices=Choices(ignore_ranks=True)),),
            remedy=_("--ignore-ranks goes on without a tie-break, and --column picks other scores."),
            address=(self._scores.reading.sheet.name, self._scores.row_of(doubt.place), self._at),
        )
