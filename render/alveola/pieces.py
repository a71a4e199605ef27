"""Bees, hornets and tags, as sprites."""

from PIL import Image

from render.alveola.comb import art, trimmed
from render.kit.cache import cached
from render.kit.canvas import SMALLEST_TEXT
from render.kit.palette import INK, PAPER, SEATS
from render.kit.sprites import SPRITE, badge, clear, crown, layered, lettering, plate, stamp, turned
from rules.contract import Seat

PINK, SPOT = "#f58fb4", "#e3f2c9"
HORNET_BLACK, HORNET_ORANGE = "#120b08", "#ff8a00"
"""No seat of this game has either colour."""
_BODY = 0.66
"""The width of a bee's body, in cell widths."""


@cached
def bee(seat: Seat, width: int, *, queen: bool = False) -> Image.Image:
    """For a cell of that width. Its body is its seat's symbol, so colour is not the only sign."""
    image, size = clear((2 * width, 2 * width)), 2 * round(width * _BODY / 2)
    stamp(image, art("wings", size * 1.6), width, width)
    stamp(image, _body(seat, size), width, width)
    if queen:
        stamp(image, crown(size * 0.9), width, width - size * 0.54)
    return trimmed(image)


def _body(seat: Seat, size: int) -> Image.Image:
    symbol = badge(seat, size)
    body = layered(symbol, art("bee", size)).convert("RGBA")
    body.putalpha(symbol.getchannel("a"))
    return body.convert(SPRITE)


@cached
def hornet(width: int) -> Image.Image:
    """For a cell of that width, which it more than fills."""
    image = art("burst", width * 1.22).copy()
    stamp(image, art("hornet", width * 0.8), image.width / 2, image.height / 2)
    return image


def danger(width: int) -> Image.Image:
    """The ring in which a worker stands if a hornet can reach it."""
    return art("danger", width * 1.08)


def warning() -> Image.Image:
    return art("warning", 32)


@cached
def hornet_tile(width: int) -> Image.Image:
    image = plate(width, width, HORNET_BLACK, radius=width // 5).copy()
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
def tag(text: str, fill: str = PAPER) -> Image.Image:
    """A level, or the name of a row or column."""
    return _backed(lettering(text, SMALLEST_TEXT, HORNET_BLACK), SMALLEST_TEXT + 2, fill, radius=10)


@cached.decal
def wax_label(text: str, size: int) -> Image.Image:
    """A label for a cell of the hive."""
    return _backed(lettering(text, size, HORNET_BLACK), size - 1, PAPER, radius=size // 4)


@cached.decal
def spot_label(text: str, size: int) -> Image.Image:
    """A label for the ground. It is on the spot's colour, in case a wing is in its way."""
    words = lettering(text, size)
    words = words.crop(words.getbbox())
    image = plate(words.width + 4, words.height + 2, SPOT, radius=size // 6).copy()
    stamp(image, words, image.width / 2, image.height / 2)
    return image


@cached.decal
def numeral(level: int, size: int, ink: str) -> Image.Image:
    return trimmed(lettering(str(level), size, ink))


@cached.decal
def pin(text: str, size: int = SMALLEST_TEXT) -> Image.Image:
    """A choice's number or letter."""
    return _backed(lettering(text, size, PAPER), size + 12, INK, radius=size // 2 + 6)


def _backed(words: Image.Image, height: int, fill: str, radius: int) -> Image.Image:
    width = max(height, words.width + 6)
    image = plate(width, height, fill, radius=radius, edge_width=3).copy()
    stamp(image, words, width / 2, height / 2)
    return image


def flower(width: int, petals: str = PINK) -> Image.Image:
    return art("flower", width, petals=petals)


def flyer(seat: Seat, width: int) -> Image.Image:
    return art("flyer", width, seat=SEATS[seat].colour)
