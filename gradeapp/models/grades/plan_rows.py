"""The term's plan as it is typed: a row of texts for each subject, and the columns that they stand in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from gradeapp.engine.grades.kinds import kind_of
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.wording.kinds import kind_name
from gradeapp.wording.people import cell_text

BETWEEN_TIE_BREAKS = ",，、>;→"
BETWEEN_ADDED_PARTS = "+＋"


class PlanField(Enum):
    NAME = auto()
    CREDITS = auto()
    GROUP = auto()
    KIND = auto()
    TIE_BREAKS = auto()
    PART = auto()
    WEIGHT = auto()
    MAXIMUM = auto()


SUBJECT_FIELDS = (PlanField.NAME, PlanField.CREDITS, PlanField.GROUP, PlanField.KIND, PlanField.TIE_BREAKS)
PART_FIELDS = (PlanField.PART, PlanField.WEIGHT, PlanField.MAXIMUM)


@dataclass(frozen=True)
class PlanColumn:
    field: PlanField
    slot: int = 0  # which of the row's parts

    @staticmethod
    def at(index: int) -> "PlanColumn":
        if index < len(SUBJECT_FIELDS):
            return PlanColumn(SUBJECT_FIELDS[index])
        slot, within = divmod(index - len(SUBJECT_FIELDS), len(PART_FIELDS))
        return PlanColumn(PART_FIELDS[within], slot=slot)

    @property
    def index(self) -> int:
        if self.field in SUBJECT_FIELDS:
            return SUBJECT_FIELDS.index(self.field)
        return len(SUBJECT_FIELDS) + self.slot * len(PART_FIELDS) + PART_FIELDS.index(self.field)

    @property
    def needs_scores(self) -> bool:
        return self.field in (PlanField.TIE_BREAKS, *PART_FIELDS)

    @property
    def title(self) -> str:
        return {
            PlanField.NAME: _("Subject"),
            PlanField.CREDITS: _("Credits"),
            PlanField.GROUP: _("Subject group"),
            PlanField.KIND: _("Kind of subject"),
            PlanField.TIE_BREAKS: _("Tie-breaks"),
            PlanField.PART: _("Part {number}").format(number=self.slot + 1),
            PlanField.WEIGHT: _("Weight"),
            PlanField.MAXIMUM: _("Maximum"),
        }[self.field]

    @property
    def full_title(self) -> str:
        if self.field in (PlanField.WEIGHT, PlanField.MAXIMUM):
            return f"{PlanColumn(PlanField.PART, slot=self.slot).title} · {self.title}"
        return self.title


NAME = PlanColumn(PlanField.NAME)
CREDITS = PlanColumn(PlanField.CREDITS)
GROUP = PlanColumn(PlanField.GROUP)
KIND = PlanColumn(PlanField.KIND)
TIE_BREAKS = PlanColumn(PlanField.TIE_BREAKS)


@dataclass(frozen=True)
class PlanRow:
    key: int | None  # None for a subject that the term does not have yet
    subject: Subject  # as it was before any typing
    texts: dict[PlanColumn, str]

    def text(self, column: PlanColumn) -> str:
        return self.texts.get(column, "")

    def with_text(self, column: PlanColumn, text: str) -> "PlanRow":
        return replace(self, texts=self.texts | {column: text})

    @property
    def has_scores(self) -> bool:
        return self.subject.source is Source.SCORES

    @property
    def is_spare(self) -> bool:
        return self.key is None and not any(self.texts.values())

    @property
    def slots(self) -> list[int]:
        """Those of the parts that have any text."""
        return sorted({column.slot for column, text in self.texts.items() if text and column.field in PART_FIELDS})


def _tie_break_word(part: Part, number: int) -> str:
    """A name that could not be read back is given as the part's number."""
    if not part.name or any(sign in part.name for sign in BETWEEN_TIE_BREAKS + BETWEEN_ADDED_PARTS):
        return str(number)
    return part.name


def tie_break_text(parts: Sequence[Part], tie_breaks: Sequence[tuple[int, ...]]) -> str:
    words = {part.key: _tie_break_word(part, number) for number, part in enumerate(parts, 1)}
    return ", ".join("+".join(words[key] for key in group) for group in tie_breaks)


def row_of(key: int, subject: Subject) -> PlanRow:
    texts = {
        NAME: subject.name,
        CREDITS: number_text(subject.credits),
        GROUP: subject.group,
        KIND: kind_name(kind_of(subject)),
        TIE_BREAKS: tie_break_text(subject.parts, subject.tie_breaks),
    }
    for slot, part in enumerate(subject.parts):
        texts[PlanColumn(PlanField.PART, slot=slot)] = part.name
        texts[PlanColumn(PlanField.WEIGHT, slot=slot)] = cell_text(part.weight)
        texts[PlanColumn(PlanField.MAXIMUM, slot=slot)] = cell_text(part.maximum)
    return PlanRow(key=key, subject=subject, texts=texts)
