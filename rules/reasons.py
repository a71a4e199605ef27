"""Why one turn is better than another, as facts that a game's face puts into words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, Generic

from msgspec import Struct

from rules.contract import AnyGame, Fact, Gain, MoveT

_OF_NOTABLE, _OF_THE_GAP = 0.3, 0.15
"""Facts explain nothing unless they account for these shares of what is notable, and of the gap."""


class Line(Struct, Generic[MoveT], frozen=True):
    """A turn, and what follows from it."""

    moves: tuple[MoveT, ...]
    facts: tuple[Fact, ...] = ()

    @property
    def gain(self) -> float:
        return sum(fact.worth for fact in self.facts if isinstance(fact, Gain))

    def unlike(self, other: "Line[MoveT]") -> "Line[MoveT]":
        """Without what follows from both turns, which says nothing of the choice between them."""
        return Line(self.moves, tuple(fact for fact in self.facts if fact not in other.facts))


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


def shows_why(game: AnyGame, worse: Line[MoveT], better: Line[MoveT], gap: float = 0) -> bool:
    """Whether the facts favour the better turn on the whole, and in some ways clearly.

    A game that gives none is taken at its word.
    """
    if game.critic is None or not (worse.facts or better.facts):
        return True
    by_kind: defaultdict[type, float] = defaultdict(float)
    for sign, line in ((1, better), (-1, worse)):
        for fact in line.facts:
            by_kind[type(fact)] += sign * fact.worth
    in_favour = sum(difference for difference in by_kind.values() if difference > 0)
    enough = max(_OF_NOTABLE * game.critic.notable, _OF_THE_GAP * gap)
    return sum(by_kind.values()) > 0 and in_favour >= enough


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
