"""A subject's weighted parts, and the order of its tie-breaks."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from gradeapp.engine.grades.setups import highest_mark
from gradeapp.engine.grades.subject import Part, Source
from gradeapp.engine.grades.term import Term
from gradeapp.engine.identity import tidy
from gradeapp.engine.numbers import number_text, parse_number, round_down
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.views.subject.rows_editor import RowsEditor
from gradeapp.views.widgets.controls import STRETCH, Action, button, column, field, label, menu_button, row, set_kind
from gradeapp.views.widgets.dialogs import number_in
from gradeapp.wording.people import cell_text


class PartFields(NamedTuple):
    key: int
    name: QLineEdit
    weight: QLineEdit
    maximum: QLineEdit


class PartsEditor(QWidget):
    changed = Signal()

    def __init__(self, term: Term, key: int, parts: Sequence[Part]) -> None:
        super().__init__()
        self._term, self._key = term, key
        self._free_key = term.free_column_key()
        self.total = label()
        titles = [_("Part"), _("Weight (%)"), _("Maximum")]
        self.rows: RowsEditor[PartFields] = RowsEditor(_("Parts"), titles, lambda fields: fields[1:], self._refresh)
        for part in parts:
            self._add(part)
        buttons = row(
            menu_button(_("Add a part"), self._ways_to_add), button(_("Share the rest equally"), self._share), STRETCH
        )
        advice = _("The total is the sum of mark ÷ maximum × weight. A part with a weight of 0 only breaks ties.")
        self.setLayout(column(label(advice, "muted", wrap=True), (self.rows, 1), self.total, buttons))

    def _add(self, part: Part) -> None:
        weight, maximum = (
            field(_("Weight (%)"), cell_text(part.weight), width=90),
            field(_("Maximum"), cell_text(part.maximum), width=90),
        )
        fields = PartFields(part.key, field(_("Part"), part.name), weight, maximum)
        fields.weight.textChanged.connect(self._refresh)
        fields.name.textChanged.connect(self._refresh)
        self.rows.add(fields)

    def add_part(self, part: Part | None = None, name: str = "") -> None:
        """Another subject's column brings its marks along, since it keeps its key."""
        if part is None:
            part, self._free_key = Part(self._free_key), self._free_key + 1
        self._add(Part(part.key, name or part.name, part.weight, part.maximum))
        for number, fields in enumerate(self.rows.records, 1):
            first = self._term.subjects[self._key].name if number == 1 else _("Exam {number}").format(number=number)
            fields.name.setText(fields.name.text() or first)
            if not fields.maximum.text() and highest_mark(self._term, fields.key) <= 100:
                fields.maximum.setText("100")
        self.rows.records[-1].weight.setFocus()

    def _ways_to_add(self) -> list[Action | None]:
        taken = {fields.key for fields in self.rows.records}
        others: list[Action | None] = [
            (_("Take the marks of {subject}").format(subject=s.name), partial(self.add_part, s.parts[0], s.name))
            for key, s in self._term.subjects.items()
            if key != self._key and s.source is Source.SCORES and len(s.parts) == 1 and s.parts[0].key not in taken
        ]
        return [(_("An empty part"), self.add_part), None, *others]

    def _weights(self) -> list[Decimal | None]:
        weights: list[Decimal | None] = []
        for fields in self.rows.records:
            weights.append(None)
            with suppress(InputError):
                weights[-1] = parse_number(fields.weight.text())
        return weights

    def _share(self) -> None:
        """Among the parts with no weight, or with the full weight that an import gave them; else among all."""
        pairs = list(zip(self.rows.records, self._weights(), strict=True))
        open_ = [fields for fields, weight in pairs if weight is None or weight >= 100]
        open_ = open_ or [fields for fields, weight in pairs if weight]
        rest = max(100 - sum(weight or 0 for fields, weight in pairs if fields not in open_), 0)
        for at, fields in enumerate(open_):
            share = round_down(Fraction(rest) / (len(open_) - at), 2)
            fields.weight.setText(number_text(share))
            rest -= share

    def _refresh(self) -> None:
        weights = [weight for weight in self._weights() if weight]
        total = number_text(sum(weights, Decimal(0)))
        text = _("The weights add up to 100.") if total == "100" else _("The weights add up to {total}, not 100.")
        self.total.setText(text.format(total=total) if weights else "")
        set_kind(self.total, "muted" if total == "100" else "error")
        self.changed.emit()

    def names(self) -> dict[int, str]:
        return {fields.key: fields.name.text() for fields in self.rows.records}

    def parts(self) -> tuple[Part, ...]:
        parts = [Part(f.key, tidy(f.name.text()), number_in(f.weight), number_in(f.maximum)) for f in self.rows.records]
        # An unweighted subject's score is its first part.
        return tuple(sorted(parts, key=lambda part: part.weight is not None))


class TieBreakEditor(QWidget):
    def __init__(self, parts: PartsEditor, groups: Sequence[tuple[int, ...]]) -> None:
        super().__init__()
        self._parts, self.groups = parts, list(groups)
        self.order = QListWidget()
        self.order.setAccessibleName(_("Tie-breaks"))
        buttons = column(
            menu_button(
                _("Add a tie-break"), lambda: [(name, partial(self.add, key)) for key, name in parts.names().items()]
            ),
            menu_button(
                _("Add to the selected"),
                lambda: [(name, partial(self.extend, key)) for key, name in parts.names().items()],
            ),
            button(_("Move up"), self._move_up),
            button(_("Remove"), self._remove),
            STRETCH,
        )
        advice = _(
            "Among equal totals the higher mark wins, in this order. Parts on one line are added, by their weights."
        )
        self.setLayout(column(label(advice, "muted", wrap=True), (row((self.order, 1), buttons), 1)))
        parts.changed.connect(self._show)
        self._show()

    def _show(self, current: int = 0) -> None:
        names = self._parts.names()
        self.groups = list(filter(None, (tuple(key for key in group if key in names) for group in self.groups)))
        self.order.clear()
        self.order.addItems(
            [f"{at}. " + " + ".join(map(names.__getitem__, group)) for at, group in enumerate(self.groups, 1)]
        )
        self.order.setCurrentRow(min(current, len(self.groups) - 1))

    def add(self, key: int) -> None:
        self.groups.append((key,))
        self._show(len(self.groups))

    def extend(self, key: int) -> None:
        if (at := self.order.currentRow()) >= 0:
            self.groups[at] = tuple(dict.fromkeys((*self.groups[at], key)))
            self._show(at)

    def _move_up(self) -> None:
        if (at := self.order.currentRow()) > 0:
            self.groups.insert(at - 1, self.groups.pop(at))
            self._show(at - 1)

    def _remove(self) -> None:
        if (at := self.order.currentRow()) >= 0:
            del self.groups[at]
            self._show(at)
