import errno
import os
import random
import sqlite3
import sys
import time
from contextlib import closing
from decimal import Decimal
from pathlib import Path

import pytest

from gradeapp.document.document import Document
from gradeapp.document.signature import is_document
from gradeapp.document.store import InUseError, read_document
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.term import TermEdit
from gradeapp.errors import GradeAppError, StorageError
from gradeapp.paths import data_folder
from gradeapp.progress import Cancelled
from gradeapp.reading.limits import read_bytes
from gradeapp.reports.gradebook_files import export_results
from gradeapp.safe_write import replacing
from gradeapp.temporary_files import clear_leftovers
from tests.support.books import SUBJECT, subject_edit
from tests.support.commands import COMMAND, is_locked, start

MANY = [[key % 100] for key in range(3000)]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not allow it")


@pytest.fixture
def saved(document):
    document.edit(subject_edit([[90], [80]]))
    document.close()
    return document.path


def marks_in(path):
    with closing(Document(path)) as document:
        return document.term.cells[1]


def doomed(*words):
    return start(sys.executable, "-m", "tests.support.doomed", *words)


def test_killed_during_an_edit(saved):
    chance = random.Random(7)
    for _round in range(4):
        with doomed("edit", saved, "") as process:
            first = process.stdout.readline()
            time.sleep(chance.random() / 20)
            process.kill()
            acknowledged = int((first + process.stdout.read()).split()[-1])
        marks = marks_in(saved)
        assert marks[1] == marks[2] and marks[1] - acknowledged in (0, 1)


@pytest.mark.parametrize(
    ("job", "name"), [("import", "x"), ("save-as", "old.gradeapp"), ("export", "old.csv"), ("export", "old.xlsx")]
)
def test_killed_part_way_leaves_both_files_as_they_were_and_nothing_else_for_good(
    saved, job, name, tmp_path_factory, monkeypatch
):
    def temporary_files():
        return [*saved.parent.glob(".*"), *scratch.iterdir(), *data_folder("temporary").iterdir()]

    scratch = tmp_path_factory.mktemp("scratch")
    monkeypatch.setenv("TMPDIR", str(scratch))
    target = saved.with_name(name)
    target.write_bytes(before := saved.read_bytes())
    with doomed(job, saved, target) as process:
        assert process.stdout.readline() == "part-way\n"
        in_use = temporary_files()
        clear_leftovers([saved.parent])
        assert temporary_files() == in_use
        process.kill()
    assert bool(in_use) is (job != "import")
    clear_leftovers()
    assert temporary_files() == []
    assert (marks_in(saved), target.read_bytes()) == ({1: 90, 2: 80}, before)


def test_a_temporary_file_with_no_claim_goes_once_it_is_old_and_nothing_else_does(tmp_path):
    old, fresh, foreign = (tmp_path / f".gradeapp-{token}.tmp" for token in ("0" * 12, "1" * 12, "mine"))
    unfinished_claim = data_folder("temporary") / f"{'2' * 12}.claim"
    for path in (old, fresh, foreign, unfinished_claim):
        path.touch()
    for path in (old, foreign, unfinished_claim):
        os.utime(path, (0, time.time() - 2 * 24 * 60 * 60))
    clear_leftovers([tmp_path])
    assert set(tmp_path.iterdir()) == {fresh, foreign}
    assert not unfinished_claim.exists()


@pytest.mark.parametrize("use", [read_bytes, read_document, lambda path: replacing(path).__enter__()])
def test_nothing_opens_the_open_document_again_which_would_drop_its_lock(document, use):
    assert is_document(document.path)
    with pytest.raises(GradeAppError, match="open"):
        use(document.path)
    assert is_locked(document.path)


def test_a_cancelled_import_changes_nothing(saved):
    def cancel(done, _total):
        if done:
            raise Cancelled

    with closing(Document(saved)) as document:
        with pytest.raises(Cancelled):
            document.edit_gradebook(GradebookEdit.of_term(1, subject_edit(MANY * 10)), lambda work: work(cancel))
        assert (len(document.term.students), document.gradebook_history.undo) == (2, [])
    assert marks_in(saved) == {1: 90, 2: 80}


def test_a_full_disk_refuses_the_edit_and_loses_nothing(saved):
    with closing(Document(saved)) as document:
        document._store._db.execute("PRAGMA max_page_count = 1")  # SQLite then reports a full disk
        with pytest.raises(StorageError, match=r"disk is full.*Save As"):
            document.edit(subject_edit(MANY))
        assert len(document.term.students) == 2
        document.edit(TermEdit(cells={1: {1: Decimal(91)}}))
    assert marks_in(saved) == {1: 91, 2: 80}


@posix_only
def test_a_write_that_the_system_refuses_is_not_taken_for_a_lost_file(saved):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with closing(Document(saved)) as document:
        resource.setrlimit(resource.RLIMIT_FSIZE, (saved.stat().st_size, before[1]))
        try:
            with pytest.raises(StorageError, match="Save As"):
                document.edit(subject_edit(MANY))
            assert not document.is_lost
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
        document.edit(TermEdit(cells={1: {1: Decimal(91)}}))
    assert marks_in(saved) == {1: 91, 2: 80}


@posix_only
@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.gradeapp"])
def test_a_write_that_runs_out_of_room_keeps_the_old_file(document, tmp_path, name):
    import resource

    document.edit(subject_edit(MANY))
    (target := tmp_path / name).write_text("old")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, before[1]))
    try:
        with pytest.raises(StorageError, match="cannot be written"):
            document.save_as(target) if name.endswith("gradeapp") else export_results(target, document.term, [SUBJECT])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert (target.read_text(), list(tmp_path.glob("*.tmp"))) == ("old", [])


@posix_only
@pytest.mark.parametrize("file_mode", [0o444, 0o666])
def test_a_read_only_folder_can_be_read_and_saved_elsewhere(saved, file_mode):
    import tempfile

    with tempfile.TemporaryDirectory() as scratch:
        locked, elsewhere = Path(scratch, "locked"), Path(scratch, "copy.gradeapp")
        locked.mkdir()
        (path := locked / saved.name).write_bytes(saved.read_bytes())
        for each, mode in ((path, file_mode), (locked, 0o555), (Path(scratch), 0o777)):
            each.chmod(mode)
        user = os.geteuid()
        os.seteuid(user or 65534)  # permissions do not bind root
        try:
            with closing(Document(path)) as document:
                with pytest.raises(StorageError, match="Save As"):
                    document.edit(TermEdit(cells={1: {1: Decimal(1)}}))
                with pytest.raises(StorageError, match="cannot be written"):
                    export_results(locked / "out.csv", document.term, [SUBJECT])
                document.save_as(elsewhere)
                document.edit(TermEdit(cells={1: {1: Decimal(2)}}))
        finally:
            os.seteuid(user)
        assert (marks_in(elsewhere), path.read_bytes()) == ({1: 2, 2: 80}, saved.read_bytes())


@posix_only
def test_a_file_that_vanishes_can_be_saved_again(saved):
    with closing(Document(saved)) as document:
        saved.unlink()
        with pytest.raises(StorageError, match="moved, deleted, replaced or unplugged"):
            document.edit(TermEdit(cells={1: {1: Decimal(1)}}))
        document.save_as(saved)
        document.edit(TermEdit(cells={1: {2: Decimal(2)}}))
    assert marks_in(saved) == {1: 90, 2: 2}


@pytest.mark.parametrize("refusals", [3, 1000])
def test_a_file_that_another_program_holds_is_retried_briefly(document, tmp_path, monkeypatch, refusals):
    attempts, replace = [], os.replace

    def held(source, target):
        attempts.append(target)
        if len(attempts) <= refusals:
            raise PermissionError(errno.EACCES, "in use")
        replace(source, target)

    document.edit(subject_edit([[1]]))
    monkeypatch.setattr(os, "replace", held)
    if refusals > 10:
        with pytest.raises(StorageError, match="another name"):
            export_results(tmp_path / "out.csv", document.term, [SUBJECT])
    else:
        export_results(tmp_path / "out.csv", document.term, [SUBJECT])
    assert (tmp_path / "out.csv").exists() is (refusals < 10)


def test_two_copies_never_share_a_document(saved, tmp_path):
    with closing(Document(saved)) as first, closing(Document.create(tmp_path / "other.gradeapp")) as other:
        for intrude in (Document, other.save_as):
            with pytest.raises(InUseError):
                intrude(saved)
        with start(*COMMAND, "broadcast", saved, "--port", "0") as second:
            assert ("already open" in second.communicate("5\n")[1], second.returncode) == (True, 2)
        first.edit(TermEdit(cells={1: {1: Decimal(1)}}))
    assert marks_in(saved) == {1: 1, 2: 80}


def run_sql(script):
    def spoil(path):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096] + b"\xff" * (path.stat().st_size - 4096)), "damaged"),
        (run_sql("UPDATE cells SET value = 'NaN'"), "damaged"),
        (run_sql("UPDATE subjects SET definition = '{}'"), "damaged"),
        (run_sql("INSERT INTO events (number, entrant, score, official) VALUES (0, 99, '5', 1)"), "damaged"),
        (run_sql("DROP TABLE notes"), "damaged"),
        (run_sql("PRAGMA application_id = 7; PRAGMA journal_mode = WAL"), "not a GradeApp document"),
        (lambda path: path.write_bytes(b""), "not a GradeApp document"),
        (run_sql("PRAGMA user_version = 999"), "newer version"),
    ],
)
def test_what_cannot_be_opened_is_refused_and_left_untouched(saved, spoil, words):
    spoil(saved)
    before = saved.read_bytes()
    with pytest.raises(StorageError, match=words):
        Document(saved)
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])


def test_a_users_own_copy_of_the_preferences_is_no_leftover():
    for ending in ("backup", "Backup", "BACKUP", "xKqPza"):
        path = data_folder() / f"preferences.ini.{ending}"
        path.touch()
        os.utime(path, (0, 0))
    clear_leftovers()
    assert {path.suffix.lower() for path in data_folder().glob("preferences.ini.*")} == {".backup"}
