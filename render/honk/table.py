"""Under the meadow: a mat for each seat, with the cards, geese and eggs that lie on it."""

from PIL import Image

from render.honk import pieces
from render.kit.cache import cached
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import CREAM, HONEY, INK, PAPER, SEATS, mixed
from render.kit.sprites import badge, lay, lettering, plate, stamp
from rules.contract import Seat
from rules.honk.components import HAND_LIMIT, Cards
from rules.honk.model import Fed, Player, Took, View

RAIL, ROW = 40, 72
HAND, GEESE, EGGS, GOLDEN_EGGS = 104, 468, 898, 1004
"""Where each part of a mat begins."""
LIT = "#ffe49a"
"""A pale gold, on which yellow cards and golden eggs still show."""
_WOOD, _DARK_WOOD = "#a8713f", "#4a2f1b"
_CARD_WIDTH, _CARD_STEP, _PIECE_HEIGHT = 46, 50, 60
_GEESE_ROOM, _GOOSE_WIDTHS, _GAP = 402, (72, 60, 48), 5
_COUNT_SIZE = 54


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
        ink = INK if seat in lit else PAPER
        _draw_hand(canvas, player.hand, y, ink, last.cards if isinstance(last, Took) else ())
        _draw_geese(canvas, player, y, last.goose.species if isinstance(last, Fed) else None)
        _draw_eggs(canvas, player, y, ink)


def _draw_hand(canvas: Canvas, hand: Cards, y: int, edge: str, taken: Cards) -> None:
    """A hand that is over the limit overlaps, to keep to its place."""
    step = _CARD_STEP * (HAND_LIMIT - 1) / (max(HAND_LIMIT, len(hand)) - 1)
    for index, card in enumerate(hand):
        sprite = pieces.food(card, _CARD_WIDTH, _PIECE_HEIGHT, edge)
        canvas.put(sprite, HAND + index * step, y, "left")
    for card in taken:
        if card in hand:
            _mark_new(canvas, HAND + hand.index(card) * step, y)


def _draw_geese(canvas: Canvas, player: Player, y: int, fed: int | None) -> None:
    """A tile for each species that the player has, as large as there is room for."""
    held = [(kind, count) for kind, count in enumerate(player.collection) if count]
    units = sum(_units(count) for _, count in held)
    room = _GEESE_ROOM - _GAP * (len(held) - 1)
    width = next((w for w in _GOOSE_WIDTHS if w * units <= room), None) or int(room / units)
    x = GEESE
    for kind, count in held:
        tile = _geese(kind, count, width)
        canvas.put(tile, x, y, "left")
        if kind == fed:
            _mark_new(canvas, x, y)
        x += tile.width + _GAP


def _draw_eggs(canvas: Canvas, player: Player, y: int, ink: str) -> None:
    """A count stands beside its egg, as a number on an egg is what that egg is worth."""
    canvas.put(pieces.egg(38), EGGS, y)
    canvas.write(str(player.eggs), EGGS + 22, y, _COUNT_SIZE, colour=ink, anchor="left", within=54)
    if player.golden_eggs:
        count, x = str(player.golden_eggs), GOLDEN_EGGS + 22
        canvas.put(pieces.golden_egg(38), GOLDEN_EGGS, y)
        canvas.write(count, x, y, _COUNT_SIZE, colour=ink, anchor="left", within=46)


def _mark_new(canvas: Canvas, left: float, y: int) -> None:
    canvas.put(pieces.art("new", 24), left + 6, y - _PIECE_HEIGHT / 2 + 6)


def _units(count: int) -> float:
    """How many tiles' width a species takes. More than one goose needs room for a numeral."""
    return 1 if count == 1 else 1.5


@cached.decal
def _geese(kind: int, count: int, width: int) -> Image.Image:
    size = int(width * _units(count)), _PIECE_HEIGHT
    tile = plate(*size, pieces.PLUMAGES[kind].tint, radius=10).copy()
    head = pieces.head(kind, width - 4)
    lay(tile, head, (2, _PIECE_HEIGHT - head.height))
    if count > 1:
        numeral = lettering(str(count), min(_COUNT_SIZE, width * 5 // 6), INK, PAPER)
        stamp(tile, numeral, (width + tile.width) / 2 - 3, _PIECE_HEIGHT / 2)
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
        canvas.put(pieces.art("pointer", 24), 76, middle, "left")
    return canvas.image
