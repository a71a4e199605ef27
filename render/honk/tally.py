"""The table under the meadow: a row for each seat, and a column for each food and species."""

from PIL import Image

from render.honk import pieces
from render.kit.cache import cached
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import ALARM, CREAM, FADED_INK, HONEY, INK, PAPER, SAND
from render.kit.sprites import badge, plate
from rules.contract import Seat
from rules.honk.components import FOODS, Components, Food
from rules.honk.model import Fed, Player, Took, View, stack

_HEADING, _ROW, _MARGIN = 178, 70, 6
_FOOD_X = {food: 108 + 54 * index for index, food in enumerate(FOODS)}
_SPECIES_X = tuple(397 + 73 * index for index in range(8))
_EGGS_X, _GOLDEN_X = 980, 1038


def tally_height(seats: int) -> int:
    return _HEADING + seats * _ROW + _MARGIN


def draw_tally(canvas: Canvas, view: View, top: int, lit: tuple[Seat, ...]) -> None:
    """`lit` are the seats to pick out: the one to play, or the winners."""
    canvas.put(_heading(view.components), 0, top, "corner")
    canvas.write(f"Geese left: {view.geese_left}", 20, top + 38, 40, anchor="left")
    for food, x in _FOOD_X.items():
        left = stack(view.players, food)
        canvas.write(str(left), x, top + 154, colour=FADED_INK if left else ALARM)
    for seat, player in enumerate(view.players):
        y = top + _HEADING + seat * _ROW
        last = view.last if view.last and view.last.seat == seat else None
        canvas.put(_row(seat, seat in lit), 0, y, "corner")
        _fill_row(canvas, player, y + _ROW // 2, last)


@cached
def _heading(box: Components) -> Image.Image:
    canvas = Canvas.blank(_HEADING, CREAM)
    for food, x in _FOOD_X.items():
        canvas.put(plate(50, 50, FADED_INK, radius=13), x, 110)
        canvas.put(pieces.food(food, 50), x, 104)
    canvas.write("left", 44, 154, colour=FADED_INK)
    for kind, (species, x) in enumerate(zip(box.species, _SPECIES_X, strict=True)):
        canvas.put(plate(70, 168, pieces.PLUMAGES[kind].tint, radius=14), x, 92)
        canvas.put(pieces.head(kind, 64), x + 1, 40)
        canvas.put(plate(70, 36, INK, radius=0), x, 82)
        canvas.put(pieces.fitted(species.mark, 66, PAPER), x, 81)
        pairs = species.cost[:2], species.cost[2:]
        for line, pair in enumerate(pairs):
            for index, card in enumerate(pair):
                y = 122 + 33 * line if pairs[1] else 138
                canvas.put(pieces.food(card, 33), x + 33 * (index + 0.5 - len(pair) / 2), y)
    canvas.write("Eggs", (_EGGS_X + _GOLDEN_X) / 2, 78, 40)
    canvas.put(pieces.egg(48), _EGGS_X, 142)
    canvas.put(pieces.golden_egg(48), _GOLDEN_X, 142)
    return canvas.image


@cached
def _row(seat: Seat, lit: bool) -> Image.Image:
    canvas = Canvas.blank(_ROW, CREAM)
    back = plate(WIDTH - 12, _ROW - 4, HONEY if lit else PAPER, edge_width=4 * lit)
    canvas.put(back, WIDTH / 2, _ROW / 2)
    canvas.put(badge(seat, 52), 44, _ROW / 2)
    for x in (*_FOOD_X.values(), *_SPECIES_X):
        canvas.put(plate(10, 10, PAPER if lit else SAND, radius=5), x, _ROW / 2)
    for x in (356, 947):
        canvas.put(plate(4, 44, PAPER if lit else SAND, radius=2), x, _ROW / 2)
    return canvas.image


def _fill_row(canvas: Canvas, player: Player, y: int, last: Fed | Took | None) -> None:
    for food, x in _FOOD_X.items():
        if count := player.hand.count(food):
            _draw_cards(canvas, food, count, x, y)
            if isinstance(last, Took) and food in last.cards:
                canvas.put(pieces.art("new", 26), x + 18, y - 22)
    for kind, (count, x) in enumerate(zip(player.collection, _SPECIES_X, strict=True)):
        if count:
            _draw_count(canvas, count, pieces.PLUMAGES[kind].tint, x, y)
            if isinstance(last, Fed) and kind == last.goose.species:
                canvas.put(pieces.art("new", 26), x + 22, y - 20)
    canvas.write(str(player.eggs), _EGGS_X, y, 44)
    if player.golden_eggs:
        _draw_count(canvas, player.golden_eggs, pieces.GOLD, _GOLDEN_X, y)


def _draw_count(canvas: Canvas, count: int, colour: str, x: int, y: int) -> None:
    canvas.put(plate(54, 54, colour, radius=27, edge_width=3), x, y)
    canvas.write(str(count), x, y, 42)


def _draw_cards(canvas: Canvas, food: Food, count: int, x: int, y: int) -> None:
    canvas.put(plate(48, 54, pieces.FOOD_COLOURS[food], radius=11, edge_width=3), x, y)
    canvas.write(str(count), x, y, 42, colour=INK if food is Food.YELLOW else PAPER)
