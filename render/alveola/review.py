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

_Box = tuple[int, int, int, int]
"""Left, top, width and height."""

_WIDEST_CELL, _LABELLED_FROM = 136, 56
_MARGIN = 0.2
"""In cell widths. It keeps the frame off what matters."""
_SHARES = (0.5, 0.45, 0.55, 0.4, 0.6, 0.35, 0.65)
"""How much of the picture the first turn may get, the fairest first."""
_SIGN = 96, 96


def two_turns(view: View, worse: Line[Move], better: Line[Move]) -> Image.Image:
    """Each turn is marked as a last move is. The reply is outlined in the rival's colour."""
    start = replace(view, board=replace(view.board, latest=()))
    turns = [(line, preview(start, line.moves)[0].board) for line in (worse, better)]
    scenes = [(board, {*_concerned(line, board)} or {*board.hive.tops}) for line, board in turns]

    def widths(boxes: tuple[_Box, _Box]) -> list[int]:
        return sorted(
            min(_WIDEST_CELL, room_for(board.hive, cells, box[2:], _MARGIN))
            for (board, cells), box in zip(scenes, boxes, strict=True)
        )

    canvas, boxes = Canvas.blank(TALLEST, CREAM, game=__package__), max(_splits(), key=widths)
    for index, (line, mark) in enumerate(((worse, WORSE), (better, BETTER))):
        (board, cells), (x, y, width, height) = scenes[index], boxes[index]
        window = _scene(line, board, cells, (width, height))
        canvas.put(window.card(), x, y, "corner")
        canvas.put(mark.frame(*window.size), x, y, "corner")
        left, top = min(window.corners(_SIGN), key=lambda at: window.hidden(cells, at, _SIGN))
        canvas.put(mark.sign(_SIGN[0]), x + left, y + top)
    return canvas.image


def _splits() -> Iterator[tuple[_Box, _Box]]:
    """The ways to share the picture: one turn above the other, or beside it."""
    for share in _SHARES:
        x, y = round(WIDTH * share), round(TALLEST * share)
        yield (0, 0, WIDTH, y), (0, y, WIDTH, TALLEST - y)
        yield (0, 0, x, TALLEST), (x, 0, WIDTH - x, TALLEST)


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
) -> Window:
    window = Window.close_up(board.hive, size, cells, _MARGIN, widest=_WIDEST_CELL)
    laid = [event.laid.cells[1] for event in board.latest if isinstance(event, TileLaid)]
    window.show(board, named=laid if window.width >= _LABELLED_FROM else ())
    for fact in line.facts:
        if isinstance(fact, Reply) and fact.laid.level > 1:
            window.outline(fact.laid.cells, SEATS[fact.seat].colour)
            end, middle, _end = fact.laid.cells
            point = window.at(end if middle in laid else middle)
            window.canvas.put(disc(60, PAPER, 3), *point)
            window.canvas.put(badge(fact.seat, 40), *point)
    return window
