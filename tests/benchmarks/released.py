"""The released version beside this one: a tree of each to run Python in, and the same marks in a document of each."""

import compileall
import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

COMMIT = "dafa1adcdf7b5f7dcce8179544888b8990ec5e83"
USUAL_STUDENTS = 400
HERE = Path(__file__).resolve().parent


class Version(NamedTuple):
    """In its processes, `gradeapp` and `tests` are this tree's. So a script for both versions is run by its path."""

    tree: Path

    def command(self, *words):
        return [sys.executable, "-P", *map(str, words)]

    @property
    def environment(self):
        return {**os.environ, "PYTHONPATH": str(self.tree)}

    def run(self, *words):
        """Runs Python with these arguments, and gives what it printed."""
        ran = subprocess.run(
            self.command(*words), env=self.environment, stdout=subprocess.PIPE, encoding="utf-8", check=True
        )
        return ran.stdout


CURRENT = Version(HERE.parents[1])


def version(folder):
    """The released version, unpacked under the folder the first time."""
    tree = folder / "released"
    if not tree.exists():
        zipfile.ZipFile(io.BytesIO(_archive())).extractall(tree)
        compileall.compile_dir(tree / "gradeapp", quiet=1)
    return Version(tree)


def _archive():
    if not shutil.which("git"):
        sys.exit("These rows are measured beside the released commit, so they need git. Install it.")
    ran = subprocess.run(["git", "archive", "--format=zip", COMMIT], cwd=CURRENT.tree, capture_output=True)
    if ran.returncode:
        sys.exit(
            f"These rows are measured beside the released commit, {COMMIT}, which git cannot find here. "
            "Run them in a clone with the whole history (git fetch --unshallow)."
        )
    return ran.stdout


class Documents(NamedTuple):
    format_1: Path  # this version would upgrade it in place, so it is for the released one alone
    upgraded: Path


def usual_size(folder, students=USUAL_STUDENTS):
    """60 subjects of 5 parts. They are made once for a folder: copy one before changing it."""
    documents = Documents(
        format_1=folder / f"usual-{students}-format-1.gradeapp",
        upgraded=folder / f"usual-{students}-upgraded.gradeapp",
    )
    if not documents.upgraded.exists():
        version(folder).run(HERE / "usual_size.py", documents.format_1, students)
        shutil.copyfile(documents.format_1, documents.upgraded)
        CURRENT.run("-m", "tests.benchmarks.released", documents.upgraded)
    return documents


if __name__ == "__main__":
    from gradeapp.document.document import Document

    Document(Path(sys.argv[1])).close()  # opening upgrades it
