"""The whole table: the hive, the ring of piles, the powers and the players."""

from PIL import Image

from render.alveola import pieces
from render.alveola.comb import art
from render.alveola.labels import POWER_NAMES
from render.alveola.ring import THICKNESS, draw_ring
from render.alveola.scene import Scene, fits_better
from render.kit.cache import cached
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import CREAM, HONEY, INK, PAPER, SAND
from render.kit.sprites import badge, crown, lettering, plate
from rules.alveola.components import COST, Power
from rules.alveola.model import Board, Player, Step
from rules.alveola.scoring import ranking, score, team_points
from rules.contract import Seat

_HEIGHT, _GAP = 1350, 12
_POWERS_HEIGHT, _PLAYER_HEIGHT, _TEAM_HEIGHT, _WINNER_HEIGHT = 56, 124, 46, 42


def board_picture(board: Board) -> Image.Image:
    over, teams = board.turn.step is Step.OVER, len(board.teams) < len(board.players)
    canvas = Canvas.blank(_HEIGHT, CREAM)
    y = _HEIGHT - _GAP - _PLAYER_HEIGHT - _TEAM_HEIGHT * teams
    _players(canvas, board, y)
    if over:
        size = WIDTH, y - _WINNER_HEIGHT - _GAP
    else:
        y -= _GAP + _POWERS_HEIGHT
        canvas.put(_powers(board.powers), 0, y, "corner")
        above, beside = (WIDTH, y - THICKNESS - 2 * _GAP), (WIDTH - THICKNESS - 2 * _GAP, y - _GAP)
        # Beside a tall hive, the ring takes grass that is spare.
        if fits_better(board.hive, beside, above, rulers=True):
            size = beside
            draw_ring(canvas, board, beside[0] + _GAP, _GAP, y - 2 * _GAP, tall=True)
        else:
            size = above
            draw_ring(canvas, board, _GAP, above[1] + _GAP, WIDTH - 2 * _GAP, tall=False)
    scene = Scene.fitted(board.hive, size, rulers=True)
    scene.show(board)
    canvas.put(scene.canvas.image, 0, 0, "corner")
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
        canvas.put(crown(44), x + 70 + total.width + word.width, 36, "left")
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
