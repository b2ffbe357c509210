"""Questions to ask of a subject's results before they go out."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from gradeapp.engine.grades.cohort import Key, score_of
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.statistics import Statistics


class Move(NamedTuple):
    student: int
    before: str
    after: str


def _label(results: Results, student: int) -> str:
    outcome = results.outcome(student)
    return outcome.label if outcome else ""


def moved(before: Results, after: Results) -> list[Move]:
    """Everyone whose grade differs, with "" for having none."""
    known = before.cohort.places
    steady = {key for key in after.cohort.places if key in known and before.label_of(key) == after.label_of(key)}
    earlier = before.keys.get
    suspects = {student for student, key in after.keys.items() if key not in steady or earlier(student) != key}
    if len(before.keys) != len(after.keys) or not suspects <= before.keys.keys():
        suspects |= before.keys.keys() - after.keys.keys()
    suspects.update(before.not_completed, after.not_completed, before.given, after.given)
    moves = (Move(student, _label(before, student), _label(after, student)) for student in sorted(suspects))
    return [move for move in moves if move.before != move.after]


class Boundary(NamedTuple):
    """The two keys either side of a change of grade, or one tie that lies across a boundary."""

    keys: tuple[Key, ...]
    straddles: bool


def boundaries(results: Results) -> list[Boundary]:
    cohort, found = results.cohort, []
    for (key, place), (below, next_place) in pairwise([*cohort.places.items(), (None, None)]):
        if key is not None and place and not cohort.cuts and cohort.ladder.straddles(place.rank, place.tied):
            found.append(Boundary((key,), True))
        if key is not None and below is not None and place and next_place and place.grade != next_place.grade:
            found.append(Boundary((key, below), False))
    return found


class ClassFigures(NamedTuple):
    name: str
    statistics: Statistics
    grades: list[int]


def by_class(results: Results, students: Mapping[int, Student]) -> list[ClassFigures]:
    keys: dict[str, Counter[Key]] = {}
    for student, key in results.keys.items():
        if student in students and student not in results.not_completed:
            keys.setdefault(students[student].class_name, Counter())[key] += 1
    found = []
    for name in sorted(keys, key=lambda name: (len(name), name)):
        scores, grades = Counter[Decimal](), [0] * len(results.cohort.labels)
        for key, count in keys[name].items():
            scores[score_of(key)] += count
            grades[results.cohort.places[key].grade] += count
        found.append(ClassFigures(name, Statistics(scores), grades))
    return found
