"""Two moves, one above the other, for a review."""

from PIL import Image

from render.honeypot.agents import MARGIN, ROW, draw_agent, draw_tabs
from render.honeypot.pieces import MANILA, art, card, card_back, den, draw_depth
from render.kit.canvas import WIDTH, Canvas
from render.kit.figures import signed
from render.kit.marks import BETTER, WORSE
from render.kit.palette import SAND
from render.kit.sprites import badge
from rules.contract import Seat
from rules.honeypot import scoring
from rules.honeypot.arranging import pairs
from rules.honeypot.model import DEPTHS, Dig, Keep, Move, Pair, Pass, Seal, Shred, Swipe, View

_STRIP, _DESK, _CARD, _COLUMN = 350, 72, 132, 304
_DEN_HEIGHT = 2 * _STRIP + _DESK + 12
_MIDDLE = 590


def two_moves(view: View, worse: Move, better: Move) -> Image.Image:
    """Below them is the collection that the cards would join."""
    seat = view.seat
    assert seat is not None
    owner = view.board.after(seat) if isinstance(better, Seal) else seat
    canvas = Canvas.blank(_DEN_HEIGHT + ROW + 2 * MARGIN, SAND, game=__package__)
    canvas.put(den(_DEN_HEIGHT, _DESK), 0, 0, "corner")
    for index, (move, mark) in enumerate(((worse, WORSE), (better, BETTER))):
        y = 6 + (index + 0.5) * _STRIP
        canvas.put(mark.frame(WIDTH - 20, _STRIP - 10, MANILA), WIDTH / 2, y)
        canvas.put(mark.sign(100), 82, y)
        _move(canvas, view, owner, move, y)
    draw_tabs(canvas, _DEN_HEIGHT)
    draw_agent(canvas, view.board, owner, _DEN_HEIGHT + MARGIN)
    return canvas.image


def _move(canvas: Canvas, view: View, owner: Seat, move: Move, y: float) -> None:
    board = view.board
    match move:
        case Seal():
            for depth, pair in enumerate(pairs(view.hand, move)):
                _pair(canvas, pair, depth, y)
                _points(canvas, owner, scoring.swing(board.agents, owner, pair), _x(depth), y)
        case Keep():
            folder = board.folders[-1]
            _pair(canvas, folder.shown[-1], folder.depth, y)
            points = scoring.swing(board.agents, owner, folder.shown[-1])
            _points(canvas, owner, points, _x(folder.depth), y)
        case Dig() | Swipe():
            depth = board.folders[-1].depth
            canvas.put(art("pick" if isinstance(move, Dig) else "token", 150), _x(depth), y)
            for below in DEPTHS[depth + 1 :]:
                _pair(canvas, None, below, y)
            if isinstance(move, Swipe):
                _points(canvas, owner, -scoring.TOKEN, _x(depth), y)
        case Pass():
            canvas.put(art("token", 150), _MIDDLE - 80, y)
            canvas.put(art("kept", 110), _MIDDLE + 80, y)
        case Shred():
            shredded = scoring.shreds(board.agents[owner])[move]
            canvas.put(art("shredder", 150), _x(0), y)
            canvas.put(card(shredded, _CARD), _MIDDLE, y - 16)
            points = sum(scoring.shred_changes(board.agents, owner, shredded))
            _points(canvas, owner, points, _MIDDLE, y)


def _x(depth: int) -> float:
    return _MIDDLE + (depth - 1) * _COLUMN


def _pair(canvas: Canvas, pair: Pair | None, depth: int, y: float) -> None:
    """None lies face down."""
    draw_depth(canvas, depth, _x(depth), y - 124, 42, within=200)
    for nth, side in enumerate((-1, 1)):
        face = card(pair[nth], _CARD) if pair else card_back(_CARD)
        canvas.put(face, _x(depth) + side * (_CARD / 2 + 3), y)


def _points(canvas: Canvas, seat: Seat, points: int, x: float, y: float) -> None:
    width = canvas.write(signed(points), x + 30, y + 126, 52)
    canvas.put(badge(seat, 48), x - width / 2 - 4, y + 126)
