"""The moves that a seat may choose from."""

from functools import cache
from itertools import combinations

from rules.honk.components import CARDS_PER_FOOD, FOODS, Cards
from rules.honk.model import Discard, Feed, Move, Take, View

_TAKES = tuple(Take(pair) for pair in combinations(FOODS, 2))


def takes(view: View) -> list[Take]:
    """Never none: five full hands can empty only two of the five stacks."""
    held = [card for player in view.players for card in player.hand]
    if len(held) < CARDS_PER_FOOD:
        return [*_TAKES]
    empty = {food for food in FOODS if held.count(food) == CARDS_PER_FOOD}
    return [take for take in _TAKES if empty.isdisjoint(take.cards)] if empty else [*_TAKES]


@cache
def discards(hand: Cards, count: int) -> tuple[Discard, ...]:
    return tuple(Discard(cards) for cards in dict.fromkeys(combinations(hand, count)))


def legal_moves(view: View) -> list[Move]:
    if view.seat is None or view.seat != view.turn:
        return []
    player = view.players[view.seat]
    if player.excess:
        return [*discards(player.hand, player.excess)]
    feeds = [Feed(goose.column, goose.row) for goose in view.affordable(player.hand)]
    return [*feeds, *takes(view)]
