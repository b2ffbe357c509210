"""The results and settings that a finished sheet reports beside its marks, and the subject that each is about."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from gradeapp.engine.grades.absences import NOT_COMPLETED
from gradeapp.engine.grades.marks import TypedRank
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import Cuts, Scale
from gradeapp.engine.grades.subject import Grading
from gradeapp.engine.grades.typed_ranks import rank_text, split_rank, split_rank_beside
from gradeapp.engine.identity import folded
from gradeapp.engine.numbers import parse_number
from gradeapp.reading.layouts.rank_headings import SCHOOL_RANK, rank_role
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.layouts.values import as_text
from gradeapp.reading.roles import REPORTED, Role
from gradeapp.reading.table import MarkColumn
from gradeapp.reading.vocabulary import bare, is_average, subject_in

SETTINGS = (Role.RULE, Role.SCALE, Role.CREDITS)
_NOT_COMPLETED = NOT_COMPLETED | {"notcompleted", "未修完"}
_ESTIMATE = re.compile(r"(?:Estimate|예상|预估) \((\d{1,2}(?:\.\d+)?)%\)$")  # as an export writes it


def attach_reports(section: Section, roles: dict[int, Role], columns: dict[int, MarkColumn]) -> None:
    """`columns` are the marks, by their place in the sheet."""
    for at, role in roles.items():
        if at in columns or role not in {*REPORTED, *SETTINGS, Role.REMARK}:
            continue
        if owner := _owner(section, at, columns):
            texts = as_text(section.column(at), unwrap=True)
            if role is Role.RANK:
                _attach_ranks(owner, rank_role(section.header.labels[at].text), texts)
            else:
                _attach(owner, role, texts)


def _owner(section: Section, at: int, columns: dict[int, MarkColumn]) -> MarkColumn | None:
    """The subject that a column of ranks, grades or settings is about. Beside several, it is about their sum."""
    label = section.header.labels[at]
    about = bare(label.group or subject_in(label.name))
    if named := _named(section, about, columns):
        return named
    followed = columns.get(section.follows.get(at, -1))
    if followed and not _having(columns, Role.PART):
        return followed
    if label.group or (about and not _says_among_whom(label.name)):
        return None
    return _only_subject(columns) or _subject_before(section, at, columns) or _sum(columns)


def _having(columns: dict[int, MarkColumn], *roles: Role) -> list[MarkColumn]:
    return [column for column in columns.values() if column.role in roles]


def _only_subject(columns: dict[int, MarkColumn]) -> MarkColumn | None:
    """Parts are one subject, for which the first of them stands."""
    subjects = _having(columns, Role.SCORE, Role.RANK) + _having(columns, Role.PART)[:1]
    return subjects[0] if len(subjects) == 1 else None


def _sum(columns: dict[int, MarkColumn]) -> MarkColumn | None:
    return next((column for column in _having(columns, Role.TOTAL) if not is_average(column.name)), None)


def _says_among_whom(heading: str) -> bool:
    """The 반 of 반 석차 and the School of School rank are no subjects."""
    return rank_role(heading) is not Role.RANK or bool(re.fullmatch(SCHOOL_RANK, heading, re.IGNORECASE))


def _named(section: Section, about: str, columns: dict[int, MarkColumn]) -> MarkColumn | None:
    if not about:
        return None
    for at, column in columns.items():
        if about in (bare(column.name), bare(section.header.labels[at].group)):
            return column
    return None


def _subject_before(section: Section, at: int, columns: dict[int, MarkColumn]) -> MarkColumn | None:
    """Where the same heading comes after each subject."""
    words = [bare(label.name) for label in section.header.labels]
    before = max((place for place in columns if place < at), default=None)
    if words.count(words[at]) > 1 and before is not None and columns[before].role in (Role.SCORE, Role.RANK):
        return columns[before]
    return None


def _by_place(texts: list[str]) -> dict[int, str]:
    return {place: text for place, text in enumerate(texts, 1) if text}


def _attach(column: MarkColumn, role: Role, texts: list[str]) -> None:
    if role in SETTINGS:
        column.settings |= stated_settings(role, texts)
    elif role is Role.REMARK:
        remarks = _by_place(texts).items()
        column.not_completed = {place for place, text in remarks if folded(text.partition(";")[0]) in _NOT_COMPLETED}
        _keep_as_estimate(column, texts)
    else:
        column.reported[role] = _by_place(texts)


def _keep_as_estimate(column: MarkColumn, remarks: list[str]) -> None:
    """Totals earned over part of a term are out of that part's weight, and not out of 100."""
    matches = filter(None, map(_ESTIMATE.search, set(remarks)))
    weights = {parse_number(match[1]) for match in matches}
    if len(weights) == 1 and column.role is Role.SCORE and column.maximum is None:
        column.weight = column.maximum = weights.pop()


def _attach_ranks(column: MarkColumn, role: Role, texts: list[str]) -> None:
    """Of two columns whose headings do not tell them apart, the ranks that run further are those in the school."""
    ranks = _by_place(texts)
    if role is not Role.RANK or Role.RANK not in column.reported:
        column.reported[role] = ranks
        return
    narrower, wider = sorted((column.reported[Role.RANK], ranks), key=last_rank)
    column.reported[Role.RANK] = wider
    column.reported.setdefault(Role.CLASS_RANK, narrower)


def last_rank(texts: Mapping[int, str]) -> int:
    pieces = filter(None, map(split_rank, set(texts.values())))
    return max((piece.rank or 0 for piece in pieces), default=0)


def stated_settings(role: Role, texts: Iterable[str]) -> dict[str, Any]:
    """The subject's credits, rule or scale, where a whole column agrees on one that the app knows."""
    distinct = set(texts) - {""}
    if len(distinct) == 1:
        with suppress(ValueError):
            return _setting(role, distinct.pop())
    return {}


def _setting(role: Role, text: str) -> dict[str, Any]:
    if role is Role.CREDITS:
        return {"credits": abs(parse_number(text))}
    if role is Role.RULE and text in tuple(Rule):
        return {"rule": Rule(text)}
    if role is Role.RULE:
        return {"grading": Grading(text)}
    if "≥" in text:
        return {"cuts": Cuts.parse(text)}
    return {"scale": Scale.parse(text)}


def complete_ranks(column: MarkColumn) -> None:
    """Join each rank with the number tied and the head-count from the columns beside it."""
    tied = column.reported.get(Role.TIED, {})
    sizes = column.reported.get(Role.HEAD_COUNT, {})
    pieces = {}
    for place, cell in column.cells.items():
        assert isinstance(cell, TypedRank)
        pieces[place] = split_rank_beside(cell.text, tied.get(place, ""), sizes.get(place, ""))
    stated_sizes = {own.size for own in pieces.values()}
    if len(stated_sizes) == 1 and (size := stated_sizes.pop()):
        column.settings["head_count"] = size
    for place, own in pieces.items():
        column.cells[place] = TypedRank(rank_text(own, column.settings.get("head_count")))
