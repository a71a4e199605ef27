"""The board, during the game and after it."""

from PIL import Image

from render.honk import pieces
from render.honk.heap import draw_heap, heap_height, meadow
from render.honk.tally import draw_tally, tally_height
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import HONEY, PAPER
from render.kit.sprites import badge, crown, plate
from rules.contract import Outcome, Seat
from rules.honk.model import Fed, View
from rules.honk.scoring import final_score

_RESULT_ROW = 112


def board(view: View) -> Image.Image:
    height = heap_height(view.gaggle)
    # The heap may reach any corner, and its eggs should not float.
    canvas = meadow(height, tally_height(len(view.players)), pond=view.turn is None)
    if view.turn is None:
        outcome = final_score(view.players, view.won_values)
        _draw_result(canvas, view, outcome, height)
        draw_tally(canvas, view, height, outcome.winners)
    else:
        gone = view.last.goose if isinstance(view.last, Fed) else None
        draw_heap(canvas, view.gaggle, view.components, gone)
        draw_tally(canvas, view, height, (view.turn,))
    return canvas.image


def _draw_result(canvas: Canvas, view: View, outcome: Outcome, height: int) -> None:
    """The scores, best first, under a parade of the winner's geese."""
    ranking = sorted(range(len(view.players)), key=outcome.places.__getitem__)
    top = height - len(ranking) * _RESULT_ROW - 20
    collection = view.players[ranking[0]].collection
    parade = [kind for kind, count in enumerate(collection) for _ in range(count)]
    size = min(260, top - 30, 1800 // (len(parade) + 1) // 10 * 10)
    step = min(size * 0.8, (WIDTH - 80 - size) / max(1, len(parade) - 1))
    for index, kind in enumerate(parade):
        x = WIDTH / 2 - (index - (len(parade) - 1) / 2) * step
        canvas.put(pieces.goose(kind, size), x, top - size / 2 + 10)
    for index, seat in enumerate(ranking):
        _draw_score(canvas, view, outcome, seat, top + (index + 0.5) * _RESULT_ROW)


def _draw_score(canvas: Canvas, view: View, outcome: Outcome, seat: Seat, y: float) -> None:
    won = seat in outcome.winners
    canvas.put(plate(1000, _RESULT_ROW - 12, HONEY if won else PAPER, edge_width=4), WIDTH / 2, y)
    if won:
        canvas.put(crown(72, pale=True), 100, y)
    else:
        canvas.write(("2nd", "3rd", "4th", "5th")[outcome.places[seat] - 2], 100, y, 44)
    canvas.put(badge(seat, 72), 196, y)
    eggs = view.players[seat].eggs
    canvas.put(pieces.egg(70), 300, y)
    canvas.write(str(eggs), 299, y + 7, 42 if eggs < 10 else 38)
    values = view.won_values[seat] or ()
    if values:
        canvas.write("+", 362, y, 44)
    for index, value in enumerate(values):
        x = 424 + index * min(68, 420 / max(1, len(values) - 1))
        canvas.put(pieces.golden_egg(64), x, y)
        canvas.write(str(value), x, y + 5, 42)
    canvas.write(f"= {outcome.scores[seat]}", 1016, y, 64, anchor="right")
