"""A league's divisions, and who plays whom in each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations
from typing import TypeAlias

from bot.records.event import Match

USUAL_DIVISION = 7
USUAL_GAMES = 4
_SMALLEST_DIVISION = 5

_Pattern: TypeAlias = tuple[int, ...]
"""A table, as places round a circle of the division. Each turn of the circle gives a game."""


def division_sizes(people: int, table_size: int, promised: Sequence[int] = ()) -> list[int]:
    """As even as can be. `promised` is how many have a right to each of the upper divisions."""
    sizes: list[int] = []
    while left := people - sum(sizes):
        divisions = max(1, min(round(left / USUAL_DIVISION), left // table_size))
        size = max(-(-left // divisions), sum(promised[: len(sizes) + 1]) - sum(sizes))
        sizes.append(size if left - size >= max(table_size, _SMALLEST_DIVISION) else left)
    return sizes


def fixtures(people: Sequence[int], teams: Sequence[int]) -> list[Match]:
    """Everyone has each seat equally often. `teams` has an entry for each seat."""
    count = len(people)
    return [
        Match(seats=[people[(turn + place) % count] for place in pattern], teams=[*teams])
        for pattern in _patterns(count, tuple(teams))
        for turn in range(count)
    ]


@cache
def _patterns(people: int, teams: tuple[int, ...]) -> list[_Pattern]:
    """Those with which people meet most evenly. A pattern gives each one game for every seat."""
    size = len(teams)
    tables = [(0, *others) for others in combinations(range(1, people), size - 1)]
    best = min(
        combinations_with_replacement(tables, max(1, USUAL_GAMES // size)),
        key=lambda chosen: _unevenness((p for t in chosen for p in combinations(t, 2)), people),
    )
    partners = [(a, b) for a, b in combinations(range(size), 2) if teams[a] == teams[b]]
    return [
        min(permutations(t), key=lambda o: _unevenness(((o[a], o[b]) for a, b in partners), people))
        for t in best
    ]


def _unevenness(pairs: Iterable[tuple[int, int]], people: int) -> int:
    """Two people meet once for each pair of places that lie as far apart as they do."""
    apart = Counter(gap % people for a, b in pairs for gap in (a - b, b - a))
    return sum(times**2 for times in apart.values())
