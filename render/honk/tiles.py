"""A goose's tile. It keeps to its four cells, so the picture and the rules agree."""

from typing import TypeAlias

from PIL import Image, ImageColor

from render.honk import pieces
from render.kit.cache import cached
from render.kit.palette import CREAM, INK, PAPER
from render.kit.sprites import lay, lettering, plate, stamp
from rules.honk.components import Species

TILE_WIDTH, TILE_HEIGHT = 192, 172
MARK_WIDTH, MARK_HEIGHT = 74, 32
_EDGE, _THICKNESS = 4, 8

Quarter: TypeAlias = tuple[int, int]
"""One of a tile's cells: 0 or 1 across, and 0 or 1 down."""

QUARTERS = ((1, 0), (0, 0), (1, 1), (0, 1))
"""Best first, as places for a covered goose to look out of."""


def shadow() -> Image.Image:
    return plate(TILE_WIDTH + 10, TILE_HEIGHT + 10, INK + "60", radius=23)


@cached
def free_tile(kind: int, species: Species, letter: str, golden_eggs: int) -> Image.Image:
    """Bright, with its letter, its cost and the golden eggs that would come with it."""
    tile = _blank(PAPER, pieces.PLUMAGES[kind].tint)
    stamp(tile, pieces.goose(kind, 124), 78, 69)
    size = min(42, 126 // len(species.cost))
    for index, card in enumerate(species.cost):
        stamp(tile, pieces.food(card, size), 164, 7 + (index + 0.5) * size)
    stamp(tile, pieces.fitted(species.name, TILE_WIDTH - 16), TILE_WIDTH / 2, 146)
    stamp(tile, plate(54, 54, INK, radius=27), 35, 35)
    stamp(tile, lettering(letter, 44, PAPER), 35, 35)
    if golden_eggs > 1:
        stamp(tile, plate(82, 42, pieces.GOLD, radius=14, edge_width=3), 62, 110)
        stamp(tile, lettering(f"×{golden_eggs}", 36), 73, 110)
    if golden_eggs:
        stamp(tile, pieces.golden_egg(40), 28, 105)
    return tile


@cached
def covered_tile(kind: int, mark: str, layer: int, showing: tuple[Quarter, ...]) -> Image.Image:
    """Darker the deeper it lies, with the goose's head and mark in a part that shows."""
    tint, gloom = pieces.PLUMAGES[kind].tint, max(0.1, 0.3 - 0.09 * layer)
    tile = _blank(_dimmed(tint, gloom), _dimmed(tint, gloom + 0.25))
    across, down = showing[0]
    x, y = mark_place(showing)
    if not down:
        stamp(tile, pieces.goose(kind, 150, facing_left=not across), 83 + 26 * across, 82)
    elif len(showing) == 2:
        stamp(tile, pieces.goose(kind, 72), 54, 127)
    else:
        stamp(tile, pieces.head(kind, 60), x + 3, 113)
    stamp(tile, plate(MARK_WIDTH, MARK_HEIGHT, INK, radius=12), x, y)
    stamp(tile, pieces.fitted(mark, 66, CREAM), x, y)
    return tile


def mark_place(showing: tuple[Quarter, ...]) -> tuple[int, int]:
    """The middle of a covered goose's mark, on its tile."""
    across, down = showing[0]
    x = 47 + 98 * across
    if down:
        return x, 128 if len(showing) == 2 else 150
    return x, 143 if (across, 1) in showing else 68


def _blank(face: str, side: str) -> Image.Image:
    tile = plate(TILE_WIDTH, TILE_HEIGHT, side, radius=18, edge_width=_EDGE).copy()
    top = plate(TILE_WIDTH - 2 * _EDGE, TILE_HEIGHT - 2 * _EDGE - _THICKNESS, face, radius=14)
    lay(tile, top, (_EDGE, _EDGE))
    return tile


def _dimmed(colour: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(INK), strict=True)
    return "#" + "".join(f"{round(own + (ink - own) * share):02x}" for own, ink in pairs)
