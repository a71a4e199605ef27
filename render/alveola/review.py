"""The hive after each of two turns, for a review."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace
from PIL import Image

from render.alveola.window import Window, room_for
from render.kit.canvas import TALLEST, WIDTH, Canvas
from render.kit.marks import BETTER, WORSE
from render.kit.palette import CREAM, PAPER, SEATS
from render.kit.sprites import badge, disc
from rules.alveola.facts import Reply, Threatened
from rules.alveola.model import Board, HornetMoved, Move, TileLaid, View, WorkerPlaced
from rules.alveola.tiles import Cell
from rules.alveola.turn import preview
from rules.reasons import Line

_STACKED, _ABREAST = (WIDTH, TALLEST // 2), (WIDTH // 2, TALLEST)
_WIDEST_CELL, _LABELLED_FROM, _MARGIN = 104, 56, 0.5


def two_turns(view: View, worse: Line[Move], better: Line[Move]) -> Image.Image:
    """Each turn is marked as a last move is. The reply is outlined in the rival's colour."""
    start = replace(view, board=replace(view.board, latest=()))
    turns = [(line, preview(start, line.moves)[0].board) for line in (worse, better)]
    scenes = [(board, {*_concerned(line, board)} or {*board.hive.tops}) for line, board in turns]
    size = max(
        (_STACKED, _ABREAST),
        key=lambda size: min(room_for(board.hive, cells, size) for board, cells in scenes),
    )
    canvas = Canvas.blank(TALLEST, CREAM, game=__package__)
    for index, (line, mark) in enumerate(((worse, WORSE), (better, BETTER))):
        x, y = (0, index * size[1]) if size == _STACKED else (index * size[0], 0)
        canvas.put(_scene(line, *scenes[index], size), x, y, "corner")
        canvas.put(mark.frame(*size), x, y, "corner")
        canvas.put(mark.sign(96), x + 8, y + 8, "corner")
    return canvas.image


def _concerned(line: Line[Move], board: Board) -> Iterator[Cell]:
    """The cells that the words about a turn name."""
    for event in board.latest:
        if isinstance(event, TileLaid):
            yield from event.laid.cells
        elif isinstance(event, WorkerPlaced | HornetMoved) and event.origin:
            yield from (event.origin, event.cell)
    for fact in line.facts:
        if isinstance(fact, Reply):
            yield from (*fact.prey, *(fact.laid.cells if fact.laid.level > 1 else ()))
        elif isinstance(fact, Threatened):
            yield from fact.cells


def _scene(
    line: Line[Move], board: Board, cells: Collection[Cell], size: tuple[int, int]
) -> Image.Image:
    window = Window.close_up(board.hive, size, cells, _MARGIN, widest=_WIDEST_CELL)
    laid = [event.laid.cells[1] for event in board.latest if isinstance(event, TileLaid)]
    window.show(board, named=laid if window.width >= _LABELLED_FROM else ())
    for fact in line.facts:
        if isinstance(fact, Reply) and fact.laid.level > 1:
            window.outline(fact.laid.cells, SEATS[fact.seat].colour)
            middle = window.at(fact.laid.cells[1])
            window.canvas.put(disc(60, PAPER, 3), *middle)
            window.canvas.put(badge(fact.seat, 40), *middle)
    return window.card()
