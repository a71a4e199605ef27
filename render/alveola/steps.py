"""The pictures in which a player builds a turn."""

from collections.abc import Collection, Sequence
from math import ceil, dist, sqrt

from PIL import Image

from render.alveola import pieces
from render.alveola.comb import loose_tile
from render.alveola.labels import preview_letter, ring_order
from render.alveola.ring import draw_pile
from render.alveola.scene import Scene, snug
from render.kit.canvas import TALLEST, WIDTH, Canvas
from render.kit.palette import CREAM, PAPER, SEATS
from render.kit.sprites import plate
from rules.alveola.model import Board, Pile
from rules.alveola.tiles import Cell, Laid, Tile, neighbours

_GAP = 12
_LOWEST = 700
"""Discord's layout jumps while a picture wider than 11:7 loads."""
_ROOMY_CELL, _LEGIBLE_CELL = 108, 76
_IN_HAND = 200, 150


def seen_pile(board: Board, tiles: Sequence[Tile]) -> Image.Image:
    """The hive, over the tiles of the pile that the player is looking through."""
    return _shelved(board, [Pile(0, tile) for tile in tiles])


def every_pile(board: Board) -> Image.Image:
    """The hive, over the top tiles of the whole ring."""
    return _shelved(board, [board.piles[pile] for pile in ring_order(board)])


def places(
    board: Board, tile: Tile, raises: Sequence[Laid], spots: Collection[Cell]
) -> Image.Image:
    """Where a tile can go: a lettered preview of each raise or, with none, the labelled spots."""
    if len(raises) > 1:
        return _previews(board, raises, [laid.cells[1] for laid in raises])
    scene = _whole(board, () if raises else spots)
    if raises:
        scene.show(board, marked=False)
        scene.fade()
        scene.try_on(raises[0], SEATS[board.turn.seat].colour, raises[0].cells[1])
        return scene.canvas.image
    _hold(scene, tile, [*board.hive.tops, *spots])
    scene.spots(spots)
    scene.show(board, marked=False, named=spots)
    return scene.canvas.image


def ways(board: Board, spot: Cell, options: Sequence[Laid]) -> Image.Image:
    """A lettered preview of each way to cover one spot. Only the tile differs between them."""
    return _previews(board, options, [spot] * len(options))


def labelled(board: Board, cells: Collection[Cell], also: Collection[Cell] = ()) -> Image.Image:
    """The turn so far, with a label on each cell that the panel names.

    It leaves room for the cells in `also`, so that the hive stays put while a tile is turned.
    """
    scene = _whole(board, also)
    scene.show(board, named=cells)
    return scene.canvas.image


def hornets(board: Board, cells: Collection[Cell]) -> Image.Image:
    """Where the hornets can step, and whom they would then be beside: up close, if need be."""
    named = {*cells, *board.hornets}
    scene = _whole(board, ())
    if scene.width >= _ROOMY_CELL:
        scene.show(board, marked=False, named=named)
        return scene.canvas.image
    canvas, size, corners = _sheet(len(board.hornets))
    for hornet, corner in zip(sorted(board.hornets), corners, strict=True):
        near = [hornet, *neighbours(hornet)]
        scene = Scene.close_up(board.hive, size, near, 0.75)
        scene.show(board, marked=False, named=named.intersection(near))
        canvas.put(scene.card(), *corner, "corner")
    return canvas.image


def _whole(board: Board, also: Collection[Cell]) -> Scene:
    height = max(_LOWEST, snug(board.hive, (WIDTH, TALLEST), also)[1])
    return Scene.fitted(board.hive, (WIDTH, height), also)


def _hold(scene: Scene, tile: Tile, taken: Sequence[Cell]) -> None:
    """Show the tile in the corner that is farthest from the hive, if that has room."""
    (across, down), points = _IN_HAND, [scene.at(cell) for cell in taken]
    xs = (across / 2 + _GAP, scene.size[0] - across / 2 - _GAP)
    ys = (down / 2 + _GAP, scene.size[1] - down / 2 - _GAP)
    room, corner = max((min(dist((x, y), p) for p in points), (x, y)) for x in xs for y in ys)
    if room > (across + scene.width) / 2:
        scene.canvas.put(plate(across, down, PAPER), *corner)
        scene.canvas.put(loose_tile(tile, 72), *corner)


def _shelved(board: Board, piles: Sequence[Pile]) -> Image.Image:
    columns = len(piles) if len(piles) <= 6 else ceil(len(piles) / 2)
    width, height = (WIDTH - _GAP) // columns, 164
    top = TALLEST - ceil(len(piles) / columns) * height
    scene = Scene.fitted(board.hive, (WIDTH, top - _GAP))
    scene.show(board, marked=False)
    canvas = Canvas.blank(TALLEST, CREAM)
    canvas.put(scene.canvas.image, 0, 0, "corner")
    for index, pile in enumerate(piles):
        corner = _GAP + index % columns * width, top + index // columns * height
        draw_pile(canvas, pile, index + 1, corner, (width - _GAP, height - _GAP), offered=True)
    return canvas.image


def _sheet(count: int) -> tuple[Canvas, tuple[int, int], list[tuple[int, int]]]:
    """A picture that is shared out among cards: their size, and each one's corner."""
    columns = ceil(sqrt(count))
    rows = ceil(count / columns)
    canvas = Canvas.blank(TALLEST if rows >= columns else max(_LOWEST, 420 * rows), CREAM)
    across, down = (WIDTH - _GAP) // columns, (canvas.image.height - _GAP) // rows
    corners = [(_GAP + n % columns * across, _GAP + n // columns * down) for n in range(count)]
    return canvas, (across - _GAP, down - _GAP), corners


def _previews(board: Board, options: Sequence[Laid], named: Sequence[Cell]) -> Image.Image:
    """All from one point of view, unless they lie too far apart to be read so."""
    canvas, size, corners = _sheet(len(options))
    scene = _backdrop(board, size, {cell for laid in options for cell in laid.cells}, 0.15)
    still, backdrop = scene.width >= _LEGIBLE_CELL or len(set(named)) == 1, scene.canvas.image
    for index, (laid, cell, corner) in enumerate(zip(options, named, corners, strict=True)):
        if still:
            scene.canvas = Canvas(backdrop)
        else:
            scene = _backdrop(board, size, [cell, *neighbours(cell)], 0.5)
        scene.try_on(laid, SEATS[board.turn.seat].colour, cell)
        canvas.put(scene.card(), *corner, "corner")
        letter = pieces.tag(preview_letter(index), 48, pin=True)
        canvas.put(letter, corner[0] - 4, corner[1] - 4, "corner")
    return canvas.image


def _backdrop(board: Board, size: tuple[int, int], cells: Collection[Cell], margin: float) -> Scene:
    scene = Scene.close_up(board.hive, size, cells, margin)
    scene.show(board, marked=False)
    scene.fade()
    return scene
