"""The heap with two turns marked on it, and a row for each below, for a review."""

from PIL import Image

from render.honk import pieces
from render.honk.heap import draw_heap, heap_height, meadow, middle
from render.honk.labels import letter
from render.honk.tiles import TILE_HEIGHT, TILE_WIDTH
from render.kit.canvas import WIDTH, Canvas
from render.kit.marks import BETTER, WORSE, Mark
from render.kit.palette import PAPER
from render.kit.sprites import badge, disc
from rules.contract import Seat
from rules.honk.computer import turn_of
from rules.honk.facts import Aim, Lays, Reply
from rules.honk.gaggle import Goose
from rules.honk.model import Discard, Move, Take, View
from rules.reasons import Line

_ROW, _CARD = 150, 66
_TURN_LEFT, _REPLY_LEFT = 140, 600


def two_turns(view: View, worse: Line[Move], better: Line[Move]) -> Image.Image:
    """A turn that takes food is marked on the goose that the food is for."""
    height = heap_height(view.gaggle)
    canvas = meadow(height, 2 * _ROW + 12, pond=False)
    draw_heap(canvas, view.gaggle, view.components)
    for index, (line, mark) in enumerate(((worse, WORSE), (better, BETTER))):
        _row(canvas, view, line, mark, height + 6 + (index + 0.5) * _ROW)
        aims = (fact.goose for fact in line.facts if isinstance(fact, Aim))
        if goose := turn_of(view, line.moves).goose or next(aims, None):
            x, y = middle(goose)
            spread = 40 - 20 * index
            canvas.put(mark.frame(TILE_WIDTH + spread, TILE_HEIGHT + spread), x, y)
            canvas.put(mark.sign(76), x + 10 + 80 * index, max(40, y - TILE_HEIGHT / 2 - 8))
    for fact in worse.facts:
        if isinstance(fact, Reply):
            x, y = middle(fact.goose)
            _counter(canvas, fact.seat, x + TILE_WIDTH / 2, y - 10)
    return canvas.image


def _row(canvas: Canvas, view: View, line: Line[Move], mark: Mark, y: float) -> None:
    """The turn, and then the best reply to it."""
    canvas.put(mark.frame(WIDTH - 20, _ROW - 10, PAPER), WIDTH / 2, y)
    canvas.put(mark.sign(88), 76, y)
    x = _TURN_LEFT
    for move in line.moves:
        if isinstance(move, Take | Discard):
            x += canvas.write("+" if isinstance(move, Take) else "−", x, y, 64, anchor="left") + 4
            for card in move.cards:
                canvas.put(pieces.food(card, _CARD, 92), x, y, "left")
                x += _CARD + 6
            x += 10
    for fact in line.facts:
        if isinstance(fact, Lays) and (goose := turn_of(view, line.moves).goose):
            _meal(canvas, view, goose, fact.eggs, fact.golden_eggs, _TURN_LEFT, y)
        elif isinstance(fact, Reply):
            canvas.write("›", _REPLY_LEFT - 50, y, 80)
            _counter(canvas, fact.seat, _REPLY_LEFT + 20, y)
            _meal(canvas, view, fact.goose, fact.eggs, fact.golden_eggs, _REPLY_LEFT + 66, y)


def _meal(
    canvas: Canvas, view: View, goose: Goose, eggs: int, golden_eggs: int, x: float, y: float
) -> None:
    canvas.put(pieces.head(goose.species, 92), x + 46, y)
    if goose in view.gaggle.free:
        canvas.write(letter(view.gaggle, goose), x + 116, y, 56)
    for offset, (count, egg) in enumerate(((eggs, pieces.egg), (golden_eggs, pieces.golden_egg))):
        if count:
            canvas.put(egg(72), x + 196 + 86 * offset, y)
            canvas.write(str(count), x + 196 + 86 * offset, y + 6, 52)


def _counter(canvas: Canvas, seat: Seat, x: float, y: float) -> None:
    canvas.put(disc(76, PAPER, 4), x, y)
    canvas.put(badge(seat, 52), x, y)
