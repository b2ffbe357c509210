"""The term's plan as a table. Nothing reaches the document until the whole plan is taken."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from gradeapp.engine.grades.edits import subject_defaults
from gradeapp.engine.grades.kinds import Kind, kind_of
from gradeapp.engine.grades.subject import Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.identity import tidy
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.models.grades.plan_reading import changed_subjects, plan_rows, read_rows, stray_total
from gradeapp.models.grades.plan_rows import (
    CREDITS,
    GROUP,
    KIND,
    NAME,
    TIE_BREAKS,
    PlanColumn,
    PlanField,
    PlanRow,
    tie_break_text,
)
from gradeapp.models.tables import BLANK, ROOT, CellLook, CellModel
from gradeapp.reading.usual_subjects import as_usual, usual_subject
from gradeapp.wording.kinds import kind_name, kind_summary
from gradeapp.wording.people import cell_text

_FEWEST_SLOTS = 4


def _with_usual_texts(row: PlanRow) -> PlanRow:
    """The group and kind that the name brings."""
    usual = as_usual(replace(row.subject, name=row.text(NAME), group=""))
    return row.with_text(GROUP, usual.group).with_text(KIND, kind_name(kind_of(usual)))


def _lacks_usual_texts(row: PlanRow) -> bool:
    is_undecided = not row.text(GROUP) and row.text(KIND) in ("", kind_name(Kind.ELECTIVE))
    return is_undecided and usual_subject(row.text(NAME)) is not None


def _renamed(row: PlanRow, name: str) -> PlanRow:
    """What the old name brought goes with it; what the school chose stays."""
    follows_its_name = row.key is None and row == _with_usual_texts(row)
    row = row.with_text(NAME, name)
    if not name and follows_its_name:
        return row.with_text(GROUP, "").with_text(KIND, "")
    if follows_its_name or _lacks_usual_texts(row):
        return _with_usual_texts(row)
    return row


class PlanTable(CellModel):
    """The last row is a spare one, and so is the last part."""

    tab_moves_on = True

    def __init__(self, term: Term) -> None:
        super().__init__()
        self._term = term
        self._spare = PlanRow(key=None, subject=subject_defaults(term, Source.SCORES), texts={})
        self._earlier: list[list[PlanRow]] = []
        self.rows = [*plan_rows(term), self._spare]
        self.read = read_rows(term, self.rows)
        self.titles = self._titles_for(self.rows)

    def _titles_for(self, rows: Sequence[PlanRow]) -> list[str]:
        used = max((max(row.slots) + 1 for row in rows if row.slots), default=0)
        width = PlanColumn(PlanField.PART, slot=max(used + 1, _FEWEST_SLOTS)).index
        return [PlanColumn.at(index).title for index in range(width)]

    def row_total(self) -> int:
        return len(self.rows)

    def right_aligned(self, column: int) -> bool:
        return PlanColumn.at(column).field in (PlanField.CREDITS, PlanField.WEIGHT, PlanField.MAXIMUM)

    def says_who(self, column: int) -> bool:
        return column == NAME.index

    def editable(self, row: int, column: int) -> bool:
        return self.rows[row].has_scores or not PlanColumn.at(column).needs_scores

    def edit_text(self, row: int, column: int) -> str:
        """A kind and tie-breaks that could be read are given in full."""
        place = PlanColumn.at(column)
        typed = self.rows[row].text(place)
        read = self.read.get(row)
        if read is None or not typed or place in read.faults:
            return typed
        if place == KIND:
            return kind_name(kind_of(read.subject))
        if place == TIE_BREAKS:
            return tie_break_text(list(read.parts.values()), read.subject.tie_breaks)
        return typed

    def _assumed_text(self, row: int, place: PlanColumn) -> str:
        """What an empty cell stands for."""
        read = self.read[row]
        if place == CREDITS:
            return number_text(read.subject.credits)
        if place == KIND:
            return kind_name(kind_of(read.subject))
        if place.field is PlanField.MAXIMUM and place.slot in read.parts:
            return cell_text(read.parts[place.slot].maximum)
        return ""

    def look(self, row: int, column: int) -> CellLook:
        place = PlanColumn.at(column)
        read = self.read.get(row)
        if read is None:
            return CellLook(_("Add subject"), muted=True) if place == NAME else BLANK
        text = self.edit_text(row, column)
        look = CellLook(text or self._assumed_text(row, place), right=self.right_aligned(column), muted=not text)
        if place in read.faults:
            look.fault = True
            look.tip = read.faults[place]
        elif place == KIND:
            look.tip = kind_summary(kind_of(read.subject))
        return look

    def set_cells(self, cells: dict[tuple[int, int], str]) -> bool:
        rows = self.rows.copy()
        named = set()
        for (line, column), typed in sorted(cells.items()):
            while line >= len(rows):
                rows.append(self._spare)
            place = PlanColumn.at(column)
            text = tidy(typed)
            is_left_to_the_name = line in named and place in (GROUP, KIND) and not text
            if place == NAME and text != rows[line].text(NAME):
                rows[line] = _renamed(rows[line], text)
                named.add(line)
            elif not is_left_to_the_name and (rows[line].has_scores or not place.needs_scores):
                rows[line] = rows[line].with_text(place, text)
        self._change(rows)
        return True

    def is_own_header(self, cells: Sequence[str], column: int) -> bool:
        return column < len(self.titles) and cells[0].casefold() == self.titles[column].casefold()

    def fill_down(self, lines: Sequence[int], columns: Sequence[int]) -> None:
        """From the first of the lines; or, for one line, from that above it. Names are never filled."""
        if not lines or lines == [0]:
            return
        source = lines[0] if len(lines) > 1 else lines[0] - 1
        self._copy(source, lines, [column for column in columns if not self.says_who(column)])

    def copy_parts_to_all(self, line: int) -> None:
        """But for 교양 subjects, which have no exams."""
        columns = [column for column in range(len(self.titles)) if PlanColumn.at(column).needs_scores]
        lines = [other for other, read in self.read.items() if kind_of(read.subject) is not Kind.LIBERAL]
        self._copy(line, lines, columns)

    def _copy(self, source: int, lines: Sequence[int], columns: Sequence[int]) -> None:
        targets = [line for line in lines if line != source and line in self.read]
        cells: dict[tuple[int, int], str] = {}
        for column in columns:
            if self.editable(source, column):
                cells |= {(line, column): self.edit_text(source, column) for line in targets}
        self.set_cells(cells)

    def lacking_usual_texts(self) -> list[str]:
        return [row.text(NAME) for row in self.rows if _lacks_usual_texts(row)]

    def fill_usual_texts(self) -> None:
        self._change([_with_usual_texts(row) if _lacks_usual_texts(row) else row for row in self.rows])

    def remove_lines(self, lines: Collection[int]) -> None:
        self._change([row for line, row in enumerate(self.rows) if line not in lines])

    def undo(self) -> None:
        if self._earlier:
            self._show(self._earlier.pop())

    def _change(self, rows: list[PlanRow]) -> None:
        if not rows or not rows[-1].is_spare:
            rows.append(self._spare)
        if rows != self.rows:
            self._earlier.append(self.rows)
            self._show(rows)

    def _show(self, rows: list[PlanRow]) -> None:
        """Columns only ever grow, and nothing is reset, so that the cursor stays where it is."""
        titles = self._titles_for(rows)
        if len(titles) > len(self.titles):
            self.beginInsertColumns(ROOT, len(self.titles), len(titles) - 1)
            self.titles = titles
            self.endInsertColumns()
        before = len(self.rows)
        if len(rows) > before:
            self.beginInsertRows(ROOT, before, len(rows) - 1)
        elif len(rows) < before:
            self.beginRemoveRows(ROOT, len(rows), before - 1)
        self.rows = rows
        self.read = read_rows(self._term, rows)
        if len(rows) > before:
            self.endInsertRows()
        elif len(rows) < before:
            self.endRemoveRows()
        self.repaint_all()

    def stray_totals(self) -> list[str]:
        """The subjects whose weights do not add up to 100, each with its sum."""
        strays = []
        for read in self.read.values():
            total = stray_total(read.subject)
            if total is not None:
                strays.append(f"{read.subject.name} ({number_text(total)})")
        return strays

    def changes(self) -> dict[int, Subject | None]:
        return changed_subjects(self._term, {read.key: read.subject for read in self.read.values()})
