"""Cards, bears and the other things that every Honeypot picture is made of."""

from typing import NamedTuple

from PIL import Image

from locales import _
from render.honeypot.labels import BAD, DEPTH_NAMES, index_of, suit_of
from render.kit.cache import cached
from render.kit.canvas import SMALLEST_TEXT, WIDTH, Canvas
from render.kit.palette import INK, PAPER, SEATS
from render.kit.sprites import (
    clear,
    fitting,
    lay,
    layered,
    lettering,
    plate,
    sprite,
    stamp,
    stretched,
    turned,
)
from rules.contract import Seat
from rules.honeypot.components import Card, Kind
from rules.honeypot.model import DEPTHS

LARGE = 190
"""The width of a card that is being decided on."""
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


@cached.decal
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


@cached.decal
def card(face: Card, width: int) -> Image.Image:
    """A card has no words, since its name would not fit in every language."""
    suit, index = suit_of(face), index_of(face)
    image = _blank_card(width, suit.tint)
    if face.kind is Kind.RUBIES:
        for nth in range(face.rubies):
            along = nth - (face.rubies - 1) / 2
            x, y = 0.5 + along * 0.22, 0.7 + along * 0.38
            stamp(image, art("ruby", width // 2), width * x, width * y)
        return image
    corner = max(SMALLEST_TEXT, round(width * 0.38))
    if index or face.rubies:
        size = round(min(width * 0.76, width * 1.3 - corner * 1.15))
        stamp(image, art(suit.art, size), width / 2, width * 1.31 - size / 2)
    else:
        stamp(image, art(suit.art, round(width * 0.84)), width / 2, width * 0.7)
    if index:
        mark = lettering(f"−{index}" if suit is BAD else index, corner)
        stamp(image, mark, width * 0.07 + mark.width / 2, corner * 0.62)
    gem = round(width * (0.33 if width < LARGE else 0.28))
    for nth in range(face.rubies):
        stamp(image, art("ruby", gem), width - gem * 0.64, gem * (0.7 + nth * 0.88))
    return image


@cached
def depth_sign(depth: int, width: int = 56) -> Image.Image:
    """A folder from the side: three layers, of which one stands out."""
    step = width * 3 // 10
    image = clear((width, 3 * step))
    for layer in DEPTHS:
        bar = plate(width, step - 3, INK if layer == depth else PAPER, radius=6, edge_width=2)
        stamp(image, bar, width / 2, (layer + 0.5) * step)
    return image


def draw_depth(canvas: Canvas, depth: int, x: float, y: float, size: int, within: int) -> None:
    """A pair's depth, as a sign and a word."""
    width = canvas.write(_(DEPTH_NAMES[depth]), x + 34, y, size, within=within)
    canvas.put(depth_sign(depth), x - width / 2 - 6, y)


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
        flat = card(face, width).image if face else card_back(width)
        tilted = turned(flat, -14 * along)
        x = image.width / 2 + along * width * (0.84 if face else 0.5)
        stamp(image, tilted, x, width * (0.95 + 0.1 * along**2))
    return image.crop(image.getbbox())


@cached.decal
def tag(
    text: str, fill: str = PAPER, size: int = SMALLEST_TEXT, within: int = WIDTH
) -> Image.Image:
    """A few words on a plate of their own, which is no wider than `within`."""
    words = lettering(text, fitting(text, size, within - 30), INK)
    image = plate(words.width + 28, size + 22, fill, edge_width=3).copy()
    stamp(image, words, image.width / 2, image.height / 2)
    return image


@cached.decal
def den(height: int, desk: int, *, lit: bool = False) -> Image.Image:
    """The agents' hideout: a honeycombed wall above a desk of this depth."""
    image = art("wall", WIDTH).crop((0, 0, WIDTH, height))
    if lit:
        lay(image, stretched(art("spotlight", WIDTH), WIDTH, height))
    lay(image, art("desk", WIDTH), (0, height - desk))
    return image.convert("RGB")
