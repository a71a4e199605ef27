"""Whether any seat has an edge, and whether the cards that are our own make real choices."""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from functools import partial
from itertools import chain
from random import Random
from statistics import fmean

from bench.cores import of_each
from bench.report import Row
from bench.simulated import simulated
from rules import honeypot, honk
from rules.games import game_for
from rules.honeypot.model import Keep, Kept, Phase, Swiped, Swipes
from rules.honeypot.scoring import TOKEN, swing
from rules.honk.components import components
from rules.honk.model import Fed
from rules.playout import playout

MOST_EDGE = 0.08
TABLES = (
    *(("honk", seats) for seats in honk.GAME.seat_counts),
    *(("honeypot", seats, "swipes=next") for seats in honeypot.GAME.seat_counts),
    *(("alveola", seats) for seats in game_for("alveola").seat_counts),
    ("alveola", 4, "teams=yes"),
)

Observations = list[tuple[str, float]]
"""Of one game: each thing that is worth averaging, by name."""


async def measure(deals: int) -> AsyncIterator[Row]:
    for key, seats, *options in TABLES:
        order = simulated(key, ["normal"] * seats, deals, *options).turn_order
        assert order
        most = max(order.win_rate)
        yield Row(
            ", ".join([f"The best seat's edge, {key} for {seats}", *options]),
            f"{100 * (most - order.fair_share):.1f} points, "
            f"in place {order.win_rate.index(most) + 1}",
            f"{100 * MOST_EDGE:.0f} points",
            most - order.fair_share <= MOST_EDGE,
        )
    for key, observe in (("honk", geese_fed), ("honeypot", pairs_taken)):
        for seats in (2, 4):
            yield Row(f"Choices, {key} for {seats}", _averages(observe, seats, deals))


def _averages(observe: Callable[[int, int], Observations], seats: int, deals: int) -> str:
    seen = defaultdict(list)
    for name, value in chain.from_iterable(of_each(partial(observe, seats), range(deals))):
        seen[name].append(value)
    return ", ".join(f"{name} {fmean(seen[name]):.0%}" for name in sorted(seen))


def geese_fed(seats: int, seed: int) -> Observations:
    """By species: whether it was chosen where another could have been fed."""
    game, seen = honk.GAME, []
    state = game.setup(seats, game.options_type(), str(seed)).state
    for step in playout(game, state, ["normal"] * seats, Random(seed)):
        if isinstance(fed := step.played.events[0], Fed):
            view = game.view(step.before, step.seat)
            choice = {goose.species for goose in view.affordable(view.players[step.seat].hand)}
            if len(choice) > 1:
                seen += [(components().species[k].name, k == fed.goose.species) for k in choice]
    return seen


def pairs_taken(seats: int, seed: int) -> Observations:
    game, seen, before_swipe = honeypot.GAME, [], None
    state = game.setup(seats, game.options_type(Swipes.NEXT), str(seed)).state
    for step in playout(game, state, ["normal"] * seats, Random(seed)):
        if step.before.board.phase is Phase.CHOOSE:
            seen.append(("pairs kept", step.move == Keep()))
        for event in step.played.events:
            if isinstance(event, Swiped):
                before_swipe = step.before.board.agents
            elif isinstance(event, Kept) and before_swipe:
                gain = swing(before_swipe, event.seat, event.pair) - TOKEN
                seen.append(("swipes that gain points", gain > 0))
                before_swipe = None
    return seen
