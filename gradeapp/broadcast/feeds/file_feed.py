"""A score file that a judge system rewrites or appends to."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from gradeapp.broadcast.feeds.feed import Feed, FeedUpdate
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.scores import is_number
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading.entrants import entrants_of, read_field
from gradeapp.reading.formats.loading import load_file
from gradeapp.reading.limits import read_bytes
from gradeapp.reading.table import NO_HEADER, Choices, Scope

# A last line with no line break is trusted only from a writer that never ends with one, after this many quiet polls.
_PATIENCE = 6


class FileFeed(Feed):
    def __init__(self, path: Path, column: str, tell: Callable[[FeedUpdate], None], interval: float = 0.4) -> None:
        super().__init__(tell)
        self._path, self._column, self._interval = path, column, interval
        self._signature: tuple[int, int] | None = None
        self._quiet_polls = 0
        self._ends_lines = False

    def _run(self) -> None:
        while not self._stopped.wait(self._interval):
            if report := self.poll():
                self._report(report)

    def poll(self) -> FeedUpdate | None:
        """Reads the file once it has stayed the same from one poll to the next."""
        try:
            status = self._path.stat()
            signature = status.st_mtime_ns, status.st_size
        except OSError:
            signature = 0, -1
        self._quiet_polls = self._quiet_polls + 1 if signature == self._signature else 0
        self._signature = signature
        # It is read again now and then: a shared drive's time stamps can miss a change.
        if self._quiet_polls != 1 and (not self._quiet_polls or self._quiet_polls % _PATIENCE):
            return None
        try:
            data = read_bytes(self._path)
            return self._read(data) if len(data) == signature[1] else None
        except InputError as error:
            return FeedUpdate(None, str(error))

    def _read(self, data: bytes) -> FeedUpdate:
        loaded, troubles = load_file(self._path.name, data), []
        sheet = loaded.sheets[0] if loaded.sheets else None
        if sheet and sheet.separator and sheet.rows:
            self._ends_lines |= not sheet.unfinished
            if sheet.unfinished and (self._ends_lines or self._quiet_polls < _PATIENCE):
                sheet.rows = sheet.rows[:-1]
                troubles.append(_("Waiting for the end of the file’s last line."))
        # In a growing list of bare scores, the first is never a count.
        bare = sheet and sheet.rows and sheet.rows[0] and all(map(is_number, sheet.rows[0]))
        reading = read_field(loaded, Choices(header_row=NO_HEADER if bare else None), self._column).reading
        if whole_file := [problem for problem in reading.problems if problem.scope is Scope.FILE]:
            return FeedUpdate(None, troubles[0] if troubles else whole_file[0].cause)
        # A repeated id is how an appended correction looks; any other faulty row is held back.
        faults = [problem for problem in reading.problems if not problem.repeats]
        faulty = {problem.row for problem in faults if problem.scope is Scope.ROW}
        entrants: dict[object, Entrant] = {}
        for table in reading.tables:
            for at, entrant in enumerate(entrants_of(table)):
                blank_again = entrant.listed is None and entrant.id in entrants
                if not blank_again and (not table.students or table.rows[at] not in faulty):
                    entrants[entrant.id or len(entrants)] = entrant
        troubles += map(reading.describe, faults[:1])
        names = Counter(entrant.name for entrant in entrants.values() if entrant.name and not entrant.id)
        if twice := [name for name, count in names.items() if count > 1]:
            text = _(
                "{name} is listed twice, and counts as two contestants. An id column tells corrections from namesakes."
            )
            troubles.append(text.format(name=twice[0]))
        return FeedUpdate(list(entrants.values()), " ".join(troubles))
