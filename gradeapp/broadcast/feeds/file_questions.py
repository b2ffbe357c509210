"""A score file's questions on the console, and its reading by the answers that the document keeps."""

import json
from collections.abc import Mapping
from dataclasses import fields

from gradeapp.broadcast.feeds.feed import FeedAnswer, FeedQuestion, FeedSource
from gradeapp.reading.choices import Choices
from gradeapp.reading.contest.groups import GROUP_QUESTION
from gradeapp.reading.contest.known_rules import KnownRules
from gradeapp.reading.entrants import read_field
from gradeapp.reading.grid import LoadedFile
from gradeapp.reading.questions import Answer, Question
from gradeapp.reading.table import Reading


def _answer_key(answer: Answer) -> str:
    """What it chooses, since its words change with the language and its position with the file."""
    chosen = {}
    unchosen = Choices()
    for name in (each.name for each in fields(Choices)):
        value = getattr(answer.choices, name)
        if value == getattr(unchosen, name):
            continue
        if isinstance(value, Mapping):
            value = sorted(value.items())
        elif isinstance(value, frozenset):
            value = sorted(value)
        chosen[name] = value
    return json.dumps(chosen, default=str, sort_keys=True, ensure_ascii=False)


def _with_answers(choices: Choices, questions: list[Question], answers: Mapping[str, str]) -> Choices:
    for question in questions:
        for answer in question.answers:
            if _answer_key(answer) == answers.get(question.key):
                choices = question.answered(choices, answer)
    return choices


def read_answered(loaded: LoadedFile, choices: Choices, source: FeedSource) -> Reading:
    """An answer counts only while the file raises its question, so none lands on a row that has since moved."""
    # A file that grows may hold one division so far. It is better asked about now than in the middle of the show.
    rules = KnownRules(
        awards=source.rules, keeps_other_figures=False, has_other_lists=True, group_names=source.group_names
    )
    while True:
        reading = read_field(loaded, choices, source.column, rules=rules).reading
        answered = _with_answers(choices, reading.questions, source.answers)
        if answered == choices:
            return reading
        choices = answered


def open_question(reading: Reading) -> FeedQuestion | None:
    """One odd mark does not hold up a show: an early leader's score looks just like one."""
    for question in reading.questions:
        if question.stops_commands or question.key == GROUP_QUESTION:
            answers = tuple(map(_on_console, question.answers))
            return FeedQuestion(key=question.key, text=question.text, answers=answers)
    return None


def _on_console(answer: Answer) -> FeedAnswer:
    return FeedAnswer(key=_answer_key(answer), text=answer.text, column=answer.choices.score_column)
