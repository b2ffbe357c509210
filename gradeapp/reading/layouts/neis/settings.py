"""How a school graded its subjects, as their finished results show it."""

from collections.abc import Sequence
from typing import Any

from gradeapp.engine.grades.participation import Given
from gradeapp.engine.grades.rules import Rule, ladder
from gradeapp.engine.grades.scales import FIVE, FIVE_LEVELS, NINE, THREE_LEVELS, Scale
from gradeapp.engine.grades.subject import Grading
from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.questions import Answer, Question
from gradeapp.reading.table import MarkColumn, SheetReading
from gradeapp.reading.vocabulary import bare

_ON_THREE_LEVELS = ("체육", "예술", "과학탐구실험")


def _graded(columns: Sequence[MarkColumn]) -> list[Given]:
    graded = []
    for column in columns:
        graded += [given for given in column.given.values() if given.grade.isdecimal()]
    return graded


def _follows_from_rank(given: Given, scale: Scale) -> bool:
    place = given.place
    if place is None:
        return False
    return scale.labels[ladder(Rule.NEIS, scale, place.size).index(place.rank, place.tied)] == given.grade


def _scale_of(graded: Sequence[Given]) -> Scale:
    """Without ranks to go by: only the nine-grade curriculum prints deviations."""
    if any(given.grade not in FIVE.labels for given in graded):
        return NINE
    fit_nine = sum(_follows_from_rank(given, NINE) for given in graded)
    fit_five = sum(_follows_from_rank(given, FIVE) for given in graded)
    if fit_nine != fit_five:
        return NINE if fit_nine > fit_five else FIVE
    return NINE if any(given.deviation for given in graded) else FIVE


def _has_three_levels(column: MarkColumn, scale: Scale) -> bool:
    if any(given.achievement in ("D", "E") for given in column.given.values()):
        return False
    names = bare(column.settings.get("group", "") + column.name)
    has_scores = any(given.score is not None for given in column.given.values())
    return scale == NINE or not has_scores or any(word in names for word in _ON_THREE_LEVELS)


def _grading_of(column: MarkColumn, scale: Scale) -> dict[str, Any]:
    results = column.given.values()
    if any(given.grade.isdecimal() or given.standing for given in results):
        return {}
    if any("P" in (given.achievement, given.grade) for given in results):
        return {"grading": Grading.PASS_FAIL}
    levels = THREE_LEVELS if _has_three_levels(column, scale) else FIVE_LEVELS
    return {"grading": Grading.ACHIEVEMENT, "levels": levels}


def state_settings(columns: Sequence[MarkColumn]) -> None:
    """Give each subject its rule, scale and kind of grading. The scale belongs to the term."""
    for term in {column.term for column in columns}:
        of_term = [column for column in columns if column.term == term]
        graded = _graded(of_term)
        scale = _scale_of(graded or _graded(columns))
        for column in of_term:
            if column.given or graded:
                column.settings |= {"rule": Rule.NEIS, "scale": scale}
            if column.given:
                column.settings |= _grading_of(column, scale)


def compare_grades_with_ranks(columns: Sequence[MarkColumn], reading: SheetReading, choices: Choices) -> None:
    ranked = [given for given in _graded(columns) if given.standing]
    if not ranked or choices.ignore_ranks:
        return
    scale = _scale_of(ranked)
    agreeing = sum(_follows_from_rank(given, scale) for given in ranked)
    if agreeing == len(ranked):
        text = _("{agreeing:,} of {count:,} grades follow from their ranks.")
        reading.agreements.append(text.format(agreeing=agreeing, count=len(ranked)))
        return
    text = _("Only {agreeing:,} of {count:,} grades follow from their ranks. Keep them as the file gives them?")
    question = Question(
        key=f"given grades {reading.sheet.name}",
        text=text.format(agreeing=agreeing, count=len(ranked)),
        answers=(Answer(_("Keep them as given")),),
        stops_commands=False,
    )
    reading.ask(question, choices)
