"""Plays a series of games, and keeps a short record of each."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from random import Random
from time import process_time
from typing import Any

from msgspec import Struct

from bot.host.data_files import use_data_files
from rules.contract import Outcome, Seat
from rules.games import game_for
from rules.playout import playout


class Series(Struct, frozen=True):
    key: str
    options: Any
    players: tuple[str, ...]
    games: int
    seed: str


class Effort(Struct):
    """One seat's turns in one game, and the CPU time that they took."""

    turns: int = 0
    seconds: float = 0
    worst: float = 0


class Record(Struct, frozen=True):
    """How one game went. `wins`, `scores` and `efforts` go by seat."""

    seating: tuple[Seat, ...]
    """Where each of the series' players sat."""
    first: Seat
    wins: tuple[float, ...]
    scores: tuple[int, ...]
    efforts: tuple[Effort, ...]
    moves: int


def play_all(series: Series, jobs: int, data_files: Path | None = None) -> Iterator[Record]:
    """Every game's record, in order. A game depends on its number alone, not on who plays it."""
    play, numbers = partial(play_one, series), range(series.games)
    if jobs == 1:
        yield from map(play, numbers)
        return
    # Spawning works alike on every system, and is safe beside the progress bar's thread.
    with ProcessPoolExecutor(jobs, get_context("spawn"), use_data_files, (data_files,)) as pool:
        yield from pool.map(play, numbers, chunksize=1 + series.games // 2000)


def play_one(series: Series, number: int) -> Record:
    game, seats = game_for(series.key), len(series.players)
    seating = tuple((player + number) % seats for player in range(seats))
    players = [series.players[seating.index(seat)] for seat in range(seats)]
    seed = f"{series.seed}/{number}"
    state = game.setup(seats, series.options, seed).state

    waits = []
    timings: list[tuple[Seat, float]] = []
    started = process_time()
    for step in playout(game, state, players, Random(seed)):
        waits.append(game.to_act(step.before))
        now = process_time()
        timings.append((step.seat, now - started))
        state, started = step.played.state, now

    outcome = game.outcome(state)
    assert outcome is not None
    wins = shares(outcome, game.teams(seats, series.options))
    first = first_player(waits)
    return Record(seating, first, wins, outcome.scores, efforts(timings, seats), len(timings))


def first_player(waits: Sequence[Sequence[Seat]]) -> Seat:
    """The first seat with a turn of its own. Being last in a simultaneous phase is not one."""
    alone = (now for before, now in pairwise([(), *waits]) if len(now) == 1 and len(before) < 2)
    return next(alone, (0,))[0]


def shares(outcome: Outcome, teams: Sequence[Sequence[Seat]]) -> tuple[float, ...]:
    """Each seat's part of the win. Tied teams split it, and teammates each count all of theirs."""
    winning = sum(team[0] in outcome.winners for team in teams)
    seats = range(len(outcome.scores))
    return tuple(1 / winning if seat in outcome.winners else 0.0 for seat in seats)


def efforts(timings: Sequence[tuple[Seat, float]], seats: int) -> tuple[Effort, ...]:
    """Gather timed moves into turns: a seat's moves in a row, or each move if it plays alone."""
    totals = tuple(Effort() for _ in range(seats))
    previous, turn = None, 0.0
    for seat, seconds in timings:
        effort = totals[seat]
        if seat != previous or seats == 1:
            effort.turns += 1
            previous, turn = seat, 0.0
        turn += seconds
        effort.seconds += seconds
        effort.worst = max(effort.worst, turn)
    return totals
