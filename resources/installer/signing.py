"""Signs Windows programs with the command in WINDOWS_SIGN_COMMAND, and does nothing without one.

The installer's script runs this file, for the parts that NSIS adds.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

_BINARIES = (".exe", ".dll", ".pyd")


def sign(file: Path) -> None:
    command = os.environ.get("WINDOWS_SIGN_COMMAND", "").strip()
    if not command:
        return
    # A failure must not print the command, which may hold a password.
    if status := subprocess.call(f'{command} "{file}"', shell=True):
        sys.exit(f"Signing {file.name} failed with status {status}")


def sign_folder(folder: Path) -> None:
    """Smart App Control checks each library as it is loaded, and not only the program."""
    for file in sorted(folder.rglob("*")):
        if file.suffix.lower() in _BINARIES:
            sign(file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--copy-to", type=Path, metavar="FOLDER", help="sign a copy, and leave the file as it is")
    arguments = parser.parse_args()
    file = arguments.file
    if arguments.copy_to:
        arguments.copy_to.mkdir(parents=True, exist_ok=True)
        file = shutil.copyfile(file, arguments.copy_to / file.name)
    sign(file)


if __name__ == "__main__":
    main()
