"""What follows from a flight: the pots that it fills, holds, leaves or passes, and what is next."""

from collections.abc import Iterator

from rules.contract import Fact, Gain
from rules.honigtoepfchen.components import BEES, Bee
from rules.honigtoepfchen.model import NUMBERS, Meadow, Place

# In moves saved: for each pot of a flower that is filled, for holding one, for passing one,
# and for each number on the die that would then fill a flower.
_POT, _WAITING, _PASSING, _CHANCE = 2.0, 1.5, 1.5, 0.4


class Fills(Gain, frozen=True):
    flower: Place
    pots: int
    wins: bool


class Waits(Fact, frozen=True):
    """The bee holds one of a flower's two pots."""

    flower: Place
    partner: Bee | None
    """The bee that the other pot needs, or None if any will do."""


class Leaves(Fact, frozen=True):
    """The bee was holding a pot there."""

    flower: Place


class Passes(Fact, frozen=True):
    """The bee flies past empty pots of its colour, and must go all the way round for them."""

    flowers: tuple[Place, ...]


class Harmless(Fact, frozen=True):
    """The bee neither leaves a pot nor passes one."""


class Chances(Fact, frozen=True):
    """The numbers on the die with which some bee could then fill a flower."""

    rolls: tuple[int, ...]


def foresee(meadow: Meadow, bee: Bee, roll: int) -> Iterator[Fact]:
    after, place = meadow.after(bee, roll), meadow.landing(bee, roll)
    flower = meadow.wanting(place)
    if flower and meadow.fills(bee, roll):
        wins = not after.flowers_left
        worth = _POT * len(flower.pots) + wins * _CHANCE * len(NUMBERS)
        yield Fills(place, len(flower.pots), wins, worth=worth)
        if wins:
            return
    elif flower and after.is_waiting(bee):
        partner = next((other for other in flower.bees if other != bee), None)
        yield Waits(place, partner, worth=_WAITING)
    if meadow.is_waiting(bee):
        yield Leaves(meadow.place_of(bee), worth=-_WAITING)
    flown_over = (meadow.landing(bee, steps) for steps in range(1, roll))
    if passed := tuple(p for p in flown_over if (over := meadow.wanting(p)) and bee in over.pots):
        yield Passes(passed, worth=-_PASSING * len(passed))
    elif not meadow.is_waiting(bee):
        yield Harmless()
    rolls = tuple(n for n in NUMBERS if any(after.fills(other, n) for other in BEES))
    yield Chances(rolls, worth=_CHANCE * len(rolls))
