"""The row of choices about how one file is read. Only those that apply to the file are shown."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gradeapp.engine.identity import tidy
from gradeapp.i18n import _
from gradeapp.reading.formats.encodings import ENCODINGS
from gradeapp.reading.job import ImportFile, Purpose
from gradeapp.reading.roles import Role
from gradeapp.reading.table import ALL_SHEETS, NO_HEADER
from gradeapp.views.widgets.controls import STRETCH, Choice, column, field, holder, label, row

_HEADER_ROWS = 60


def _separators() -> dict[str, str]:
    return {",": _("Comma"), ";": _("Semicolon"), "\t": _("Tab"), "|": "|", " ": _("Spaces"), "\n": _("None")}


class FileOptions(QWidget):
    chosen = Signal(object)  # the fields of Choices to change
    column_chosen = Signal(object)

    def __init__(self, purpose: Purpose) -> None:
        super().__init__()
        self._purpose = purpose
        self.choices: dict[str, Choice[Any]] = {
            "sheet": Choice(_("Sheet")),
            "encoding": Choice(_("Encoding"), [(name, code) for code, name in ENCODINGS.items()]),
            "separator": Choice(_("Separator"), [(name, mark) for mark, name in _separators().items()]),
            "header_row": Choice(_("Header row")),
            "decimal_mark": Choice(_("Decimal mark"), [(_("Automatic"), None), ("85.5", "."), ("85,5", ",")]),
            "as_ranks": Choice(_("The numbers are"), [(_("Scores"), False), (_("Ranks"), True)]),
        }
        self.column: Choice[str] = Choice(_("Column of scores"))
        self.column.chosen.connect(self.column_chosen)
        self.subject = field(_("Subject"), hint=_("Name it"), width=150)
        self.subject.editingFinished.connect(self._name_subject)
        for name, choice in self.choices.items():
            choice.setMaximumWidth(190)
            choice.chosen.connect(lambda value, name=name: self.chosen.emit({name: value}))
        controls: list[QWidget] = [self.column, *self.choices.values(), self.subject]
        self._titled = {c: holder(column(label(c.accessibleName(), "muted"), c, spacing=2)) for c in controls}
        self.setLayout(row(*self._titled.values(), STRETCH, spacing=10))

    def _name_subject(self) -> None:
        if self.subject.isModified():
            self.subject.setModified(False)
            self.chosen.emit({"subject": tidy(self.subject.text())})

    def show_item(self, item: ImportFile) -> None:
        loaded, choices, own = item.loaded, item.choices, self.choices
        sheets = item.reading.sheets if item.reading else []
        first = sheets[0] if sheets else None
        is_text = loaded is None or bool(loaded.encoding)
        names = [sheet.name for sheet in loaded.sheets] if loaded else []
        own["sheet"].set_options([*((name, name) for name in names), (_("All sheets"), ALL_SHEETS)])
        own["sheet"].set_value(
            first.sheet.name if first and len(sheets) == 1 and choices.sheet != ALL_SHEETS else ALL_SHEETS
        )
        own["encoding"].set_value(
            choices.encoding or (loaded.encoding.removesuffix("-le").removesuffix("-be") if loaded else None)
        )
        own["separator"].set_value(first.sheet.separator if first else choices.separator)
        rows = range(min(len(first.sheet.rows), _HEADER_ROWS) if first else 0)
        own["header_row"].set_options([(_("None"), NO_HEADER), *((str(at + 1), at) for at in rows)])
        own["header_row"].set_value(first.header_rows[0] if first and first.header_rows else NO_HEADER)
        own["decimal_mark"].set_value(choices.decimal_mark)
        columns = [found for table in item.reading.tables for found in table.columns] if item.reading else []
        own["as_ranks"].set_value(any(found.role is Role.RANK for found in columns))
        self.column.set_options((name, name) for name in item.options)
        self.column.set_value(item.column)
        if not self.subject.hasFocus():
            stated = (found.subject or (found.name if len(columns) == 1 else "") for found in columns)
            self.subject.setText(choices.subject or next(filter(None, stated), ""))
        subjects = sum(found.role in (Role.SCORE, Role.RANK) for found in columns)
        for_gradebook = self._purpose is Purpose.GRADEBOOK and first is not None
        for control, shown in (
            (own["sheet"], len(names) > 1),
            (own["encoding"], is_text and not item.needs_password),
            (own["separator"], bool(first and first.sheet.separator)),
            (own["header_row"], first is not None),
            (own["decimal_mark"], first is not None),
            (own["as_ranks"], for_gradebook),
            (self.column, self._purpose is Purpose.CONTEST and len(item.options) > 1),
            (self.subject, for_gradebook and (subjects == 1 or any(found.role is Role.PART for found in columns))),
        ):
            self._titled[control].setVisible(shown)
