from decimal import Decimal
from fractions import Fraction

import pytest

from gradeapp.engine.numbers import round_half_up, rounded_quotients


@pytest.mark.parametrize("divisor", [1, 2, 3, 8, 60, 200, 10**25 + 7])
def test_quotients_round_as_single_fractions_do(divisor):
    dividends = [Decimal(units).scaleb(-3) for units in range(-1200, 1200)]
    dividends += [Decimal("-0"), Decimal("1E+3"), Decimal("123456789012345678901234567.895")]
    expected = [round_half_up(Fraction(dividend) / divisor, 2) for dividend in dividends]
    assert list(map(str, rounded_quotients(dividends, divisor, 2))) == list(map(str, expected))
