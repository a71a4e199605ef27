"""The game's values: its state, a seat's view of it, moves and events.

Values that every move makes anew hold no cycles, so `gc=False` saves the garbage collector work.
"""

from typing import TypeAlias

from msgspec import Struct

from rules.contract import Seat
from rules.honk.components import (
    CARDS_PER_FOOD,
    FOODS,
    HAND_LIMIT,
    Cards,
    Components,
    Food,
    species_fed_by,
)
from rules.honk.gaggle import Gaggle, Goose

HUNGRY_ROUNDS = 10
"""House: the geese fly off, which ends the game, once they have gone this many rounds unfed."""
RESTLESS_ROUNDS = 6
"""After so many of those rounds, the players are warned."""


class Options(Struct, frozen=True):
    """HONK! is played one way only."""


class Feed(Struct, frozen=True, array_like=True, tag="feed", gc=False):
    """Feed the free goose with this top left corner."""

    column: int
    row: int


class Take(Struct, frozen=True, array_like=True, tag="take", gc=False):
    cards: Cards


class Discard(Struct, frozen=True, array_like=True, tag="discard", gc=False):
    cards: Cards


Move: TypeAlias = Feed | Take | Discard


class Began(Struct, frozen=True, tag="began"):
    seat: Seat


class Fed(Struct, frozen=True, tag="fed", gc=False):
    seat: Seat
    goose: Goose
    name: str
    """The name of its species."""
    eggs: int
    golden_eggs: int
    """How many were won. What they are worth is secret."""


class Took(Struct, frozen=True, tag="took", gc=False):
    seat: Seat
    cards: Cards


class Discarded(Struct, frozen=True, tag="discarded", gc=False):
    seat: Seat
    cards: Cards


class FlewOff(Struct, frozen=True, tag="flew_off"):
    """The game ended because nobody fed the geese."""


GameEvent: TypeAlias = Began | Fed | Took | Discarded | FlewOff


class Player(Struct, frozen=True, gc=False):
    """What lies in front of a player, for all to see."""

    hand: Cards
    collection: tuple[int, ...]
    """How many geese of each species."""
    golden_eggs: int = 0

    @property
    def eggs(self) -> int:
        """Regular eggs: 1 for the first goose of a species, 2 for the second, and so on."""
        return sum(count * (count + 1) // 2 for count in self.collection)

    @property
    def geese(self) -> int:
        return sum(self.collection)

    @property
    def excess(self) -> int:
        """How many cards must be discarded."""
        return max(0, len(self.hand) - HAND_LIMIT)


class State(Struct, frozen=True, gc=False):
    components: Components
    seed: str
    gaggle: Gaggle
    buried: tuple[Goose, ...]
    lying_values: tuple[int, ...]
    """What each of the gaggle's golden eggs is worth."""
    players: tuple[Player, ...]
    won_values: tuple[tuple[int, ...], ...]
    """What each seat's golden eggs are worth."""
    turn: Seat | None
    """None once the game is over."""
    hungry_turns: int = 0
    """How many turns have passed since a goose was last fed."""
    last: Fed | Took | None = None


class View(Struct, frozen=True, gc=False):
    seat: Seat | None
    components: Components
    gaggle: Gaggle
    buried: int
    """How many geese are buried. What they are, and where, is secret."""
    players: tuple[Player, ...]
    won_values: tuple[tuple[int, ...] | None, ...]
    """None for another seat's, until the game is over."""
    turn: Seat | None
    hungry_turns: int
    last: Fed | Took | None

    @property
    def geese_left(self) -> int:
        return len(self.gaggle.geese) + self.buried

    @property
    def hungry_rounds(self) -> int:
        return self.hungry_turns // len(self.players)

    def cost(self, goose: Goose) -> Cards:
        return self.components.species[goose.species].cost

    def affordable(self, hand: Cards) -> list[Goose]:
        """The free geese that a hand could feed."""
        fed = species_fed_by(hand, self.components)
        return [goose for goose in self.gaggle.free if fed[goose.species]]


def empty_stacks(players: tuple[Player, ...]) -> list[Food]:
    """The colours of which no card is left to take."""
    held = [card for player in players for card in player.hand]
    return [food for food in FOODS if held.count(food) == CARDS_PER_FOOD]
