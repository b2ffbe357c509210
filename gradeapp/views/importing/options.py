"""The row of choices about how one file is read. Only those that apply to the file are shown."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gradeapp.engine.identity import tidy
from gradeapp.i18n import _
from gradeapp.reading.choices import ALL_SHEETS, NO_HEADER
from gradeapp.reading.contest.details import DetailColumns
from gradeapp.reading.formats.encodings import ENCODINGS
from gradeapp.reading.job import ImportFile, Purpose
from gradeapp.reading.roles import Role
from gradeapp.reading.table import SheetReading
from gradeapp.views.importing.parts_dialog import PartsDialog
from gradeapp.views.widgets.controls import STRETCH, Choice, column, field, holder, label, row

_HEADER_ROWS = 60


def _separators() -> dict[str, str]:
    return {",": _("Comma"), ";": _("Semicolon"), "\t": _("Tab"), "|": "|", " ": _("Spaces"), "\n": _("None")}


def _with_title(control: QWidget) -> QWidget:
    return holder(column(label(control.accessibleName(), "muted"), control, spacing=2))


def _encoding(item: ImportFile) -> str | None:
    if item.choices.encoding or item.loaded is None:
        return item.choices.encoding
    return item.loaded.encoding.removesuffix("-le").removesuffix("-be")


def _subject_name(item: ImportFile) -> str:
    if item.choices.subject:
        return item.choices.subject
    columns = item.columns
    for found in columns:
        if found.subject:
            return found.subject
    return columns[0].name if len(columns) == 1 else ""


def _holds_one_subject(item: ImportFile) -> bool:
    roles = [found.role for found in item.columns]
    return Role.PART in roles or roles.count(Role.SCORE) + roles.count(Role.RANK) == 1


class FileOptions(QWidget):
    chosen = Signal(object)  # the fields of Choices to change
    column_chosen = Signal(object)

    def __init__(self, purpose: Purpose) -> None:
        super().__init__()
        self._purpose = purpose
        self.choices: dict[str, Choice[Any]] = {
            "school_column": Choice(_("School or country")),
            "group_column": Choice(_("Rank separately by")),
            "sheet": Choice(_("Sheet")),
            "encoding": Choice(_("Encoding"), [(name, code) for code, name in ENCODINGS.items()]),
            "separator": Choice(_("Separator"), [(name, mark) for mark, name in _separators().items()]),
            "header_row": Choice(_("Header row")),
            "decimal_mark": Choice(_("Decimal mark"), [(_("Automatic"), None), ("85.5", "."), ("85,5", ",")]),
            "as_ranks": Choice(_("The numbers are"), [(_("Scores"), False), (_("Ranks"), True)]),
        }
        self._details = DetailColumns()
        self._shown_column = ""
        self.column: Choice[str | None] = Choice(_("Column of scores"))  # "" is the present sum, and None asks for one
        self.column.setMaximumWidth(190)
        self.column.chosen.connect(self._choose_column)
        self.subject = field(_("The file’s subject"), hint=_("Name it"), width=150)
        self.subject.editingFinished.connect(self._name_subject)
        for name, choice in self.choices.items():
            choice.setMaximumWidth(190)
            choice.chosen.connect(lambda value, name=name: self.chosen.emit({name: value}))
        controls: list[QWidget] = [self.column, *self.choices.values(), self.subject]
        self._titled = {control: _with_title(control) for control in controls}
        self.setLayout(row(*self._titled.values(), STRETCH, spacing=10))

    def _choose_column(self, name: str | None) -> None:
        if name:
            self.column_chosen.emit(name)
        elif name is None:
            self.column.set_value(self._shown_column)  # until the parts are chosen
            dialog = PartsDialog(self, self._details.part_options, self._details.parts)
            dialog.chosen.connect(lambda parts: self.chosen.emit({"part_columns": parts}))
            dialog.open()

    def _name_subject(self) -> None:
        if self.subject.isModified():
            self.subject.setModified(False)
            self.chosen.emit({"subject": tidy(self.subject.text())})

    def show_item(self, item: ImportFile) -> None:
        first_sheet = next(iter(item.sheets), None)
        self._show_sheets(item)
        self._show_text_choices(item, first_sheet)
        self._show_header_row(first_sheet)
        self._offer("decimal_mark", item.choices.decimal_mark, applies=first_sheet is not None)
        self._show_gradebook_choices(item)
        self._show_score_column(item)
        self._show_word_columns(item.details)

    def _offer(self, name: str, value: object, *, applies: bool) -> None:
        choice = self.choices[name]
        choice.set_value(value)
        self._titled[choice].setVisible(applies)

    def _show_sheets(self, item: ImportFile) -> None:
        sheets = item.loaded.sheets if item.loaded else []
        options = [(sheet.name, sheet.name) for sheet in sheets]
        self.choices["sheet"].set_options([*options, (_("All sheets"), ALL_SHEETS)])
        chosen = ALL_SHEETS
        if len(item.sheets) == 1 and item.choices.sheet != ALL_SHEETS:
            chosen = item.sheets[0].sheet.name
        self._offer("sheet", chosen, applies=len(sheets) > 1)

    def _show_text_choices(self, item: ImportFile, first_sheet: SheetReading | None) -> None:
        may_be_text = item.loaded is None or bool(item.loaded.encoding)
        self._offer("encoding", _encoding(item), applies=may_be_text and not item.needs_password)
        if first_sheet:
            self._offer("separator", first_sheet.sheet.separator, applies=bool(first_sheet.sheet.separator))
        else:
            self._offer("separator", item.choices.separator, applies=False)

    def _show_header_row(self, first_sheet: SheetReading | None) -> None:
        options = [(_("None"), NO_HEADER)]
        chosen = NO_HEADER
        if first_sheet:
            offered = min(len(first_sheet.sheet.rows), _HEADER_ROWS)
            options += [(str(at + 1), at) for at in range(offered)]
            chosen = next(iter(first_sheet.header_rows), NO_HEADER)
        self.choices["header_row"].set_options(options)
        self._offer("header_row", chosen, applies=first_sheet is not None)

    def _show_gradebook_choices(self, item: ImportFile) -> None:
        applies = self._purpose is Purpose.GRADEBOOK and bool(item.sheets)
        self._offer("as_ranks", any(found.role is Role.RANK for found in item.columns), applies=applies)
        if not self.subject.hasFocus():
            self.subject.setText(_subject_name(item))
        self._titled[self.subject].setVisible(applies and _holds_one_subject(item))

    def _show_score_column(self, item: ImportFile) -> None:
        self._details = item.details
        self._shown_column = item.column
        options: list[tuple[str, str | None]] = [(name, name) for name in item.options]
        if parts := item.choices.part_columns:
            options.append((" + ".join(parts), ""))
        if len(item.details.part_options) > 1:
            options.append((_("A sum of columns…"), None))
        self.column.set_options(options)
        self.column.set_value(item.column)
        self._titled[self.column].setVisible(self._purpose is Purpose.CONTEST and len(item.options) > 1)

    def _show_word_columns(self, details: DetailColumns) -> None:
        """A list of names and scores has none."""
        options = [(_("None"), ""), *((name, name) for name in details.word_options)]
        for name, used in (("school_column", details.school), ("group_column", details.group)):
            self.choices[name].set_options(options)
            self._offer(name, used, applies=bool(details.word_options))
