"""Who sits where in a round, who sits out, and who moves first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, count, islice, permutations
from math import inf
from typing import Any, TypeAlias

import msgspec

from bot.events.standings import WIN, standings
from bot.records.event import Event, Match, Round
from rules.chance import Chance
from rules.games import game_for

MOST_ROUNDS = 9
_REPEAT = 100 * (WIN * MOST_ROUNDS) ** 2
"""What meeting again costs: more than all the gaps in points at two tables can add up to."""
_MOST_TRIES = 20_000
"""Where tables are larger than two, the search for a round without a rematch then gives up."""

_Pair: TypeAlias = tuple[int, int]


def options_of(event: Event) -> Any:
    return msgspec.json.decode(event.options, type=game_for(event.game).options_type)


def allowed_sizes(event: Event) -> range:
    """The game's own, but nobody plays alone."""
    seats = game_for(event.game).seats_for(options_of(event))
    return range(max(2, seats.start), seats.stop)


def teams_at(event: Event, size: int) -> list[int]:
    """See `Match.teams`."""
    sides = game_for(event.game).teams(size, options_of(event))
    return [next(t for t, side in enumerate(sides) if seat in side) for seat in range(size)]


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
    past = _Past(event.rounds)
    # Whoever has yet to play is seated first, so joining late does not bring a bye.
    in_line = sorted(from_the_bottom, key=lambda n: (n not in past.played, had[n]))
    byes = in_line[: len(order) - sum(sizes)]
    playing = [number for number in order if number not in byes]
    points = {number: round(lines[number].points) for number in playing}
    costs = [
        [(points[a] - points[b]) ** 2 + _REPEAT * past.met.get((a, b), 0) ** 2 for b in playing]
        for a in playing
    ]
    matches = []
    groups = _without_rematches([[(a, b) in past.met for b in playing] for a in playing], sizes)
    for group in sorted(map(sorted, _improved(groups or _in_order(sizes), costs))):
        teams = teams_at(event, len(group))
        matches.append(past.in_order([playing[index] for index in reversed(group)], teams))
    return Round(matches=matches, byes=byes, newcomers=[n for n in byes if n not in past.played])


class _Past:
    """What earlier rounds have given each person."""

    def __init__(self, rounds: Sequence[Round]) -> None:
        self.played = {n for round_ in rounds for match in round_.matches for n in match.seats}
        self.met = Counter[_Pair]()
        self._partnered = Counter[_Pair]()
        self._firsts = Counter[int]()
        self._waited = Counter[int]()
        for index, round_ in enumerate(rounds):
            for match in round_.matches:
                self.met.update(permutations(match.seats, 2))
                for pair in _partners(match):  # A later round outweighs all before it.
                    self._partnered[pair] += 3**index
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


def _in_order(sizes: list[int]) -> list[list[int]]:
    queue = iter(range(sum(sizes)))
    return [list(islice(queue, size)) for size in sizes]


def _without_rematches(have_met: list[list[bool]], sizes: list[int]) -> list[list[int]] | None:
    """Tables at which nobody meets again, found by backtracking. People go by their rank.

    For tables of two it is exact, and quick: in nine rounds nobody meets enough people to leave
    a large group unmatched, so only the last few tables are ever tried again.
    """
    tries = count()
    most_tries = _MOST_TRIES if max(sizes[1:], default=2) > 2 else inf

    def tables_with(table: list[int], others: list[int], size: int) -> Iterator[list[int]]:
        if len(table) == size:
            yield table
            return
        strangers = [other for other in others if not have_met[table[-1]][other]]
        for index, other in enumerate(strangers):
            if next(tries) < most_tries:
                yield from tables_with([*table, other], strangers[index + 1 :], size)

    @cache
    def seat(people: tuple[int, ...], left: tuple[int, ...]) -> list[list[int]] | None:
        if not people:
            return []
        for size in dict.fromkeys(left):
            index = left.index(size)
            for table in tables_with([people[0]], [*people[1:]], size):
                others = tuple(person for person in people if person not in table)
                if (rest := seat(others, left[:index] + left[index + 1 :])) is not None:
                    return [table, *rest]
        return None

    return seat(tuple(range(len(have_met))), tuple(sizes))


def _improved(groups: list[list[int]], costs: list[list[int]]) -> list[list[int]]:
    """Swap two people between tables for as long as that lowers the costs of all the pairs."""
    people = range(len(costs))
    at = {person: table for table, group in enumerate(groups) for person in group}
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
    return [[person for person in people if at[person] == table] for table in range(len(groups))]
