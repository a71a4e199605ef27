"""Honeypot's state, views, moves and events.

Values that every move makes anew hold no cycles, so `gc=False` saves the garbage collector work.
"""

from enum import StrEnum
from typing import Literal, TypeAlias

from msgspec import Struct

from rules.contract import Seat
from rules.honeypot.components import STARTING_TOKENS, Card, Components, Kind

Pair: TypeAlias = tuple[Card, Card]
Hand: TypeAlias = tuple[Card, ...]
"""Six cards, sorted, so that their order says nothing about the deck or the folder."""
Places: TypeAlias = tuple[int, int]
"""Where two cards lie in a hand, counted from 0."""

TOP, MIDDLE, BOTTOM = DEPTHS = range(3)


class Swipes(StrEnum):
    """Who is offered what is left of a folder."""

    NEXT = "next"
    """The next player, as in the rulebook."""
    ANYONE = "anyone"
    """A house variant: everyone else, all at once and in secret."""


class Options(Struct, frozen=True):
    swipes: Swipes = Swipes.ANYONE
    """Games stored without this field were played so. `/honeypot new` chooses NEXT."""


class _Move(Struct, frozen=True, array_like=True, gc=False):
    pass


class Seal(_Move, frozen=True, tag="seal", cache_hash=True):
    """Arrange the folder. The other two cards go at the bottom: see `arranging.seal_of`."""

    top: Places
    middle: Places


class Keep(_Move, frozen=True, tag="keep"):
    pass


class Dig(_Move, frozen=True, tag="dig"):
    pass


class Shred(_Move, frozen=True, tag="shred"):
    """Of two cards that look alike, an ordinary one goes before a bonus card."""

    kind: Kind
    rubies: int


class Swipe(_Move, frozen=True, tag="swipe"):
    pass


class Pass(_Move, frozen=True, tag="pass"):
    pass


Answer: TypeAlias = Swipe | Pass
Move: TypeAlias = Seal | Keep | Dig | Shred | Swipe | Pass


class Phase(StrEnum):
    ARRANGE = "arrange"
    CHOOSE = "choose"
    SHRED = "shred"
    OFFER = "offer"
    OVER = "over"


# Every move asks for the phase many times, and Python 3.11 is slow to look up an enum's member.
ARRANGE, CHOOSE, SHRED, OFFER, OVER = Phase


class Agent(Struct, frozen=True, gc=False):
    collection: tuple[Card, ...] = ()
    """The cards that were kept, sorted."""
    tokens: int = STARTING_TOKENS
    stung: bool = False
    """Whether the agent holds the Bees."""


class Folder(Struct, frozen=True, gc=False):
    """What everyone has seen of a folder."""

    author: Seat
    receiver: Seat
    shown: tuple[Pair, ...] = ()
    kept: int | None = None
    """The depth of the pair that the receiver kept."""
    swiper: Seat | None = None

    @property
    def holder(self) -> Seat:
        return self.receiver if self.swiper is None else self.swiper

    @property
    def depth(self) -> int:
        return len(self.shown) - 1


class Haul(Struct, frozen=True, gc=False):
    seat: Seat
    cards: tuple[Card, ...]


class Board(Struct, frozen=True, gc=False):
    """All that is public."""

    agents: tuple[Agent, ...]
    round: int
    first: Seat
    bonus: Card
    phase: Phase = Phase.ARRANGE
    folders: tuple[Folder, ...] = ()
    """Every folder opened so far. The last is the one in play."""
    shreds: int = 0
    """How many cards the holder of that folder has yet to shred."""
    asked: tuple[Seat, ...] = ()
    """Who is offered the rest of the folder in play, the first claim first."""
    hauls: tuple[Haul, ...] = ()
    """What was taken by the latest move that took anything."""
    swipes: Swipes = Swipes.ANYONE

    @property
    def clockwise(self) -> bool:
        return self.round % 2 == 1

    def after(self, seat: Seat, steps: int = 1) -> Seat:
        """The seat that comes next in this round's direction, and gets `seat`'s folder."""
        return (seat + (steps if self.clockwise else -steps)) % len(self.agents)

    def turn_order(self) -> list[Seat]:
        return [self.first, *self.others(self.first)]

    def others(self, seat: Seat) -> list[Seat]:
        """Every other seat, in the order in which they come after this one."""
        clockwise = [*range(seat + 1, len(self.agents)), *range(seat)]
        return clockwise if self.clockwise else clockwise[::-1]

    def swipers(self, keeper: Seat) -> tuple[Seat, ...]:
        """Who would be offered what this seat leaves in a folder, the first claim first."""
        in_line = [self.after(keeper)] if self.swipes is Swipes.NEXT else self.others(keeper)
        return tuple([seat for seat in in_line if self.agents[seat].tokens])

    def opened(self) -> tuple[Folder, ...]:
        """The folders opened in this round."""
        return self.folders[(self.round - 1) * len(self.agents) :]


class State(Struct, frozen=True, gc=False):
    components: Components
    seed: str
    board: Board
    bonuses: tuple[Card, ...]
    """The face-down bonus cards of the rounds to come."""
    deck: tuple[Card, ...]
    discards: tuple[Card, ...] = ()
    hands: tuple[Hand, ...] = ()
    seals: tuple[Seal | None, ...] = ()
    answers: tuple[Answer | None, ...] = ()
    """One for each seat in `board.asked`."""


class View(Struct, frozen=True, gc=False):
    seat: Seat | None
    components: Components
    board: Board
    sealed: tuple[bool, ...]
    hand: Hand = ()
    seal: Seal | None = None
    answer: Answer | None = None


class _GameEvent(Struct, frozen=True, gc=False):
    pass


class RoundBegan(_GameEvent, frozen=True, tag="round"):
    round: int
    first: Seat
    clockwise: bool
    bonus: Card


class Reshuffled(_GameEvent, frozen=True, tag="reshuffled"):
    pass


class Opened(_GameEvent, frozen=True, tag="opened"):
    """It is told with the choice about the top pair. Until then the board shows the folder."""

    seat: Seat
    author: Seat


class Dug(_GameEvent, frozen=True, tag="dug"):
    seat: Seat
    discarded: Pair


class Kept(_GameEvent, frozen=True, tag="kept"):
    seat: Seat
    pair: Pair
    depth: int


class Stung(_GameEvent, frozen=True, tag="stung"):
    seat: Seat
    freed: Seat | None


class Shredded(_GameEvent, frozen=True, tag="shredded"):
    seat: Seat
    card: Card


class NothingToShred(_GameEvent, frozen=True, tag="nothing_to_shred"):
    seat: Seat


class Swiped(_GameEvent, frozen=True, tag="swiped"):
    seat: Seat
    keeper: Seat


class NobodySwiped(_GameEvent, frozen=True, tag="nobody_swiped"):
    pass


class Passed(_GameEvent, frozen=True, tag="passed"):
    """It is told in place of NobodySwiped where only the next player is asked."""

    seat: Seat


class RubiesShifted(_GameEvent, frozen=True, tag="rubies"):
    """One agent's rubies changed what others score for theirs."""

    changes: tuple[tuple[Seat, int], ...]


class BonusWon(_GameEvent, frozen=True, tag="bonus"):
    seat: Seat
    card: Card
    by: Literal["depth", "score", "order"]


GameEvent: TypeAlias = (
    RoundBegan
    | Reshuffled
    | Opened
    | Dug
    | Kept
    | Stung
    | Shredded
    | NothingToShred
    | Swiped
    | NobodySwiped
    | Passed
    | RubiesShifted
    | BonusWon
)
