"""A file's own numbers of students, compared with those that were read."""

from gradeapp.i18n import _
from gradeapp.reading.choices import Address, Choices
from gradeapp.reading.questions import Answer, Question
from gradeapp.reading.table import SheetReading


def ask_about_count(reading: SheetReading, choices: Choices, *, of: str, text: str, address: Address | None) -> None:
    """`of` is the class or subject whose count disagrees, and `text` says how."""
    if choices.ignore_counts:
        reading.notes.append(text)
        return
    question = Question(
        key=f"count {reading.sheet.name} {of}",
        text=text,
        answers=(Answer(_("Go on with the scores that are listed")),),
        remedy=_("Correct the file, or go on with --ignore-counts."),
        address=address,
    )
    reading.ask(question, choices)
