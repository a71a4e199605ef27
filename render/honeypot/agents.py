"""One plate for each agent: sets, rubies, tokens, the Bees and the score."""

from collections.abc import Collection, Sequence

from PIL import Image

from render.honeypot import labels
from render.honeypot.labels import Suit, index_of, suit_of
from render.honeypot.pieces import art, bear
from render.kit.cache import cached
from render.kit.canvas import WIDTH, Canvas
from render.kit.figures import figure
from render.kit.palette import CREAM, HONEY, INK, PAPER, SAND
from render.kit.sprites import badge, lettering, plate, silhouette, stamp
from rules.contract import Seat
from rules.honeypot import scoring
from rules.honeypot.components import Card
from rules.honeypot.model import Board

ROW = 130
MARGIN = 5
_LEFT, _SPAN, _GAP = 166, 772, 6
_PILL, _ICON, _BEES_PILL = 52, 44, 124
_LISTED = (labels.GOOD, labels.BAD, labels.DISGUISE)
_COUNTED = (labels.CODEBOOK, labels.BERRY, labels.HONEYDIPPER, labels.HONEYCOMB)


@cached
def _empty_row(seat: Seat, lit: bool) -> Image.Image:
    canvas = Canvas.blank(ROW, CREAM)
    fill, edge = (HONEY, INK) if lit else (PAPER, SAND)
    canvas.put(plate(WIDTH - 20, ROW - 6, fill, edge=edge, edge_width=3), WIDTH / 2, ROW / 2)
    canvas.put(bear(seat, 118), 102, ROW / 2 + 1)
    canvas.put(badge(seat, 50), 42, ROW - 36)
    return canvas.image


@cached
def _pill(icon: str, tint: str, marks: tuple[str, ...], width: int, new: bool) -> Image.Image:
    """An icon with a count or a run of indexes. With no marks it is an empty place."""
    fill = tint if marks else "#f6eedb"
    image = plate(width, _PILL, fill, radius=16, edge_width=5 if new else 0).copy()
    symbol = art(icon, _ICON)
    if not marks:
        symbol = silhouette(symbol, SAND)
    stamp(image, symbol, 8 + _ICON / 2, _PILL / 2)
    room = width - _ICON - 18
    step = min(31, room / max(1, len(marks)))
    centred = len(marks) == 1 and width <= _BEES_PILL
    for nth, mark in enumerate(marks):
        x = 10 + _ICON + (room / 2 if centred else step * (nth + 0.5) + 4)
        stamp(image, lettering(mark, 38 if step > 24 else 34), x, _PILL / 2)
    return image


def _listed_sets(canvas: Canvas, cards: Sequence[Card], new: Collection[Suit], y: int) -> None:
    """Intel and Disguises, card by card. A long run borrows room from the others."""
    runs = [tuple(index_of(c) for c in cards if suit_of(c) is suit) for suit in _LISTED]
    if sum(map(len, runs)) > 24:
        runs = [run if len(run) <= 8 else tuple(f"×{len(run)}") for run in runs]
    crowded = max(map(len, runs)) > 7
    shares = [max(1, len(run)) if crowded else 1 for run in runs]
    fixed = _ICON + 22
    room = _SPAN - len(runs) * fixed - (len(runs) - 1) * _GAP
    x = _LEFT
    for suit, run, share in zip(_LISTED, runs, shares, strict=True):
        width = fixed + room * share // sum(shares)
        canvas.put(_pill(suit.art, suit.tint, run, width, suit in new), x, y, "left")
        x += width + _GAP


def draw_agent(canvas: Canvas, board: Board, seat: Seat, top: int, *, lit: bool = False) -> None:
    """What the agent's latest haul added to is edged in ink."""
    agent = board.agents[seat]
    haul = [card for haul in board.hauls if haul.seat == seat for card in haul.cards]
    new = {suit_of(card) for card in haul} | {labels.RUBIES for card in haul if card.rubies}
    canvas.put(_empty_row(seat, lit), 0, top, "corner")
    _listed_sets(canvas, agent.collection, new, top + 37)

    suits = [suit_of(card) for card in agent.collection]
    counts = [(suit, suit.art, suit.tint, suits.count(suit)) for suit in _COUNTED]
    counts.append((labels.RUBIES, "ruby", labels.RUBIES.tint, scoring.rubies(agent.collection)))
    counts.append((labels.SPARE_KEY, "token", "#d5ebe8", agent.tokens))
    width = (_SPAN - _BEES_PILL) // len(counts)
    for nth, (suit, icon, tint, count) in enumerate(counts):
        pill = _pill(icon, tint, (str(count),) if count else (), width - _GAP, suit in new)
        canvas.put(pill, _LEFT + nth * width, top + 93, "left")
    sting = (figure(scoring.BEES),) if agent.stung else ()
    bees = _pill("bees", "#ff9a78", sting, _BEES_PILL, agent.stung and labels.BEES in new)
    canvas.put(bees, _LEFT + len(counts) * width, top + 93, "left")
    canvas.write(figure(scoring.totals(board.agents)[seat]), 1003, top + ROW / 2, 62)
