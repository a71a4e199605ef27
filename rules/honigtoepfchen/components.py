"""The pieces in the box, and the checks on their data file."""

from collections.abc import Collection
from functools import cache
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from rules.components import components_file, read_components

Bee: TypeAlias = Literal["yellow", "green", "blue", "pink"]
Pot: TypeAlias = Literal[Bee, "wild"]

BEES: Final[tuple[Bee, ...]] = ("yellow", "green", "blue", "pink")
FLOWERS = 14
LEAVES = 16
LONGEST_FALL = 20
"""The most steps that the picture's fall track has room for."""


class Flower(Struct, frozen=True, forbid_unknown_fields=True):
    pots: tuple[Pot, ...]

    def __post_init__(self) -> None:
        if len(self.pots) not in (1, 2):
            raise ValueError(f"A flower has one or two pots, not {len(self.pots)}")
        if len(set(self.bees)) < len(self.bees):
            raise ValueError(f"There is only one {self.bees[0]} bee, so it cannot fill two pots")

    @property
    def bees(self) -> list[Bee]:
        """The bees that it asks for by colour."""
        return [pot for pot in self.pots if pot != "wild"]

    def filled_by(self, bees: Collection[Bee]) -> bool:
        """Whether these bees, standing on it together, give each pot a bee of its own."""
        return len(bees) >= len(self.pots) and all(bee in bees for bee in self.bees)


class Components(Struct, frozen=True, forbid_unknown_fields=True):
    ground: int
    leaves: tuple[Literal[0, 1, 2], ...]
    flowers: tuple[Flower, ...]

    def __post_init__(self) -> None:
        if len(self.flowers) != FLOWERS:
            raise ValueError(f"`flowers` must list {FLOWERS} flowers, not {len(self.flowers)}")
        if len(self.leaves) != LEAVES:
            raise ValueError(f"`leaves` must list {LEAVES} leaves, not {len(self.leaves)}")
        if self.leaves.count(0) < 2 or self.leaves.count(2) < 2:
            raise ValueError("`leaves` needs two 0s and two 2s, for the difficulties to take out")
        if not 1 <= self.ground <= LONGEST_FALL:
            raise ValueError(f"`ground` must be from 1 to {LONGEST_FALL}, not {self.ground}")
        if (fall := sum(self.leaves) - 2 * 2) < self.ground:
            raise ValueError(
                f"`ground` is {self.ground} steps down, but without two 2s the leaves add up to "
                f"only {fall}, so they could run out before the game ends"
            )


@cache
def components() -> Components:
    return read_components(components_file(__package__), Components)
