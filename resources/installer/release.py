"""Freezes the app, self-tests it, and packs the release for this system into dist/."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from bundle import MAC_IDENTITY, ROOT
from signing import sign, sign_folder

from gradeapp import __version__

DIST = ROOT / "dist"
WORK = ROOT / "build" / "build"
FOLDER, APP = DIST / "GradeApp", DIST / "GradeApp.app"


def run(*command: str | Path) -> None:
    # A failure must not print the command, which may hold a password.
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(f"{Path(command[0]).name} failed with status {status}")


def make_installer(target: str) -> None:
    makensis = shutil.which("makensis") or shutil.which("makensis", path=r"C:\Program Files (x86)\NSIS")
    if not makensis:
        sys.exit("The installer needs NSIS 3: makensis was not found.")
    setup = DIST / "GradeApp-Setup.exe"
    values = {
        "VERSION": __version__,
        "SOURCE": FOLDER,
        "OUTPUT": setup,
        "ICON": WORK / "app.ico",
        "TARGET": target,
        "PYTHON": sys.executable,
        "PLUGINS": WORK / "plugins",
    }
    defines = (f"-D{name}={value}" for name, value in values.items())
    run(makensis, "-V2", "-INPUTCHARSET", "UTF8", *defines, Path(__file__).with_name("gradeapp.nsi"))
    sign(setup)
    if setup.stat().st_size > 35_000_000:
        sys.exit(f"The installer has {setup.stat().st_size:,} bytes, more than the 35 MB allowed.")


def make_disk_image() -> None:
    import dmgbuild

    image = DIST / f"GradeApp-macOS-{'AppleSilicon' if platform.machine() == 'arm64' else 'Intel'}.dmg"
    settings = {
        "files": [str(APP)],
        "symlinks": {"Applications": "/Applications"},
        "icon_locations": {APP.name: (140, 140), "Applications": (400, 140)},
        "window_rect": ((200, 200), (540, 320)),
    }
    dmgbuild.build_dmg(str(image), "GradeApp", settings=settings)
    if MAC_IDENTITY:
        run("codesign", "--timestamp", "--sign", MAC_IDENTITY, image)
    if MAC_IDENTITY and (account := os.environ.get("APPLE_ID")):
        login = ["--team-id", os.environ["APPLE_TEAM_ID"], "--password", os.environ["APPLE_APP_PASSWORD"]]
        run("xcrun", "notarytool", "submit", image, "--wait", "--apple-id", account, *login)
        run("xcrun", "stapler", "staple", image)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-pack", action="store_true", help="stop after the self-test")
    parser.add_argument(
        "--installer-only", metavar="TARGET", help="wrap an existing Windows folder, for an NSIS target"
    )
    arguments = parser.parse_args()
    if arguments.installer_only:
        sign_folder(FOLDER)
        make_installer(arguments.installer_only)
        return
    run(sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", "build.spec")
    if sys.platform == "win32":
        sign_folder(FOLDER)  # first, so that the self-test runs what is shipped
    run(APP / "Contents" / "MacOS" / "GradeApp" if sys.platform == "darwin" else FOLDER / "gradeapp-cli", "selftest")
    if arguments.no_pack:
        return
    if sys.platform == "win32":
        shutil.make_archive(str(DIST / "GradeApp-Windows-portable"), "zip", DIST, FOLDER.name)
        make_installer("x86-unicode")
    elif sys.platform == "darwin":
        make_disk_image()
    else:
        shutil.make_archive(str(DIST / f"GradeApp-Linux-{platform.machine()}"), "gztar", DIST, FOLDER.name)


if __name__ == "__main__":
    main()
