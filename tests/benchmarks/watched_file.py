"""What a watched file of 100,000 rows costs while it does not change, beside the released version."""

import sys

from tests.benchmarks import data, released
from tests.benchmarks.processes import Process, in_turns

ROWS = 100_000
POLLS = 24  # ten seconds' worth
TARGET = 0.001  # so little that the file cannot have been read


def run(folder, report):
    script = [
        sys.executable,
        "-P",
        released.HERE / "watched_file_once.py",
        data.write_csv(folder / "watched.csv", ROWS),
    ]
    command = [*script, ROWS, POLLS]
    own, earlier = in_turns([Process(command), Process(command, released.version(folder))], rounds=1, warm_up=False)
    name = f"processor time for {POLLS} looks at an unchanged file of {ROWS:,} rows, and the released version"
    report(name, own.own_seconds, earlier.own_seconds, TARGET)
