"""The awards command."""

import json
from argparse import Namespace
from pathlib import Path
from typing import Any, NamedTuple

from gradeapp.broadcast.state_json import line_json
from gradeapp.cli.reading import READING_FLAGS, aligned, check_output, choices_from, joined_table, load, was_given
from gradeapp.cli.streams import STANDARD_INPUT, naming, note
from gradeapp.document.signature import is_document
from gradeapp.document.store import read_document
from gradeapp.engine.contest.awards import PRESETS, Awards, parse_rate
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.results import results_of_list, unannounced, with_everyone
from gradeapp.engine.contest.standings import Standings
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.contest.known_rules import KnownRules
from gradeapp.reading.entrants import entrants_of, read_field
from gradeapp.reading.roles import Role
from gradeapp.reports.contest_listings import awards_listing
from gradeapp.reports.gradebook_files import export_listing
from gradeapp.wording.contests import console_name, group_label, score_text, tier_label, tier_rule

_SCORE_FILE_FLAGS = ("--column", "--official-column", "--all-official", *READING_FLAGS)


class _Outcome(NamedTuple):
    results: Contest
    notes: list[str]


def awards(arguments: Namespace) -> int:
    check_output(arguments, [arguments.file])
    if arguments.file != STANDARD_INPUT and is_document(Path(arguments.file)):
        outcome = _from_document(arguments)
    else:
        outcome = _from_score_file(arguments)
    results = outcome.results
    if not results.announced_in_all_groups:
        with naming(arguments.file):
            raise InputError(_("No official contestant has a score."))
    notes = outcome.notes + _notes_on_the_field(results)
    if arguments.output:
        export_listing(arguments.output, _("Awards"), awards_listing(results))
    for text in notes:
        note(text)
    if arguments.json:
        print(json.dumps(_answer(results, notes), ensure_ascii=False))
    else:
        print("\n\n".join(_summary(results, standings) for standings in results.standings.values()))
    return 0


def _asked_awards(arguments: Namespace) -> Awards | None:
    if arguments.preset:
        return PRESETS[arguments.preset]
    if arguments.percent is not None:
        return Awards.at_rate(parse_rate(arguments.percent))
    return None


def _from_score_file(arguments: Namespace) -> _Outcome:
    asked = _asked_awards(arguments)
    if asked is None:
        raise InputError(_("For a file of scores, say how the awards are given: --percent or --preset."))
    official_column = arguments.official_column
    wanted = {official_column: Role.OFFICIAL} if official_column else {}
    choices = choices_from(arguments, wanted=wanted)
    loaded = load(arguments.file, choices)
    with naming(arguments.file):
        rules = KnownRules(awards=asked, lines_may_move=False, keeps_other_figures=False)
        reading, column, score_columns, _details = read_field(loaded, choices, arguments.column or "", rules=rules)
    table, notes = joined_table([reading])
    if len(score_columns) > 1 and not arguments.column:
        notes.append(f"{_('Column of scores')}: {column}")
    with naming(arguments.file):
        if official_column and not any(Role.OFFICIAL in sheet.roles.values() for sheet in reading.sheets):
            raise InputError(_("There is no column named “{name}”.").format(name=official_column))
        listed = entrants_of(table)
    if arguments.all_official:
        listed = [entrant._replace(official=True) for entrant in listed]
    return _Outcome(results=results_of_list(listed, asked), notes=notes)


def _from_document(arguments: Namespace) -> _Outcome:
    contest = read_document(Path(arguments.file)).contest
    refused = _flags_against(contest, arguments)
    if refused:
        message = _("A document is reported as it is set up. Leave out {flags}, or change the set-up in the window.")
        with naming(arguments.file):
            raise InputError(message.format(flags=", ".join(refused)))
    notes = []
    queued = unannounced(contest)
    if queued:
        notes.append(_("Counted, although not announced: {count:,}").format(count=len(queued)))
    if contest.show.rehearsal_from is not None:
        notes.append(_("A rehearsal is running in this document, and its scores are counted."))
    return _Outcome(results=with_everyone(contest), notes=notes)


def _flags_against(contest: Contest, arguments: Namespace) -> list[str]:
    flags = [flag for flag in _SCORE_FILE_FLAGS if was_given(arguments, flag)]
    asked = _asked_awards(arguments)
    if asked and any(standings.awards != asked for standings in contest.standings.values()):
        flags.append("--preset" if arguments.preset else "--percent")
    return flags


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


def _answer(results: Contest, notes: list[str]) -> dict[str, Any]:
    answer: dict[str, Any] = {"count": results.announced_in_all_groups, "tiers": []}
    if len(results.groups) == 1:
        answer["tiers"] = [line_json(line) for line in results.lines]
    else:
        answer["groups"] = [_group_json(results, standings) for standings in results.standings.values()]
    scored = [key for key in sorted(results.entrants) if results.is_on_air(key)]
    answer["contestants"] = [_contestant_json(results, key) for key in scored]
    answer["notes"] = notes
    return answer


def _group_json(results: Contest, standings: Standings) -> dict[str, Any]:
    return {
        "name": results.groups[standings.group].name,
        "count": standings.announced,
        "tiers": [line_json(line) for line in standings.lines],
    }


def _contestant_json(results: Contest, key: int) -> dict[str, Any]:
    entrant = results.entrants[key]
    contestant = {
        "id": entrant.id,
        "name": entrant.name,
        "score": score_text(results.on_air(key).score),
        "rank": results.rank(key),
        "award": results.award(key),
        "official": entrant.official,
    }
    if len(results.groups) > 1:
        contestant["group"] = results.groups[entrant.group].name
    return contestant


def _summary(results: Contest, standings: Standings) -> str:
    rows = [[_("Award"), _("Rule"), _("Cutoff score"), _("Planned"), _("Awarded")]]
    for tier, line in zip(standings.awards.tiers, standings.lines, strict=True):
        rows.append(
            [tier_label(tier.name), tier_rule(tier), score_text(line.cutoff), str(line.planned), str(line.awarded)]
        )
    summary = _("Official contestants: {count:,}").format(count=standings.announced) + "\n" + aligned(rows)
    if len(results.groups) == 1:
        return summary
    return f"{group_label(results, standings.group)}\n{summary}"
