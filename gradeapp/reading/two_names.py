"""Headings that name both a subject and a part of it, such as 국어 수행평가 or Essay (History)."""

import re
from collections.abc import Iterator, Sequence
from unicodedata import normalize

from gradeapp.engine.grades.part_names import COURSEWORK
from gradeapp.engine.grades.subject import Subject
from gradeapp.reading.by_subject import part_named
from gradeapp.reading.destination import Destination
from gradeapp.reading.exams import full_exam_name
from gradeapp.reading.subject_names import SEPARATORS, KnownSubjects, without_separators

_LONGEST_HEADING = 120
_ONE_WORD = re.compile(r"\d\d|[A-Za-z]{2}")


def _halves(heading: str) -> Iterator[tuple[str, str]]:
    """In either order. Korean and Chinese need no space between the two."""
    for cut in range(1, len(heading)):
        if not _ONE_WORD.fullmatch(heading[cut - 1 : cut + 1]):
            yield heading[:cut], heading[cut:]
            yield heading[cut:], heading[:cut]


def _planned_part(subject: Subject, text: str) -> str:
    for part in subject.parts:
        if without_separators(part.name) == without_separators(text):
            return part.name
    alike = part_named(subject, without_separators(text))
    return alike.name if alike else ""


def _usual_part(text: str) -> str:
    """An exam or coursework, which no plan need list."""
    name = text.strip(SEPARATORS)
    return name if COURSEWORK.fullmatch(name) or full_exam_name(name) == name else ""


def place_named_by(heading: str, known: KnownSubjects, subjects: Sequence[Subject]) -> Destination | None:
    """None unless it can be read in just one way. A subject's own name is never taken apart."""
    if heading in known or len(heading) > _LONGEST_HEADING:
        return None
    planned = set()
    usual = set()
    for subject_text, part_text in _halves(normalize("NFC", heading)):
        name = known.named_by(subject_text)
        if not name or not without_separators(part_text):
            continue
        planned |= {(name, _planned_part(subject, part_text)) for subject in subjects if subject.name == name}
        usual.add((name, _usual_part(part_text)))
    for readings in (planned, usual):
        places = [Destination(subject=subject, part=part, replaces=True) for subject, part in readings if part]
        if places:
            return places[0] if len(places) == 1 else None
    return None
