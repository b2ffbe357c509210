"""A school's own achievement cuts: for the term, and for each part if it sets them so."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from gradeapp.engine.grades.part_cuts import check_cuts, proposed_cuts, term_cuts, with_term_cuts
from gradeapp.engine.grades.results import BELOW_FLOOR
from gradeapp.engine.grades.subject import Part, Subject
from gradeapp.engine.numbers import number_text
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.views.widgets.controls import STRETCH, column, field, label
from gradeapp.views.widgets.dialogs import Dialog, score_in


def _fill(boxes: Sequence[QLineEdit], cuts: Sequence[Decimal]) -> None:
    for box, cut in zip(boxes, cuts, strict=False):
        box.setText(number_text(cut))


def _cuts_in(boxes: Sequence[QLineEdit]) -> tuple[Decimal, ...]:
    """Up to the first empty box."""
    cuts = []
    for box in boxes:
        cut = score_in(box)
        if cut is None:
            break
        cuts.append(cut)
    return tuple(cuts)


def _check_no_gap(boxes: Sequence[QLineEdit]) -> None:
    for box, next_box in pairwise(boxes):
        if next_box.text().strip() and not box.text().strip():
            box.setFocus()
            cause = _("Each level but the last needs its lowest score.")
            raise InputError(f"{box.accessibleName()}: {cause}")


class SchoolCutsDialog(Dialog):
    def __init__(self, parent: QWidget, subject: Subject, then: Callable[[Subject], object]) -> None:
        super().__init__(parent, _("The school’s cuts"))
        self._subject = subject
        self._then = then
        self._titles = [f"{above}/{below}" for above, below in pairwise([*subject.levels.labels, BELOW_FLOOR])]
        self._grid = QGridLayout()
        for at, title in enumerate(self._titles, 1):
            self._grid.addWidget(label(title, "muted"), 0, at)
        self.part_boxes: dict[Part, list[QLineEdit]] = {}
        for part in subject.parts:
            if part.weight and part.maximum:
                self._add_part(part, f"{part.name} ({number_text(part.maximum)})")
        self.term_boxes = self._add_line(_("Whole term"), term_cuts(subject))
        self._proposed = proposed_cuts(subject.parts)
        advice = [_("Each is the lowest score of the better level. The last may stay empty.")]
        if self.part_boxes:
            advice.append(
                _("Once every part has a cut, the term’s is the sum of cut ÷ maximum × weight. You may type over it.")
            )
        self.set_body(column(label(" ".join(advice), "muted", wrap=True), self._grid, STRETCH))
        self.fit(620, 320)

    def _add_line(self, name: str, cuts: Sequence[Decimal]) -> list[QLineEdit]:
        line = self._grid.rowCount()
        self._grid.addWidget(label(name), line, 0)
        boxes = [field(f"{name} {title}", width=76) for title in self._titles]
        for at, box in enumerate(boxes, 1):
            self._grid.addWidget(box, line, at)
        _fill(boxes, cuts)
        return boxes

    def _add_part(self, part: Part, name: str) -> None:
        self.part_boxes[part] = self._add_line(name, part.cuts)
        for box in self.part_boxes[part]:
            box.textEdited.connect(self._propose)

    def _parts(self) -> tuple[Part, ...]:
        return tuple(replace(part, cuts=_cuts_in(self.part_boxes.get(part, []))) for part in self._subject.parts)

    def _propose(self) -> None:
        """Only a level whose sum has changed is written, so that what was typed over another stays."""
        typing_in = self.focusWidget()
        try:
            proposed = proposed_cuts(self._parts())
        except InputError:  # half-typed text is no cut yet, and must not take the cursor
            typing_in.setFocus()
            return
        before = dict(enumerate(self._proposed))
        for level, cut in enumerate(proposed):
            if cut != before.get(level):
                self.term_boxes[level].setText(number_text(cut))
        self._proposed = proposed

    def _check(self, part: Part) -> None:
        try:
            check_cuts(part.cuts, len(self._subject.levels.minimums), part.maximum)
        except InputError as error:
            raise InputError(f"{part.name}: {error}") from None

    def apply(self) -> bool:
        for boxes in (*self.part_boxes.values(), self.term_boxes):
            _check_no_gap(boxes)
        parts = self._parts()
        for part in parts:
            if part.cuts:
                self._check(part)
        self._then(with_term_cuts(replace(self._subject, parts=parts), _cuts_in(self.term_boxes)))
        return True
