"""A log of unexpected errors that holds no names and no marks."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path, PurePath

from gradeapp import __version__
from gradeapp.paths import data_folder

_MOST_BYTES = 500_000
_MOST_LINES_PER_ERROR = 200


def log_path() -> Path:
    return data_folder() / "errors.log"


def _described(error: BaseException) -> str:
    """Kinds of error and places in the code only: a message, or a folder's name, could name a student."""
    import platform
    import traceback

    lines = [f"{datetime.now():%Y-%m-%d %H:%M:%S} GradeApp {__version__} on {platform.system()} {platform.release()}"]
    cause: BaseException | None = error
    while cause and len(lines) < _MOST_LINES_PER_ERROR:
        lines.append(f"{type(cause).__module__}.{type(cause).__qualname__}")
        for frame, line in traceback.walk_tb(cause.__traceback__):
            module = frame.f_globals.get("__name__") or PurePath(frame.f_code.co_filename).name
            lines.append(f"  {module}:{line} in {frame.f_code.co_name}")
        cause = cause.__cause__ or cause.__context__
    return "\n".join(lines)


def log_error(error: BaseException) -> None:
    with suppress(OSError):
        path = log_path()
        if path.exists() and path.stat().st_size > _MOST_BYTES:
            path.write_bytes(b"")
        with path.open("a", encoding="utf-8") as log:
            log.write(_described(error) + "\n\n")
