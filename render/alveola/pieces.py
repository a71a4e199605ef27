"""Bees, hornets and tags, as sprites."""

from PIL import Image, ImageOps

from render.alveola.comb import art, numeral_size, patch, trimmed
from render.kit.cache import cached
from render.kit.canvas import SMALLEST_TEXT
from render.kit.palette import ALARM, INK, PAPER, SEATS, mixed
from render.kit.sprites import (
    badge,
    clear,
    crown,
    layered,
    lettering,
    plate,
    silhouette,
    stamp,
    turned,
)
from rules.contract import Seat

PINK = "#f58fb4"
_RIM = 2
_SYMBOL = 46
"""The narrowest symbol whose shape still shows round a numeral."""
_CROWDED = 130
"""On narrower cells there is room only for a bee's symbol and its wings."""


@cached.decal
def bee(seat: Seat, width: int, level: int, *, queen: bool = False) -> Image.Image:
    """For a cell of that width. It carries its seat's symbol, with its level or a crown."""
    image = clear((2 * width, 2 * width))
    # Its cell takes its colour, or it is lost among the numerals.
    stamp(image, patch(width + 2, INK), width, width)
    stamp(image, patch(width - 4, mixed(SEATS[seat].colour, PAPER, 0.5)), width, width)
    if width < _CROWDED:
        x, y = width * 1.01, width * 1.07
        stamp(image, art("wings", width * 0.56), x, width * 0.73)
        stamp(image, badge(seat, round(width * 0.74)), x, y)
        numeral = lettering(str(level), numeral_size(width) + 4, PAPER)
    else:
        x, y = width * 1.01, width * 1.03
        stamp(image, art("bee", width * 1.02), width, width * 0.95)
        stamp(image, _rimmed(seat, round(width * 0.56)), x, y)
        numeral = lettering(str(level), max(SMALLEST_TEXT, round(width * 0.34)), PAPER, INK)
    stamp(image, crown(width * 0.46) if queen else numeral, x, y)
    return trimmed(image)


@cached.decal
def token(seat: Seat, width: int, level: int) -> Image.Image:
    """A worker as its symbol alone, for the half of a cell that a label leaves."""
    image = _rimmed(seat, max(_SYMBOL, round(width * 0.48))).copy()
    numeral = lettering(str(level), max(SMALLEST_TEXT, round(width * 0.3)), PAPER, INK)
    stamp(image, numeral, image.width / 2, image.height / 2)
    return image


@cached
def _rimmed(seat: Seat, width: int) -> Image.Image:
    """A pale rim keeps the symbol's shape plain without its colour."""
    symbol = ImageOps.expand(badge(seat, width), _RIM)
    return layered(silhouette(symbol, PAPER, _RIM), symbol)


@cached.decal
def hornet(width: int) -> Image.Image:
    """For a cell of that width. It stands within it, to the right of the numeral."""
    image = clear((2 * width, 2 * width))
    stamp(image, art("hornet", width * 0.62), width * 1.2, width * 0.98)
    return trimmed(image)


@cached
def hornet_tile(width: int) -> Image.Image:
    image = plate(width, width, ALARM, radius=width // 5, edge_width=3).copy()
    stamp(image, art("hornet", width * 0.9), width / 2, width / 2)
    return image


@cached
def eaten(seat: Seat, width: int) -> Image.Image:
    image = badge(seat, width).copy()
    stamp(image, art("cross", width * 0.8), width / 2, width / 2)
    return image


@cached
def arrow(width: int, degrees: int) -> Image.Image:
    return turned(art("arrow", width), -degrees, expand=False)


@cached.decal
def tag(text: str, size: int = SMALLEST_TEXT, *, pin: bool = False) -> Image.Image:
    """A cell's label or, with `pin`, a choice's number or letter in a ring."""
    words = lettering(text, size, INK)
    height = size + (14 if pin else 2)
    width = max(height, words.width + (16 if pin else 8))
    image = clear((width, max(height, words.height)))
    backing = plate(width, height, PAPER, radius=height // 2 if pin else 10, edge_width=3 + pin)
    for part in (backing, words):
        stamp(image, part, width / 2, image.height / 2)
    return image


def flower(width: int, petals: str = PINK) -> Image.Image:
    return art("flower", width, petals=petals)


def flyer(seat: Seat, width: int) -> Image.Image:
    return art("flyer", width, seat=SEATS[seat].colour)
