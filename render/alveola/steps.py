"""The pictures in which a player builds a turn.

They are cut down to what they show: that is quicker to draw, and a phone enlarges it.
"""

from collections.abc import Collection, Sequence
from itertools import groupby
from math import ceil

from PIL import Image

from render.alveola import pieces
from render.alveola.comb import centre, loose_tile
from render.alveola.labels import preview_letter
from render.alveola.scene import Scene, snug
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import CREAM, PAPER, SEATS
from render.kit.sprites import plate
from rules.alveola.hive import Hive
from rules.alveola.model import Board
from rules.alveola.tiles import Cell, Laid, Tile

_GAP = 12
_HEIGHT = 1350
_NARROWEST, _SQUARE, _TALL = 724, 1000, 1200
_RAISE_SIDE, _WAY_SIDE = 232, 344
_COLUMN, _IN_COLUMN = _RAISE_SIDE + 2 * _GAP, 5
"""Beside a tall hive: the width of the column of previews, and the most that it holds."""
_SHELF_HEIGHT = 240


def seen_pile(board: Board, tiles: Sequence[Tile]) -> Image.Image:
    """The hive, over the tiles of the pile that the player is looking through."""
    scene = Scene.fitted(board.hive, (WIDTH, _SQUARE), rulers=True)
    scene.show(board, marked=False)
    canvas = Canvas.blank(_SQUARE + _SHELF_HEIGHT + 2 * _GAP, CREAM)
    canvas.put(scene.canvas.image, 0, 0, "corner")
    width = (WIDTH - _GAP) // len(tiles) - _GAP
    for index, tile in enumerate(tiles):
        x, y = _GAP + index * (width + _GAP), _SQUARE + _GAP
        canvas.put(plate(width, _SHELF_HEIGHT, PAPER), x, y, "corner")
        canvas.put(loose_tile(tile, 84), x + width / 2, y + _SHELF_HEIGHT / 2 + 16)
        canvas.put(pieces.tag(str(index + 1), pin=True), x + 34, y + 34)
    return canvas.image


def places(
    board: Board, tile: Tile, raises: Sequence[Laid], spots: Collection[Cell]
) -> Image.Image:
    """Where a tile can go: labelled spots on the ground, and a lettered preview of each raise."""
    columns = min(4, max(1, len(raises))) if len(raises) not in (5, 6) else 3
    shelf = max(ceil(len(raises) / columns) * (_RAISE_SIDE + _GAP), 150 + _GAP) + _GAP
    across, down, cell = snug(board.hive, (WIDTH, _HEIGHT - shelf), spots)
    width = _widened(max(across, max(3, columns) * (_RAISE_SIDE + _GAP) + _GAP), down + shelf)
    if 0 < len(raises) <= _IN_COLUMN:
        narrow, tall, its_cell = snug(board.hive, (WIDTH - _COLUMN, _HEIGHT), spots)
        tall = max(tall, len(raises) * (_RAISE_SIDE + _GAP) + _GAP)
        wide = _widened(narrow + _COLUMN, tall)
        # A column takes grass that is spare, unless it would make the cells look smaller.
        if its_cell / wide >= 0.9 * cell / width:
            canvas = _sheet(wide, tall)
            canvas.put(_spotted(board, raises, spots, (wide - _COLUMN, tall)), 0, 0, "corner")
            top = (tall + _GAP - len(raises) * (_RAISE_SIDE + _GAP)) // 2
            _previews(canvas, board, raises, (wide - _COLUMN, top), 1, _RAISE_SIDE)
            return canvas.image
    canvas, y = _sheet(width, down + shelf), down + _GAP
    canvas.put(_spotted(board, raises, spots, (width, down)), 0, 0, "corner")
    if raises:
        _previews(canvas, board, raises, (0, y), columns, _RAISE_SIDE)
    else:
        canvas.put(plate(_NARROWEST, 150, PAPER), width / 2, y + 75)
        canvas.put(loose_tile(tile, 68), width / 2 - 250, y + 75)
        canvas.write("Choose a spot for it to cover", width / 2 + 95, y + 75, 36)
    return canvas.image


def _spotted(
    board: Board, raises: Sequence[Laid], spots: Collection[Cell], size: tuple[int, int]
) -> Image.Image:
    """The hive with its spots labelled, and each raise's letter on its middle cell."""
    scene = Scene.fitted(board.hive, size, spots)
    scene.spots(spots)
    scene.show(board, marked=False)
    scene.label(spots)
    for middle, group in groupby(enumerate(raises), key=lambda pair: pair[1].cells[1]):
        first, *others = (preview_letter(index) for index, _ in group)
        text = f"{first}–{others[-1]}" if others else first
        scene.canvas.put(pieces.tag(text, max(34, scene.width // 3), pin=True), *scene.at(middle))
    return scene.canvas.image


def ways(board: Board, spot: Cell, options: Sequence[Laid]) -> Image.Image:
    """A lettered preview of each way to cover one spot, all from the same point of view."""
    columns = 2 if len(options) in (2, 4) else 3 if len(options) <= 9 else 4
    rows = ceil(len(options) / columns)
    pitch = min(_WAY_SIDE + _GAP, (WIDTH - _GAP) // columns, (_HEIGHT - _GAP) // rows)
    canvas = _sheet(columns * pitch + _GAP, rows * pitch + _GAP)
    _previews(canvas, board, options, (0, _GAP), columns, pitch - _GAP, spot)
    return canvas.image


def labelled(board: Board, cells: Collection[Cell]) -> Image.Image:
    """The turn so far, with a label on each cell that a control names."""
    across, down, _ = snug(board.hive, (WIDTH, _TALL), rulers=True)
    scene = Scene.fitted(board.hive, (_widened(across, down), down), rulers=True)
    scene.show(board)
    scene.label(cells)
    return scene.canvas.image


def _widened(width: int, height: int) -> int:
    """A picture that is more upright than the board would push its controls off a phone."""
    return max(width, _NARROWEST, ceil(height * WIDTH / _HEIGHT))


def _sheet(width: int, height: int) -> Canvas:
    return Canvas(Image.new("RGB", (width, height), CREAM), shared=False)


def _previews(
    canvas: Canvas,
    board: Board,
    options: Sequence[Laid],
    corner: tuple[int, int],
    columns: int,
    height: int,
    spot: Cell | None = None,
) -> None:
    (left, top), right = corner, canvas.image.width
    width = min(_WAY_SIDE, (right - left - _GAP) // columns - _GAP)
    for index, laid in enumerate(options):
        row, column = divmod(index, columns)
        in_row = min(columns, len(options) - row * columns)
        x = (left + right) / 2 + (column - (in_row - 1) / 2) * (width + _GAP)
        y = top + row * (height + _GAP) + height / 2
        canvas.put(_preview(board, laid, (width, height), spot), x, y)
        letter = pieces.tag(preview_letter(index), 44, pin=True)
        canvas.put(letter, x - width / 2 + 6, y - height / 2 + 6, "corner")


def _preview(board: Board, laid: Laid, size: tuple[int, int], spot: Cell | None) -> Image.Image:
    hive = Hive((*board.hive.tiles, laid))
    xs, ys = zip(*(centre(cell, 1) for cell in laid.cells), strict=True)
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2 - 0.06 * min(laid.level + 1, 5)
    if spot:
        # Halfway to the spot keeps the tile in view and the surroundings alike in every preview.
        x, y = (x + centre(spot, 1)[0]) / 2, (y + centre(spot, 1)[1]) / 2
    scene = Scene(hive, size, max(68, min(size) // 18 * 4), (x, y))
    scene.build(board.hornets)
    scene.populate(board)
    scene.spotlight(laid.cells, SEATS[board.turn.seat].colour)
    return scene.card()
