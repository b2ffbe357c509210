"""All that a document holds, written and read whole."""

import sqlite3
from typing import NamedTuple

from gradeapp.document import contest_tables, gradebook_tables, identity
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.mark_log import LoggedChange
from gradeapp.progress import Progress

SCHEMA = gradebook_tables.SCHEMA + contest_tables.SCHEMA + identity.SCHEMA


class Contents(NamedTuple):
    gradebook: Gradebook
    contest: Contest
    log: list[LoggedChange]


def write_contents(db: sqlite3.Connection, contents: Contents, progress: Progress) -> None:
    """Into empty tables."""
    gradebook_tables.write_edit(db, contents.gradebook.as_edit(), progress)
    gradebook_tables.write_log(db, contents.log, progress)
    contest_tables.write_contest(db, contents.contest, progress)


def read_contents(db: sqlite3.Connection, progress: Progress) -> Contents:
    return Contents(
        gradebook=gradebook_tables.read_gradebook(db, progress),
        contest=contest_tables.read_contest(db, progress),
        log=gradebook_tables.read_log(db, progress),
    )
