"""The moves that a seat may choose from."""

from functools import cache
from itertools import combinations

from rules.honk.components import FOODS, Cards
from rules.honk.model import Discard, Feed, Move, Take, View, empty_stacks

_TAKES = tuple(Take(pair) for pair in combinations(FOODS, 2))


def takes(view: View) -> list[Take]:
    """There is always one, since five full hands can empty only two of the five stacks."""
    empty = set(empty_stacks(view.players))
    return [take for take in _TAKES if empty.isdisjoint(take.cards)]


@cache
def discards(hand: Cards, count: int) -> tuple[Discard, ...]:
    return tuple(Discard(cards) for cards in dict.fromkeys(combinations(hand, count)))


def legal_moves(view: View) -> list[Move]:
    if view.seat is None or view.seat != view.turn:
        return []
    player = view.players[view.seat]
    if excess := player.excess:
        return [*discards(player.hand, excess)]
    feeds = [Feed(goose.column, goose.row) for goose in view.affordable(player.hand)]
    return [*feeds, *takes(view)]
