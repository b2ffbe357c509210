"""The state of an import in progress: each file, the choices made for it, and what they would do together."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any

from gradeapp.engine.grades.term import Term
from gradeapp.errors import InputError
from gradeapp.progress import Progress
from gradeapp.reading.entrants import read_field
from gradeapp.reading.formats.loading import PasswordError, load_file
from gradeapp.reading.grid import LoadedFile
from gradeapp.reading.joining import Joined, join
from gradeapp.reading.limits import read_bytes
from gradeapp.reading.plan import ImportPlan, plan_import
from gradeapp.reading.reader import read_file
from gradeapp.reading.remembered import recall, remember
from gradeapp.reading.roles import Role
from gradeapp.reading.table import Choices, Reading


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
    summary: str = ""
    may_recall: bool = True
    recalled: bool = False
    error: InputError | None = None

    @staticmethod
    def of_path(path: Path, choices: Choices) -> "ImportFile":
        return ImportFile(path.name, partial(read_bytes, path), choices)

    @property
    def needs_password(self) -> bool:
        return isinstance(self.error, PasswordError)

    @property
    def ready(self) -> bool:
        return self.reading is not None and not self.reading.problems

    def choosing(self, **changes: Any) -> "ImportFile":
        choices = replace(self.choices, **changes)
        if (choices.encoding, choices.separator) != (self.choices.encoding, self.choices.separator):
            return replace(self, choices=choices, loaded=None, reading=None, error=None)
        return replace(self, choices=choices, reading=None, error=None)


def _read(item: ImportFile, purpose: Purpose, progress: Progress) -> ImportFile:
    if item.reading or item.error:
        return item
    choices = item.choices
    try:
        if (loaded := item.loaded) is None:
            text_options = {"encoding": choices.encoding, "separator": choices.separator}
            loaded = load_file(item.name, item.content(), password=item.password, progress=progress, **text_options)
            item = replace(item, loaded=loaded)
        if purpose is Purpose.CONTEST:
            reading, column, options = read_field(loaded, choices, item.column, progress)
            item = replace(item, column=column, options=options)
        else:
            reading = read_file(loaded, choices, progress)
    except InputError as error:
        return replace(item, error=error)
    if item.unaided is None:
        item = replace(item, unaided=reading)
        if item.may_recall and (earlier := recall(reading, choices)):
            return _read(replace(item.choosing(**vars(earlier)), recalled=True, column=""), purpose, progress)
    return replace(item, reading=reading, summary=reading.summary())


@dataclass(frozen=True)
class ImportJob:
    """Immutable, so that a worker can finish a copy while the user goes on choosing."""

    purpose: Purpose
    items: tuple[ImportFile, ...]
    term: Term  # the one to import into
    defaults: Mapping[str, Any] = field(default_factory=dict)
    another_exam: bool | None = None
    into_part: str = ""
    joined: Joined | None = None
    plan: ImportPlan | None = None

    def with_item(self, at: int, item: ImportFile) -> "ImportJob":
        return replace(self, items=(*self.items[:at], item, *self.items[at + 1 :]))

    @property
    def conflicts(self) -> list[str]:
        return (self.joined.conflicts if self.joined else []) + (self.plan.conflicts if self.plan else [])

    @property
    def ready(self) -> bool:
        return self.joined is not None and not self.conflicts

    @property
    def neis(self) -> bool:
        return any(item.reading and item.reading.neis for item in self.items)

    def worked_out(self, progress: Progress) -> "ImportJob":
        items = tuple(_read(item, self.purpose, progress) for item in self.items)
        if not all(item.ready for item in items):
            return replace(self, items=items, joined=None, plan=None)
        progress(0, 0)
        joined, plan = join([item.reading for item in items if item.reading]), None
        if self.purpose is Purpose.GRADEBOOK:
            progress(0, 0)
            columns = [
                replace(column, exam=self.into_part) if self.into_part and column.role is Role.SCORE else column
                for column in joined.table.columns
            ]
            table = replace(joined.table, columns=columns)
            name = items[0].name if len(items) == 1 else ""
            plan = plan_import(self.term, table, self.defaults, another_exam=self.another_exam, file_name=name)
        return replace(self, items=items, joined=joined, plan=plan)

    def remember_choices(self, defaults: Choices) -> None:
        for item in self.items:
            if item.unaided and item.reading:
                # Ranks or scores is remembered only where the user overruled the view that they started from.
                overruled = item.choices.as_ranks if item.choices.as_ranks != defaults.as_ranks else None
                remember(item.unaided, item.reading, replace(item.choices, as_ranks=overruled))
