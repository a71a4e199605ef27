"""HONK!'s hard computer against a rule that a person finds in an evening."""

import time
from collections.abc import AsyncIterator
from random import Random
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from bench.cores import of_each
from bench.report import Row, ms
from rules.contract import Level
from rules.honk import GAME
from rules.honk.components import without
from rules.honk.computer import Turn, different_turns, hastiest, points_for, rule_of_thumb
from rules.honk.model import HUNGRY_ROUNDS, Move, Options, View
from rules.search import USUAL, Budget, best

WINS, MOST_SECONDS = 0.8, 0.5


class Duel(NamedTuple):
    won: float
    """The hard computer's share of the win."""
    lead: int
    seconds: list[float]
    """For each of its turns."""


async def measure(games: int) -> AsyncIterator[Row]:
    duels = of_each(duel, range(games))
    won, seconds = fmean(d.won for d in duels), [s for d in duels for s in d.seconds]
    yield Row(
        "HONK!'s hard computer beats the careful rule",
        f"in {won:.1%} of {games} games, by {fmean(d.lead for d in duels):.1f} points on average",
        f"{WINS:.0%}",
        won >= WINS,
    )
    yield Row(
        "Its turn in those games",
        f"{ms(fmean(seconds))}, at most {ms(max(seconds))}",
        ms(MOST_SECONDS),
        max(seconds) <= MOST_SECONDS,
    )


def careful(view: View, rng: Random) -> tuple[Move, ...]:
    """Feed a goose that is worth at least the best that it leaves to the rival, or else stock up.

    Unlike a computer, it goes on waiting until the geese are about to fly off.
    """
    seat = view.seat
    assert seat is not None
    player, rival, turns = view.players[seat], view.players[1 - seat], different_turns(view, seat)

    def is_safe(turn: Turn) -> bool:
        assert turn.goose
        after = replace(view, gaggle=view.gaggle.lacking(turn.goose))
        left = (points_for(after, rival, goose) for goose in after.affordable(rival.hand))
        return points_for(view, player, turn.goose) >= max(left, default=0)

    def stock(turn: Turn) -> float:
        """How near the hand comes to every goose in sight. A covered one counts half."""
        return sum(
            points_for(view, player, goose)
            * (1 if goose in view.gaggle.free else 0.5)
            * 0.4 ** len(without(view.cost(goose), turn.hand))
            for goose in view.gaggle.geese
        )

    if view.hungry_rounds >= HUNGRY_ROUNDS - 1:
        return best(hastiest(view, turns), rule_of_thumb(view, seat), rng).moves
    if feeds := [turn for turn in turns if turn.goose and is_safe(turn)]:
        return best(feeds, rule_of_thumb(view, seat), rng).moves
    return best((turn for turn in turns if not turn.goose), stock, rng).moves


def duel(seed: int, budget: Budget = USUAL) -> Duel:
    """Each heap is played twice, with the seats swapped."""
    hard, rng, seconds = seed % 2, Random(seed), []
    state = GAME.setup(2, Options(), f"yardstick {seed // 2}").state
    while (seat := state.turn) is not None:
        view, began = GAME.view(state, seat), time.process_time()
        if seat == hard:
            moves = GAME.think_within(view, Level.HARD, rng, budget)
            seconds.append(time.process_time() - began)
        else:
            moves = careful(view, rng)
        for move in moves:
            state = GAME.play(state, seat, move).state
    outcome = GAME.outcome(state)
    assert outcome
    lead = outcome.scores[hard] - outcome.scores[1 - hard]
    return Duel((hard in outcome.winners) / len(outcome.winners), lead, seconds)
