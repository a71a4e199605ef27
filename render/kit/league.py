"""A division's table, as a comb: each game is a cell, which its points fill with honey."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from PIL import Image

from locales import decimal
from render.kit.cache import cached
from render.kit.canvas import SHORTEST, TALLEST, WIDTH, Canvas
from render.kit.charts import comb, hexagon
from render.kit.palette import ALARM, AMBER, FADED_INK, GRASS, HONEY, INK, LEAF, PAPER, SAND, mixed
from render.kit.sprites import crown, plate, rasterise, sprite

_HEAD, _MARGIN = 214, 20
_TALLEST_ROW = 124
_CELLS_FROM, _CELLS_TO = 250, 860
_STEPS = 12
"""A cell is drawn at so many levels of honey."""


class Fate(StrEnum):
    STAYS = "stays"
    UP = "up"
    DOWN = "down"
    CHAMPION = "champion"


class Cell(NamedTuple):
    share: float | None
    """Of the points that the game could give. None while it is played."""
    gave_up: bool = False


class Row(NamedTuple):
    """An entrant, whom the message names in the same order."""

    rank: int
    points: float
    fate: Fate
    cells: Sequence[Cell]


_TINTS = {
    Fate.STAYS: PAPER,
    Fate.UP: mixed(PAPER, GRASS, 0.45),
    Fate.DOWN: mixed(PAPER, ALARM, 0.16),
    Fate.CHAMPION: mixed(PAPER, HONEY, 0.4),
}


def league_table(title: str, subtitle: str, rows: Sequence[Row]) -> Image.Image:
    pitch = min(_TALLEST_ROW, (TALLEST - _HEAD - _MARGIN) // max(1, len(rows)))
    canvas = Canvas.blank(max(SHORTEST, _HEAD + pitch * len(rows) + _MARGIN), GRASS)
    canvas.put(comb(), 0, _HEAD + pitch // 2 - comb().height, "corner")
    canvas.title(title, WIDTH / 2, 72, 96)
    canvas.write(subtitle, WIDTH / 2, 162, 54, within=WIDTH - 380)
    bee = sprite("render.kit", "bee", 160)
    canvas.put(bee, 106, 108)
    canvas.put(bee.transpose(Image.Transpose.FLIP_LEFT_RIGHT), WIDTH - 106, 108)
    for index, row in enumerate(rows):
        _row(canvas, row, _HEAD + (index + 0.5) * pitch, pitch - 8)
    return canvas.image


def _row(canvas: Canvas, row: Row, y: float, height: int) -> None:
    canvas.put(plate(WIDTH - 2 * _MARGIN, height, _TINTS[row.fate], edge_width=4), WIDTH / 2, y)
    figures = max(44, round(height * 0.62))
    canvas.write(f"{row.rank}.", 136, y, figures, anchor="right", within=100)
    if row.fate is Fate.CHAMPION:
        canvas.put(crown(min(height, 96)), 192, y)
    elif row.fate is not Fate.STAYS:
        canvas.put(_arrow(round(height * 0.66), row.fate), 192, y)
    step = min((_CELLS_TO - _CELLS_FROM) // max(1, len(row.cells)), round(height * 1.2))
    width = min(step - 4, round((height - 14) * 100 / 88))
    for index, cell in enumerate(row.cells):
        x = (_CELLS_FROM + _CELLS_TO) / 2 + (index - (len(row.cells) - 1) / 2) * step
        canvas.put(_cell(width, round((cell.share or 0) * _STEPS), cell.share is None), x, y)
        if cell.share is None:
            canvas.put(sprite("render.kit", "bee", round(width * 0.56)), x, y)
        elif cell.gave_up:
            canvas.put(_cross(round(width * 0.4)), x, y)
    canvas.write(decimal(row.points), 1030, y, figures, anchor="right", within=160)


@cached
def _cell(width: int, level: int, is_open: bool) -> Image.Image:
    shape = f'<polygon points="{hexagon(50, 44, 46)}"'
    top = 84 - 80 * level / _STEPS if level < _STEPS else -10
    honey = (
        f'<path d="M0 {top}q12.5-6 25 0t25 0t25 0t25 0V88H0z" fill="{HONEY}" stroke="{AMBER}" '
        'stroke-width="4" clip-path="url(#cell)"/>'
    )
    shine = f'<path d="M21 42l11-20h16" fill="none" stroke="{PAPER}" stroke-width="7"/>'
    edge = f'"{SAND}" stroke-dasharray="11 12"' if is_open else f'"{INK}"'
    return rasterise(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 88" stroke-linejoin="round" '
        f'stroke-linecap="round"><clipPath id="cell">{shape}/></clipPath>{shape} fill="{PAPER}"/>'
        f"{honey * (level > 0)}{shine * (level == _STEPS)}"
        f'{shape} fill="none" stroke-width="6" stroke={edge}/></svg>',
        width,
    )


@cached
def _arrow(width: int, fate: Fate) -> Image.Image:
    colour, turn = (LEAF, 0) if fate is Fate.UP else (ALARM, 180)
    return rasterise(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
        f'<path d="M50 6L94 54H68V94H32V54H6z" transform="rotate({turn} 50 50)" fill="{colour}" '
        f'stroke="{INK}" stroke-width="6" stroke-linejoin="round"/></svg>',
        width,
    )


@cached
def _cross(width: int) -> Image.Image:
    return rasterise(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
        f'<path d="M12 12L88 88M88 12L12 88" stroke="{FADED_INK}" stroke-width="22" '
        'stroke-linecap="round"/></svg>',
        width,
    )
