"""The ring of piles, cut open at the spoon: a strip to stand beside the hive, or lay under it."""

from collections.abc import Sequence
from itertools import groupby

from PIL import Image

from render.alveola import pieces
from render.alveola.comb import art, loose_tile
from render.alveola.labels import ring_order
from render.kit.cache import cached
from render.kit.canvas import Canvas
from render.kit.palette import CREAM, INK, PAPER, SAND
from render.kit.sprites import clear, lay, plate
from rules.alveola.components import Power
from rules.alveola.legal import piles_in_reach
from rules.alveola.model import Board, Pile
from rules.alveola.tiles import Shape

THICKNESS = 256
_RIM, _SPOON = 4, 48
_SLIM, _FEW_PILES = 164, 6
_LARGE, _ON_OFFER = 1.2, 1.5
"""How much longer a large pile's stretch of the strip is than that of a pair of small ones."""
_SMALL, _LONGEST = 150, 188
_EXTENTS = {Shape.STRAIGHT: (2.7, 1.1), Shape.BENT: (2.6, 1.55), Shape.TRIANGLE: (1.8, 1.8)}
"""How far each shape reaches, in cells: along it, and across it."""
_CELLS = (84, 64, 56, 48, 40, 32)
"""Cells come in few widths, so that a tile has most likely been drawn before."""


def thickness(board: Board) -> int:
    """A few piles go in single file, which leaves more room to the large hive of a late game."""
    return _SLIM if len(ring_order(board)) <= _FEW_PILES else THICKNESS


def draw_ring(canvas: Canvas, board: Board, x: int, y: int, length: int, *, tall: bool) -> None:
    """Piles that a turn or one of this game's powers can reach are large. The rest go in pairs."""
    order, offered = ring_order(board), piles_in_reach(board, board.turn.power)
    powers = [None, *{Power.FOURTH, Power.PREVIOUS}.intersection(board.powers)]
    large = {pile for power in powers for pile in piles_in_reach(board, power)}
    large.add(board.hornet_tile)  # It would cover a cell of a small pile.
    thick = thickness(board)
    large = set(order) if thick == _SLIM else large
    rows = _rows(order, large)
    shares = [_ON_OFFER if row[0] in offered else _LARGE if row[0] in large else 1 for row in rows]
    unit = min((length - _SPOON - _RIM) / max(1, sum(shares)), _LONGEST / _ON_OFFER)
    canvas.put(_track(length, thick, tall), x, y, "corner")
    along = _SPOON
    for row, share in zip(rows, shares, strict=True):
        stretch = int(unit * share) // 4 * 4
        across = (thick - 2 * _RIM) // (1 if row[0] in large else 2)
        for index, pile in enumerate(row):
            size = (across, stretch - _RIM) if tall else (stretch - _RIM, across)
            aside = _RIM + index * across
            corner = (x + aside, y + along) if tall else (x + along, y + aside)
            marks = {"offered": pile in offered, "hornet_tile": pile == board.hornet_tile}
            draw_pile(canvas, board.piles[pile], order.index(pile) + 1, corner, size, **marks)
        along += stretch


def draw_pile(
    canvas: Canvas,
    pile: Pile,
    number: int,
    corner: tuple[int, int],
    size: tuple[int, int],
    *,
    offered: bool,
    hornet_tile: bool = False,
) -> None:
    """Its top tile and its number, with a pip for each of its tiles."""
    (x, y), (width, height) = corner, size
    canvas.put(plate(width - 2, height, PAPER if offered else CREAM, radius=14), x, y, "corner")
    wide, pip = width > max(_SMALL, 1.4 * height), 16 if offered else 12
    # A triangle is narrow enough to stand beside the number of a small pile too.
    beside = wide or (pile.top and pile.top.shape is Shape.TRIANGLE and width > 1.3 * height)
    left, top = (52 if wide else 42, 4) if beside else (0, 28)
    room = width - left - pip - 10, height - top - 4
    if pile.top:
        long, across = _EXTENTS[pile.top.shape]
        most = min(max(room) / long, min(room) / across)
        cell = next((cell for cell in _CELLS if cell <= most + 2), _CELLS[-1])
        tile = loose_tile(pile.top, cell, upright=room[1] > room[0])
        tile_x = left + (room[0] - tile.width) / 2 + (2 if beside else 5)
        tile_y = top + (room[1] - tile.height) / 2
        if not beside:  # Clear of the number, as far as the card allows.
            tile_y = max(tile_y, min(56 if offered else 34, height - tile.height))
        canvas.put(tile, x + max(tile_x, 0), y + tile_y, "corner")
    if offered:
        canvas.put(pieces.tag(str(number), pin=True), x + 2, y + 2, "corner")
    else:
        canvas.write(str(number), x + 4, y + 17, anchor="left")
    if pile.height:
        canvas.put(_pips(pile.height, pip), x + width - pip - 6, y + 8, "corner")
    if hornet_tile:
        corner_x = x + 26 if wide else x + width - 24
        canvas.put(pieces.hornet_tile(44 if wide else 40), corner_x, y + height - 22)


@cached.decal
def _pips(count: int, size: int) -> Image.Image:
    pitch = size * 4 // 3
    image = clear((size, pitch * (count - 1) + size))
    for number in range(count):
        lay(image, plate(size, size, INK, radius=size // 2), (0, pitch * number))
    return image


def _rows(order: Sequence[int], large: set[int]) -> list[list[int]]:
    rows = []
    for is_large, run in groupby(order, large.__contains__):
        piles, abreast = list(run), 1 if is_large else 2
        rows += [piles[first : first + abreast] for first in range(0, len(piles), abreast)]
    return rows


@cached.decal
def _track(length: int, thick: int, tall: bool) -> Image.Image:
    canvas = Canvas.blank(thick, CREAM, length)
    canvas.put(plate(length, thick, SAND), 0, 0, "corner")
    canvas.put(art("spoon", 44), _SPOON / 2 + 1, thick / 2)
    return canvas.image.transpose(Image.Transpose.TRANSPOSE) if tall else canvas.image
