"""Which exam a column of scores is: one that its subject has already, or another."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from unicodedata import normalize

from gradeapp.engine.grades.marks import Cell
from gradeapp.engine.grades.subject import Part

_MIDTERM = "중간|mid-?term|期中"
_FINAL = "기말|final|期末"
_EXAM = re.compile(rf"{_MIDTERM}|{_FINAL}|\d+\s*[차회]", re.IGNORECASE)
_ENOUGH_TO_TELL = 5
_COMPARED = 2000
_ALIKE_IF_NAMESAKES = Fraction(1, 2)
_ALIKE_WHATEVER_THE_NAME = Fraction(4, 5)


def exam_named_in(text: str) -> str:
    return next(iter(_EXAM.findall(normalize("NFC", text))), "")  # macOS takes Hangul apart in file names


def place_in_term(exam: str) -> int:
    """Midterms and numbered exams, then finals, then coursework."""
    if re.search(_FINAL, exam, re.IGNORECASE):
        return 1
    if _EXAM.search(exam):
        return 0
    return 2


def _likeness(held: Mapping[int, Cell], cells: Mapping[int, Cell]) -> Fraction | None:
    """Cohen's kappa of the marks in both, since in coursework many agree by chance. None where they cannot tell."""
    old_marks: Counter[Decimal] = Counter()
    new_marks: Counter[Decimal] = Counter()
    compared = same = 0
    for student, new in cells.items():
        old = held.get(student)
        if isinstance(old, Decimal) and isinstance(new, Decimal):
            old_marks[old] += 1
            new_marks[new] += 1
            same += old == new
            compared += 1
        if compared == _COMPARED:
            break
    if compared < _ENOUGH_TO_TELL:
        return None
    by_chance = Fraction(sum(count * new_marks[mark] for mark, count in old_marks.items()), compared)
    if by_chance == compared:
        return None
    return (same - by_chance) / (compared - by_chance)


def likely_corrected(
    parts: Sequence[Part], namesake: Part | None, held: Mapping[int, Mapping[int, Cell]], cells: Mapping[int, Cell]
) -> Part | None:
    """A corrected file leaves most marks as they were. A name alone never overwrites: exams share them."""
    likeness = {}
    for part in parts:
        found = _likeness(held.get(part.key, {}), cells)
        if found is not None:
            likeness[part] = found
    if namesake and (namesake not in likeness or likeness[namesake] >= _ALIKE_IF_NAMESAKES):
        return namesake
    alike = [part for part in likeness if likeness[part] >= _ALIKE_WHATEVER_THE_NAME]
    return max(alike, key=likeness.__getitem__, default=None)
