"""The ways to put six cards into a folder."""

from functools import cache
from itertools import combinations

from rules.honeypot.components import HAND
from rules.honeypot.model import Hand, Pair, Places, Seal


@cache
def layers(seal: Seal) -> tuple[Places, Places, Places]:
    """The places in the hand of the top, middle and bottom pair."""
    one, other = (place for place in range(HAND) if place not in seal.top + seal.middle)
    return seal.top, seal.middle, (one, other)


def pair_at(hand: Hand, places: Places) -> Pair:
    return hand[places[0]], hand[places[1]]


def pairs(hand: Hand, seal: Seal) -> list[Pair]:
    """The folder from top to bottom."""
    return [pair_at(hand, places) for places in layers(seal)]


def seals(hand: Hand) -> tuple[Seal, ...]:
    """Every different folder that a hand can make: 90, or fewer if it holds twins."""
    return _seals(_twins(hand))


def seal_of(hand: Hand, top: Places, middle: Places) -> Seal:
    """The one way to write an arrangement: each pair sorted, and the earlier of twins on top."""
    return _seal_of(_twins(hand), top, middle)


def _twins(hand: Hand) -> tuple[int, ...]:
    """For each card, the place of the first card like it."""
    return tuple(map(hand.index, hand))


def _seal_of(twins: tuple[int, ...], top: Places, middle: Places) -> Seal:
    wanted = [twins[place] for place in top + middle]
    a, b, c, d = (first + wanted[:index].count(first) for index, first in enumerate(wanted))
    return Seal((min(a, b), max(a, b)), (min(c, d), max(c, d)))


@cache
def _seals(twins: tuple[int, ...]) -> tuple[Seal, ...]:
    every = (
        _seal_of(twins, top, middle)
        for top in combinations(range(HAND), 2)
        for middle in combinations([place for place in range(HAND) if place not in top], 2)
    )
    return tuple(dict.fromkeys(every))
