"""Opening and grading the usual size as a whole process, beside the released version."""

import sys

from tests.benchmarks import released
from tests.benchmarks.processes import Process, in_turns

TARGET = 0.6


def run(folder, report):
    documents = released.usual_size(folder)
    script = [sys.executable, "-P", released.HERE / "open_and_grade_once.py"]
    processes = [
        Process([*script, documents.upgraded]),
        Process([*script, documents.format_1], released.version(folder)),
    ]
    own, earlier = in_turns(processes, rounds=11)
    assert own.outputs[0] == earlier.outputs[0]
    report("open and grade the usual size, and the released version", own.seconds, earlier.seconds, TARGET)
