"""Geese, food and eggs as sprites."""

from typing import NamedTuple

from PIL import Image, ImageOps

from render.kit.canvas import SMALLEST_TEXT
from render.kit.palette import AMBER, INK, PAPER, SAND
from render.kit.sprites import lettering, sprite, stretched
from rules.honk.components import Food

GOLD = "#ffcf2e"
FOOD_COLOURS = {
    Food.YELLOW: "#ffd23c",
    Food.RED: "#d8352c",
    Food.PURPLE: "#7d45b8",
    Food.GREEN: "#3a9a40",
    Food.BLUE: "#2f8fe0",
}

_BLACK, _WHITE, _PINK, _ORANGE, _SLATE = "#2b2a30", "#ffffff", "#f58fa6", "#f7922e", "#5d5c66"


class Plumage(NamedTuple):
    tint: str
    """The colour of the species' tiles and of its column."""
    patches: dict[str, str]
    """By their classes in goose.svg."""


def _plumage(tint: str, body: str, wing: str, bars: str, bill: str, **marks: str) -> Plumage:
    plain = {"body": body, "wing": wing, "tips": wing, "bars": bars, "bill": bill, "legs": bill}
    return Plumage(tint, plain | marks)


# In the order of components.toml.
# fmt: off
PLUMAGES = (
    _plumage("#a5c8de", "#eef0f2", "#9aa5b1", _BLACK, _SLATE,
             neck=_BLACK, breast=_BLACK, tail=_BLACK, face="#fff8e6"),
    _plumage("#e8a898", "#cdb592", "#86674a", "#dcc8a6", _SLATE,
             neck=_BLACK, tail=_BLACK, breast="#ecdfc6", strap=_WHITE),
    _plumage("#e6d98c", "#b9b4aa", "#878178", "#dedad0", _ORANGE, neck="#a09a90", legs=_PINK),
    _plumage("#8f9fd0", _WHITE, _WHITE, "#cdd6e0", "#f4798a", tips=_BLACK),
    _plumage("#e9b87c", "#85817f", "#57535a", "#8f8b8d", _SLATE,
             neck=_BLACK, breast=_BLACK, tail=_BLACK, collar=_WHITE),
    _plumage("#bfa0d2", "#8c9db6", "#71839e", _WHITE, _PINK,
             neck=_WHITE, throat=_BLACK, legs=_ORANGE),
    _plumage("#f0bcd0", "#d6bda2", "#8b8794", "#dedae0", _SLATE,
             neck="#8d6849", head="#5c3f2b", band=_PINK, legs=_PINK),
    _plumage("#84c4b4", "#ecd3a4", "#b5622e", _WHITE, _PINK,
             head="#f7ecd8", patch="#8f4420", tips="#23705a", tail=_BLACK),
)
# fmt: on


def art(name: str, width: int, **fills: str) -> Image.Image:
    return sprite(__package__, name, width, **fills)


def goose(species: int, width: int, *, facing_left: bool = False) -> Image.Image:
    image = art("goose", width, **PLUMAGES[species].patches)
    return ImageOps.mirror(image) if facing_left else image


def head(species: int, width: int) -> Image.Image:
    """A goose from the neck up, to stand on whatever hides the cut."""
    whole = goose(species, 2 * width)
    return whole.crop((width, 0, 2 * width, round(width * 0.84)))


def food(card: Food, width: int) -> Image.Image:
    return art(card, width, card=FOOD_COLOURS[card])


def egg(width: int) -> Image.Image:
    return art("egg", width, shell=PAPER, shade=SAND)


def golden_egg(width: int) -> Image.Image:
    return art("egg", width, shell=GOLD, shade=AMBER)


def fitted(text: str, width: int, colour: str = INK) -> Image.Image:
    """Lettering that is narrowed, if need be, rather than made too small to read."""
    line = lettering(text, SMALLEST_TEXT, colour)
    return stretched(line, min(width, line.width), line.height)
