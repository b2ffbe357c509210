"""Which exam a column of scores is: one that its subject has already, or another."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from unicodedata import normalize

from gradeapp.engine.grades.marks import Cell
from gradeapp.engine.grades.subject import Part

_MIDTERM, _FINAL = "중간|mid-?term|期中", "기말|final|期末"
_EXAM = re.compile(rf"{_MIDTERM}|{_FINAL}|\d+\s*[차회]", re.IGNORECASE)
_ENOUGH_TO_TELL = 5
_COMPARED = 2000


def exam_named_in(text: str) -> str:
    return next(iter(_EXAM.findall(normalize("NFC", text))), "")  # macOS takes Hangul apart in file names


def place_in_term(exam: str) -> int:
    """Midterms and numbered exams, then finals, then coursework."""
    return 1 if re.search(_FINAL, exam, re.IGNORECASE) else 0 if _EXAM.search(exam) else 2


def _likeness(held: Mapping[int, Cell], cells: Mapping[int, Cell]) -> Fraction | None:
    """Cohen's kappa of the marks in both, since in coursework many agree by chance. None where they cannot tell."""
    pairs = ((held.get(student), cell) for student, cell in cells.items())
    marks = list(islice(((a, b) for a, b in pairs if isinstance(a, Decimal) and isinstance(b, Decimal)), _COMPARED))
    if len(marks) < _ENOUGH_TO_TELL:
        return None
    old, new = (Counter(side) for side in zip(*marks, strict=True))
    by_chance = Fraction(sum(count * new[mark] for mark, count in old.items()), len(marks))
    same = sum(a == b for a, b in marks)
    return (same - by_chance) / (len(marks) - by_chance) if by_chance < len(marks) else None


def likely_corrected(
    parts: Sequence[Part], namesake: Part | None, held: Mapping[int, Mapping[int, Cell]], cells: Mapping[int, Cell]
) -> Part | None:
    """A corrected file leaves most marks as they were. A name alone never overwrites: exams share them."""
    found = {part: _likeness(held.get(part.key, {}), cells) for part in parts}
    own = found.get(namesake) if namesake else None
    if namesake and (own is None or own >= Fraction(1, 2)):
        return namesake
    best = max(found, key=lambda part: found[part] or 0, default=None)
    return best if best and (found[best] or 0) >= Fraction(4, 5) else None
