"""python tasks.py bench [group…]. It prints a Markdown table; a miss is no failure."""

import argparse
import compileall
import importlib
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import gradeapp

# Each is a module here, with a function `run`.
GROUPS = ("open_and_grade", "many_files", "watched_file", "processes", "start", "window", "pauses", "scaling")
ONLY_BY_NAME = ("limits",)


def _amount(value, unit):
    if unit == "MB":
        return f"{value:,.0f} MB"
    decimals = 0 if value >= 0.1 else 1
    return f"{value * 1000:,.{decimals}f} ms"


def report(name, own, peer=None, target=None, unit="ms"):
    """Times are given in seconds. `target` is the most that own / peer should be."""
    peer_amount = ratio = verdict = ""
    if peer:
        peer_amount = _amount(peer, unit)
        ratio = f"{own / peer:.3f}×"
    if peer and target:
        verdict = f"{target:g}×"
        if own > peer * target:
            verdict += " **missed**"
    print(f"| {name} | {_amount(own, unit)} | {peer_amount} | {ratio} | {verdict} |", flush=True)


def chosen_groups():
    parser = argparse.ArgumentParser(prog="python tasks.py bench")
    parser.add_argument(
        "groups", nargs="*", metavar="GROUP", help=f"by default {', '.join(GROUPS)}; also {', '.join(ONLY_BY_NAME)}"
    )
    groups = parser.parse_args().groups
    for group in groups:
        if group not in GROUPS + ONLY_BY_NAME:
            parser.error(f"there is no group {group}. The groups are: {', '.join(GROUPS + ONLY_BY_NAME)}")
    return groups or GROUPS


def main(groups):
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    compileall.compile_dir(Path(gradeapp.__file__).parent, quiet=1)  # as the installed peers are
    print("| Work | GradeApp | Peer | Ratio | Target |\n|---|--:|--:|--:|---|")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ.update(GRADEAPP_HOME=scratch, LANGUAGE="en")
        for group in groups:
            importlib.import_module(f"tests.benchmarks.{group}").run(Path(scratch), report)


if __name__ == "__main__":
    main(chosen_groups())
