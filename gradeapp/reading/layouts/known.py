"""What a layout knows about a table that column roles can describe. It overrides headings and values alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gradeapp.reading.grid import Sheet
from gradeapp.reading.labels import Label
from gradeapp.reading.roles import Role


@dataclass(frozen=True)
class KnownTable:
    """Whatever it leaves out is worked out from the cells."""

    name: str = ""
    neis: bool = False
    from_examiners: bool = False  # its grades were worked out among everyone who sat the exam
    header_row: int | None = None
    roles: Mapping[int, Role] = field(default_factory=dict)
    labels: Mapping[int, Label] = field(default_factory=dict)
    skipped: Mapping[int, str] = field(default_factory=dict)  # the rows that are nobody, each with its reason
    id_prefix: str = ""  # put before every id, to keep a spreadsheet from dropping its zeros


def top_row(sheet: Sheet) -> tuple[int, list[str]]:
    """The first row of several cells, and its texts: the header of a program's export, under any title added to it."""
    for at, row in enumerate(sheet.rows[:10]):
        texts = [cell.strip() for cell in row]
        while texts and not texts[-1]:
            texts.pop()
        if sum(map(bool, texts)) > 2:
            return at, texts
    return 0, []
