"""Those announced and those to come. An announcement costs the same however many there are."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.events import Aired
from gradeapp.engine.identity import tidy
from gradeapp.engine.numbers import parse_number
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.models.tables import BLANK, ROOT, CellLook, CellModel
from gradeapp.wording.contests import award_text, console_name, score_text, verdict

NAME, SCORE = 0, 1
MEDAL_COLOURS = {"gold": "#e0a815", "silver": "#9aa7b8", "bronze": "#c0733a"}
_OTHER_COLOURS = ("#3b6ff0", "#12a594", "#9a5fe0", "#d6568c")


def tier_colour(name: str, at: int) -> str:
    return MEDAL_COLOURS.get(name) or _OTHER_COLOURS[at % len(_OTHER_COLOURS)]


class _EntrantList(CellModel):
    """Keys are kept bottom row first, because nearly every change is at the top."""

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session = session
        self.query = ""
        self._keys = self._wanted()
        session.contest_changed.connect(self._follow)

    @property
    def contest(self) -> Contest:
        return self.session.contest

    def _listed(self) -> list[int]:
        raise NotImplementedError

    def _follow_one(self, event: Aired) -> bool:
        """Follow a first announcement without looking at the other rows, if that can be done."""
        raise NotImplementedError

    def _wanted(self) -> list[int]:
        return [
            key for key in self._listed() if not self.query or self.query in console_name(self.contest, key).casefold()
        ]

    def row_total(self) -> int:
        return len(self._keys)

    def key_at(self, row: int) -> int | None:
        """None for an entrant whom the contest has just lost, and the view is about to."""
        key = self._keys[-1 - row] if 0 <= row < len(self._keys) else None
        return key if key in self.contest.entrants else None

    def search(self, query: str) -> None:
        self.query = tidy(query).casefold()
        self._catch_up()

    def _insert(self, row: int, keys: list[int]) -> None:
        self.beginInsertRows(ROOT, row, row + len(keys) - 1)
        self._keys[len(self._keys) - row : len(self._keys) - row] = keys
        self.endInsertRows()

    def _remove_top(self, count: int) -> None:
        self.beginRemoveRows(ROOT, 0, count - 1)
        del self._keys[-count:]
        self.endRemoveRows()

    def _catch_up(self) -> None:
        """A reset would close an editor, so rows are added or taken at the top and then moved."""
        wanted, before = self._wanted(), self._keys
        if len(wanted) > len(before):
            known = set(before)
            self._insert(0, [key for key in wanted if key not in known][: len(wanted) - len(before)])
        elif len(wanted) < len(before):
            kept = set(wanted)
            self._rearrange(sorted(before, key=lambda key: key not in kept))
            self._remove_top(len(before) - len(wanted))
        self._rearrange(wanted)

    def _rearrange(self, keys: list[int]) -> None:
        if keys != self._keys:
            self.layoutAboutToBeChanged.emit()
            held = self.persistentIndexList()
            rows = dict(zip(reversed(keys), range(len(keys)), strict=True)) if held else {}
            moved = [self.index(rows.get(self._keys[-1 - index.row()], -1), index.column()) for index in held]
            self._keys = keys
            self.changePersistentIndexList(held, moved)
            self.layoutChanged.emit()

    def _follow(self, edit: ContestEdit) -> None:
        event = edit.events[0] if len(edit.events) == 1 and not edit.drop and not self.query else None
        if not (isinstance(event, Aired) and edit.entrants.keys() <= {event.entrant} and self._follow_one(event)):
            self._catch_up()
        self.repaint_all()

    def right_aligned(self, column: int) -> bool:
        return column != NAME

    def editable(self, row: int, column: int) -> bool:
        return column in (NAME, SCORE)

    def _name_look(self, key: int) -> CellLook:
        entrant = self.contest.entrants[key]
        return CellLook(
            console_name(self.contest, key), muted=not entrant.name, note="" if entrant.official else _("unofficial")
        )

    def set_cells(self, cells: dict[tuple[int, int], str]) -> bool:
        ((row, column), text), *others = cells.items()
        return not others and self._set_entry(self.key_at(row), column, text)

    def committer(self, row: int, column: int) -> Callable[[str], object]:
        """By entrant and not by row, because rows move while someone is typing."""
        return partial(self._set_entry, self.key_at(row), column)

    def _set_entry(self, key: int | None, column: int, text: str) -> bool:
        if key is None or key not in self.contest.entrants:
            return False
        if column == NAME:
            same = text == console_name(self.contest, key)
            return same or self.session.edit_contest(contest_edits.rename(self.contest, key, tidy(text)))
        try:
            score = parse_number(text)
        except InputError as error:
            self.refuse(console_name(self.contest, key), error)
            return False
        old = self.contest.aired[key].score if key in self.contest.aired else self.contest.entrants[key].listed
        return score == old or self.session.edit_contest(contest_edits.correct(self.contest, key, score))


class AnnouncedList(_EntrantList):
    by_score = False

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(session, parent)
        self.titles = [_("Name"), _("Score"), _("Place"), _("Award")]

    def order_by_score(self, by_score: bool) -> None:
        self.by_score = by_score
        self._catch_up()

    def _listed(self) -> list[int]:
        return [-key for _score, key in self.contest.ranking.entries] if self.by_score else self.contest.order

    def _follow_one(self, event: Aired) -> bool:
        order = self.contest.order
        if event.score is None or len(order) != len(self._keys) + 1 or order[-1] != event.entrant:
            return False
        self._insert(self.contest.ranking.place_of(event.score, event.entrant) if self.by_score else 0, [event.entrant])
        return True

    def look(self, row: int, column: int) -> CellLook:
        contest, key = self.contest, self.key_at(row)
        if key is None:
            return BLANK
        if column == NAME:
            return self._name_look(key)
        aired = contest.on_air(key)
        score, official = aired.score, aired.official
        if column == SCORE:
            return CellLook(score_text(score), right=True)
        if column == 2:
            return CellLook(
                f"{contest.ranking.rank(score):,}" if official and score is not None else "", right=True, muted=True
            )
        tier = contest.tier(key)
        colour = "" if tier is None else tier_colour(contest.lines[tier].name, tier)
        return CellLook(verdict(contest, key), right=True, muted=True, chip=award_text(contest, key), colour=colour)


class QueueList(_EntrantList):
    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(session, parent)
        self.titles = [_("Name"), _("Score")]

    def _listed(self) -> list[int]:
        return self.contest.to_come

    def _follow_one(self, event: Aired) -> bool:
        if event.score is not None and self._keys[-1:] == [event.entrant]:
            self._remove_top(1)
        return len(self._keys) == self.contest.count_to_come

    def look(self, row: int, column: int) -> CellLook:
        key = self.key_at(row)
        if key is None:
            return BLANK
        return (
            self._name_look(key)
            if column == NAME
            else CellLook(score_text(self.contest.entrants[key].listed), right=True)
        )


EntrantList = AnnouncedList | QueueList
