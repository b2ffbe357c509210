"""What the two lists of one subject share."""

from PySide6.QtCore import QObject

from gradeapp.engine.grades.results import Results
from gradeapp.models.grades.students import StudentTable
from gradeapp.models.session import Session


class SubjectTable(StudentTable):
    """It keeps the results that it shows, so it can still be painted while its subject is being removed."""

    def __init__(self, session: Session, key: int, parent: QObject | None = None) -> None:
        super().__init__(session, parent)
        self.key = key
        self.results: Results = self.term.results(key)
