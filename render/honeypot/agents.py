"""The ledger: a row for each agent, under a line of tabs that head its columns.

Cards that differ by a number or letter are drawn as cards. All else is a count in its column.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from math import ceil

from PIL import Image

from render.honeypot import labels
from render.honeypot.labels import index_of, suit_of
from render.honeypot.pieces import art, bear
from render.kit.cache import cached
from render.kit.canvas import SMALLEST_TEXT, WIDTH, Canvas
from render.kit.figures import figure
from render.kit.palette import FADED_INK, INK, PAPER, SAND
from render.kit.sprites import badge, clear, crown, disc, lay, lettering, plate, stamp
from rules.contract import Seat
from rules.honeypot import scoring
from rules.honeypot.components import Card, Kind
from rules.honeypot.model import Board

ROW = 90
MARGIN = 5
"""The space above the first row and below the last."""
_CARDS_LEFT, _COLUMNS_LEFT, _COLUMN = 138, 604, 60
_WIDEST, _NARROWEST, _TALL, _SHORT, _GAP = 52, 34, 78, 40, 8
_TAB, _BEES = 64, 72
_LIT, _BOMB = "#fbd25f", "#4a4452"
_LISTED = (labels.GOOD, labels.BAD, labels.DISGUISE)
_COUNTED = (labels.CODEBOOK, labels.BERRY, labels.HONEYDIPPER, labels.HONEYCOMB)
_TABS = (*((suit.art, suit.tint) for suit in (*_COUNTED, labels.RUBIES)), ("token", "#d5ebe8"))
_SCORE_LEFT = _COLUMNS_LEFT + len(_TABS) * _COLUMN


@cached.decal
def _tabs() -> Image.Image:
    image = clear((WIDTH - _COLUMNS_LEFT + 1, _TAB + MARGIN))
    for nth, (icon, tint) in enumerate(_TABS):
        lay(image, plate(_COLUMN + 2, 2 * _TAB, tint, radius=16, edge_width=2), (nth * _COLUMN, 0))
        stamp(image, art(icon, 52), 1 + (nth + 0.5) * _COLUMN, _TAB / 2 + 3)
    left, width = len(_TABS) * _COLUMN, WIDTH - _SCORE_LEFT
    lay(image, plate(width + 1, 2 * _TAB, PAPER, radius=16, edge_width=2), (left, 0))
    stamp(image, crown(60), left + width / 2, _TAB / 2 + 3)
    return image


def draw_tabs(canvas: Canvas, top: int) -> None:
    """The heads of the columns. They stand up from `top`, where the ledger's margin begins."""
    canvas.put(_tabs(), _COLUMNS_LEFT - 1, top - _TAB, "corner")


@cached.decal
def _empty_row(seat: Seat, lit: bool) -> Image.Image:
    canvas = Canvas.blank(ROW, _LIT if lit else PAPER)
    for nth, (_, tint) in enumerate(_TABS):
        left = _COLUMNS_LEFT + nth * _COLUMN
        canvas.fill(tint, (left, 0, left + _COLUMN, ROW))
    canvas.put(bear(seat, 88), 88, ROW - 44)
    canvas.put(badge(seat, 50), 32, ROW / 2)
    for top in (0, ROW - 2):
        canvas.fill(INK if lit else SAND, (0, top, WIDTH, top + 2))
    return canvas.image


@cached.decal
def _small_card(kind: Kind, width: int, height: int, new: bool) -> Image.Image:
    face = Card(kind)
    suit = suit_of(face)
    # A short card has no room for the bomb, and colour alone must not tell Bad Intel from Good.
    fill, ink = (_BOMB, suit.tint) if height == _SHORT and suit is labels.BAD else (suit.tint, INK)
    image = plate(width, height, fill, radius=8, edge_width=6 if new else 2).copy()
    stamp(image, lettering(index_of(face), SMALLEST_TEXT, ink), width / 2, min(23, height / 2))
    if height == _TALL:
        stamp(image, art(suit.art, min(34, width - 6)), width / 2, 56)
    return image


def _cards(canvas: Canvas, held: Sequence[Card], haul: Sequence[Card], room: int, y: float) -> None:
    """Side by side, narrower as they grow many, and in two lines if even that will not do."""
    runs = [[card.kind for card in held if suit_of(card) is suit] for suit in _LISTED]
    kinds, room = [kind for run in runs for kind in run], room - 2 * _GAP
    if not kinds:
        return
    lines = 1 if len(kinds) * _NARROWEST <= room else 2
    across = ceil(len(kinds) / lines)
    width, height = min(_WIDEST, room // across), _TALL if lines == 1 else _SHORT
    new = Counter(card.kind for card in haul)
    for line in range(lines):
        x, middle = _CARDS_LEFT, y + (line - (lines - 1) / 2) * (height + 2)
        for _, run in groupby(kinds[line * across :][:across], lambda kind: suit_of(Card(kind))):
            for kind in run:
                canvas.put(_small_card(kind, width, height, new[kind] > 0), x, middle, "left")
                new[kind] -= 1
                x += width
            x += _GAP


def draw_agent(canvas: Canvas, board: Board, seat: Seat, top: int, *, lit: bool = False) -> None:
    """What the agent's latest haul added is edged in ink."""
    agent, y = board.agents[seat], top + ROW / 2
    haul = [card for haul in board.hauls if haul.seat == seat for card in haul.cards]
    new = {suit_of(card) for card in haul} | {labels.RUBIES for card in haul if card.rubies}
    canvas.put(_empty_row(seat, lit), 0, top, "corner")
    _cards(canvas, agent.collection, haul, _COLUMNS_LEFT - _CARDS_LEFT - 4 - _BEES * agent.stung, y)
    if agent.stung:
        x, edge = _COLUMNS_LEFT - 4 - _BEES / 2, 6 if labels.BEES in new else 2
        canvas.put(disc(_BEES, labels.BEES.tint, edge), x, y)
        canvas.put(art("bees", 60), x, y - 2)

    suits = [suit_of(card) for card in agent.collection]
    counts = {suit: suits.count(suit) for suit in _COUNTED}
    counts |= {labels.RUBIES: scoring.rubies(agent.collection), labels.SPARE_KEY: agent.tokens}
    for nth, (suit, count) in enumerate(counts.items()):
        x = _COLUMNS_LEFT + (nth + 0.5) * _COLUMN
        if count and suit in new:
            canvas.put(disc(_COLUMN, PAPER, 5), x, y)
        if count:
            canvas.write(str(count), x, y, 46 if count < 10 else SMALLEST_TEXT)
        else:  # A dash keeps the eye in its column.
            canvas.put(plate(16, 5, FADED_INK, radius=2), x, y)
    canvas.write(figure(scoring.totals(board.agents)[seat]), (_SCORE_LEFT + WIDTH) / 2, y, 60)
