"""A goose's tile. It keeps to its four cells, so the picture and the rules agree."""

from typing import TypeAlias

from PIL import Image

from render.honk import pieces
from render.kit.cache import cached
from render.kit.canvas import SMALLEST_TEXT
from render.kit.palette import INK, PAPER, mixed
from render.kit.sprites import clear, lay, lettering, plate, stamp
from rules.honk.components import Species

TILE_WIDTH, TILE_HEIGHT = 192, 148
MARK_WIDTH, MARK_HEIGHT = 88, 66
"""The room for what marks a covered goose out: its head and hat."""
_EDGE, _RADIUS = 4, 16
_CARD = 56

Quarter: TypeAlias = tuple[int, int]
"""One of a tile's cells: 0 or 1 across, and 0 or 1 down."""

QUARTERS = ((1, 0), (0, 0), (1, 1), (0, 1))
"""The places for a covered goose to look out of, the best first."""


def shadow() -> Image.Image:
    """A tile's shadow is hollow, since the tile hides its middle."""
    size = TILE_WIDTH + 10, TILE_HEIGHT + 10
    return plate(*size, "none", radius=_RADIUS + 5, edge=INK + "60", edge_width=12)


@cached.decal
def free_tile(kind: int, species: Species, letter: str, golden_eggs: int) -> Image.Image:
    """Bright, with its letter, its cost and the golden eggs that would come with it."""
    tile = plate(TILE_WIDTH, TILE_HEIGHT, PAPER, radius=_RADIUS, edge_width=_EDGE).copy()
    window = plate(120, 76, pieces.PLUMAGES[kind].tint, radius=11).copy()
    lay(window, pieces.head(kind, 94), (-2 if golden_eggs else 14, 0))
    lay(tile, window, (65, 7))
    stamp(tile, lettering(letter, 68), 35, 45)
    size = min(_CARD, (TILE_WIDTH - 16) // len(species.cost))
    for index, card in enumerate(species.cost):
        x = TILE_WIDTH / 2 + (size + 2) * (index - (len(species.cost) - 1) / 2)
        stamp(tile, pieces.food(card, size), x, 113)
    if golden_eggs:
        stamp(tile, pieces.golden_egg(46), 166, 44 if golden_eggs == 1 else 33)
    if golden_eggs > 1:  # Beside the egg, as a number on it would be what it is worth.
        stamp(tile, lettering(f"×{golden_eggs}", SMALLEST_TEXT, INK, PAPER), 165, 66)
    return tile


@cached.decal
def covered_tile(kind: int, layer: int, looks_out_of: Quarter) -> Image.Image:
    """The deeper it lies, the darker it is."""
    tint = mixed(pieces.PLUMAGES[kind].tint, INK, max(0.16, 0.26 - 0.05 * layer))
    x, y = mark_place(looks_out_of)
    facing_left = x < TILE_WIDTH / 2
    bird = pieces.goose(kind, 148, facing_left=facing_left)
    left = x - MARK_WIDTH // 2 if facing_left else x + MARK_WIDTH // 2 - bird.width
    face = plate(TILE_WIDTH, TILE_HEIGHT, tint, radius=_RADIUS)
    painted, tile = face.copy(), clear(face.size)
    lay(painted, bird, (left, y - MARK_HEIGHT // 2))
    tile.paste(painted, mask=face.getchannel("a"))
    lay(tile, plate(*tile.size, "none", radius=_RADIUS, edge_width=_EDGE))
    return tile


def mark_place(looks_out_of: Quarter) -> tuple[int, int]:
    """The middle of a covered goose's head, on its tile."""
    across, down = looks_out_of
    return 48 + 96 * across, 37 + 73 * down
