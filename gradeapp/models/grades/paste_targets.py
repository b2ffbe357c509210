"""What the columns of a list of students are to the reader, and the table that a paste hands it."""

from dataclasses import dataclass

from gradeapp.reading.choices import Choices
from gradeapp.reading.grid import Row
from gradeapp.reading.roles import Role

FIELD_ROLES = {"id": Role.ID, "class_name": Role.CLASS, "number": Role.NUMBER, "name": Role.NAME}


@dataclass(frozen=True)
class Target:
    """A column after those that say who a student is."""

    title: str  # as the list shows it
    role: Role = Role.IGNORE
    heading: str = ""  # by which the reader finds the subject or the part
    subject: str = ""  # of a part


@dataclass(frozen=True)
class PastedTable:
    rows: list[Row]
    choices: Choices
