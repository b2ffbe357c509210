"""Pictures that are kept inside the document, so that neither the show nor the paper depends on their files."""

from base64 import b64decode, b64encode
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter
from PySide6.QtWidgets import QWidget

from gradeapp.errors import InputError
from gradeapp.held_files import check_not_held
from gradeapp.i18n import _
from gradeapp.reading import limits
from gradeapp.views.widgets.dialogs import pick_files

_LOGO_PIXELS = 512
_BACKGROUND_PIXELS = 2400  # about 200 to the inch on A4
_BACKGROUND_QUALITY = 90
_MOST_MEGABYTES = 16 * limits.MAX_PICTURE_PIXELS // limits.MEGABYTE  # Qt's own limit must not refuse deep colours first
_IN_PROPORTION = Qt.AspectRatioMode.KeepAspectRatio


def pick_picture(parent: QWidget, title: str) -> Path | None:
    paths = pick_files(parent, title, _("Images") + " (*.png *.jpg *.jpeg *.svg)")
    return next(iter(paths), None)


def _read(path: Path, most_pixels: int) -> QImage:
    check_not_held(path)
    if path.is_file():
        limits.check_picture_size(path.stat().st_size)
    QImageReader.setAllocationLimit(_MOST_MEGABYTES)
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    if reader.format() == b"svg":
        reader.setScaledSize(reader.size().scaled(most_pixels, most_pixels, _IN_PROPORTION))
    else:
        limits.check_pixel_count(reader.size().width() * reader.size().height())
    image = reader.read()
    if image.isNull():
        raise InputError(_("{name} is not a PNG, JPEG or SVG image.").format(name=path.name))
    if max(image.width(), image.height()) > most_pixels:
        return image.scaled(most_pixels, most_pixels, _IN_PROPORTION, Qt.TransformationMode.SmoothTransformation)
    return image


def _encoded(image: QImage, kind: str, quality: int = -1) -> str:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, kind, quality)  # type: ignore[call-overload]
    return b64encode(buffer.data().data()).decode()


def encoded_logo(path: Path) -> str:
    return _encoded(_read(path, _LOGO_PIXELS), "PNG")


def encoded_background(path: Path) -> str:
    """What is transparent becomes the white of the paper."""
    image = _read(path, _BACKGROUND_PIXELS)
    on_paper = QImage(image.size(), QImage.Format.Format_RGB32)
    on_paper.fill(Qt.GlobalColor.white)
    with QPainter(on_paper) as painter:
        painter.drawImage(on_paper.rect(), image)
    return _encoded(on_paper, "JPEG", _BACKGROUND_QUALITY)


def decoded_picture(encoded: str) -> QImage:
    return QImage.fromData(b64decode(encoded))
