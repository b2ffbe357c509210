"""What the presenter reads aloud, in the ceremony's order. Those without an award are counted, never named."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gradeapp.engine.contest.results import GroupResults, Placing, Winners
from gradeapp.i18n import _, ngettext
from gradeapp.reports.columns import needed
from gradeapp.reports.contest.outcome import NamedGroup, Outcome, dotted, took_part
from gradeapp.reports.contest.results_sheet import headed_paper
from gradeapp.reports.contest.tables import placing_columns
from gradeapp.reports.pages.blocks import Paper, TableBlock, Text, TextStyle
from gradeapp.reports.pages.kind import Papers
from gradeapp.wording.contests import champion_title, score_text, tier_label

_TYPE_SIZE = 14
_GAP = 22
_SHARES = {"place": 0.13, "school": 0.34, "name": 0.38, "score": 0.15}


def script(outcome: Outcome, group: NamedGroup) -> Paper:
    results = group.results
    paper = headed_paper(outcome, group, _("Presenter’s script"))
    paper.say(_head_count(results), TextStyle.SPOKEN)
    champions = results.champions  # they are called last, and only then
    for winners in results.in_ceremony_order():
        title = winners.name if winners.is_prize else tier_label(winners.name)
        caption = [Text(dotted(group.name, title), TextStyle.SIDE_TITLE), Text(_about(winners))]
        called = [placing for placing in winners.placings if winners.is_prize or placing not in champions]
        if called:
            paper.add(_roll_call(results, called, caption))
    if champions:
        title = champion_title(len(champions))
        heading = dotted(group.name, title, tier_label(champions[0].award or ""))
        paper.add(_roll_call(results, champions, [Text(heading, TextStyle.SIDE_TITLE)]))
    return paper


def _head_count(results: GroupResults) -> str:
    present = [placing for placing in results.placings if took_part(placing)]
    awarded = sum(bool(placing.award or placing.prize) for placing in present)
    text = _("Took part: {present:,} · With an award: {awarded:,} · Without: {others:,}")
    return text.format(present=len(present), awarded=awarded, others=len(present) - awarded)


def _about(winners: Winners) -> str:
    count = len(winners.placings)
    head_count = ngettext("{count:,} winner", "{count:,} winners", count).format(count=count)
    if winners.is_prize:
        return dotted(_("Special prize"), head_count)
    if winners.cutoff is None:
        return head_count
    return dotted(f"{_('Cutoff score')} {score_text(winners.cutoff)}", head_count)


def _place_text(placing: Placing) -> str:
    if not placing.entrant.official:
        return _("Guest")
    return str(placing.place or "")


def _roll_call(results: GroupResults, placings: Sequence[Placing], caption: list[Text]) -> TableBlock[Placing]:
    named = placing_columns(results.placings, results.awards)
    columns = [
        replace(named["place"], shown_as=_place_text),
        named["school"],
        replace(named["name"], strong=True),
        replace(named["score"], title=_("Score"), strong=False),
    ]
    return TableBlock(needed(columns), placings, type_size=_TYPE_SIZE, gap=_GAP, shares=_SHARES, caption=caption)


def scripts(outcome: Outcome) -> Papers:
    return [partial(script, outcome, group) for group in outcome.groups]
