"""The contest that the awards command reports: from a list of scores, or from a document."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gradeapp.cli.awards_flags import asked_awards, asked_group_tiers, asked_tiers, check_combination
from gradeapp.cli.reading import READING_FLAGS, choices_from, joined_table, load, was_given
from gradeapp.cli.streams import naming
from gradeapp.document.store import read_document
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.rehearsal import real_contest
from gradeapp.engine.contest.results import results_of_list, unannounced, with_everyone
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.contest.beside import column_named, listed_columns
from gradeapp.reading.contest.group_tiers import groups_missing_from
from gradeapp.reading.contest.known_rules import KnownRules
from gradeapp.reading.entrants import entrants_of, read_field
from gradeapp.reading.roles import Role
from gradeapp.reading.table import Reading

_SCORE_FILE_FLAGS = (
    "--column",
    "--official-column",
    "--all-official",
    "--tier",
    "--rounding",
    "--award-guests",
    "--part",
    "--tie-break",
    "--school-column",
    "--group-column",
    "--group-tiers",
    "--without-zeros",
    "--mention",
    *READING_FLAGS,
)


class Outcome(NamedTuple):
    results: Contest
    notes: list[str]
    is_in_groups: bool


def from_score_file(arguments: Namespace) -> Outcome:
    check_combination(arguments)
    rules = KnownRules(
        awards=asked_awards(arguments),
        group_tiers=asked_group_tiers(arguments),
        lines_may_move=False,
        keeps_other_figures=False,
    )
    listed, notes = _read_list(arguments, rules)
    if arguments.all_official:
        listed = [entrant._replace(official=True) for entrant in listed]
    if arguments.group_column:
        notes += _notes_on_the_ungrouped(listed)
        listed = [entrant for entrant in listed if entrant.listed_group]
    group_tiers = {}
    if arguments.group_tiers:
        groups = [entrant.listed_group for entrant in listed if entrant.listed is not None]
        unused = groups_missing_from(groups, rules.group_tiers)
        with naming(arguments.group_tiers):
            notes += _notes_on_the_table(rules, groups, unused)
        group_tiers = {name: tiers for name, tiers in rules.group_tiers.items() if name not in unused}
    results = results_of_list(listed, rules.awards, group_tiers)
    return Outcome(results=results, notes=notes, is_in_groups=bool(arguments.group_column))


def _read_list(arguments: Namespace, rules: KnownRules) -> tuple[list[Entrant], list[str]]:
    official_column = arguments.official_column
    choices = choices_from(
        arguments,
        wanted={official_column: Role.OFFICIAL} if official_column else {},
        part_columns=rules.awards.parts,
        school_column=arguments.school_column,
        group_column=arguments.group_column,
    )
    loaded = load(arguments.file, choices)
    with naming(arguments.file):
        field = read_field(loaded, choices, arguments.column or "", rules=rules)
        _check_tie_breaks(field.reading, rules)
    table, notes = joined_table([field.reading])
    if len(field.options) > 1 and field.column and not arguments.column:
        notes.append(f"{_('Column of scores')}: {field.column}")
    with naming(arguments.file):
        if official_column and not any(Role.OFFICIAL in sheet.roles.values() for sheet in field.reading.sheets):
            raise InputError(_("There is no column named “{name}”.").format(name=official_column))
        return entrants_of(table), notes


def _check_tie_breaks(reading: Reading, rules: KnownRules) -> None:
    for table in reading.tables:
        for tie_break in rules.awards.tie_breaks:
            if table.columns and tie_break.figure not in table.figures:
                column_named(listed_columns(table), tie_break.figure)


def _notes_on_the_ungrouped(listed: list[Entrant]) -> list[str]:
    """They have no score either, or the reading would have stopped."""
    names = [entrant.name or entrant.id for entrant in listed if not entrant.listed_group]
    if not names:
        return []
    return [_("Left out: {reason}").format(reason=", ".join(names))]


def _notes_on_the_table(rules: KnownRules, groups: list[str], unused: list[str]) -> list[str]:
    notes = []
    missing = ", ".join(groups_missing_from(rules.group_tiers, groups))
    if missing and not rules.awards.tiers:
        message = _("These groups have no row: {groups}. Add them, or give the awards of all other groups with --tier.")
        raise InputError(message.format(groups=missing))
    if missing:
        notes.append(_("Not in the table of limits, and given the contest’s awards: {groups}").format(groups=missing))
    if unused:
        notes.append(_("In the table of limits, but with no contestant: {groups}").format(groups=", ".join(unused)))
    return notes


def from_document(arguments: Namespace) -> Outcome:
    stored = read_document(Path(arguments.file)).contest
    contest = real_contest(stored)
    refused = _flags_against(contest, arguments)
    if refused:
        message = _("A document is reported as it is set up. Leave out {flags}, or change the set-up in the window.")
        with naming(arguments.file):
            raise InputError(message.format(flags=", ".join(refused)))
    notes = []
    queued = unannounced(contest)
    if queued:
        notes.append(_("Counted, although not announced: {count:,}").format(count=len(queued)))
    if stored.show.rehearsal:
        notes.append(_("A rehearsal is running in this document. These are the real results, without it."))
    return Outcome(results=with_everyone(contest), notes=notes, is_in_groups=len(contest.groups) > 1)


def _flags_against(contest: Contest, arguments: Namespace) -> list[str]:
    flags = [flag for flag in _SCORE_FILE_FLAGS if was_given(arguments, flag)]
    if arguments.preset or arguments.percent is not None:
        asked = asked_tiers(arguments)
        for standings in contest.standings.values():
            held = standings.awards
            if held != replace(held, tiers=asked.tiers, unofficial_awarded=asked.unofficial_awarded):
                return [*flags, "--preset" if arguments.preset else "--percent"]
    return flags
