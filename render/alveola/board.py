"""The whole table: the hive, the tiles on offer, the powers and the players."""

from PIL import Image

from locales import _, ngettext
from render.alveola import pieces, tray
from render.alveola.comb import art
from render.alveola.labels import power_name
from render.alveola.meadow import SHADE
from render.alveola.window import Window, fits_better
from render.kit.cache import cached
from render.kit.canvas import SMALLEST_TEXT, TALLEST, WIDTH, Canvas
from render.kit.palette import HONEY, INK, PAPER
from render.kit.sprites import badge, crown, fitting, lettering, plate
from rules.alveola.components import COST
from rules.alveola.model import Board, View
from rules.alveola.scoring import score, team_points
from rules.contract import Outcome, Seat

_GAP = 8
_POWER, _TEAM = "#173a29", "#7d4a25"
_POWERS_HEIGHT, _PLAYER_HEIGHT, _TEAM_HEIGHT, _WINNER_HEIGHT = 48, 104, 48, 44


def draw(view: View) -> Image.Image:
    """The board of a game under way."""
    window = lay_out(view.board)
    window.show(view.board)
    return window.canvas.image


def lay_out(board: Board) -> Window:
    """All of that board but the hive, which is left to be shown in the window that is returned."""
    canvas, players = Canvas.blank(TALLEST, SHADE, game=__package__), _players_top(board)
    powers, (near, far) = players - _GAP - _POWERS_HEIGHT, tray.shown_piles(board)
    foot = powers - (tray.SHELF + _GAP) * bool(far)
    above, beside = (
        (WIDTH, foot - tray.HIGH - 2 * _GAP),
        (WIDTH - tray.WIDE - 2 * _GAP, foot - _GAP),
    )
    is_wide = fits_better(board.hive, above, beside)
    window = Window.fitted(board.hive, above if is_wide else beside, rulers=True, on=canvas)
    if is_wide:
        tray.draw_tray(canvas, board, near, (_GAP, above[1] + _GAP), WIDTH - _GAP, tall=False)
    else:
        tray.draw_tray(canvas, board, near, (beside[0] + _GAP, _GAP), foot - _GAP, tall=True)
    if far:
        tray.draw_shelf(canvas, board, far, foot, WIDTH)
    prices = tuple((COST[power], power_name(power)) for power in board.powers)
    canvas.put(_powers(prices), 0, powers, "corner")
    _players(canvas, board, players, None)
    return window


def draw_final(view: View, outcome: Outcome) -> Image.Image:
    """The hive, over the players from best to worst."""
    board = view.board
    canvas, y = Canvas.blank(TALLEST, SHADE, game=__package__), _players_top(board)
    Window.fitted(board.hive, (WIDTH, y - _WINNER_HEIGHT - _GAP), rulers=True, on=canvas).show(
        board
    )
    _players(canvas, board, y, outcome)
    return canvas.image


def _players_top(board: Board) -> int:
    has_teams = len(board.teams) < len(board.players)
    return TALLEST - _GAP - _PLAYER_HEIGHT - _TEAM_HEIGHT * has_teams


@cached.decal
def _powers(powers: tuple[tuple[int, str], ...]) -> Image.Image:
    """Each one's cost and name. A long name borrows room from a short one."""
    canvas, y, price = Canvas.blank(_POWERS_HEIGHT, SHADE), _POWERS_HEIGHT / 2, 68
    room = WIDTH - _GAP - 3 * (price + 2 * _GAP)
    size = fitting("".join(name for _cost, name in powers[:3]), SMALLEST_TEXT, room - 12)
    names = [lettering(name, size, PAPER) for _cost, name in powers[:3]]
    x, spare = _GAP, (room - sum(name.width for name in names)) // 3 + _GAP
    for (cost, _name), name in zip(powers, names, strict=False):
        canvas.put(plate(price + name.width + spare, _POWERS_HEIGHT, _POWER), x, 0, "corner")
        canvas.write(str(cost), x + spare // 2, y, colour=PAPER, anchor="left")
        canvas.put(pieces.flower(38), x + spare // 2 + 43, y)
        canvas.put(name, x + spare // 2 + price, y, "left")
        x += price + name.width + spare + _GAP
    return canvas.image


def _players(canvas: Canvas, board: Board, y: int, outcome: Outcome | None) -> None:
    """Partners share a frame, with their total at its foot. The mover or winners are lit."""
    lit = outcome.winners if outcome else (board.turn.seat,)
    teams = [[*team] for team in board.teams]
    if outcome:
        teams = [[seat for seat in outcome.best_first if seat in team] for team in teams]
        teams.sort(key=lambda team: outcome.places[team[0]])
    span = (WIDTH - _GAP) // len(teams) - _GAP
    for index, team in enumerate(teams):
        x, rim = _GAP + index * (span + _GAP), 6 if len(team) > 1 else 0
        if rim:
            canvas.put(plate(span, _PLAYER_HEIGHT + _TEAM_HEIGHT, _TEAM, radius=24), x, y, "corner")
            total = _("Team: {points}", points=team_points(board, team[0]))
            foot = y + _PLAYER_HEIGHT + _TEAM_HEIGHT / 2 + 2
            canvas.write(total, x + span / 2, foot, 40, colour=PAPER, within=span)
        width = (span - rim) // len(team) - rim
        for place, seat in enumerate(team):
            corner = x + rim + place * (width + rim), y + rim
            fill, edge = (HONEY, 4) if seat in lit else (PAPER, 0)
            canvas.put(plate(width, _PLAYER_HEIGHT, fill, edge_width=edge), *corner, "corner")
            # On a closed table, the queen's crown would be taken for the winner's.
            _player(canvas, board, seat, corner, width, queen=seat == board.crowned and not outcome)
            if not outcome and set(board.threatened).intersection(board.players[seat].workers):
                canvas.put(pieces.warning(), corner[0] + 20, corner[1] + 18)
            if outcome and seat in lit:
                middle = corner[0] + width / 2
                canvas.put(plate(200, 48, INK, radius=14), middle, y - 22)
                canvas.write(_("Winner"), middle, y - 22, colour=HONEY, within=184)


def _player(
    canvas: Canvas, board: Board, seat: Seat, corner: tuple[int, int], width: int, *, queen: bool
) -> None:
    (left, top), player, points = corner, board.players[seat], score(board, seat).total
    total = lettering(str(points), 50)
    word = lettering(ngettext("pt", "pts", points), SMALLEST_TEXT)
    x = left + (width - 58 - total.width - word.width - 48 * queen) / 2
    canvas.put(badge(seat, 48), x, top + 30, "left")
    canvas.put(total, x + 54, top + 30, "left")
    canvas.put(word, x + 58 + total.width, top + 34, "left")
    if queen:
        canvas.put(crown(44), x + 62 + total.width + word.width, top + 30, "left")
    stores = (
        (pieces.bee(seat, 46), player.supply),
        (art("honey", 36), player.honey),
        (pieces.flower(38), player.flowers),
    )
    size = fitting("".join(str(count) for _icon, count in stores), 46, width - 144)
    row = [(icon, lettering(str(count), size)) for icon, count in stores]
    spare = (width - sum(icon.width + count.width for icon, count in row)) / 4
    x = left + spare
    for icon, count in row:
        canvas.put(icon, x, top + 77, "left")
        canvas.put(count, x + icon.width, top + 78, "left")
        x += icon.width + count.width + spare
