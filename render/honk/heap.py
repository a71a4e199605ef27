"""The gaggle on its meadow."""

from functools import lru_cache
from itertools import groupby

from PIL import Image

from render.honk import pieces, tiles
from render.honk.labels import letter
from render.honk.tiles import MARK_HEIGHT, MARK_WIDTH, QUARTERS, TILE_WIDTH, Quarter
from render.kit.cache import Drawable, cached
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import CREAM
from rules.honk.components import Components
from rules.honk.gaggle import COLUMNS, Gaggle, Goose, cell, cells_under

CELL_WIDTH, CELL_HEIGHT = 100, 80
_LEFT, _TOP = (WIDTH - COLUMNS * CELL_WIDTH) // 2, 34
_POND = 280


def heap_height(gaggle: Gaggle) -> int:
    return gaggle.rows * CELL_HEIGHT + 2 * _TOP


def meadow(height: int, band: int = 0, *, pond: bool = True) -> Canvas:
    """The backdrop, with a cream band below it."""
    canvas = Canvas.blank(height + band, CREAM, game=__package__)
    canvas.put(_grass(), 0, 0, "corner")
    canvas.fill(CREAM, (0, height, WIDTH, height + band))
    if pond:
        canvas.put(pieces.art("pond", _POND), WIDTH - _POND, 0, "corner")
    return canvas


@cached.decal
def _grass() -> Image.Image:
    return pieces.art("meadow", WIDTH).convert("RGB")


def draw_heap(canvas: Canvas, gaggle: Gaggle, box: Components, gone: Goose | None = None) -> None:
    """`gone`, just fed, is outlined where it lay, but not across a free goose or a head."""
    for point in gaggle.eggs:
        canvas.put(pieces.golden_egg(55), *corner(*point))
    for _, layer in groupby(sorted(gaggle.geese), lambda goose: goose.layer):
        geese = list(layer)
        # A layer's shadows go down first, so that they fall only on what lies lower.
        for goose in geese:
            x, y = middle(goose)
            canvas.put(tiles.shadow(), x + 3, y + 4)
        for goose in geese:
            if goose not in gaggle.free:
                canvas.put(_tile(gaggle, goose, box), *middle(goose))
    if gone:
        canvas.put(_outline(gaggle, gone), *middle(gone))
    for goose in gaggle.free:
        canvas.put(_tile(gaggle, goose, box), *middle(goose))


def corner(column: float, row: float) -> tuple[float, float]:
    return _LEFT + column * CELL_WIDTH, _TOP + row * CELL_HEIGHT


def middle(goose: Goose) -> tuple[float, float]:
    """Where a goose's tile is centred. Higher ones are nudged up and left, so lower edges show."""
    x, y = corner(goose.column + 1, goose.row + 1)
    lift = min(3, 2 * goose.layer - 3)
    return x - lift, y - lift


def _outline(gaggle: Gaggle, gone: Goose) -> Image.Image:
    """The outline of the goose that was fed, with a gap wherever it would cross a head or cost."""
    outline = pieces.art("gap", TILE_WIDTH).copy()
    gone_x, gone_y = middle(gone)
    across, down = MARK_WIDTH // 2, MARK_HEIGHT // 2
    for goose in gaggle.covered:
        if goose.cells & gone.cells:
            tile_x, tile_y = middle(goose)
            for mark_x, mark_y in map(tiles.mark_place, _showing(gaggle, goose)):
                x, y = round(tile_x - gone_x + mark_x), round(tile_y - gone_y + mark_y)
                outline.paste(0, (x - across, y - down, x + across, y + down))
    return outline


def _tile(gaggle: Gaggle, goose: Goose, box: Components) -> Drawable:
    species = box.species[goose.species]
    if goose in gaggle.free:
        golden_eggs = len(gaggle.eggs_freed_by(goose))
        return tiles.free_tile(goose.species, species, letter(gaggle, goose), golden_eggs)
    return tiles.covered_tile(goose.species, species, _showing(gaggle, goose))


def _showing(gaggle: Gaggle, goose: Goose) -> tuple[Quarter, ...]:
    """The quarters of a covered tile for its head and its cost. Only one may show."""
    hidden = _hidden(gaggle, goose.layer)
    shown = (q for q in QUARTERS if not cell(goose.column + q[0], goose.row + q[1]) & hidden)
    return tuple(shown)[:2]


@lru_cache(maxsize=8)
def _hidden(gaggle: Gaggle, layer: int) -> int:
    """The cells under the geese of higher layers."""
    return cells_under(goose for goose in gaggle.geese if goose.layer > layer)
