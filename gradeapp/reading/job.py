"""The state of an import in progress: each file, the choices made for it, and what they would do together."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any

from gradeapp.engine.grades.term import Term
from gradeapp.engine.limits import check_mark_count
from gradeapp.errors import InputError, LimitError
from gradeapp.progress import Progress
from gradeapp.reading.by_column import cell_count
from gradeapp.reading.choices import Choices
from gradeapp.reading.contest.details import DetailColumns
from gradeapp.reading.contest.known_rules import NO_RULES, KnownRules
from gradeapp.reading.entrants import read_field
from gradeapp.reading.formats.loading import PasswordError, load_file
from gradeapp.reading.gradebook_plan import GradebookPlan, plan_gradebook
from gradeapp.reading.grid import LoadedFile
from gradeapp.reading.head_counts import with_head_count
from gradeapp.reading.joining import Joined, join, join_tables
from gradeapp.reading.limits import check_cells_together, read_bytes
from gradeapp.reading.namesakes import Asking, Unsure
from gradeapp.reading.placing import Chosen, place_columns
from gradeapp.reading.reader import read_file
from gradeapp.reading.remembered import recall, remember
from gradeapp.reading.table import MarkColumn, Reading, SheetReading
from gradeapp.reading.table_limits import check_marks_table, mark_count


class Purpose(Enum):
    GRADEBOOK = auto()
    CONTEST = auto()
    CHECK = auto()


@dataclass(frozen=True)
class ImportFile:
    """One file. Clearing `reading` has it read again, and clearing `loaded` has it loaded again."""

    name: str
    content: Callable[[], bytes]
    choices: Choices = field(default_factory=Choices)
    password: str | None = None
    column: str = ""  # of a contest's scores
    loaded: LoadedFile | None = None
    unaided: Reading | None = None
    reading: Reading | None = None
    options: Sequence[str] = ()
    details: DetailColumns = field(default_factory=DetailColumns)  # a contest's school, group and parts
    summary: str = ""
    may_recall: bool = True
    recalled: bool = False
    pasted_over: bool = False  # onto columns of the document, which is to say that it replaces their marks
    error: InputError | None = None

    @staticmethod
    def of_path(path: Path, choices: Choices) -> "ImportFile":
        return ImportFile(path.name, content=partial(read_bytes, path), choices=choices)

    @property
    def needs_password(self) -> bool:
        return isinstance(self.error, PasswordError)

    @property
    def ready(self) -> bool:
        return self.reading is not None and not self.reading.problems and not self.reading.questions

    @property
    def sheets(self) -> list[SheetReading]:
        return self.reading.sheets if self.reading else []

    @property
    def columns(self) -> list[MarkColumn]:
        return self.reading.columns if self.reading else []

    def choosing(self, **changes: Any) -> "ImportFile":
        choices = replace(self.choices, **changes)
        if (choices.encoding, choices.separator) != (self.choices.encoding, self.choices.separator):
            return replace(self, choices=choices, loaded=None, reading=None, error=None)
        if (choices.score_column, choices.part_columns) != (self.choices.score_column, self.choices.part_columns):
            return replace(self, choices=choices, column="", reading=None, error=None)
        return replace(self, choices=choices, reading=None, error=None)


def _load(item: ImportFile, progress: Progress) -> LoadedFile:
    return load_file(
        item.name,
        item.content(),
        encoding=item.choices.encoding,
        separator=item.choices.separator,
        password=item.password,
        progress=progress,
    )


def _read(item: ImportFile, job: "ImportJob", progress: Progress) -> ImportFile:
    if item.reading or item.error:
        return item
    try:
        loaded = item.loaded or _load(item, progress)
        item = replace(item, loaded=loaded)
        if job.purpose is Purpose.CONTEST:
            rules = replace(job.rules, has_other_lists=job.rules.has_other_lists or len(job.items) > 1)
            scores = read_field(loaded, item.choices, item.column, progress, rules=rules)
            item = replace(item, column=scores.column, options=scores.options, details=scores.details)
            reading = scores.reading
        else:
            reading = read_file(loaded, replace(item.choices, for_check=job.purpose is Purpose.CHECK), progress)
    except InputError as error:
        return replace(item, error=error)
    if item.unaided is None:
        item = replace(item, unaided=reading)
        earlier = recall(reading, item.choices) if item.may_recall else None
        if earlier:
            as_last_time = replace(item.choosing(**vars(earlier)), recalled=True, column="")
            return _read(as_last_time, job, progress)
    return replace(item, reading=reading, summary=reading.summary())


@dataclass(frozen=True)
class ImportJob:
    """Immutable, so that a worker can finish a copy while the user goes on choosing."""

    purpose: Purpose
    items: tuple[ImportFile, ...]
    term: Term  # the one that is shown
    terms: Sequence[Term] = ()  # all of the document's, if there are others
    defaults: Mapping[str, Any] = field(default_factory=dict)
    chosen: Chosen = field(default_factory=Chosen)
    rules: KnownRules = NO_RULES  # of the contest that the lists are for
    joined: Joined | None = None
    apart: Sequence[Joined] = ()  # each file by itself, for a contest: the organizer says how they go together
    plan: GradebookPlan | None = None

    def with_item(self, at: int, item: ImportFile) -> "ImportJob":
        return replace(self, items=(*self.items[:at], item, *self.items[at + 1 :]))

    @property
    def all_terms(self) -> Sequence[Term]:
        return self.terms or [self.term]

    @property
    def conflicts(self) -> list[str]:
        conflicts = []
        if self.joined:
            conflicts += self.joined.conflicts
        for joined in self.apart[1:]:
            conflicts += joined.conflicts
        if self.plan:
            conflicts += self.plan.conflicts
        return conflicts

    @property
    def ready(self) -> bool:
        if self.joined is None or self.conflicts:
            return False
        return bool(self.joined.table.students or self.joined.table.columns)  # all may have been left out

    @property
    def unsure(self) -> list[Unsure]:
        """Who is who among the files is settled first, since the document is matched with what they join into."""
        if self.joined is None or self.plan is None:
            return []
        return self.joined.unsure or self.plan.unsure

    @property
    def neis(self) -> bool:
        return any(item.reading and item.reading.needs_scale for item in self.items)

    def _read_items(self, progress: Progress) -> tuple[ImportFile, ...]:
        items = []
        cells = 0
        for item in self.items:
            items.append(read := _read(item, self, progress))
            if read.loaded and len(self.items) > 1:
                cells += cell_count(read.loaded)
                check_cells_together(cells)
        return tuple(items)

    def worked_out(self, progress: Progress) -> "ImportJob":
        items = self._read_items(progress)
        if not all(item.ready for item in items):
            return replace(self, items=items, joined=None, apart=(), plan=None)
        progress(0, 0)
        readings = [item.reading for item in items if item.reading]
        if self.purpose is Purpose.CONTEST:
            apart = [join([reading]) for reading in readings]
            return replace(self, items=items, joined=apart[0], apart=apart)
        if self.purpose is Purpose.CHECK:
            return replace(self, items=items, joined=join(readings))
        chosen = replace(self.chosen, pasted_over=all(item.pasted_over for item in items))
        placed = place_columns(readings, self.term, self.all_terms, chosen)
        joined = join_tables(placed.tables, chosen.identities)
        try:
            check_marks_table(joined.table)
            check_mark_count(mark_count(joined.table))
        except LimitError as error:  # the file stays in sight, so that columns can be left out or renamed
            return replace(self, items=items, joined=replace(joined, conflicts=[str(error)]), plan=None)
        progress(0, 0)
        asking = Asking(joined.first.listing, chosen.identities)
        plan = plan_gradebook(self.all_terms, joined.table, self.defaults, placed.roster_term, asking)
        plan.placements |= placed.left_out
        if chosen.head_count:
            plan.edit = with_head_count(plan.edit, plan.uncounted, chosen.head_count)
        return replace(self, items=items, joined=joined, plan=plan)

    def failed(self, error: InputError) -> "ImportJob":
        """When it could not be worked out: no file is still waiting to be read, and no earlier plan holds."""
        items = tuple(item if item.reading or item.error else replace(item, error=error) for item in self.items)
        return replace(self, items=items, joined=None, apart=(), plan=None)

    def remember_choices(self, defaults: Choices) -> None:
        for item in self.items:
            if item.unaided and item.reading:
                # Ranks or scores is remembered only where the user overruled the view that they started from.
                overruled = item.choices.as_ranks if item.choices.as_ranks != defaults.as_ranks else None
                remember(item.unaided, item.reading, replace(item.choices, as_ranks=overruled))
