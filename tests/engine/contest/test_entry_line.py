from decimal import Decimal

import pytest

from gradeapp.engine.contest.entry_line import EntryLine, parse_entry_line
from gradeapp.errors import InputError


@pytest.mark.parametrize(
    ("text", "name", "score"),
    [
        ("415", "", "415"),
        ("-3", "", "-3"),
        ("85,5", "", "85.5"),
        ("Kim Minji 85점", "Kim Minji", "85"),
        ("Kim Minji 85 점", "Kim Minji", "85"),
        ("Team 7 85", "Team 7", "85"),
        ("Kim 8 / 10", "Kim", "8"),
    ],
)
def test_the_score_comes_last(text, name, score):
    assert parse_entry_line(text) == EntryLine(name=name, score=Decimal(score))


def test_a_blank_line_is_no_entry():
    assert parse_entry_line("  ") is None


@pytest.mark.parametrize("text", ["415 Kim", "Kim 1,234", "Kim 12:30"])
def test_a_doubtful_score_is_refused(text):
    with pytest.raises(InputError):
        parse_entry_line(text)
