"""Choosing fixed cuts: ready-made ones, or the user's own."""

from PySide6.QtCore import Signal

from gradeapp.engine.grades.scales import FIVE_LEVELS, Cuts
from gradeapp.i18n import _
from gradeapp.views.subject.grade_lists import CutsDialog
from gradeapp.views.widgets.controls import Choice


class CutsChoice(Choice[Cuts | None]):
    changed = Signal()  # by the user

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.cuts = FIVE_LEVELS
        self._presets: dict[Cuts, str] = {}
        self.chosen.connect(self._choose)

    def offer(self, cuts: Cuts, presets: dict[Cuts, str] | None = None) -> None:
        """`presets` have their names, which may be empty."""
        self.cuts = cuts
        self._presets = presets or self._presets
        offered = dict.fromkeys([*self._presets, cuts])
        options = [(self._text_of(each), each) for each in offered]
        self.set_options([*options, (_("Your own…"), None)])
        self.set_value(cuts)

    def _text_of(self, cuts: Cuts) -> str:
        text = str(cuts).replace(",", ", ")
        name = self._presets.get(cuts)
        if name:
            return f"{name}: {text}"
        return text

    def _choose(self, cuts: Cuts | None) -> None:
        self._take(cuts or self.cuts)
        if cuts is None:
            CutsDialog(self, self.cuts, self._take).open()

    def _take(self, cuts: Cuts) -> None:
        self.offer(cuts)
        self.changed.emit()
