"""What is in the box: the rulebook's numbers here, and the house's in components.toml."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, lru_cache
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from rules.components import components_file, read_components

GEESE_PER_SPECIES = 4
CARDS_PER_FOOD = 15
HAND_LIMIT = 7

_LONGEST_NAME = 16
_NAME = re.compile(r"(?=.+[^\W\d_])[^\W\d_][\w .'’-]+")
"""A name of one letter would be taken for a goose's label, and other signs for markdown."""


class Food(StrEnum):
    YELLOW = "yellow"
    RED = "red"
    PURPLE = "purple"
    GREEN = "green"
    BLUE = "blue"


FOODS = tuple(Food)
_RANK = {food: rank for rank, food in enumerate(FOODS)}

Cards: TypeAlias = tuple[Food, ...]


def in_order(cards: Iterable[Food]) -> Cards:
    """Cards as hands and moves hold them: in the order of FOODS."""
    return tuple(sorted(cards, key=_RANK.__getitem__))


@lru_cache(maxsize=8192)
def without(cards: Cards, gone: Cards) -> Cards:
    """What is left of `cards` when each of `gone` cancels one of its colour."""
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return tuple(left)


class Species(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    cost: Annotated[Cards, Meta(min_length=1, max_length=4)]

    def __post_init__(self) -> None:
        if len(self.name) > _LONGEST_NAME:
            raise ValueError(f"the name “{self.name}” has more than {_LONGEST_NAME} characters")
        if not _NAME.fullmatch(self.name):
            raise ValueError(
                f"the name “{self.name}” must begin with a letter and have a second, and may "
                "also hold digits, spaces, full stops, hyphens and apostrophes"
            )


class Components(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    species: Annotated[tuple[Species, ...], Meta(min_length=8, max_length=8)]
    golden_eggs: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=3)], ...], Meta(min_length=18, max_length=18)
    ]

    def __post_init__(self) -> None:
        named: dict[str, Species] = {}
        for species in self.species:
            if named.setdefault(species.name.casefold(), species) is not species:
                raise ValueError(f"two species have the name “{species.name}”")

    @property
    def average_golden_egg(self) -> float:
        return sum(self.golden_eggs) / len(self.golden_eggs)


@lru_cache(maxsize=1024)
def species_fed_by(hand: Cards, box: Components) -> tuple[bool, ...]:
    """For each species, whether the hand holds all that it eats."""
    return tuple(not without(species.cost, hand) for species in box.species)


@cache
def components() -> Components:
    return read_components(components_file(__package__), Components)
