"""The columns of marks in a table with a row per student."""

from decimal import Decimal

from gradeapp.engine.naming import unused_name
from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.grid import column_letter
from gradeapp.reading.labels import Label
from gradeapp.reading.layouts.column_roles import full_name, is_named
from gradeapp.reading.layouts.reported import attach_reports, complete_ranks
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.layouts.values import ColumnReader
from gradeapp.reading.roles import MARKS, Role
from gradeapp.reading.table import MarkColumn
from gradeapp.reading.vocabulary import bare, role_of, subject_in


def read_columns(section: Section, roles: dict[int, Role], values: ColumnReader, choices: Choices) -> list[MarkColumn]:
    reader = _MarkReader(section, roles, values, choices)
    columns: dict[int, MarkColumn] = {}
    for at in reader.places:
        column = reader.read(at)
        column.name = unused_name(column.name, {earlier.name for earlier in columns.values()})
        columns[at] = column
    attach_reports(section, roles, columns)
    for column in columns.values():
        if column.role is Role.RANK:
            complete_ranks(column)
    return list(columns.values())


def _is_subject_of_ranks(section: Section, at: int, scored: list[int]) -> bool:
    """Beside scores, a column of ranks reports on them, unless it is headed by a subject that has none."""
    labels = section.header.labels
    if not scored:
        return True
    if at in section.follows or role_of(labels[at].name) is Role.RANK:
        return False
    return bare(labels[at].group) not in {bare(full_name(labels[score])) for score in scored} - {""}


class _MarkReader:
    def __init__(self, section: Section, roles: dict[int, Role], values: ColumnReader, choices: Choices) -> None:
        self._section = section
        self._roles = roles
        self._values = values
        self._choices = choices
        scored = [at for at, role in roles.items() if role in MARKS]
        ranks = [at for at, role in roles.items() if role is Role.RANK]
        self.places = sorted(scored + [at for at in ranks if _is_subject_of_ranks(section, at, scored)])
        self._subjects = [at for at in self.places if roles[at] in (Role.SCORE, Role.RANK)]

    def read(self, at: int) -> MarkColumn:
        label = self._section.header.labels[at]
        column = MarkColumn(
            self._name(at, label),
            role=self._role(at, label),
            label=label.text,
            subject=self._choices.subject or self._section.titles.subject,
            weight=label.weight,
            index=at,
        )
        if credits := self._credits(label):
            column.settings["credits"] = credits
        texts = self._section.column(at)
        rows = self._section.rows
        if column.role is Role.RANK:
            column.cells = self._values.ranks(texts, rows, at, label.text)
            if label.head_count:
                column.settings["head_count"] = int(label.head_count)
        elif column.role is Role.TOTAL and not any(is_named(label, wanted) for wanted in self._choices.wanted):
            column.cells, _maximum = self._values.quietly().marks(texts, rows, at, label.text)
        else:
            column.cells, column.maximum = self._values.marks(texts, rows, at, label.text, self._maximum(at, label))
        return column

    def _is_only_subject(self, at: int) -> bool:
        return self._subjects == [at]

    def _name(self, at: int, label: Label) -> str:
        name = full_name(label)
        if self._roles[at] is Role.RANK:
            name = label.group or subject_in(label.name) or name
        if self._is_only_subject(at):
            if self._choices.subject:
                return self._choices.subject
            if not name or role_of(name) in (Role.SCORE, Role.TOTAL, Role.RANK):
                return self._section.titles.subject or name or _("Score")
        return name or _("Column {letter}").format(letter=column_letter(at))

    def _role(self, at: int, label: Label) -> Role:
        chosen = at in self._choices.roles or self._choices.wanted
        if label.weight and self._roles[at] is Role.SCORE and not chosen:
            return Role.PART  # the weight came from a row under the header
        return self._roles[at]

    def _credits(self, label: Label) -> Decimal | None:
        if len(self._subjects) > 1:
            return label.credits
        return label.credits or self._section.titles.credits

    def _maximum(self, at: int, label: Label) -> Decimal | None:
        """From the command line, the label, or the title."""
        for name, maximum in self._choices.maximums.items():
            if is_named(label, name):
                return maximum
        if self._is_only_subject(at):
            return label.maximum or self._section.titles.maximum
        return label.maximum
