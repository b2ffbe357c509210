"""The questions that the files of an import still ask, and answers that can be taken back."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from gradeapp.reading.choices import Choices
from gradeapp.reading.job import ImportJob
from gradeapp.reading.questions import Answer, Question


@dataclass(frozen=True)
class OpenQuestion:
    question: Question
    labels: list[str]  # of the sheet that raised it
    files: list[int]  # the places in the job of all that ask it


@dataclass(frozen=True)
class _Effect:
    before: Choices
    after: Choices


@dataclass(frozen=True)
class GivenAnswer:
    question: Question
    answer: Answer
    effects: Mapping[int, _Effect]  # by the file's place in the job


def _is_about_particular_rows(question: Question) -> bool:
    added = [answer.choices for answer in question.answers]
    return any(each.fixes or each.left_out or each.skipped_rows or each.kept_rows for each in added)


def _is_same(asked: OpenQuestion, question: Question, labels: list[str]) -> bool:
    """Files with one header ask the same thing, even where each quotes its own figures."""
    if asked.question.key != question.key or asked.question.answers != question.answers:
        return False
    if _is_about_particular_rows(question):
        return False
    return asked.question.text == question.text or (any(labels) and asked.labels == labels)


def open_questions(job: ImportJob) -> list[OpenQuestion]:
    found: list[OpenQuestion] = []
    for place, item in enumerate(job.items):
        for sheet in item.sheets:
            for question in sheet.questions:
                same = next((asked for asked in found if _is_same(asked, question, sheet.labels)), None)
                if same is None:
                    found.append(OpenQuestion(question, labels=sheet.labels, files=[place]))
                elif place not in same.files:
                    same.files.append(place)
    return found


def _restored_mapping(now: Mapping[Any, Any], before: Mapping[Any, Any], after: Mapping[Any, Any]) -> dict[Any, Any]:
    restored = {}
    for key, value in now.items():
        if key not in after or after[key] != value:
            restored[key] = value
        elif key in before:
            restored[key] = before[key]
    return restored


def _without(choices: Choices, effect: _Effect) -> Choices:
    """What the user has chosen by hand since the answer stays."""
    changes: dict[str, Any] = {}
    for each in fields(choices):
        now = getattr(choices, each.name)
        before = getattr(effect.before, each.name)
        after = getattr(effect.after, each.name)
        if isinstance(now, Mapping):
            changes[each.name] = _restored_mapping(now, before, after)
        elif isinstance(now, frozenset):
            changes[each.name] = now - (after - before)
        elif now == after:
            changes[each.name] = before
    return replace(choices, **changes)


def _with_choices(job: ImportJob, place: int, choices: Choices) -> ImportJob:
    return job.with_item(place, job.items[place].choosing(**vars(choices)))


class Answers:
    """Those given so far, oldest first. Each change gives the job that is to be worked out again."""

    def __init__(self) -> None:
        self.given: list[GivenAnswer] = []

    def give(self, job: ImportJob, asked: OpenQuestion, answer: Answer) -> ImportJob:
        effects = {}
        for place in asked.files:
            before = job.items[place].choices
            effects[place] = _Effect(before=before, after=asked.question.answered(before, answer))
            job = _with_choices(job, place, effects[place].after)
        self.given.append(GivenAnswer(asked.question, answer=answer, effects=effects))
        return job

    def take_back_last(self, job: ImportJob) -> ImportJob:
        for place, effect in self.given.pop().effects.items():
            job = _with_choices(job, place, _without(job.items[place].choices, effect))
        return job

    def take_back_for(self, job: ImportJob, place: int) -> ImportJob:
        """All that were given for one file."""
        kept: list[GivenAnswer] = []
        for given in reversed(self.given):
            others = dict(given.effects)
            if place in others:
                job = _with_choices(job, place, _without(job.items[place].choices, others.pop(place)))
            if others:
                kept.insert(0, replace(given, effects=others))
        self.given = kept
        return job
