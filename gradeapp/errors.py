"""Failures that are the user's to hear about. Their messages are translated and complete."""

from gradeapp.i18n import _


class GradeAppError(Exception):
    """A foreseen failure: show the message, never a traceback."""


class InputError(GradeAppError, ValueError):
    """Something typed or read cannot be used."""


class LimitError(InputError):
    """Something is larger than docs/limits.md allows, or than the memory does."""


class HeldError(InputError):
    """A change to a contest waits for the operator's word."""


class StorageError(GradeAppError):
    """A file cannot be opened or written."""


def out_of_memory() -> LimitError:
    return LimitError(_("This computer has too little free memory for that. Close other programs, or use less data."))


def failure_text(error: BaseException) -> str:
    """For the place that was waiting for the work. The words of an unforeseen error could name a student."""
    if isinstance(error, GradeAppError):
        return str(error)
    if isinstance(error, MemoryError):
        return str(out_of_memory())
    return _("Something went wrong, and this could not be finished.")
