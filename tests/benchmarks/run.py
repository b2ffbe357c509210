"""python tasks.py bench [processes] [window] [pauses] [scaling]. It prints a Markdown table; a miss is no failure."""

import compileall
import importlib
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import gradeapp


def report(name, own, peer=None, target=None, unit="ms"):
    def amount(value):
        return f"{value * 1000:,.{0 if value >= 0.1 else 1}f} ms" if unit == "ms" else f"{value:,.0f} MB"

    verdict = (
        [amount(peer), f"{own / peer:.2f}×", f"{target:g}×" + " **missed**" * (own > peer * target)]
        if peer
        else [""] * 3
    )
    print("|", " | ".join([name, amount(own), *verdict]), "|", flush=True)


def main(groups):
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    compileall.compile_dir(Path(gradeapp.__file__).parent, quiet=1)  # as the installed peers are
    print("| Work | GradeApp | Peer | Ratio | Target |\n|---|--:|--:|--:|---|")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ.update(GRADEAPP_HOME=scratch, LANGUAGE="en")
        for group in groups or ("processes", "window", "pauses", "scaling"):
            importlib.import_module(f"tests.benchmarks.{group}").run(Path(scratch), report)


if __name__ == "__main__":
    main(sys.argv[1:])
