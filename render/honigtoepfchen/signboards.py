"""The small boards in the picture's corners, which say how the game stands without words."""

from PIL import Image

from render.honigtoepfchen import pieces
from render.kit.cache import cached
from render.kit.palette import ALARM, HONEY, INK, PAPER, SEATS
from render.kit.sprites import badge, crown, lettering, plate, stamp
from rules.contract import Seat
from rules.honigtoepfchen.components import FLOWERS

_HEIGHT = 70


@cached.decal
def steps_left(height: int, *, danger: bool = False) -> Image.Image:
    fill, ink = (ALARM, PAPER) if danger else (PAPER, INK)
    leaf, arrow = pieces.art("autumn-leaf", 58), pieces.art("down", 30, sign=ink)
    return _signboard(180, fill, (leaf, 38), (arrow, 86), (lettering(str(height), 52, ink), 138))


@cached.decal
def fallen_leaf(seat: Seat, steps: int) -> Image.Image:
    return _signboard(128, PAPER, (badge(seat, 44), 32), (pieces.turned_leaf(steps, 64), 88))


@cached.decal
def roller(seat: Seat, roll: int, width: int) -> Image.Image:
    """A seat's symbol, as large as the die beside it, so that a child can see whose turn it is."""
    height, edge = round(width * 0.54), SEATS[seat].colour
    image = plate(width, height, PAPER, radius=width // 7, edge=edge, edge_width=width // 32).copy()
    stamp(image, badge(seat, round(width * 0.44)), width * 0.275, height / 2)
    stamp(image, pieces.die(roll, round(width * 0.41)), width * 0.725, height / 2)
    return image


@cached.decal
def filled(flowers: int) -> Image.Image:
    honey = pieces.art("honey", 70, rosette="none")
    return _signboard(190, PAPER, (honey, 34), (lettering(f"{flowers}/{FLOWERS}", 42), 122))


@cached.decal
def winners(seats: tuple[Seat, ...]) -> Image.Image:
    """A crown over their symbols, two abreast, which is all that the corner has room for."""
    rows = [seats[first : first + 2] for first in range(0, len(seats), 2)]
    image = plate(110, 58 + 48 * len(rows), HONEY, edge_width=3).copy()
    stamp(image, crown(56, pale=True), 55, 30)
    for down, row in enumerate(rows):
        for across, seat in enumerate(row):
            stamp(image, badge(seat, 44), 79 + 48 * across - 24 * len(row), 76 + 48 * down)
    return image


def _signboard(width: int, fill: str, *parts: tuple[Image.Image, int]) -> Image.Image:
    """Each part is centred so far from the left."""
    image = plate(width, _HEIGHT, fill, edge_width=3).copy()
    for part, x in parts:
        stamp(image, part, x, _HEIGHT / 2)
    return image
