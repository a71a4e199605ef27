from collections import Counter
from itertools import combinations
from random import Random

import pytest

from bot.events.seating import allowed_sizes, next_round, suited_length, table_sizes
from bot.events.standings import standings
from bot.records.event import Entrant, Match, Presence, Round
from tests.entrants import event_of, kinds, play_round

KINDS = list(kinds())
TEAMS = next(kind for kind in KINDS if kind[1])


@pytest.mark.parametrize(
    ("people", "wanted", "allowed", "sizes"),
    [
        (11, 4, range(2, 6), [4, 4, 3]),
        (5, 4, range(2, 5), [3, 2]),
        (7, 2, range(2, 5), [3, 2, 2]),
        (11, 4, range(4, 5), [4, 4]),
        (3, 4, range(4, 5), []),
    ],
)
def test_table_sizes(people, wanted, allowed, sizes):
    assert table_sizes(people, wanted, allowed) == sizes


def test_every_turnout_splits_evenly_and_has_a_bye_only_where_no_split_works():
    for key, options, wanted in KINDS:
        allowed = allowed_sizes(event_of(0, key, options, wanted))
        seatable = {0}
        for people in range(1, 129):
            if any(people - size in seatable for size in allowed):
                seatable.add(people)
            sizes = table_sizes(people, wanted, allowed)
            assert sum(sizes) == max(seatable)
            assert set(sizes) <= set(allowed)
            assert not sizes or max(sizes) - min(sizes) <= 1
            assert sum(size > wanted for size in sizes) <= (wanted == 2 and people % 2)


def test_rounds_of_every_turnout_seat_all_once_and_spread_first_moves_and_byes():
    """The kinds take turns over the turnouts, and each gets the smallest and the largest."""
    rng = Random(1)
    cases = [(people, KINDS[people % len(KINDS)]) for people in range(4, 128)]
    cases += [(people, kind) for kind in KINDS for people in (2, 3, 5, 128)]
    cases += [(people, TEAMS) for people in range(6, 12)]
    for people, kind in cases:
        event = event_of(people, *kind, seed=str(people))
        if people < allowed_sizes(event).start:
            continue
        firsts, byes, partners = Counter(), Counter(), set()
        for _ in range(9 if people < 16 else 2):
            round_ = play_round(event, rng)
            seated = [number for match in round_.matches for number in match.seats]
            assert sorted(seated + round_.byes) == list(range(people))
            sizes = [len(match.seats) for match in round_.matches]
            assert max(sizes) - min(sizes) <= 1
            byes.update(round_.byes)
            assert max(byes[n] for n in range(people)) - min(byes[n] for n in range(people)) <= 1
            for match in round_.matches:
                assert firsts[match.seats[0]] == min(firsts[n] for n in match.seats)
                firsts[match.seats[0]] += 1
            before, partners = partners, set(_partners(round_))
            assert not before & partners


def _partners(round_):
    for match in round_.matches:
        for a, b in combinations(range(len(match.seats)), 2):
            if match.teams[a] == match.teams[b]:
                yield frozenset((match.seats[a], match.seats[b]))


def test_four_in_teams_have_each_partner_once_in_three_rounds():
    event, rng = event_of(4, *TEAMS), Random(2)
    assert len({pair for _ in range(3) for pair in _partners(play_round(event, rng))}) == 6


def test_sixteen_meet_their_equals_in_round_two_and_nobody_again():
    event = event_of(16)
    event.rounds.append(first := next_round(event))
    for match in first.matches:
        match.places = [1, 2, 3, 4]
    tables = [set(match.seats) for match in next_round(event).matches]
    assert tables == [{match.seats[place] for match in first.matches} for place in range(4)]


def test_a_large_event_has_no_repeats_and_seats_people_near_their_rank():
    event, rng, met = event_of(64), Random(3), Counter()
    for _ in range(4):
        points = {line.number: line.points for line in standings(event)}
        pairs = [
            p for m in play_round(event, rng).matches for p in combinations(sorted(m.seats), 2)
        ]
        met.update(pairs)
    anyhow = list(combinations(points, 2))
    gap, by_chance = (
        sum(abs(points[a] - points[b]) for a, b in some) / len(some) for some in (pairs, anyhow)
    )
    assert max(met.values()) == 1
    assert gap < by_chance / 3


def pairs_of(*rounds):
    return {p for r in rounds for match in r.matches for p in combinations(sorted(match.seats), 2)}


def test_eight_at_tables_of_two_have_no_rematch_in_the_fifth_round_whoever_has_won():
    rng = Random(6)
    for seed in range(100):
        event = event_of(8, size=2, seed=str(seed))
        for text in ("23 56 17 48", "67 34 58 12", "36 47 18 25", "46 38 27 15"):
            tables = ([int(digit) - 1 for digit in pair] for pair in text.split())
            matches = [Match(seats=s, teams=[0, 1], places=rng.sample([1, 2], 2)) for s in tables]
            event.rounds.append(Round(matches=matches))
        assert not pairs_of(next_round(event)) & pairs_of(*event.rounds)


def can_all_meet_anew(people, sizes, met):
    """By trying every table of the first size, and so on."""
    return not sizes or any(
        can_all_meet_anew(people - {*table}, sizes[1:], met)
        for table in combinations(sorted(people), sizes[0])
        if met.isdisjoint(combinations(table, 2))
    )


@pytest.mark.parametrize(("people", "size"), [(6, 2), (7, 2), (8, 2), (9, 2), (10, 2), (9, 3)])
def test_there_is_a_rematch_only_where_no_round_is_without_one(people, size):
    rng, rematches = Random(7), 0
    for seed in range(12):
        event = event_of(people, size=size, seed=str(seed))
        for _ in range(9):
            met, round_ = pairs_of(*event.rounds), play_round(event, rng)
            if pairs_of(round_) & met:
                sizes = [len(match.seats) for match in round_.matches]
                assert not can_all_meet_anew({*range(people)}, sizes, met)
                rematches += 1
    assert rematches or people == 10


@pytest.mark.parametrize("late", [1, 2, 3, 4])
def test_in_teams_those_who_join_late_are_seated_and_others_get_the_byes(late):
    event = event_of(5, *TEAMS)
    [waited] = play_round(event, Random(8)).byes
    event.entrants |= {5 + n: Entrant(user_id=n, name="Late") for n in range(late)}
    round_ = next_round(event)
    assert len(round_.byes) == (5 + late) % 4
    assert not {waited, *range(5, 9)} & {*round_.byes}


def test_a_first_round_marks_its_byes_as_newcomers():
    round_ = next_round(event_of(6, *TEAMS))
    assert (len(round_.byes), round_.newcomers) == (2, round_.byes)


def test_a_round_seats_newcomers_and_not_those_who_left():
    event = event_of(6)
    play_round(event, Random(4))
    event.entrants[0].presence = Presence.WITHDRAWN
    event.entrants[1].presence = Presence.REMOVED
    event.entrants[6] = Entrant(user_id=6, name="Late")
    assert sorted(n for match in next_round(event).matches for n in match.seats) == [2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("people", "size", "rounds"), [(2, 4, 1), (4, 4, 1), (11, 4, 3), (128, 4, 5), (128, 2, 8)]
)
def test_the_length_suits_the_turnout(people, size, rounds):
    assert suited_length(event_of(people, size=size)) == rounds
