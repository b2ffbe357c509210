from decimal import Decimal

import pytest

from gradeapp.engine.identity import code_key
from gradeapp.engine.scores import parse_score
from gradeapp.errors import InputError


@pytest.mark.parametrize(
    ("text", "score"),
    [
        (" 85 ", "85"),
        ("８５", "85"),
        ("85점", "85"),
        ("85,5", "85.5"),
        ("1,234.5", "1234.5"),
        ("1.234", "1.234"),
        ("−3", "-3"),
    ],
)
def test_scores_as_people_type_them(text, score):
    assert parse_score(text) == Decimal(score)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8O", "not a number"),
        ("8²", "not a number"),
        ("1,234", "decimal mark"),
        ("2026-03-02", "date"),
        ("101", "above"),
        ("-1", "below zero"),
        ("8/10", "same maximum"),
        ("", "not a number"),
    ],
)
def test_what_is_no_score_out_of_100(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_score(text, Decimal(100))


def test_one_code_however_a_spreadsheet_wrote_it():
    assert {code_key(text) for text in ("0007", "7", "7.0", "7반", "００７", " 7")} == {"7"}
    assert len({code_key(text) for text in ("0", "7", "70", "A7", "A07")}) == 5
