"""The pictures in which a player builds a turn."""

from collections.abc import Collection, Sequence
from itertools import groupby
from math import ceil

from PIL import Image

from render.alveola import pieces
from render.alveola.comb import centre, loose_tile
from render.alveola.labels import preview_letter
from render.alveola.scene import Scene, fits_better
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import CREAM, PAPER, SEATS
from render.kit.sprites import plate
from rules.alveola.hive import Hive
from rules.alveola.model import Board
from rules.alveola.tiles import Cell, Laid, Tile

_GAP = 12
_HEIGHT = 1350
_SHORT, _SQUARE, _TALL = 760, 1000, 1200
_RAISE_HEIGHT = 232
_WIDEST_PREVIEW = 522
_COLUMN, _IN_COLUMN = 272, 5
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
    shelf = max(ceil(len(raises) / columns) * (_RAISE_HEIGHT + _GAP), 150 + _GAP) + _GAP
    above, beside = (WIDTH, _HEIGHT - shelf), (WIDTH - _COLUMN, _HEIGHT)
    if 0 < len(raises) <= _IN_COLUMN and fits_better(board.hive, beside, above, spots):
        canvas = Canvas.blank(_HEIGHT, CREAM)
        canvas.put(_spotted(board, raises, spots, beside, _HEIGHT), 0, 0, "corner")
        height = min(_COLUMN + 40, (_HEIGHT - _GAP) // len(raises) - _GAP)
        top = (_HEIGHT + _GAP - len(raises) * (height + _GAP)) // 2
        _previews(canvas, board, raises, (beside[0], top), 1, height)
        return canvas.image
    hive = _spotted(board, raises, spots, above, _SHORT)
    canvas, y = Canvas.blank(hive.height + shelf, CREAM), hive.height + _GAP
    canvas.put(hive, 0, 0, "corner")
    if raises:
        _previews(canvas, board, raises, (0, y), columns, _RAISE_HEIGHT)
    else:
        canvas.put(plate(WIDTH - 2 * _GAP, 150, PAPER), _GAP, y, "corner")
        canvas.put(loose_tile(tile, 68), 250, y + 75)
        canvas.write("Choose a spot for it to cover", 380, y + 75, 42, anchor="left")
    return canvas.image


def _spotted(
    board: Board, raises: Sequence[Laid], spots: Collection[Cell], size: tuple[int, int], least: int
) -> Image.Image:
    """The hive with its spots labelled, and each raise's letter on its middle cell."""
    scene = Scene.fitted(board.hive, size, spots, shortest=least)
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
    columns = 2 if len(options) <= 4 else 3 if len(options) <= 9 else 4
    rows = ceil(len(options) / columns)
    height = min((WIDTH - _GAP) // columns, (_HEIGHT - _GAP) // rows) - _GAP
    canvas = Canvas.blank(rows * (height + _GAP) + _GAP, CREAM)
    _previews(canvas, board, options, (0, _GAP), columns, height, spot)
    return canvas.image


def labelled(board: Board, cells: Collection[Cell]) -> Image.Image:
    """The turn so far, with a label on each cell that a control names."""
    scene = Scene.fitted(board.hive, (WIDTH, _TALL), shortest=_SHORT, rulers=True)
    scene.show(board)
    scene.label(cells)
    return scene.canvas.image


def _previews(
    canvas: Canvas,
    board: Board,
    options: Sequence[Laid],
    corner: tuple[int, int],
    columns: int,
    height: int,
    spot: Cell | None = None,
) -> None:
    left, top = corner
    width = min(_WIDEST_PREVIEW, (WIDTH - left - _GAP) // columns - _GAP)
    for index, laid in enumerate(options):
        row, column = divmod(index, columns)
        in_row = min(columns, len(options) - row * columns)
        x = (left + WIDTH) / 2 + (column - (in_row - 1) / 2) * (width + _GAP)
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
