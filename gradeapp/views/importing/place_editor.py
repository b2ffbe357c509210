"""The line in which one column's destination is changed."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFrame, QLayout, QWidget

from gradeapp.engine.grades.subject import Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text, parse_number
from gradeapp.errors import InputError
from gradeapp.i18n import _, ngettext
from gradeapp.reading.destination import Destination, Placement, TermChoice
from gradeapp.views.widgets.controls import STRETCH, check_box, column, field, label, row


def term_title(term: TermChoice, terms: Sequence[Term]) -> str:
    if term.name:
        return term.name
    keys = [known.key for known in terms]
    return _("Term {number}").format(number=keys.index(term.key or keys[0]) + 1)


def _titled(title: str, control: QWidget) -> QLayout:
    return column(label(title, "muted"), control, spacing=2)


class NameBox(QComboBox):
    """A name that is picked from a list, or typed."""

    named = Signal(str)

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.setEditable(True)
        self.setCompleter(None)  # type: ignore[arg-type]  # 영어 must not become 영어Ⅰ
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(9)
        self._name = ""
        self._no_name = _("(no name)")
        self.activated.connect(self._tell)
        if line := self.lineEdit():
            line.editingFinished.connect(self._tell)

    def _typed_name(self) -> str:
        text = self.currentText().strip()
        return "" if text == self._no_name else text

    def _tell(self) -> None:
        name = self._typed_name()
        if name != self._name:
            self._name = name
            self.named.emit(name)

    def show_name(self, name: str, options: Sequence[str]) -> None:
        """What is being typed stays."""
        typed = self.currentText()
        is_being_typed = self.hasFocus() and self._typed_name() != self._name
        self._name = name
        self.clear()
        self.addItems([option or self._no_name for option in dict.fromkeys([*options, name])])
        self.setCurrentIndex(self.findText(name or self._no_name))
        if is_being_typed:
            self.setEditText(typed)


class PlaceEditor(QFrame):
    term_chosen = Signal(object)  # TermChoice
    destination_chosen = Signal(object)  # Destination

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self._destination = Destination(subject="")
        self._terms: dict[str, TermChoice] = {}  # by title
        self.column = QComboBox()
        self.column.setAccessibleName(_("Column"))
        self.column.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.column.setMinimumContentsLength(8)
        self.term = NameBox(_("Term"))
        self.subject = NameBox(_("Subject"))
        self.part = NameBox(_("Part"))
        self.maximum = field(_("Maximum"), width=64)
        self.replaces = check_box("", checked=False)
        self.left_out = check_box(_("Leave this column out"), checked=False)
        self.in_all_files = check_box(_("Also for the other files that go here"), checked=True)
        self.fault = label(kind="error")
        names = row(
            (_titled(_("Column"), self.column), 2),
            (_titled(_("Term"), self.term), 3),
            (_titled(_("Subject"), self.subject), 3),
            (_titled(_("Part"), self.part), 3),
            _titled(_("Maximum"), self.maximum),
        )
        switches = row(self.replaces, self.left_out, self.in_all_files, self.fault, STRETCH, spacing=16)
        self.setLayout(column(names, switches, spacing=6, margin=8))
        self.term.named.connect(self._choose_term)
        self.subject.named.connect(self._choose_subject)
        self.part.named.connect(lambda name: self._choose(replace(self._moved(), part=name)))
        self.maximum.editingFinished.connect(self._choose_maximum)
        self.replaces.clicked.connect(lambda on: self._choose(replace(self._destination, replaces=on, keeps=not on)))
        self.left_out.clicked.connect(lambda on: self._choose(replace(self._destination, left_out=on)))

    def _moved(self) -> Destination:
        """Leave to replace one part's marks is no leave to replace another's, and its maximum is its own."""
        return replace(self._destination, replaces=False, keeps=False, maximum=None)

    def _choose(self, destination: Destination) -> None:
        self._destination = replace(destination, firm=True)
        self.destination_chosen.emit(self._destination)

    def _choose_term(self, title: str) -> None:
        if title:
            self.term_chosen.emit(self._terms.get(title, TermChoice(name=title)))

    def _choose_subject(self, name: str) -> None:
        if name:
            self._choose(replace(self._moved(), subject=name))

    def _choose_maximum(self) -> None:
        text = self.maximum.text().strip()
        if not self.maximum.isModified():
            return
        try:
            maximum = parse_number(text) if text else None
        except InputError as error:
            self.fault.setText(str(error))
            return
        if maximum is not None and maximum <= 0:
            name = self._destination.part or self._destination.subject
            self.fault.setText(_("{part} needs a maximum above 0.").format(part=name))
            return
        self.maximum.setModified(False)
        self._choose(replace(self._destination, maximum=maximum))

    def show_placement(self, placement: Placement, terms: Sequence[Term], others: Sequence[Destination]) -> None:
        """`others` are where all of the import's columns go, which are offered beside what the document has."""
        shown = placement.destination
        self._destination = shown
        self._show_terms(shown.term, terms, others)
        subjects: list[Subject] = []
        for term in terms:
            if term.key == shown.term.key:
                subjects += [subject for subject in term.subjects.values() if subject.in_rank_table]
        nearby = [other for other in others if other.term == shown.term and not other.left_out]
        self.subject.show_name(
            shown.subject, [*(known.name for known in subjects), *(other.subject for other in nearby)]
        )
        parts = []
        for subject in subjects:
            if subject.name == shown.subject:
                parts += [part.name for part in subject.parts if part.weight != 0]
        self.part.show_name(shown.part, parts + [other.part for other in nearby if other.subject == shown.subject])
        if not (self.maximum.hasFocus() and self.maximum.isModified()):
            self.maximum.setText("" if shown.maximum is None else number_text(shown.maximum))
        self.fault.setText("")
        self._show_switches(placement)

    def _show_terms(self, shown: TermChoice, terms: Sequence[Term], others: Sequence[Destination]) -> None:
        by_key = {term.key: TermChoice(key=term.key, name=term.details.name) for term in terms}
        by_key |= {other.term.key: other.term for other in others if other.term.key is not None}
        new = [other.term for other in others if other.term.key is None]
        self._terms = {term_title(choice, terms): choice for choice in (*by_key.values(), *new)}
        self.term.show_name(term_title(shown, terms), list(self._terms))

    def _show_switches(self, placement: Placement) -> None:
        shown = placement.destination
        differing = placement.differing
        text = ngettext("Replace {count:,} mark", "Replace {count:,} marks", differing)
        self.replaces.setText(text.format(count=differing))
        self.replaces.setChecked(shown.replaces)
        self.replaces.setVisible(differing > 0 and (shown.replaces or shown.keeps))  # until then, the preview asks
        self.left_out.setChecked(shown.left_out)
        for control in (self.term, self.subject, self.part, self.maximum):
            control.setEnabled(not shown.left_out)
