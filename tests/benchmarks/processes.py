"""Measures whole processes in turns; and the commands beside pandas and SortedList."""

import csv
import os
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

from tests.benchmarks import data, released
from tests.support.commands import COMMAND

PEER = [sys.executable, "-m", "tests.benchmarks.peers"]
# A child inherits its parent's peak memory, so each is started from a small process.
_WATCHER = """import os, subprocess, sys, time
start = time.perf_counter(); child = subprocess.Popen(sys.argv[1:]); _, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss, file=sys.stderr); sys.exit(bool(status))"""


class Measured(NamedTuple):
    seconds: float
    peak: float  # in MB; 0 where the system does not tell
    outputs: list[bytes]

    @property
    def own_seconds(self):
        """Of a process that times a part of itself, and prints that."""
        return median(map(float, self.outputs))


class Process(NamedTuple):
    command: list
    version: released.Version = released.CURRENT


def measure(process):
    is_watched = hasattr(os, "wait4")
    watcher = [sys.executable, "-c", _WATCHER] if is_watched else []
    command = [*watcher, *map(str, process.command)]
    start = time.perf_counter()
    ran = subprocess.run(command, cwd=process.version.tree, env=process.version.environment, capture_output=True)
    elapsed = time.perf_counter() - start
    if ran.returncode:
        sys.exit(f"{' '.join(map(str, process.command))} failed:\n{ran.stderr.decode(errors='replace')}")
    if not is_watched:
        return Measured(seconds=elapsed, peak=0, outputs=[ran.stdout])
    seconds, peak = map(float, ran.stderr.split()[-2:])
    return Measured(seconds=seconds, peak=peak / (2**20 if sys.platform == "darwin" else 2**10), outputs=[ran.stdout])


def _medians(runs):
    return Measured(
        seconds=median(run.seconds for run in runs),
        peak=median(run.peak for run in runs),
        outputs=[run.outputs[0] for run in runs],
    )


def in_turns(processes, rounds, warm_up=True):
    """Taking turns spreads the machine's changes of pace over them all. A warm-up is an unmeasured run of each."""
    if warm_up:
        for process in processes:
            measure(process)
    by_round = [[measure(process) for process in processes] for _round in range(rounds)]
    return [_medians(runs) for runs in zip(*by_round, strict=True)]


def results_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = ({name.lower(): value for name, value in row.items()} for row in csv.DictReader(file))
        return [(row["id"], row["name"], float(row["score"]), row["rank"], row["grade"]) for row in rows]


def grade(source, target, report):
    ours, theirs = source.with_name("ours.csv"), source.with_name("theirs.csv")
    processes = [Process([*COMMAND, "grade", source, "-o", ours]), Process([*PEER, "grade", source, theirs])]
    own, peer = in_turns(processes, rounds=11)
    results = results_in(ours)
    assert results == results_in(theirs)
    name = f"grade, {len(results):,} students, {'CSV' if source.suffix == '.csv' else 'xlsx'}"
    report(name, own.seconds, peer.seconds, target)
    if peer.peak:
        report(f"{name}, memory", own.peak, peer.peak, 2.0, "MB")


def cutoffs(folder, report):
    source = folder / "contest.txt"
    source.write_text("100000 30\n" + " ".join(map(str, data.contest_scores(100_000))))
    own, peer = in_turns([Process([*COMMAND, "cutoffs", source]), Process([*PEER, "cutoffs", source])], rounds=15)
    assert own.outputs[0].split() == peer.outputs[0].split()
    report("cutoffs, 100,000 scores", own.seconds, peer.seconds, 0.45)


def run(folder, report):
    grade(data.write_csv(folder / "in.csv", 500_000), 1.1, report)
    grade(data.write_xlsx(folder / "in.xlsx", 50_000), 0.8, report)
    cutoffs(folder, report)
