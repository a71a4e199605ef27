"""The greedy player: the turn after which its team has most points, with ties at random."""

from collections.abc import Iterator
from random import Random

from rules.alveola import choices
from rules.alveola.components import Power
from rules.alveola.model import Move, Place, Step, Use, View
from rules.alveola.scoring import QUEEN_POINTS, team_points, worker_points
from rules.alveola.turn import preview
from rules.search import best

POWER_COST = 0.5
"""Less than a point: it only keeps flowers from being spent on a tie."""
EXTRA_TURN = 1
"""A replay's turn cannot be seen yet, but is good for a point at least."""


def greedy(view: View, rng: Random) -> tuple[Move, ...]:
    seat, number = view.board.turn.seat, view.board.turn.number
    moves: tuple[Move, ...] = ()
    while (now := preview(view, moves)[0]).board.turn.number == number:
        if now.board.turn.step is Step.TILE:
            moves += best(_openings(now), lambda opening: opening[1], rng)[0]
        else:
            steps = [(move,) for move in choices.legal_moves(now)]
            moves += best(steps, lambda step: team_points(preview(now, step)[0].board, seat), rng)
    return moves


def _openings(view: View, moves: tuple[Move, ...] = ()) -> Iterator[tuple[tuple[Move, ...], float]]:
    """Every way to place a tile, with or without a power, and the points with the best bee."""
    board = view.board
    spent = POWER_COST * bool(moves) - EXTRA_TURN * (board.turn.power is Power.REPLAY)
    points = team_points(board, board.turn.seat) - spent
    honey = {(o.pile, o.depth): o.tile.pattern.count("E") for o in choices.on_offer(view)}
    on_ground = points + _best_bee(view, 1)
    for move in choices.legal_moves(view):
        if isinstance(move, Place):
            below = board.hive.level(move.middle)
            raised = below and points + honey[move.pile, move.depth] + _best_bee(view, below + 1)
            yield (*moves, move), raised or on_ground
        elif isinstance(move, Use) or board.turn.step is Step.POWER_HORNET:
            yield from _openings(preview(view, [move])[0], (*moves, move))


def _best_bee(view: View, level: int) -> int:
    board, player = view.board, view.board.player
    if board.first_round:
        return 0
    if player.supply:
        return worker_points(level)
    if level >= choices.QUEEN_LEVEL and board.crowned is None:
        return QUEEN_POINTS
    gains = (worker_points(level) - worker_points(board.hive.level(c)) for c in player.workers)
    return max([0, *gains])
