import io
import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from gradeapp.cli.main import main

ROOT = Path(__file__).resolve().parents[2]
INPUTS = ROOT / "tests" / "data" / "inputs"
COMMAND = [sys.executable, "-m", "gradeapp"]


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Runner:
    def __init__(self, capsys, folder, monkeypatch):
        self._capsys, self._folder, self._monkeypatch = capsys, folder, monkeypatch

    def __call__(self, *words, stdin=""):
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            status = main(list(map(str, words)))
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *self._capsys.readouterr())

    def file(self, content, name="marks.csv"):
        path = self._folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def json(self, *words):
        ran = self(*words, "--json")
        assert ran.status == 0, ran.err
        return json.loads(ran.out)

    def refusal(self, *words, stdin=""):
        ran = self(*words, stdin=stdin)
        assert (ran.status, ran.out) == (2, "")
        return ran.err

    def scores(self, content, *words):
        """Each subject's students, as name or id with score."""
        path = content if isinstance(content, Path) else self.file(content)
        return {
            subject["name"]: [(student["name"] or student["id"], student["score"]) for student in subject["students"]]
            for subject in self.json("grade", path, *words)["subjects"]
        }


def start(*command):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(list(map(str, command)), cwd=ROOT, encoding="utf-8", errors="replace", **pipes)


def is_locked(path):
    """As another process finds it. A process is never kept out by its own POSIX lock."""
    script = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN EXCLUSIVE')"
    with start(sys.executable, "-c", script, path) as other:
        return "database is locked" in other.communicate()[1]
