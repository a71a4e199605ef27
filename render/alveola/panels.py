"""The pictures in which a player builds a turn."""

from collections.abc import Collection, Sequence
from math import ceil, sqrt

from PIL import Image

from render.alveola import pieces
from render.alveola.comb import centre, draw_tile
from render.alveola.labels import preview_letter, ring_order
from render.alveola.meadow import SHADE
from render.alveola.tray import AT_REST, HIGH, draw_card
from render.alveola.window import Window, room_for, snug_height
from render.kit.canvas import TALLEST, WIDTH, Canvas
from render.kit.palette import CREAM, PAPER, SEATS
from render.kit.sprites import plate
from rules.alveola.hive import Hive
from rules.alveola.model import Board, Hornet, Pile
from rules.alveola.tiles import Cell, Laid, Tile, neighbours

_GAP = 12
_LOWEST = 700
"""Discord's layout jumps while a picture wider than 11:7 loads."""
_HORNETS_HEIGHT = 960
"""It leaves a phone's screen room for twelve buttons."""
_ROOMY_CELL, _WIDEST_CELL = 116, 168
_LEGIBLE_CELL = 88
"""The width of the narrowest cell that holds a label."""
_WINGS = 0.1
"""How far a piece reaches beyond the sides of its cell, in cell widths."""
_MOST_SPOTS = 75
_IN_HAND = 220, 160
_CARDS_ABREAST = 4


def seen_pile(board: Board, tiles: Sequence[Tile]) -> Image.Image:
    """The hive, over the tiles of the pile that the player is looking through."""
    return _shelved(board, [Pile(0, tile) for tile in tiles])


def every_pile(board: Board) -> Image.Image:
    """The hive, over the whole ring of piles."""
    order = ring_order(board)
    hornet_tile = order.index(board.hornet_tile) if board.hornet_tile in order else None
    return _shelved(board, [board.piles[pile] for pile in order], hornet_tile)


def shores(hive: Hive, spots: Collection[Cell]) -> list[list[Cell]]:
    """The spots, halved until each part can be labelled in one picture. Most hives need one."""
    if len(spots) <= _MOST_SPOTS and room_for(hive, spots, (WIDTH, TALLEST)) >= _LEGIBLE_CELL:
        return [sorted(spots)]
    spans = [max(along) - min(along) for along in zip(*(centre(c, 1) for c in spots), strict=True)]
    in_line = sorted(spots, key=lambda cell: (centre(cell, 1)[spans[1] > spans[0]], cell))
    return shores(hive, in_line[: len(spots) // 2]) + shores(hive, in_line[len(spots) // 2 :])


def places(
    board: Board, tile: Tile, raises: Sequence[Laid], spots: Collection[Cell]
) -> Image.Image:
    """Where a tile can go: a lettered preview of each raise or, with none, the labelled spots."""
    if raises:
        return _previews(board, raises, [laid.cells[1] for laid in raises])
    window = _framing(board.hive, [{*board.hive.tops, *spots}, spots], _LEGIBLE_CELL, _ROOMY_CELL)
    window.flattened().spots(spots)
    window.show(board, marked=False, named=spots)
    _hold(window, tile, spots)
    return window.canvas.image


def ways(board: Board, spot: Cell, options: Sequence[Laid]) -> Image.Image:
    """A lettered preview of each way to cover one spot. Only the tile differs between them."""
    return _previews(board, options, [spot] * len(options))


def labelled(board: Board, cells: Collection[Cell]) -> Image.Image:
    """The turn so far, with a label on each cell that the panel names."""
    whole = board.hive.tops
    window = _framing(board.hive, [whole, cells] if cells else [whole], _LEGIBLE_CELL)
    window.show(board, named=cells)
    return window.canvas.image


def hornets(board: Board, moves: Collection[Hornet]) -> Image.Image:
    """Where each hornet can go, and every worker that it would eat or threaten there.

    The mover's own workers are in the picture too, unless that makes the cells too small. Hornets
    that are too far apart for one picture of their steps get a card each.
    """
    hive, named, needed = board.hive, _named(moves), _at_stake(board, moves)
    wanted = [{*needed, *board.player.workers}, needed]
    window = _framing(hive, wanted, _ROOMY_CELL, tallest=_HORNETS_HEIGHT, margin=_WINGS)
    origins = sorted({move.origin for move in moves})
    if window.width >= _ROOMY_CELL or board.turn.flying:
        window.flattened().show(board, marked=False, named=named)
        return window.canvas.image
    canvas, size, corners = _sheet(len(origins))
    for origin, corner in zip(origins, corners, strict=True):
        its = [move for move in moves if move.origin == origin]
        window = Window.close_up(hive, size, _at_stake(board, its), _WINGS)
        window.flattened().show(board, marked=False, named=_named(its))
        canvas.put(window.card(), *corner, "corner")
    return canvas.image


def _named(moves: Collection[Hornet]) -> set[Cell]:
    return {cell for move in moves for cell in (move.origin, move.cell)}


def _at_stake(board: Board, moves: Collection[Hornet]) -> set[Cell]:
    near = _beside([move.cell for move in moves])
    return _named(moves) | {cell for cell in near if board.worker_at(cell) is not None}


def _beside(cells: Collection[Cell]) -> set[Cell]:
    return {near for cell in cells for near in (cell, *neighbours(cell))}


def _framing(
    hive: Hive,
    wanted: Sequence[Collection[Cell]],
    least: int,
    widest: int = _WIDEST_CELL,
    *,
    tallest: int = TALLEST,
    margin: float = 0,
) -> Window:
    """A window on the first set of cells that can be drawn large enough, or else on the last."""
    most = WIDTH, tallest
    fitting = (each for each in wanted if room_for(hive, each, most, margin) >= least)
    cells = next(fitting, wanted[-1])
    height = max(_LOWEST, snug_height(hive, cells, most, widest))
    return Window.close_up(hive, (WIDTH, height), cells, margin, widest=widest)


def _hold(window: Window, tile: Tile, spots: Collection[Cell]) -> None:
    """Show the tile in the corner where it hides least, and never over a spot."""
    if free := [at for at in window.corners(_IN_HAND) if not window.hidden(spots, at, _IN_HAND)]:
        corner = min(free, key=lambda at: window.hidden(window.hive.tops, at, _IN_HAND))
        window.canvas.put(plate(*_IN_HAND, PAPER, edge_width=3), *corner)
        draw_tile(window.canvas, tile, 72, AT_REST[tile.shape], *corner)


def _shelved(board: Board, piles: Sequence[Pile], hornet_tile: int | None = None) -> Image.Image:
    """`hornet_tile` is its place among these piles."""
    columns = min(len(piles), _CARDS_ABREAST) if len(piles) <= 8 else ceil(len(piles) / 2)
    width, height = (WIDTH - _GAP) // max(columns, 3), HIGH + _GAP
    top = TALLEST - ceil(len(piles) / columns) * height
    canvas = Canvas.blank(TALLEST, SHADE, game=__package__)
    Window.fitted(board.hive, (WIDTH, top - _GAP), on=canvas).show(board, marked=False)
    for index, pile in enumerate(piles):
        box = _GAP + index % columns * width, top + index // columns * height, width - _GAP, HIGH
        has_tile = index == hornet_tile
        draw_card(canvas, board, pile.top, index + 1, box, tiles=pile.height, hornet_tile=has_tile)
    return canvas.image


def _sheet(count: int) -> tuple[Canvas, tuple[int, int], list[tuple[int, int]]]:
    """A picture that is shared out among cards: their size, and each one's corner."""
    columns = ceil(sqrt(count))
    rows = ceil(count / columns)
    canvas = Canvas.blank(
        TALLEST if rows >= min(columns, 3) else max(_LOWEST, 420 * rows), CREAM, game=__package__
    )
    across, down = (WIDTH - _GAP) // columns, (canvas.image.height - _GAP) // rows
    corners = [(_GAP + n % columns * across, _GAP + n // columns * down) for n in range(count)]
    return canvas, (across - _GAP, down - _GAP), corners


def _previews(board: Board, options: Sequence[Laid], named: Sequence[Cell]) -> Image.Image:
    """All from one point of view, unless they lie too far apart to be read so."""
    canvas, size, corners = _sheet(len(options))
    cells = {cell for laid in options for cell in laid.cells}
    window = _backdrop(board, size, cells, 1.5 if len(options) == 1 else 0.1)
    still, backdrop = window.width >= _LEGIBLE_CELL or len(set(named)) == 1, window.canvas.image
    for index, (laid, cell, corner) in enumerate(zip(options, named, corners, strict=True)):
        if still:
            window.canvas = Canvas.over(backdrop, game=__package__)
        else:
            window = _backdrop(board, size, _beside([cell]), 0.3)
        window.try_on(laid, SEATS[board.turn.seat].colour, cell)
        canvas.put(window.card(), *corner, "corner")
        letter = pieces.pin(preview_letter(index), 48)
        canvas.put(letter, corner[0] - 4, corner[1] - 4, "corner")
    return canvas.image


def _backdrop(
    board: Board, size: tuple[int, int], cells: Collection[Cell], margin: float
) -> Window:
    window = Window.close_up(board.hive, size, cells, margin)
    window.show(board, marked=False)
    window.fade()
    return window
