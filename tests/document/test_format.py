"""Every format has a document here. It must open whole for good: once released, never make it again."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict

import pytest

from gradeapp.document import upgrades
from gradeapp.document.document import Document
from gradeapp.document.snapshots import KEPT, Occasion
from gradeapp.document.store import read_document
from gradeapp.engine.contest.show import Show
from gradeapp.engine.grades import edits
from gradeapp.engine.grades.subject import Source
from gradeapp.errors import StorageError
from gradeapp.reports.contest_listings import history_listing
from gradeapp.reports.gradebook_listings import marks_listing, overview_listing
from gradeapp.reports.listing import Listing
from gradeapp.reports.results import result_listings
from gradeapp.wording.contests import tier_label, tier_rule
from gradeapp.wording.people import cell_text, logged_student
from tests.support import format_2
from tests.support.commands import INPUTS

FORMATS = INPUTS.with_name("formats")
AVERAGES_BY_SCALE = {"1.86": "1.00 (5 grades) · 3.00 (9 grades)", "2.43": "2.00 (5 grades) · 3.00 (9 grades)"}
RESULT_CELLS = "subject id class number name score tie raw level standard percentile rank tied of grade".split()
# What each kind of subject records, and the dots of a student who did not complete one.
CORRECTED_FIGURES = {
    ("Maths", "Eight"): {"raw": "", "level": "·", "standard": ""},
    ("History", "가나다"): {"of": "2"},
    ("History", "甲一"): {"of": "2"},
    ("Music", "가나다"): {"of": "2", "grade": "·"},
    ("Music", "甲一"): {"of": "2", "grade": "·"},
    ("Sport", "가나다"): {"raw": "", "level": "P", "grade": ""},
    ("Sport", "甲一"): {"raw": "", "level": "F", "grade": ""},
}


def entrant_text(own):
    fed = (own.fed.name, own.fed.listed, own.fed.official, own.fed.withdrawn, own.fed.feed) if own.fed else ()
    return " | ".join(map(str, (own.name, own.id, own.listed, own.official, own.position, own.withdrawn, *fed)))


def logged_texts(change):
    return change.time, change.code, change.name, change.subject, change.part, *map(cell_text, (change.old, change.new))


def marks_and_totals(term, key):
    subject = term.subjects[key]
    if subject.source is not Source.SCORES:
        return []
    width = len("id class number name".split()) + len(subject.parts) + 1
    return [" | ".join(map(str, row[:width])) for row in marks_listing(term, key).rows()]


def as_aired(contest):
    """The awards so far, as the release that wrote the document exported them."""
    rules = "; ".join(f"{tier_label(tier.name)}: {tier_rule(tier)}" for tier in contest.awards.tiers)
    rows = []
    for key, entrant in sorted(contest.entrants.items()):
        aired = contest.on_air(key)
        if aired.score is not None:
            result = [aired.score, int(aired.official), contest.rank(key) or "", tier_label(contest.award(key) or "")]
            rows.append([entrant.id, entrant.name, *result, rules, "Final" if contest.show.final else "Provisional"])
        elif not entrant.withdrawn:
            rows.append([entrant.id, entrant.name, "", int(entrant.official), "", "", rules, "Not announced"])
    return Listing.of([], rows)


def everything_in(document):
    term, contest = document.term, document.contest
    listings = [*result_listings(term, list(term.subjects)), as_aired(contest), history_listing(contest)]
    listings.append(overview_listing(term, [key for key, subject in term.subjects.items() if subject.in_rank_table]))
    return {
        "rows": [" | ".join(map(str, row)) for listing in listings for row in listing.rows()],
        "marks": [row for key in term.subjects for row in marks_and_totals(term, key)],
        "queue": [contest.entrants[key].name for key in reversed(contest.waiting)],
        "entrants": [list(map(entrant_text, own.values())) for own in (contest.entrants, contest.before_rehearsal)],
        "show": asdict(contest.show),
        "settings": {
            "school": term.school.name,
            "term": term.details.name,
            "paper": term.school.paper,
            "rule_confirmed": str(int(term.school.rule_confirmed)),
        },
        "log": [" | ".join(logged_texts(change)) for change in document.log],
    }


def without_repeated_results(row):
    """A row of marks ends in five cells of results, which the rows of results hold too."""
    return " | ".join(row.split(" | ")[:-5])


def with_corrected_figures(row):
    cells = row.split(" | ")
    for (subject, name), figures in CORRECTED_FIGURES.items():
        if cells[0] == subject and cells[4] == name:
            for figure, text in figures.items():
                cells[RESULT_CELLS.index(figure)] = text
    cells[-1] = AVERAGES_BY_SCALE.get(cells[-1], cells[-1])
    return " | ".join(cells)


def corrected(expected):
    """What the document holds never changes, but some of the results that were shown for it were wrong."""
    # Someone with only blanks does not take the subject.
    rows = [row for row in expected["rows"] if not ("Zoë" in row and row.endswith("Left out: no mark"))]
    rows = [row.replace("Left out: no mark", "Left out: left the school") for row in rows]  # Six, who has two marks
    rows = [row.replace("places (At most, ties out)", "places (ties out)") for row in rows]  # nothing is rounded
    first_marks = next(at for at, row in enumerate(rows) if row.startswith("0001 | "))
    first_averages = max(at for at, row in enumerate(rows) if row.startswith("0001 | "))
    marks = list(map(without_repeated_results, rows[first_marks:first_averages]))
    others = list(map(with_corrected_figures, rows[:first_marks] + rows[first_averages:]))
    return expected | {"rows": others, "marks": marks}


def copy_of(version, folder):
    return shutil.copy(FORMATS / f"format-{version}.gradeapp", folder / "old.gradeapp")


def test_a_document_of_format_1_opens_whole(tmp_path):
    expected = corrected(json.loads((FORMATS / "format-1.json").read_text(encoding="utf-8")))
    events_before_the_rehearsal = expected["show"].pop("rehearsal_from")
    expected["show"] = asdict(Show(rehearsal="real")) | expected["show"]
    with closing(Document(copy_of(1, tmp_path))) as document:
        assert everything_in(document) == expected
        document.save_as(tmp_path / "new.gradeapp")
    with closing(Document(tmp_path / "new.gradeapp")) as document:
        assert everything_in(document) == expected
        contest = document.contest
        assert list(contest.events_before_rehearsal) == contest.events[:events_before_the_rehearsal]


def stored_in(document):
    contest = document.contest
    return {
        "gradebook": document.gradebook.as_edit(),
        "log": document.log,
        "entrants": contest.entrants,
        "events": contest.events,
        "show": contest.show,
        "before the rehearsal": (contest.before_rehearsal, contest.events_before_rehearsal),
    }


def test_a_document_of_format_2_opens_whole(tmp_path):
    expected = stored_in(format_2.contents())
    with closing(Document(copy_of(2, tmp_path))) as document:
        assert stored_in(document) == expected
        document.save_as(tmp_path / "new.gradeapp")
    assert stored_in(read_document(tmp_path / "new.gradeapp")) == expected


def test_that_document_has_rows_in_every_table_and_the_tables_of_a_new_one(tmp_path):
    path = copy_of(2, tmp_path)
    Document.create(new := tmp_path / "new.gradeapp").close()
    assert (format_of(path), schema_of(path)) == (2, schema_of(new))
    with closing(sqlite3.connect(path)) as db:
        assert [table for table in schema_of(path) if not db.execute(f'SELECT * FROM "{table}"').fetchone()] == []


def format_of(path):
    return int.from_bytes(path.read_bytes()[60:64])


def changed_by_hand(folder, *statements):
    path = copy_of(1, folder)
    with closing(sqlite3.connect(path)) as db, db:
        for statement in statements:
            db.execute(statement)
    return path


def schema_of(path):
    with closing(sqlite3.connect(path)) as db:
        names = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: sorted(row[1:3] for row in db.execute(f'PRAGMA table_info("{name}")')) for name in names}


def test_an_upgraded_document_has_the_tables_of_a_new_one(tmp_path):
    Document(old := copy_of(1, tmp_path)).close()
    Document.create(new := tmp_path / "new.gradeapp").close()
    assert format_of(old) == format_of(new) == 2
    assert schema_of(old) == schema_of(new)


def test_format_1_is_one_term_and_nobody_is_merged(tmp_path):
    twins = "INSERT INTO students VALUES (50, '7', 'Twin', '', '', 0), (51, '0007', 'Twin', '', '', 0)"
    with closing(Document(changed_by_hand(tmp_path, twins))) as document:
        people = document.gradebook.people()
        assert len(document.gradebook.terms) == 1
        assert [people[key].id for key in (7, 50, 51)] == ["0007", "7", "0007"]


@pytest.mark.parametrize("words", ["unreadable: 8O", "읽을 수 없음: 8O", "无法读取：8O"])
def test_what_format_1_stored_translated_follows_the_language_again(tmp_path, words):
    path = changed_by_hand(
        tmp_path,
        f"UPDATE cells SET kind = 'text', value = '{words}' WHERE part = 1 AND student = 1",
        "UPDATE mark_log SET student = '학생 3', name = ''",
    )
    with closing(Document(path)) as document:
        assert cell_text(document.term.cell(1, 1)) == "unreadable: 8O"
        assert logged_student(document.log[0], with_name=True) == "Student 3"


def test_a_copy_is_kept_before_the_upgrade_and_for_good(tmp_path):
    path = copy_of(1, tmp_path)
    with closing(Document(path)) as document:
        whole = everything_in(document)
        document.edit(edits.remove_students(document.term, [1]))
        for _more in range(KEPT + 2):
            document.snapshot(Occasion.IMPORT)
        (copy,) = [snapshot for snapshot in document.snapshots() if snapshot.occasion is Occasion.UPGRADE]
        document.revert(copy)()
        assert everything_in(document) == whole
    assert format_of(copy.path) == 1


def test_without_that_copy_the_file_stays_as_it_is_and_can_be_saved_elsewhere(tmp_path, monkeypatch):
    (no_folder := tmp_path / "home").write_text("a file, so that nothing can be kept in it")
    monkeypatch.setenv("GRADEAPP_HOME", str(no_folder))
    path = copy_of(1, tmp_path)
    before = path.read_bytes()
    with closing(Document(path)) as document:
        removal = edits.remove_students(document.term, [1])
        with pytest.raises(StorageError, match=r"earlier version.*Save As"):
            document.edit(removal)
        document.save_as(tmp_path / "new.gradeapp")
        document.edit(removal)
        assert 1 not in document.term.students
    assert path.read_bytes() == before


def test_a_damaged_document_is_not_upgraded(tmp_path):
    path = changed_by_hand(tmp_path, "UPDATE cells SET value = 'NaN' WHERE kind = 'mark'")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="damaged"):
        Document(path)
    assert path.read_bytes() == before


def test_upgrade_steps_run_once_and_all_or_nothing(tmp_path, monkeypatch):
    def add_to_the_name(db):
        db.execute("UPDATE roster SET name = name || '!' WHERE person = 1")

    path = copy_of(1, tmp_path)
    before = path.read_bytes()
    steps = [*upgrades.STEPS, add_to_the_name]
    monkeypatch.setattr(upgrades, "STEPS", [*steps, lambda db: db.execute("not SQL")])
    with pytest.raises(StorageError):
        Document(path)
    assert path.read_bytes() == before
    monkeypatch.setattr(upgrades, "STEPS", steps)
    for _opening in range(2):
        with closing(Document(path)) as document:
            assert document.term.student(1).name == "가나다!"
    assert format_of(path) == len(steps) + 1
