"""Where the app's resources and the user's private data are."""

import os
from contextlib import suppress
from pathlib import Path

_PACKAGE = Path(__file__).parent


def resource(*parts: str) -> Path:
    """A file under resources/, which is inside the package once installed and beside it in a checkout."""
    installed = _PACKAGE / "resources"
    return (installed if installed.is_dir() else _PACKAGE.parent / "resources").joinpath(*parts)


def manual_folder() -> Path:
    """The manual is docs/, which lies beside resources/ wherever that is."""
    return resource().parent / "docs"


def data_folder(*parts: str) -> Path:
    """A folder for untitled work, snapshots, preferences or the log. If it cannot be made, writing to it says so."""
    root = os.environ.get("GRADEAPP_HOME")
    if not root:
        import platformdirs

        root = platformdirs.user_data_dir("GradeApp", appauthor=False)
    folder = Path(root).joinpath(*parts)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder
