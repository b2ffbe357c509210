"""Asking who is to join a subject."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.enrolling import AlreadyEnrolledError, enrol
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.identity import tidy
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import field, form
from gradeapp.views.widgets.dialogs import Dialog
from gradeapp.wording.people import FIELDS, field_title, student_label


class AddStudentDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, key: int, then: Callable[[int], object]) -> None:
        super().__init__(parent, _("Add student"))
        self._session = session
        self._key = key
        self._then = then
        self.boxes = {name: field(field_title(name)) for name in FIELDS}
        rows = [(box.accessibleName(), box) for box in self.boxes.values()]
        self.set_body(form(*rows), _("Add"))
        self.boxes["name"].setFocus()
        self.setMinimumWidth(340)

    def _student(self) -> Student:
        texts = {name: tidy(box.text()) for name, box in self.boxes.items()}
        return Student(id=texts["id"], name=texts["name"], class_name=texts["class_name"], number=texts["number"])

    def apply(self) -> bool:
        term = self._session.term
        try:
            admission = enrol(term, self._key, self._student())
        except AlreadyEnrolledError as error:
            message = _("{student} is already in this subject.")
            raise InputError(message.format(student=student_label(term, error.student))) from None
        if not self._session.edit(admission.edit):
            return False
        self.accepted.connect(lambda: self._then(admission.student))
        return True
