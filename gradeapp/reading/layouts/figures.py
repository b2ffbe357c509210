"""Tables that give several figures for each subject, of which one is the score and the others report on it."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice

from gradeapp.engine.grades.absences import is_absence
from gradeapp.engine.scores import is_number
from gradeapp.reading.grid import Sheet, cell_at
from gradeapp.reading.labels import Label
from gradeapp.reading.layouts.headers import find_header_row, read_header
from gradeapp.reading.layouts.known import KnownTable
from gradeapp.reading.roles import IDENTITY, Role
from gradeapp.reading.vocabulary import bare, exact_role, role_of

_ROWS_SAMPLED = 300
_PUNCTUATION = " _-:/([."


@dataclass(frozen=True)
class Dialect:
    """How one kind of examiner heads its columns."""

    endings: Mapping[Role, str]  # for each figure, a pattern of the words that end its heading
    sums: str  # a pattern of the names that stand for several subjects together
    undivided: str = ""  # a pattern of the subjects that are one cohort, whichever option a student took


@dataclass(frozen=True)
class FigureHeading:
    column: int
    label: Label
    subject: str  # empty where it is about the whole row
    role: Role | None  # None for a subject's name alone


@dataclass(frozen=True)
class FigureTable:
    sheet: Sheet
    dialect: Dialect
    header_row: int
    first_row: int  # under the header
    headings: list[FigureHeading]

    def having(self, *roles: Role) -> list[FigureHeading]:
        return [heading for heading in self.headings if heading.role in roles]

    def sample(self, heading: FigureHeading) -> list[str]:
        rows = self.sheet.rows[self.first_row : self.first_row + _ROWS_SAMPLED]
        cells = (cell_at(row, heading.column) for row in rows)
        return [cell for cell in cells if not is_absence(cell)]

    def holds_words(self, heading: FigureHeading) -> bool:
        cells = self.sample(heading)
        return sum(map(is_number, cells)) * 2 < len(cells)


def figure_table(sheet: Sheet, dialect: Dialect) -> FigureTable | None:
    """None unless the table lists people. One that states weights or a rule is a school's own sheet."""
    header_row = find_header_row(sheet.rows)
    if header_row is None:
        return None
    header = read_header(sheet, header_row, neis=False)
    roles = [role_of(label.name) for label in header.labels]
    if not IDENTITY.intersection(roles) or Role.RULE in roles or any(label.weight for label in header.labels):
        return None
    if sum(exact_role(label.text) is Role.NAME for label in header.labels) > 2:
        return None  # lists side by side
    headings = []
    for column, label in enumerate(header.labels):
        if label.group or (label.text and exact_role(label.name) not in IDENTITY):
            headings.append(_heading(column, label, dialect))
    return FigureTable(
        sheet=sheet, dialect=dialect, header_row=header_row, first_row=header.rows.stop, headings=headings
    )


def _heading(column: int, label: Label, dialect: Dialect) -> FigureHeading:
    """국어 over 등급, 국어(등급) and 국어 등급 all say the same."""
    text = unicodedata.normalize("NFKC", label.name).rstrip(")] ")
    for role, ending in dialect.endings.items():
        if found := re.search(f"(?:{ending})$", text, re.IGNORECASE):
            own = label.name[: found.start()].rstrip(_PUNCTUATION + "（")
            return FigureHeading(column=column, label=label, subject=f"{label.group} {own}".strip(), role=role)
    return FigureHeading(column=column, label=label, subject=f"{label.group} {label.name}".strip(), role=None)


def described(table: FigureTable, name: str) -> KnownTable:
    subjects: dict[str, list[FigureHeading]] = {}
    for heading in table.headings:
        subjects.setdefault(bare(heading.subject), []).append(heading)
    roles: dict[int, Role] = {}
    labels: dict[int, Label] = {}
    for headings in subjects.values():
        if all(heading.role is None for heading in headings):
            continue  # an ordinary column
        own_roles = _roles_in_subject(table, headings)
        if _repeats_other_subjects(table, headings, set(subjects)):
            own_roles = dict.fromkeys(own_roles, Role.IGNORE)
        roles |= own_roles
        for heading in headings:
            if heading.subject:
                labels[heading.column] = _label(heading, own_roles[heading.column])
    for heading in table.headings:
        if heading.role is None and _is_sum(table, heading.subject) and heading.column not in roles:
            roles[heading.column] = Role.TOTAL
    filled_columns = {heading.column for heading in table.headings if _has_cells(table, heading)}
    roles = {column: role for column, role in roles.items() if column in filled_columns}
    return KnownTable(name=name, header_row=table.header_row, roles=roles, labels=labels, from_examiners=True)


def _has_cells(table: FigureTable, heading: FigureHeading) -> bool:
    return any(cell_at(row, heading.column) for row in islice(table.sheet.rows, table.first_row, None))


def _label(heading: FigureHeading, role: Role) -> Label:
    """A score is named after its subject; the other figures are grouped under that name."""
    text = f"{heading.label.group} {heading.label.text}".strip()
    if role in (Role.SCORE, Role.TOTAL):
        return replace(heading.label, text=text, name=heading.subject, group="")
    figure = text.removeprefix(heading.subject).strip(_PUNCTUATION + ")]")
    return replace(heading.label, text=text, name=figure, group=heading.subject)


def _is_sum(table: FigureTable, subject: str) -> bool:
    return role_of(subject) is Role.TOTAL or bool(re.fullmatch(table.dialect.sums, bare(subject)))


def _roles_in_subject(table: FigureTable, headings: list[FigureHeading]) -> dict[int, Role]:
    roles = {heading.column: _stated_role(table, heading) for heading in headings}
    score = _score_among(table, headings, roles)
    if score is None:
        return _without_score(headings[0].subject, roles)
    for column, role in roles.items():
        if role in (Role.RAW_SCORE, Role.SCORE):
            roles[column] = Role.STANDARD_SCORE  # 化学 beside 化学原始 is the converted score
    roles[score] = Role.SCORE
    subject = headings[0].subject
    if (not subject or _is_sum(table, subject)) and _has_single_subjects(table):
        roles[score] = Role.TOTAL
    return roles


def _without_score(subject: str, roles: dict[int, Role]) -> dict[int, Role]:
    """Figures that name no subject are about the whole row. Others have nothing to report on."""
    if not subject:
        return roles
    return dict.fromkeys(roles, Role.IGNORE)


def _has_single_subjects(table: FigureTable) -> bool:
    for heading in table.headings:
        is_score = heading.role in (Role.RAW_SCORE, Role.SCORE) or role_of(heading.subject) is Role.SCORE
        if is_score and heading.subject and not _is_sum(table, heading.subject):
            return True
    return False


def _stated_role(table: FigureTable, heading: FigureHeading) -> Role:
    role = heading.role
    if role is None:
        role = Role.SUBJECT if table.holds_words(heading) else Role.SCORE
    if role is Role.SUBJECT and heading.subject and re.match(table.dialect.undivided or "$", bare(heading.subject)):
        return Role.IGNORE
    if role is Role.SUBJECT and not heading.subject and exact_role(heading.label.name) is not Role.SUBJECT:
        return Role.IGNORE
    return role


def _score_among(table: FigureTable, headings: list[FigureHeading], roles: dict[int, Role]) -> int | None:
    """The raw score, or failing that the nearest thing to it."""
    for wanted in (Role.RAW_SCORE, Role.SCORE, Role.STANDARD_SCORE):
        for heading in headings:
            if roles[heading.column] is wanted and _has_cells(table, heading):
                return heading.column
    return None


def _repeats_other_subjects(table: FigureTable, headings: list[FigureHeading], subjects: set[str]) -> bool:
    """A slot such as 第一高分, whose subjects all have columns of their own."""
    for heading in headings:
        if heading.role is Role.SUBJECT and heading.subject:
            chosen = set(map(bare, table.sample(heading)))
            return bool(chosen) and chosen <= subjects - {bare(heading.subject)}
    return False
