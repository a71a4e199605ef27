"""Under the meadow: what each species eats, and a row for each seat."""

from PIL import Image

from render.honk import pieces
from render.kit.cache import cached
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import CREAM, HONEY, PAPER, SAND
from render.kit.sprites import badge, lay, lettering, plate, stamp
from rules.contract import Seat
from rules.honk.components import Cards, Components
from rules.honk.model import Fed, Player, Took, View

_MENU, _ROW, _MARGIN = 128, 56, 3
_DISH, _COST = 246, 50
_CARD = 44
_WOOD, _PALE_HONEY = "#5b3a20", "#ffe9a3"
# Where each part of a row begins.
_HAND, _GEESE, _EGGS, _GOLDEN_EGGS = 62, 372, 920, 1000


def tally_height(seats: int) -> int:
    return _MENU + seats * _ROW + _MARGIN


def draw_tally(canvas: Canvas, view: View, top: int, lit: tuple[Seat, ...]) -> None:
    """`lit` are the seats to pick out: the one to play, or the winners."""
    canvas.put(_menu(view.components), 0, top, "corner")
    canvas.write(str(view.geese_left), 1030, top + 98, 48, colour=PAPER)
    for seat, player in enumerate(view.players):
        y = top + _MENU + seat * _ROW + _ROW // 2
        last = view.last if view.last and view.last.seat == seat else None
        canvas.put(_row(seat, seat in lit), 0, y, "left")
        _draw_hand(canvas, player.hand, y, last.cards if isinstance(last, Took) else ())
        _draw_geese(canvas, player, y, last.goose.species if isinstance(last, Fed) else None)
        canvas.write(str(player.eggs), _EGGS + 57, y, 42, within=46)
        if player.golden_eggs:
            canvas.put(pieces.golden_egg(34), _GOLDEN_EGGS + 16, y)
            canvas.write(str(player.golden_eggs), _GOLDEN_EGGS + 53, y, 42, within=44)


@cached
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


@cached
def _row(seat: Seat, lit: bool) -> Image.Image:
    canvas = Canvas.blank(_ROW, CREAM)
    fill = _PALE_HONEY if lit else PAPER
    canvas.put(plate(WIDTH, _ROW - 2, fill, radius=14, edge_width=4 * lit), WIDTH / 2, _ROW / 2)
    canvas.put(badge(seat, 42), 31, _ROW / 2)
    for x in (_HAND, _GEESE, _EGGS):
        canvas.put(plate(3, 40, HONEY if lit else SAND, radius=1), x - 4, _ROW / 2)
    canvas.put(pieces.egg(34), _EGGS + 17, _ROW / 2)
    return canvas.image


def _draw_hand(canvas: Canvas, hand: Cards, y: int, taken: Cards) -> None:
    """The cards overlap while some are yet to be discarded."""
    step = min(_CARD + 1, (_GEESE - _HAND - _CARD - 6) / max(1, len(hand) - 1))
    for index, card in enumerate(hand):
        canvas.put(pieces.food(card, _CARD), _HAND + index * step, y, "left")
    for card in set(taken).intersection(hand):
        canvas.put(pieces.art("new", 24), _HAND + hand.index(card) * step + 34, y - 17)


def _draw_geese(canvas: Canvas, player: Player, y: int, fed: int | None) -> None:
    owned = [(kind, count) for kind, count in enumerate(player.collection) if count]
    step = min(100, (_EGGS - _GEESE - 6) // max(1, len(owned)))
    for index, (kind, count) in enumerate(owned):
        x = _GEESE + index * step
        canvas.put(_brood(kind, count, step - 4), x, y, "left")
        if kind == fed:
            canvas.put(pieces.art("new", 24), x + 4, y - 17)


@cached
def _brood(kind: int, count: int, width: int) -> Image.Image:
    """How many geese of one species a player has."""
    chip = plate(width, 46, pieces.PLUMAGES[kind].tint, radius=10).copy()
    head = pieces.head(kind, min(58, width - 20))
    lay(chip, head, (1, max(0, chip.height - head.height)))
    stamp(chip, lettering(str(count), 42), min(width - 13, 76), 23)
    return chip
