"""The preview's questions, one at a time, and the last answer with the way to take it back."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from gradeapp.i18n import _, ngettext
from gradeapp.models.importing.answers import GivenAnswer, OpenQuestion
from gradeapp.reading.job import ImportFile
from gradeapp.views.widgets.controls import STRETCH, ElidedLabel, button, column, holder, label, row

_ANSWERS_WIDTH = 820  # what the narrowest preview has room for
_SPACING = 6


def _about(asked: OpenQuestion, others: int, files: Sequence[ImportFile]) -> str:
    pieces = []
    if len(asked.files) > 1:
        count = len(asked.files)
        text = ngettext("The answer is for {count} file", "The answer is for {count} files", count)
        pieces.append(text.format(count=count))
    elif len(files) > 1:
        pieces.append(files[asked.files[0]].name)
    if others:
        pieces.append(ngettext("{count} more question", "{count} more questions", others).format(count=others))
    return " · ".join(pieces)


def buttons_in_a_line(buttons: Sequence[QPushButton]) -> int:
    widths = [each.sizeHint().width() + _SPACING for each in buttons]
    if sum(widths) <= _ANSWERS_WIDTH:
        return len(buttons)
    return max(1, _ANSWERS_WIDTH // max(widths))


class QuestionCard(QWidget):
    answered = Signal(object, object)  # the OpenQuestion and its Answer
    take_back_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.asked: OpenQuestion | None = None
        self.buttons: list[QPushButton] = []
        self.text = label(wrap=True, size=1.05)
        self.about = ElidedLabel(kind="muted")
        self.last_answer = ElidedLabel(kind="muted")
        self.take_back = button(_("Take back the answer"), self.take_back_wanted.emit)
        self._answers = QGridLayout()
        self._answers.setSpacing(_SPACING)
        asking = column(self.text, self.about, row(self._answers, STRETCH), spacing=_SPACING, margin=10)
        self._asking = holder(asking, "warning")
        self._answered = holder(row((self.last_answer, 1), self.take_back))
        self.setLayout(column(self._asking, self._answered, spacing=_SPACING))

    def show_questions(
        self, questions: Sequence[OpenQuestion], given: Sequence[GivenAnswer], files: Sequence[ImportFile]
    ) -> None:
        asked = next(iter(questions), None)
        if asked != self.asked:
            self.asked = asked
            self._show_answers()
        if asked:
            self.text.setText(asked.question.text)
            self.about.setText(_about(asked, others=len(questions) - 1, files=files))
            self.about.setVisible(bool(self.about.text()))
        if given:
            self.last_answer.setText(f"✓ {given[-1].answer.text} — {given[-1].question.text}")
        self._asking.setVisible(asked is not None)
        self._answered.setVisible(bool(given))
        self.setVisible(bool(asked or given))

    def _show_answers(self) -> None:
        for old in self.buttons:
            self._answers.removeWidget(old)
            old.hide()
            old.deleteLater()
        self.buttons = []
        if self.asked is None:
            return
        for answer in self.asked.question.answers:
            made = button(answer.text, partial(self.answered.emit, self.asked, answer))
            made.setAutoDefault(True)  # so that Enter presses the one that has the focus
            made.setAccessibleDescription(self.asked.question.text)
            self.buttons.append(made)
        self.buttons[0].setProperty("kind", "primary")
        in_a_line = buttons_in_a_line(self.buttons)
        for place, made in enumerate(self.buttons):
            line, position = divmod(place, in_a_line)
            self._answers.addWidget(made, line, position)
            made.show()
