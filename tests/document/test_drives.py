"""Disks that behave unlike this one, imitated."""

import errno
import os
import sys
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import pytest

from gradeapp import safe_write
from gradeapp.document.document import Document
from gradeapp.document.store import InUseError, read_document
from gradeapp.engine.grades.term import TermEdit
from gradeapp.errors import StorageError
from tests.support.books import subject_edit

F_FULLFSYNC = 51


@pytest.fixture
def without_inodes(monkeypatch):
    """A WebDAV or WinFsp drive."""
    real_stat = Path.stat

    def stat(path, **options):
        mode, _inode, *rest = status = real_stat(path, **options)
        return os.stat_result((mode, 0, *rest), {"st_mtime": status.st_mtime, "st_mtime_ns": status.st_mtime_ns})

    monkeypatch.setattr(Path, "stat", stat)


def test_without_inodes_save_as_over_another_file_writes_it(without_inodes, document, tmp_path):
    Document.create(other := tmp_path / "other.gradeapp").close()
    document.edit(subject_edit([[90]]))
    document.save_as(other)
    document.close()
    assert read_document(other).gradebook.latest.cells[1] == {1: 90}


def test_without_inodes_only_the_open_document_counts_as_open(without_inodes, document, tmp_path):
    with closing(Document.create(tmp_path / "other.gradeapp")) as other:
        assert not document.is_at(other.path)
    (tmp_path / "folder").mkdir()
    with pytest.raises(InUseError):
        Document(tmp_path / "folder" / ".." / document.path.name)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file go")
def test_without_inodes_a_vanished_file_is_noticed(without_inodes, document):
    assert not document.is_lost
    document.path.unlink()
    assert document.is_lost


def test_without_inodes_a_command_tells_its_output_from_its_input(without_inodes, run):
    marks = run.file("Name,Art\nKim,5\nLee,6\n")
    earlier = run.file("old", name="results.csv")
    assert run("grade", marks, "--output", earlier).status == 0
    assert "Kim" in earlier.read_text(encoding="utf-8")
    assert "is the input" in run.refusal("grade", marks, "--output", marks)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be written")
def test_an_older_copy_that_is_written_over_the_open_file_is_noticed(document, tmp_path):
    """As a sync client or a file manager may do. The file keeps its inode."""
    document.edit(subject_edit([[90]]))
    older = document.path.read_bytes()
    document.edit(TermEdit(cells={1: {1: Decimal(91)}}))
    document.path.write_bytes(older)
    with pytest.raises(StorageError, match="replaced"):
        document.edit(TermEdit(cells={1: {1: Decimal(92)}}))
    document.save_as(tmp_path / "rescued.gradeapp")
    assert (tmp_path / "test.gradeapp").read_bytes() == older
    document.close()
    assert read_document(document.path).gradebook.latest.cell(1, 1) == 91


@pytest.mark.parametrize(("is_network_drive", "flush"), [(False, F_FULLFSYNC), (True, "fsync")])
def test_on_macos_a_file_reaches_the_disk_before_it_replaces_the_old_one(
    tmp_path, monkeypatch, is_network_drive, flush
):
    (target := tmp_path / "results.csv").write_text("old")
    flushes = []

    def note(how):
        flushes.append((how, target.read_text()))

    def fcntl(_descriptor, command):
        if is_network_drive:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        note(command)

    monkeypatch.setattr(safe_write, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(F_FULLFSYNC=F_FULLFSYNC, fcntl=fcntl))
    monkeypatch.setattr(os, "fsync", lambda _descriptor: note("fsync"))
    with safe_write.replacing(target) as temporary:
        temporary.write_text("new")
    assert (flushes[0], target.read_text()) == ((flush, "old"), "new")


def test_sqlite_is_told_to_reach_the_disk_on_macos_too(document):
    assert document._store._db.execute("PRAGMA fullfsync").fetchone() == (1,)
