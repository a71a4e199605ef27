from random import Random

import pytest

from cogs.honigtoepfchen.hints import hint, tips
from rules.honigtoepfchen import GAME
from rules.honigtoepfchen.components import BEES
from rules.honigtoepfchen.model import Fly, LeafFell, Options
from rules.playout import playout
from tests.rules.honigtoepfchen.positions import all_but, position
from tests.specimens import reader_of


def advice(state, bee):
    return hint(reader_of(GAME.view(state, 0)), [Fly(bee)]).splitlines()


@pytest.mark.parametrize(
    ("state", "bee", "reason"),
    [
        (position(3), "blue", "to flower 3. That fills it."),
        (position(3, honey=all_but(3)), "blue", "and wins the game."),
        (position(5), "green", "It can wait there for the yellow bee."),
        (position(1, blue=5), "blue", "It can wait there for any other bee."),
        (position(4, honey=all_but(7)), "yellow", "From there, a 3 fills flower 7."),
        (
            position(4, yellow=5, honey=all_but(5, 10)),
            "blue",
            "yellow bee keep waiting on flower 5.",
        ),
        (
            position(4, honey=all_but(2, 10)),
            "blue",
            "green bee would take it past its pot on flower 2.",
        ),
        (position(4, honey=all_but(14)), "pink", "closer to its pot on flower 14."),
        (position(4, honey=all_but(14)), "blue", "so it can use up this roll."),
        (position(5, honey=all_but(1, 2, 3, 4)), "pink", "this loss looks the smallest."),
        (position(2, honey=all_but(1)), "yellow", "best placed for the next rolls."),
    ],
)
def test_a_hint_gives_a_reason_from_the_position(state, bee, reason):
    assert advice(state, bee)[0].endswith(reason)


@pytest.mark.parametrize(
    ("state", "bee", "why"),
    [
        (position(2, yellow=5, honey=all_but(5, 7)), "pink", "yellow bee is needed on flower 5."),
        (position(5, yellow=2, honey=all_but(5, 7)), "pink", "fly past its pot on flower 5."),
        (position(3, honey=all_but(3)), "pink", "blue bee stays in reach of it for a later roll."),
        (position(3, green=2, honey=all_but(3, 5)), "green", "one pot is easier than two."),
        (position(1, blue=5, pink=6, honey=all_but(6)), "pink", "later takes fewer moves."),
    ],
)
def test_a_hint_says_why_a_flower_can_wait(state, bee, why):
    [_advice, excuse] = advice(state, bee)
    assert excuse.endswith(why)


def test_whichever_bee_is_hinted_each_flower_left_unfilled_is_explained_once():
    opening = GAME.setup(1, Options(), "hints").state
    explained = 0
    for step in playout(GAME, opening, ["normal"], Random(1)):
        state = step.before
        fills = {
            bee: set(GAME.play(state, 0, move).state.meadow.honey) - set(state.meadow.honey)
            for bee, move in zip(BEES, GAME.legal_moves(GAME.view(state, 0)), strict=True)
        }
        for bee in BEES:
            named = [int(line.split()[1]) for line in advice(state, bee)[1:]]
            assert sorted(named) == sorted(set().union(*fills.values()) - fills[bee])
            explained += len(named)
    assert explained >= 14


@pytest.mark.parametrize(
    ("state", "keys"),
    [
        (position(1, honey=[1]), ["fly"]),
        (position(1), ["fly", "fill"]),
        (position(1, honey=[1], fallen=(LeafFell(1, 1, 11),)), ["fly", "leaf"]),
        (position(5, honey=[1, 2, 3, 4]), ["fly", "wait"]),
        (position(2, honey=[2]), ["fly", "pass"]),
        (position(None), []),
    ],
)
def test_a_tip_comes_when_it_applies(state, keys):
    assert [tip.key for tip in tips(reader_of(GAME.view(state, 0)))] == keys
