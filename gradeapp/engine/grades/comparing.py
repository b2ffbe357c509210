"""Whose grade would differ under another rule or scale."""

from decimal import Decimal
from typing import NamedTuple

from gradeapp.engine.grades.cohort import Place, score_of
from gradeapp.engine.grades.marks import TypedRank
from gradeapp.engine.grades.outcome import typed_outcome
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.reviews import Move, moved
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.subject import Source, Subject
from gradeapp.engine.grades.term import Term


class ScoreMove(NamedTuple):
    """A move of everyone who has one score."""

    score: Decimal
    place: Place
    before: str
    after: str


def usual_rival(rule: Rule) -> Rule:
    """The rule to compare with first: the official one, or for that one the Suneung's."""
    if rule is Rule.NEIS:
        return Rule.SUNEUNG
    return Rule.NEIS


def students_moved_by(term: Term, key: int, other: Subject) -> list[Move]:
    """`other` is the subject as it might be set up."""
    if other.source is Source.RANKS:
        return _typed_ranks_moved_by(term, key, other)
    return moved(term.results(key), _results_as(term, key, other))


def scores_moved_by(term: Term, key: int, other: Subject) -> list[ScoreMove]:
    """For a frequency table, which lists no students."""
    own = term.results(key)
    theirs = _results_as(term, key, other)
    moves = []
    for score, place in own.cohort.places.items():
        move = ScoreMove(score=score_of(score), place=place, before=own.label_of(score), after=theirs.label_of(score))
        if move.before != move.after:
            moves.append(move)
    return moves


def _results_as(term: Term, key: int, other: Subject) -> Results:
    return Results(other, term.cells, term.notes.get(key, {}), term.students)


def _typed_ranks_moved_by(term: Term, key: int, other: Subject) -> list[Move]:
    own = term.subjects[key]
    ranks = term.cells.get(own.parts[0].key, {})
    moves = []
    for student, rank in sorted(ranks.items()):
        if isinstance(rank, TypedRank):
            before = typed_outcome(own, rank).label
            after = typed_outcome(other, rank).label
            if before != after:
                moves.append(Move(student=student, before=before, after=after))
    return moves
