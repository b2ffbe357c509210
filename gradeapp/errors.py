"""Failures that are the user's to hear about. Their messages are translated and complete."""


class GradeAppError(Exception):
    """A foreseen failure: show the message, never a traceback."""


class InputError(GradeAppError, ValueError):
    """Something typed or read cannot be used."""


class HeldError(InputError):
    """A change to a contest waits for the operator's word."""


class StorageError(GradeAppError):
    """A file cannot be opened or written."""
