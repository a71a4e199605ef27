"""Who sits where in a round, who sits out, and who moves first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, permutations
from typing import Any, TypeAlias

import msgspec

from bot.events.standings import WIN, standings
from bot.records.event import Event, Match, Round
from rules.chance import Chance
from rules.games import game_for

MOST_ROUNDS = 9
_REPEAT = (WIN * MOST_ROUNDS) ** 2
"""What meeting again costs: as much as the widest gap in points that there can be."""

_Pair: TypeAlias = tuple[int, int]


def options_of(event: Event) -> Any:
    return msgspec.json.decode(event.options, type=game_for(event.game).options_type)


def allowed_sizes(event: Event) -> range:
    """The game's own, but nobody plays alone."""
    seats = game_for(event.game).seats_for(options_of(event))
    return range(max(2, seats.start), seats.stop)


def table_sizes(people: int, wanted: int, allowed: range) -> list[int]:
    """As even as can be, and over `wanted` only to spare a bye. Whoever is left over has one."""
    tables = min(-(-people // wanted), people // allowed.start)
    seated = min(people, tables * allowed[-1])
    return [seated // tables + (table < seated % tables) for table in range(tables)]


def suited_length(event: Event) -> int:
    """One round if all fit at a table. Else one more than leaves a single person unbeaten."""
    people = len(event.present)
    if table_sizes(people, event.table_size, allowed_sizes(event)) == [people]:
        return 1
    sides = len(game_for(event.game).teams(event.table_size, options_of(event)))
    return next((n + 1 for n in range(1, MOST_ROUNDS) if sides**n >= people), MOST_ROUNDS)


def next_round(event: Event) -> Round:
    """The same event always gives the same round. The leaders sit at the first table."""
    lines = {line.number: line for line in standings(event)}
    drawn = Chance(event.seed, "round", len(event.rounds)).shuffled(event.present)
    order = sorted(drawn, key=lambda number: lines[number].rank)
    sizes = table_sizes(len(order), event.table_size, allowed_sizes(event))
    had = Counter(number for round_ in event.rounds for number in round_.byes)
    from_the_bottom = order[::-1]
    byes = sorted(from_the_bottom, key=had.__getitem__)[: len(order) - sum(sizes)]
    playing = [number for number in order if number not in byes]
    past = _Past(event.rounds)
    points = {number: round(lines[number].points) for number in playing}
    costs = [
        [(points[a] - points[b]) ** 2 + _REPEAT * past.met.get((a, b), 0) ** 2 for b in playing]
        for a in playing
    ]
    game, options = game_for(event.game), options_of(event)
    matches = []
    for group in sorted(map(sorted, _grouped(costs, sizes))):
        sides = game.teams(len(group), options)
        teams = [next(t for t, side in enumerate(sides) if s in side) for s in range(len(group))]
        matches.append(past.in_order([playing[index] for index in reversed(group)], teams))
    return Round(matches=matches, byes=byes)


class _Past:
    """What earlier rounds have given each person."""

    def __init__(self, rounds: Sequence[Round]) -> None:
        self.met = Counter[_Pair]()
        self._partnered = Counter[_Pair]()
        self._firsts = Counter[int]()
        self._waited = Counter[int]()
        for count, round_ in enumerate(rounds):
            for match in round_.matches:
                self.met.update(permutations(match.seats, 2))
                for pair in _partners(match):  # A later round outweighs all before it.
                    self._partnered[pair] += 3**count
                self._firsts[match.seats[0]] += 1
                self._waited.update({number: seat for seat, number in enumerate(match.seats)})

    def in_order(self, people: list[int], teams: list[int]) -> Match:
        """First, whoever has been first least; then those who have sat latest. Partners change."""
        first, *rest = sorted(people, key=lambda n: (self._firsts[n], -self._waited[n]))
        orders = permutations(rest) if len(set(teams)) < len(teams) else [tuple(rest)]
        matches = (Match(seats=[first, *order], teams=teams) for order in orders)
        return min(matches, key=lambda match: sum(self._partnered[p] for p in _partners(match)))


def _partners(match: Match) -> Iterator[_Pair]:
    for (a, ours), (b, theirs) in combinations(zip(match.seats, match.teams, strict=True), 2):
        if ours == theirs:
            yield min(a, b), max(a, b)


def _grouped(costs: list[list[int]], sizes: list[int]) -> list[list[int]]:
    """Fill the tables in order, then swap two people for as long as that lowers the pairs' costs.

    Matching algorithms find the best tables of two only. For more, no quick exact way is known.
    """
    people = range(len(costs))
    queue = iter(people)
    groups = [list(islice(queue, size)) for size in sizes]
    at = [table for table, group in enumerate(groups) for _ in group]
    # What each person would cost at each table, beside all who sit there.
    beside = [[sum(row[other] for other in group) for group in groups] for row in costs]
    improved = True
    while improved:
        improved = False
        for a, b in combinations(people, 2):
            here, there = at[a], at[b]
            now = beside[a][here] + beside[b][there]
            if here != there and beside[a][there] + beside[b][here] - 2 * costs[a][b] < now:
                at[a], at[b], improved = there, here, True
                for row, sums in zip(costs, beside, strict=True):
                    sums[here] += row[b] - row[a]
                    sums[there] += row[a] - row[b]
    return [[person for person in people if at[person] == table] for table in range(len(sizes))]
