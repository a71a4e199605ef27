"""About how long a game takes among people. `python -m bench lengths` measures the figures."""

from statistics import mean

from bot.records.pace import Pace
from rules.contract import AnyGame

LOOKS_A_DAY = {Pace.DAILY: 3, Pace.RELAXED: 1}
"""How often people are taken to look at their tables, at each slow pace."""
_SHARE_OF_A_GAP = 0.6
"""A turn comes up somewhere between two looks, and more often in a long gap than a short one."""


def days(game: AnyGame, seats: int, pace: Pace, computers: int = 0) -> float | None:
    """At a slow pace, or None if the game has not been measured at that size."""
    if seats not in game.waits:
        return None
    for_people = game.waits[seats] * (seats - computers) / seats
    return for_people * _SHARE_OF_A_GAP / LOOKS_A_DAY[pace]


def minutes(game: AnyGame, seats: int, usual: int) -> int:
    """At a live table of a measured size, to the nearest five, given its `usual` at any size."""
    return 5 * round(usual * game.waits[seats] / mean(game.waits.values()) / 5)
