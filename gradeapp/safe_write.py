"""Writing a file so that it is either whole or untouched."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gradeapp.errors import StorageError
from gradeapp.i18n import _

_RETRIES = 8


@contextmanager
def replacing(path: Path, *, durable: bool = True) -> Iterator[Path]:
    """Yield a temporary path beside `path`, which takes its place if the block succeeds."""
    temporary = path.with_name(f".gradeapp-{os.urandom(6).hex()}.tmp")
    try:
        temporary.touch()
        yield temporary
        if durable:
            with temporary.open("r+b") as written:
                os.fsync(written.fileno())
        _replace(temporary, path)
    except OSError as error:
        message = _("{name} cannot be written: {cause}. If another program has it open, close it or use another name.")
        raise StorageError(message.format(name=path.name, cause=error.strerror or error)) from error
    finally:
        with suppress(OSError):
            temporary.unlink(missing_ok=True)


def _replace(source: Path, target: Path) -> None:
    # On Windows this fails for as long as a scanner, a sync client or OBS is reading the target.
    for _attempt in range(_RETRIES):
        try:
            os.replace(source, target)
            return
        except PermissionError:
            time.sleep(0.05)
    os.replace(source, target)
