"""How a document is told from other files. It is light to load, since the commands ask this of every file."""

from pathlib import Path

from gradeapp.held_files import is_held

SUFFIX = ".gradeapp"
APPLICATION_ID = int.from_bytes(b"GrAp")


def read_header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)


def is_our_header(header: bytes) -> bool:
    return header.startswith(b"SQLite format 3\0") and int.from_bytes(header[68:72]) == APPLICATION_ID


def format_in(header: bytes) -> int:
    return int.from_bytes(header[60:64])


def is_document(path: Path) -> bool:
    """By its name or, since names get changed, by its first bytes."""
    if path.suffix.lower() == SUFFIX or is_held(path):
        return True
    try:
        return path.is_file() and is_our_header(read_header(path))  # reading a pipe would take its data
    except OSError:
        return False
