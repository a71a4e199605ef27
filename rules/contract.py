"""The one contract that every game keeps, and all that the rest of Tablebee knows of it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from enum import StrEnum
from random import Random
from typing import Any, ClassVar, Generic, Literal, Self, TypeAlias, TypeVar

from msgspec import Struct

from rules.phrase import Phrase
from rules.search import USUAL, Budget

Seat: TypeAlias = int
"""A place at the table, counted clockwise from 0. Who sits there is not the rules' business."""

StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")
MoveT = TypeVar("MoveT")
EventT = TypeVar("EventT")
OptionsT = TypeVar("OptionsT")


class Refusal(Exception):
    """Something cannot be done, and nothing has changed. The text tells the player why.

    It takes a `Phrase`, or what a Phrase takes, and is translated only when it is shown.
    """

    def __init__(self, text: str | Phrase, /, **arguments: object) -> None:
        self.phrase = text if isinstance(text, Phrase) else Phrase(text, **arguments)
        super().__init__(str(self.phrase))


class IllegalMove(Refusal):
    """The rules forbid a move."""


class Level(StrEnum):
    """How well a computer plays."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Played(Struct, Generic[StateT, EventT], frozen=True):
    """What a move led to."""

    state: StateT
    events: tuple[EventT, ...]
    """Every event is public. A secret shows only in a seat's view."""
    reveals: bool = False
    """Whether someone learnt a secret or luck was drawn. Taking such a move back needs consent."""


class Offer(Struct, Generic[MoveT], frozen=True):
    """A choice that a seat may let pass, by a standing order or by saying nothing."""

    decline: MoveT
    round: int


class Outcome(Struct, frozen=True):
    """How a game ended, seat by seat. Teammates share a place and their team's score."""

    scores: tuple[int, ...]
    places: tuple[int, ...]
    """1 is best, after tie-breaks. Seats that stay tied share a place: 1, 1, 3."""
    winners: tuple[Seat, ...]
    """Empty when a co-operative game is lost."""

    @classmethod
    def ranked(cls, scores: Sequence[int], *tie_breaks: Sequence[int]) -> "Outcome":
        """Rank by score, then by each tie-break in turn; more is better in all of them."""
        keys = list(zip(scores, *tie_breaks, strict=True))
        places = tuple(1 + sum(other > key for other in keys) for key in keys)
        winners = tuple(seat for seat, place in enumerate(places) if place == 1)
        return cls(tuple(scores), places, winners)

    @classmethod
    def undecided(cls, seats: int) -> "Outcome":
        """Nobody has won, and nobody is ahead."""
        return cls((0,) * seats, (1,) * seats, ())

    @property
    def best_first(self) -> list[Seat]:
        """The seats by place. Those that share one stay in the order in which they sit."""
        return sorted(range(len(self.places)), key=self.places.__getitem__)


class Fact(Struct, frozen=True, kw_only=True):
    """One thing that follows from a turn. A game has a subclass for each kind that it words."""

    worth: float = 0.0
    """Roughly how much it speaks for the turn, in the critic's unit. Below 0 it speaks against."""


class Gain(Fact, frozen=True):
    """What a turn scores at once, and so what makes it tempting."""


class Critic(ABC, Generic[StateT, ViewT, MoveT, OptionsT]):
    """What a review needs beyond the rules. It is given a seat's views, so it has no hindsight."""

    unit: ClassVar[Literal["points", "moves"]] = "points"
    """What leads and worths count: points ahead of the others, or moves to spare in a race."""
    notable: ClassVar[float]
    """The least difference between two turns that is worth telling a player of."""
    sets_puzzles: ClassVar[bool] = True
    """Turn it off if the best turn is a matter of guessing. Puzzles also need `Gain` facts."""
    budget: Budget = USUAL
    """How long it may search. A critic that is exact has no use for it."""

    def within(self, budget: Budget) -> Self:
        """The same critic with another budget."""
        critic = copy(self)
        critic.budget = budget
        return critic

    def in_mid_turn(self, view: ViewT) -> bool:
        """Whether the seat's next move goes on with its last, so that they are judged as one."""
        return False

    @abstractmethod
    def lead(self, view: ViewT) -> float:
        """How the game stands for the view's seat, or how it ended. Below 0 is losing."""

    @abstractmethod
    def weigh(
        self, view: ViewT, played: tuple[MoveT, ...], rng: Random
    ) -> Mapping[tuple[MoveT, ...], Sequence[float]]:
        """The worth of the turn that was played, and of others; nothing if it cannot be judged.

        Each turn has one figure for each guess at what is hidden, always in the same order.
        A turn that drops out early has fewer: see `search.race`. Only differences matter.
        """

    def compare(
        self, view: ViewT, turns: Sequence[tuple[MoveT, ...]], rng: Random
    ) -> Mapping[tuple[MoveT, ...], Sequence[float]]:
        """As `weigh`, for just these turns. Override it if `weigh` leaves legal turns out."""
        weighed = self.weigh(view, turns[0], rng)
        return {turn: weighed[turn] for turn in turns if turn in weighed}

    def foresee(self, view: ViewT, turn: tuple[MoveT, ...], rng: Random) -> Sequence[Fact]:
        """What follows from a turn: its gain, the best reply, what it sets up or leaves behind.

        If a game gives facts, a turn is called worse than another only where they show why.
        """
        return ()

    def gives_up(self, view: ViewT, turn: tuple[MoveT, ...]) -> bool:
        """Whether a turn brings on the end while the seat is behind. A review always names that."""
        return False

    @abstractmethod
    def imagine(self, view: ViewT, options: OptionsT, rng: Random) -> StateT:
        """A state that gives this view to a seat that is waited for, its secrets drawn afresh."""


class Intent(Struct, Generic[ViewT, MoveT], frozen=True):
    """One whole turn of a plan, and the position that it was chosen for."""

    expected: ViewT
    moves: tuple[MoveT, ...]


class Planner(ABC, Generic[StateT, ViewT, MoveT]):
    """What planning ahead needs beyond the rules. It is given a seat's views, and so no secret.

    It suits a game in which seats take turns, and only a turn's last move can reveal anything.
    """

    view_type: type[ViewT]
    """A plan stores the views that it expects."""

    @abstractmethod
    def expect(self, view: ViewT, turn: Sequence[MoveT] = ()) -> StateT | None:
        """The position that the view's seat expects at its next turn, if one is in sight.

        Given a whole `turn` that is legal in the view, it is the position at the turn after that.
        What is hidden may be made up: nothing that follows from it is shown.
        """

    @abstractmethod
    def objection(self, view: ViewT, plan: Sequence[Intent[ViewT, MoveT]]) -> Phrase | None:
        """Why a plan's first turn should not be played now, if something that matters has changed.

        It is one sentence that everyone may read, so it names no planned move. The moves may no
        longer be legal, which the table checks afterwards.
        """


class Game(ABC, Generic[StateT, ViewT, MoveT, EventT, OptionsT]):
    """A game's rules. States, views, moves, events and options are frozen msgspec structs.

    A turn may take several moves by one seat, and several seats may be waited for at once.
    """

    key: ClassVar[str]
    """The name of the game's packages and slash command, and its name in the database."""
    version: ClassVar[int]
    """Goes up when the same moves would no longer give the same game."""
    seat_counts: ClassVar[range]
    """It has no gaps, and ends at six at most, since only six seats have a colour and a symbol."""
    cooperative: ClassVar[bool] = False
    waits: ClassVar[Mapping[int, int]] = {}
    """By the number of seats, how often a typical game has to wait for someone else to act.

    Seats that act at once count once. `python -m bench lengths` measures it.
    """

    state_type: type[StateT]
    options_type: type[OptionsT]
    """Every field has a default."""
    move_type: ClassVar[Any]
    """A tagged, array-like struct or a union of them: a move must fit in a button's id."""
    event_type: ClassVar[Any]

    critic: Critic[StateT, ViewT, MoveT, OptionsT] | None = None
    """Without a critic, a review only shows where the hard computer would surely differ."""
    planner: Planner[StateT, ViewT, MoveT] | None = None
    """Only a game whose turns can be foreseen has one, and offers **Plan ahead**."""

    def seats_for(self, options: OptionsT) -> range:
        """How many may play with these options."""
        return self.seat_counts

    def teams(self, seats: int, options: OptionsT) -> tuple[tuple[Seat, ...], ...]:
        """The seats that win or lose together."""
        if self.cooperative:
            return (tuple(range(seats)),)
        return tuple((seat,) for seat in range(seats))

    @abstractmethod
    def setup(self, seats: int, options: OptionsT, seed: str) -> Played[StateT, EventT]:
        """Lay the game out and play up to the first decision. The state holds the components."""

    @abstractmethod
    def to_act(self, state: StateT) -> tuple[Seat, ...]:
        """The seats that are waited for; none once the game is over.

        Others may have legal moves too, such as changing a sealed choice.
        """

    @abstractmethod
    def view(self, state: StateT, seat: Seat | None) -> ViewT:
        """What a seat, or with None a spectator, may know."""

    @abstractmethod
    def legal_moves(self, view: ViewT) -> Sequence[MoveT]:
        """Every move that the view's seat may make now, in a fixed order."""

    @abstractmethod
    def play(self, state: StateT, seat: Seat, move: MoveT) -> Played[StateT, EventT]:
        """Make a move and all that follows without a decision, or raise IllegalMove."""

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None:
        """The result, or None while the game goes on."""

    def end_early(self, state: StateT) -> StateT | None:
        """The same position as a finished game, to be scored by the usual rules and tie-breaks.

        It must work from any state, and leave a finished one as it is. None means that an
        unfinished game has no score.
        """
        return None

    def starter(self, opening: StateT) -> Seat | None:
        """Who has the first turn of a game that has just been set up."""
        return next(iter(self.to_act(opening)), None)

    def progress(self, view: ViewT) -> float | None:
        """About how much of the game has been played, from 0 to 1, by a spectator's view."""
        return None

    def turn_goes_on(self, view: ViewT) -> bool:
        """For a seat that has moved and is waited for again: is this still the same turn?"""
        return True

    def offer(self, view: ViewT) -> Offer[MoveT] | None:
        """The optional choice that the view's seat is waited for, if that is all it is."""
        return None

    @abstractmethod
    def think(self, view: ViewT, level: Level, rng: Random) -> tuple[MoveT, ...]:
        """A computer's next move, or the next few steps of its turn.

        The search is bounded by work, not time: the same view and `rng` give the same answer.
        """

    def think_within(
        self, view: ViewT, level: Level, rng: Random, budget: Budget
    ) -> tuple[MoveT, ...]:
        """As `think`, for longer or shorter, in a game whose search can use that."""
        return self.think(view, level, rng)

    @abstractmethod
    def greedy(self, view: ViewT, rng: Random) -> tuple[MoveT, ...]:
        """The yardstick for computers: the turn with the best score at once, ties at random."""


AnyGame: TypeAlias = Game[Any, Any, Any, Any, Any]
