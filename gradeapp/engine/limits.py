"""The limits of what a document takes, however it gets there. Those of files are in `reading/limits.py`.

They are checked where something comes in, never where a document is opened. docs/limits.md states them, and
tests/benchmarks/limits.py works at each of them in 1.5 GB.
"""

from gradeapp.engine.numbers import parse_whole, shortened
from gradeapp.errors import LimitError
from gradeapp.i18n import _

MAX_NAME_LENGTH = 200
MAX_TEXT_LENGTH = 32_767  # as in a spreadsheet's cell
MAX_HEAD_COUNT = 999_999_999_999

MAX_STUDENTS = 600_000
MAX_MARKS = 3_000_000
MAX_MARK_COLUMNS = 500
MAX_RECORD_GRADES = 250_000

MAX_CONTESTANTS = 120_000
MAX_TIERS = 10
MAX_GROUPS = 500


def too_long(text: str, limit: int = MAX_NAME_LENGTH) -> LimitError:
    message = _("“{text}” is longer than the limit of {limit:,} characters.")
    return LimitError(message.format(text=shortened(text), limit=limit))


def check_name(text: str) -> None:
    """Of a person, a subject or anything else; also an id or a title."""
    if len(text) > MAX_NAME_LENGTH:
        raise too_long(text)


def check_text(text: str) -> None:
    """A remark, a note or a certificate's wording."""
    if len(text) > MAX_TEXT_LENGTH:
        raise too_long(text, MAX_TEXT_LENGTH)


def check_count(count: int, limit: int, message: str) -> None:
    if count > limit:
        raise LimitError(message.format(count=count, limit=limit))


def check_head_count(count: int) -> None:
    check_count(count, MAX_HEAD_COUNT, _("A head-count may be at most {limit:,}"))


def parse_head_count(text: str, least: int = 1) -> int:
    count = parse_whole(text, least)
    check_head_count(count)
    return count


def check_student_count(count: int) -> None:
    check_count(count, MAX_STUDENTS, _("That makes {count:,} students, and the limit is {limit:,}."))


def check_mark_count(count: int) -> None:
    check_count(count, MAX_MARKS, _("That makes {count:,} marks, and the limit is {limit:,}."))


def check_mark_column_count(count: int) -> None:
    check_count(count, MAX_MARK_COLUMNS, _("That makes {count:,} columns of marks, and the limit is {limit:,}."))


def check_record_grade_count(count: int) -> None:
    message = _("Students’ records can be worked out for up to {limit:,} grades, and here are {count:,}.")
    check_count(count, MAX_RECORD_GRADES, message)


def check_contestant_count(count: int) -> None:
    check_count(count, MAX_CONTESTANTS, _("That makes {count:,} contestants, and the limit is {limit:,}."))


def check_tier_count(count: int) -> None:
    check_count(count, MAX_TIERS, _("That makes {count:,} awards, and the limit is {limit:,}."))


def check_group_count(count: int) -> None:
    check_count(count, MAX_GROUPS, _("That makes {count:,} groups, and the limit is {limit:,}."))
