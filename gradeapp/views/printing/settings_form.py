"""The print dialog's fields. Each kind of page shows only those that it uses."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPlainTextEdit, QWidget

from gradeapp.engine.grades.paperwork import Paperwork
from gradeapp.engine.identity import tidy
from gradeapp.i18n import _
from gradeapp.reports.pages import marks, school, slips
from gradeapp.reports.pages.kind import Material, Setting
from gradeapp.views.widgets.controls import Choice, ElidedLabel, check_box, column, field, form, holder, label
from gradeapp.views.widgets.preferences import preference, set_preference
from gradeapp.wording.people import student_label

_CLASSES_ACROSS = 2
_CLASSES_LISTED = 200
_WIDEST_CLASS_TITLE = 96
_LINES_SHOWN = 3
_PART_PREFERENCE = "print/part"
_RANKS_PREFERENCE = "print/ranks"
_YES = "yes"


class TextBox(QPlainTextEdit):
    finished = Signal()

    def __init__(self, name: str, text: str = "", lines: int = _LINES_SHOWN) -> None:
        super().__init__()
        self.setPlainText(text)
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.setFixedHeight(self.fontMetrics().lineSpacing() * lines + 14)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.finished.emit()


class SettingsForm(QWidget):
    changed = Signal()
    finished = Signal()  # the user has left a field whose text the document keeps

    def __init__(self, material: Material, leading: Sequence[QWidget]) -> None:
        """`leading` are the fields that every kind of page has."""
        super().__init__()
        self._material = material
        self._term = material.term
        self.paperwork = material.paperwork
        self._noted_student: int | None = None

        subjects = [(self._term.subjects[key].name, key) for key in marks.subjects_with_marks(self._term)]
        self.subject = Choice[int | None](_("Subject"), [(_("All subjects"), None), *subjects])
        self.marks = self._marks_choice()
        self.ranks = check_box(_("Show ranks"), preference(_RANKS_PREFERENCE) == _YES)
        # Never remembered: the notes are private, so each printing has to ask for them.
        self.teachers_notes = check_box(_("With the teacher's notes"), checked=False)
        if material.records and material.records.is_private:
            self.teachers_notes.setEnabled(False)
        self.exam = field(_("Exam"), self.paperwork.exam, hint=_("Such as Midterm, or End of term"))
        self.date = field(_("Date"), self.paperwork.date, hint=school.date_text(Paperwork()))
        self.message = TextBox(_("Message to the home"), self.paperwork.message)
        self.note = TextBox(_("Note for the student"))
        self._note_title = ElidedLabel()
        self.teachers = self._teacher_fields()
        self._lay_out(leading)
        self._connect()

    def _marks_choice(self) -> Choice[str]:
        names = slips.exam_names(self._term)
        choice = Choice(_("Marks"), [(_("Marks so far"), ""), *((name, name) for name in names)])
        if preference(_PART_PREFERENCE) in names:
            choice.set_value(preference(_PART_PREFERENCE))
        return choice

    def _teacher_fields(self) -> dict[str, QLineEdit]:
        fields = {}
        for class_name in list(school.by_class(self._term, self._material.students))[:_CLASSES_LISTED]:
            name = f"{school.class_title(class_name)} {_('Homeroom teacher')}".strip()
            fields[class_name] = field(name, self.paperwork.teacher_of(class_name))
        return fields

    def _teachers_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(6)
        for at, (class_name, box) in enumerate(self.teachers.items()):
            line, place = divmod(at, _CLASSES_ACROSS)
            title = school.class_title(class_name)
            shown = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, _WIDEST_CLASS_TITLE)
            grid.addWidget(label(shown, "muted"), line, 2 * place)
            grid.addWidget(box, line, 2 * place + 1)
        return grid

    def _lay_out(self, leading: Sequence[QWidget]) -> None:
        self._rows: dict[Setting, QWidget] = {
            Setting.SUBJECT: self.subject,
            Setting.MARKS: self.marks,
            Setting.RANKS: self.ranks,
            Setting.EXAM: self.exam,
            Setting.DATE: self.date,
            Setting.TEACHERS_NOTES: self.teachers_notes,
        }
        self._sections = {
            Setting.HOMEROOMS: holder(column(label(_("Homeroom teacher")), self._teachers_grid(), spacing=4)),
            Setting.MESSAGE: holder(column(label(self.message.accessibleName()), self.message, spacing=4)),
            Setting.NOTE: holder(column(self._note_title, self.note, spacing=4)),
        }
        for choice in (self.subject, self.marks):
            choice.setSizeAdjustPolicy(choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._form = form(*((control.accessibleName(), control) for control in (*leading, *self._rows.values())))
        self.setLayout(column(self._form, *self._sections.values()))

    def _connect(self) -> None:
        self.subject.chosen.connect(self.changed)
        self.marks.chosen.connect(self._keep_options)
        self.ranks.toggled.connect(self._keep_options)
        self.teachers_notes.toggled.connect(self.changed)
        self.exam.textChanged.connect(self._take_texts)
        self.date.textChanged.connect(self._take_texts)
        self.message.textChanged.connect(self._take_texts)
        self.note.textChanged.connect(self._take_note)
        for class_name, box in self.teachers.items():
            box.textChanged.connect(partial(self._take_teacher, class_name))
        for line in (self.exam, self.date, *self.teachers.values()):
            line.editingFinished.connect(self.finished)
        self.message.finished.connect(self.finished)
        self.note.finished.connect(self.finished)

    def show_only(self, settings: Collection[Setting]) -> None:
        for setting, control in self._rows.items():
            self._form.setRowVisible(control, setting in settings)
        for setting, section in self._sections.items():
            section.setVisible(setting in settings)

    def show_note_of(self, student: int) -> None:
        if student == self._noted_student:
            return
        self._noted_student = student
        self._note_title.setText(_("Note for {student}").format(student=student_label(self._term, student)))
        with QSignalBlocker(self.note):
            self.note.setPlainText(self.paperwork.note_for(student))

    def material(self) -> Material:
        return replace(
            self._material,
            paperwork=self.paperwork,
            subject=self.subject.value(),
            part_name=self.marks.value(),
            with_ranks=self.ranks.isChecked(),
            with_teachers_notes=self.teachers_notes.isChecked(),
        )

    def _keep_options(self) -> None:
        set_preference(_PART_PREFERENCE, self.marks.value())
        set_preference(_RANKS_PREFERENCE, _YES if self.ranks.isChecked() else "")
        self.changed.emit()

    def _take_texts(self) -> None:
        message = self.message.toPlainText().strip()
        self._take(replace(self.paperwork, exam=tidy(self.exam.text()), date=tidy(self.date.text()), message=message))

    def _take_note(self) -> None:
        if self._noted_student is not None:
            self._take(self.paperwork.with_note(self._noted_student, self.note.toPlainText().strip()))

    def _take_teacher(self, class_name: str, text: str) -> None:
        self._take(self.paperwork.with_teacher(class_name, tidy(text)))

    def _take(self, paperwork: Paperwork) -> None:
        self.paperwork = paperwork
        self.changed.emit()
