"""The piles that a turn can reach, as cards to stand beside the hive or lie under it."""

from collections.abc import Sequence

from PIL import Image

from render.alveola import pieces
from render.alveola.comb import art, draw_tile, span
from render.alveola.labels import ring_order
from render.kit.cache import cached
from render.kit.canvas import Canvas
from render.kit.palette import INK, PAPER, SAND
from render.kit.sprites import clear, disc, lay, plate, turned
from rules.alveola import ring
from rules.alveola.components import Power
from rules.alveola.legal import piles_in_reach, power_moves
from rules.alveola.model import Board, Use
from rules.alveola.tiles import Shape, Tile

WIDE, HIGH = 200, 176
"""The tray's width beside the hive, and its height under it."""
SHELF = 124
"""The height of the row of far piles."""
_GAP, _SPOON, _HEAD = 8, 44, 52
_PAID_FOR = 0.8
"""The length of a card that only a power reaches, as a share of the others'."""
_LONGEST = 340
_CELLS = (80, 72, 60, 48, 40)
"""Cells come in few widths, so that a tile has most likely been drawn before."""
_MOST_CARDS = 5
AT_REST = {Shape.STRAIGHT: 2, Shape.BENT: 3, Shape.TRIANGLE: 5}


def shown_piles(board: Board) -> tuple[list[int], list[int]]:
    """Those for the tray, in their order round the spoon, and those for the shelf.

    The 4th or the previous pile is always shown in a game with that power. The rest are shown
    when the player has paid to take any tile, or could.
    """
    turn, free = board.turn, piles_in_reach(board, None)
    before, after = (
        [pile for pile in piles_in_reach(board, power) if pile not in free]
        if power in board.powers
        else []
        for power in (Power.PREVIOUS, Power.FOURTH)
    )
    near = [*dict.fromkeys([*before, *free, *after])]
    if turn.power is not Power.CHOICE and Use(Power.CHOICE) not in power_moves(board):
        return near, []
    far = [pile for pile in ring_order(board) if pile not in near]
    return (near + far, []) if len(near + far) <= _MOST_CARDS else (near, far)


def direction_for(board: Board, tile: Tile) -> int:
    """How a tile is turned for its highest raise. With none, it lies low and wide."""
    raises = [] if board.first_round else board.hive.raises(tile, board.pieces)
    if not raises:
        return AT_REST[tile.shape]
    return min(raises, key=lambda place: (-board.hive.level(place[0]), place[0]))[1]


def draw_tray(
    canvas: Canvas,
    board: Board,
    piles: Sequence[int],
    corner: tuple[int, int],
    length: int,
    *,
    tall: bool,
) -> None:
    """The spoon and some piles. Those that need no power are the largest."""
    (x, y), free = corner, piles_in_reach(board, None)
    shares = [1 if pile in free else _PAID_FOR for pile in piles]
    unit, along = min((length - _SPOON) / max(1, sum(shares)), _LONGEST), 0
    for pile, share in zip(piles, shares, strict=True):
        if pile == free[0]:
            middle = along + (_SPOON - _GAP) / 2
            point = (x + WIDE / 2, y + middle) if tall else (x + middle, y + HIGH / 2)
            canvas.put(_spoon(lying=tall), *point)
            along += _SPOON
        stretch = int(unit * share)
        box = (x, y + along, WIDE, stretch - _GAP) if tall else (x + along, y, stretch - _GAP, HIGH)
        draw_pile(canvas, board, pile, box)
        along += stretch


def draw_shelf(canvas: Canvas, board: Board, piles: Sequence[int], y: int, length: int) -> None:
    """Far piles in a row, with only their numbers and top tiles."""
    order, pitch = ring_order(board), min((length - _GAP) // len(piles), 180)
    for index, pile in enumerate(piles):
        x, top = _GAP + index * pitch, board.piles[pile].top
        canvas.put(plate(pitch - _GAP, SHELF, SAND, radius=14), x, y, "corner")
        canvas.write(str(order.index(pile) + 1), x + 6, y + 20, anchor="left")
        if top:
            middle = x + (pitch - _GAP) / 2, y + SHELF / 2 + 15
            draw_tile(canvas, top, _CELLS[-1], AT_REST[top.shape], *middle)


def draw_pile(canvas: Canvas, board: Board, pile: int, box: tuple[int, int, int, int]) -> None:
    """It is pale if it is on offer, and bears the hornet tile if taking it moves a hornet."""
    power, number = board.turn.power, ring_order(board).index(pile) + 1
    offered = pile in piles_in_reach(board, power)
    by_spoon = pile in piles_in_reach(board, None) or (
        Power.FOURTH in board.powers and pile in piles_in_reach(board, Power.FOURTH)
    )
    passes = by_spoon and ring.passes_hornet_tile(board.spoon, board.hornet_tile, pile, power)
    top, height = board.piles[pile].top, board.piles[pile].height
    draw_card(canvas, board, top, number, box, tiles=height, offered=offered, hornet_tile=passes)


def draw_card(
    canvas: Canvas,
    board: Board,
    tile: Tile | None,
    number: int,
    box: tuple[int, int, int, int],
    *,
    tiles: int = 0,
    offered: bool = True,
    hornet_tile: bool = False,
) -> None:
    """A tile beside or under its number, a pip for each of its pile's tiles, and any hornet tile.

    The box is the card's left, top, width and height.
    """
    x, y, width, height = box
    direction = direction_for(board, tile) if tile else 0
    across, down = span(tile, direction) if tile else (1, 1)
    beside = min((width - _HEAD - 4) / across, (height - 6) / down)
    under = min((width - 6) / across, (height - _HEAD - 2) / down)
    wide = beside > under
    canvas.put(plate(width, height, PAPER if offered else SAND, radius=18), x, y, "corner")
    if offered:
        canvas.put(pieces.pin(str(number)), x + 3, y + 3, "corner")
    else:
        canvas.write(str(number), x + _HEAD / 2 + 2, y + _HEAD / 2 + 2)
    if tiles:
        canvas.put(_pips(tiles), *((x + 11, y + 56) if wide else (x + 66, y + 11)), "corner")
    if hornet_tile:
        corner = (x + 3, y + height - _HEAD) if wide else (x + width - _HEAD, y + 3)
        canvas.put(pieces.hornet_tile(_HEAD - 3), *corner, "corner")
    if tile:
        left, top = (_HEAD, 0) if wide else (0, _HEAD)
        cell = next((cell for cell in _CELLS if cell <= max(beside, under)), _CELLS[-1])
        draw_tile(canvas, tile, cell, direction, x + (left + width) / 2, y + (top + height) / 2)


@cached
def _spoon(*, lying: bool) -> Image.Image:
    return turned(art("spoon", 40), 90 * lying)


@cached.decal
def _pips(count: int) -> Image.Image:
    """Two abreast, as on a die, where they are told at a glance."""
    size, pitch = 15, 20
    image = clear((size + pitch, size + pitch * ((count - 1) // 2)))
    for number in range(count):
        lay(image, disc(size, INK), (pitch * (number % 2), pitch * (number // 2)))
    return image
