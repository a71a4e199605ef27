"""The public picture: the agents' den above, their collections below."""

from collections.abc import Sequence
from statistics import fmean

from PIL import Image, ImageOps

from locales import _, pgettext
from render.honeypot.agents import MARGIN, ROW, draw_agent, draw_tabs
from render.honeypot.pieces import (
    DARK_MANILA,
    LARGE,
    MANILA,
    NIGHT,
    art,
    bear,
    card,
    card_back,
    den,
    depth_sign,
    draw_depth,
    fan,
    tag,
)
from render.kit.cache import cached
from render.kit.canvas import SMALLEST_TEXT, WIDTH, Canvas
from render.kit.figures import signed
from render.kit.palette import ALARM, HONEY, INK, PAPER, SAND
from render.kit.sprites import badge, crown, disc, fitting, lettering, plate, stamp
from rules.contract import Outcome, Seat
from rules.honeypot import scoring
from rules.honeypot.components import ROUNDS, Card
from rules.honeypot.flow import bonus_leader
from rules.honeypot.model import DEPTHS, Board, Phase, View

DEN_HEIGHT, _DESK = 560, 72
_EDGE = DEN_HEIGHT - _DESK
_SMALL = 100
_FOLDER_LEFT, _FOLDER_TOP, _FOLDER_WIDTH, _FOLDER_HEIGHT = 206, 136, 640, 356
_BONUS_LEFT, _BONUS_WIDTH = 854, 218
_BEAR_X = 103
_LEDGE = "#94541f"


def draw(view: View) -> Image.Image:
    """The board of a game under way."""
    board = view.board
    canvas = _blank(board)
    if board.phase is Phase.ARRANGE:
        lit = tuple(seat for seat, sealed in enumerate(view.sealed) if not sealed)
        canvas.put(den(DEN_HEIGHT, _DESK), 0, 0, "corner")
        _arranging(canvas, view)
    else:
        lit = board.asked or (board.folders[-1].holder,)
        canvas.put(_open_folder(pgettext("folder", "From")), 0, 0, "corner")
        _pairs(canvas, board)
        _deciders(canvas, lit)
        _thought(canvas, board)
    _round(canvas, board)
    _bonus(canvas, board)
    _ledger(canvas, board, lit)
    return canvas.image


def draw_final(view: View, outcome: Outcome) -> Image.Image:
    canvas = _blank(view.board)
    _podium(canvas, outcome)
    _ledger(canvas, view.board, outcome.winners)
    return canvas.image


def height(board: Board) -> int:
    return DEN_HEIGHT + len(board.agents) * ROW + 2 * MARGIN


def _blank(board: Board) -> Canvas:
    return Canvas.blank(height(board), SAND, game=__package__)


def _ledger(canvas: Canvas, board: Board, lit: Sequence[Seat]) -> None:
    draw_tabs(canvas, DEN_HEIGHT)
    for seat in range(len(board.agents)):
        draw_agent(canvas, board, seat, DEN_HEIGHT + MARGIN + seat * ROW, lit=seat in lit)


@cached.decal
def _order(seats: tuple[Seat, ...], clockwise: bool, playing: Seat | None) -> Image.Image:
    """The direction, and the seats in turn order."""
    image = plate(56 + 80 * len(seats), 66, PAPER, edge_width=3).copy()
    turning = art("turning", 46)
    stamp(image, turning if clockwise else ImageOps.mirror(turning), 36, 33)
    for nth, seat in enumerate(seats):
        x = 98 + 80 * nth
        if seat == playing:
            stamp(image, plate(58, 58, HONEY, radius=16, edge_width=4), x, 33)
        stamp(image, badge(seat, 44), x, 33)
        if nth:
            stamp(image, lettering("›", 44), x - 40, 36)
    return image


@cached.decal
def _counter(seat: Seat) -> Image.Image:
    """A seat's symbol on a pale disc, which keeps its shape clear against the wall or the desk."""
    image = disc(66, PAPER, 3).copy()
    stamp(image, badge(seat, 44), 33, 33)
    return image


def _round(canvas: Canvas, board: Board) -> None:
    canvas.put(
        tag(_("Round {round}/{rounds}", round=board.round, rounds=ROUNDS), size=44, within=294),
        8,
        41,
        "left",
    )
    playing = None if board.phase is Phase.ARRANGE else board.folders[-1].receiver
    order = _order(tuple(board.turn_order()), board.clockwise, playing)
    canvas.put(order, _FOLDER_LEFT + _FOLDER_WIDTH, 41, "right")


@cached.decal
def _bonus_case(prize: Card, title: str, caption: str) -> Image.Image:
    image, x, room = plate(_BONUS_WIDTH, 472, NIGHT, edge_width=3).copy(), _BONUS_WIDTH / 2, 204
    stamp(image, lettering(title, fitting(title, 44, room), HONEY), x, 36)
    stamp(image, card(prize, 136), x, 166)
    for nth, line in enumerate(caption.splitlines()):
        stamp(image, lettering(line, fitting(line, SMALLEST_TEXT, room), PAPER), x, 298 + 42 * nth)
    return image


def _bonus(canvas: Canvas, board: Board) -> None:
    """The prize, who would win it now, and the depth that it takes to match them."""
    canvas.put(_bonus_case(board.bonus, _("Bonus"), _("Deepest\ndigger")), _BONUS_LEFT, 8, "corner")
    x, y, leader = _BONUS_LEFT + _BONUS_WIDTH / 2, 422, bonus_leader(board)
    if leader is None:
        canvas.put(art("pick", 80), x, y)
        return
    deepest = max(folder.kept for folder in board.opened() if folder.kept is not None)
    canvas.put(plate(182, 80, MANILA, edge_width=3), x, y)
    canvas.put(_counter(leader[0]), x - 44, y)
    canvas.put(depth_sign(deepest, 70), x + 40, y)


def _arranging(canvas: Canvas, view: View) -> None:
    """The agents in turn order, so that each folder goes to the right."""
    order, middle = view.board.turn_order(), _BONUS_LEFT / 2
    step = min(340, (_BONUS_LEFT - 12) // len(order))
    size = min(step + 24, 250)
    sealed = _("{count} of {total} sealed", count=sum(view.sealed), total=len(order))
    canvas.put(tag(sealed, MANILA, 46, within=_BONUS_LEFT), middle, 130 if size > 200 else 180)
    xs = [middle + (nth - (len(order) - 1) / 2) * step for nth in range(len(order))]
    # The desk holds the ledger's tabs, so the folders lie on a ledge above it.
    ledge = _EDGE - 74
    for seat, x in zip(order, xs, strict=True):
        canvas.put(bear(seat, size), x, ledge + 4 - size / 2)
    canvas.put(plate(_BONUS_LEFT - 16, 78, _LEDGE, edge_width=4), middle, ledge + 39)
    for seat, x in zip(order, xs, strict=True):
        if view.sealed[seat]:
            canvas.put(art("folder", 104), x, ledge + 30)
            canvas.put(art("wax", 52), x, ledge + 42)
        else:
            canvas.put(fan((None,) * 3, 46), x, ledge + 34)
    for x in xs[1:]:
        canvas.put(art("arrow", min(56, step - 106)), x - step / 2, ledge + 40)


@cached.decal
def _open_folder(word: str) -> Image.Image:
    canvas = Canvas(den(DEN_HEIGHT, _DESK).image)
    flap = plate(220, 100, DARK_MANILA, edge_width=4)
    canvas.put(flap, _FOLDER_LEFT + 20, _FOLDER_TOP - 56, "corner")
    canvas.write(word, _FOLDER_LEFT + 166, _FOLDER_TOP - 26, anchor="right", within=130)
    sheet = plate(_FOLDER_WIDTH, _FOLDER_HEIGHT, MANILA, edge_width=4)
    canvas.put(sheet, _FOLDER_LEFT, _FOLDER_TOP, "corner")
    return canvas.image


def _pairs(canvas: Canvas, board: Board) -> None:
    """The pair last turned up is large. The others lie small, in their places."""
    folder = board.folders[-1]
    canvas.put(badge(folder.author, 46), _FOLDER_LEFT + 200, _FOLDER_TOP - 26)
    left, y = _FOLDER_LEFT + 4, _FOLDER_TOP + 154
    for depth in DEPTHS:
        width = 2 * LARGE + 20 if depth == folder.depth else _SMALL + 16
        x, left = left + width / 2, left + width
        for nth, side in enumerate((-1, 1)):
            if depth == folder.depth:
                canvas.put(card(folder.shown[depth][nth], LARGE), x + side * (LARGE / 2 + 3), y)
            elif depth < folder.depth:
                canvas.put(card(folder.shown[depth][nth], _SMALL), x, y + side * 72)
            else:
                canvas.put(card_back(_SMALL), x, y + side * 72)
        if depth > folder.depth and board.phase is Phase.OFFER:
            canvas.put(art("token", 64), x, y)
        _caption(canvas, board, depth, x)


def _caption(canvas: Canvas, board: Board, depth: int, x: float) -> None:
    """Under a pair: its depth while it is in play, and then what became of it."""
    folder, y = board.folders[-1], _FOLDER_TOP + _FOLDER_HEIGHT - 31
    if depth == folder.kept or (depth == folder.depth and board.phase is Phase.SHRED):
        canvas.put(art("kept", 50), x - 26, y)
        canvas.put(badge(folder.receiver if depth == folder.kept else folder.holder, 48), x + 27, y)
    elif depth < folder.depth:
        canvas.put(art("discarded", 50), x, y)
    elif depth == folder.depth:
        draw_depth(canvas, depth, x, y, 42, within=300)
    else:
        canvas.put(depth_sign(depth), x, y)


def _deciders(canvas: Canvas, seats: Sequence[Seat]) -> None:
    """Whoever must decide. Several stand in a huddle, the first claim in front."""
    if len(seats) == 1:
        canvas.put(bear(seats[0], 204), _BEAR_X, _EDGE - 98)
    else:
        for nth, seat in reversed(list(enumerate(seats))):
            canvas.put(bear(seat, 112), 54 + 98 * (nth % 2), _EDGE - 52 - 62 * (nth // 2))
    for nth, seat in enumerate(seats):
        canvas.put(_counter(seat), _BEAR_X if len(seats) == 1 else 44 + 72 * nth, DEN_HEIGHT - 34)


def _thought(canvas: Canvas, board: Board) -> None:
    folder, x, room = board.folders[-1], _BEAR_X, 180
    canvas.put(art("bubble", 194), x, 190)
    if board.phase is Phase.CHOOSE:
        swing = scoring.swing(board.agents, folder.holder, folder.shown[-1])
        canvas.write(signed(swing), x, 158, 72, colour=ALARM if swing < 0 else INK)
        canvas.write(_("if kept"), x, 216, within=room)
    else:
        shredding = board.phase is Phase.SHRED
        canvas.put(art("shredder" if shredding else "token", 70), x, 154)
        canvas.write(_("Shred!") if shredding else _("Swipe?"), x, 216, within=room)
    if folder.swiper is not None:
        canvas.put(art("token", 60), x + 68, DEN_HEIGHT - 34)


def _podium(canvas: Canvas, outcome: Outcome) -> None:
    """Where nobody has won, the blocks are level and have no numbers."""
    canvas.put(den(DEN_HEIGHT, _DESK), 0, 0, "corner")
    ranked, winners = outcome.best_first, outcome.winners
    step = min(240, (WIDTH - 24) // len(ranked))
    # The best stand in the middle.
    row = ranked[1::2][::-1] + ranked[::2] if winners else ranked
    xs = {seat: WIDTH / 2 + (nth - (len(row) - 1) / 2) * step for nth, seat in enumerate(row)}
    if winners:
        beam = art("spotlight", WIDTH)
        canvas.put(beam, fmean(xs[seat] for seat in winners), _EDGE - beam.height / 2)
    for seat, x in xs.items():
        won, place = seat in winners, outcome.places[seat]
        height = 186 if won else 172 - 16 * min(place, len(ranked)) if winners else 100
        top = _EDGE + 4 - height
        canvas.put(bear(seat, step), x, top + 4 - step / 2)
        block = plate(step - 8, height, HONEY if won else SAND, radius=14, edge_width=4)
        canvas.put(block, x, top + height / 2)
        canvas.put(badge(seat, 50), x - 30 if winners else x, top + 39)
        if winners:
            canvas.write(str(place), x + 30, top + 39, 58)
        if won:
            canvas.put(art("pot", 100), x, top + 124)
            canvas.put(crown(step // 2), x, top - step * 1.04)
