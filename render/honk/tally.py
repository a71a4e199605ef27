"""Under the meadow: what each species eats, and a table with a row for each seat."""

from PIL import Image

from render.honk import pieces
from render.kit.cache import cached
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import CREAM, HONEY, INK, PAPER
from render.kit.sprites import badge, lay, lettering, plate, stamp
from rules.contract import Seat
from rules.honk.components import FOODS, Components, Food
from rules.honk.model import Fed, Player, Took, View

_MENU, _HEADS, _ALL_ROWS, _TALLEST_ROW, _MARGIN = 128, 50, 230, 70, 3
_DISH, _COST = 246, 50
_WOOD, _PALE_GOLD = "#5b3a20", "#ffeeb8"
_COLUMN = 64
# Everything has a column of its own, since at a phone's size a place is surer than an icon.
_FOOD_COLUMNS = [96 + _COLUMN * index for index in range(len(FOODS))]
_GOOSE_COLUMNS = [436 + _COLUMN * kind for kind in range(len(pieces.PLUMAGES))]
_EGGS, _GOLDEN_EGGS = 970, 1040


def tally_height(seats: int) -> int:
    return _MENU + _HEADS + seats * _row_height(seats) + _MARGIN


def _row_height(seats: int) -> int:
    return min(_TALLEST_ROW, _ALL_ROWS // seats) // 2 * 2


def draw_tally(canvas: Canvas, view: View, top: int, lit: tuple[Seat, ...]) -> None:
    """`lit` are the seats to pick out: the one to play, or the winners."""
    canvas.put(_menu(view.components), 0, top, "corner")
    canvas.write(str(view.geese_left), 1030, top + 98, 48, colour=PAPER)
    canvas.put(_heads(), 0, top + _MENU, "corner")
    row = _row_height(len(view.players))
    for seat, player in enumerate(view.players):
        y = top + _MENU + _HEADS + seat * row + row // 2
        canvas.put(_row(seat, seat in lit, row), 0, y, "left")
        _draw_holdings(canvas, player, y, min(54, row - 8))
        if view.last and view.last.seat == seat:
            for x in _gains(view.last):
                canvas.put(pieces.art("new", 20), x - 21, y - 12)


def _draw_holdings(canvas: Canvas, player: Player, y: int, height: int) -> None:
    for x, card in zip(_FOOD_COLUMNS, FOODS, strict=True):
        if count := player.hand.count(card):
            ink = INK if card is Food.YELLOW else PAPER
            canvas.put(_chip(count, pieces.FOOD_COLOURS[card], ink, height), x, y)
    for x, count, plumage in zip(_GOOSE_COLUMNS, player.collection, pieces.PLUMAGES, strict=True):
        if count:
            canvas.put(_chip(count, plumage.tint, INK, height), x, y)
    for x, count in ((_EGGS, player.eggs), (_GOLDEN_EGGS, player.golden_eggs)):
        canvas.write(str(count), x, y, 44, within=_COLUMN - 4)


@cached.decal
def _chip(count: int, colour: str, ink: str, height: int) -> Image.Image:
    """A count above one gets a hollow chip, since a small 1 and 2 are easily confused."""
    fill, ink = (colour, ink) if count == 1 else (PAPER, INK)
    chip = plate(_COLUMN - 8, height, fill, radius=8, edge=colour, edge_width=5).copy()
    stamp(chip, lettering(str(count), max(40, height - 6), ink), chip.width / 2, height / 2)
    return chip


def _gains(last: Fed | Took) -> list[int]:
    if isinstance(last, Took):
        return [_FOOD_COLUMNS[FOODS.index(card)] for card in last.cards]
    return [_GOOSE_COLUMNS[last.goose.species]]


@cached.decal
def _menu(box: Components) -> Image.Image:
    """What each species eats. A covered goose has no room to show it."""
    canvas = Canvas.blank(_MENU, _WOOD)
    for kind, species in enumerate(box.species):
        x, y = 8 + kind % 4 * _DISH, 34 + kind // 4 * 60
        dish = plate(_DISH - 18, 54, PAPER, radius=11).copy()
        lay(dish, plate(68, 54, pieces.PLUMAGES[kind].tint, radius=11))
        lay(dish, pieces.head(kind, 65), (1, 0))
        size = min(_COST, 3 * _COST // len(species.cost))
        for index, card in enumerate(species.cost):
            stamp(dish, pieces.food(card, size), 74 + size * (index + 0.5), 27)
        canvas.put(dish, x, y, "left")
    canvas.put(pieces.art("flock", 60), 1030, 39)
    return canvas.image


@cached.decal
def _heads() -> Image.Image:
    canvas = Canvas.blank(_HEADS, CREAM)
    middle = _HEADS / 2 + 1
    for x, card in zip(_FOOD_COLUMNS, FOODS, strict=True):
        canvas.put(pieces.food(card, 46), x, middle)
    for kind, x in enumerate(_GOOSE_COLUMNS):
        canvas.put(plate(_COLUMN - 4, 46, pieces.PLUMAGES[kind].tint, radius=10), x, middle)
        canvas.put(pieces.head(kind, 54), x, middle)
    canvas.put(pieces.egg(36), _EGGS, middle)
    canvas.put(pieces.golden_egg(36), _GOLDEN_EGGS, middle)
    return canvas.image


@cached.decal
def _row(seat: Seat, lit: bool, height: int) -> Image.Image:
    """Ruled off, so that the eye keeps to it. Gold stays pale behind chips, which may be yellow."""
    canvas, middle = Canvas.blank(height, HONEY if lit else PAPER), height / 2
    canvas.fill(_PALE_GOLD if lit else PAPER, (_FOOD_COLUMNS[0] - 34, 0, _EGGS - 42, height))
    canvas.fill(_WOOD, (0, 0, WIDTH, 2))
    canvas.fill(_WOOD, (0, height - 2, WIDTH, height))
    for x in (_GOOSE_COLUMNS[0] - 44, _EGGS - 44):
        canvas.fill(_WOOD, (x, 0, x + 4, height))
    canvas.put(badge(seat, min(48, height - 8)), 31, middle)
    if lit:
        canvas.put(plate(WIDTH, height, "none", radius=2, edge_width=4), WIDTH / 2, middle)
    return canvas.image
