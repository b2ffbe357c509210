"""Chooses between the window and a command, and turns failures into messages and exit statuses."""

import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from gradeapp.cli import kept_until_exit
from gradeapp.errors import GradeAppError, out_of_memory

COMMANDS = ("ranks", "counts", "cutoffs", "grade", "check", "record", "awards", "broadcast", "selftest")
_LONG_RUNNING = ("broadcast", "selftest")

_REFUSED = 2
_INTERRUPTED = 130


def _command(name: str) -> Callable[[Namespace], int]:
    """Each command imports only what it needs, which is most of a short run's time."""
    if name == "grade":
        from gradeapp.cli.grade import grade

        return grade
    if name == "check":
        from gradeapp.cli.check import check

        return check
    if name == "record":
        from gradeapp.cli.record import record

        return record
    if name == "awards":
        from gradeapp.cli.awards import awards

        return awards
    if name == "broadcast":
        from gradeapp.cli.broadcast import broadcast

        return broadcast
    if name == "selftest":
        from gradeapp.views.window.selftest import selftest

        return lambda _arguments: selftest()
    from gradeapp.cli import number_lists

    return {"ranks": number_lists.ranks, "counts": number_lists.counts, "cutoffs": number_lists.cutoffs}[name]


def _could_be_file(word: str) -> bool:
    """A word that is no file and has no suffix is a mistyped command."""
    if os.path.exists(word):
        return True
    return bool(Path(word).suffix) and not word.startswith("-")


def _opens_window(words: Sequence[str]) -> bool:
    if words and words[0] in COMMANDS:
        return False
    return all(_could_be_file(word) for word in words)


def _system_message(error: OSError) -> str:
    reason = error.strerror or str(error)
    if error.filename:
        return f"{error.filename}: {reason}"
    return reason


def _refuse(message: str) -> int:
    print(message, file=sys.stderr)
    return _REFUSED


def _run_command(arguments: Namespace) -> int:
    try:
        status = _command(arguments.command)(arguments)
        if sys.stdout:
            sys.stdout.flush()
    except GradeAppError as error:
        return _refuse(str(error))
    except MemoryError:
        return _refuse(str(out_of_memory()))
    except BrokenPipeError:  # the reader, such as head, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        return _refuse(_system_message(error))
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status


def run() -> NoReturn:
    """The program's entry. It leaves a large result to the system, which frees it far sooner than Python."""
    status = main()
    if kept_until_exit and not status:
        os._exit(0)  # the files are closed, and the output is flushed
    sys.exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else list(argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if _opens_window(words):
        gc.disable()  # the window collects for itself, and loading its code leaves no garbage
        from gradeapp.views.window.application import run_window

        return run_window([Path(word) for word in words])
    from gradeapp.cli.parser import build_parser

    arguments = build_parser().parse_args(words)
    was_collecting = gc.isenabled()
    if arguments.command not in _LONG_RUNNING:
        gc.disable()  # millions of small objects and no cycles: collecting would double the time
    try:
        return _run_command(arguments)
    finally:
        if was_collecting:  # a window in this process has it off, so that no task's thread frees a widget
            gc.enable()
