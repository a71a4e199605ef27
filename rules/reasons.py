"""Why one turn is better than another, as facts that a game's face puts into words."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, Generic

from msgspec import Struct

from rules.contract import AnyGame, Fact, Gain, MoveT

_TELLING = 0.3
"""The facts must account for this share of a notable difference, or they explain nothing."""


class Line(Struct, Generic[MoveT], frozen=True):
    """A turn, and what follows from it."""

    moves: tuple[MoveT, ...]
    facts: tuple[Fact, ...] = ()

    @property
    def worth(self) -> float:
        return sum(fact.worth for fact in self.facts)

    @property
    def gain(self) -> float:
        return sum(fact.worth for fact in self.facts if isinstance(fact, Gain))


class Advice(Struct, Generic[MoveT], frozen=True):
    """A hint."""

    line: Line[MoveT]
    instead_of: Line[MoveT] | None = None
    """The turn that a player would think of first, if there is a reason against it."""


def line_of(game: AnyGame, view: Any, moves: Sequence[MoveT]) -> Line[MoveT]:
    """Every turn of a position meets the same guesses, so their figures can be compared."""
    turn = tuple(moves)
    facts = game.critic.foresee(view, turn, Random(0)) if game.critic and turn else ()
    return Line(turn, tuple(facts))


def shows_why(game: AnyGame, worse: Line[MoveT], better: Line[MoveT]) -> bool:
    """Whether the facts favour the better turn. A game that gives none is taken at its word."""
    if game.critic is None or not (worse.facts or better.facts):
        return True
    return better.worth - worse.worth >= _TELLING * game.critic.notable


def advice(game: AnyGame, view: Any, moves: Sequence[MoveT]) -> Advice[MoveT]:
    line = line_of(game, view, moves)
    others = _tempting(game, view, line) if line.facts else ()
    return Advice(line, next((other for other in others if shows_why(game, other, line)), None))


def _tempting(game: AnyGame, view: Any, line: Line[MoveT]) -> Iterable[Line[MoveT]]:
    """The only other move, or else the greedy turn if that scores more at once."""
    legal = game.legal_moves(view)
    if len(legal) == 2 and len(line.moves) == 1:
        return [line_of(game, view, [move]) for move in legal if move not in line.moves]
    greedy = line_of(game, view, game.greedy(view, Random(0)))
    return [greedy] if greedy.gain > line.gain else []
