"""What goes into the frozen program, and what stays out. build.spec reads this."""

import io
import os
import re
import sys
import sysconfig
import tomllib
from importlib import metadata
from pathlib import Path
from typing import Any

from gradeapp import __version__

ROOT = Path(__file__).resolve().parents[2]
IDENTIFIER = "app.gradeapp.GradeApp"
LOWEST_MACOS = "15.0"  # what PySide's binaries declare, although its wheel is named for 13
MAC_IDENTITY = os.environ.get("MACOS_SIGN_IDENTITY") or None
RESOURCES = ("icons", "licences", "locale", "overlay", "samples", "subjects")
# The second line is what httpx would use if it were installed for other reasons.
UNUSED_MODULES = """tkinter unittest pydoc doctest pdb setuptools pkg_resources numpy pandas PIL pytest readline curses
    click rich pygments markdown_it anyio asyncio trio h2 socksio multiprocessing""".split()

_QT_LIBRARIES = re.compile(r"(Core|Gui|Widgets|Network|PrintSupport|Svg|DBus|XcbQpa|WaylandClient|WlShellIntegration)")
_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(windows|cocoa|xcb|wayland|offscreen)\.|imageformats/(lib)?q(svg|jpeg|ico)\.|iconengines/"
    r"|printsupport/|platforminputcontexts/.*(compose|ibus)|platformthemes/.*xdg|wayland-shell-integration/.*xdg"
    r"|wayland-decoration-client/"
)

INFO_PLIST = {
    "LSMinimumSystemVersion": LOWEST_MACOS,
    "LSApplicationCategoryType": "public.app-category.education",
    "NSHighResolutionCapable": True,
    "NSLocalNetworkUsageDescription": "GradeApp can follow a ranking server, or share its overlay, on your network.",
    "CFBundleLocalizations": ["en", "ko", "zh-Hans"],
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "GradeApp document",
            "CFBundleTypeRole": "Editor",
            "CFBundleTypeIconFile": "app.icns",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [f"{IDENTIFIER}.document"],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": f"{IDENTIFIER}.document",
            "UTTypeDescription": "GradeApp document",
            "UTTypeConformsTo": ["public.data"],
            "UTTypeTagSpecification": {"public.filename-extension": ["gradeapp"]},
        }
    ],
}


def is_needed(name: str) -> bool:
    """Qt's parts are listed by name, so that none of its GPL-only ones can slip in."""
    path = name.replace("\\", "/")
    if library := re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)(?:\.|$)", path):
        return bool(_QT_LIBRARIES.fullmatch(library[1]))
    if "PySide6/" in path and "/plugins/" in path:
        return bool(_QT_PLUGINS.search(path))
    if "PySide6/" in path and "/translations/" in path:
        return path.endswith(("qtbase_ko.qm", "qtbase_zh_CN.qm"))
    return not re.search(r"opengl32sw|d3dcompiler|libgtk|libgdk|\.po$|\.dist-info/(?!METADATA)", path)


def manual_files() -> list[tuple[str, str]]:
    """The pages and folders under docs/ that the wheel has, each with the folder that it goes into."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    shipped = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    names = [name for name in shipped if name.startswith("docs/")]
    return [(str(ROOT / name), name if (ROOT / name).is_dir() else "docs") for name in names]


def hidden_imports() -> list[str]:
    """chardet is compiled, so its own imports cannot be seen."""
    files = (file for file in metadata.files("chardet") or () if file.suffix in (".py", ".so", ".pyd"))
    modules = {".".join([*file.parts[:-1], file.name.partition(".")[0]]).removesuffix(".__init__") for file in files}
    return sorted(name for name in modules if not name.startswith(".") and not name.endswith(("__main__", ".cli")))


def make_icon(folder: Path) -> str:
    from PIL import Image
    from PySide6.QtCore import QBuffer
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image, buffer = QImage(1024, 1024, QImage.Format.Format_ARGB32), QBuffer()
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "resources" / "icons" / "app.svg")).render(painter)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    path = folder / ("app.icns" if sys.platform == "darwin" else "app.ico")
    Image.open(io.BytesIO(buffer.data().data())).save(path)
    return str(path)


def gather_licences(folder: Path) -> Path:
    """Python's licence and each bundled library's, from the very packages that are frozen."""
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    python = [path for place in places for path in place.glob("LICENSE*.txt")]
    texts = [f"Python {sys.version.split()[0]}\n\n{python[0].read_text(encoding='utf-8', errors='replace')}"]
    requirements = (ROOT / "requirements" / "app.txt").read_text(encoding="utf-8")
    for name in dict.fromkeys(re.findall(r"^([\w-]+)==", requirements, re.MULTILINE)):
        if not name.lower().startswith(("pyside", "shiboken")):
            package = metadata.distribution(name)
            files = [file for file in package.files or () if re.match("LICEN[CS]E|COPYING|NOTICE", file.name)]
            terms = [file.locate().read_text(encoding="utf-8", errors="replace") for file in files]
            stated = package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or []
            texts.append("\n\n".join([f"{name} {package.version}", *(terms or stated)]))
    path = folder / "THIRD-PARTY.txt"
    path.write_text(f"\n\n{'=' * 78}\n\n".join(texts), encoding="utf-8")
    return path


def windows_version(name: str) -> Any:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*(int(part) for part in __version__.split(".")), 0)
    strings = {
        "CompanyName": "GradeApp",
        "ProductName": "GradeApp",
        "FileDescription": "GradeApp",
        "FileVersion": __version__,
        "ProductVersion": __version__,
        "OriginalFilename": f"{name}.exe",
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in strings.items()])
    parts = [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [1033, 1200])])]
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), parts)
