"""One player's game, judged turn by turn from what they could know. All of it is plain data."""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from rules.contract import AnyGame, Game, Level, MoveT, Seat, StateT, ViewT
from rules.reasons import line_of, shows_why
from rules.search import USUAL, Budget

MOST_TURNING_POINTS = 3
_STANDARD_ERRORS = 2.5
"""A gap must exceed so many. Two is usual, but the best of several turns is also the luckiest."""
_OPINIONS = 3
_MOST_EXPLAINED = 3
"""How many other turns are tried, in search of one whose difference can be explained."""


class PlayedTurn(Struct, Generic[ViewT, MoveT], frozen=True):
    """A turn, or as much of one as was made before anything new was seen."""

    at: int
    """How many moves, by anyone, came before it."""
    view: ViewT
    moves: tuple[MoveT, ...]


class Verdict(Struct, Generic[MoveT], frozen=True):
    """What the computer makes of a turn. A difference within the search's noise is none."""

    at: int
    preferred: tuple[MoveT, ...] = ()
    """A turn that is notably better, if there is one."""
    loss: float = 0.0
    """How much better the preferred turn is. It is 0 in a game that has no critic."""
    edge: float = 0.0
    """If nothing was much better, how far it beat a middling turn."""
    lesser: tuple[MoveT, ...] = ()
    """That middling turn."""
    gave_up: bool = False
    """The turn brought on the end while behind, and the preferred one plays on."""


def played_turns(
    game: Game[StateT, ViewT, MoveT, Any, Any],
    opening: StateT,
    log: Iterable[tuple[Seat, MoveT, bool]],
) -> list[PlayedTurn[ViewT, MoveT]]:
    """One player's turns. The log has every move, with its seat and whether that player made it."""
    found: list[PlayedTurn[ViewT, MoveT]] = []
    state = opening
    turn: PlayedTurn[ViewT, MoveT] | None = None
    for at, (seat, move, theirs) in enumerate(log):
        before, state = state, game.play(state, seat, move).state
        if not theirs:
            turn = None  # A turn that somebody else finished is not held against them.
        elif seat not in game.to_act(before):  # They changed a sealed choice.
            if found and move in game.legal_moves(found[-1].view):
                found[-1] = replace(found[-1], moves=(move,))
        elif turn or not in_mid_turn(game, before, seat):
            turn = turn or PlayedTurn(at, game.view(before, seat), ())
            turn = replace(turn, moves=(*turn.moves, move))
            if not in_mid_turn(game, state, seat):
                found.append(turn)
                turn = None
    return found


def judge(game: AnyGame, turn: PlayedTurn[Any, MoveT], budget: Budget = USUAL) -> Verdict[MoveT]:
    """The same turn always gets the same verdict, whatever the game's seed.

    It names another turn only if the facts show what the difference is.
    """
    rng, view = Random(turn.at), turn.view
    if game.critic is None:
        return _second_opinion(game, turn, rng, budget)
    critic = game.critic.within(budget)
    others = dict(critic.weigh(view, turn.moves, rng))
    played = others.pop(turn.moves, ())
    if not others:
        return Verdict(turn.at)
    ranked = sorted(others, key=lambda moves: (-len(others[moves]), -fmean(others[moves])))
    losses = {moves: clear_gap(others[moves], played) for moves in ranked}
    playing_on = (moves for moves in ranked if not critic.gives_up(view, moves))
    if critic.gives_up(view, turn.moves) and (other := next(playing_on, None)):
        return Verdict(turn.at, other, losses[other], gave_up=True)

    own = line_of(game, view, turn.moves)
    for other in islice(playing_on, _MOST_EXPLAINED):
        if losses[other] < critic.notable:
            break
        if shows_why(game, own, line_of(game, view, other), losses[other]):
            return Verdict(turn.at, other, losses[other])
    lesser = ranked[(len(ranked) - 1) // 2]
    edge = clear_gap(played, others[lesser])
    is_fine = losses[ranked[0]] < critic.notable / 4 and edge >= critic.notable / 2
    if is_fine and shows_why(game, line_of(game, view, lesser), own, edge):
        return Verdict(turn.at, edge=edge, lesser=lesser)
    return Verdict(turn.at)


def turning_points(verdicts: Iterable[Verdict[MoveT]]) -> list[Verdict[MoveT]]:
    """The few worst mistakes, in the order of play."""
    costliest = sorted((v for v in verdicts if v.preferred), key=lambda v: (not v.gave_up, -v.loss))
    return sorted(costliest[:MOST_TURNING_POINTS], key=lambda verdict: verdict.at)


def best_move(verdicts: Iterable[Verdict[MoveT]]) -> Verdict[MoveT] | None:
    return max((v for v in verdicts if v.edge), key=lambda verdict: verdict.edge, default=None)


def clear_gap(better: Sequence[float], worse: Sequence[float]) -> float:
    """The mean difference on the guesses that both met, or 0 if luck could account for it."""
    gaps = [one - other for one, other in zip(better, worse, strict=False)]
    noise = _STANDARD_ERRORS * stdev(gaps) / sqrt(len(gaps)) if len(gaps) > 1 else 0.0
    return gap if (gap := fmean(gaps)) > noise else 0.0


def in_mid_turn(game: AnyGame, state: Any, seat: Seat) -> bool:
    if game.critic is None or seat not in game.to_act(state):
        return False
    return game.critic.in_mid_turn(game.view(state, seat))


def _second_opinion(
    game: AnyGame, turn: PlayedTurn[Any, MoveT], rng: Random, budget: Budget
) -> Verdict[MoveT]:
    """The hard computer's turn, if it comes to the same one each time and that was not played."""
    opinions = (game.think_within(turn.view, Level.HARD, rng, budget) for _ in range(_OPINIONS))
    first: tuple[MoveT, ...] = next(opinions)
    differs = first[:1] != turn.moves and all(other == first for other in opinions)
    return Verdict(turn.at, first if differs else ())
