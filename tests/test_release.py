"""Signing, the installer's script and the workflow, as far as they can be tried without their systems."""

import importlib
import re
import shutil
import sys

import pytest

from tests.support.commands import ROOT

# The first release of each that runs on Node 24.
OLDEST_ACTIONS = {"checkout": 5, "setup-python": 6, "upload-artifact": 6, "download-artifact": 7}
STAND_IN_SIGNER = """
import sys
with open(sys.argv[1], "ab") as file:
    file.write(b"SIGNED")
with open(__file__ + ".log", "a") as log:
    print(sys.argv[1], file=log)
"""


@pytest.fixture
def release(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(ROOT / "resources" / "installer")
    module = importlib.import_module("release")
    monkeypatch.setattr(module, "DIST", tmp_path)
    monkeypatch.setattr(module, "WORK", tmp_path)
    monkeypatch.setattr(module, "FOLDER", tmp_path / "Grade App")
    (module.FOLDER / "_internal").mkdir(parents=True)
    for name in ("GradeApp.exe", "_internal/Qt6Core.DLL", "_internal/_ssl.pyd", "_internal/notes.txt"):
        (module.FOLDER / name).touch()
    return module


@pytest.fixture
def signing_log(monkeypatch, tmp_path):
    (tmp_path / "signer.py").write_text(STAND_IN_SIGNER)
    monkeypatch.setenv("WINDOWS_SIGN_COMMAND", f'"{sys.executable}" "{tmp_path / "signer.py"}"')
    return tmp_path / "signer.py.log"


def signed_in(folder):
    return {path.name for path in folder.rglob("*.*") if path.read_bytes().endswith(b"SIGNED")}


def test_every_binary_is_signed(release, signing_log):
    release.sign_folder(release.FOLDER)
    assert signed_in(release.FOLDER) == {"GradeApp.exe", "Qt6Core.DLL", "_ssl.pyd"}


def test_without_a_command_the_release_is_unsigned(release, monkeypatch):
    monkeypatch.setenv("WINDOWS_SIGN_COMMAND", "")
    release.sign_folder(release.FOLDER)
    assert signed_in(release.FOLDER) == set()


def test_a_failure_to_sign_stops_the_release_and_keeps_the_password(release, monkeypatch):
    monkeypatch.setenv("WINDOWS_SIGN_COMMAND", f'"{sys.executable}" -c "exit(3)" --password hunter2')
    with pytest.raises(SystemExit, match=r"^Signing \S+ failed with status 3$"):
        release.sign_folder(release.FOLDER)


@pytest.mark.skipif(not shutil.which("makensis"), reason="NSIS is not installed")
def test_the_installer_its_plug_ins_and_the_uninstaller_are_signed(release, signing_log, tmp_path):
    importlib.import_module("bundle").make_icon(tmp_path)
    release.make_installer("x86-unicode")
    assert signed_in(tmp_path) == {"System.dll", "nsDialogs.dll", "GradeApp-Setup.exe"}
    assert len(signing_log.read_text().splitlines()) == 4  # NSIS keeps no file of the uninstaller


def test_no_action_of_the_workflow_needs_node_20():
    workflow = (ROOT / ".github" / "workflows" / "release.yml").read_text(encoding="utf-8")
    used = re.findall(r"uses: actions/([\w-]+)@v(\d+)", workflow)
    assert len(used) == workflow.count("uses:")
    assert [name for name, version in used if int(version) < OLDEST_ACTIONS[name]] == []


def test_the_docs_state_the_lowest_macos_of_the_bundle(release):
    lowest = importlib.import_module("bundle").LOWEST_MACOS
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    assert set(re.findall(r"macOS (\d+)", text)) == {lowest.removesuffix(".0")}
