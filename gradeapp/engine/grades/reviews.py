"""Questions to ask of a subject's results before they go out."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from decimal import Decimal
from enum import Enum, auto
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


def _may_have_moved(before: Results, after: Results) -> set[int]:
    """Whoever keeps a key that keeps its grade need not be looked at, and that is nearly everyone."""
    known = before.cohort.places
    steady = {key for key in after.cohort.places if key in known and before.label_of(key) == after.label_of(key)}
    earlier_key = before.keys.get
    suspects = {student for student, key in after.keys.items() if key not in steady or earlier_key(student) != key}
    same_students = len(before.keys) == len(after.keys) and suspects <= before.keys.keys()
    if not same_students:
        suspects |= before.keys.keys() - after.keys.keys()
    suspects.update(before.not_completed, after.not_completed, before.given, after.given)
    return suspects


def moved(before: Results, after: Results) -> list[Move]:
    """Everyone whose grade differs, with "" for having none."""
    moves = []
    for student in sorted(_may_have_moved(before, after)):
        move = Move(student=student, before=_label(before, student), after=_label(after, student))
        if move.before != move.after:
            moves.append(move)
    return moves


class Boundary(NamedTuple):
    """The two keys either side of a change of grade, or one tie that lies across a boundary."""

    keys: tuple[Key, ...]
    straddles: bool


def boundaries(results: Results) -> list[Boundary]:
    cohort = results.cohort
    found = []
    above: Key | None = None
    for key, place in cohort.places.items():
        if above is not None and cohort.places[above].grade != place.grade:
            found.append(Boundary(keys=(above, key), straddles=False))
        if not cohort.cuts and cohort.ladder.straddles(place.rank, place.tied):
            found.append(Boundary(keys=(key,), straddles=True))
        above = key
    return found


class Edge(Enum):
    """How a student stands to a boundary."""

    TIED_ACROSS = auto()
    LAST_IN_GRADE = auto()
    FIRST_IN_GRADE = auto()


class CloseCall(NamedTuple):
    student: int
    grade: str
    edges: list[Edge]


def close_calls(results: Results) -> list[CloseCall]:
    """The students whose grade one mark could change, best first."""
    edges: defaultdict[Key, list[Edge]] = defaultdict(list)
    for boundary in boundaries(results):
        if boundary.straddles:
            (tie,) = boundary.keys
            edges[tie].append(Edge.TIED_ACROSS)
        else:
            above, below = boundary.keys
            edges[above].append(Edge.LAST_IN_GRADE)
            edges[below].append(Edge.FIRST_IN_GRADE)
    near = {student: key for student, key in results.keys.items() if key in edges}
    calls = []
    for student in sorted(near, key=lambda student: (results.cohort.places[near[student]].rank, student)):
        key = near[student]
        calls.append(CloseCall(student=student, grade=results.label_of(key), edges=edges[key]))
    return calls


class ClassFigures(NamedTuple):
    name: str
    statistics: Statistics
    grades: list[int]  # how many students have each


def by_class(results: Results, students: Mapping[int, Student]) -> list[ClassFigures]:
    counts: defaultdict[str, Counter[Key]] = defaultdict(Counter)
    for student, key in results.keys.items():
        if student in students and student not in results.not_completed:
            counts[students[student].class_name][key] += 1
    # Shorter names first puts class 2 before class 10.
    names = sorted(counts, key=lambda name: (len(name), name))
    return [_class_figures(results, name, counts[name]) for name in names]


def _class_figures(results: Results, name: str, counts: Counter[Key]) -> ClassFigures:
    scores: Counter[Decimal] = Counter()
    grades = [0] * len(results.cohort.labels)
    for key, count in counts.items():
        scores[score_of(key)] += count
        grades[results.cohort.places[key].grade] += count
    return ClassFigures(name=name, statistics=Statistics(scores), grades=grades)
