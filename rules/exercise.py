"""A position with a turn to find, and what is made of a try at it. All of it is plain data."""

from enum import Enum, auto
from random import Random
from statistics import fmean
from typing import Any, Generic

from msgspec import Struct

from rules.contract import AnyGame, MoveT
from rules.reasons import Line, line_of
from rules.search import USUAL, Budget


class Grade(Enum):
    BEST = auto()
    GOOD = auto()
    """Another turn than the best, and about as good."""
    WORSE = auto()
    UNKNOWN = auto()
    """The critic cannot weigh it, as when it begins with a look at something hidden."""


class Answer(Struct, Generic[MoveT], frozen=True):
    """Two turns to be shown side by side. A try that could be graded is one of them."""

    worse: Line[MoveT]
    better: Line[MoveT]
    grade: Grade | None = None
    """None if there was no try."""
    loss: float = 0.0
    """How far a worse try falls short of the best turn."""

    @property
    def is_solved(self) -> bool:
        return self.grade in (Grade.BEST, Grade.GOOD)


def answer(
    game: AnyGame,
    view: Any,
    best: tuple[MoveT, ...],
    foil: tuple[MoveT, ...],
    tried: tuple[MoveT, ...] = (),
    budget: Budget = USUAL,
) -> Answer[MoveT]:
    """`foil` is the worse turn that the position warns of. The same try gets the same answer."""
    grade, loss = _graded(game, view, best, foil, tried, budget) if tried else (None, 0.0)
    worse = tried if grade is Grade.WORSE else foil
    better = tried if grade is Grade.GOOD else best
    return Answer(line_of(game, view, worse), line_of(game, view, better), grade, loss)


def _graded(
    game: AnyGame,
    view: Any,
    best: tuple[MoveT, ...],
    foil: tuple[MoveT, ...],
    tried: tuple[MoveT, ...],
    budget: Budget,
) -> tuple[Grade, float]:
    """A good try loses nothing notable, and is nearer to the best turn than to the foil."""
    if tried == best:
        return Grade.BEST, 0.0
    if game.critic is None:
        return Grade.UNKNOWN, 0.0
    critic = game.critic.within(budget)
    worths = critic.compare(view, [*dict.fromkeys([tried, best, foil])], Random(0))
    if not {tried, best, foil} <= worths.keys():
        return Grade.UNKNOWN, 0.0
    loss, foil_loss = (fmean(worths[best]) - fmean(worths[turn]) for turn in (tried, foil))
    allowed = critic.notable if critic.gives_up(view, foil) else min(critic.notable, foil_loss / 2)
    if tried == foil or critic.gives_up(view, tried) or loss > max(0, allowed):
        return Grade.WORSE, max(0.0, loss)
    return Grade.GOOD, 0.0
