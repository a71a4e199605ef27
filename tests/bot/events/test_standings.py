from random import Random
from statistics import mean

import msgspec
import pytest

from bot.events.standings import decide, points, standings, winners
from bot.records.event import GAVE_UP, Cut, Match, Presence, Round, Stage
from tests.entrants import event_of, kinds, play_round


def match(seats, places, teams=None):
    return Match(seats=list(seats), teams=teams or list(range(len(seats))), places=places)


@pytest.mark.parametrize(
    ("places", "teams", "earned"),
    [
        ([1, 2], None, [12, 0]),
        ([2, 1, 3], None, [6, 12, 0]),
        ([1, 2, 3, 4], None, [12, 8, 4, 0]),
        ([1, 1, 3, 4], None, [10, 10, 4, 0]),
        ([1, 2, 2, 4, 5], None, [12, 7.5, 7.5, 3, 0]),
        ([1, 3, 1, 3], [0, 1, 0, 1], [12, 0, 12, 0]),
        ([1, 1, GAVE_UP, GAVE_UP], None, [10, 10, 0, 0]),
        ([1, 3, GAVE_UP, 3], [0, 1, 0, 1], [12, 6, 0, 6]),
    ],
)
def test_points(places, teams, earned):
    assert list(points(match(range(len(places)), places, teams)).values()) == earned


def _by_hand(event):
    """Lay the prizes out from 12 down to 0, and let those who tie share theirs."""
    total, opponents = dict.fromkeys(event.entrants, 0.0), {n: [] for n in event.entrants}
    for round_ in event.rounds:
        for number in round_.byes:
            total[number] += 6 * any(number in m.seats for r in event.rounds for m in r.matches)
        for game in round_.matches:
            for number, team, place in zip(game.seats, game.teams, game.places, strict=True):
                rivals = [s for s, other in enumerate(game.teams) if other != team]
                order = sorted([place, *(game.places[s] for s in rivals)])
                prizes = [12 - 12 * i / len(rivals) for i, p in enumerate(order) if p == place]
                total[number] += 0 if place == GAVE_UP else mean(prizes)
                opponents[number] += [game.seats[s] for s in rivals]
    keys = {
        n: (round(total[n], 6), round(sum(total[o] for o in met) / max(1, len(met)), 6))
        for n, met in opponents.items()
    }
    return {n: (1 + sum(other > key for other in keys.values()), *key) for n, key in keys.items()}


def test_standings_match_a_calculation_by_hand():
    rng = Random(5)
    for kind in kinds():
        for people in (4, rng.randrange(5, 14), rng.randrange(14, 129)):
            event = event_of(people, *kind)
            for _ in range(3):
                play_round(event, rng, quitting=0.1)
            lines = standings(event)
            assert [line.rank for line in lines] == sorted(line.rank for line in lines)
            assert _by_hand(event) == {
                n: (rank, round(float(total), 6), round(float(opposition), 6))
                for n, rank, total, opposition, _ in lines
            }


def test_opponents_points_decide_and_then_the_title_is_shared():
    event = event_of(4, size=2, length=2, stage=Stage.FINISHED)
    event.rounds = [Round(matches=[match((0, 1), [1, 2]), match((2, 3), [1, 2])])]
    assert decide(event).winners == [0, 2]
    event.rounds.append(Round(matches=[match((0, 3), [1, 1]), match((1, 2), [1, 1])]))
    assert decide(event).winners == [0, 2]
    event.rounds[1] = Round(matches=[match((0, 2), [1, 1]), match((1, 3), [1, 2])])
    assert decide(event).winners == [0]
    event.entrants[0].presence = Presence.REMOVED
    assert decide(event).winners == [2]


def test_a_game_night_is_won_at_each_table_but_not_by_giving_the_game_up():
    event = event_of(8, length=1, stage=Stage.FINISHED)
    tables = [match((0, 1, 2), [1, 1, 3]), match((3, 4, 5), [2, 1, 3]), match((6, 7), [1, 1])]
    event.rounds = [Round(matches=tables)]
    assert decide(event).winners == [0, 1, 4]


def test_a_bye_counts_once_its_round_is_over():
    event = event_of(3, rounds=[Round(matches=[match((0, 1), None)], byes=[2])])
    assert [line.points for line in standings(event)] == [0, 0, 0]
    event.matches[0].places = [2, 1]
    assert [(line.number, line.points) for line in standings(event)] == [(1, 12), (2, 6), (0, 0)]


def test_a_bye_alone_beats_nobody_who_has_played():
    first = Round(matches=[match((0, 1), [1, 2])], byes=[2], newcomers=[2])
    event = event_of(3, rounds=[first])
    assert [line[:3] for line in standings(event)] == [(0, 1, 12), (1, 2, 0), (2, 3, 0)]
    event.rounds.append(Round(matches=[match((0, 2), [1, 2])], byes=[1]))
    assert {line.number: line.points for line in standings(event)} == {0: 24, 1: 6, 2: 6}


def test_a_late_entrant_who_has_to_wait_for_a_seat_earns_nothing_by_it():
    rounds = [
        Round(matches=[match((0, 1), [1, 2])]),
        Round(matches=[match((0, 1), [1, 2])], byes=[2], newcomers=[2]),
        Round(matches=[match((0, 2), [1, 2])], byes=[1]),
    ]
    points = {line.number: line.points for line in standings(event_of(3, rounds=rounds))}
    assert points == {0: 36, 1: 6, 2: 0}


def test_a_bye_that_an_earlier_release_stored_keeps_its_points():
    stored = b'{"matches":[{"seats":[0,1],"teams":[0,1],"places":[1,2]}],"byes":[2]}'
    event = event_of(3, rounds=[msgspec.json.decode(stored, type=Round)])
    assert [(line.number, line.points) for line in standings(event)] == [(0, 12), (2, 6), (1, 0)]


def _night(*matches):
    event = event_of(5, *next(iter(kinds())))
    del event.entrants[0]
    event.length, event.stage, event.rounds = 1, Stage.FINISHED, [Round(matches=[*matches])]
    return event


def test_a_closed_event_keeps_each_rounds_points_and_its_winners():
    event = _night(match([1, 2], [2, 1]), match([3, 4], [1, 1]))
    event.final = decide(event)
    assert [(line.number, line.opposition, line.by_round) for line in standings(event)] == [
        (2, 0, (12,)),
        (3, 6, (6,)),
        (4, 6, (6,)),
        (1, 12, (0,)),
    ]
    assert winners(event) == [2]


def test_on_level_points_whoever_still_plays_stands_above_whoever_has_lost():
    event = _night(match([1, 2], [2, 1]), match([3, 4], None))
    assert [line.number for line in standings(event)] == [2, 3, 4, 1]


@pytest.mark.parametrize(
    ("of_event", "of_match"),
    [
        ({"cut": Cut.BY_ENTRANT}, {}),
        ({"cut": Cut.UNREACHABLE}, {}),
        ({"stage": Stage.CALLED_OFF}, {}),
        ({}, {"was_contested": False}),
        ({}, {"has_winner": False}),
    ],
)
def test_what_awards_no_title(of_event, of_match):
    event = _night(msgspec.structs.replace(match([1, 2], [2, 1]), **of_match))
    assert decide(msgspec.structs.replace(event, **of_event)).winners == []
