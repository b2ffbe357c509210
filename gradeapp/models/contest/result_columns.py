"""The columns of the organizer's results: what each shows, how it sorts, and what typing into it does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from gradeapp.broadcast.colours import award_colour
from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest import record_edits
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.figures import sum_of, value_of
from gradeapp.engine.contest.group_edits import move_to_group
from gradeapp.engine.contest.results import Placing
from gradeapp.engine.identity import folded, tidy
from gradeapp.engine.scores import parse_score
from gradeapp.errors import InputError
from gradeapp.i18n import _, pgettext
from gradeapp.models.contest.lists import award_chip
from gradeapp.models.tables import BLANK, CellLook, natural
from gradeapp.wording.contests import group_label, tier_label
from gradeapp.wording.doubts import parts_warning, range_warning
from gradeapp.wording.jury import by_hand_text
from gradeapp.wording.people import cell_text

# The edit that typing makes, which is None if it changes nothing.
Typing = Callable[[Contest, int, str], ContestEdit | None]


@dataclass(frozen=True)
class ResultColumn:
    key: str
    title: str
    look: Callable[[Placing], CellLook]
    order: Callable[[Placing], object]  # None goes last
    typing: Typing | None = None
    needed: bool = True
    right: bool = False
    says_who: bool = False


def _text_column(
    key: str,
    title: str,
    text: Callable[[Placing], str],
    change: Callable[[Contest, int, str], ContestEdit],
    *,
    needed: bool,
) -> ResultColumn:
    def typing(contest: Contest, entrant: int, typed: str) -> ContestEdit | None:
        edit = change(contest, entrant, tidy(typed))
        return None if edit.entrants[entrant] == contest.entrants[entrant] else edit

    return ResultColumn(
        key=key,
        title=title,
        look=lambda placing: CellLook(text(placing), muted=placing.is_disqualified),
        order=lambda placing: natural(text(placing)) or None,
        typing=typing,
        needed=needed,
        says_who=key != "prize",
    )


def _regrouping(contest: Contest, key: int, name: str) -> ContestEdit:
    for group in contest.groups:
        if folded(group_label(contest, group)) == folded(name):
            return move_to_group(contest, [key], group)
    raise InputError(_("No group is named “{name}”").format(name=name))


def _prize_giving(contest: Contest, key: int, prize: str) -> ContestEdit:
    return record_edits.give_prize(contest, [key], prize)


def _number_in(text: str) -> Decimal | None:
    return parse_score(text) if text.strip() else None


def _figure_typing(name: str, contest: Contest, key: int, text: str) -> ContestEdit | None:
    value = _number_in(text)
    if value == value_of(contest.entrants[key].figures, name):
        return None
    return record_edits.set_figure(contest, key, name, value)


def _figure_key(name: str) -> str:
    return f"figure {name}"


def _figure_column(name: str) -> ResultColumn:
    def value(placing: Placing) -> Decimal | None:
        return value_of(placing.entrant.figures, name)

    return ResultColumn(
        key=_figure_key(name),
        title=name,
        look=lambda placing: CellLook(cell_text(value(placing)), right=True, muted=placing.is_disqualified),
        order=value,
        typing=partial(_figure_typing, name),
        right=True,
    )


def _score_typing(contest: Contest, key: int, text: str) -> ContestEdit | None:
    score = _number_in(text)
    if score == contest.score(key):
        return None
    parts = contest.common_awards.parts
    total = sum_of(contest.entrants[key].figures, parts)
    if total is not None and score != total:
        raise InputError(_("The score is the sum of {parts}, so change those").format(parts=", ".join(parts)))
    if score is None:
        return record_edits.clear_score(contest, key)
    return contest_edits.correct(contest, key, score)


def _score_look(contest: Contest, placing: Placing) -> CellLook:
    if placing.score is None:
        return BLANK
    warning = range_warning(contest, placing.score) or parts_warning(placing)
    text = cell_text(placing.score)
    return CellLook(text, right=True, muted=placing.is_disqualified, fault=bool(warning), tip=warning)


def _place_look(placing: Placing) -> CellLook:
    if placing.place is None:
        return BLANK
    return CellLook(f"{placing.place:,}", right=True, muted=True)


def _guest_look(placing: Placing) -> CellLook:
    return BLANK if placing.entrant.official else CellLook(_("unofficial"), muted=True)


def _award_look(contest: Contest, placing: Placing) -> CellLook:
    if placing.is_disqualified:
        return CellLook(_("Disqualified"), right=True, note=_("by hand"))
    look = CellLook(right=True, muted=True)
    if placing.award is not None:
        look.chip = award_chip(placing.award)
        look.colour = award_colour(placing.award, contest.standings_of(placing.key).awards)
        look.tip = tier_label(placing.award)
    elif placing.is_by_hand:
        look.text = _("No award")
    if placing.is_by_hand:
        look.note = _("by hand")
        look.tip = by_hand_text(placing.by_rules)
    return look


def _award_order(contest: Contest, placing: Placing) -> object:
    if placing.award is None:
        return None
    names = contest.standings_of(placing.key).awards.names
    at = names.index(placing.award) if placing.award in names else len(names)
    return at, placing.award


def _who_columns(contest: Contest, placings: Sequence[Placing]) -> list[ResultColumn]:
    def group_of(placing: Placing) -> str:
        return group_label(contest, placing.entrant.group)

    has_ids = any(placing.entrant.id for placing in placings)
    has_names = any(placing.entrant.name for placing in placings)
    has_schools = any(placing.entrant.school for placing in placings)
    needs_name = has_names or not has_ids
    return [
        _text_column("name", _("Name"), lambda placing: placing.entrant.name, contest_edits.rename, needed=needs_name),
        _text_column(
            "id", pgettext("contest", "ID"), lambda placing: placing.entrant.id, record_edits.set_id, needed=has_ids
        ),
        _text_column(
            "school", _("School"), lambda placing: placing.entrant.school, record_edits.set_school, needed=has_schools
        ),
        _text_column("group", _("Group"), group_of, _regrouping, needed=len(contest.groups) > 1),
    ]


def _score_columns(contest: Contest) -> list[ResultColumn]:
    """The parts add up to the score, and the tie-breaks come after it."""
    awards = contest.common_awards
    score = ResultColumn(
        key="score",
        title=_("Score"),
        look=partial(_score_look, contest),
        order=lambda placing: placing.score,
        typing=_score_typing,
        right=True,
    )
    tie_breaks = [name for name in awards.figure_names if name not in awards.parts]
    return [*map(_figure_column, awards.parts), score, *map(_figure_column, tie_breaks)]


def result_columns(contest: Contest, placings: Sequence[Placing]) -> list[ResultColumn]:
    place = ResultColumn("place", _("Place"), look=_place_look, order=lambda placing: placing.place, right=True)
    guest = ResultColumn(
        key="guest",
        title=_("Unofficial"),
        look=_guest_look,
        order=lambda placing: placing.entrant.official,
        needed=not all(placing.entrant.official for placing in placings),
    )
    award = ResultColumn(
        key="award",
        title=_("Award"),
        look=partial(_award_look, contest),
        order=partial(_award_order, contest),
        right=True,
    )
    has_prizes = any(placing.prize for placing in placings)
    prize = _text_column("prize", _("Special prize"), lambda placing: placing.prize, _prize_giving, needed=has_prizes)
    return [place, *_who_columns(contest, placings), *_score_columns(contest), guest, award, prize]


def briefly(contest: Contest, columns: Sequence[ResultColumn]) -> list[ResultColumn]:
    """Who they are and what places them, for where room is short."""
    kept = {"place", "name", "school", "score", "award", "prize"}
    kept.update(_figure_key(tie_break.figure) for tie_break in contest.common_awards.tie_breaks)
    people = [(entrant.name, entrant.school) for entrant in contest.entrants.values()]
    if len(set(people)) < len(people):
        kept.add("id")
    return [column for column in columns if column.key in kept]
