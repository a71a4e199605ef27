"""Under the meadow: a mat for each seat, with the cards, geese and eggs that lie on it."""

from PIL import Image

from render.honk import pieces
from render.kit.cache import cached
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import CREAM, HONEY, INK, PAPER, SEATS, mixed
from render.kit.sprites import badge, lay, lettering, plate, stamp
from rules.contract import Seat
from rules.honk.components import Cards, Food
from rules.honk.model import Fed, Player, Took, View

RAIL, ROW = 40, 72
HAND, GEESE, EGGS, GOLDEN_EGGS = 100, 548, 922, 1014
"""Where each part of a mat begins."""
LIT = "#ffe49a"
"""A pale gold, on which yellow cards and golden eggs still show."""
_WOOD, _DARK_WOOD = "#a8713f", "#4a2f1b"
_CARD_WIDTH, _CARD_STEP, _PIECE_HEIGHT = 56, 88, 64
_GEESE_END, _GOOSE_WIDTHS, _GAP = 898, (92, 78, 66, 54), 6
_CARD_GAP, _APART = 4, 24
_CLEAR_GOOSE = 66
"""On a narrower tile, a phone shows too little of a goose to tell its species."""
_COUNT_SIZE = 54
_NUMERAL = 0.4
"""The room for a count, as a share of its goose's tile."""


def table_height(seats: int) -> int:
    return RAIL + seats * ROW + 2


def draw_table(canvas: Canvas, view: View, top: int, lit: tuple[Seat, ...]) -> None:
    """`lit` are the seats to pick out: the one to play, or the winners."""
    canvas.fill(_DARK_WOOD, (0, top, WIDTH, top + table_height(len(view.players))))
    canvas.put(_rail(view.geese_left), 0, top, "corner")
    for seat, player in enumerate(view.players):
        y = top + RAIL + seat * ROW + ROW // 2 + 1
        last = view.last if view.last and view.last.seat == seat else None
        canvas.put(_mat(seat, seat in lit), 0, y, "left")
        taken = last.cards if isinstance(last, Took) else ()
        fed = last.goose.species if isinstance(last, Fed) else None
        is_crowded = _goose_width(player, GEESE) < _CLEAR_GOOSE
        end = _draw_hand(canvas, player.hand, y, taken, closed_up=is_crowded)
        _draw_geese(canvas, player, min(end + _APART, GEESE), y, fed)
        _draw_eggs(canvas, player, y, INK if seat in lit else PAPER)


def _draw_hand(canvas: Canvas, hand: Cards, y: int, taken: Cards, *, closed_up: bool) -> int:
    """A stack for each food, and where the last one's place ends.

    Each food has its own place, so that hands are easy to compare, unless the geese need the room.
    """
    x = HAND
    for food in Food:
        width = 0
        if count := hand.count(food):
            canvas.put(stack := _cards(food, count), x, y, "left")
            width = stack.width + _CARD_GAP
            if food in taken:
                _mark_new(canvas, x, y)
        x += width if closed_up else _CARD_STEP
    return x


def _goose_width(player: Player, left: int) -> int:
    """The widest tiles with which a player's geese fit between there and the eggs."""
    counts = [count for count in player.collection if count]
    units = sum(1 if count == 1 else 1 + _NUMERAL for count in counts)
    room = _GEESE_END - left - _GAP * (len(counts) - 1)
    return next((w for w in _GOOSE_WIDTHS if w * units <= room), 0) or int(room / units) // 4 * 4


def _draw_geese(canvas: Canvas, player: Player, left: int, y: int, fed: int | None) -> None:
    """A tile for each species that the player has. They pass their usual place only if need be."""
    width = _goose_width(player, left)
    tiles = {kind: _geese(kind, n, width) for kind, n in enumerate(player.collection) if n}
    x = min(GEESE, _GEESE_END + _GAP - sum(tile.width + _GAP for tile in tiles.values()))
    for kind, tile in tiles.items():
        canvas.put(tile, x, y, "left")
        if kind == fed:
            _mark_new(canvas, x, y)
        x += tile.width + _GAP


def _draw_eggs(canvas: Canvas, player: Player, y: int, ink: str) -> None:
    """A count stands beside its egg, as a number on an egg is what that egg is worth."""
    canvas.put(pieces.egg(38), EGGS, y)
    canvas.write(str(player.eggs), EGGS + 22, y, _COUNT_SIZE, colour=ink, anchor="left", within=48)
    if player.golden_eggs:
        count, x = str(player.golden_eggs), GOLDEN_EGGS + 22
        canvas.put(pieces.golden_egg(38), GOLDEN_EGGS, y)
        canvas.write(count, x, y, _COUNT_SIZE, colour=ink, anchor="left", within=40)


def _mark_new(canvas: Canvas, left: float, y: int) -> None:
    canvas.put(pieces.art("new", 24), left + 6, y - _PIECE_HEIGHT / 2 + 6)


@cached.decal
def _cards(food: Food, count: int) -> Image.Image:
    """Several cards make a wider stack, which bears their number."""
    width = _CARD_WIDTH if count == 1 else _CARD_STEP - _CARD_GAP
    colour = pieces.FOOD_COLOURS[food]
    stack = plate(width, _PIECE_HEIGHT, colour, radius=10, edge=PAPER, edge_width=3).copy()
    stamp(stack, pieces.art(food, 50), _CARD_WIDTH / 2 - 2 * (count > 1), _PIECE_HEIGHT / 2)
    if count > 1:
        numeral = lettering(str(count), _COUNT_SIZE, INK if food is Food.YELLOW else PAPER)
        stamp(stack, numeral, width - 21, _PIECE_HEIGHT / 2)
    return stack


@cached.decal
def _geese(kind: int, count: int, width: int) -> Image.Image:
    size = width if count == 1 else int(width * (1 + _NUMERAL)), _PIECE_HEIGHT
    tile = plate(*size, pieces.PLUMAGES[kind].tint, radius=10).copy()
    head = pieces.head(kind, min(width - 4, 70) // 10 * 10)  # Each new size is slow to draw.
    lay(tile, head, ((width - head.width) // 2, _PIECE_HEIGHT - head.height))
    if count > 1:
        numeral = lettering(str(count), min(_COUNT_SIZE, width * 3 // 4))
        stamp(tile, numeral, (width + tile.width) / 2 - 4, _PIECE_HEIGHT / 2)
    lay(tile, plate(*size, "none", radius=10, edge_width=2))
    return tile


@cached.decal
def _rail(geese_left: int) -> Image.Image:
    """The table's edge, with a small goose for each that is still in the heap."""
    canvas = Canvas.blank(RAIL, _WOOD)
    canvas.fill(INK, (0, 0, WIDTH, 3))
    for index in range(geese_left):
        canvas.put(pieces.art("flock", 28), 1000 - 31 * index, RAIL / 2 + 1)
    canvas.write(str(geese_left), 1046, RAIL / 2 + 2, 42, colour=PAPER)
    return canvas.image


@cached.decal
def _mat(seat: Seat, lit: bool) -> Image.Image:
    """A mat is in a dark shade of its seat's colour. One that is lit is gold, and has an arrow."""
    canvas, middle = Canvas.blank(ROW, _DARK_WOOD), ROW / 2
    cloth = LIT if lit else mixed(SEATS[seat].colour, INK, 0.66)
    mat = plate(WIDTH - 8, ROW - 4, cloth, radius=16, edge=HONEY, edge_width=4 if lit else 0)
    canvas.put(mat, WIDTH / 2, middle)
    canvas.put(plate(68, ROW - 4, HONEY if lit else CREAM, radius=16), 4, middle, "left")
    canvas.put(badge(seat, 56), 38, middle)
    if lit:
        canvas.put(pieces.art("pointer", 24), 73, middle, "left")
    return canvas.image
