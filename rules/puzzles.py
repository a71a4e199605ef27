"""Finding puzzles in computers' games: one turn is clearly best, and another gains more at once.

The work comes in two short steps, `candidates` and `examine`, so that other work can go between.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from statistics import fmean
from typing import Any, Generic

from msgspec import Struct

from rules.contract import AnyGame, Level, MoveT, Seat, StateT
from rules.playout import playout
from rules.reasons import line_of, shows_why
from rules.review import clear_gap, played_turns
from rules.search import USUAL, Budget

_SEATS = 2
_SEARCHES = (Budget(0.25), USUAL, USUAL)
"""All must agree, each on guesses of its own. The first is short, as most positions fail it."""
_CLEARLY = 0.6
"""The share of a notable difference by which the best turn must beat every other."""


class Candidate(Struct, Generic[StateT, MoveT], frozen=True):
    state: StateT
    seat: Seat
    tempting: tuple[MoveT, ...]
    """The greedy player's turn."""


class Puzzle(Candidate[StateT, MoveT], frozen=True):
    best: tuple[MoveT, ...]
    loss: float
    """How far the tempting turn falls short."""
    margin: float
    """How far the second best does. The wider it is, the easier the puzzle."""


def sets_puzzles(game: AnyGame) -> bool:
    return game.critic is not None and game.critic.sets_puzzles


def candidates(game: AnyGame, options: Any, seed: str) -> list[Candidate[Any, Any]]:
    """The positions of one game in which a computer turned down the greatest gain."""
    found = [*_turned_down(game, options, seed)]
    return Random(seed).sample(found, len(found))


def examine(game: AnyGame, candidate: Candidate[StateT, MoveT]) -> Puzzle[StateT, MoveT] | None:
    """It goes by the seat's view alone."""
    assert game.critic is not None
    view, tempting = game.view(candidate.state, candidate.seat), candidate.tempting
    lure, notable = line_of(game, view, tempting), game.critic.notable
    best: tuple[MoveT, ...] = ()
    for number, budget in enumerate(_SEARCHES):
        worths = game.critic.within(budget).weigh(view, tempting, Random(number))
        if len(worths) < 2 or (best := best or leader(worths)) != leader(worths):
            return None
        margin = min(_gap(worths[best], worths[turn]) for turn in worths if turn != best)
        if margin < _CLEARLY * notable or line_of(game, view, best).gain >= lure.gain:
            return None
    loss = clear_gap(worths[best], worths[tempting])
    if loss < notable or not shows_why(game, lure, line_of(game, view, best), loss):
        return None
    return Puzzle(candidate.state, candidate.seat, tempting, best, loss, margin)


def leader(worths: Mapping[tuple[MoveT, ...], Sequence[float]]) -> tuple[MoveT, ...]:
    """The best of the turns that `Critic.weigh` kept to the end."""
    return max(worths, key=lambda turn: (len(worths[turn]), fmean(worths[turn])))


def _gap(better: Sequence[float], worse: Sequence[float]) -> float:
    return fmean(one - other for one, other in zip(better, worse, strict=False))


def _turned_down(game: AnyGame, options: Any, seed: str) -> Iterator[Candidate[Any, Any]]:
    rng, seats = Random(seed), max(_SEATS, game.seats_for(options)[0])
    opening = game.setup(seats, options, seed).state
    steps = [*playout(game, opening, [Level.NORMAL] * seats, rng)]
    for seat in range(seats):
        log = [(step.seat, step.move, step.seat == seat) for step in steps]
        for turn in played_turns(game, opening, log):
            tempting = game.greedy(turn.view, rng)
            lure, played = (line_of(game, turn.view, moves) for moves in (tempting, turn.moves))
            if lure.gain > played.gain:
                yield Candidate(steps[turn.at].before, seat, tempting)
