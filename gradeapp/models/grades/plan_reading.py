"""From the typed rows of the term's plan to its subjects, and to one edit."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import count

from gradeapp.engine.grades.absences import BLANK_MARK
from gradeapp.engine.grades.edits import replace_subjects
from gradeapp.engine.grades.kinds import kinds_for, with_kind
from gradeapp.engine.grades.part_cuts import with_parts
from gradeapp.engine.grades.parts import (
    check_marks_fit,
    check_maximum,
    check_parts,
    check_weight,
    score_first,
    tie_breaks_among,
    usual_maximum,
)
from gradeapp.engine.grades.setups import checked_credits
from gradeapp.engine.grades.subject import Part, Subject
from gradeapp.engine.grades.term import Term, TermEdit
from gradeapp.engine.identity import folded
from gradeapp.engine.numbers import parse_number
from gradeapp.engine.scores import parse_score
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.grades.plan_rows import (
    BETWEEN_ADDED_PARTS,
    BETWEEN_TIE_BREAKS,
    CREDITS,
    GROUP,
    KIND,
    NAME,
    TIE_BREAKS,
    PlanColumn,
    PlanField,
    PlanRow,
    row_of,
    tie_break_text,
)
from gradeapp.reading.exams import exam_key
from gradeapp.wording.kinds import parse_kind


@dataclass(frozen=True)
class ReadRow:
    """Where there are faults, the subject is only as much as could be read."""

    key: int
    subject: Subject
    parts: dict[int, Part]  # by slot
    faults: dict[PlanColumn, str]


def _known_parts(row: PlanRow, slots: Sequence[int]) -> dict[int, Part]:
    """Which of the subject's parts each slot is. Marks follow a name; a new name in a part's place renames it."""
    free = dict(enumerate(row.subject.parts))
    known = {}
    for comparable in (str, exam_key):
        for slot in slots:
            name = comparable(row.text(PlanColumn(PlanField.PART, slot=slot)))
            namesakes = [place for place, part in free.items() if part.name and comparable(part.name) == name]
            if namesakes and slot not in known:
                known[slot] = free.pop(namesakes[0])
    for slot in slots:
        if slot in free and slot not in known:
            known[slot] = free.pop(slot)
    return known


class _RowReader:
    def __init__(self, term: Term, row: PlanRow, free_keys: Iterator[int]) -> None:
        self._term = term
        self._row = row
        self._free_keys = free_keys
        self._key = next(free_keys) if row.key is None else row.key
        self._faults: dict[PlanColumn, str] = {}
        self._parts: dict[int, Part] = {}

    @contextmanager
    def _in_cell(self, column: PlanColumn) -> Iterator[str]:
        """Gives the cell's text, and keeps the first fault that is found with it."""
        try:
            yield self._row.text(column)
        except InputError as error:
            self._faults.setdefault(column, str(error))

    def read(self, names_above: Sequence[str]) -> ReadRow:
        row = self._row
        subject = replace(row.subject, name=row.text(NAME), group=row.text(GROUP))
        if not subject.name:
            self._faults[NAME] = _("A subject needs a name.")
        elif subject.name in names_above:
            self._faults[NAME] = _("There is already a subject named “{name}”.").format(name=subject.name)
        with self._in_cell(CREDITS) as text:
            if text:
                subject = replace(subject, credits=checked_credits(parse_number(text)))
        if row.has_scores:
            subject = self._with_parts(subject)
        with self._in_cell(KIND) as text:
            if text:
                subject = self._with_kind(subject, text)
        return ReadRow(key=self._key, subject=subject, parts=self._parts, faults=self._faults)

    def _with_kind(self, subject: Subject, text: str) -> Subject:
        kind = parse_kind(text)
        if kind not in kinds_for(subject):
            raise InputError(_("A subject of typed ranks can only be graded by rank."))
        return with_kind(subject, kind)

    def _slots(self) -> list[int]:
        """A plain column of scores has no text to show for itself, and every subject needs a part."""
        slots = self._row.slots
        first = next(iter(self._row.subject.parts), None)
        is_plain_column = first is not None and first == Part(first.key)
        if not slots or is_plain_column:
            return sorted({0, *slots})
        return slots

    def _with_parts(self, subject: Subject) -> Subject:
        slots = self._slots()
        known = _known_parts(self._row, slots)
        for slot in slots:
            self._parts[slot] = self._read_part(slot, known.get(slot) or Part(next(self._free_keys)))
        parts = score_first(self._parts.values())
        if parts != subject.parts:
            self._check_parts()
        with self._in_cell(TIE_BREAKS) as text:
            tie_breaks = self._tie_breaks(text)
            subject = replace(subject, tie_breaks=tie_breaks)
        if not self._faults:
            with self._in_cell(PlanColumn(PlanField.WEIGHT)):
                return with_parts(subject, parts)
        return replace(subject, parts=parts)

    def _read_part(self, slot: int, known: Part) -> Part:
        name = self._row.text(PlanColumn(PlanField.PART, slot=slot))
        part = replace(known, name=name, weight=None, maximum=None)
        with self._in_cell(PlanColumn(PlanField.WEIGHT, slot=slot)) as text:
            if text:
                part = replace(part, weight=parse_number(text.removesuffix("%")))
        with self._in_cell(PlanColumn(PlanField.MAXIMUM, slot=slot)) as text:
            if text:
                part = replace(part, maximum=parse_score(text))
            elif part.weight:
                part = replace(part, maximum=usual_maximum(self._term, part.key))
        return part

    def _check_parts(self) -> None:
        parts = list(self._parts.values())
        counted = [part for part in parts if part.weight != 0]
        names = []
        for slot, part in self._parts.items():
            if len(parts) > 1 and (not part.name or part.name in names):
                self._faults[PlanColumn(PlanField.PART, slot=slot)] = _("Give each part a name of its own.")
            names.append(part.name)
            with self._in_cell(PlanColumn(PlanField.WEIGHT, slot=slot)):
                check_weight(part, may_lack_one=len(counted) == 1)
            with self._in_cell(PlanColumn(PlanField.MAXIMUM, slot=slot)):
                check_maximum(part)
                check_marks_fit(self._term, part)
        if not self._faults:
            with self._in_cell(PlanColumn(PlanField.WEIGHT, slot=min(self._parts))):
                check_parts(self._term, parts)

    def _tie_breaks(self, text: str) -> tuple[tuple[int, ...], ...]:
        """While their text is untouched, they follow the parts through renaming and removal."""
        before = self._row.subject
        if text == tie_break_text(before.parts, before.tie_breaks):
            return tuple(tie_breaks_among(before.tie_breaks, {part.key for part in self._parts.values()}))
        groups = []
        for group in re.split(f"[{BETWEEN_TIE_BREAKS}]", text):
            if group.strip():
                keys = map(self._part_key, re.split(f"[{BETWEEN_ADDED_PARTS}]", group))
                groups.append(tuple(dict.fromkeys(keys)))
        return tuple(groups)

    def _part_key(self, word: str) -> int:
        for comparable in (folded, exam_key):
            for part in self._parts.values():
                if part.name and comparable(part.name) == comparable(word):
                    return part.key
        for slot, part in self._parts.items():
            if folded(word) == str(slot + 1):
                return part.key
        raise InputError(_("This subject has no part named “{name}”.").format(name=word.strip()))


def read_rows(term: Term, rows: Sequence[PlanRow]) -> dict[int, ReadRow]:
    """By line, without the spare ones."""
    free_keys = count(term.free_column_key())
    names = [subject.name for subject in term.subjects.values() if not subject.in_rank_table]
    read = {}
    for line, row in enumerate(rows):
        if not row.is_spare:
            read[line] = _RowReader(term, row, free_keys).read(names)
            names.append(row.text(NAME))
    return read


def plan_rows(term: Term) -> list[PlanRow]:
    return [row_of(key, subject) for key, subject in term.subjects.items() if subject.in_rank_table]


def changed_subjects(term: Term, planned: Mapping[int, Subject]) -> dict[int, Subject | None]:
    changes: dict[int, Subject | None] = {}
    for key, subject in term.subjects.items():
        if subject.in_rank_table and key not in planned:
            changes[key] = None
    for key, subject in planned.items():
        if subject != term.subjects.get(key):
            changes[key] = subject
    return changes


def plan_edit(term: Term, changes: Mapping[int, Subject | None]) -> TermEdit:
    return replace_subjects(term, changes, _("Change the term’s plan"))


def _mark_count(term: Term, part: Part) -> int:
    return sum(cell != BLANK_MARK for cell in term.cells.get(part.key, {}).values())


def _fate_of_marks(term: Term, subject: Subject, old: Part, new: Part | None) -> str:
    marks = _mark_count(term, old)
    name = f"{subject.name} {old.name}".strip()
    if marks and new is None:
        return _("{part} is removed with its marks ({count:,}).").format(part=name, count=marks)
    if marks and new is not None and new.name and exam_key(new.name) != exam_key(old.name):
        return _("The marks of {part} ({count:,}) become those of {name}.").format(
            part=name, count=marks, name=new.name
        )
    return ""


def fates_of_marks(term: Term, changes: Mapping[int, Subject | None]) -> list[str]:
    """What to ask about. Filling down can rename a part that is really another exam."""
    fates = []
    for key, changed in changes.items():
        if key not in term.subjects:
            continue
        subject = term.subjects[key]
        new_parts = {part.key: part for part in changed.parts} if changed else {}
        fates += [_fate_of_marks(term, subject, part, new_parts.get(part.key)) for part in subject.parts]
    return [fate for fate in fates if fate]


def stray_total(subject: Subject) -> Decimal | None:
    """The sum of the weights, where it is not 100."""
    if subject.weighted and subject.weight_total != 100:
        return subject.weight_total
    return None
