"""Reading a score from a dialog's box."""

from decimal import Decimal

from PySide6.QtWidgets import QLineEdit

from gradeapp.engine.scores import parse_score
from gradeapp.errors import InputError


def score_in(box: QLineEdit) -> Decimal | None:
    """None for an empty box. One that cannot be read takes the focus."""
    if not box.text().strip():
        return None
    try:
        return parse_score(box.text())
    except InputError as error:
        box.setFocus()
        raise InputError(f"{box.accessibleName()}: {error}") from None
