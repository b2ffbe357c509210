"""Those announced and those to come. Both read the contest in place, so a change costs the same at any size."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from gradeapp.engine import contest_edits
from gradeapp.engine.contest import Contest, ContestEdit
from gradeapp.engine.numbers import parse_number
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.models.students import tidy
from gradeapp.models.tables import BLANK, ROOT, Look, LookModel
from gradeapp.wording.contests import award_text, console_name, score_text, verdict

NAME, SCORE = 0, 1
MEDAL_COLOURS = {"gold": "#e0a815", "silver": "#9aa7b8", "bronze": "#c0733a"}
_OTHER_COLOURS = ("#3b6ff0", "#12a594", "#9a5fe0", "#d6568c")


def tier_colour(name: str, at: int) -> str:
    return MEDAL_COLOURS.get(name) or _OTHER_COLOURS[at % len(_OTHER_COLOURS)]


class _EntrantList(LookModel):
    rejected = Signal(str)

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session = session
        self.query = ""
        self._found: list[int] | None = None
        self._rows = self._size()
        session.contest_changed.connect(self._follow)

    @property
    def contest(self) -> Contest:
        return self.session.contest

    def _size(self) -> int:
        raise NotImplementedError

    def _key(self, row: int) -> int:
        raise NotImplementedError

    def row_total(self) -> int:
        return self._rows

    def key_at(self, row: int) -> int | None:
        """None for a row that the contest has just lost, and the view is about to."""
        if self._found is not None:
            return self._found[row] if row < len(self._found) and self._found[row] in self.contest.entrants else None
        return self._key(row) if 0 <= row < self._size() else None

    def search(self, query: str) -> None:
        self.beginResetModel()
        self.query, self._found = tidy(query).casefold(), None
        if self.query:
            keys = map(self._key, range(self._size()))
            self._found = [key for key in keys if self.query in console_name(self.contest, key).casefold()]
        self._rows = self._size() if self._found is None else len(self._found)
        self.endResetModel()

    def _follow(self, edit: ContestEdit) -> None:
        if self.query and (edit.events or edit.entrants or edit.drop):
            self.search(self.query)
        elif not self.query and (grown := self._size() - self._rows):
            (self.beginInsertRows if grown > 0 else self.beginRemoveRows)(ROOT, 0, abs(grown) - 1)
            self._rows += grown
            (self.endInsertRows if grown > 0 else self.endRemoveRows)()
        self.repaint_all()

    def right_aligned(self, column: int) -> bool:
        return column != NAME

    def editable(self, row: int, column: int) -> bool:
        return column in (NAME, SCORE)

    def _name_look(self, key: int) -> Look:
        entrant = self.contest.entrants[key]
        return Look(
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
            place = console_name(self.contest, key)
            self.rejected.emit(_("{place}: {cause}. Nothing was changed.").format(place=place, cause=error))
            return False
        old = self.contest.aired[key].score if key in self.contest.aired else self.contest.entrants[key].listed
        return score == old or self.session.edit_contest(contest_edits.correct(self.contest, key, score))


class AnnouncedList(_EntrantList):
    by_score = False

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(session, parent)
        self.titles = [_("Name"), _("Score"), _("Rank"), _("Award")]

    def order_by_score(self, by_score: bool) -> None:
        self.by_score = by_score
        self.search(self.query)

    def _size(self) -> int:
        return len(self.contest.order)

    def _key(self, row: int) -> int:
        return self.contest.ranking.best(row) if self.by_score else self.contest.order[-1 - row]

    def look(self, row: int, column: int) -> Look:
        contest, key = self.contest, self.key_at(row)
        if key is None:
            return BLANK
        if column == NAME:
            return self._name_look(key)
        _key, score, official = contest.on_air(key)
        if column == SCORE:
            return Look(score_text(score), right=True)
        if column == 2:
            return Look(
                f"{contest.ranking.rank(score):,}" if official and score is not None else "", right=True, muted=True
            )
        tier = contest.tier(key)
        colour = "" if tier is None else tier_colour(contest.lines[tier].name, tier)
        return Look(verdict(contest, key), right=True, muted=True, chip=award_text(contest, key), colour=colour)


class QueueList(_EntrantList):
    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(session, parent)
        self.titles = [_("Name"), _("Score")]

    def _size(self) -> int:
        return len(self.contest.waiting)

    def _key(self, row: int) -> int:
        return self.contest.waiting[-1 - row]

    def look(self, row: int, column: int) -> Look:
        key = self.key_at(row)
        if key is None:
            return BLANK
        return (
            self._name_look(key) if column == NAME else Look(score_text(self.contest.entrants[key].listed), right=True)
        )


EntrantList = AnnouncedList | QueueList
