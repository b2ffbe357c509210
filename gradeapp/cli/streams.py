"""Reading a command's input and writing its notes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.reading import limits

STANDARD_INPUT = "-"


def shown_name(name: str) -> str:
    if name == STANDARD_INPUT:
        return _("standard input")
    return name


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the file's name before each line of an input error."""
    try:
        yield
    except InputError as error:
        lines = [f"{shown_name(name)}: {line}" for line in str(error).split("\n")]
        raise InputError("\n".join(lines)) from None


def read_input(name: str) -> bytes:
    if name != STANDARD_INPUT:
        return limits.read_bytes(Path(name))
    data = sys.stdin.buffer.read(limits.MAX_FILE_BYTES + 1)
    limits.check_file_size(len(data))
    return data


def input_lines() -> Iterator[bytes]:
    """Of a line that is over the limit, only enough is kept to show that it is."""
    longest = limits.MAX_LINE_BYTES + 1
    while line := sys.stdin.buffer.readline(longest):
        yield line.removesuffix(b"\n") or line
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(longest)


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
