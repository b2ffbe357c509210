"""python tasks.py run | test | check | package | bench | translate | pictures. Needs only Python 3.11 or later."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if sys.platform == "win32" else "bin")
DEBIAN_PACKAGES = """libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libgssapi-krb5-2 libxkbcommon0
    libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0
    libxcb-shape0 libxcb-xkb1 fonts-dejavu-core fonts-noto-cjk""".split()

# Each task's requirements files, and its commands. Further arguments go to the last command.
TASKS = {
    "run": (["app"], ["gradeapp"]),
    "test": (["app", "dev"], ["pytest"]),
    "check": (["app", "dev"], ["ruff check .", "ruff format --check .", "mypy", "lint-imports"]),
    "package": (["app", "dev"], ["python resources/installer/release.py"]),
    "bench": (["app", "dev", "bench"], ["python -m tests.benchmarks.run"]),
    "translate": (["app", "dev"], ["python -m tests.catalogues"]),
    "pictures": (["app", "dev"], ["python -m tests.pictures"]),
}


def call(*command: str | Path, folder: Path = ROOT) -> None:
    if status := subprocess.call(command, cwd=folder):
        sys.exit(status)


def install_system_packages() -> None:
    if not shutil.which("apt-get") or not shutil.which("dpkg-query"):
        return
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package}\n"]
    # Newer releases add t64 to some names.
    installed = {line.removesuffix("t64") for line in subprocess.check_output(query, text=True).splitlines()}
    missing = [name for name in DEBIAN_PACKAGES if f"installed {name}" not in installed]
    if not ENVIRONMENT.exists() and subprocess.call(
        [sys.executable, "-c", "import ensurepip"], stderr=subprocess.DEVNULL
    ):
        missing.append(f"python3.{sys.version_info.minor}-venv")
    if not missing:
        return
    command = f"apt-get update -qq && apt-get install -y -qq --no-install-recommends {' '.join(missing)}"
    as_root = [] if os.getuid() == 0 else ["sudo", "-n"]
    shell = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "sh", "-c", command]
    if not shutil.which(shell[0]) or subprocess.call(shell):
        print(f'System packages are missing. Install them with:\n    sudo sh -c "{command}"', file=sys.stderr)


def prepare(groups: list[str]) -> None:
    install_system_packages()
    if not shutil.which("pip", path=SCRIPTS):
        venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=sys.platform != "win32")
    for group in groups:
        wanted, done = ROOT / "requirements" / f"{group}.txt", ENVIRONMENT / f"{group}.installed"
        if not done.exists() or done.read_bytes() != wanted.read_bytes():
            print(f"Installing the {group} requirements...", flush=True)
            project = ["--editable", "."] if group == "app" else []
            call(SCRIPTS / "python", "-m", "pip", "install", "--quiet", "--no-deps", "-r", wanted, *project)
            shutil.copyfile(wanted, done)


def main(name: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11) or name not in TASKS:
        sys.exit(__doc__)
    groups, commands = TASKS[name]
    prepare(groups)
    for command in commands:
        program, *words = command.split()
        folder = Path.cwd() if name == "run" else ROOT
        call(SCRIPTS / program, *words, *(arguments if command is commands[-1] else ()), folder=folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
