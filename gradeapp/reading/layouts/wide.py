"""The columns of a table with a row per student, and the results that a finished sheet reports beside them."""

from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from typing import Any

from gradeapp.engine.grades.absences import NOT_COMPLETED
from gradeapp.engine.grades.marks import TypedRank
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import Cuts, Scale
from gradeapp.engine.grades.subject import Grading
from gradeapp.engine.grades.typed_ranks import split_rank_beside
from gradeapp.engine.identity import folded
from gradeapp.engine.naming import unused_name
from gradeapp.engine.numbers import parse_number
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.by_column import column_of
from gradeapp.reading.choices import Choices
from gradeapp.reading.grid import column_letter
from gradeapp.reading.layouts.column_roles import full_name, is_named
from gradeapp.reading.layouts.labels import Label
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.layouts.values import ColumnReader, as_text
from gradeapp.reading.roles import MARKS, REPORTED, Role
from gradeapp.reading.table import MarkColumn
from gradeapp.reading.vocabulary import bare, is_average, role_of, subject_in

_NOT_COMPLETED = NOT_COMPLETED | {"notcompleted", "未修完"}


def _maximum(section: Section, label: Label, choices: Choices) -> Decimal | None:
    """From the command line, the label, or Gradescope's column beside it."""
    for name, maximum in choices.maximums.items():
        if is_named(label, name):
            return maximum
    for column, other in enumerate(section.header.labels):
        if other.text == f"{label.text} - Max Points":
            with suppress(InputError, StopIteration):
                return parse_number(next(filter(None, column_of(section.grid, column)))) or None
    return label.maximum


def read_columns(section: Section, roles: dict[int, Role], values: ColumnReader, choices: Choices) -> list[MarkColumn]:
    labels, titles = section.header.labels, section.titles
    scored = [at for at, role in roles.items() if role in MARKS]
    as_ranks = [
        at for at, role in roles.items() if role is Role.RANK and _is_subject_of_ranks(labels[at], bool(scored))
    ]
    subjects = [at for at in scored if roles[at] is Role.SCORE] + as_ranks
    columns: dict[int, MarkColumn] = {}
    for at in sorted(scored + as_ranks):
        label, texts = labels[at], section.column(at)
        name = (label.group or subject_in(label.name) if at in as_ranks else "") or full_name(label)
        if subjects == [at] and (choices.subject or not name or role_of(name) in (Role.SCORE, Role.TOTAL, Role.RANK)):
            name = choices.subject or titles.subject or name or _("Score")
        name = name or _("Column {letter}").format(letter=column_letter(at))
        column = MarkColumn(
            unused_name(name, {c.name for c in columns.values()}), roles[at], label=label.text, index=at
        )
        column.weight, column.subject = label.weight, choices.subject or titles.subject
        credits = label.credits or (titles.credits if len(subjects) < 2 else None)
        column.settings = {"credits": credits} if credits else {}
        if at in as_ranks:
            column.cells = values.ranks(texts, section.rows, at, label.text)
            column.settings |= {"head_count": int(label.head_count)} if label.head_count else {}
        elif roles[at] is Role.TOTAL and not any(is_named(label, wanted) for wanted in choices.wanted):
            column.cells = values.quietly().marks(texts, section.rows, at, label.text)[0]
        else:
            maximum = _maximum(section, label, choices) or (titles.maximum if subjects == [at] else None)
            column.cells, column.maximum = values.marks(texts, section.rows, at, label.text, maximum)
        if label.weight and roles[at] is Role.SCORE and at not in choices.roles and not choices.wanted:
            column.role = Role.PART  # the weight came from a row under the header
        columns[at] = column
    for at, role in roles.items():
        if (
            at not in columns
            and role not in (Role.IGNORE, Role.NAME, Role.ID)
            and (owner := _owner(at, labels, columns))
        ):
            _attach(owner, role, section, at)
    for column in columns.values():
        if column.role is Role.RANK:
            complete_ranks(column)
    return list(columns.values())


def _is_subject_of_ranks(label: Label, has_scores: bool) -> bool:
    """Beside scores, a column headed Rank reports on them."""
    return not has_scores or role_of(label.name) is not Role.RANK


def _owner(at: int, labels: list[Label], columns: dict[int, MarkColumn]) -> MarkColumn | None:
    """The subject that a column of ranks, grades or settings is about. Beside several, it is about their sum."""
    about = bare(labels[at].group or subject_in(labels[at].name))
    subjects = {place: c for place, c in columns.items() if c.role in (Role.SCORE, Role.RANK)}
    named = [c for place, c in columns.items() if about and about in (bare(c.name), bare(labels[place].group))]
    if named or about:
        return next(iter(named), None)
    parts = [column for column in columns.values() if column.role is Role.PART]
    if len(subjects) + bool(parts) == 1:
        return next(iter([*subjects.values(), *parts]))
    twins = sum(bare(label.name) == bare(labels[at].name) for label in labels)
    before = max((place for place in columns if place < at), default=None)
    if twins > 1 and before in subjects:
        return subjects[before]
    return next((c for c in columns.values() if c.role is Role.TOTAL and not is_average(c.name)), None)


def _attach(column: MarkColumn, role: Role, section: Section, at: int) -> None:
    def texts() -> list[str]:
        return as_text(column_of(section.grid, at), unwrap=True)

    if role in REPORTED:
        column.reported[role] = {place: text for place, text in enumerate(texts(), 1) if text}
    elif role is Role.REMARK:
        words = (folded(text.partition(";")[0]) if text else "" for text in texts())
        column.not_completed = {place for place, word in enumerate(words, 1) if word in _NOT_COMPLETED}
    elif role in (Role.CREDITS, Role.RULE, Role.SCALE):
        column.settings |= stated_settings(role, texts())


def stated_settings(role: Role, texts: Iterable[str]) -> dict[str, Any]:
    """The subject's credits, rule or scale, where a whole column agrees on one that the app knows."""
    distinct = set(texts) - {""}
    text = distinct.pop() if len(distinct) == 1 else ""
    with suppress(ValueError):
        if role is Role.CREDITS:
            return {"credits": abs(parse_number(text))}
        if role is Role.RULE:
            return {"rule": Rule(text)} if text in tuple(Rule) else {"grading": Grading(text)}
        return {"cuts": Cuts.parse(text)} if "≥" in text else {"scale": Scale.parse(text)}
    return {}


def complete_ranks(column: MarkColumn) -> None:
    """Join each rank with the number tied and the head-count from the columns beside it."""
    tied, sizes = column.reported.get(Role.TIED, {}), column.reported.get(Role.HEAD_COUNT, {})
    pieces = {}
    for place, cell in column.cells.items():
        assert isinstance(cell, TypedRank)
        rank, count, size = split_rank_beside(cell.text, tied.get(place, ""), sizes.get(place, ""))
        pieces[place] = (rank or 0, count or 1, size)
    shared = {size for _rank, _tied, size in pieces.values()}
    if len(shared) == 1 and (size := shared.pop()):
        column.settings["head_count"] = size
    for place, (rank, count, size) in pieces.items():
        own = f"/{size}" if size and size != column.settings.get("head_count") else ""
        column.cells[place] = TypedRank((f"{rank}({count})" if count > 1 else str(rank)) + own)
