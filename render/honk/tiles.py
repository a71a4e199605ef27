"""A goose's tile. It keeps to its four cells, so the picture and the rules agree."""

from typing import TypeAlias

from PIL import Image

from render.honk import pieces
from render.kit.cache import cached
from render.kit.palette import INK, PAPER, mixed
from render.kit.sprites import clear, lay, lettering, plate, stamp, veiling
from rules.honk.components import Cards, Species

TILE_WIDTH, TILE_HEIGHT = 192, 152
MARK_WIDTH, MARK_HEIGHT = 88, 70
"""The room for what marks a covered goose out: its head and hat, or its cost."""
_EDGE, _RADIUS = 4, 16
_CARD, _SMALL_CARD = 56, 33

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
    window = plate(86 if golden_eggs else 120, 80, pieces.PLUMAGES[kind].tint, radius=11).copy()
    head = pieces.head(kind, 84 if golden_eggs else 96)
    lay(window, head, ((window.width - head.width) // 2, max(0, window.height - head.height)))
    lay(tile, window, (57 if golden_eggs else 65, 7))
    stamp(tile, lettering(letter, 64 if golden_eggs else 70), 31 if golden_eggs else 35, 47)
    size = min(_CARD, (TILE_WIDTH - 16) // len(species.cost))
    _stamp_row(tile, species.cost, size, TILE_WIDTH / 2, 117, gap=2)
    if golden_eggs == 1:
        stamp(tile, pieces.golden_egg(42), 165, 47)
    elif golden_eggs:  # Under the egg, as a number on it would be what it is worth.
        stamp(tile, pieces.golden_egg(32), 165, 27)
        stamp(tile, lettering(str(golden_eggs), 48), 165, 67)
    return tile


@cached.decal
def covered_tile(kind: int, species: Species, showing: tuple[Quarter, ...]) -> Image.Image:
    """Dim, with its head and its cost in the one or two quarters that are `showing`."""
    tint = mixed(pieces.PLUMAGES[kind].tint, INK, 0.16)
    face = plate(TILE_WIDTH, TILE_HEIGHT, tint, radius=_RADIUS)
    painted, tile = face.copy(), clear(face.size)
    x, y = mark_place(showing[0])
    if len(showing) == 1:
        stamp(painted, pieces.head(kind, 60), x, y - 11)
        _stamp_row(painted, species.cost, min(28, MARK_WIDTH // len(species.cost)), x, y + 21)
    else:
        facing_left = x < TILE_WIDTH / 2
        bird = pieces.goose(kind, 148, facing_left=facing_left)
        left = x - MARK_WIDTH // 2 if facing_left else x + MARK_WIDTH // 2 - bird.width
        lay(painted, bird, (left, y - MARK_HEIGHT // 2))
        _stamp_pile(painted, species.cost, *mark_place(showing[1]))
    lay(painted, veiling(face.size, INK, 52))
    tile.paste(painted, mask=face.getchannel("a"))
    lay(tile, plate(*tile.size, "none", radius=_RADIUS, edge_width=_EDGE))
    return tile


def mark_place(quarter: Quarter) -> tuple[int, int]:
    """The middle of a covered goose's head or cost, on its tile."""
    across, down = quarter
    return 49 + 94 * across, 40 + 72 * down


def _stamp_row(tile: Image.Image, cost: Cards, size: int, x: float, y: float, gap: int = 0) -> None:
    for index, card in enumerate(cost):
        stamp(tile, pieces.food(card, size), x + (size + gap) * (index - (len(cost) - 1) / 2), y)


def _stamp_pile(tile: Image.Image, cost: Cards, x: int, y: int) -> None:
    """Two cards abreast, with any others on top of them."""
    if top := cost[:-2]:
        _stamp_row(tile, top, _SMALL_CARD, x, y - _SMALL_CARD / 2)
    _stamp_row(tile, cost[-2:], _SMALL_CARD, x, y + (_SMALL_CARD / 2 if top else 0))
