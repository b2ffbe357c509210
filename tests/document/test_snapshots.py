"""The safety copies behind Revert to: which are kept, and whose they are."""

import errno
import shutil
from contextlib import closing
from decimal import Decimal

import pytest

from gradeapp.document.document import Document
from gradeapp.document.snapshots import KEPT, Occasion
from gradeapp.document.store import Store, read_document
from gradeapp.engine.grades.term import TermEdit
from gradeapp.errors import StorageError
from tests.support.books import subject_edit


def set_mark(document, mark):
    document.edit(TermEdit("Type a mark", cells={1: {1: Decimal(mark)}}))


def marks_kept(document, occasion):
    paths = [snapshot.path for snapshot in document.snapshots() if snapshot.occasion is occasion]
    return [read_document(path).gradebook.latest.cell(1, 1) for path in paths]


@pytest.fixture
def imported(document):
    """Its mark was 90 before an import, and is 10 now."""
    document.edit(subject_edit([[90]]))
    document.snapshot(Occasion.IMPORT, "marks.xlsx")
    set_mark(document, 10)
    return document


def test_opening_again_and_again_never_pushes_out_the_copy_from_before_an_import(imported):
    imported.close()
    for mark in range(KEPT + 1):
        with closing(Document(imported.path)) as document:
            set_mark(document, mark)
    assert marks_kept(document, Occasion.IMPORT) == [90]
    assert marks_kept(document, Occasion.OPENED) == list(reversed(range(KEPT)))


def test_opening_without_a_change_uses_up_no_copy(imported):
    imported.close()
    for _opening in range(3):
        Document(imported.path).close()
    assert marks_kept(imported, Occasion.OPENED) == [10]


def test_nothing_is_reverted_without_a_safety_copy(imported, monkeypatch):
    def no_room(*_arguments, **_options):
        raise OSError(errno.ENOSPC, "No space left on device")

    (snapshot,) = imported.snapshots()
    monkeypatch.setattr(Store, "copy_to", no_room)
    with pytest.raises(StorageError, match=r"Nothing was reverted.*No space left"):
        imported.revert(snapshot)
    imported.close()
    assert read_document(imported.path).gradebook.latest.cell(1, 1) == 10


def test_a_new_document_under_a_deleted_ones_name_has_none_of_its_copies(imported):
    imported.close()
    imported.path.unlink()
    with closing(Document.create()) as new:
        new.edit(subject_edit([[1]]))
        new.save_as(imported.path)
        assert new.snapshots() == []
    with closing(Document(imported.path)) as again:
        assert [snapshot.occasion for snapshot in again.snapshots()] == [Occasion.OPENED]


@pytest.mark.parametrize(("carry", "kept"), [(shutil.move, [90]), (shutil.copy, [])])
def test_they_follow_a_file_that_is_moved_and_not_one_that_is_copied(imported, carry, kept):
    imported.close()
    carry(imported.path, elsewhere := imported.path.with_name("elsewhere.gradeapp"))
    with closing(Document(elsewhere)) as document:
        assert marks_kept(document, Occasion.IMPORT) == kept


def test_a_new_copy_is_kept_though_the_clock_has_been_put_back(imported):
    (first,) = imported.snapshots()
    for day in range(1, KEPT + 1):
        shutil.copy(first.path, first.path.with_name(f"299901{day:02}-000000-000000_import.gradeapp"))
    imported.snapshot(Occasion.IMPORT)
    assert marks_kept(imported, Occasion.IMPORT) == [90] * (KEPT - 1) + [10]
