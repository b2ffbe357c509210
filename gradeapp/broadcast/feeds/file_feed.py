"""A score file that a judge system rewrites or appends to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Self

from gradeapp.broadcast.feeds.feed import Feed, FeedSource, FeedUpdate, Listener, is_address
from gradeapp.broadcast.feeds.file_questions import open_question, read_answered
from gradeapp.broadcast.feeds.file_rewrites import RewriteWatch
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.identity import code_key
from gradeapp.engine.scores import is_number
from gradeapp.errors import InputError, failure_text
from gradeapp.i18n import _
from gradeapp.reading.choices import NO_HEADER, Choices
from gradeapp.reading.contest.figures import missing_figure_text
from gradeapp.reading.entrants import entrants_of
from gradeapp.reading.formats.loading import load_file
from gradeapp.reading.grid import LoadedFile
from gradeapp.reading.limits import read_bytes
from gradeapp.reading.table import Problem, Reading, Scope

# A last line with no line break is trusted only from a writer that never ends with one, after this many quiet polls.
_PATIENCE = 6
_SMALL_FILE_BYTES = 2**18


class _Stamp(NamedTuple):
    modified: int
    size: int
    changed: int = 0  # a copy can bring its own time of modification, but not this one
    file_number: int = 0


_NO_FILE = _Stamp(modified=0, size=-1)


def _stamp_of(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return _NO_FILE
    return _Stamp(
        modified=status.st_mtime_ns, size=status.st_size, changed=status.st_ctime_ns, file_number=status.st_ino
    )


def _choices_for(loaded: LoadedFile) -> Choices:
    """In a growing list of bare scores, the first is never a count."""
    if loaded.sheets and loaded.sheets[0].rows:
        first_row = loaded.sheets[0].rows[0]
        if first_row and all(map(is_number, first_row)):
            return Choices(header_row=NO_HEADER)
    return Choices()


def _sound_entrants(reading: Reading, faults: list[Problem]) -> Iterator[Entrant]:
    """A faulty row is held back, unless the fault is in its score, which it then simply lacks."""
    score_columns = {column.index for column in reading.columns}
    faulty_rows = {fault.row for fault in faults if fault.scope is Scope.ROW or fault.column not in score_columns}
    for table in reading.tables:
        for at, entrant in enumerate(entrants_of(table)):
            if not table.students or table.rows[at] not in faulty_rows:
                yield entrant


def _is_corrected_by(earlier: Entrant, later: Entrant) -> bool:
    """They have one id. Each group may be numbered from 1, so in another group it also takes the same name."""
    if earlier.listed_group == later.listed_group:
        return True
    return bool(later.name) and later.name == earlier.name


def _with_corrections(listed: Iterable[Entrant]) -> list[Entrant]:
    """A later row with the same id corrects the earlier one, unless its score is blank."""
    entrants: list[Entrant] = []
    places_of_id: defaultdict[str, list[int]] = defaultdict(list)
    for entrant in listed:
        place = len(entrants)
        if entrant.id:
            places = places_of_id[code_key(entrant.id)]
            place = next((earlier for earlier in places if _is_corrected_by(entrants[earlier], entrant)), place)
            if place not in places:
                places.append(place)
        if place == len(entrants):
            entrants.append(entrant)
        elif entrant.listed is not None or entrant.withdrawn:
            entrants[place] = entrant._replace(id=entrants[place].id)
    return entrants


def _namesake_warning(entrants: list[Entrant]) -> str:
    names = Counter(entrant.name for entrant in entrants if entrant.name and not entrant.id)
    twice = [name for name, count in names.items() if count > 1]
    if not twice:
        return ""
    text = _("{name} is listed twice, and counts as two contestants. An id column tells corrections from namesakes.")
    return text.format(name=twice[0])


class FileFeed(Feed):
    def __init__(self, source: FeedSource, tell: Listener, interval: float = 0.4) -> None:
        super().__init__(tell)
        self._path = Path(source.location)
        self._source = source
        self._interval = interval
        self._stamp: _Stamp | None = None
        self._quiet_polls = 0
        self._reported: bytes | None = None  # the digest of the bytes that the last report was of
        self._awaits_line_end = False
        self._writer_ends_lines = False
        self._rows_when_unended = 0
        self._rewrites = RewriteWatch()

    @classmethod
    def for_source(cls, source: FeedSource, tell: Listener) -> Self | None:
        if is_address(source.location):
            return None
        return cls(source, tell)

    def _run(self) -> None:
        while not self._stopped.wait(self._interval):
            if update := self.poll():
                self._report(update)

    def poll(self) -> FeedUpdate | None:
        """Reads the file once it has stayed the same from one poll to the next. None if there is nothing new."""
        stamp = _stamp_of(self._path)
        if stamp != self._stamp:
            self._stamp = stamp
            self._quiet_polls = 0
            return None
        self._quiet_polls += 1
        if not self._is_worth_a_look(stamp):
            return None
        try:
            data = read_bytes(self._path)
        except InputError as error:
            self._reported = None
            return FeedUpdate(trouble=str(error))
        if len(data) != stamp.size:  # it has just changed again
            self._reported = None
            return None
        return self._news_in(data)

    def _is_worth_a_look(self, stamp: _Stamp) -> bool:
        # Some drives keep time in steps of two seconds, so a second look follows the first.
        if self._quiet_polls in (1, _PATIENCE):
            return True
        if self._quiet_polls % _PATIENCE != 0:
            return False
        # A shared drive's time stamps can miss a change altogether, and a small file costs nothing to compare.
        return self._reported is None or stamp.size <= _SMALL_FILE_BYTES

    def _news_in(self, data: bytes) -> FeedUpdate | None:
        digest = sha256(data).digest()
        has_waited_enough = self._awaits_line_end and self._quiet_polls >= _PATIENCE
        if digest == self._reported and not has_waited_enough:
            return None
        self._reported = digest
        self._awaits_line_end = False
        try:
            return self._read(data)
        except (InputError, MemoryError) as error:
            return FeedUpdate(trouble=failure_text(error))

    def _hold_back_unfinished_line(self, loaded: LoadedFile) -> str:
        """Takes off a last line that may be half written, and says so."""
        if not loaded.sheets:
            return ""
        sheet = loaded.sheets[0]
        if not sheet.separator or not sheet.rows:
            return ""
        if not sheet.unfinished:
            # One that never ends its last line may have stopped, half way through, just after another.
            if len(sheet.rows) >= self._rows_when_unended:
                self._writer_ends_lines = True
            return ""
        if not self._writer_ends_lines and self._quiet_polls >= _PATIENCE:
            self._rows_when_unended = max(self._rows_when_unended, len(sheet.rows))
            return ""
        sheet.rows = sheet.rows[:-1]
        return _("Waiting for the end of the file’s last line.")

    def _read(self, data: bytes) -> FeedUpdate:
        loaded = load_file(self._path.name, data)
        waiting = self._hold_back_unfinished_line(loaded)
        self._awaits_line_end = bool(waiting) and self._quiet_polls < _PATIENCE
        reading = read_answered(loaded, _choices_for(loaded), self._source)
        for problem in reading.problems:
            if problem.scope is Scope.FILE:
                return FeedUpdate(trouble=waiting or problem.cause)
        if question := open_question(reading):
            return FeedUpdate(trouble=waiting, question=question)
        # A repeated id is no fault: it is how an appended correction looks.
        faults = [problem for problem in reading.problems if not problem.repeats]
        rows = list(_sound_entrants(reading, faults))
        entrants = _with_corrections(rows)
        is_unended = not waiting and any(sheet.unfinished for sheet in loaded.sheets)
        unsure = self._unsure(rows, entrants, has_cut_line=is_unended and self._rewrites.is_last_line_cut(data))
        troubles = [waiting]
        if faults:
            troubles.append(reading.describe(faults[0]))
        troubles.append(_namesake_warning(entrants))
        found = {name for table in reading.tables for name in table.figures}
        troubles += [missing_figure_text(name) for name in self._source.needed_figures if name not in found]
        return FeedUpdate(
            entrants=entrants,
            trouble=" ".join(filter(None, troubles)),
            unsure=unsure,
            is_partial=self._awaits_line_end,
        )

    def _unsure(self, rows: list[Entrant], entrants: list[Entrant], *, has_cut_line: bool) -> frozenset[int]:
        ids = self._rewrites.ids_cut_short(rows)
        places = set()
        if has_cut_line and rows:
            if rows[-1].id:
                ids.add(code_key(rows[-1].id))
            else:
                places.add(len(entrants) - 1)
        places.update(place for place, entrant in enumerate(entrants) if code_key(entrant.id) in ids)
        return frozenset(places)
