"""Above each score column of the preview, where its marks go. A click there changes it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QPushButton, QTableView, QWidget

from gradeapp.engine.grades.subject import Source
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _, ngettext
from gradeapp.models.tables import as_tool_tip
from gradeapp.reading.destination import Destination, Origin, Placement, TermChoice
from gradeapp.reading.exams import names_a_mock_exam
from gradeapp.reading.job import ImportJob
from gradeapp.reading.placing import origin_of
from gradeapp.reading.roles import MARKS, Role
from gradeapp.reading.table import MarkColumn, SheetReading
from gradeapp.views.importing.place_editor import PlaceEditor, term_title
from gradeapp.views.widgets.controls import ElidedLabel, button, column, literal, set_kind
from gradeapp.views.widgets.theme import scaled_font

_LINES = 3
_PADDING = 16
_WIDEST = 220


def _effect(placement: Placement) -> str:
    count = placement.differing
    if count and placement.destination.replaces:
        return ngettext("Replaces {count:,} mark", "Replaces {count:,} marks", count).format(count=count)
    if count and placement.destination.keeps:
        return ngettext("Keeps {count:,} old mark", "Keeps {count:,} old marks", count).format(count=count)
    if count:
        return _("Replace or keep?")
    if results := placement.replaced_results:
        return ngettext("Replaces {count:,} result", "Replaces {count:,} results", results).format(count=results)
    if placement.new_subject:
        return _("New subject")
    if placement.new_part:
        return _("New part")
    return _("Nothing is replaced")


def _lines(placements: Sequence[Placement]) -> list[str]:
    """A table with a row for each student and subject has several destinations for one column."""
    kept = [placement for placement in placements if not placement.destination.left_out]
    if not kept:
        return [_("Left out")]
    if len(kept) > 1:
        text = ngettext("{count:,} destination", "{count:,} destinations", len(kept)).format(count=len(kept))
        replaced = sum(placement.differing for placement in kept if placement.destination.replaces)
        results = sum(placement.replaced_results for placement in kept)
        whole = Placement(Destination(subject="", replaces=True), differing=replaced, replaced_results=results)
        return [text, _effect(whole)]
    shown = kept[0].destination
    part = shown.part
    if shown.maximum is not None:
        part = f"{part} /{number_text(shown.maximum)}".strip()
    return [line for line in (shown.subject, part, _effect(kept[0])) if line]


def _position(sheet: SheetReading, marks: MarkColumn) -> int:
    """Marks that are gathered from several of the sheet's columns are shown above the first."""
    if marks.index is not None:
        return marks.index
    if marks.label and marks.label in sheet.labels:
        return sheet.labels.index(marks.label)
    return min((at for at, role in sheet.roles.items() if role in MARKS or role is Role.RANK), default=0)


def _goes_with(one: Destination, other: Destination) -> bool:
    return one.term == other.term and one.subject == other.subject and one.part == other.part


class ColumnPlaces(QWidget):
    changed = Signal(object)  # Chosen

    def __init__(self, table_view: QTableView) -> None:
        super().__init__()
        self._table_view = table_view
        self._job: ImportJob | None = None
        self._placements: dict[Origin, Placement] = {}
        self._positions: dict[Origin, int] = {}  # of the shown sheet's columns
        self._edited: Origin | None = None
        self.buttons: dict[int, QPushButton] = {}  # by the sheet's column
        self.heading = ElidedLabel(kind="muted")
        self.editor = PlaceEditor()
        self._strip = QWidget()
        self._strip.setFont(scaled_font(self.font(), 0.92))
        self._strip.setFixedHeight(_LINES * self._strip.fontMetrics().lineSpacing() + _PADDING)
        self.setLayout(column(self.heading, self.editor, self._strip, spacing=4))
        self.editor.hide()
        self.editor.column.activated.connect(lambda at: self._edit(list(self._positions)[at]))
        self.editor.term_chosen.connect(self._choose_term)
        self.editor.destination_chosen.connect(self._choose_destination)
        header = table_view.horizontalHeader()
        header.sectionResized.connect(self._align)
        header.geometriesChanged.connect(self._align)
        table_view.horizontalScrollBar().valueChanged.connect(self._align)
        table_view.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self._align()
        return False

    def show_job(self, job: ImportJob, file: int, sheet: SheetReading | None) -> None:
        self._job = job
        self._placements = job.plan.placements if job.plan else {}
        self._positions = {}
        if sheet:
            self._find_positions(file, sheet)
        self.setVisible(bool(self._positions))
        if self._edited not in self._positions:
            self._edited = None
        terms = [self._placements[origin].destination.term for origin in self._positions]
        titles = ", ".join(
            dict.fromkeys(self._term_text(term, job) for term in terms if term.name or len(job.terms) > 1)
        )
        hint = _("The marks go where it says above each column. Click there to change it.")
        if job.plan and job.plan.sources == {Source.RANKS}:
            hint = _("The ranks go where it says above each column. Click there to change it.")
        self.heading.setText(" · ".join(filter(None, (titles, hint))))
        self._show_buttons()
        self._show_editor()

    def _term_text(self, term: TermChoice, job: ImportJob) -> str:
        if term.key is None and names_a_mock_exam(term.name):
            return _("{term} (new mock exam)").format(term=term.name)
        if term.key is None:
            return _("{term} (new term)").format(term=term.name)
        return term_title(term, job.all_terms)

    def _find_positions(self, file: int, sheet: SheetReading) -> None:
        for table in sheet.tables:
            for marks in table.columns:
                origin = origin_of(file, table, marks)
                if origin in self._placements:
                    self._positions[origin] = _position(sheet, marks)

    def _origins_at(self, position: int) -> list[Origin]:
        return [origin for origin, own in self._positions.items() if own == position]

    def _show_buttons(self) -> None:
        positions = sorted(set(self._positions.values()))
        for position in self.buttons.keys() - positions:
            unused = self.buttons.pop(position)
            unused.hide()
            unused.deleteLater()
        for position in positions:
            if position not in self.buttons:
                self.buttons[position] = self._new_button(position)
            self._label_button(position)
        self._align()

    def _new_button(self, position: int) -> QPushButton:
        made = button("", partial(self._toggle, position), "place")
        made.setParent(self._strip)
        made.setFont(self._strip.font())
        made.setCheckable(True)
        made.show()
        return made

    def _label_button(self, position: int) -> None:
        placements = [self._placements[origin] for origin in self._origins_at(position)]
        lines = _lines(placements)
        shown = self.buttons[position]
        shown.setText(literal("\n".join(lines)))
        shown.setToolTip(as_tool_tip(", ".join(lines)))
        differs = any(placement.differing or placement.replaced_results for placement in placements)
        set_kind(shown, "replacing" if differs else "place")
        width = min(max(map(shown.fontMetrics().horizontalAdvance, lines)) + _PADDING, _WIDEST)
        if self._table_view.columnWidth(position) < width:
            self._table_view.setColumnWidth(position, width)

    def _align(self) -> None:
        view = self._table_view
        left = view.viewport().x()
        for position, shown in self.buttons.items():
            start = left + view.columnViewportPosition(position)
            shown.setGeometry(start + 1, 0, view.columnWidth(position) - 2, self._strip.height())

    def _toggle(self, position: int) -> None:
        origins = self._origins_at(position)
        self._edit(None if self._edited in origins else origins[0])

    def _edit(self, origin: Origin | None) -> None:
        self._edited = origin
        self._show_editor()

    def _show_editor(self) -> None:
        edited = self._edited
        for position, shown in self.buttons.items():
            shown.setChecked(edited in self._origins_at(position))
        self.editor.setVisible(edited is not None)
        self.heading.setVisible(edited is None)
        if edited is None or self._job is None:
            return
        self.editor.column.clear()
        for origin in self._positions:
            names = dict.fromkeys((origin.term, origin.subject, origin.name))
            self.editor.column.addItem(" ".join(filter(None, names)))
        self.editor.column.setCurrentIndex(list(self._positions).index(edited))
        self.editor.in_all_files.setVisible(bool(self._in_other_files(edited)))
        others = [placement.destination for placement in self._placements.values()]
        self.editor.show_placement(self._placements[edited], self._job.all_terms, others)

    def _in_other_files(self, edited: Origin) -> list[Origin]:
        """The columns under the same heading that go to the same part, as each class's do."""
        own = self._placements[edited].destination
        found = []
        for origin, placement in self._placements.items():
            is_elsewhere = (origin.file, origin.sheet) != (edited.file, edited.sheet)
            if is_elsewhere and origin.name == edited.name and _goes_with(own, placement.destination):
                found.append(origin)
        return found

    def _origins_to_change(self) -> list[Origin]:
        if self._edited is None:
            return []
        if self.editor.in_all_files.isChecked():
            return [self._edited, *self._in_other_files(self._edited)]
        return [self._edited]

    def _choose_term(self, term: TermChoice) -> None:
        assert self._job
        chosen = self._job.chosen
        for origin in self._origins_to_change():
            chosen = chosen.with_term(origin, term)
        self._job = replace(self._job, chosen=chosen)
        self.changed.emit(chosen)

    def _choose_destination(self, destination: Destination) -> None:
        assert self._job
        chosen = self._job.chosen.with_columns(self._origins_to_change(), destination)
        self._job = replace(self._job, chosen=chosen)
        self.changed.emit(chosen)
