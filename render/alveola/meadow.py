"""The ground on which the hive stands, and the letters and numbers that name its cells."""

from collections.abc import Collection
from itertools import product
from math import ceil, dist

from PIL import Image

from render.alveola import pieces
from render.alveola.comb import COLUMN, ROW, art, centre, hexagon, trimmed
from render.alveola.labels import column_label, row_label, row_of
from render.kit.cache import cached
from render.kit.canvas import SMALLEST_TEXT, WIDTH, Canvas
from render.kit.palette import PAPER
from render.kit.sprites import clear, rasterise, stamp
from rules.alveola.tiles import Cell

Point = tuple[float, float]

SHADE = "#24513a"
"""The meadow in the hive's shadow, and what lies round the meadow."""
RULERS = 56, 46
"""The room that the row numbers take on the left, and the column letters at the top."""
_GRASSES, _SEAM, _RULER_INK = ("#37744c", "#428355"), "#306a46", "#dcefc8"


def lay_grass(canvas: Canvas, size: tuple[int, int], width: int, origin: tuple[int, int]) -> None:
    """Every other row is paler, which leads the eye from its number to a cell."""
    strip, across = _two_rows(width), round(2 * COLUMN * width)
    for y in range(origin[1] % strip.height - strip.height, size[1], strip.height):
        canvas.put(strip, origin[0] % across - across, y, "corner")


def rule(
    canvas: Canvas,
    size: tuple[int, int],
    width: int,
    origin: tuple[int, int],
    hornets: Collection[Cell],
) -> None:
    """Letter the columns and number the rows. Those of the hornets stand out."""
    (x, y), (left, top), across, down = origin, RULERS, COLUMN * width, ROW * width
    canvas.fill(SHADE, (0, 0, size[0], top))
    canvas.fill(SHADE, (0, 0, left, size[1]))
    columns = range(ceil((left + 16 - x) / across), ceil((size[0] - 16 - x) / across))
    for q in columns[:: ceil(SMALLEST_TEXT / across)]:
        is_hornets = any(q == hornet[0] for hornet in hornets)
        _mark(canvas, column_label(q), x + q * across, top / 2, across - 8, loud=is_hornets)
    y += round(down / 6)
    rows = range(ceil((top + 16 - y) / down), ceil((size[1] - 16 - y) / down))
    for row in rows[:: ceil(SMALLEST_TEXT / down)]:
        _mark(
            canvas, row_label(row), left / 2, y + row * down, left, loud=row in map(row_of, hornets)
        )


def plant(canvas: Canvas, size: tuple[int, int], width: int, hive: Collection[Point]) -> None:
    """Flowers in the corners, wherever the hive has not come near them."""
    right, bottom = size
    for x in (160, right - 106):
        if all(dist((x, bottom - 50), cell) > 110 + width * 0.6 for cell in hive):
            canvas.put(_bush(), x, bottom - 50)
    for point in ((120, 110), (168, 140), (right - 70, 130), (right - 120, 96)):
        if all(dist(point, cell) > 50 + width * 0.8 for cell in hive):
            canvas.put(pieces.flower(36, PAPER), *point)


def _mark(canvas: Canvas, text: str, x: float, y: float, room: float, *, loud: bool) -> None:
    if loud:
        canvas.put(pieces.tag(text, pieces.HORNET_ORANGE), x, y)
    else:
        canvas.write(text, x, y, colour=_RULER_INK, within=room)


@cached.decal
def _two_rows(width: int) -> Image.Image:
    """They begin at the middle of cell (0, 0), and repeat downwards."""
    across, down = round(2 * COLUMN * width), round(2 * ROW * width)
    markup = f'<rect width="{across}" height="{down}" fill="{_SEAM}"/>'
    for cell in product(range(3), range(-1, 3)):
        path = hexagon(width * 0.475, *centre(cell, width))
        markup += f'<path d="{path}" fill="{_GRASSES[row_of(cell) % 2]}"/>'
    box = f'viewBox="0 0 {across} {down}"'
    turf = rasterise(f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{markup}</svg>', across)
    strip = Image.new("RGB", (WIDTH + across, down))
    for x in range(0, strip.width, across):
        strip.paste(turf, (x, 0))
    return strip


@cached.decal
def _bush() -> Image.Image:
    image = clear((200, 200))
    stamp(image, art("bush", 160), 100, 100)
    stamp(image, pieces.flower(54), 66, 86)
    stamp(image, pieces.flower(44, PAPER), 136, 104)
    return trimmed(image)
