"""Computer players. Each sees its own seat's view and nothing else."""

from collections.abc import Callable, Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from rules.contract import Level, Seat
from rules.honk.components import HAND_LIMIT, Cards, in_order, without
from rules.honk.gaggle import Goose
from rules.honk.legal import discards, legal_moves, takes
from rules.honk.lookahead import PATIENCE, Guess
from rules.honk.model import Discard, Feed, Move, Player, Take, View
from rules.search import USUAL, Budget, best, best_over_guesses

# Hard's work for a round of turns, in geese fed in imagined games, and how many turns it compares.
_WORK = 48_000
_SHORTLIST = 12
# How often easy takes food with no goose in mind.
_DAYDREAMING = 0.7
# Normal's odds of getting a goose, for each card it lacks, and when a rival can feed it already.
_CHANCE_PER_CARD = 0.3
_CHANCE_IF_CONTESTED = 0.4
# What normal makes of its hopes, each colour in hand and a rival's best feed, in points.
_HOPE, _MIX, _FEAR = 0.2, 0.3, 0.5


class Turn(NamedTuple):
    """A whole turn, or the rest of one, and what it leads to."""

    moves: tuple[Move, ...]
    hand: Cards
    goose: Goose | None = None


def think(view: View, level: Level, rng: Random, budget: Budget = USUAL) -> tuple[Move, ...]:
    seat = view.seat
    assert seat is not None
    turns = different_turns(view, seat)
    if level is Level.EASY:
        return _easy(view, turns, rng).moves
    worth = rule_of_thumb(view, seat)
    if view.hungry_rounds >= PATIENCE:
        turns = hastiest(view, turns)
    if level is Level.NORMAL:
        return best(turns, worth, rng).moves
    return best_over_guesses(
        sorted(turns, key=worth, reverse=True)[:_SHORTLIST],
        lambda: Guess(view, rng),
        lambda guess, turn: guess.lead_after(seat, turn.hand, turn.goose),
        trials=budget.of(_WORK) // len(view.players) // (view.geese_left + 4),
    ).moves


def shortlist(view: View) -> list[Turn]:
    """The turns that are worth playing out, the most promising first."""
    assert view.seat is not None
    turns = different_turns(view, view.seat)
    return sorted(turns, key=rule_of_thumb(view, view.seat), reverse=True)[:_SHORTLIST]


def turn_of(view: View, moves: tuple[Move, ...]) -> Turn:
    assert view.seat is not None
    hand, goose = view.players[view.seat].hand, None
    for move in moves:
        match move:
            case Feed(column, row):
                goose = next(g for g in view.gaggle.free if (g.column, g.row) == (column, row))
                hand = without(hand, view.cost(goose))
            case Take(cards):
                hand = in_order(hand + cards)
            case Discard(cards):
                hand = without(hand, cards)
    return Turn(moves, hand, goose)


def greedy(view: View, rng: Random) -> tuple[Move, ...]:
    """The most points at once, counting a golden egg at its average."""
    assert view.seat is not None
    player = view.players[view.seat]
    points: dict[Move, float] = {
        Feed(goose.column, goose.row): points_for(view, player, goose) for goose in view.gaggle.free
    }
    return (best(legal_moves(view), lambda move: points.get(move, 0), rng),)


def _easy(view: View, turns: list[Turn], rng: Random) -> Turn:
    """Feed any goose, or else take food: often just any, or for a goose that catches the eye."""
    if feeds := [turn for turn in turns if turn.goose]:
        return rng.choice(feeds)
    if len(turns[0].hand) < HAND_LIMIT and rng.random() < _DAYDREAMING:
        return rng.choice(turns)
    cost = view.cost(rng.choice(view.gaggle.free))
    return best(turns, lambda turn: -len(without(cost, turn.hand)), rng)


def hastiest(view: View, turns: list[Turn]) -> list[Turn]:
    """The turns that get a goose fed soonest."""

    def wait(turn: Turn) -> int:
        missing = (len(without(view.cost(goose), turn.hand)) for goose in view.gaggle.free)
        return 0 if turn.goose else 1 + min(missing)

    soonest = min(map(wait, turns))
    return [turn for turn in turns if wait(turn) == soonest]


def rule_of_thumb(view: View, seat: Seat) -> Callable[[Turn], float]:
    """Rules of thumb: the points now, plus what the new hand may win, less what rivals may."""
    player = view.players[seat]
    rivals = view.players[:seat] + view.players[seat + 1 :]

    @cache
    def prospect(fed: Goose | None) -> tuple[dict[Goose, float], float]:
        """What each free goose would then promise us, and the most that a rival could grab."""
        after = replace(view, gaggle=view.gaggle.lacking(fed)) if fed else view
        promise = {goose: points_for(after, player, goose) for goose in after.gaggle.free}
        grabs = [(rival, goose) for rival in rivals for goose in after.affordable(rival.hand)]
        for goose in {goose for _, goose in grabs}:
            promise[goose] *= _CHANCE_IF_CONTESTED
        return promise, max((points_for(after, *grab) for grab in grabs), default=0)

    def worth(turn: Turn) -> float:
        promise, danger = prospect(turn.goose)
        hopes = [
            points * _CHANCE_PER_CARD ** len(without(view.cost(goose), turn.hand))
            for goose, points in promise.items()
        ]
        now = points_for(view, player, turn.goose) if turn.goose else 0
        # A mixed hand is readier for whatever is freed next.
        mix = len(set(turn.hand))
        return now + _HOPE * (max(hopes, default=0) + sum(hopes)) + _MIX * mix - _FEAR * danger

    return worth


def points_for(view: View, player: Player, goose: Goose) -> float:
    golden = len(view.gaggle.eggs_freed_by(goose)) * view.components.average_golden_egg
    return player.collection[goose.species] + 1 + golden


def different_turns(view: View, seat: Seat) -> list[Turn]:
    """Turns that end with the same hand are as good as each other."""
    return list({(turn.hand, turn.goose): turn for turn in _turns(view, seat)}.values())


def _turns(view: View, seat: Seat) -> Iterator[Turn]:
    player = view.players[seat]
    if player.excess:
        yield from _keeping((), player.hand)
        return
    for goose in view.affordable(player.hand):
        yield Turn((Feed(goose.column, goose.row),), without(player.hand, view.cost(goose)), goose)
    for take in takes(view):
        yield from _keeping((take,), in_order(player.hand + take.cards))


def _keeping(moves: tuple[Move, ...], hand: Cards) -> list[Turn]:
    """The ways to finish a turn with this hand."""
    if len(hand) <= HAND_LIMIT:
        return [Turn(moves, hand)]
    choices = discards(hand, len(hand) - HAND_LIMIT)
    return [Turn((*moves, discard), without(hand, discard.cards)) for discard in choices]
