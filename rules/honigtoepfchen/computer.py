"""The computer players. All aim to finish in few moves, since no choice slows the autumn leaf."""

from collections.abc import Iterable
from math import log
from random import Random
from statistics import fmean

from rules.contract import Level
from rules.honigtoepfchen.components import BEES, Bee
from rules.honigtoepfchen.model import NUMBERS, RING, Fly, Meadow, Place, View
from rules.search import USUAL, Budget, best

_ROLLS_AHEAD = 2
_WORK_PER_ROLL = 10
"""How many times longer the search takes for each further roll that it looks ahead."""
_EASY_SLIPS = 0.3
"""How often the easy player, with no pot to fill, overlooks the best bee."""

# These weights were tuned by self-play, for the fewest moves to fill every pot.
_AFTER_FLYING, _AFTER_WAITING = 0.65, 0.8
_ONE_POT = 3
# The moves that two pots cost, less so many for each bee's prospect and for both at once.
_WITH_A_WILD_POT = (5, 0.5, 3)
_TWO_COLOURS = (8, 1, 5)


def think(view: View, level: Level, rng: Random, budget: Budget = USUAL) -> tuple[Fly, ...]:
    meadow, roll = view.meadow, view.roll
    assert roll is not None
    search, rolls = _Search(), rolls_ahead(budget) if level is Level.HARD else 0

    def worth(bee: Bee) -> float:
        return -search.moves_left(meadow.after(bee, roll), rolls)

    if level is not Level.EASY:
        return (Fly(best(BEES, worth, rng)),)
    if filling := [bee for bee in BEES if meadow.fills(bee, roll)]:
        return (Fly(rng.choice(filling)),)
    first = best(BEES, worth, rng)
    if rng.random() < _EASY_SLIPS:
        return (Fly(best((bee for bee in BEES if bee != first), worth, rng)),)
    return (Fly(first),)


def greedy(view: View, rng: Random) -> tuple[Fly, ...]:
    roll = view.roll
    assert roll is not None
    return (Fly(best(BEES, lambda bee: view.meadow.fills(bee, roll), rng)),)


def rolls_ahead(budget: Budget) -> int:
    return max(0, _ROLLS_AHEAD + round(log(budget.effort, _WORK_PER_ROLL)))


def moves_left(meadows: Iterable[Meadow], rolls: int) -> list[float]:
    """About how many more moves a win takes from each of these positions on one ring."""
    search = _Search()
    return [search.moves_left(meadow, rolls) for meadow in meadows]


class _Search:
    """Expectimax on one ring of flowers. Many orders of moves meet, so positions are kept."""

    def __init__(self) -> None:
        self._known: dict[tuple[tuple[Place, ...], frozenset[Place], int], float] = {}

    def moves_left(self, meadow: Meadow, rolls: int) -> float:
        """About how many more moves a win takes, looking so many rolls ahead."""
        key = meadow.bees, frozenset(meadow.honey), rolls
        if (moves := self._known.get(key)) is None:
            if rolls and meadow.flowers_left:
                moves = 1 + fmean(
                    min(self.moves_left(meadow.after(bee, roll), rolls - 1) for bee in BEES)
                    for roll in NUMBERS
                )
            else:
                moves = _estimate(meadow)
            self._known[key] = moves
        return moves


def _estimate(meadow: Meadow) -> float:
    """The moves that the empty flowers will cost: fewer, the better their bees are placed."""
    places = dict(zip(BEES, meadow.bees, strict=True))
    moves = 0.0
    for place, flower in enumerate(meadow.flowers, 1):
        if place in meadow.honey:
            continue
        prospects = []
        for pot in flower.pots:
            if pot != "wild":
                prospects.append(_PROSPECT[(place - places[pot]) % RING])
                continue
            all_miss = 1.0
            for bee, at in places.items():
                if bee not in flower.pots:
                    all_miss *= 1 - _PROSPECT[(place - at) % RING]
            prospects.append(1 - all_miss)
        if len(prospects) == 1:
            moves += _ONE_POT * (1 - prospects[0])
        else:
            one, other = prospects
            cost, each, both = _WITH_A_WILD_POT if "wild" in flower.pots else _TWO_COLOURS
            moves += cost - each * (one + other) - both * one * other
    return moves


def _prospects() -> list[float]:
    """How promising a bee is at each distance from a flower: 1 on it, and less further away.

    At each roll the bee flies or waits, whichever promises more. Either costs a little promise.
    """
    prospect = [1.0] + [0.0] * (RING - 1)
    for _ in range(60):
        for distance in range(1, RING):
            waiting = _AFTER_WAITING * prospect[distance]
            prospect[distance] = fmean(
                max(waiting, _AFTER_FLYING * prospect[(distance - roll) % RING]) for roll in NUMBERS
            )
    return prospect


_PROSPECT = _prospects()
