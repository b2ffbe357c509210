"""A document's SQLite file: recognising it, holding it, and committing to it."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from gradeapp.document import upgrades
from gradeapp.document.contents import SCHEMA, Contents, read_contents, write_contents
from gradeapp.document.identity import Identity, read_identity, revise
from gradeapp.document.signature import APPLICATION_ID, format_in, is_our_header, read_header
from gradeapp.errors import StorageError
from gradeapp.held_files import file_key, hold, is_held, release
from gradeapp.i18n import _
from gradeapp.progress import Progress, unwatched
from gradeapp.safe_write import replacing
from gradeapp.temporary_files import temporary_folder

_COPY_ATTEMPTS = 5
_SIGNS_OF_DAMAGE = (sqlite3.Error, ValueError, LookupError, TypeError, ArithmeticError, AttributeError)


class InUseError(StorageError):
    """Another window or program has the document."""


def _in_use(path: Path) -> InUseError:
    return InUseError(_("{name} is already open in another window or program.").format(name=path.name))


def _unopened(path: Path, cause: object) -> StorageError:
    return StorageError(_("{name} cannot be opened: {cause}.").format(name=path.name, cause=cause))


def _damaged(path: Path) -> StorageError:
    return StorageError(_("{name} is damaged and cannot be opened. It has been left as it is.").format(name=path.name))


def _check_header(path: Path) -> None:
    """Decide from the bytes alone, because SQLite may write to a file that it merely opens."""
    if is_held(path):
        raise _in_use(path)
    try:
        header = read_header(path)
    except OSError as error:
        raise _unopened(path, error.strerror or error) from error
    if not is_our_header(header):
        raise StorageError(_("{name} is not a GradeApp document.").format(name=path.name))
    if format_in(header) > upgrades.current_format():
        message = _("{name} was saved by a newer version of GradeApp. Install that version to open it.")
        raise StorageError(message.format(name=path.name))


def _check_pages(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise ValueError("damaged pages")


@contextmanager
def _damage_reported(path: Path) -> Iterator[None]:
    try:
        yield
    except _SIGNS_OF_DAMAGE as error:
        raise _damaged(path) from error


def _copy_at_rest(path: Path, copy: Path) -> None:
    """With its journal, and between two of the changes that an open window may be making."""
    for _attempt in range(_COPY_ATTEMPTS):
        changed = path.stat().st_mtime_ns
        data = path.read_bytes()
        journal = b""
        with suppress(FileNotFoundError):
            journal = Path(f"{path}-journal").read_bytes()
        if path.stat().st_mtime_ns == changed:
            copy.write_bytes(data)
            Path(f"{copy}-journal").write_bytes(journal)
            return
    raise _in_use(path)


def read_document(path: Path, progress: Progress = unwatched) -> Contents:
    """Of any released format, without writing to it: recovery from a crash and upgrading happen in a copy."""
    _check_header(path)
    with ExitStack() as afterwards:
        try:
            copy = afterwards.enter_context(temporary_folder()) / "copy"
            _copy_at_rest(path, copy)
        except OSError as error:
            raise _unopened(path, error.strerror or error) from error
        with _damage_reported(path), closing(sqlite3.connect(copy)) as db:
            _check_pages(db)
            upgrades.upgrade(db)
            return read_contents(db, progress)


def write_document(path: Path, contents: Contents, progress: Progress = unwatched) -> None:
    """Write a whole new file, replacing any that nobody has open."""
    if path.exists():
        try:
            Store(path).close()  # also rolls back a crashed session's journal, which would damage the new file
        except InUseError:
            raise
        except StorageError:
            pass
    with replacing(path) as temporary:
        try:
            with closing(sqlite3.connect(temporary)) as db, db:
                db.executescript(
                    f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {upgrades.current_format()}; {SCHEMA}"
                )
                write_contents(db, contents, progress)
        except sqlite3.Error as error:
            raise OSError(str(error)) from error
        Path(f"{path}-journal").unlink(missing_ok=True)


class Store:
    """Holds the file's lock until it is closed, so that two copies of the app never write to one document."""

    def __init__(self, path: Path) -> None:
        _check_header(path)
        self.path = path
        self.identity = Identity()
        self._file = file_key(path)  # None once it is closed
        self._is_old_format = False
        self._lock = threading.Lock()  # long writes run on a worker thread
        try:
            self._db = sqlite3.connect(path, timeout=0.2, isolation_level=None, check_same_thread=False)
        except sqlite3.Error as error:
            raise _unopened(path, error) from error
        try:
            self._db.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                "PRAGMA secure_delete = ON; BEGIN EXCLUSIVE; COMMIT;"
            )
        except sqlite3.Error as error:
            # A read-only document can still be looked at, and saved somewhere else.
            if not error.sqlite_errorname.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
                self._db.close()
                busy = error.sqlite_errorname.startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))
                raise (_in_use(path) if busy else _damaged(path)) from error
        if self._file:
            hold(self._file)
        with suppress(*_SIGNS_OF_DAMAGE):  # reading reports it
            self.identity = read_identity(self._db)

    def read(self, progress: Progress, keep_old_format: Callable[[], None]) -> Contents:
        """A file of an earlier format is upgraded, once it has been read whole and a copy of it has been kept."""
        with _damage_reported(self.path):
            _check_pages(self._db)
            self.identity = read_identity(self._db)
            if upgrades.format_of(self._db) == upgrades.current_format():
                return read_contents(self._db, progress)
            with closing(sqlite3.connect(":memory:")) as copy:
                self._db.backup(copy)
                upgrades.upgrade(copy)
                contents = read_contents(copy, progress)
        try:
            keep_old_format()
            with self.transaction() as db:
                upgrades.upgrade(db)
        except StorageError:
            self._is_old_format = True  # it can still be looked at, and saved somewhere else
        return contents

    @property
    def is_lost(self) -> bool:
        return not self.is_at(self.path)

    def is_at(self, path: Path) -> bool:
        """Whether the path leads to what was last committed."""
        with self._lock:
            return self._is_at(path)

    def _is_at(self, path: Path) -> bool:
        if self._file is None or file_key(path) != self._file:
            return False
        if self._is_overwritten():
            self._close()  # its pages are another's now, and one more write would damage them
            return False
        return True

    def _is_overwritten(self) -> bool:
        """Copying over a file keeps its inode, and heeds no lock."""
        try:
            self._db.execute("PRAGMA shrink_memory")  # or the answer would come from SQLite's cache
            return read_identity(self._db) != self.identity
        except _SIGNS_OF_DAMAGE:
            return True

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of the block's writes are on disk when it ends, or none is."""
        with self._lock:
            try:
                if not self._is_at(self.path):
                    raise sqlite3.OperationalError(_("the file has been moved, deleted, replaced or unplugged"))
                if self._is_old_format:
                    raise sqlite3.OperationalError(_("it is from an earlier version and could not be upgraded"))
                self._db.execute("BEGIN IMMEDIATE")
                yield self._db
                revised = revise(self._db)
                self._db.execute("COMMIT")
                self.identity = revised
            except BaseException as error:
                with suppress(sqlite3.Error):
                    self._db.rollback()
                if not isinstance(error, sqlite3.Error):
                    raise
                message = _("The change could not be saved in {name}: {cause}. Use Save As to go on in another place.")
                raise StorageError(message.format(name=self.path.name, cause=error)) from error

    def copy_to(self, path: Path, *, durable: bool) -> None:
        with self._lock, replacing(path, durable=durable) as temporary:
            try:
                with closing(sqlite3.connect(temporary)) as copy:
                    copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
                    self._db.backup(copy)
            except sqlite3.Error as error:
                raise OSError(str(error)) from error

    def close(self) -> None:
        with self._lock:
            self._close()

    def _close(self) -> None:
        self._db.close()
        if self._file:
            release(self._file)
        self._file = None
