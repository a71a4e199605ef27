"""The values of a game of Honigtöpfchen."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from rules.contract import Seat
from rules.honigtoepfchen.components import BEES, FLOWERS, Bee, Components, Flower, Pot

Place: TypeAlias = int
"""A step of the ring: the hive is 0, and the flowers follow clockwise from 1."""

Mix: TypeAlias = tuple[int, int, int]
"""How many leaves show 0, 1 and 2."""

HIVE: Place = 0
RING = FLOWERS + 1
NUMBERS = range(1, 6)
"""The numbers on the die. Its sixth face shows a leaf."""


class Difficulty(StrEnum):
    CHILDREN = "children"
    """House: as the easiest, with a single pot on every flower."""
    EASIEST = "easiest"
    EASIER = "easier"
    STANDARD = "standard"
    HARDER = "harder"
    HARDEST = "hardest"


LEFT_IN_THE_BOX = {
    Difficulty.CHILDREN: (2, 2),
    Difficulty.EASIEST: (2, 2),
    Difficulty.EASIER: (2,),
    Difficulty.STANDARD: (),
    Difficulty.HARDER: (0,),
    Difficulty.HARDEST: (0, 0),
}


def leaves_for(difficulty: Difficulty, box: Components) -> list[int]:
    leaves: list[int] = list(box.leaves)
    for leaf in LEFT_IN_THE_BOX[difficulty]:
        leaves.remove(leaf)
    return leaves


def flowers_for(difficulty: Difficulty, box: Components) -> tuple[Flower, ...]:
    """For children, a flower keeps only its first coloured pot, or a wild one if it has none."""
    if difficulty is not Difficulty.CHILDREN:
        return box.flowers
    return tuple(Flower(tuple(flower.bees[:1]) or flower.pots[:1]) for flower in box.flowers)


def mix_of(leaves: Sequence[int]) -> Mix:
    return leaves.count(0), leaves.count(1), leaves.count(2)


class Options(Struct, frozen=True):
    difficulty: Difficulty = Difficulty.STANDARD


class Fly(Struct, frozen=True, array_like=True, tag="fly"):
    """The only move: take this bee as far as the die says."""

    bee: Bee


class Flew(Struct, frozen=True, tag="flew"):
    seat: Seat
    bee: Bee
    roll: int
    place: Place
    """Where it landed."""
    filled: bool


class LeafFell(Struct, frozen=True, tag="leaf"):
    """A seat rolled the leaf, and turned one over."""

    seat: Seat
    steps: int
    height: int
    """The autumn leaf's steps from the ground afterwards."""


GameEvent: TypeAlias = Flew | LeafFell


class Meadow(Struct, frozen=True):
    """The ring of flowers, and the bees on it."""

    flowers: tuple[Flower, ...]
    bees: tuple[Place, ...] = (HIVE,) * len(BEES)
    """In the order of BEES."""
    honey: tuple[Place, ...] = ()
    """The flowers that show their honey side, in the order in which they were turned."""

    @property
    def flowers_left(self) -> int:
        return len(self.flowers) - len(self.honey)

    def wanting(self, place: Place) -> Flower | None:
        """The flower at a place, if its pots are still empty."""
        return None if place == HIVE or place in self.honey else self.flowers[place - 1]

    def place_of(self, bee: Bee) -> Place:
        return self.bees[BEES.index(bee)]

    def bees_on(self, place: Place) -> list[Bee]:
        return [bee for bee, at in zip(BEES, self.bees, strict=True) if at == place]

    def landing(self, bee: Bee, roll: int) -> Place:
        return (self.place_of(bee) + roll) % RING

    def fills(self, bee: Bee, roll: int) -> bool:
        """Whether this flight would turn a flower to its honey side."""
        place = self.landing(bee, roll)
        flower = self.wanting(place)
        return flower is not None and flower.filled_by([*self.bees_on(place), bee])

    def is_waiting(self, bee: Bee) -> bool:
        """Whether it holds a pot of the flower under it, which no other bee there could."""
        place = self.place_of(bee)
        flower = self.wanting(place)
        if flower is None:
            return False
        return bee in flower.pots or ("wild" in flower.pots and self.bees_on(place) == [bee])

    def empty_pots(self, place: Place) -> list[Pot]:
        """The pots at a place that have no honey, and no bee that holds them."""
        if (flower := self.wanting(place)) is None:
            return []
        pots = list(flower.pots)
        for bee in self.bees_on(place):
            if (held := bee if bee in pots else "wild") in pots:
                pots.remove(held)
        return pots

    def steps_to_pot(self, bee: Bee) -> int | None:
        """How far ahead the next empty pot of its colour is."""
        for steps in range(1, RING):
            if (flower := self.wanting(self.landing(bee, steps))) and bee in flower.pots:
                return steps
        return None

    def overshoots(self, bee: Bee, roll: int) -> Place | None:
        """The first flower with an empty pot of its colour that this flight would pass."""
        steps = self.steps_to_pot(bee)
        return self.landing(bee, steps) if steps and steps < roll else None

    def after(self, bee: Bee, roll: int) -> "Meadow":
        place = self.landing(bee, roll)
        bees = list(self.bees)
        bees[BEES.index(bee)] = place
        honey = (*self.honey, place) if self.fills(bee, roll) else self.honey
        return Meadow(self.flowers, tuple(bees), honey)


class State(Struct, frozen=True):
    seed: str
    seats: int
    meadow: Meadow
    leaves: tuple[int, ...]
    """Face down, in the order in which they will be turned over."""
    track: int
    """The steps from the tree to the ground."""
    height: int
    """The autumn leaf's steps from the ground."""
    active: Seat
    turn: int = 1
    roll: int | None = None
    """The number that the active seat must fly; None once the game is over."""
    flight: Flew | None = None
    """The last move."""
    fallen: tuple[LeafFell, ...] = ()
    """The leaves turned over since the last move."""
    difficulty: Difficulty | None = None
    mix: Mix | None = None
    """The leaves that were laid out. Games that 0.1 began have no difficulty and no mix."""


class View(Struct, frozen=True):
    """Everyone sees the same: only the order of the leaves and the coming rolls are hidden."""

    seat: Seat | None
    seats: int
    meadow: Meadow
    leaves: int
    """How many lie face down."""
    track: int
    height: int
    active: Seat
    turn: int
    roll: int | None
    flight: Flew | None
    fallen: tuple[LeafFell, ...]
    difficulty: Difficulty | None = None
    mix: Mix | None = None

    @property
    def won(self) -> bool:
        return not self.meadow.flowers_left
