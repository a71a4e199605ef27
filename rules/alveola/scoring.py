"""Points and tie-breaks."""

from typing import NamedTuple

from rules.alveola.model import Board, View
from rules.contract import Outcome, Seat

QUEEN_POINTS = 4
MOST_FOR_A_WORKER = 4


class Score(NamedTuple):
    workers: tuple[int, ...]
    queen: int
    honey: int

    @property
    def total(self) -> int:
        return sum(self.workers) + self.queen + self.honey


def worker_points(level: int) -> int:
    return min(level, MOST_FOR_A_WORKER)


def score(board: Board, seat: Seat) -> Score:
    player = board.players[seat]
    workers = sorted((worker_points(board.hive.level(c)) for c in player.workers), reverse=True)
    return Score(tuple(workers), QUEEN_POINTS if player.queen else 0, player.honey)


def team_of(board: Board, seat: Seat) -> tuple[Seat, ...]:
    """The seat itself, with its partner if it has one."""
    return next(team for team in board.teams if seat in team)


def team_points(board: Board, seat: Seat) -> int:
    return sum(score(board, member).total for member in team_of(board, seat))


def ranking(view: View) -> Outcome:
    """The result if the game ended now: by points, then the queen, then flowers."""
    board, seats = view.board, range(len(view.board.players))
    return Outcome.ranked(
        [team_points(board, seat) for seat in seats],
        [board.crowned in team_of(board, seat) for seat in seats],
        [sum(board.players[member].flowers for member in team_of(board, seat)) for seat in seats],
    )
