"""Cards, bears and the other things that every Honeypot picture is made of."""

from typing import NamedTuple

from PIL import Image

from render.honeypot.labels import BAD, index_of, suit_of
from render.kit.cache import cached
from render.kit.canvas import SMALLEST_TEXT, WIDTH
from render.kit.palette import INK, PAPER, SEATS
from render.kit.sprites import clear, lay, layered, lettering, plate, sprite, stamp, turned
from rules.contract import Seat
from rules.honeypot.components import Card, Kind

LARGE = 200
"""The width from which a card has room for its name."""
MANILA, DARK_MANILA, NIGHT = "#f0cb85", "#d9a655", "#1d4152"
SHADOW = "#33261c40"


class _Bear(NamedTuple):
    gear: str
    fur: str
    ear: str
    inner: str
    muzzle: str
    patch: str = "none"


_BEARS = (
    _Bear("fedora", "#a9703f", "#a9703f", "#e8c79c", "#e8c79c"),
    _Bear("shades", "#f7f4ec", "#f7f4ec", "#e9c4c0", "#ffffff"),
    _Bear("beret", "#fbf8f0", "#453d40", "#6b6064", "#ffffff", patch="#453d40"),
    _Bear("monocle", "#e3ad58", "#e3ad58", "#b97c35", "#fbe6bd"),
    _Bear("eyepatch", "#857b80", "#857b80", "#cdb9a6", "#dcc8b0"),
    _Bear("headset", "#c8693a", "#c8693a", "#f3d0ac", "#f7dfc0"),
)


def art(name: str, width: int) -> Image.Image:
    return sprite(__package__, name, width)


@cached
def bear(seat: Seat, width: int) -> Image.Image:
    """A seat's agent, in a coat of its colour."""
    fills = _BEARS[seat]._asdict()
    gear = art(fills.pop("gear"), width)
    body = sprite(__package__, "bear", width, coat=SEATS[seat].colour, **fills)
    return layered(body, gear)


def _blank_card(width: int, fill: str) -> Image.Image:
    height, drop = round(width * 1.4), width // 30
    image = clear((width, height + drop))
    lay(image, plate(width, height, SHADOW, radius=width // 10), (0, drop))
    lay(image, plate(width, height, fill, radius=width // 10, edge_width=3))
    return image


@cached
def card(face: Card, width: int) -> Image.Image:
    suit, index = suit_of(face), index_of(face)
    image, named = _blank_card(width, suit.tint), width >= LARGE
    if named:
        stamp(image, plate(width, 56, PAPER, radius=20, edge_width=3), width / 2, width * 1.4 - 28)
        name = "Wild" if face.kind is Kind.WILD else suit.name
        stamp(image, lettering(name, SMALLEST_TEXT), width / 2, width * 1.4 - 29)
    if face.kind is Kind.RUBIES:
        for nth in range(face.rubies):
            along = nth - (face.rubies - 1) / 2
            x, y = 0.5 + along * 0.26, (0.58 if named else 0.7) + along * 0.36
            stamp(image, art("ruby", width // 2), width * x, width * y)
        return image
    headed = bool(index or face.rubies)
    y = (0.58 if named else 0.7) + (0.14 if named else 0.2) * headed
    stamp(image, art(suit.art, round(width * (0.7 if headed else 0.8))), width / 2, width * y)
    corner = max(SMALLEST_TEXT + 8, round(width * 0.32))
    if index:
        # Only a large card has room for a minus sign beside its rubies.
        minus = suit is BAD and (named or not face.rubies)
        mark = lettering(f"−{index}" if minus else index, corner)
        stamp(image, mark, corner * 0.2 + mark.width / 2, corner * 0.64)
    gem = round(corner * 0.7)
    for nth in range(face.rubies):
        x = width - gem * (0.72 + nth * (0.85 if named else 0.6))
        stamp(image, art("ruby", gem), x, corner * 0.62)
    return image


@cached
def card_back(width: int) -> Image.Image:
    image = _blank_card(width, "#3f3560")
    inset = width // 6
    frame = plate(
        width - inset, round(width * 1.4) - inset, "none", radius=8, edge="#8577b3", edge_width=3
    )
    stamp(image, frame, width / 2, width * 0.7)
    stamp(image, art("pot", round(width * 0.56)), width / 2, width * 0.7)
    return image


@cached
def fan(cards: tuple[Card | None, ...], width: int) -> Image.Image:
    """Cards as if held in a paw. None is a card face down."""
    image = clear((width * (len(cards) + 1), width * 2))
    for nth, face in enumerate(cards):
        along = nth - (len(cards) - 1) / 2
        flat = card(face, width) if face else card_back(width)
        tilted = turned(flat, -14 * along)
        x = image.width / 2 + along * width * (0.84 if face else 0.5)
        stamp(image, tilted, x, width * (0.95 + 0.1 * along**2))
    return image.crop(image.getbbox())


@cached
def tag(text: str, fill: str = PAPER, size: int = SMALLEST_TEXT) -> Image.Image:
    """A few words on a plate of their own."""
    words = lettering(text, size, INK)
    image = plate(words.width + 36, size + 26, fill, edge_width=3).copy()
    stamp(image, words, image.width / 2, image.height / 2)
    return image


@cached
def den(height: int, desk: int, *, lit: bool = False) -> Image.Image:
    """The agents' hideout: a honeycombed wall above a desk of this depth."""
    image = art("wall", WIDTH).crop((0, 0, WIDTH, height))
    if lit:
        lay(image, art("spotlight", WIDTH))
    lay(image, art("desk", WIDTH), (0, height - desk))
    return image.convert("RGB")
