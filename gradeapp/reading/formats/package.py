"""The parts of an xlsx or xlsb file, wherever its zip keeps them and however it spells their paths."""

import posixpath
from typing import IO
from xml.etree import ElementTree
from zipfile import ZipFile

_WORKBOOKS = ("workbook.xml", "workbook.bin")


def _plain(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/")).lstrip("/").lower()


class Package:
    """A path is counted from the workbook's folder, unless it starts with a slash."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self._members = {_plain(member.filename): member for member in archive.infolist()}
        workbooks = [path for path in self._members if posixpath.basename(path) in _WORKBOOKS]
        outermost = min(workbooks, key=len, default="")
        self._folder = posixpath.dirname(outermost)
        self.workbook = posixpath.basename(outermost)  # empty in a zip of anything else

    def _full(self, path: str) -> str:
        return _plain(posixpath.join("/", self._folder, path.replace("\\", "/")))

    def has(self, path: str) -> bool:
        return self._full(path) in self._members

    def size(self, path: str) -> int:
        return self._members[self._full(path)].file_size

    def open(self, path: str) -> IO[bytes]:
        return self.archive.open(self._members[self._full(path)])

    def xml(self, path: str) -> ElementTree.Element:
        with self.open(path) as stream:
            return ElementTree.parse(stream).getroot()

    def worksheet_paths(self) -> dict[str, str]:
        """By relationship id. A chart's sheet is not among them."""
        paths = {}
        for relation in self.xml(f"_rels/{self.workbook}.rels"):
            target = relation.get("Target", "")
            if relation.get("Type", "").endswith("/worksheet") or "worksheets/" in target:
                paths[relation.get("Id", "")] = target
        return paths
