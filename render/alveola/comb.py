"""Cells and tiles of wax, as sprites. A cell's `width` is from corner to corner.

The table is seen at a slant, so a cell is lower than it is wide, and shows the walls at its front.
"""

from collections.abc import Collection
from functools import cache
from math import floor
from typing import TypeAlias

from PIL import Image, ImageOps

from render.kit.cache import Drawable, cached
from render.kit.canvas import Canvas
from render.kit.palette import INK, mixed
from render.kit.sprites import clear, lay, rasterise, silhouette, sprite, stamp
from rules.alveola.tiles import DIRECTIONS, Cell, Tile, neighbours

Joins: TypeAlias = tuple[bool, ...]
"""For each direction, whether a shape goes on that way, and so has no edge there."""

COLUMN = ROW = 0.75
"""Spacing, in cell widths."""
ALONE: Joins = (False,) * 6
BACK = (3, 4, 5)
"""The sides of a cell that face away from the viewer, and towards the light."""
STOREY = 0.125
"""The height of a tile, in cell widths."""
FULL = "#ffc21f"
WAX = ("#7d4a25", "#c47f3c", "#efcb8f", "#fffdf5")
"""The colour of each level, paler towards the top. Higher ones share the last."""

_RISES = (0, 0, STOREY, 2 * STOREY, 0.35, ROW / 2)
"""How far above the first each level is drawn. It stops at half a row, so no cell is hidden."""
_DARK, _HONEY_SHADE, _HONEY_RIM, _GLINT = "#35170a", "#f29d0c", "#8a4a08", "#fff3c4"
_WALL_SHADES = (0.62, 0.46, 0.3)
"""From right to left: the light comes from the upper left."""
_LOOSE_WAX, _LOOSE_HOLLOW = "#f7e3b8", "#4a2812"
_CORNERS = ((1, 0), (0.5, ROW), (-0.5, ROW), (-1, 0), (-0.5, -ROW), (0.5, -ROW))
_PAD = 10


def centre(cell: Cell, width: float) -> tuple[float, float]:
    q, r = cell
    return COLUMN * width * q, ROW * width * (r + q / 2)


@cache
def rise(level: int, width: int) -> int:
    """How far above its place on the ground a level is drawn."""
    return round(width * _RISES[min(level, len(_RISES) - 1)])


def joins(cell: Cell, shape: Collection[Cell]) -> Joins:
    return tuple(other in shape for other in neighbours(cell))


def art(name: str, width: float, **fills: str) -> Image.Image:
    return sprite(__package__, name, round(width), **fills)


def trimmed(image: Image.Image) -> Image.Image:
    """Without its clear margin, but with the same middle."""
    left, top, right, bottom = image.getbbox() or (0, 0, 0, 0)
    across, down = min(left, image.width - right), min(top, image.height - bottom)
    return image.crop((across, down, image.width - across, image.height - down))


def hexagon(radius: float, x: float = 0, y: float = 0) -> str:
    return "M" + "L".join(_corner(n, radius, x, y) for n in range(6)) + "z"


@cached.decal
def stack(width: int, level: int, full: bool, storeys: int) -> Image.Image:
    """A cell on the walls of its top storeys, with no edge. Its top is the sprite's middle."""
    storey, wax = width * STOREY, WAX[level - 1]
    walls = "".join(_walls(width, n * storey, WAX[level - 1 - n]) for n in reversed(range(storeys)))
    top = _top(width, wax, None if full else mixed(wax, "#6b3410", 0.3) if level > 1 else "#5c3318")
    return trimmed(_drawn(width, round(storeys * storey), walls + top))


@cached
def loose_cell(width: int, full: bool, icon: bool = False) -> Image.Image:
    """A cell of a tile that is not in the hive, in colours that read when it is small."""
    top = _top(width, _LOOSE_WAX, None if full else _LOOSE_HOLLOW, opening=0.4)
    image = _drawn(width, round(width * STOREY), _walls(width, 0, _LOOSE_WAX) + top)
    if icon:
        stamp(image, art("icon", width * 0.58), image.width / 2, image.height / 2 + width * 0.04)
    return trimmed(image)


def span(tile: Tile, direction: int) -> tuple[float, float]:
    """How wide and high a loose tile is, in cell widths."""
    xs, ys = zip(*(centre(cell, 1) for cell in tile.cells((0, 0), direction)), strict=True)
    return max(xs) - min(xs) + 1.05, max(ys) - min(ys) + ROW + STOREY + 0.05


def draw_tile(canvas: Canvas, tile: Tile, width: int, direction: int, x: float, y: float) -> None:
    """A tile that is not in the hive, centred on x and y, with its first end in a direction."""
    cells = tile.cells((0, 0), direction)
    xs, ys = zip(*(centre(cell, width) for cell in cells), strict=True)
    x, y = round(x - (min(xs) + max(xs)) / 2), round(y - (min(ys) + max(ys) + width * STOREY) / 2)
    for part in sorted(range(3), key=ys.__getitem__):
        point, joined = (x + xs[part], y + ys[part]), joins(cells[part], cells)
        canvas.put(loose_cell(width, tile.pattern[part] == "F", tile.icon == part + 1), *point)
        draw_edge(canvas, width, *point, tuple(n for n in BACK if not joined[n]))


def draw_edge(
    canvas: Canvas, width: int, x: float, y: float, sides: tuple[int, ...] = BACK
) -> None:
    """A line along some sides at the back of a cell. At its front, the walls are its edge."""
    if sides:
        _lay_line(canvas, _edge(width, sides), x, y)


def draw_outline(
    canvas: Canvas, width: int, joined: Joins, x: float, y: float, colour: str, weight: float
) -> None:
    """The part of a shape's outline that runs round the cell whose middle is at x and y."""
    for number, step in enumerate(DIRECTIONS):
        if not joined[number]:
            across, down = centre(step, width) if number > 2 else (0, 0)  # The neighbour's side.
            _lay_line(canvas, _side(width, number % 3, colour, weight), x + across, y + down)


@cached.decal
def shadow(width: int, sides: tuple[int, ...]) -> Image.Image:
    """What falls on a cell from higher stacks on some of its sides."""
    outer, inner = width / 2, width * 0.33
    bands = (((n, outer), (n + 1, outer), (n + 1, inner), (n, inner)) for n in sides)
    path = "".join("M" + "L".join(_corner(*point) for point in band) + "z" for band in bands)
    return trimmed(_drawn(width, 0, f'<path d="{path}" fill="#1c0a02" fill-opacity="0.38"/>'))


@cached
def patch(width: int, colour: str) -> Image.Image:
    """A plain, flat cell."""
    return trimmed(_drawn(width, 0, f'<path d="{hexagon(width / 2 - 2)}" fill="{colour}"/>'))


def _walls(width: int, below: float, wax: str) -> str:
    """The three front walls of one storey, which begins so far below the cell's top."""
    markup, foot = "", below + width * STOREY
    line = f'stroke="{INK}" stroke-linejoin="round" stroke-width="{_weight(width) * 0.7}"'
    for n, shade in enumerate(_WALL_SHADES):
        corners = ((n, below), (n + 1, below), (n + 1, foot), (n, foot))
        path = "L".join(_corner(number, width / 2, 0, y) for number, y in corners)
        markup += f'<path d="M{path}z" fill="{mixed(wax, _DARK, shade)}" {line}/>'
    return markup


def _top(width: int, wax: str, hollow: str | None, opening: float = 0.31) -> str:
    """A cell's wax, round a hollow of that colour or, with none, round honey."""
    radius = width * opening
    rim, rounded = hexagon(radius), 'stroke-linejoin="round" stroke-linecap="round"'
    markup = (
        f'<path d="{hexagon(width / 2 + 2, 0, -1.5)}" fill="{wax}"/>'
        f'<clipPath id="opening"><path d="{rim}"/></clipPath>'
    )
    if hollow:
        return markup + (
            f'<path d="{rim}" fill="{mixed(hollow, _DARK, 0.3)}"/>'
            f'<path d="{hexagon(radius, 0, width * 0.07)}" fill="{hollow}" '
            'clip-path="url(#opening)"/>'
        )
    glint = f"M{-radius * 0.66} {-radius * 0.06}l{radius * 0.25} {-radius * 0.34}h{radius * 0.3}"
    return markup + (
        f'<path d="{rim}" fill="{_HONEY_SHADE}"/>'
        f'<path d="{hexagon(radius, 0, -width * 0.06)}" fill="{FULL}" clip-path="url(#opening)"/>'
        f'<path d="{rim}" fill="none" stroke="{_HONEY_RIM}" stroke-width="{width / 44}" '
        f'{rounded}/><path d="{glint}" fill="none" stroke="{_GLINT}" stroke-width="{width / 24}" '
        f"{rounded}/>"
    )


def _lay_line(canvas: Canvas, line: Drawable, x: float, y: float) -> None:
    across, down = line.size
    canvas.put(line, floor(x + 0.5) - across // 2, floor(y + 0.5) - down // 2, "corner")


@cached.decal
def _edge(width: int, sides: tuple[int, ...]) -> Image.Image:
    image = clear(_side(width, 0, INK, _weight(width)).size)
    for number in sides:
        lay(image, _side(width, number, INK, _weight(width)))
    return image


@cached.decal
def _side(width: int, number: int, colour: str, weight: float) -> Image.Image:
    """Only two are rasterised, and only in ink, since that is slow."""
    if colour != INK:
        return silhouette(_side(width, number, INK, weight).image, colour)
    if number > 2:
        return _side(width, number - 3, colour, weight).image.transpose(Image.Transpose.ROTATE_180)
    if number == 2:
        return ImageOps.mirror(_side(width, 0, colour, weight).image)
    line = f'stroke="{colour}" stroke-width="{weight}" stroke-linecap="round"'
    ends = _corner(number, width / 2), _corner(number + 1, width / 2)
    return _drawn(width, 0, f'<path d="M{"L".join(ends)}" {line}/>')


def _weight(width: int) -> float:
    return min(5.0, max(2.5, width / 22))


def _corner(number: int, radius: float, x: float = 0, y: float = 0) -> str:
    """Side n, which faces direction n, runs from corner n to the next."""
    across, down = _CORNERS[number % 6]
    return f"{x + radius * across:.2f} {y + radius * down:.2f}"


def _drawn(width: int, depth: int, markup: str) -> Image.Image:
    across, down = width // 2 + _PAD, round(width * ROW / 2) + depth + _PAD
    box = f'viewBox="{-across} {-down} {2 * across} {2 * down}"'
    return rasterise(f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{markup}</svg>', 2 * across)
