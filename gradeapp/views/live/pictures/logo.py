"""The organizer's logo, on a plate where it would be lost on the background."""

from functools import lru_cache
from itertools import product

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage

from gradeapp.views.live.canvas import Canvas
from gradeapp.views.live.palette import DARK, WHITE, contrast
from gradeapp.views.widgets.pictures import decoded_picture

_SAMPLES = 64  # along each side
_VISIBLE = 2.0  # as a contrast ratio
_MAY_BE_LOST = 0.1  # of the outline


@lru_cache(maxsize=2)
def _image(logo: str) -> QImage:
    return decoded_picture(logo)


def _outline_colours(image: QImage) -> list[str]:
    """Those that touch the background. A logo that is nowhere transparent brings its own."""
    small = image.scaled(_SAMPLES, _SAMPLES)
    points = set(product(range(small.width()), range(small.height())))
    clear = {(x, y) for x, y in points if small.pixelColor(x, y).alpha() < 128}
    colours = []
    for x, y in points - clear:
        if not clear.isdisjoint(((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))):
            colours.append(small.pixelColor(x, y).name())
    return colours


@lru_cache(maxsize=4)
def _plate_colour(logo: str, background: str) -> str:
    """Empty where the logo shows well enough by itself."""
    outline = _outline_colours(_image(logo))

    def lost_on(ground: str) -> int:
        return sum(contrast(colour, ground) < _VISIBLE for colour in outline)

    if lost_on(background) <= _MAY_BE_LOST * len(outline):
        return ""
    return min((WHITE, DARK.raised, "#7c869e"), key=lost_on)


def paint_logo(canvas: Canvas, box: QRectF, *, centred: bool = False) -> float:
    """Returns the width that it takes."""
    image = _image(canvas.logo)
    plate = _plate_colour(canvas.logo, canvas.palette.background)
    rim = box.height() / 9 if plate else 0
    room = box.adjusted(rim, rim, -rim, -rim)
    place = QRectF(room.topLeft(), QSizeF(image.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(room.center())
    if not centred:
        place.moveLeft(room.left())
    if plate:
        canvas.card(place.adjusted(-rim, -rim, rim, rim), plate, radius=rim * 1.4)
    canvas.painter.drawImage(place, image)
    return place.width() + 2 * rim
