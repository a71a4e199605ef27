"""Each fact that a review states is held against the rules, by making the moves."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.honigtoepfchen import GAME
from rules.honigtoepfchen.components import BEES
from rules.honigtoepfchen.facts import Chances, Fills, Harmless, Leaves, Passes, Waits
from rules.honigtoepfchen.model import Fly, Options
from rules.playout import playout
from rules.reasons import line_of
from tests.rules.honigtoepfchen.positions import all_but, position


def flight(state, bee, roll):
    return GAME.play(replace(state, roll=roll), state.active, Fly(bee))


def facts_of(state, bee):
    line = line_of(GAME, GAME.view(state, state.active), [Fly(bee)])
    return [replace(fact, worth=0) for fact in line.facts]


def test_what_is_filled_now_and_next_turn_is_what_the_rules_fill():
    for step in playout(GAME, GAME.setup(1, Options(), "facts").state, ["normal"], Random(1)):
        for bee in BEES:
            facts, played = facts_of(step.before, bee), flight(step.before, bee, step.before.roll)
            flew, after = played.events[0], played.state
            assert [f.flower for f in facts if isinstance(f, Fills)] == [flew.place] * flew.filled
            rolls = [
                n for n in range(1, 6) if any(flight(after, b, n).events[0].filled for b in BEES)
            ]
            assert Chances(tuple(rolls)) in facts or len(after.meadow.honey) == 14


@pytest.mark.parametrize(
    ("state", "bee", "facts"),
    [
        (position(3, honey=all_but(3)), "blue", [Fills(3, 1, wins=True)]),
        (position(5, honey=all_but(5)), "green", [Waits(5, "yellow"), Harmless(), Chances((5,))]),
        (position(1, blue=5, honey=all_but(6)), "blue", [Waits(6, None), Harmless(), Chances(())]),
        (
            position(2, yellow=5, honey=all_but(5, 7)),
            "yellow",
            [Fills(7, 1, False), Leaves(5), Chances(())],
        ),
        (position(4, honey=all_but(2, 3)), "green", [Passes((2,)), Chances((3,))]),
    ],
)
def test_pots_that_are_held_left_and_passed(state, bee, facts):
    assert facts_of(state, bee) == facts
