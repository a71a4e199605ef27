"""Divisions and fixtures for every turnout, held against plain counting."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from bot.events.fixtures import division_sizes, fixtures

TABLES = [[*range(size)] for size in range(2, 7)] + [[0, 1, 0, 1]]


def meetings(people, matches):
    met = Counter(pair for match in matches for pair in combinations(sorted(match.seats), 2))
    return [met[pair] for pair in combinations(people, 2)]


def check(people, teams):
    matches = fixtures(people, teams)
    assert all(len({*match.seats}) == len(teams) for match in matches)
    seats = Counter((person, seat) for m in matches for seat, person in enumerate(m.seats))
    [each] = {seats[person, seat] for person in people for seat in range(len(teams))}
    assert each * len(teams) == {2: 4, 3: 3, 4: 4, 5: 5, 6: 6}[len(teams)]
    met = meetings(people, matches)
    assert max(met) - min(met) <= 1, (len(people), teams)


@pytest.mark.parametrize("teams", TABLES, ids=str)
def test_every_turnout_meets_evenly_and_has_each_seat_equally_often(teams):
    has_teams = len({*teams}) < len(teams)
    for turnout in range(4 if has_teams else 2, 129):
        sizes = division_sizes(turnout, len(teams))
        assert sum(sizes) == turnout
        assert max(sizes) - min(sizes) <= 1
        assert min(turnout, max(5, len(teams))) <= min(sizes) <= max(sizes) <= 11
        assert turnout < 28 or 6 <= min(sizes) <= max(sizes) <= 8
        for size in {*sizes}:
            check([*range(100, 100 + size)], teams[:size])


@pytest.mark.parametrize("teams", TABLES, ids=str)
def test_so_do_the_larger_divisions_that_promises_can_make(teams):
    for size in range(len(teams), 15):
        check([*range(size)], teams)


def test_seven_at_tables_of_four_meet_twice_in_seven_games():
    matches = fixtures([*range(7)], [0, 1, 2, 3])
    assert (len(matches), meetings(range(7), matches)) == (7, [2] * 21)


def test_nobody_has_the_same_partner_twice_among_seven():
    matches = fixtures([*range(7)], [0, 1, 0, 1])
    assert len({frozenset(m.seats[side::2]) for m in matches for side in (0, 1)}) == 14


def test_whoever_earned_an_upper_division_is_in_it_or_higher_however_people_come_and_go():
    rng = Random(0)
    for _ in range(2000):
        size = rng.randint(2, 6)
        *upper, lowest = division_sizes(rng.randint(2, 100), size)
        promised = [each - rng.choice([0, 0, 1, 4]) for each in upper]
        people = sum(promised) + rng.randint(0, lowest + 20)
        sizes = division_sizes(people, size, promised)
        assert sum(sizes) == people
        assert all(min(people, max(size, 5)) <= each <= 14 for each in sizes)
        assert all(sum(sizes[:n]) >= sum(promised[:n]) for n in range(len(promised) + 1))
