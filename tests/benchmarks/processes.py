"""Whole processes beside their peers."""

import csv
import os
import subprocess
import sys
import time
from statistics import median

from tests.benchmarks import data
from tests.support.commands import COMMAND, ROOT

PEER = [sys.executable, "-m", "tests.benchmarks.peers"]
# A child inherits its parent's peak memory, so each is started from a small process.
_WATCHER = """import os, subprocess, sys, time
start = time.perf_counter(); child = subprocess.Popen(sys.argv[1:]); _, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss, file=sys.stderr); sys.exit(bool(status))"""


def measure(command):
    """Seconds, peak memory (0 where the system does not tell) and output."""
    watched, start = hasattr(os, "wait4"), time.perf_counter()
    watcher = [sys.executable, "-c", _WATCHER] if watched else []
    ran = subprocess.run([*watcher, *map(str, command)], cwd=ROOT, capture_output=True, check=True)
    seconds, peak = map(float, ran.stderr.split()[-2:]) if watched else (time.perf_counter() - start, 0)
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10), ran.stdout


def side_by_side(own, peer, rounds):
    """They take turns, after one unmeasured run each."""
    runs = [(measure(own), measure(peer)) for _round in range(rounds + 1)][1:]
    return [(median(r[side][0] for r in runs), median(r[side][1] for r in runs), runs[0][side][2]) for side in (0, 1)]


def results_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = ({name.lower(): value for name, value in row.items()} for row in csv.DictReader(file))
        return [(row["id"], row["name"], float(row["score"]), row["rank"], row["grade"]) for row in rows]


def run(folder, report):
    for name, source, target in (
        ("grade, 500,000 students, CSV", data.write_csv(folder / "in.csv", 500_000), 1.0),
        ("grade, 50,000 students, xlsx", data.write_xlsx(folder / "in.xlsx", 50_000), 0.8),
    ):
        ours, theirs = folder / "ours.csv", folder / "theirs.csv"
        own, peer = side_by_side([*COMMAND, "grade", source, "-o", ours], [*PEER, "grade", source, theirs], 15)
        assert results_in(ours) == results_in(theirs)
        report(name, own[0], peer[0], target)
        if peer[1] and source.suffix == ".csv":
            report(f"{name}, memory", own[1], peer[1], 2.0, "MB")
    (source := folder / "contest.txt").write_text("100000 30\n" + " ".join(map(str, data.contest_scores(100_000))))
    own, peer = side_by_side([*COMMAND, "cutoffs", source], [*PEER, "cutoffs", source], 15)
    assert own[2].split() == peer[2].split()
    report("cutoffs, 100,000 scores", own[0], peer[0], 0.6)
    own, peer = side_by_side([*PEER, "own_window"], [*PEER, "empty_window"], 31)
    report("start to a usable window", own[0], peer[0], 2.0)
