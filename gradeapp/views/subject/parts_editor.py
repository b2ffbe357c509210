"""A subject's weighted parts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from gradeapp.engine.grades.parts import FULL_WEIGHT, equal_shares, score_first, subjects_to_take, usual_maximum
from gradeapp.engine.grades.subject import Part
from gradeapp.engine.grades.term import Term
from gradeapp.engine.identity import tidy
from gradeapp.engine.numbers import number_text, parse_number
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.views.subject.rows_editor import RowsEditor
from gradeapp.views.widgets.controls import STRETCH, Action, button, column, field, label, menu_button, row, set_kind
from gradeapp.views.widgets.dialogs import number_in, score_in
from gradeapp.wording.people import cell_text


@dataclass(frozen=True)
class PartFields:
    key: int
    name: QLineEdit
    weight: QLineEdit
    maximum: QLineEdit

    def boxes(self) -> list[QLineEdit]:
        return [self.name, self.weight, self.maximum]

    def weight_so_far(self) -> Decimal | None:
        """Half-typed text is no weight yet."""
        try:
            return parse_number(self.weight.text())
        except InputError:
            return None

    def part(self) -> Part:
        name = tidy(self.name.text())
        return Part(self.key, name=name, weight=number_in(self.weight), maximum=score_in(self.maximum))


class PartsEditor(QWidget):
    changed = Signal()

    def __init__(self, term: Term, key: int, parts: Sequence[Part]) -> None:
        super().__init__()
        self._term = term
        self._key = key
        self._free_key = term.free_column_key()
        self.total = label()
        titles = [_("Part"), _("Weight (%)"), _("Maximum")]
        self.rows: RowsEditor[PartFields] = RowsEditor(_("Parts"), titles, PartFields.boxes, self._refresh)
        for part in parts:
            self._add_row(part)
        add = menu_button(_("Add a part"), self._ways_to_add)
        share = button(_("Share the rest equally"), self._share)
        advice = _("The total is the sum of mark ÷ maximum × weight. A part with a weight of 0 only breaks ties.")
        self.setLayout(column(label(advice, "muted", wrap=True), (self.rows, 1), self.total, row(add, share, STRETCH)))

    def _add_row(self, part: Part) -> None:
        fields = PartFields(
            key=part.key,
            name=field(_("Part"), part.name),
            weight=field(_("Weight (%)"), cell_text(part.weight), width=90),
            maximum=field(_("Maximum"), cell_text(part.maximum), width=90),
        )
        fields.weight.textChanged.connect(self._refresh)
        fields.name.textChanged.connect(self._refresh)
        self.rows.add(fields)

    def _add_empty_part(self) -> None:
        self._add_part(Part(self._free_key))
        self._free_key += 1

    def _add_part(self, part: Part) -> None:
        """Another subject's column brings its marks along, since it keeps its key."""
        self._add_row(part)
        for number, fields in enumerate(self.rows.records, 1):
            if not fields.name.text():
                fields.name.setText(self._usual_name(number))
            if not fields.maximum.text():
                fields.maximum.setText(cell_text(usual_maximum(self._term, fields.key)))
        self.rows.records[-1].weight.setFocus()

    def _usual_name(self, number: int) -> str:
        if number == 1:
            return self._term.subjects[self._key].name
        return _("Exam {number}").format(number=number)

    def _ways_to_add(self) -> list[Action | None]:
        ways: list[Action | None] = [(_("An empty part"), self._add_empty_part), None]
        for subject in subjects_to_take(self._term, self._key, self.names()):
            part = replace(subject.parts[0], name=subject.name)
            ways.append((_("Take the marks of {subject}").format(subject=subject.name), partial(self._add_part, part)))
        return ways

    def _weights(self) -> dict[int, Decimal | None]:
        return {fields.key: fields.weight_so_far() for fields in self.rows.records}

    def _share(self) -> None:
        shares = equal_shares(self._weights())
        for fields in self.rows.records:
            if fields.key in shares:
                fields.weight.setText(number_text(shares[fields.key]))

    def _refresh(self) -> None:
        weights = [weight for weight in self._weights().values() if weight]
        total = sum(weights, Decimal(0))
        if not weights:
            self.total.setText("")
        elif total == FULL_WEIGHT:
            self.total.setText(_("The weights add up to 100."))
            set_kind(self.total, "muted")
        else:
            self.total.setText(_("The weights add up to {total}, not 100.").format(total=number_text(total)))
            set_kind(self.total, "error")
        self.changed.emit()

    def names(self) -> dict[int, str]:
        return {fields.key: fields.name.text() for fields in self.rows.records}

    def parts(self) -> tuple[Part, ...]:
        return score_first(fields.part() for fields in self.rows.records)
