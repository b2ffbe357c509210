"""Untitled documents, which live in the user's data folder until they are given a name."""

import os
from datetime import datetime
from pathlib import Path

from gradeapp.document.signature import SUFFIX
from gradeapp.paths import data_folder


def new_untitled_path() -> Path:
    return data_folder("untitled") / f"{datetime.now():%Y%m%d-%H%M%S}-{os.urandom(4).hex()}{SUFFIX}"


def is_untitled(path: Path) -> bool:
    return path.resolve().parent == data_folder("untitled").resolve()


def untitled_paths() -> list[Path]:
    """Last changed first."""
    return sorted(data_folder("untitled").glob(f"*{SUFFIX}"), key=lambda path: path.stat().st_mtime, reverse=True)
