"""The awards command."""

import json
from argparse import Namespace
from typing import Any

from gradeapp.broadcast.state_json import tiers_json
from gradeapp.cli.reading import aligned, check_output, choices_from, joined_table, load
from gradeapp.cli.streams import naming, note
from gradeapp.engine.contest.awards import PRESETS, Awards, parse_rate
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.events import Aired
from gradeapp.engine.numbers import number_text
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.entrants import entrants_of, read_field
from gradeapp.reading.roles import Role
from gradeapp.reports.contest_listings import awards_listing
from gradeapp.reports.gradebook_files import export_listing
from gradeapp.wording.contests import console_name, score_text, tier_label, tier_rule


def _contestant_json(contest: Contest, key: int) -> dict[str, Any]:
    entrant, tier = contest.entrants[key], contest.tier(key)
    assert entrant.listed is not None
    return {
        "id": entrant.id,
        "name": entrant.name,
        "score": number_text(entrant.listed),
        "rank": contest.ranking.rank(entrant.listed) if entrant.official else None,
        "award": None if tier is None else contest.lines[tier].name,
        "official": entrant.official,
    }


def awards(arguments: Namespace) -> int:
    plan = PRESETS[arguments.preset] if arguments.preset else Awards.at_rate(parse_rate(arguments.percent))
    check_output(arguments, [arguments.file])
    official = arguments.official_column
    choices = choices_from(arguments, wanted={official: Role.OFFICIAL} if official else {})
    loaded = load(arguments.file, choices)
    with naming(arguments.file):
        reading, column, options = read_field(loaded, choices, arguments.column or "")
    table, notes = joined_table([reading])
    if len(options) > 1 and not arguments.column:
        notes.append(f"{_('MarkColumn of scores')}: {column}")
    with naming(arguments.file):
        if official and not any(Role.OFFICIAL in sheet.roles.values() for sheet in reading.sheets):
            raise InputError(_("There is no column named “{name}”.").format(name=official))
        listed = [
            entrant._replace(official=True) if arguments.all_official else entrant for entrant in entrants_of(table)
        ]
        if not any(entrant.official and entrant.listed is not None for entrant in listed):
            raise InputError(_("No official contestant has a score."))
    entrants, contest = dict(enumerate(listed, 1)), Contest()
    events = [
        Aired(key, entrant.listed, entrant.official) for key, entrant in entrants.items() if entrant.listed is not None
    ]
    contest.apply(ContestEdit("", entrants, events=(plan, *events), show={"final": True}))
    if guests := sum(not event.official for event in events):
        notes.append(_("Unofficial entrants, who use no place: {count}").format(count=guests))
    if without := [console_name(contest, key) for key in entrants if key not in contest.aired]:
        notes.append(_("Left out: {reason}").format(reason=", ".join(without)))
    if arguments.output:
        export_listing(arguments.output, _("Awards"), awards_listing(contest))
    for text in notes:
        note(text)
    if arguments.json:
        contestants = [_contestant_json(contest, event.entrant) for event in events]
        answer = {"count": contest.announced, "tiers": tiers_json(contest), "contestants": contestants, "notes": notes}
        print(json.dumps(answer, ensure_ascii=False))
    else:
        rows = [[_("Award"), _("Rule"), _("Cutoff score"), _("Planned"), _("Awarded")]]
        for tier, line in zip(plan.tiers, contest.lines, strict=True):
            rows.append(
                [tier_label(tier.name), tier_rule(tier), score_text(line.cutoff), str(line.planned), str(line.awarded)]
            )
        print(_("Official contestants: {count:,}").format(count=contest.announced) + "\n" + aligned(rows))
    return 0
