"""Whole games between computers, with no Discord and no database."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Generic

from msgspec import Struct

from rules.contract import EventT, Game, Level, MoveT, OptionsT, Played, Seat, StateT, ViewT

PLAYERS = ("random", "greedy", *Level)


class Step(Struct, Generic[StateT, MoveT, EventT], frozen=True):
    """One move of a playout."""

    before: StateT
    seat: Seat
    move: MoveT
    played: Played[StateT, EventT]


def choose(
    game: Game[Any, ViewT, MoveT, Any, Any], view: ViewT, player: str, rng: Random
) -> tuple[MoveT, ...]:
    """What one of PLAYERS does next."""
    if player == "random":
        return (rng.choice(game.legal_moves(view)),)
    if player == "greedy":
        return game.greedy(view, rng)
    return game.think(view, Level(player), rng)


def playout(
    game: Game[StateT, ViewT, MoveT, EventT, OptionsT],
    state: StateT,
    players: Sequence[str],
    rng: Random,
) -> Iterator[Step[StateT, MoveT, EventT]]:
    """Play on from `state` to the end, with one of PLAYERS in each seat."""
    while waited_for := game.to_act(state):
        seat = waited_for[0]
        for move in choose(game, game.view(state, seat), players[seat], rng):
            played = game.play(state, seat, move)
            yield Step(state, seat, move, played)
            state = played.state
