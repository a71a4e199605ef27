"""What a HONK! player expects, and which changes stop a plan. Costs are the data file's."""

import pytest
from msgspec.structs import replace

from rules.contract import Intent
from rules.honk import GAME
from rules.honk.model import Feed, Take
from tests.rules.honk.positions import (
    BARNACLE,
    CANADA,
    EGYPTIAN,
    PINK_FOOTED,
    SNOW,
    cards,
    goose,
    player,
    position,
)

PLANNER = GAME.planner
GONE, CHANCE, RIVAL, RESTLESS = "gone or covered", "new chance", "to a rival", "restless"
BARNACLE_AT, PINK_AT, SNOW_AT = goose(BARNACLE, 0), goose(PINK_FOOTED, 3), goose(SNOW, 6)
HEAP = [BARNACLE_AT, PINK_AT, SNOW_AT]
FEED_BARNACLE, FEED_PINK = (Feed(0, 0),), (Feed(3, 0),)


def take(initials):
    return (Take(cards(initials)),)


def objection(before, turns, now):
    """Seat 0 plans these turns in one position, and its turn comes in the other."""
    plan, state = [], PLANNER.expect(GAME.view(replace(before, turn=1), 0))
    for turn in turns:
        plan.append(Intent(GAME.view(state, 0), turn))
        state = PLANNER.expect(plan[-1].expected, turn)
    return str(PLANNER.objection(GAME.view(now, 0), plan) or "")


def test_after_a_planned_feed_the_goose_and_its_egg_are_the_planner_s_and_no_buried_goose_shows():
    heap = [goose(CANADA, 0), goose(BARNACLE, 0, layer=1), goose(SNOW, 1, 3), PINK_AT]
    state = position(heap, player("rrby"), eggs={(3, 0): 3})
    after = GAME.view(PLANNER.expect(GAME.view(state, 0), FEED_BARNACLE), 0)
    assert after.players[0] == player("y", BARNACLE)
    assert ({*after.gaggle.free}, after.buried, after.turn) == ({*heap[2:]}, 1, 0)
    with_egg = position(heap, player("yr"), eggs={(3, 0): 3})
    after = GAME.view(PLANNER.expect(GAME.view(with_egg, 0), FEED_PINK), 0)
    assert (after.players[0].golden_eggs, after.won_values[0]) == (1, ())


def test_no_turn_is_in_sight_after_the_last_goose_that_shows():
    assert PLANNER.expect(GAME.view(position([PINK_AT], player("yr")), 0), FEED_PINK) is None


def test_a_goose_that_the_plan_has_no_use_for_may_go():
    before, now = position(HEAP, player("r")), position([BARNACLE_AT, SNOW_AT], player("r"))
    assert not objection(before, [take("rb"), FEED_BARNACLE], now)


@pytest.mark.parametrize(
    ("hand", "turns"),
    [("rrb", [FEED_BARNACLE]), ("r", [take("rb"), FEED_BARNACLE]), ("r", [take("rb")])],
)
def test_it_stops_when_the_goose_that_it_feeds_or_takes_food_for_has_gone(hand, turns):
    assert GONE in objection(position(HEAP, player(hand)), turns, position(HEAP[1:], player(hand)))


def test_another_goose_in_the_same_place_is_not_the_one_that_was_meant():
    below, hand = goose(EGYPTIAN, 0), player("rrbg")
    before = position([below, goose(BARNACLE, 0, layer=1), SNOW_AT], hand)
    assert GONE in objection(before, [FEED_BARNACLE], position([below, SNOW_AT], hand))


@pytest.mark.parametrize(
    ("own", "turn", "stops"),
    [
        (player("yrgb", EGYPTIAN), FEED_PINK, True),  # 2 eggs instead of 1.
        (player("yrgb"), FEED_PINK, False),
        (player("yrgb", EGYPTIAN, PINK_FOOTED), FEED_PINK, False),
        (player("yr", EGYPTIAN), FEED_PINK, False),
        (player("", EGYPTIAN), take("yr"), True),  # Green and blue would reach it.
        (player("", EGYPTIAN), take("gb"), False),
        (player("gb", EGYPTIAN), take("yr"), True),
    ],
)
def test_a_goose_that_comes_free_stops_it_only_if_it_is_the_better_chance(own, turn, stops):
    now = position([*HEAP, goose(EGYPTIAN, 0, 3)], own)
    why = objection(position(HEAP, own), [turn], now)
    assert CHANCE in why if stops else not why


def test_a_goose_that_has_come_to_lie_alone_on_a_golden_egg_is_a_new_chance():
    eggs, beside = {(5, 1): 1}, goose(SNOW, 5)
    before = position([BARNACLE_AT, PINK_AT, beside], player("yrrb"), eggs=eggs)
    now = position([BARNACLE_AT, PINK_AT], player("yrrb"), eggs=eggs)
    assert CHANCE in objection(before, [FEED_BARNACLE], now)


@pytest.mark.parametrize(
    ("own", "was", "rival", "stops"),
    [
        ("yr", "", player("yr", PINK_FOOTED), True),
        ("yr", "", player("yr"), False),  # It is worth 1.
        ("yr", "yr", player("yr", PINK_FOOTED), False),  # The planner knew.
        ("", "", player("yr", PINK_FOOTED), False),  # The planner could not prevent it.
    ],
)
def test_it_stops_rather_than_pass_over_what_a_rival_can_newly_feed(own, was, rival, stops):
    before = position(HEAP, player(own), replace(rival, hand=cards(was)))
    why = objection(before, [take("pg")], position(HEAP, player(own), rival))
    assert RIVAL in why if stops else not why


@pytest.mark.parametrize(("barnacles", "stops"), [(0, True), (2, False)])
def test_it_stops_rather_than_free_as_good_a_goose_for_a_rival(barnacles, stops):
    heap = [goose(EGYPTIAN, 1), goose(BARNACLE, 0, layer=1), SNOW_AT]
    own = player("rrb", *[BARNACLE] * barnacles)
    before, now = (position(heap, own, player(hand, EGYPTIAN)) for hand in ("", "gb"))
    why = objection(before, [FEED_BARNACLE], now)
    assert RIVAL in why if stops else not why


def test_nobody_goes_on_taking_food_unwarned_while_the_geese_are_about_to_fly_off():
    calm, restless = (position(HEAP, player("yr"), hungry_turns=turns) for turns in (11, 12))
    assert RESTLESS in objection(calm, [take("pg")], restless)
    assert not objection(calm, [FEED_PINK], restless)
    assert not objection(restless, [take("pg")], restless)
