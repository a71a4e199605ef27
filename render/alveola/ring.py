"""The ring of piles, cut open at the spoon: a strip to lay under the hive, or stand beside it."""

from PIL import Image

from render.alveola import pieces
from render.alveola.comb import art, loose_tile
from render.alveola.labels import ring_order
from render.kit.cache import cached
from render.kit.canvas import Canvas
from render.kit.palette import CREAM, FADED_INK, INK, PAPER, SAND
from render.kit.sprites import plate
from rules.alveola.choices import piles_in_reach
from rules.alveola.model import Board, Pile
from rules.alveola.ring import REACH

THICKNESS = 196
_RIM, _SPOON, _NEAR = 7, 54, 148
_ACROSS = THICKNESS - 2 * _RIM
# How much of the strip a pile takes, and the width of its tile's cells.
_CELLS = {_NEAR: 54, 84: 42, 70: 37, 58: 32}


def draw_ring(canvas: Canvas, board: Board, x: int, y: int, length: int, *, tall: bool) -> None:
    """The nearest piles are drawn large, and the rest as large as the room that is left."""
    order, offered = ring_order(board), piles_in_reach(board, board.turn.power)
    canvas.put(_track(length, tall), x, y, "corner")
    along = _RIM + _SPOON + 0.0
    share = (length - _RIM - along - REACH * (_NEAR + 4)) / max(1, len(order) - REACH)
    for number, pile in enumerate(order, 1):
        room = _NEAR + 4 if number <= REACH else min(share, _NEAR + 4)
        size = next((size for size in _CELLS if size <= room), min(_CELLS))
        marks = pile in offered, pile == board.hornet_tile
        card, middle = _pile(board.piles[pile], number, size, tall, *marks), along + room / 2
        if tall:
            canvas.put(card, x + THICKNESS / 2, y + middle)
        else:
            canvas.put(card, x + middle, y + THICKNESS / 2)
        along += room


@cached
def _track(length: int, tall: bool) -> Image.Image:
    canvas = Canvas(Image.new("RGB", (length, THICKNESS), CREAM), shared=False)
    canvas.put(plate(length, THICKNESS, SAND), 0, 0, "corner")
    canvas.put(art("spoon", 48), 4 + _SPOON / 2, THICKNESS / 2)
    return canvas.image.transpose(Image.Transpose.TRANSPOSE) if tall else canvas.image


def _pile(
    pile: Pile, number: int, size: int, tall: bool, offered: bool, hornet_tile: bool
) -> Image.Image:
    width, height = (_ACROSS, size) if tall else (size, _ACROSS)
    canvas = Canvas(Image.new("RGB", (width, height), SAND), shared=False)
    if offered:
        canvas.put(plate(width, height, PAPER, radius=16), 0, 0, "corner")
    near = size == _NEAR
    cell = _CELLS[size if near or not hornet_tile else min(_CELLS)]
    label: tuple[float, float]
    hornet: tuple[float, float]
    if near:
        label, tile, hornet = (28, 28), (width / 2, height / 2 + 16), (width - 26, 26)
    elif tall:
        label, tile, hornet = (21, size / 2), (104 - 21 * hornet_tile, size / 2), (146, size / 2)
    else:
        label, tile, hornet = (size / 2, 20), (size / 2, 103 - 21 * hornet_tile), (size / 2, 146)
    if pile.top:
        canvas.put(loose_tile(pile.top, cell, upright=not (near or tall)), *tile)
    if offered and near:
        canvas.put(pieces.tag(str(number), pin=True), *label)
    else:
        canvas.write(str(number), *label, colour=INK if offered else FADED_INK)
    if hornet_tile:
        canvas.put(pieces.hornet_tile(46 if near else 42), *hornet)
    for layer in range(pile.height):
        offset, pip = 13 * (layer - (pile.height - 1) / 2), plate(10, 10, FADED_INK, radius=4)
        if tall:
            canvas.put(pip, width - 8, height / 2 + offset + 16 * near)
        else:
            canvas.put(pip, width / 2 + offset, height - 7)
    return canvas.image
