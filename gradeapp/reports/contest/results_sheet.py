"""The sheet that the jury signs: a group's cutoffs, and everyone in order."""

from dataclasses import replace
from functools import partial

from gradeapp.engine.contest.results import GroupResults, Placing
from gradeapp.i18n import _
from gradeapp.reports.columns import Column, needed
from gradeapp.reports.contest import tables
from gradeapp.reports.contest.outcome import NamedGroup, Outcome, dotted
from gradeapp.reports.pages.blocks import Paper, SigningLines, TableBlock, Text, TextStyle
from gradeapp.reports.pages.kind import Papers
from gradeapp.wording.contests import tier_label

_MOST_COLUMNS_UPRIGHT = 8
_MOST_COLUMNS_AT_FULL_SIZE = 14


def headed_paper(outcome: Outcome, group: NamedGroup, kind: str) -> Paper:
    title = outcome.show.title
    paper = Paper(dotted(group.name, kind, title))
    if title:
        paper.say(title, TextStyle.TITLE)
        paper.say(dotted(kind, group.name, outcome.date), TextStyle.SUBTITLE)
    else:
        paper.say(kind, TextStyle.TITLE)
        paper.say(dotted(group.name, outcome.date), TextStyle.SUBTITLE)
    if outcome.rehearsal_warning:
        paper.say(outcome.rehearsal_warning, TextStyle.WARNING)
    return paper


def results_sheet(outcome: Outcome, group: NamedGroup) -> Paper:
    results = group.results
    paper = headed_paper(outcome, group, _("Results"))
    counts = tables.count_columns(results, with_guests=outcome.has_awarded_guests)
    paper.add(TableBlock(counts, results.counts, gap=4, compact=True))
    for sentence in (tables.field_text(results), *tables.rule_sentences(results)):
        paper.footnote(sentence)
    paper.footnote("")

    columns = _ranking_columns(results)
    widest = max(len(_ranking_columns(each.results)) for each in outcome.groups)  # so that all pages lie one way
    paper.landscape = widest > _MOST_COLUMNS_UPRIGHT
    is_crowded = len(columns) > _MOST_COLUMNS_AT_FULL_SIZE
    caption = [Text(group.name, TextStyle.HEADING)] if group.name else []
    paper.add(TableBlock(columns, results.placings, compact=True, dense=is_crowded, caption=caption))

    signers = (_("Chair of the jury"), _("Member of the jury"), _("Date"))
    paper.add(SigningLines(signers, above=[Text(_("The jury confirms these results."), TextStyle.DETAIL)]))
    return paper


def _ranking_columns(results: GroupResults) -> list[Column[Placing]]:
    named = tables.placing_columns(results.placings, results.awards)
    scores = tables.score_columns(results.awards, named["score"])
    who = [named["place"], replace(named["id"], words=True, needed=_has_namesakes(results)), named["name"]]
    award = replace(named["award"], shown_as=_award_and_prize)
    return needed([*who, named["school"], *scores, award, named["remarks"]])


def _has_namesakes(results: GroupResults) -> bool:
    """Whether it takes the ids to tell people apart."""
    entrants = [placing.entrant for placing in results.placings if placing.entrant.name and placing.entrant.id]
    return len({(entrant.name, entrant.school) for entrant in entrants}) < len(entrants)


def _award_and_prize(placing: Placing) -> str:
    return "\n".join(filter(None, (tier_label(placing.award or ""), placing.prize)))


def results_sheets(outcome: Outcome) -> Papers:
    return [partial(results_sheet, outcome, group) for group in outcome.groups]
