"""The cards in the box."""

from enum import StrEnum
from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from rules.components import components_file, read_components

ROUNDS = 5
HAND = 6
STARTING_TOKENS = 2
SEAT_COUNTS = range(2, 7)


class Kind(StrEnum):
    GOOD_1 = "good1"
    GOOD_2 = "good2"
    GOOD_3 = "good3"
    BAD_1 = "bad1"
    BAD_2 = "bad2"
    BAD_3 = "bad3"
    DISGUISE_A = "disguise_a"
    DISGUISE_B = "disguise_b"
    DISGUISE_C = "disguise_c"
    DISGUISE_D = "disguise_d"
    DISGUISE_E = "disguise_e"
    WILD = "wild"
    CODEBOOK = "codebook"
    BERRY = "berry"
    HONEYDIPPER = "honeydipper"
    HONEYCOMB = "honeycomb"
    RUBIES = "rubies"
    BEES = "bees"
    SPARE_KEY = "spare_key"
    SHREDDER = "shredder"


GOOD_INTEL = (Kind.GOOD_1, Kind.GOOD_2, Kind.GOOD_3)
BAD_INTEL = (Kind.BAD_1, Kind.BAD_2, Kind.BAD_3)
LETTERS = (Kind.DISGUISE_A, Kind.DISGUISE_B, Kind.DISGUISE_C, Kind.DISGUISE_D, Kind.DISGUISE_E)
ACTIONS = frozenset({Kind.BEES, Kind.SPARE_KEY, Kind.SHREDDER})


class Card(Struct, frozen=True, order=True, array_like=True, cache_hash=True, gc=False):
    kind: Kind
    rubies: int = 0
    bonus: bool = False
    """A round's bonus card, which never joins the deck."""


class Copies(Struct, frozen=True, forbid_unknown_fields=True):
    """One line of the data file."""

    kind: Kind
    count: Annotated[int, Meta(ge=0, le=100)]
    rubies: Annotated[int, Meta(ge=0, le=3)] = 0

    def __post_init__(self) -> None:
        if self.rubies and self.kind in ACTIONS:
            raise ValueError(f"{self.kind} is discarded once used, so it cannot carry rubies")
        if self.kind is Kind.RUBIES and not self.rubies:
            raise ValueError("a card of kind rubies needs at least one ruby")


class Components(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    deck: tuple[Copies, ...]
    bonuses: tuple[Copies, ...]

    def __post_init__(self) -> None:
        for line in self.bonuses:
            if line.kind in (Kind.BEES, Kind.SHREDDER):
                raise ValueError(f"bonuses: {line.kind} cannot be a bonus card")
        if (count := sum(line.count for line in self.bonuses)) < ROUNDS:
            raise ValueError(f"bonuses: {ROUNDS} rounds need {ROUNDS} cards, not {count}")
        if (count := sum(line.count for line in self.deck)) < (least := self.smallest_deck()):
            raise ValueError(f"deck: a full table can need {least} cards, not {count}")

    def smallest_deck(self) -> int:
        """The cards that a full table's last deal needs, if every earlier folder was swiped."""
        seats, earlier = SEAT_COUNTS[-1], ROUNDS - 1
        folders = seats * earlier
        bonus_tokens = sum(line.count for line in self.bonuses if line.kind is Kind.SPARE_KEY)
        # Every further swipe takes a Spare key, which is kept in place of a card that would stay.
        spare_keys = folders - seats * STARTING_TOKENS - min(bonus_tokens, earlier)
        return 4 * folders - spare_keys + seats * HAND

    def cards(self) -> list[Card]:
        return [card for line in self.deck for card in [Card(line.kind, line.rubies)] * line.count]

    def bonus_cards(self) -> list[Card]:
        return [
            Card(line.kind, line.rubies, bonus=True)
            for line in self.bonuses
            for _ in range(line.count)
        ]


@cache
def components() -> Components:
    return read_components(components_file(__package__), Components)
