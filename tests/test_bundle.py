"""What is shipped: the frozen program, once it has been built, and the wheel."""

import plistlib
import re
import subprocess
import sys
import zipfile

import pytest

from tests.support.commands import ROOT

FROZEN = ROOT / "dist" / "GradeApp"
frozen = pytest.mark.skipif(not FROZEN.exists(), reason="nothing has been frozen: python tasks.py package")


@pytest.fixture
def files():
    return [path.relative_to(FROZEN).as_posix() for path in FROZEN.rglob("*")]


@frozen
def test_nothing_unused_or_gpl_only_is_frozen(files):
    unwanted = r"virtualkeyboard|qt6?(qml|quick|charts|httpserver|pdf|test)"
    unwanted += r"|opengl32sw|numpy|qtbase_(?!ko|zh_CN)|readline|\.po$"
    assert [name for name in files if re.search(unwanted, name, re.IGNORECASE)] == []


@frozen
def test_notices_and_both_programs_are_frozen(files):
    (notices,) = [FROZEN / name for name in files if name.endswith("resources/licences/THIRD-PARTY.txt")]
    assert all(name in notices.read_text(encoding="utf-8") for name in ("Python 3", "python-calamine", "xlsxwriter"))
    assert notices.with_name("LGPL-3.0.txt").exists()
    programs = {name.removesuffix(".exe") for name in files if "/" not in name} - {"_internal"}
    assert programs == ({"GradeApp"} if sys.platform == "darwin" else {"GradeApp", "gradeapp-cli"})


def declared_macos(binary):
    """The lowest version that a Mach-O file's headers ask for, as (major, minor)."""
    from macholib.MachO import MachO

    versions = []
    for header in MachO(str(binary), allow_unknown_load_commands=True).headers:
        versions += [int(command.minos) for _load, command, _data in header.commands if hasattr(command, "minos")]
    highest = max(versions, default=0)
    return highest >> 16, highest >> 8 & 0xFF


@frozen
@pytest.mark.skipif(sys.platform != "darwin", reason="only macOS has Mach-O binaries")
def test_the_app_asks_for_the_macos_that_its_libraries_declare():
    plist = plistlib.loads((FROZEN.with_suffix(".app") / "Contents" / "Info.plist").read_bytes())
    libraries = [path for path in FROZEN.rglob("*") if path.suffix in (".so", ".dylib")]
    major, minor = max(map(declared_macos, libraries))
    assert plist["LSMinimumSystemVersion"] == f"{major}.{minor}"


def test_the_wheel_works_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    program = "import gradeapp.paths as p, gradeapp.cli.main as m; print(p.resource()); exit(m.main(['selftest']))"
    ran = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (ran.returncode, ran.stdout.splitlines()[0]) == (0, str(tmp_path / "gradeapp" / "resources")), ran.stderr
