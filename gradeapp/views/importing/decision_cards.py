"""What the preview asks once the files are read: who is who, what becomes of old marks, and the head-count of ranks."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from gradeapp.i18n import _
from gradeapp.models.importing.decision import Decision
from gradeapp.models.importing.decisions import next_decision
from gradeapp.reading.job import ImportJob
from gradeapp.reading.placing import Chosen
from gradeapp.views.importing.question_card import buttons_in_a_line
from gradeapp.views.widgets.controls import STRETCH, ElidedLabel, button, column, field, holder, label, literal, row

_MOST_DIGITS = 7


class DecisionCard(QWidget):
    decided = Signal(object)  # Chosen

    def __init__(self) -> None:
        super().__init__()
        self.asked: Decision | None = None
        self.buttons: list[QPushButton] = []
        self.text = label(wrap=True, size=1.05)
        self.text.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._options = QGridLayout()
        self._chosen = Chosen()
        self.last_answer = ElidedLabel(kind="muted")
        self.take_back = button(_("Take back the answer"), self._take_back)
        self._asking = holder(column(self.text, row(self._options, STRETCH), margin=10), "warning")
        self._answered = holder(row((self.last_answer, 1), self.take_back))
        self.setLayout(column(self._asking, self._answered, spacing=6))

    def _take_back(self) -> None:
        self.decided.emit(self._chosen.without_last_answer())

    def take_focus(self) -> None:
        """Where no answer is likelier than another, Enter must not give one."""
        if self.asked and self.asked.proposes:
            self.buttons[0].setFocus()
        else:
            self.text.setFocus()

    def show_job(self, job: ImportJob) -> None:
        asked = next_decision(job)
        self._chosen = job.chosen
        given = job.chosen.identified
        if given:
            self.last_answer.setText(f"✓ {given[-1].text}")
        self._asking.setVisible(asked is not None)
        self._answered.setVisible(bool(given))
        self.setVisible(bool(asked or given))
        if asked != self.asked:
            self.asked = asked
            self._show_options()

    def _show_options(self) -> None:
        for old in self.buttons:
            self._options.removeWidget(old)
            old.hide()
            old.deleteLater()
        self.buttons = []
        if self.asked is None:
            return
        self.text.setText(self.asked.text)
        for option in self.asked.options:
            made = button("", partial(self.decided.emit, option.chosen))
            made.setText(literal(option.text))
            made.setAutoDefault(True)  # so that Enter presses the one that has the focus
            made.setAccessibleDescription(self.asked.text)
            self.buttons.append(made)
        in_a_line = buttons_in_a_line(self.buttons)
        previous: QWidget = self.text
        for place, made in enumerate(self.buttons):
            line, position = divmod(place, in_a_line)
            self._options.addWidget(made, line, position)
            made.show()
            self.setTabOrder(previous, made)
            previous = made


class HeadCountCard(QWidget):
    decided = Signal(object)  # Chosen

    def __init__(self) -> None:
        super().__init__()
        self.answered = True
        self._chosen = Chosen()
        self.text = label(wrap=True, size=1.05)
        self.head_count = field(_("Head-count"), width=90)
        self.head_count.setMaxLength(_MOST_DIGITS)
        self.head_count.textEdited.connect(self._type)
        self._later = button(_("Set it later"), self._put_off)
        self.fault = label(kind="error")
        answer = row(label(_("Head-count")), self.head_count, self._later, self.fault, STRETCH)
        self.setLayout(column(holder(column(self.text, answer, margin=10), "warning")))

    def _type(self, text: str) -> None:
        head_count = int(text) if text.strip().isdecimal() else None
        self.decided.emit(replace(self._chosen, head_count=head_count))

    def _put_off(self) -> None:
        self.head_count.clear()
        self.decided.emit(replace(self._chosen, head_count=None, head_count_later=True))

    def show_job(self, job: ImportJob) -> None:
        self._chosen = job.chosen
        uncounted = job.plan.uncounted if job.plan else []
        self.setVisible(bool(uncounted))
        names = ", ".join(dict.fromkeys(each.subject.name for each in uncounted))
        text = _("{names}: ranks need a head-count to give grades. How many students were ranked?")
        self.text.setText(text.format(names=names))
        least = max((each.least for each in uncounted), default=0)
        typed = job.chosen.head_count
        self.fault.setText("")
        if typed is None:
            self.answered = not uncounted or job.chosen.head_count_later
        else:
            self.answered = typed >= least
            if not self.answered:
                self.fault.setText(_("These ranks need at least {count:,}.").format(count=least))
        if not self.head_count.hasFocus():
            self.head_count.setText("" if typed is None else str(typed))
        self._later.setVisible(not self.answered)
