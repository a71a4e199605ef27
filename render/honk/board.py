"""The board, during the game and after it."""

from collections import Counter
from collections.abc import Sequence

from PIL import Image

from render.honk import pieces
from render.honk.heap import draw_heap, heap_height, meadow
from render.honk.table import draw_table, table_height
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import HONEY, PAPER
from render.kit.sprites import badge, crown, plate
from rules.contract import Outcome, Seat
from rules.honk.model import Fed, Player, View

_RESULT_ROW = 100
_EGGS_IN_A_ROW = 7


def height(view: View) -> int:
    return heap_height(view.gaggle) + table_height(len(view.players))


def draw(view: View) -> Image.Image:
    """The board of a game under way."""
    edge = heap_height(view.gaggle)
    # The heap may reach any corner, and its eggs should not float.
    canvas = meadow(edge, table_height(len(view.players)), pond=False)
    gone = view.last.goose if isinstance(view.last, Fed) else None
    draw_heap(canvas, view.gaggle, view.components, gone)
    draw_table(canvas, view, edge, () if view.turn is None else (view.turn,))
    return canvas.image


def draw_final(view: View, outcome: Outcome) -> Image.Image:
    """A row for each seat, best first, under a parade of the winner's geese."""
    edge = heap_height(view.gaggle)
    canvas = meadow(edge, table_height(len(view.players)))
    top = edge - len(view.players) * _RESULT_ROW - 10
    if outcome.winners:
        _draw_parade(canvas, view.players[outcome.winners[0]], top)
    for index, seat in enumerate(outcome.best_first):
        _draw_score(canvas, view, outcome, seat, top + (index + 0.5) * _RESULT_ROW)
    draw_table(canvas, view, edge, outcome.winners)
    return canvas.image


def _draw_parade(canvas: Canvas, player: Player, floor: int) -> None:
    parade = [kind for kind, count in enumerate(player.collection) for _ in range(count)]
    size = min(220, (floor - 10) / 1.15, 1800 / (len(parade) + 1)) // 10 * 10
    step = min(size * 0.8, (WIDTH - 80 - size) / max(1, len(parade) - 1))
    for index, kind in enumerate(parade):
        bird = pieces.goose(kind, int(size))
        x = WIDTH / 2 - (index - (len(parade) - 1) / 2) * step
        canvas.put(bird, x, floor - bird.height / 2 + 8)


def _draw_score(canvas: Canvas, view: View, outcome: Outcome, seat: Seat, y: float) -> None:
    player, won = view.players[seat], seat in outcome.winners
    canvas.put(plate(1032, _RESULT_ROW - 8, HONEY if won else PAPER, edge_width=4), WIDTH / 2, y)
    if won:
        canvas.put(crown(72, pale=True), 82, y)
    elif outcome.winners:
        canvas.write(f"{outcome.places[seat]}.", 82, y, 52)
    canvas.put(badge(seat, 68), 170, y)
    canvas.put(pieces.egg(62), 262, y)
    canvas.write(str(player.eggs), 261, y + 6, 42, within=50)
    # In a game that stopped in mid-play, golden eggs stay face down and there is no total.
    values = view.won_values[seat] if view.turn is None else None
    if player.golden_eggs:
        canvas.write("+", 324, y, 44)
        _draw_golden_eggs(canvas, [*map(str, values or ["?"] * player.golden_eggs)], 386, y)
    if values is not None:
        canvas.write(f"= {player.eggs + sum(values)}", 1032, y, 64, anchor="right", within=180)


def _draw_golden_eggs(canvas: Canvas, values: Sequence[str], x: int, y: float) -> None:
    """The eggs are drawn one by one, or counted by value if there are too many for the row."""
    few = len(values) <= _EGGS_IN_A_ROW
    for value, count in [(value, 1) for value in values] if few else Counter(values).items():
        canvas.put(pieces.golden_egg(62), x, y)
        canvas.write(value, x, y + 6, 44)
        if not few:
            canvas.write(f"×{count}", x + 34, y + 6, 44, anchor="left")
        x += 68 if few else 160
