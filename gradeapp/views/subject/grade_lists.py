"""The user's own scales and cuts."""

from collections.abc import Callable, Iterable
from decimal import Decimal

from PySide6.QtWidgets import QLineEdit, QWidget

from gradeapp.engine.grades.scales import Cuts, Scale
from gradeapp.engine.identity import tidy
from gradeapp.engine.numbers import number_text
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.views.subject.rows_editor import RowsEditor
from gradeapp.views.widgets.controls import button, column, field, label
from gradeapp.views.widgets.dialogs import Dialog, number_in


class _GradeListDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, advice: str, number_title: str, grades: Iterable[tuple[str, str]]
    ) -> None:
        super().__init__(parent, title)
        self._number_title = number_title
        self.rows: RowsEditor[tuple[QLineEdit, QLineEdit]] = RowsEditor(title, [_("Grade"), number_title], list)
        for name, number in grades:
            self.add(name, number)
        self.set_body(
            column(label(advice, "muted", wrap=True), (self.rows, 1)), None, button(_("Add a grade"), self.add)
        )
        self.fit(420, 520)

    def add(self, name: str = "", number: str = "") -> None:
        self.rows.add((field(_("Grade"), name), field(self._number_title, number)))

    def labels(self) -> tuple[str, ...]:
        return tuple(tidy(name.text()) for name, _number in self.rows.records)

    def numbers(self, count: int) -> tuple[Decimal, ...]:
        numbers = [number_in(box) for _name, box in self.rows.records[:count]]
        if None in numbers:
            raise InputError(_("The grade “{label}” needs a number.").format(label=self.labels()[numbers.index(None)]))
        return tuple(number for number in numbers if number is not None)


class ScaleDialog(_GradeListDialog):
    def __init__(self, parent: QWidget, scale: Scale, then: Callable[[Scale], object]) -> None:
        advice = _(
            "Best grade first. Each limit is the top percentage that has this grade or a better one; the last is 100."
        )
        grades = zip(scale.labels, map(number_text, scale.limits), strict=True)
        super().__init__(parent, _("Your own scale"), advice, _("Limit (%)"), grades)
        self._then = then

    def apply(self) -> bool:
        self._then(Scale(self.labels(), self.numbers(len(self.rows.records))))
        return True


class CutsDialog(_GradeListDialog):
    def __init__(self, parent: QWidget, cuts: Cuts, then: Callable[[Cuts], object]) -> None:
        advice = _("Best grade first, each with its lowest score. The last grade takes everyone else.")
        grades = zip(cuts.labels, [*map(number_text, cuts.minimums), ""], strict=True)
        super().__init__(parent, _("Your own cuts"), advice, _("Lowest score"), grades)
        self._then, self._on_raw_score = then, cuts.on_raw_score

    def apply(self) -> bool:
        self._then(Cuts(self.labels(), self.numbers(max(len(self.rows.records) - 1, 0)), self._on_raw_score))
        return True
