"""Those announced and those to come. An announcement costs the same however many there are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject

from gradeapp.broadcast.colours import award_colour
from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.awards import MENTION
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.events import Aired
from gradeapp.engine.identity import tidy
from gradeapp.engine.scores import parse_score
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.models.tables import BLANK, ROOT, CellLook, CellModel
from gradeapp.wording.contests import award_text, console_name, full_name, score_text, tier_label, verdict
from gradeapp.wording.jury import by_hand_text


def award_chip(name: str) -> str:
    return _("Mention") if name == MENTION else tier_label(name)


@dataclass(frozen=True)
class EntrantColumn:
    title: str
    look: Callable[[Contest, int], CellLook]
    width: int | None = None  # None takes the room that the others leave
    right: bool = True
    # The edit that typing makes, which is None if it changes nothing. A column without this is read-only.
    edit: Callable[[Contest, int, str], ContestEdit | None] | None = None


def _name_look(contest: Contest, key: int) -> CellLook:
    entrant = contest.entrants[key]
    note = "" if entrant.official else _("unofficial")
    tip = full_name(contest, key)
    return CellLook(console_name(contest, key), muted=not entrant.name, note=note, tip=tip, beneath=entrant.school)


def _listed_score_look(contest: Contest, key: int) -> CellLook:
    return CellLook(score_text(contest.entrants[key].listed), right=True)


def _aired_score_look(contest: Contest, key: int) -> CellLook:
    return CellLook(score_text(contest.on_air(key).score), right=True)


def _place_look(contest: Contest, key: int) -> CellLook:
    rank = contest.rank(key)
    if rank is None:
        return BLANK
    return CellLook(f"{rank:,}", right=True, muted=True)


def _award_look(contest: Contest, key: int) -> CellLook:
    look = CellLook(verdict(contest, key), right=True, muted=True)
    award = contest.award(key)
    if award is not None:
        look.chip = award_chip(award) if award == MENTION else award_text(contest, key)
        look.colour = award_colour(award, contest.awards)
    if contest.entrants[key].decision.award is not None:
        look.text = _("by hand") if award else _("No award")
        look.tip = by_hand_text(contest.shown.award(key))
    return look


def _renaming(contest: Contest, key: int, text: str) -> ContestEdit | None:
    if text == console_name(contest, key):
        return None
    return contest_edits.rename(contest, key, tidy(text))


def _correction(contest: Contest, key: int, text: str) -> ContestEdit | None:
    score = parse_score(text)
    old_score = contest.entrants[key].listed
    if key in contest.aired:
        old_score = contest.aired[key].score
    if score == old_score:
        return None
    return contest_edits.correct(contest, key, score)


def _lone_announcement(edit: ContestEdit) -> Aired | None:
    """The edit's one event, if it airs one entrant and touches nobody else."""
    if len(edit.events) != 1 or edit.drop:
        return None
    event = edit.events[0]
    if isinstance(event, Aired) and edit.entrants.keys() <= {event.entrant}:
        return event
    return None


class EntrantList(CellModel):
    """Keys are kept bottom row first, because nearly every change is at the top."""

    def __init__(
        self,
        session: Session,
        parent: QObject | None,
        score_look: Callable[[Contest, int], CellLook],
        more_columns: Sequence[EntrantColumn] = (),
    ) -> None:
        super().__init__(parent)
        self.session = session
        self.name_column = EntrantColumn(_("Name"), look=_name_look, right=False, edit=_renaming)
        self.score_column = EntrantColumn(_("Score"), look=score_look, width=68, edit=_correction)
        self.columns = (self.name_column, self.score_column, *more_columns)
        self.titles = [column.title for column in self.columns]
        self.query = ""
        self._keys = self._wanted()
        self.has_schools = self._has_any_school()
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
        if not self.query:
            return list(self._listed())
        return [key for key in self._listed() if self.query in self._searched(key)]

    def _searched(self, key: int) -> str:
        return f"{console_name(self.contest, key)}\n{self.contest.entrants[key].school}".casefold()

    def _has_any_school(self) -> bool:
        return any(entrant.school for entrant in self.contest.entrants.values())

    def row_total(self) -> int:
        return len(self._keys)

    def key_at(self, row: int) -> int | None:
        """None for an entrant whom the contest has just lost, and the view is about to."""
        if not 0 <= row < len(self._keys):
            return None
        key = self._keys[-1 - row]
        return key if key in self.contest.entrants else None

    def row_of(self, key: int) -> int | None:
        if key not in self._keys:
            return None
        return len(self._keys) - 1 - self._keys.index(key)

    def search(self, query: str) -> None:
        self.query = tidy(query).casefold()
        self._catch_up()

    def _insert(self, row: int, keys: list[int]) -> None:
        self.beginInsertRows(ROOT, row, row + len(keys) - 1)
        at = len(self._keys) - row
        self._keys[at:at] = keys
        self.endInsertRows()

    def _remove_top(self, count: int) -> None:
        self.beginRemoveRows(ROOT, 0, count - 1)
        del self._keys[-count:]
        self.endRemoveRows()

    def _catch_up(self) -> None:
        """A reset would close an editor, so rows are added or taken at the top and then moved."""
        wanted = self._wanted()
        before = self._keys
        if len(wanted) > len(before):
            known = set(before)
            newcomers = [key for key in wanted if key not in known]
            self._insert(0, newcomers[: len(wanted) - len(before)])
        elif len(wanted) < len(before):
            kept = set(wanted)
            self._rearrange(sorted(before, key=lambda key: key not in kept))
            self._remove_top(len(before) - len(wanted))
        self._rearrange(wanted)

    def _rearrange(self, keys: list[int]) -> None:
        if keys == self._keys:
            return
        self.layoutAboutToBeChanged.emit()
        held = self.persistentIndexList()
        moved = []
        if held:
            new_rows = dict(zip(reversed(keys), range(len(keys)), strict=True))
            for index in held:
                key = self._keys[-1 - index.row()]
                moved.append(self.index(new_rows.get(key, -1), index.column()))
        self._keys = keys
        self.changePersistentIndexList(held, moved)
        self.layoutChanged.emit()

    def _follow(self, edit: ContestEdit) -> None:
        event = _lone_announcement(edit)
        if any(entrant and entrant.school for entrant in edit.entrants.values()):
            self.has_schools = True
        elif self.has_schools and edit.entrants:
            self.has_schools = self._has_any_school()
        if event is None or self.query or not self._follow_one(event):
            self._catch_up()
        self.repaint_all()

    def look(self, row: int, column: int) -> CellLook:
        key = self.key_at(row)
        if key is None:
            return BLANK
        return self.columns[column].look(self.contest, key)

    def right_aligned(self, column: int) -> bool:
        return self.columns[column].right

    def editable(self, row: int, column: int) -> bool:
        return self.columns[column].edit is not None

    def set_cells(self, cells: dict[tuple[int, int], str]) -> bool:
        """One cell only: a block pasted during a show is more likely a slip than a wish."""
        if len(cells) != 1:
            return False
        (row, column), text = next(iter(cells.items()))
        return self._set_entry(self.key_at(row), self.columns[column], text)

    def committer(self, row: int, column: int) -> Callable[[str], object]:
        """By entrant and not by row, because rows move while someone is typing."""
        return partial(self._set_entry, self.key_at(row), self.columns[column])

    def _set_entry(self, key: int | None, column: EntrantColumn, text: str) -> bool:
        if column.edit is None or key is None or key not in self.contest.entrants:
            return False
        try:
            edit = column.edit(self.contest, key, text)
        except InputError as error:
            self.refuse(console_name(self.contest, key), error)
            return False
        return edit is None or self.session.edit_contest(edit)


class AnnouncedList(EntrantList):
    by_score = False

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        place = EntrantColumn(_("Place"), look=_place_look, width=58)
        award = EntrantColumn(_("Award"), look=_award_look, width=168)
        super().__init__(session, parent, _aired_score_look, more_columns=(place, award))

    def order_by_score(self, by_score: bool) -> None:
        self.by_score = by_score
        self._catch_up()

    def _listed(self) -> list[int]:
        if self.by_score:
            return self.contest.ranking.worst_first()
        return self.contest.order

    def _follow_one(self, event: Aired) -> bool:
        order = self.contest.order
        if event.score is None or len(order) != len(self._keys) + 1 or order[-1] != event.entrant:
            return False
        row = 0
        if self.by_score:
            row = self.contest.ranking.place_of(event)
        self._insert(row, [event.entrant])
        return True


class QueueList(EntrantList):
    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(session, parent, _listed_score_look)

    def _listed(self) -> list[int]:
        return self.contest.to_come

    def _follow_one(self, event: Aired) -> bool:
        if event.score is not None and self._keys[-1:] == [event.entrant]:
            self._remove_top(1)
        return len(self._keys) == self.contest.count_to_come
