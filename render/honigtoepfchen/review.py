"""The board with two flights marked, for a review."""

from msgspec.structs import replace
from PIL import Image

from render.honigtoepfchen import board, pieces
from render.honigtoepfchen.ring import PLACES, flight_path, outer_corner, standing_room
from render.kit.marks import BETTER, WORSE
from render.kit.sprites import disc
from rules.honigtoepfchen.components import BEES, Bee
from rules.honigtoepfchen.model import HIVE, View

_RING = 200


def two_flights(view: View, worse: Bee, better: Bee) -> Image.Image:
    """Each bee bears its mark, and a trail leads from it to a ring round where it lands."""
    assert view.roll is not None
    canvas = board.compose(replace(view, flight=None), ())
    perches = dict(zip(BEES, standing_room(view.meadow.bees), strict=True))
    for bee, mark, width in ((worse, WORSE, _RING), (better, BETTER, _RING - 24)):
        perch, place = perches[bee], view.meadow.landing(bee, view.roll)
        for point in flight_path(perch, standing_room([place])[0]):
            if abs(point - perch) > 50:
                canvas.put(disc(22, mark.colour, 2), point.real, point.imag)
        canvas.put(
            mark.frame(width, width, radius=width // 2), PLACES[place].real, PLACES[place].imag
        )
        if place != HIVE:
            canvas.put(pieces.tag(place), outer_corner(place).real, outer_corner(place).imag)
    for bee, mark in ((worse, WORSE), (better, BETTER)):
        canvas.put(mark.sign(72), perches[bee].real + 30, perches[bee].imag + 48)
    return canvas.image
