"""Reads a dialog's field that holds a score."""

from decimal import Decimal

from PySide6.QtWidgets import QLineEdit

from gradeapp.engine.scores import parse_score
from gradeapp.errors import InputError


def score_in(field: QLineEdit) -> Decimal | None:
    """None for an empty field. A complaint names the field."""
    if not field.text().strip():
        return None
    try:
        return parse_score(field.text())
    except InputError as error:
        field.setFocus()
        raise InputError(f"{field.accessibleName()}: {error}") from None
