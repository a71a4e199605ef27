import pytest

from cogs.honigtoepfchen.hints import tips
from rules.honigtoepfchen import GAME
from rules.honigtoepfchen.model import Fly, LeafFell
from tests.rules.honigtoepfchen.positions import all_but, position
from tests.specimens import hint_for, reader_of


@pytest.mark.parametrize(
    ("state", "bee", "reason"),
    [
        (position(3), "blue", "to flower 3.\n> That fills flower 3, an easy one"),
        (position(3, honey=all_but(3)), "blue", "and wins the game."),
        (position(5), "green", "can wait for the yellow bee."),
        (position(1, blue=5), "blue", "can wait for any other bee."),
        (position(4, honey=all_but(7)), "yellow", "a roll of 3 would fill a flower."),
        (
            position(2, yellow=5, green=2, honey=all_but(5, 7)),
            "pink",
            "gives up the pot that it holds on flower 5",
        ),
    ],
)
def test_a_hint_gives_a_reason_from_the_position(state, bee, reason):
    assert reason in hint_for("honigtoepfchen", GAME.view(state, 0), [Fly(bee)])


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
