"""Bees, hornets and tags, as sprites."""

from PIL import Image, ImageFilter, ImageOps

from render.alveola.comb import art, stamp, trimmed
from render.kit.cache import cached
from render.kit.canvas import SMALLEST_TEXT
from render.kit.palette import ALARM, INK, PAPER, SEATS
from render.kit.sprites import badge, lettering, plate
from rules.contract import Seat

PINK = "#f58fb4"
_RIM = 3


@cached
def bee(seat: Seat, width: int, level: int, *, queen: bool = False) -> Image.Image:
    """For a cell of that width. Its body is its seat's symbol, with its level or a crown."""
    size = round(width * 0.92)
    image = Image.new("RGBA", (2 * size, 2 * size))
    stamp(image, art("bee", size, seat=SEATS[seat].colour), size, size * 0.94)
    body = ImageOps.expand(badge(seat, round(size * 0.72)), _RIM)
    # A pale rim keeps the symbol's shape plain without its colour.
    rim = Image.new("RGBA", body.size, PAPER)
    rim.putalpha(body.getchannel("A").filter(ImageFilter.MaxFilter(2 * _RIM + 1)))
    for part in (rim, body):
        stamp(image, part, size, size * 1.05)
    numeral = lettering(str(level), max(SMALLEST_TEXT, round(width * 0.34)), PAPER, INK)
    stamp(image, art("crown", size * 0.56) if queen else numeral, size, size * 1.04)
    return trimmed(image)


@cached
def hornet(width: int, level: int) -> Image.Image:
    image = Image.new("RGBA", (2 * width, 2 * width))
    stamp(image, art("hornet", width * 0.98), width, width * 0.96)
    numeral = lettering(str(level), max(SMALLEST_TEXT, round(width * 0.3)), PAPER, INK)
    stamp(image, numeral, width * 1.3, width * 1.12)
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
    return art("arrow", width).rotate(-degrees, Image.Resampling.BICUBIC)


@cached
def tag(text: str, size: int = SMALLEST_TEXT, *, pin: bool = False) -> Image.Image:
    """A cell's label or, with `pin`, a choice's number in a ring."""
    words = lettering(text, size, INK)
    height = size + (14 if pin else 2)
    width = max(height, words.width + (16 if pin else 8))
    image = Image.new("RGBA", (width, max(height, words.height)))
    backing = plate(width, height, PAPER, radius=height // 2 if pin else 10, edge_width=3 + pin)
    for part in (backing, words):
        stamp(image, part, width / 2, image.height / 2)
    return image


def flower(width: int, petals: str = PINK) -> Image.Image:
    return art("flower", width, petals=petals)


def flyer(seat: Seat, width: int) -> Image.Image:
    return art("flyer", width, seat=SEATS[seat].colour)
