"""Cells and tiles of wax, as sprites. A cell's `width` is from corner to corner."""

from functools import cache
from math import floor
from typing import TypeAlias

from PIL import Image, ImageOps

from render.kit.cache import Drawable, cached
from render.kit.canvas import SMALLEST_TEXT, Canvas
from render.kit.palette import ALARM, INK, PAPER
from render.kit.sprites import clear, lay, lettering, rasterise, silhouette, sprite, stamp, turned
from rules.alveola.tiles import DIRECTIONS, Cell, Shape, Tile, neighbours

Joins: TypeAlias = tuple[bool, ...]
"""For each direction, whether the same tile goes on that way."""

COLUMN, ROW = 0.75, 0.875
"""Spacing, in cell widths. A row is a hair too tall, so that few cells fall between pixels."""
ALONE: Joins = (False,) * 6
BELOW_LABEL = 0.2
"""How far down a cell's contents move, in cell widths, when its label takes the upper half."""
_FULL, _FULL_SHADE, _EMPTY, _EMPTY_SHADE = "#ffc21f", "#e8960f", "#5e3d22", "#402814"
# Wax grows paler towards the top: the colour of each level's top, and of its wall.
_WAX = (
    ("#a9733c", "#7a4e27"),
    ("#d6a463", "#a5743a"),
    ("#f1d9a4", "#c9a160"),
    ("#fffdf5", "#dcc79c"),
)
_LOOSE = 3
"""The level whose wax a tile has until it is laid."""
_RISES = (0.0, 0.07, 0.16, 0.24, 0.30, 0.32)
"""Each level's height, in cell widths. It tails off, so no stack hides the numeral behind it."""
_POSES = {Shape.STRAIGHT: (2, 4), Shape.BENT: (3, 4), Shape.TRIANGLE: (5, 5)}
"""The directions in which a loose tile is lowest and narrowest, its cells in reading order."""
_CORNERS = ((1, 0), (0.5, ROW), (-0.5, ROW), (-1, 0), (-0.5, -ROW), (0.5, -ROW))
_PAD = 8
_OUTLINE = f'stroke="{INK}" stroke-linejoin="round" stroke-width'


def centre(cell: Cell, width: float) -> tuple[float, float]:
    q, r = cell
    return COLUMN * width * q, ROW * width * (r + q / 2)


@cache
def rise(level: int, width: int) -> int:
    """How far above its place on the ground a level is drawn."""
    return round(width * _RISES[min(level, len(_RISES) - 1)])


def joins(cell: Cell, tile_cells: tuple[Cell, ...] | set[Cell]) -> Joins:
    return tuple(other in tile_cells for other in neighbours(cell))


def art(name: str, width: float, **fills: str) -> Image.Image:
    return sprite(__package__, name, round(width), **fills)


def trimmed(image: Image.Image) -> Image.Image:
    """Without its clear margin, but with the same middle."""
    left, top, right, bottom = image.getbbox() or (0, 0, 0, 0)
    across, down = min(left, image.width - right), min(top, image.height - bottom)
    return image.crop((across, down, image.width - across, image.height - down))


def hexagon(radius: float, x: float = 0, y: float = 0) -> str:
    return "M" + "L".join(_corner(n, radius, x, y) for n in range(6)) + "z"


def numeral_size(width: int) -> int:
    return max(SMALLEST_TEXT, round(width * 0.38))


@cached.decal
def stack(
    width: int, level: int, full: bool, icon: bool, hornet: bool = False, *, named: bool = False
) -> Image.Image:
    """A cell with the wall below it and its level on it. Its top is the sprite's middle.

    The numeral makes way for an icon, and for a hornet or a label that is drawn later. The edge is
    left to `draw_edge`: with each of its shapes, there would be too many of these to keep.
    """
    image = _prism(width, min(level, len(_RISES)), full)
    x, y = image.width / 2, image.height / 2
    ink, halo = (INK, _FULL) if full else (PAPER, _EMPTY)
    numeral = lettering(str(level), numeral_size(width), ink, halo if hornet else None)
    if hornet:
        stamp(image, _rim(width, ALARM), x, y)
    if named:
        y += width * BELOW_LABEL
    if icon and not hornet:
        stamp(image, art("icon", width * 0.36), x + width * 0.17, y - width * 0.08 * (not named))
    stamp(image, numeral, x - width * (0.19 if hornet else 0.14 * icon), y)
    return trimmed(image)


def draw_edge(
    canvas: Canvas,
    width: int,
    joined: Joins,
    x: float,
    y: float,
    colour: str = INK,
    weight: float = 0,
) -> None:
    """The part of a tile's outline that runs round the cell whose middle is at x and y."""
    if colour == INK and not weight:
        _lay_line(canvas, _edge(width, joined), x, y)
        return
    # Side by side, since each shape in each colour would be drawn more often than it is used.
    for number, step in enumerate(DIRECTIONS):
        if not joined[number]:
            across, down = centre(step, width) if number > 2 else (0, 0)  # The neighbour's side.
            side = _side(width, number % 3, colour, weight or _line(width))
            _lay_line(canvas, side, x + across, y + down)


def _lay_line(canvas: Canvas, line: Drawable, x: float, y: float) -> None:
    across, down = line.size
    canvas.put(line, floor(x + 0.5) - across // 2, floor(y + 0.5) - down // 2, "corner")


@cached.decal
def shadow(width: int, sides: tuple[int, ...]) -> Image.Image:
    """What falls on a cell from higher stacks on some of its sides."""
    outer, inner = width / 2, width * 0.34
    bands = (((n, outer), (n + 1, outer), (n + 1, inner), (n, inner)) for n in sides)
    path = "".join("M" + "L".join(_corner(*point) for point in band) + "z" for band in bands)
    return trimmed(_drawn(width, 0, f'<path d="{path}" fill="#1c0f05" fill-opacity="0.4"/>'))


@cached.decal
def cast_shadow(width: int, colour: str) -> Image.Image:
    """What shows of a cell's shadow on the ground. The cell's foot is the sprite's middle."""
    x, y = round(width * 0.08), round(width * 0.1)
    image = _drawn(width + 2 * x, y, f'<path d="{hexagon(width / 2 - 2, x, y)}" fill="{colour}"/>')
    foot = _drawn(width + 2 * x, y, f'<path d="{hexagon(width / 2 - 2)}"/>')
    image.paste(0, mask=foot.getchannel("a").point(lambda alpha: 255 * (alpha == 255)))
    return trimmed(image)


@cached
def patch(width: int, colour: str) -> Image.Image:
    """A plain cell, to mark a place on the ground."""
    return trimmed(_drawn(width, 0, f'<path d="{hexagon(width / 2 - 2)}" fill="{colour}"/>'))


@cached
def flat_cell(width: int, full: bool, icon: bool) -> Image.Image:
    """A cell of a tile in hand: nearly all honey or hollow, so that it reads when small."""
    markup = (
        f'<path d="{hexagon(width / 2)}" fill="{_WAX[_LOOSE - 1][0]}"/>'
        f'<path d="{hexagon(width * 0.36)}" fill="{_FULL if full else _EMPTY_SHADE}"/>'
    )
    image = _drawn(width, 0, markup)
    if icon:
        stamp(image, art("icon", width * 0.42), image.width / 2, image.height / 2)
    return trimmed(image)


def loose_cell(width: int, full: bool) -> Image.Image:
    """A cell by itself, two levels thick and with no numeral."""
    image = _prism(width, 2, full, _LOOSE)
    draw_edge(Canvas(image, shared=False), width, ALONE, image.width / 2, image.height / 2)
    return image


@cached.decal
def loose_tile(tile: Tile, width: int, *, upright: bool = False) -> Image.Image:
    """A tile that is not in the hive, turned so as to be low, or else narrow."""
    cells = tile.cells((0, 0), _POSES[tile.shape][upright])
    image = clear((4 * width + 4 * _PAD,) * 2)
    points = [[round(along + image.width / 2) for along in centre(cell, width)] for cell in cells]
    for part, (x, y) in enumerate(points):
        stamp(image, flat_cell(width, tile.pattern[part] == "F", tile.icon == part + 1), x, y)
    for cell, (x, y) in zip(cells, points, strict=True):
        draw_edge(Canvas(image, shared=False), width, joins(cell, cells), x, y)
    if tile.shape is Shape.STRAIGHT and not upright:  # On a slant it is taken for a bent one.
        image = turned(image, -30)
    return image.crop(image.getbbox())


def _prism(width: int, level: int, full: bool, wax: int = 0) -> Image.Image:
    """A new image, to draw on."""
    image = _wax(width, level, wax).copy()
    stamp(image, _hollow(width, full), image.width / 2, image.height / 2)
    return image


@cached
def _wax(width: int, level: int, wax: int) -> Image.Image:
    radius, height = width / 2, rise(level, width)
    markup = ""
    for storey in range(1, min(level, len(_RISES) - 1) + 1):
        foot, head = height - rise(storey - 1, width), height - rise(storey, width)
        points = [_corner(n, radius, 0, foot) for n in range(4)]
        points += [_corner(n, radius, 0, head) for n in (3, 2, 1, 0)]
        wall = _WAX[min(wax or storey, len(_WAX)) - 1][1]
        markup += f'<path d="M{"L".join(points)}z" fill="{wall}" {_OUTLINE}="{_line(width) / 2}"/>'
    top = _WAX[min(wax or level, len(_WAX)) - 1][0]
    return _drawn(width, height, f'{markup}<path d="{hexagon(radius + 1)}" fill="{top}"/>')


@cached
def _hollow(width: int, full: bool) -> Image.Image:
    inside, shade = (_FULL, _FULL_SHADE) if full else (_EMPTY, _EMPTY_SHADE)
    radius = width / 2
    hollow = radius * 0.71
    markup = (
        f'<clipPath id="hollow"><path d="{hexagon(hollow)}"/></clipPath>'
        f'<path d="{hexagon(hollow)}" fill="{shade}"/>'
        f'<path d="{hexagon(hollow, 0, radius * 0.13)}" fill="{inside}" clip-path="url(#hollow)"/>'
        f'<path d="{hexagon(hollow)}" fill="none" {_OUTLINE}="{_line(width) / 3}"/>'
    )
    if full:
        glint = f"M{-radius * 0.53} {-radius * 0.04}l{radius * 0.17} {-radius * 0.3}"
        stroke = f'stroke="#fff3c4" stroke-width="{radius * 0.1}" stroke-linecap="round"'
        markup += f'<path d="{glint}" {stroke}/>'
    return trimmed(_drawn(width, 0, markup))


@cached
def _rim(width: int, colour: str) -> Image.Image:
    """A coloured ring to lay over a cell's wax."""
    ring = hexagon(width * 0.5) + hexagon(width * 0.39)
    return _drawn(width, 0, f'<path d="{ring}" fill="{colour}" fill-rule="evenodd"/>')


@cached.decal
def _edge(width: int, joined: Joins) -> Image.Image:
    image = clear(_side(width, 0, INK, _line(width)).size)
    for number in range(6):
        if not joined[number]:
            lay(image, _side(width, number, INK, _line(width)))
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


def _line(width: int) -> float:
    return min(5.0, max(2.5, width / 20))


def _corner(number: int, radius: float, x: float = 0, y: float = 0) -> str:
    """Side n, which faces direction n, runs from corner n to the next."""
    across, down = _CORNERS[number % 6]
    return f"{x + radius * across:.2f} {y + radius * down:.2f}"


def _drawn(width: int, depth: int, markup: str) -> Image.Image:
    across, down = width // 2 + _PAD, round(width * ROW / 2) + depth + _PAD
    box = f'viewBox="{-across} {-down} {2 * across} {2 * down}"'
    return rasterise(f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{markup}</svg>', 2 * across)
