"""Simulated events do not show what an input method drops, so `on_the_desktop.py` runs with real ones."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.input_methods.desktop import desktop, missing_parts

SCENARIOS = Path(__file__).with_name("on_the_desktop.py")


def test_korean_and_chinese_are_taken_whole(tmp_path):
    missing = missing_parts()
    if missing and not os.environ.get("GRADEAPP_TEST_INPUT_METHODS"):
        pytest.skip(f"needs {', '.join(missing)}")
    assert not missing
    # A process of its own, since Qt chooses its platform and its input method once.
    command = [sys.executable, "-m", "pytest", SCENARIOS, "--exitfirst", f"--basetemp={tmp_path / 'files'}"]
    with desktop() as environment:
        done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=200)
    assert done.returncode == 0, done.stdout + done.stderr
