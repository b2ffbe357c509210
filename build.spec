# pyinstaller build.spec makes dist/GradeApp: one folder, with the windowed app and the console program in it.
import sys
from pathlib import Path

ROOT = Path(SPECPATH)
sys.path[:0] = [str(ROOT), str(ROOT / "resources" / "installer")]

import bundle

from gradeapp import __version__

work = Path(workpath)
icon = bundle.make_icon(work)
analysis = Analysis(
    [str(ROOT / "gradeapp" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources" / name), f"resources/{name}") for name in bundle.RESOURCES]
    + bundle.manual_files()
    + [(str(bundle.gather_licences(work)), "resources/licences")],
    hiddenimports=bundle.hidden_imports(),
    excludes=bundle.UNUSED_MODULES,
)
archive = PYZ(analysis.pure)


def program(name, console):
    version = bundle.windows_version(name) if sys.platform == "win32" else None
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon,
               version=version, upx=False, codesign_identity=bundle.MAC_IDENTITY)


programs = [program("GradeApp", console=False)]
if sys.platform != "darwin":
    programs.append(program("gradeapp-cli", console=True))
kept = [entry for entry in (*analysis.binaries, *analysis.datas) if bundle.is_needed(entry[0])]
folder = COLLECT(*programs, kept, name="GradeApp", upx=False)

if sys.platform == "darwin":
    BUNDLE(folder, name="GradeApp.app", icon=icon, bundle_identifier=bundle.IDENTIFIER, version=__version__,
           info_plist=bundle.INFO_PLIST)
