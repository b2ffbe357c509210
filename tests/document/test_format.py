"""Every released format has a document here. It must open whole for good: never make it, or its results, again."""

import json
import shutil
from contextlib import closing
from dataclasses import asdict

import pytest

from gradeapp.document.document import Document
from gradeapp.engine.grades.subject import Source
from gradeapp.reports.contest_listings import awards_listing, history_listing
from gradeapp.reports.results import marks_listing, overview_listing, result_listings
from gradeapp.wording.people import cell_text
from tests.support.commands import INPUTS

FORMATS = INPUTS.with_name("formats")


def entrant_text(own):
    fed = (own.fed.name, own.fed.listed, own.fed.official, own.fed.withdrawn, own.fed.feed) if own.fed else ()
    return " | ".join(map(str, (own.name, own.id, own.listed, own.official, own.position, own.withdrawn, *fed)))


def logged_texts(change):
    return change.time, change.code, change.name, change.subject, change.part, *map(cell_text, (change.old, change.new))


def everything_in(document):
    term, contest = document.term, document.contest
    listings = [*result_listings(term, list(term.subjects)), awards_listing(contest), history_listing(contest)]
    listings += [marks_listing(term, key) for key, subject in term.subjects.items() if subject.source is Source.SCORES]
    listings.append(overview_listing(term, [key for key, subject in term.subjects.items() if subject.in_rank_table]))
    return {
        "rows": [" | ".join(map(str, row)) for listing in listings for row in listing.rows()],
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


def copy_of(version, folder):
    return shutil.copy(FORMATS / f"format-{version}.gradeapp", folder / "old.gradeapp")


@pytest.mark.parametrize("version", [1])
def test_a_document_of_each_format_opens_whole(tmp_path, version):
    expected = json.loads((FORMATS / f"format-{version}.json").read_text(encoding="utf-8"))
    with closing(Document(copy_of(version, tmp_path))) as document:
        assert everything_in(document) == expected
        document.save_as(tmp_path / "new.gradeapp")
    with closing(Document(tmp_path / "new.gradeapp")) as document:
        assert everything_in(document) == expected
