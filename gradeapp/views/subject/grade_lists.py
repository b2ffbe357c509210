"""The user's own scales and cuts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal

from PySide6.QtWidgets import QLineEdit, QWidget

from gradeapp.engine.grades.scales import Cuts, Scale
from gradeapp.engine.identity import tidy
from gradeapp.engine.numbers import number_text
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.views.subject.rows_editor import RowsEditor
from gradeapp.views.widgets.controls import button, column, field, label
from gradeapp.views.widgets.dialogs import Dialog, number_in, score_in


@dataclass(frozen=True)
class GradeFields:
    name: QLineEdit
    number: QLineEdit

    def boxes(self) -> list[QLineEdit]:
        return [self.name, self.number]

    def label(self) -> str:
        return tidy(self.name.text())

    def needed_number(self, read: Callable[[QLineEdit], Decimal | None]) -> Decimal:
        number = read(self.number)
        if number is None:
            raise InputError(_("The grade “{label}” needs a number.").format(label=self.label()))
        return number


class _GradeListDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, advice: str, number_title: str, grades: Iterable[tuple[str, str]]
    ) -> None:
        super().__init__(parent, title)
        self._number_title = number_title
        self.rows: RowsEditor[GradeFields] = RowsEditor(title, [_("Grade"), number_title], GradeFields.boxes)
        for name, number in grades:
            self.add(name, number)
        body = column(label(advice, "muted", wrap=True), (self.rows, 1))
        self.set_body(body, None, button(_("Add a grade"), self.add))
        self.fit(420, 520)

    def add(self, name: str = "", number: str = "") -> None:
        self.rows.add(GradeFields(name=field(_("Grade"), name), number=field(self._number_title, number)))

    def labels(self) -> tuple[str, ...]:
        return tuple(grade.label() for grade in self.rows.records)


class ScaleDialog(_GradeListDialog):
    def __init__(self, parent: QWidget, scale: Scale, then: Callable[[Scale], object]) -> None:
        advice = _(
            "Best grade first. Each limit is the top percentage that has this grade or a better one; the last is 100."
        )
        grades = zip(scale.labels, map(number_text, scale.limits), strict=True)
        super().__init__(parent, _("Your own scale"), advice, _("Limit (%)"), grades)
        self._then = then

    def apply(self) -> bool:
        limits = tuple(grade.needed_number(number_in) for grade in self.rows.records)
        self._then(Scale(labels=self.labels(), limits=limits))
        return True


class CutsDialog(_GradeListDialog):
    def __init__(self, parent: QWidget, cuts: Cuts, then: Callable[[Cuts], object]) -> None:
        advice = _("Best grade first, each with its lowest score. The last grade takes everyone else.")
        minimums = [*map(number_text, cuts.minimums), ""]
        grades = zip(cuts.labels, minimums, strict=True)
        super().__init__(parent, _("Your own cuts"), advice, _("Lowest score"), grades)
        self._then = then
        self._on_raw_score = cuts.on_raw_score

    def apply(self) -> bool:
        all_but_last = self.rows.records[:-1]
        minimums = tuple(grade.needed_number(score_in) for grade in all_but_last)
        self._then(Cuts(labels=self.labels(), minimums=minimums, on_raw_score=self._on_raw_score))
        return True
