"""Changes to what is known of contestants, and the jury's decisions. Whoever is on air is corrected there too."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.figures import Figure, sum_of, with_values, without
from gradeapp.engine.contest.merging import events_for
from gradeapp.engine.identity import code_key
from gradeapp.errors import InputError
from gradeapp.i18n import _


def _edit(contest: Contest, label: str, entrants: Mapping[int, Entrant]) -> ContestEdit:
    return ContestEdit(label, entrants=entrants, events=tuple(events_for(contest, entrants)))


def add_contestant(contest: Contest, entrant: Entrant) -> ContestEdit:
    """To the end of the queue, and not on air."""
    key = contest.free_key
    return ContestEdit(_("Add a contestant"), entrants={key: entrant._replace(position=key)})


def set_school(contest: Contest, key: int, school: str) -> ContestEdit:
    return _edit(contest, _("Change a school"), {key: contest.entrants[key]._replace(school=school)})


def set_id(contest: Contest, key: int, entrant_id: str) -> ContestEdit:
    """A second list finds people by id, so no two in a group may be given the same."""
    entrant = contest.entrants[key]
    if entrant_id and entrant_id != entrant.id:
        for other_key, other in contest.entrants.items():
            is_rival = other_key != key and other.group == entrant.group and not other.withdrawn
            if is_rival and code_key(other.id) == code_key(entrant_id):
                raise InputError(_("Another contestant has the ID {id}").format(id=entrant_id))
    return ContestEdit(_("Change an ID"), entrants={key: entrant._replace(id=entrant_id)})


def clear_score(contest: Contest, key: int) -> ContestEdit:
    """They stay listed, and wait for one."""
    entrant = contest.entrants[key]
    entrant = entrant._replace(listed=None, position=entrant.position or key)
    events = (contest.on_air(key).taken_off(),) if contest.is_on_air(key) else ()
    return ContestEdit(_("Correct a score"), entrants={key: entrant}, events=events)


def set_figure(contest: Contest, key: int, name: str, value: Decimal | None) -> ContestEdit:
    """None clears it. A changed part changes the score."""
    entrant = contest.entrants[key]
    if value is None:
        figures = without(entrant.figures, name)
    else:
        figures = with_values(entrant.figures, [Figure(name=name, value=value)])
    entrant = entrant._replace(figures=figures)
    parts = contest.common_awards.parts
    if name not in parts:
        return _edit(contest, _("Correct a score"), {key: entrant})
    entrant = entrant._replace(listed=sum_of(figures, parts), position=entrant.position or key)
    if entrant.listed is None and contest.is_on_air(key):
        return ContestEdit(_("Correct a score"), entrants={key: entrant}, events=(contest.on_air(key).taken_off(),))
    return _edit(contest, _("Correct a score"), {key: entrant})


def give_award(contest: Contest, keys: Iterable[int], award: str | None) -> ContestEdit:
    """By name. An empty name takes their award away, and None leaves it to the rules again."""
    entrants = {}
    for key in keys:
        entrant = contest.entrants[key]
        entrants[key] = entrant._replace(decision=entrant.decision._replace(award=award))
    return ContestEdit(_("Decide an award by hand"), entrants=entrants)


def give_prize(contest: Contest, keys: Iterable[int], prize: str) -> ContestEdit:
    entrants = {}
    for key in keys:
        entrant = contest.entrants[key]
        entrants[key] = entrant._replace(decision=entrant.decision._replace(prize=prize))
    return ContestEdit(_("Change a special prize"), entrants=entrants)


def disqualify(contest: Contest, keys: Iterable[int], disqualified: bool = True) -> ContestEdit:
    """They leave the field and the air. Someone who is let back in waits in the queue."""
    entrants = {}
    for key in keys:
        entrant = contest.entrants[key]
        if entrant.decision.disqualified == disqualified:
            continue
        entrants[key] = entrant._replace(
            listed=contest.score(key),
            withdrawn=disqualified,
            decision=entrant.decision._replace(disqualified=disqualified),
        )
    return _edit(contest, _("Disqualify") if disqualified else _("Reinstate"), entrants)
