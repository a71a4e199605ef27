"""Computer players. Each sees its own seat's view and nothing else."""

from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import NamedTuple

from rules.contract import Level
from rules.honk.components import HAND_LIMIT, Cards, in_order, without
from rules.honk.gaggle import Goose
from rules.honk.model import Feed, Move, Player, View
from rules.honk.moves import discards, legal_moves, takes
from rules.search import best


class Turn(NamedTuple):
    """A whole turn, or the rest of one, and what it leads to."""

    moves: tuple[Move, ...]
    hand: Cards
    goose: Goose | None = None


def think(view: View, level: Level, rng: Random) -> tuple[Move, ...]:
    assert view.seat is not None
    player = view.players[view.seat]
    prizes = {goose: _points(view, player, goose) for goose in view.gaggle.free}

    def worth(turn: Turn) -> float:
        if turn.goose:
            return 100 + prizes[turn.goose]
        return sum(p * 0.4 ** len(without(view.cost(g), turn.hand)) for g, p in prizes.items())

    return best(_turns(view, player), worth, rng).moves


def greedy(view: View, rng: Random) -> Move:
    """The most points at once, counting a golden egg at its average."""
    assert view.seat is not None
    player = view.players[view.seat]
    points: dict[Move, float] = {
        Feed(goose.column, goose.row): _points(view, player, goose) for goose in view.gaggle.free
    }
    return best(legal_moves(view), lambda move: points.get(move, 0), rng)


def _points(view: View, player: Player, goose: Goose) -> float:
    golden = len(view.gaggle.eggs_freed_by(goose)) * fmean(view.components.golden_eggs)
    return player.collection[goose.species] + 1 + golden


def _turns(view: View, player: Player) -> Iterator[Turn]:
    if player.excess:
        yield from _keeping((), player.hand)
        return
    for goose in view.affordable(player.hand):
        yield Turn((Feed(goose.column, goose.row),), without(player.hand, view.cost(goose)), goose)
    for take in takes(view):
        yield from _keeping((take,), in_order(player.hand + take.cards))


def _keeping(moves: tuple[Move, ...], hand: Cards) -> list[Turn]:
    if len(hand) <= HAND_LIMIT:
        return [Turn(moves, hand)]
    choices = discards(hand, len(hand) - HAND_LIMIT)
    return [Turn((*moves, discard), without(hand, discard.cards)) for discard in choices]
