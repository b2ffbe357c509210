"""Which exam a column of scores is: one that its subject has already, or another."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import islice

from gradeapp.engine.records import Cell, Part

_MIDTERM, _FINAL = "중간|mid-?term|期中", "기말|final|期末"
_EXAM = re.compile(rf"{_MIDTERM}|{_FINAL}|\d\s*[차회]", re.IGNORECASE)
_ENOUGH_TO_TELL = 5
_COMPARED = 2000


def exam_named_in(text: str) -> str:
    return next(iter(_EXAM.findall(text)), "")


def place_in_term(exam: str) -> int:
    """Midterms and numbered exams, then finals, then coursework."""
    return 1 if re.search(_FINAL, exam, re.IGNORECASE) else 0 if _EXAM.search(exam) else 2


def _agreement(held: Mapping[int, Cell], cells: Mapping[int, Cell]) -> tuple[int, int]:
    """Of the students with a mark in both: how many have the same, and how many there are."""
    pairs = ((held.get(student), cell) for student, cell in cells.items())
    marks = list(islice(((a, b) for a, b in pairs if isinstance(a, Decimal) and isinstance(b, Decimal)), _COMPARED))
    return sum(a == b for a, b in marks), len(marks)


def likely_corrected(
    parts: Sequence[Part], held: Mapping[int, Mapping[int, Cell]], exam: str, cells: Mapping[int, Cell]
) -> Part | None:
    """A corrected file leaves most marks as they were. Two exams that both have a name are not the same one."""
    found = {part: _agreement(held.get(part.key, {}), cells) for part in parts if not (exam and part.name)}
    for part, (same, shared) in sorted(found.items(), key=lambda item: -item[1][0]):
        if (same and 2 * same >= shared) or (len(parts) == 1 and shared < _ENOUGH_TO_TELL):
            return part
    return None
