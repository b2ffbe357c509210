"""A further list, matched with the contestants, and what accepting it would do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import around
from gradeapp.engine.contest.figures import Figure, sum_of, with_values
from gradeapp.engine.contest.matching import keys_for
from gradeapp.engine.contest.merging import Merge, changed_only, events_for
from gradeapp.engine.contest.results import Placing, copy_of, final_results
from gradeapp.errors import InputError
from gradeapp.i18n import _


class Difference(NamedTuple):
    """One contestant's final result, before and after. None where they are not in the results."""

    before: Placing | None
    after: Placing | None

    @property
    def placing(self) -> Placing:
        placing = self.after or self.before
        assert placing
        return placing

    @property
    def changes_award(self) -> bool:
        before = self.before.award if self.before else None
        after = self.after.award if self.after else None
        return before != after


class Overruled(NamedTuple):
    """The list repeats a score that has since been corrected by hand. The correction stays."""

    placing: Placing
    listed: Decimal


@dataclass(frozen=True)
class Review:
    edit: ContestEdit
    matched: int  # rows that are someone already here
    changed: list[Difference]  # in a score, a figure that the rules use, or anything else that a list says
    new: list[Difference]
    missing: list[Difference]  # those whom the list does not have
    award_changes: list[Difference]
    overruled: list[Overruled]


def review_rejudge(contest: Contest, rows: Sequence[Entrant], *, remove_missing: bool) -> Review:
    """The rows replace what earlier lists said."""
    merge = Merge(contest, rows, keys_for(contest.entrants, rows), contest.common_awards.parts)
    missing = _missing(contest, merge.told)
    entrants = dict(merge.told)
    if remove_missing:
        entrants.update({key: _dropped(contest.entrants[key]) for key in missing})
    edit = _edit(contest, entrants, merge, awards=None)
    listed = {key: _listed_total(contest, row) for key, row in zip(merge.told, rows, strict=True)}
    return _review(contest, edit, listed, missing)


def review_addition(contest: Contest, rows: Sequence[Entrant]) -> Review:
    """Every row is someone new, as when each division has its own file."""
    merge = Merge(contest, rows, [None] * len(rows), contest.common_awards.parts)
    return _review(contest, _edit(contest, merge.told, merge, awards=None), dict.fromkeys(merge.told), missing=[])


def review_part(contest: Contest, rows: Sequence[Entrant], part: str, *, first_part: str) -> Review:
    """Each row's score is one day's, new or rejudged. Scores that were not in parts yet become `first_part`."""
    old_parts = contest.common_awards.parts
    if not part or (not old_parts and first_part in ("", part)):
        raise InputError(_("Give each part a name of its own."))
    split = contest
    if not old_parts and contest.entrants:
        split = _with_scores_as_part(contest, first_part)
        old_parts = (first_part,)
    awards = replace(contest.common_awards, parts=tuple(dict.fromkeys([*old_parts, part])))
    rows = [_as_part(row, part, kept=[tie_break.figure for tie_break in awards.tie_breaks]) for row in rows]
    merge = Merge(split, rows, keys_for(split.entrants, rows), awards.parts)
    new_awards = None if awards == contest.common_awards else awards
    edit = _edit(contest, {**split.entrants, **merge.told}, merge, awards=new_awards)
    return _review(contest, edit, dict.fromkeys(merge.told), _missing(contest, merge.told))


def _as_part(row: Entrant, part: str, kept: Sequence[str]) -> Entrant:
    """Another day's file may use the same headings for other tasks, so its other figures are left behind."""
    figures = [figure for figure in row.figures if figure.name in kept]
    if row.listed is not None:
        figures.append(Figure(name=part, value=row.listed))
    return row._replace(listed=None, figures=tuple(figures))


def _with_scores_as_part(contest: Contest, part: str) -> Contest:
    entrants = {}
    for key, entrant in contest.entrants.items():
        score = contest.score(key)
        if score is None:
            continue
        fed = entrant.fed
        if fed and fed.listed is not None:
            fed = fed._replace(figures=with_values(fed.figures, [Figure(name=part, value=fed.listed)]))
        figures = with_values(entrant.figures, [Figure(name=part, value=score)])
        entrants[key] = entrant._replace(figures=figures, fed=fed)
    split = copy_of(contest)
    split.apply(ContestEdit(entrants=entrants))
    return split


def _listed_total(contest: Contest, row: Entrant) -> Decimal | None:
    """None for a row that has only some of the parts."""
    parts = contest.common_awards.parts
    given = [figure for figure in row.figures if figure.name in parts]
    if not given:
        return row.listed
    return sum_of(row.figures, parts) if len(given) == len(parts) else None


def _missing(contest: Contest, listed: Iterable[int]) -> list[int]:
    absent = contest.entrants.keys() - set(listed)
    return [key for key in sorted(absent) if not contest.entrants[key].withdrawn]


def _dropped(entrant: Entrant) -> Entrant:
    """It counts as the list's word, so that a later list that has them brings them back."""
    fed = entrant.fed or entrant.as_fed()
    return entrant._replace(withdrawn=True, fed=fed._replace(withdrawn=True))


def _edit(contest: Contest, entrants: dict[int, Entrant], merge: Merge, awards: Awards | None) -> ContestEdit:
    changed = changed_only(contest, entrants)
    events = around(events_for(contest, changed), groups=merge.groups, awards=awards)
    return ContestEdit(_("Load a list"), entrants=changed, events=events)


def _placings(contest: Contest) -> dict[int, Placing]:
    placings = {}
    for group in final_results(contest):
        placings.update({placing.key: placing for placing in group.placings})
    return placings


def differences(contest: Contest, edit: ContestEdit) -> dict[int, Difference]:
    """Everyone's final result before and after an edit that drops no history, best first in each group."""
    before = _placings(contest)
    trial = copy_of(contest)
    trial.apply(edit)
    after = _placings(trial)
    return {key: Difference(before=before.get(key), after=after.get(key)) for key in {**after, **before}}


def _review(contest: Contest, edit: ContestEdit, listed: dict[int, Decimal | None], missing: list[int]) -> Review:
    """`listed` has each row's key, with the total that the row gives, if it gives one."""
    everyone = differences(contest, edit)
    in_list = [each for key, each in everyone.items() if key in listed]
    used = contest.common_awards.figure_names
    overruled = []
    for each in in_list:
        score = listed[each.placing.key]
        if each.after and score is not None and score != each.after.score:
            overruled.append(Overruled(placing=each.after, listed=score))
    return Review(
        edit=edit,
        matched=sum(key in contest.entrants for key in listed),
        changed=[each for each in in_list if each.before and _facts(each.before, used) != _facts(each.after, used)],
        new=[each for each in in_list if each.before is None],
        missing=[everyone[key] for key in missing],
        award_changes=[each for each in everyone.values() if each.changes_award],
        overruled=overruled,
    )


def _facts(placing: Placing | None, used: Sequence[str]) -> object:
    if placing is None:
        return None
    entrant = placing.entrant
    figures = {figure for figure in entrant.figures if figure.name in used}
    return placing.score, entrant.name, entrant.school, entrant.group, entrant.official, figures
