"""Tells a file's container from its content, never from its name, and reads it."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from gradeapp.errors import InputError, out_of_memory
from gradeapp.i18n import _
from gradeapp.progress import Cancelled, Progress, unwatched
from gradeapp.reading import limits
from gradeapp.reading.formats.delimited import read_delimited
from gradeapp.reading.formats.encodings import decode
from gradeapp.reading.grid import LoadedFile, Sheet

_ZIP = b"PK\x03\x04"
_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_DRM = re.compile(rb"SCDSA|DRMONE|Fasoo|DOCUMENT ?SAFER|NASCA DRM|MarkAny|SoftCamp", re.IGNORECASE)
# Excel encrypts a workbook that is only write-protected with this password, and tries it without asking.
_EXCELS_OWN_PASSWORD = "VelvetSweatshop"


class PasswordError(InputError):
    """The workbook needs a password, or another one."""


def _drm() -> InputError:
    return InputError(_("The file is locked by DRM. Release it in the DRM program, or copy its cells and paste them."))


def _hwp() -> InputError:
    return InputError(_("This is an HWP document. Export the marks as xlsx or CSV, or copy the table and paste it."))


def _not_a_workbook() -> InputError:
    return InputError(_("This is not a spreadsheet. Export the marks as xlsx or CSV, or copy the table and paste it."))


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except (InputError, Cancelled, KeyboardInterrupt, ImportError):
        raise
    except MemoryError:
        raise out_of_memory() from None
    except BaseException as error:  # each parser has its own errors, and calamine's panic is no Exception
        raise InputError(_("The file is damaged or has been cut short. Save or download it again.")) from error


def _read_zip(data: bytes, progress: Progress) -> list[Sheet]:
    from zipfile import ZipFile

    from gradeapp.reading.formats.package import Package

    with ZipFile(io.BytesIO(data)) as archive:
        limits.check_unpacked_size(sum(member.file_size for member in archive.infolist()))
        package = Package(archive)
        if package.workbook:
            from gradeapp.reading.formats.excel import read_excel

            return read_excel(data, package, progress)
        names = archive.namelist()
        kind = archive.read("mimetype") if "mimetype" in names else b""
        if b"hwp" in kind:
            raise _hwp()
        if b"spreadsheet" not in kind:
            raise _not_a_workbook()
        if "META-INF/manifest.xml" in names and b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise InputError(_("An ods file with a password cannot be read. Save it as xlsx, or without the password."))
        from gradeapp.reading.formats.xml_sheets import read_ods

        with archive.open("content.xml") as content:
            return read_ods(content, progress)


def _decrypted(data: bytes, password: str | None) -> bytes:
    import msoffcrypto
    from msoffcrypto.exceptions import DecryptionError, InvalidKeyError

    locked = msoffcrypto.OfficeFile(io.BytesIO(data))
    plain = io.BytesIO()
    try:
        locked.load_key(password=password or _EXCELS_OWN_PASSWORD)
        locked.decrypt(plain)
    except (InvalidKeyError, DecryptionError):
        if password:
            raise PasswordError(_("The password is wrong.")) from None
        raise PasswordError(_("The workbook needs a password.")) from None
    return plain.getvalue()


def _read_ole(data: bytes, password: str | None, progress: Progress) -> list[Sheet]:
    import olefile
    from xlrd import XLRDError

    from gradeapp.reading.formats.xls import read_xls

    with olefile.OleFileIO(io.BytesIO(data)) as storage:
        streams = {name.casefold() for name in chain.from_iterable(storage.listdir())}
    if any("drm" in name for name in streams):
        raise _drm()
    if "encryptedpackage" in streams:
        return _read_zip(_decrypted(data, password), progress)
    if "fileheader" in streams:
        raise _hwp()
    if not streams & {"workbook", "book"}:
        raise _not_a_workbook()
    try:
        return read_xls(data, progress)
    except XLRDError as error:
        if "encrypted" not in str(error):
            raise
    return read_xls(_decrypted(data, password), progress)


def _refuse_other_kinds(data: bytes) -> None:
    if data.startswith(b"%PDF"):
        raise InputError(_("This is a PDF. Export the marks as xlsx or CSV instead; in NEIS, choose “XLS data”."))
    if data.startswith(b"HWP Document"):
        raise _hwp()
    if _DRM.search(data[:64]) and (b"\0" in data[:4096] or b"\n" not in data[:4096]):
        raise _drm()
    if data.startswith((b"SQLite format 3", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"{\\rtf", b"\x1f\x8b")):
        raise _not_a_workbook()


def _read_text(text: str, separator: str | None, progress: Progress) -> list[Sheet]:
    start = text[:4000].lstrip().lower()
    if start.startswith(("{", "[{", "[\n")):
        raise _not_a_workbook()
    if start.startswith("<"):
        if "<workbook" in start and "office:spreadsheet" in start:
            from gradeapp.reading.formats.xml_sheets import read_spreadsheetml

            return read_spreadsheetml(io.StringIO(text.lstrip()), progress)
        if re.search("<table", text, re.IGNORECASE):
            from gradeapp.reading.formats.html_tables import read_html

            return read_html(text, progress)
        if start.startswith(("<?xml", "<!doctype", "<html")):
            raise _not_a_workbook()
    return [read_delimited(text, separator, progress)]


def load_file(
    name: str,
    data: bytes,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    password: str | None = None,
    progress: Progress = unwatched,
) -> LoadedFile:
    limits.check_file_size(len(data))
    _refuse_other_kinds(data)
    with _damage_explained():
        if data.startswith(_ZIP):
            return LoadedFile(name, sheets=_read_zip(data, progress))
        if data.startswith(_OLE):
            return LoadedFile(name, sheets=_read_ole(data, password, progress))
        decoded = decode(data, encoding)
        sheets = _read_text(decoded.text, separator, progress)
        return LoadedFile(name, sheets=sheets, encoding=decoded.encoding, encoding_guessed=decoded.guessed)
