"""What the table models share."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.tasks import Work
from gradeapp.progress import Progress, batches, unwatched

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()

# Looking up an enum through PySide costs 200 times a module constant, and data() runs for every role of every cell.
DISPLAY = int(Qt.ItemDataRole.DisplayRole)
EDIT = int(Qt.ItemDataRole.EditRole)
TOOL_TIP = int(Qt.ItemDataRole.ToolTipRole)
ALIGNMENT = int(Qt.ItemDataRole.TextAlignmentRole)
ACCESSIBLE = int(Qt.ItemDataRole.AccessibleTextRole)
LOOK = int(Qt.ItemDataRole.UserRole)
HORIZONTAL = Qt.Orientation.Horizontal
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
EDITABLE = READ_ONLY | Qt.ItemFlag.ItemIsEditable
NO_FLAGS = Qt.ItemFlag.NoItemFlags

# The effort of sorting and copying is counted in plain look-ups.
EFFORT_OF_A_GRADE = 20
LOOK_UPS_PER_ROW = 10  # so many take about as long as storing a row
_EFFORT_PER_REPORT = 10_000

_ALWAYS_FITS = 12  # characters; longer text may be cut short, so it is also a tool tip


class CellLook:
    """All that is drawn in a cell, in one call. `shade` runs from 0 for the best grade to 1 for the worst."""

    __slots__ = ("beneath", "chip", "colour", "fault", "muted", "note", "right", "shade", "text", "tip")

    def __init__(
        self,
        text: str = "",
        *,
        right: bool = False,
        muted: bool = False,
        fault: bool = False,
        chip: str = "",
        shade: float | None = None,
        colour: str = "",
        note: str = "",
        tip: str = "",
        beneath: str = "",
    ) -> None:
        self.text = text
        self.right = right
        self.muted = muted
        self.fault = fault
        self.chip = chip
        self.shade = shade
        self.colour = colour
        self.note = note
        self.tip = tip
        self.beneath = beneath  # a second, smaller line, for a table with tall rows


BLANK = CellLook()


def shade_of(index: int | None, count: int) -> float | None:
    return None if index is None else index / max(count - 1, 1)


def as_tool_tip(text: str) -> str:
    """Qt guesses whether a tool tip is markup; this leaves it nothing to guess."""
    return f'<p style="white-space:pre-wrap">{escape(text)}</p>' if text else ""


def natural(text: str) -> str:
    """A sort key that puts class 2 before class 10."""
    if text.isdecimal():
        return text.zfill(20)
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text.casefold())


def arranged(
    keys: list[int], value_of: Callable[[int], Any], effort: int, descending: bool, progress: Progress
) -> list[int]:
    """Sorted by distinct value, of which there are far fewer than rows. `effort` is that of one row."""
    groups: defaultdict[Any, list[int]] = defaultdict(list)
    for batch in batches(keys, len(keys), progress, size=max(1, _EFFORT_PER_REPORT // effort)):
        for key in batch:
            groups[value_of(key)].append(key)
    empty = groups.pop(None, [])
    in_order = []
    for value in sorted(groups, reverse=descending):
        in_order += groups[value]
    return in_order + empty


def _tool_tip(look: CellLook) -> str | None:
    if look.tip:
        return as_tool_tip(look.tip)
    if len(look.text) > _ALWAYS_FITS:
        return as_tool_tip(look.text)
    return None


class CellModel(QAbstractTableModel):
    """A subclass gives titles, a row count and each cell's look; the roles all follow from those."""

    rejected = Signal(str)  # why something typed was not taken
    sort_cancelled = Signal()  # the rows are as they were
    titles: Sequence[str] = ()
    tab_moves_on = False  # whether Tab and Enter move from cell to cell
    labels_rows = False  # whether the margin may have words beside the rows' numbers

    def row_total(self) -> int:
        raise NotImplementedError

    def look(self, row: int, column: int) -> CellLook:
        raise NotImplementedError

    def right_aligned(self, column: int) -> bool:
        return False

    def editable(self, row: int, column: int) -> bool:
        return False

    def allows_typing(self) -> bool:
        """Asked when an editor is about to open. A table that refuses says why."""
        return True

    def edit_text(self, row: int, column: int) -> str:
        return self.look(row, column).text

    def set_cells(self, cells: dict[tuple[int, int], str]) -> bool:
        """Type into cells by row and column, as one edit."""
        return False

    def refuse(self, place: str, cause: InputError) -> None:
        self.rejected.emit(_("{place}: {cause}. Nothing was changed.").format(place=place, cause=cause))

    def committer(self, row: int, column: int) -> Callable[[str], object]:
        """What takes the text of an editor that is opened now."""
        return lambda text: self.set_cells({(row, column): text})

    def copy_text(self, row: int, column: int) -> str:
        if self.editable(row, column):
            return self.edit_text(row, column)
        look = self.look(row, column)
        return look.text or look.chip

    def compute(self, effort: int, work: Work[T]) -> T | None:
        """A subclass may do long work elsewhere, and give None if it is cancelled."""
        return work(unwatched)

    def says_who(self, column: int) -> bool:
        """Whether the column holds names, ids or seats."""
        return False

    def paste(self, block: list[list[str]], top: int, left: int) -> None:
        """Several cells, with their corner at this row and column."""
        if self.is_own_header(block[0], left):
            block = block[1:]
        self.lay_block(block, top, left)

    def lay_block(self, block: list[list[str]], top: int, left: int) -> None:
        cells = {}
        for row, texts in enumerate(block, top):
            for column, text in enumerate(texts, left):
                cells[row, column] = text
        if cells:
            self.set_cells(cells)

    def is_own_header(self, cells: Sequence[str], column: int) -> bool:
        """Whether a pasted block starts with the titles of the columns that it lands on."""
        titles = self.titles[column + 1 : column + len(cells)]
        return len(cells) > 1 and [text.casefold() for text in cells[1:]] == [title.casefold() for title in titles]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.row_total()

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.titles)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return NO_FLAGS
        return EDITABLE if self.editable(index.row(), index.column()) else READ_ONLY

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, EDIT, TOOL_TIP, ACCESSIBLE, LOOK) or not index.isValid():
            return None
        if role == EDIT:
            return self.edit_text(index.row(), index.column())
        look = self.look(index.row(), index.column())
        if role == LOOK:
            return look
        if role == TOOL_TIP:
            return _tool_tip(look)
        if role == DISPLAY:
            return look.text or look.chip
        return ", ".join(filter(None, (look.text, look.chip, look.tip)))

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        if role != EDIT or not index.isValid():
            return False
        return self.set_cells({(index.row(), index.column()): str(value)})

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != HORIZONTAL:
            return str(section + 1) if role == DISPLAY else None
        if not 0 <= section < len(self.titles):
            return None
        if role == ALIGNMENT:
            return RIGHT if self.right_aligned(section) else LEFT
        return self.titles[section] if role == DISPLAY else None

    def repaint_all(self) -> None:
        if self.row_total() and self.titles:
            self.dataChanged.emit(self.index(0, 0), self.index(self.row_total() - 1, len(self.titles) - 1))


class FixedTable(CellModel):
    """Rows that are worked out elsewhere and only shown."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: Sequence[Sequence[CellLook | str]] = []
        self._right: Sequence[int] = ()

    def show(self, titles: Sequence[str], rows: Sequence[Sequence[CellLook | str]], right: Sequence[int] = ()) -> None:
        if list(titles) == list(self.titles) and len(rows) == len(self.rows):
            self.rows = rows
            self.repaint_all()
        else:
            self.beginResetModel()
            self.titles = titles
            self.rows = rows
            self._right = right
            self.endResetModel()

    def row_total(self) -> int:
        return len(self.rows)

    def right_aligned(self, column: int) -> bool:
        return column in self._right

    def look(self, row: int, column: int) -> CellLook:
        cell = self.rows[row][column]
        return CellLook(cell, right=column in self._right) if isinstance(cell, str) else cell


class KeyedTable(CellModel):
    """Rows of students, sorted and searched inside the model. As in a spreadsheet, an edit never moves a row."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.order: list[int] = []
        self.keys: list[int] = []  # the part of the order that matches the search
        self.query = ""

    def row_total(self) -> int:
        return len(self.keys)

    def sort_key(self, column: int) -> Callable[[int], Any]:
        """Gives None for an empty cell, which goes last in either direction."""
        raise NotImplementedError

    def matching(self, keys: list[int], query: str) -> list[int]:
        raise NotImplementedError

    @property
    def is_filtered(self) -> bool:
        return bool(self.query)

    def admitted(self, keys: list[int]) -> list[int]:
        """Those that a subclass's own filter lets through, as a new list."""
        return keys.copy()

    def _shown(self) -> list[int]:
        keys = self.admitted(self.order)
        if self.query:
            return self.matching(keys, self.query)
        return keys

    def search(self, query: str) -> None:
        self.beginResetModel()
        self.query = query.strip().casefold()
        self.keys = self._shown()
        self.endResetModel()

    def sort_effort(self, column: int) -> int:
        """For one row, in plain look-ups."""
        return 1

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """A negative column brings back the order of entry."""
        if column < 0:
            self._set_order(sorted(self.order))
            return
        descending = order == Qt.SortOrder.DescendingOrder
        effort = self.sort_effort(column)
        arrange = partial(arranged, self.order, self.sort_key(column), effort, descending)
        in_order = self.compute(effort * len(self.order), arrange)
        if in_order is None:
            self.sort_cancelled.emit()
        else:
            self._set_order(in_order)

    def _rows_of(self, keys: set[int]) -> dict[int, int]:
        if not keys:
            return {}
        return {key: row for row, key in enumerate(self.keys) if key in keys}

    def _set_order(self, order: list[int]) -> None:
        """The selection stays with its students."""
        self.layoutAboutToBeChanged.emit()
        held = [index for index in self.persistentIndexList() if index.row() < len(self.keys)]
        old_keys = self.keys
        self.order = order
        if self.is_filtered:
            visible = set(old_keys)
            self.keys = [key for key in order if key in visible]
        else:
            self.keys = order.copy()
        new_rows = self._rows_of({old_keys[index.row()] for index in held})
        moved = [self.index(new_rows[old_keys[index.row()]], index.column()) for index in held]
        self.changePersistentIndexList(held, moved)
        self.layoutChanged.emit()

    def append_rows(self, keys: list[int]) -> None:
        self.beginInsertRows(ROOT, len(self.keys), len(self.keys) + len(keys) - 1)
        self.keys += keys
        self.endInsertRows()

    def _keep_rows(self, kept: set[int]) -> None:
        gone = [row for row, key in enumerate(self.keys) if key not in kept]
        if not gone:
            return
        first = gone[0]
        last = gone[-1]
        if len(gone) == last - first + 1:
            self.beginRemoveRows(ROOT, first, last)
            del self.keys[first : last + 1]
            self.endRemoveRows()
        else:
            self.beginResetModel()
            self.keys = [key for key in self.keys if key in kept]
            self.endResetModel()

    def set_members(self, members: Sequence[int]) -> None:
        """Follow a change in who is listed. `members` is in the order of entry."""
        current = set(members)
        known = set(self.order)
        if current == known:
            return
        if not known <= current:
            self._keep_rows(current)
        added = [key for key in members if key not in known]
        unsorted = self.order == sorted(self.order)
        self.order = [key for key in self.order if key in current] + added
        if added:
            if shown := self.admitted(added):
                self.append_rows(shown)
            if unsorted and self.order != list(members):  # a removal was undone: back to their places
                self.sort(-1)
