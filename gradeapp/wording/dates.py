"""Dates as they are printed."""

from datetime import date

from gradeapp.i18n import _


def today_text() -> str:
    today = date.today()
    return _("{year}-{month:02}-{day:02}").format(year=today.year, month=today.month, day=today.day)
