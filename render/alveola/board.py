"""The whole table: the hive, the ring of piles, the powers and the players."""

from PIL import Image

from render.alveola import pieces
from render.alveola.comb import art, loose_tile
from render.alveola.labels import POWER_NAMES, ring_order
from render.alveola.scene import Scene
from render.kit.cache import cached
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import CREAM, FADED_INK, HONEY, INK, PAPER, SAND
from render.kit.sprites import badge, lettering, plate
from rules.alveola.choices import piles_in_reach
from rules.alveola.components import COST, Power
from rules.alveola.model import Board, Pile, Player, Step
from rules.alveola.ring import REACH
from rules.alveola.scoring import ranking, score, team_points
from rules.contract import Seat

_HEIGHT, _GAP = 1350, 12
_RING_HEIGHT = 196
_POWERS_HEIGHT, _PLAYER_HEIGHT, _TEAM_HEIGHT, _WINNER_HEIGHT = 56, 124, 46, 42
_NEAR_PILE, _FAR_PILE = 156, 58


def board_picture(board: Board) -> Image.Image:
    over, teams = board.turn.step is Step.OVER, len(board.teams) < len(board.players)
    canvas = Canvas.blank(_HEIGHT, CREAM)
    y = _HEIGHT - _GAP - _PLAYER_HEIGHT - _TEAM_HEIGHT * teams
    _players(canvas, board, y)
    if over:
        y -= _WINNER_HEIGHT
    else:
        y -= _GAP + _POWERS_HEIGHT
        canvas.put(_powers(board.powers), 0, y, "corner")
        y -= _GAP + _RING_HEIGHT
        _ring(canvas, board, y)
    scene = Scene.fitted(board.hive, y - _GAP, rulers=True)
    scene.show(board)
    canvas.put(scene.canvas.image, 0, 0, "corner")
    return canvas.image


def _ring(canvas: Canvas, board: Board, y: int) -> None:
    """The ring, cut open at the spoon. The three nearest piles are drawn large."""
    order, offered = ring_order(board), piles_in_reach(board, board.turn.power)
    canvas.put(_track(), 0, y, "corner")
    x = 72.0
    share = (WIDTH - 20 - x - REACH * (_NEAR_PILE + 6)) / max(1, len(order) - REACH)
    for number, pile in enumerate(order, 1):
        room = _NEAR_PILE + 6 if number <= REACH else min(share, _NEAR_PILE + 6)
        width = _NEAR_PILE if room >= _NEAR_PILE else _FAR_PILE
        card = _pile(board.piles[pile], number, width, pile in offered, pile == board.hornet_tile)
        canvas.put(card, x + room / 2, y + _RING_HEIGHT / 2)
        x += room


@cached
def _track() -> Image.Image:
    canvas = Canvas.blank(_RING_HEIGHT, CREAM)
    canvas.put(plate(WIDTH - 2 * _GAP, _RING_HEIGHT, SAND), _GAP, 0, "corner")
    canvas.put(art("spoon", 50), 44, _RING_HEIGHT / 2)
    return canvas.image


@cached
def _pile(pile: Pile, number: int, width: int, offered: bool, hornet_tile: bool) -> Image.Image:
    height = _RING_HEIGHT - 14
    canvas = Canvas(Image.new("RGB", (width, height), SAND), shared=False)
    if offered:
        canvas.put(plate(width, height, PAPER, radius=16), 0, 0, "corner")
    near = width == _NEAR_PILE
    x = 30 if near else width / 2
    if offered:
        canvas.put(pieces.tag(str(number), pin=True), x, 28)
    else:
        canvas.write(str(number), x, 26, colour=FADED_INK)
    if pile.top and near:
        canvas.put(loose_tile(pile.top, 56), width / 2, 106)
    elif pile.top:
        canvas.put(loose_tile(pile.top, 29, upright=True), width / 2, 84)
    if hornet_tile:
        canvas.put(pieces.hornet_tile(46), *((width - 28, 28) if near else (x, 147)))
    pip = 16 if near else 11
    for layer in range(pile.height):
        x = width / 2 + (layer - (pile.height - 1) / 2) * (pip + 2)
        canvas.put(plate(pip, 10, FADED_INK, radius=4), x, height - (10 if near else 6))
    return canvas.image


@cached
def _powers(powers: tuple[Power, ...]) -> Image.Image:
    canvas = Canvas.blank(_POWERS_HEIGHT, CREAM)
    width, y = (WIDTH - 4 * _GAP) // 3, _POWERS_HEIGHT / 2
    for index, power in enumerate(powers):
        x = _GAP + index * (width + _GAP)
        canvas.put(plate(width, _POWERS_HEIGHT, PAPER), x, 0, "corner")
        name = lettering(POWER_NAMES[power], 34)
        x += (width - name.width - 72) // 2
        canvas.write(str(COST[power]), x, y, anchor="left")
        canvas.put(pieces.flower(42), x + 43, y)
        canvas.put(name, x + 72, y, "left")
    return canvas.image


def _players(canvas: Canvas, board: Board, y: int) -> None:
    seats = [seat for team in board.teams for seat in team]
    width = (WIDTH - _GAP) // len(seats) - _GAP
    over = board.turn.step is Step.OVER
    lit = ranking(board).winners if over else (board.turn.seat,)
    for index, seat in enumerate(seats):
        points = score(board, seat).total
        card = _player(seat, board.players[seat], points, width, seat in lit)
        canvas.put(card, _GAP + index * (width + _GAP), y, "corner")
        if over and seat in lit:
            x = _GAP + index * (width + _GAP) + width / 2
            canvas.put(plate(170, 48, INK, radius=14), x, y - 20)
            canvas.write("Winner", x, y - 20, 38, colour=HONEY)
    for index, team in enumerate(team for team in board.teams if len(team) > 1):
        x, middle = WIDTH / 4 + index * WIDTH / 2, y + _PLAYER_HEIGHT + _TEAM_HEIGHT / 2 + 6
        canvas.put(plate(2 * width + _GAP, _TEAM_HEIGHT - 4, SAND), x + 3 - 6 * index, middle)
        canvas.write(f"Team total {team_points(board, team[0])}", x, middle)


@cached
def _player(seat: Seat, player: Player, points: int, width: int, lit: bool) -> Image.Image:
    canvas = Canvas(Image.new("RGB", (width, _PLAYER_HEIGHT), CREAM), shared=False)
    backing = plate(width, _PLAYER_HEIGHT, HONEY if lit else PAPER, edge_width=4 * lit)
    canvas.put(backing, 0, 0, "corner")
    total = lettering(str(points), 52)
    word = lettering("pt" if points == 1 else "pts", 34)
    x = (width - 60 - total.width - word.width - 6 - 50 * bool(player.queen)) / 2
    canvas.put(badge(seat, 52), x, 36, "left")
    canvas.put(total, x + 60, 36, "left")
    canvas.put(word, x + 64 + total.width, 42, "left")
    if player.queen:
        canvas.put(art("crown", 44), x + 70 + total.width + word.width, 36, "left")
    stores = (
        (pieces.flyer(seat, 46), player.supply),
        (art("honey", 36), player.honey),
        (pieces.flower(38), player.flowers),
    )
    row = [(icon, lettering(str(count), 34)) for icon, count in stores]
    spare = (width - sum(icon.width + count.width for icon, count in row)) / 4
    x = spare
    for icon, count in row:
        canvas.put(icon, x, 92, "left")
        canvas.put(count, x + icon.width, 93, "left")
        x += icon.width + count.width + spare
    return canvas.image
