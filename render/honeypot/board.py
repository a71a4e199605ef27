"""The public picture: the agents' den above, their collections below."""

from statistics import fmean

from PIL import Image, ImageOps

from render.honeypot.agents import MARGIN, ROW, draw_agent
from render.honeypot.labels import DEPTH_NAMES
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
    fan,
    tag,
)
from render.kit.cache import cached
from render.kit.canvas import WIDTH, Canvas
from render.kit.figures import signed
from render.kit.palette import ALARM, CREAM, HONEY, INK, PAPER, SAND
from render.kit.sprites import badge, crown, lettering, plate, stamp
from rules.contract import Seat
from rules.honeypot import scoring
from rules.honeypot.components import ROUNDS
from rules.honeypot.flow import bonus_leader
from rules.honeypot.model import DEPTHS, Board, Phase, View

SCENE, _DESK = 560, 84
_SMALL = 98
_FOLDER_LEFT, _FOLDER_TOP, _FOLDER_WIDTH = 212, 164, 700
_BONUS_X = 994
_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def draw_board(view: View) -> Image.Image:
    board = view.board
    canvas = Canvas.blank(SCENE + len(board.agents) * ROW + 2 * MARGIN, CREAM)
    if board.phase is Phase.OVER:
        lit = scoring.ranking(board.agents).winners
        _podium(canvas, board)
    elif board.phase is Phase.ARRANGE:
        lit = tuple(seat for seat, sealed in enumerate(view.sealed) if not sealed)
        canvas.put(den(SCENE, _DESK + 30), 0, 0, "corner")
        _arranging(canvas, view)
    else:
        lit = board.asked or (board.folders[-1].holder,)
        canvas.put(_open_folder(), 0, 0, "corner")
        _pairs(canvas, board)
        _holder(canvas, board)
    if board.phase is not Phase.OVER:
        _round(canvas, board)
        _bonus(canvas, board)
    for seat in range(len(board.agents)):
        draw_agent(canvas, board, seat, SCENE + MARGIN + seat * ROW, lit=seat in lit)
    return canvas.image


@cached
def _order(seats: tuple[Seat, ...], clockwise: bool, playing: Seat | None) -> Image.Image:
    """The direction, and the seats in turn order."""
    image = plate(74 + 84 * len(seats) - 16, 72, PAPER, edge_width=3).copy()
    turning = art("turning", 46)
    stamp(image, turning if clockwise else ImageOps.mirror(turning), 38, 36)
    for nth, seat in enumerate(seats):
        x = 102 + 84 * nth
        if seat == playing:
            stamp(image, plate(60, 60, HONEY, radius=16, edge_width=3), x, 36)
        stamp(image, badge(seat, 46), x, 36)
        if nth:
            stamp(image, lettering("›", 44), x - 42, 39)
    return image


@cached
def _counter(seat: Seat) -> Image.Image:
    """A seat's symbol on a pale disc, which keeps its shape clear against the wall or the desk."""
    image = plate(72, 72, PAPER, radius=36, edge_width=3).copy()
    stamp(image, badge(seat, 48), 36, 36)
    return image


def _round(canvas: Canvas, board: Board) -> None:
    canvas.put(tag(f"Round {board.round} of {ROUNDS}", size=46), 16, 52, "left")
    playing = None if board.phase is Phase.ARRANGE else board.folders[-1].receiver
    order = _order(tuple(board.turn_order()), board.clockwise, playing)
    canvas.put(order, _FOLDER_LEFT + _FOLDER_WIDTH, 52, "right")


def _bonus(canvas: Canvas, board: Board) -> None:
    leader = bonus_leader(board)
    canvas.put(plate(146, 360 if leader else 246, NIGHT, edge_width=3), _BONUS_X - 73, 16, "corner")
    canvas.write("Bonus", _BONUS_X, 48, 36, colour=PAPER)
    canvas.put(card(board.bonus, 120), _BONUS_X, 164)
    if leader:
        canvas.put(_counter(leader[0]), _BONUS_X, 290)
        canvas.write("so far", _BONUS_X, 346, colour=PAPER)


def _arranging(canvas: Canvas, view: View) -> None:
    """The agents in turn order, so that each folder goes to the right."""
    order = view.board.turn_order()
    # A few large bears keep to the left of the bonus card; many small ones fit beneath it.
    room, largest = (910, 250) if len(order) <= 4 else (WIDTH, 176)
    step = min(340, (room - 20) // len(order))
    size = min(step, largest)
    sealed = f"{sum(view.sealed)} of {len(order)} sealed"
    canvas.put(tag(sealed, MANILA, 46), 455, 148 if size > 176 else 180)
    edge = SCENE - _DESK - 30
    if room < WIDTH:
        canvas.put(art("pot", 136), _BONUS_X, SCENE - 88)
    for nth, seat in enumerate(order):
        x = room / 2 + (nth - (len(order) - 1) / 2) * step
        canvas.put(bear(seat, size), x, edge + 4 - size / 2)
        if view.sealed[seat]:
            canvas.put(art("folder", 126), x, edge + 52)
            canvas.put(art("wax", 58), x, edge + 66)
        else:
            canvas.put(fan((None,) * 3, 56), x, edge + 56)
        if nth:
            canvas.put(art("arrow", 40), x - step / 2, edge + 58)


@cached
def _open_folder() -> Image.Image:
    canvas = Canvas(den(SCENE, _DESK))
    flap = plate(200, 100, DARK_MANILA, edge_width=4)
    canvas.put(flap, _FOLDER_LEFT + 20, _FOLDER_TOP - 60, "corner")
    canvas.write("From", _FOLDER_LEFT + 42, _FOLDER_TOP - 28, 36, anchor="left")
    sheet = plate(_FOLDER_WIDTH, 378, MANILA, edge_width=4)
    canvas.put(sheet, _FOLDER_LEFT, _FOLDER_TOP, "corner")
    canvas.put(art("pot", 136), _BONUS_X, SCENE - 88)
    return canvas.image


def _pairs(canvas: Canvas, board: Board) -> None:
    """The pair last turned up is large. The others lie small, in their places."""
    folder = board.folders[-1]
    canvas.put(badge(folder.author, 46), _FOLDER_LEFT + 172, _FOLDER_TOP - 28)
    left, y = _FOLDER_LEFT + 6, _FOLDER_TOP + 164
    for depth in DEPTHS:
        width = 2 * LARGE + 20 if depth == folder.depth else 132
        x, left = left + width / 2, left + width
        for nth, side in enumerate((-1, 1)):
            if depth == folder.depth:
                canvas.put(card(folder.shown[depth][nth], LARGE), x + side * (LARGE / 2 + 4), y)
            elif depth < folder.depth:
                canvas.put(card(folder.shown[depth][nth], _SMALL), x, y + side * 73)
            else:
                canvas.put(card_back(_SMALL), x, y + side * 73)
        # Marks keep clear of the cards' corners, where their numbers and rubies are.
        label_y = _FOLDER_TOP + 340
        label_width = canvas.write(DEPTH_NAMES[depth], x, label_y)
        if depth < folder.depth:
            canvas.put(art("kept" if depth == folder.kept else "discarded", 44), x - 40, y - 16)
        elif depth == folder.depth and board.phase is not Phase.CHOOSE:
            canvas.put(art("kept", 52), x - label_width / 2 - 34, label_y)
        elif board.phase is Phase.OFFER:
            canvas.put(art("token", 60), x, y)


def _holder(canvas: Canvas, board: Board) -> None:
    """The agent with the folder, who thinks aloud."""
    folder, x = board.folders[-1], 108
    canvas.put(bear(folder.holder, 204), x, SCENE - _DESK - 98)
    canvas.put(_counter(folder.holder), x - 38 * (folder.swiper is not None), SCENE - 42)
    if folder.swiper is not None:
        canvas.put(art("token", 58), x + 38, SCENE - 42)
    canvas.put(art("bubble", 184), x, 196)
    if board.phase is Phase.CHOOSE:
        swing = scoring.swing(board.agents, folder.holder, folder.shown[-1])
        canvas.write(signed(swing), x, 166, 68, colour=ALARM if swing < 0 else INK)
        canvas.write("if kept", x, 220)
    else:
        shredding = board.phase is Phase.SHRED
        canvas.put(art("shredder" if shredding else "token", 66), x, 164)
        canvas.write("Shred!" if shredding else "Swipe?", x, 220)


def _podium(canvas: Canvas, board: Board) -> None:
    canvas.put(den(SCENE, 40), 0, 0, "corner")
    places = scoring.ranking(board.agents).places
    ranked = sorted(range(len(places)), key=places.__getitem__)
    step = min(270, (WIDTH - 24) // len(places))
    # The best stand in the middle.
    row = ranked[1::2][::-1] + ranked[::2]
    xs = {seat: WIDTH / 2 + (nth - (len(row) - 1) / 2) * step for nth, seat in enumerate(row)}
    beam = art("spotlight", WIDTH)
    y = SCENE - 40 - beam.height / 2
    canvas.put(beam, fmean(x for seat, x in xs.items() if places[seat] == 1), y)
    for seat, x in xs.items():
        won = places[seat] == 1
        height = 200 if won else 186 - 18 * places[seat]
        top = SCENE - 24 - height
        canvas.put(bear(seat, step), x, top + 4 - step / 2)
        block = plate(step - 8, height, HONEY if won else SAND, radius=14, edge_width=4)
        canvas.put(block, x, top + height / 2)
        canvas.put(badge(seat, 46), x - 46, top + 40)
        canvas.write(_PLACES[places[seat] - 1], x + 28, top + 40, 44)
        if won:
            canvas.put(art("pot", 110), x, top + 132)
            canvas.put(crown(step // 2), x, top - step * 1.04)
