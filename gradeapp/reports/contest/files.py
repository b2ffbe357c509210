"""A contest's results as a file: a workbook to read and print, or CSV for another program."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from gradeapp.engine.contest.results import Placing
from gradeapp.i18n import _, pgettext
from gradeapp.progress import Progress, unwatched
from gradeapp.reports.columns import Column, needed
from gradeapp.reports.contest import tables
from gradeapp.reports.contest.outcome import Outcome, dotted
from gradeapp.reports.csv_file import write_csv
from gradeapp.reports.gradebook_files import is_workbook
from gradeapp.reports.listing import Listing
from gradeapp.wording.contests import tier_label, tier_rule

if TYPE_CHECKING:
    from gradeapp.reports.workbook import Workbook, Worksheet


def export_awards(path: Path, outcome: Outcome, progress: Progress = unwatched) -> None:
    if not is_workbook(path):
        write_csv(path, [_flat_listing(outcome)], progress)
        return
    from gradeapp.reports.workbook import new_workbook

    with new_workbook(path, progress) as workbook:
        _add_ranking(workbook, outcome)
        _add_cutoffs(workbook, outcome)


def _status(outcome: Outcome) -> str:
    return _("Final") if outcome.show.final else _("Provisional")


def _of_their_group(texts: dict[int, str]) -> Callable[[Placing], str]:
    return lambda placing: texts[placing.entrant.group]


def _group_column(outcome: Outcome) -> Column[Placing]:
    names = {group.results.key: group.name for group in outcome.groups}
    return Column("group", _("Group"), _of_their_group(names), needed=any(names.values()))


def _rule_column(outcome: Outcome) -> Column[Placing]:
    rules = {}
    for group in outcome.groups:
        tiers = group.results.awards.tiers
        rules[group.results.key] = "; ".join(f"{tier_label(tier.name)}: {tier_rule(tier)}" for tier in tiers)
    return Column("rule", pgettext("contest", "Rule"), _of_their_group(rules))


def _flat_listing(outcome: Outcome) -> Listing:
    """In the order of entry. Programs rely on the first eight columns, so any others follow them."""

    def remarks(placing: Placing) -> str:
        return "; ".join([*tables.remarks(placing), _status(outcome)])

    placings = sorted(outcome.placings, key=lambda placing: placing.key)
    named = tables.placing_columns(placings, outcome.awards)
    always = [named[key] for key in ("id", "name", "score", "official", "place", "award")]
    always += [_rule_column(outcome), Column("remarks", _("Remarks"), remarks)]
    others = [_group_column(outcome), named["school"], named["prize"], *tables.figure_columns(outcome.awards)]
    return Listing.from_columns([*always, *needed(others)], placings)


def _ranked_listing(outcome: Outcome) -> Listing:
    placings = outcome.placings
    named = tables.placing_columns(placings, outcome.awards)
    has_guests = not all(placing.entrant.official for placing in placings)
    who = [_group_column(outcome), named["place"], named["id"], named["name"], named["school"]]
    scores = tables.score_columns(outcome.awards, named["score"])
    result = [named["award"], named["prize"], replace(named["official"], needed=has_guests), named["remarks"]]
    return Listing.from_columns(needed([*who, *scores, *result]), placings)


def _add_title(sheet: "Worksheet", outcome: Outcome, kind: str) -> None:
    sheet.add_heading(dotted(outcome.show.title, kind))
    sheet.add_line(dotted(outcome.date, _status(outcome)))
    sheet.add_warning(outcome.rehearsal_warning)


def _add_ranking(workbook: "Workbook", outcome: Outcome) -> None:
    sheet = workbook.add_sheet(_("Results"))
    _add_title(sheet, outcome, _("Results"))
    sheet.add_main_listing(_ranked_listing(outcome))


def _add_cutoffs(workbook: "Workbook", outcome: Outcome) -> None:
    sheet = workbook.add_sheet(_("Cutoffs"))
    _add_title(sheet, outcome, _("Cutoffs"))
    listings = []
    for group in outcome.groups:
        columns = tables.count_columns(group.results, with_guests=outcome.has_awarded_guests)
        listings.append(Listing.from_columns(columns, group.results.counts))
    sheet.fit_columns(listings)
    sheet.number_pages()
    for group, listing in zip(outcome.groups, listings, strict=True):
        if group.name:
            sheet.add_heading(group.name)
        sheet.add_listing(listing, ruled=True)
        for sentence in (tables.field_text(group.results), *tables.rule_sentences(group.results)):
            sheet.add_line(sentence)
        sheet.skip_row()
