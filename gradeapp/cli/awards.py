"""The awards command."""

import json
from argparse import Namespace
from pathlib import Path
from typing import Any

from gradeapp.broadcast.state_json import line_json
from gradeapp.cli.awards_sources import Outcome, from_document, from_score_file
from gradeapp.cli.reading import aligned, check_output
from gradeapp.cli.streams import STANDARD_INPUT, naming, note
from gradeapp.document.signature import is_document
from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.counts import AwardCount, award_counts
from gradeapp.engine.contest.figures import value_of
from gradeapp.engine.contest.standings import Standings
from gradeapp.errors import InputError
from gradeapp.i18n import _, pgettext
from gradeapp.reports.contest.files import export_awards
from gradeapp.reports.contest.outcome import outcome_of
from gradeapp.wording.contests import console_name, group_label, score_text, tier_label, tier_rule

_MOST_NAMED = 10


def awards(arguments: Namespace) -> int:
    check_output(arguments, list(filter(None, [arguments.file, arguments.group_tiers])))
    if arguments.file != STANDARD_INPUT and is_document(Path(arguments.file)):
        outcome = from_document(arguments)
    else:
        outcome = from_score_file(arguments)
    results = outcome.results
    if not results.announced_in_all_groups:
        with naming(arguments.file):
            raise InputError(_("No official contestant has a score."))
    notes = outcome.notes + _notes_on_the_field(results) + _notes_on_the_rules(results) + _notes_on_the_jury(results)
    if arguments.output:
        export_awards(arguments.output, outcome_of(results))
    for text in notes:
        note(text)
    if arguments.json:
        print(json.dumps(_answer(outcome, notes), ensure_ascii=False))
    else:
        print("\n\n".join(_summary(outcome, standings) for standings in results.standings.values()))
    return 0


def _notes_on_the_field(results: Contest) -> list[str]:
    guests = 0
    without_a_score = []
    for key, entrant in results.entrants.items():
        if entrant.withdrawn:
            continue
        if not results.is_on_air(key):
            without_a_score.append(console_name(results, key))
        elif not entrant.official:
            guests += 1
    notes = []
    if guests:
        notes.append(_("Unofficial entrants, who use no place: {count}").format(count=guests))
    if without_a_score:
        notes.append(_("Left out: {reason}").format(reason=", ".join(without_a_score)))
    return notes


def _notes_on_the_rules(results: Contest) -> list[str]:
    notes = []
    zeros = results.announced_in_all_groups - _field(results)
    if zeros:
        notes.append(_("Not in the field, with a score of 0: {count:,}").format(count=zeros))
    for tie_break in results.common_awards.tie_breaks:
        lacking = _lacking(results, tie_break.figure)
        if lacking:
            text = _("Without “{figure}”, and so last among those that they tie with: {names}")
            notes.append(text.format(figure=tie_break.figure, names=_some_names(results, lacking)))
    return notes


def _lacking(results: Contest, figure: str) -> list[int]:
    """Someone who scored nothing often has no time."""
    scoring = [key for key in results.entrants if results.on_air(key).score]
    return [key for key in scoring if value_of(results.entrants[key].figures, figure) is None]


def _some_names(results: Contest, keys: list[int]) -> str:
    names = ", ".join(console_name(results, key) for key in keys[:_MOST_NAMED])
    if len(keys) > _MOST_NAMED:
        return names + "…"
    return names


def _notes_on_the_jury(results: Contest) -> list[str]:
    notes = []
    for key, entrant in results.entrants.items():
        decision = entrant.decision
        if decision.disqualified:
            notes.append(_("{name} is disqualified.").format(name=console_name(results, key)))
            continue
        if decision.award is not None:
            award = tier_label(decision.award) or _("No award")
            notes.append(_("By hand, for {name}: {award}").format(name=console_name(results, key), award=award))
        if decision.prize:
            text = _("By hand, for {name}: {award}")
            notes.append(text.format(name=console_name(results, key), award=decision.prize))
    return notes


def _field(results: Contest) -> int:
    return sum(standings.field for standings in results.standings.values())


def _answer(outcome: Outcome, notes: list[str]) -> dict[str, Any]:
    results = outcome.results
    answer: dict[str, Any] = {"count": _field(results), "tiers": []}
    if outcome.is_in_groups:
        answer["groups"] = [_group_json(results, standings) for standings in results.standings.values()]
    else:
        answer["tiers"] = [line_json(line) for line in results.lines]
    scored = [key for key in sorted(results.entrants) if results.is_on_air(key)]
    answer["contestants"] = [_contestant_json(outcome, key) for key in scored]
    answer["notes"] = notes
    return answer


def _group_json(results: Contest, standings: Standings) -> dict[str, Any]:
    return {
        "name": results.groups[standings.group].name,
        "count": standings.field,
        "tiers": [line_json(line) for line in standings.lines],
    }


def _contestant_json(outcome: Outcome, key: int) -> dict[str, Any]:
    results = outcome.results
    entrant = results.entrants[key]
    contestant = {
        "id": entrant.id,
        "name": entrant.name,
        "school": entrant.school,
        "score": score_text(results.on_air(key).score),
        "rank": results.rank(key),
        "award": results.award(key),
        "official": entrant.official,
    }
    if outcome.is_in_groups:
        contestant["group"] = results.groups[entrant.group].name
    if entrant.decision.award is not None:
        contestant["by_hand"] = True
    if entrant.decision.prize:
        contestant["prize"] = entrant.decision.prize
    return contestant


def _summary(outcome: Outcome, standings: Standings) -> str:
    lines = [_("Official contestants: {count:,}").format(count=standings.field)]
    if outcome.is_in_groups:
        lines.insert(0, group_label(outcome.results, standings.group))
    counts = award_counts(outcome.results, standings.group)
    rows = [[_("Award"), pgettext("contest", "Rule"), _("Cutoff score"), _("Planned"), _("Awarded"), _("Guests")]]
    rows += [_summary_row(count, standings.awards) for count in counts]
    if not any(count.guests for count in counts):
        rows = [row[:-1] for row in rows]
    lines.append(aligned(rows) if counts else _("No award"))
    return "\n".join(lines)


def _summary_row(count: AwardCount, awards: Awards) -> list[str]:
    planned = "–" if count.planned is None else str(count.planned)
    rule = _rule_of(count.name, awards)
    return [tier_label(count.name), rule, score_text(count.cutoff), planned, str(count.awarded), str(count.guests)]


def _rule_of(name: str, awards: Awards) -> str:
    for tier in awards.tiers:
        if tier.name == name:
            return tier_rule(tier)
    if awards.mention is None or name not in awards.names:
        return _("By hand")
    if awards.mention.score is None:
        return _("top half on some part")
    return _("{score} on some part").format(score=score_text(awards.mention.score))
