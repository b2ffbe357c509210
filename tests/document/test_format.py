"""Every released format has a document here. It must open whole for good: never make it, or its results, again."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict

import pytest

from gradeapp.document import store
from gradeapp.document.document import Document
from gradeapp.engine.records import Source
from gradeapp.errors import StorageError
from gradeapp.files.exports.contest_listings import awards_listing, history_listing
from gradeapp.files.exports.results import marks_listing, overview_listing, result_listings
from tests.support.commands import INPUTS

FORMATS = INPUTS.with_name("formats")


def entrant_text(own):
    fed = (own.fed.name, own.fed.listed, own.fed.official, own.fed.withdrawn, own.fed.feed) if own.fed else ()
    return " | ".join(map(str, (own.name, own.id, own.listed, own.official, own.position, own.withdrawn, *fed)))


def everything_in(document):
    book, contest = document.book, document.contest
    listings = [*result_listings(book, list(book.subjects)), awards_listing(contest), history_listing(contest)]
    listings += [marks_listing(book, key) for key, subject in book.subjects.items() if subject.source is Source.SCORES]
    listings.append(overview_listing(book, [key for key, subject in book.subjects.items() if subject.in_rank_table]))
    return {
        "rows": [" | ".join(map(str, row)) for listing in listings for row in listing.rows()],
        "queue": [contest.entrants[key].name for key in reversed(contest.waiting)],
        "entrants": [list(map(entrant_text, own.values())) for own in (contest.entrants, contest.before_rehearsal)],
        "show": asdict(contest.show),
        "settings": book.settings,
        "log": [" | ".join(change) for change in document.log],
    }


def copy_of(version, folder):
    return shutil.copy(FORMATS / f"format-{version}.gradeapp", folder / "old.gradeapp")


@pytest.mark.parametrize("version", range(1, store.format_version() + 1))
def test_a_document_of_each_format_opens_whole(tmp_path, version):
    expected = json.loads((FORMATS / f"format-{version}.json").read_text(encoding="utf-8"))
    with closing(Document(copy_of(version, tmp_path))) as document:
        assert everything_in(document) == expected
        document.save_as(tmp_path / "new.gradeapp")
    with closing(Document(tmp_path / "new.gradeapp")) as document:
        assert everything_in(document) == expected


def test_upgrade_steps_run_once_and_all_or_nothing(tmp_path, monkeypatch):
    def note(db):
        db.execute("INSERT INTO settings VALUES ('upgraded', 'once')")

    path = copy_of(store.format_version(), tmp_path)
    steps, before = list(store.UPGRADES), path.read_bytes()
    monkeypatch.setattr(store, "UPGRADES", [*steps, note, lambda db: db.execute("not SQL")])
    with pytest.raises(StorageError):
        Document(path)
    assert path.read_bytes() == before
    monkeypatch.setattr(store, "UPGRADES", [*steps, note])
    for _opening in range(2):
        with closing(Document(path)) as document:
            assert document.book.settings["upgraded"] == "once"
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(steps) + 2,)
