"""From starting the program to a usable window, beside an empty PySide6 window and the released version."""

from tests.benchmarks import released
from tests.benchmarks.processes import PEER, Process, in_turns


def run(folder, report):
    processes = [
        Process([*PEER, "own_window"]),
        Process([*PEER, "empty_window"]),
        Process([*PEER, "own_window"], released.version(folder)),
    ]
    own, empty, earlier = in_turns(processes, rounds=21)
    report("start to a usable window, and an empty window", own.seconds, empty.seconds, 2.0)
    report("start to a usable window, and the released version", own.seconds, earlier.seconds)
