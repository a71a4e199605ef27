"""Geese, food and eggs as sprites."""

from typing import NamedTuple

from PIL import Image, ImageOps

from render.kit.cache import cached
from render.kit.palette import AMBER, PAPER, SAND
from render.kit.sprites import layered, plate, sprite, stamp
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
    """The colour of the species' tiles."""
    patches: dict[str, str]
    """A colour for each class of shape in goose.svg."""
    hat: str = ""
    """Real geese look too much alike on a phone, so each species has a hat of its own."""


def _plumage(
    tint: str, hat: str, body: str, wing: str, bars: str, bill: str, **marks: str
) -> Plumage:
    plain = {"body": body, "wing": wing, "tips": wing, "bars": bars, "bill": bill, "legs": bill}
    return Plumage(tint, plain | marks, hat)


# In the order of components.toml.
# fmt: off
PLUMAGES = (
    _plumage("#8fd0f0", "sailor", "#eef0f2", "#9aa5b1", _BLACK, _SLATE,
             neck=_BLACK, breast=_BLACK, tail=_BLACK, face="#fff8e6"),
    _plumage("#ee7565", "ranger", "#cdb592", "#86674a", "#dcc8a6", _SLATE,
             neck=_BLACK, tail=_BLACK, breast="#ecdfc6", strap=_WHITE),
    _plumage("#f2e58a", "scholar", "#b9b4aa", "#878178", "#dedad0", _ORANGE,
             neck="#a09a90", legs=_PINK),
    _plumage("#7088dc", "bobble", _WHITE, _WHITE, "#cdd6e0", "#f4798a", tips=_BLACK),
    _plumage("#f5a84e", "viking", "#85817f", "#57535a", "#8f8b8d", _SLATE,
             neck=_BLACK, breast=_BLACK, tail=_BLACK, collar=_WHITE),
    _plumage("#b583dc", "crown", "#8c9db6", "#71839e", _WHITE, _PINK,
             neck=_WHITE, throat=_BLACK, legs=_ORANGE),
    _plumage("#fbc4da", "bow", "#d6bda2", "#8b8794", "#dedae0", _SLATE,
             neck="#8d6849", head="#5c3f2b", band=_PINK, legs=_PINK),
    _plumage("#4cc0ae", "pharaoh", "#ecd3a4", "#b5622e", _WHITE, _PINK,
             head="#f7ecd8", patch="#8f4420", tips="#23705a", tail=_BLACK),
)
# fmt: on

_HEAD_WIDTH = 0.58
"""The share of a bird's width that lies between the back of its hat and the tip of its bill."""


def art(name: str, width: int, **fills: str) -> Image.Image:
    return sprite(__package__, name, width, **fills)


@cached
def goose(species: int, width: int, *, facing_left: bool = False) -> Image.Image:
    if facing_left:
        return ImageOps.mirror(goose(species, width))
    plumage = PLUMAGES[species]
    return layered(art("goose", width, **plumage.patches), art(f"hat-{plumage.hat}", width))


def head(species: int, width: int) -> Image.Image:
    """A goose from the neck up, to stand on whatever hides the cut."""
    whole = goose(species, round(width / _HEAD_WIDTH))
    return whole.crop((whole.width - width, 0, whole.width, round(width * 0.86)))


@cached
def food(kind: Food, width: int, height: int | None = None) -> Image.Image:
    """A food's sign on its colour. It is square, as in a cost, unless it is given a `height`."""
    face = plate(width, height or width, FOOD_COLOURS[kind], radius=width // 5, edge_width=2).copy()
    stamp(face, art(kind, width * 9 // 10), face.width / 2, face.height / 2)
    return face


def egg(width: int) -> Image.Image:
    return art("egg", width, shell=PAPER, shade=SAND)


def golden_egg(width: int) -> Image.Image:
    return art("egg", width, shell=GOLD, shade=AMBER)
