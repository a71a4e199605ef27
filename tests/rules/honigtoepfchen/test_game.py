from collections import Counter
from random import Random

import msgspec
import pytest

from rules.contract import IllegalMove, Outcome
from rules.honigtoepfchen import GAME
from rules.honigtoepfchen.model import Difficulty, Flew, Fly, LeafFell, Options
from rules.playout import playout
from tests.rules.honigtoepfchen.positions import all_but, position

# Seeds, by what the die shows from the second turn on.
TWO, LEAF_ONE, LEAF_LEAF_THREE = "1", "0", "27"


def meadow_after(state, bee):
    return GAME.play(state, 0, Fly(bee)).state.meadow


@pytest.mark.parametrize(
    ("state", "bee", "fills"),
    [
        pytest.param(position(4, blue=2, green=6), "blue", True, id="blue joins green on wild"),
        pytest.param(position(4, blue=2), "blue", False, id="blue alone on blue and wild"),
        pytest.param(position(4, pink=2, green=6), "pink", False, id="two bees but not blue"),
        pytest.param(position(1, blue=6, yellow=5), "yellow", True, id="yellow joins blue"),
        pytest.param(position(3, blue=6, yellow=5), "yellow", False, id="yellow flies over"),
        pytest.param(position(2), "green", True, id="one pot"),
        pytest.param(position(2), "pink", False, id="one pot of another colour"),
        pytest.param(position(5, green=5), "yellow", True, id="two colours"),
        pytest.param(position(5, yellow=5), "green", True, id="two colours in the other order"),
        pytest.param(position(5, yellow=5), "blue", False, id="two colours take no stand-in"),
        pytest.param(position(3, yellow=3, green=3, pink=3), "blue", True, id="extra bees"),
        pytest.param(position(2, honey=[2]), "green", False, id="already honey"),
        pytest.param(position(1, pink=14), "pink", False, id="the hive"),
    ],
)
def test_a_flower_turns_when_its_bees_stand_on_it_together(state, bee, fills):
    played = GAME.play(state, 0, Fly(bee))
    assert len(played.state.meadow.honey) == len(state.meadow.honey) + fills
    assert played.events[0].filled is fills


def test_the_bees_stay_on_the_flower_that_they_filled():
    meadow = meadow_after(position(4, blue=2, green=6), "blue")
    assert (meadow.honey, meadow.bees) == ((6,), (0, 6, 6, 0))


def test_a_bee_that_has_left_no_longer_counts():
    meadow = meadow_after(position(1, yellow=5), "yellow")
    assert not meadow.fills("green", 5)


@pytest.mark.parametrize(("start", "roll", "place"), [(14, 2, 1), (14, 1, 0), (0, 5, 5)])
def test_the_hive_and_turned_flowers_count_as_steps(start, roll, place):
    state = position(roll, blue=start, honey=[1, 2, 5])
    assert meadow_after(state, "blue").bees == (0, 0, place, 0)


def test_the_die_passes_to_the_left():
    played = GAME.play(position(3, seats=4, active=3, seed=TWO), 3, Fly("pink"))
    assert played.events == (Flew(3, "pink", 3, 3, False),)
    assert (GAME.to_act(played.state), played.state.roll, played.reveals) == ((0,), 2, True)


def test_each_leaf_uses_a_turn_and_leaves_the_game_even_a_zero():
    state = position(3, seats=4, seed=LEAF_LEAF_THREE, leaves=(2, 0, 1))
    played = GAME.play(state, 0, Fly("pink"))
    assert played.events[1:] == (LeafFell(1, 2, 10), LeafFell(2, 0, 10))
    view = GAME.view(played.state, None)
    assert (view.active, view.roll, view.leaves, view.height) == (3, 3, 1, 10)
    assert view.fallen == played.events[1:]


@pytest.mark.parametrize("leaf", [1, 2])
def test_everyone_loses_once_the_leaf_lands_with_or_without_steps_left(leaf):
    state = position(3, seed=LEAF_LEAF_THREE, height=1, leaves=(leaf, 0), honey=[1, 2])
    played = GAME.play(state, 0, Fly("pink"))
    assert played.events[1:] == (LeafFell(1, leaf, 0),)
    assert GAME.outcome(played.state) == Outcome((2, 2), (1, 1), ())


def test_a_zero_one_step_from_the_ground_does_no_harm():
    state = position(3, seed=LEAF_ONE, height=1, leaves=(0, 2))
    assert GAME.to_act(GAME.play(state, 0, Fly("pink")).state) == (0,)


def test_the_last_flower_wins_before_the_next_roll():
    state = position(3, seed=LEAF_ONE, height=1, leaves=(2,), honey=all_but(3))
    played = GAME.play(state, 0, Fly("blue"))
    assert GAME.outcome(played.state) == Outcome((14, 14), (1, 1), (0, 1))
    assert not played.reveals
    with pytest.raises(IllegalMove, match="over"):
        GAME.play(played.state, 0, Fly("blue"))


def test_only_the_active_player_moves():
    with pytest.raises(IllegalMove, match="not your turn"):
        GAME.play(position(3), 1, Fly("blue"))


def test_the_choice_of_bee_does_not_change_the_luck():
    after = [GAME.play(position(1), 0, Fly(bee)).state for bee in ("yellow", "pink")]
    assert len({(state.roll, state.height, state.active) for state in after}) == 1


@pytest.mark.parametrize(
    ("difficulty", "zeros", "twos"),
    [("easiest", 4, 2), ("easier", 4, 3), ("standard", 4, 4), ("harder", 3, 4), ("hardest", 2, 4)],
)
def test_difficulties_take_leaves_out(difficulty, zeros, twos):
    played = GAME.setup(1, Options(Difficulty(difficulty)), LEAF_ONE)
    leaves = [*played.state.leaves, *(leaf.steps for leaf in played.events)]
    assert Counter(leaves) == {0: zeros, 1: 8, 2: twos}


def test_the_childrens_level_has_one_pot_on_every_flower_and_lacks_two_2s():
    state = GAME.setup(2, Options(Difficulty.CHILDREN), "children").state
    pots = Counter(flower.pots for flower in state.meadow.flowers)
    assert pots == {("yellow",): 4, ("green",): 3, ("blue",): 4, ("pink",): 3}
    assert state.mix == (4, 8, 2)


def test_setups_vary_and_the_die_is_fair():
    openings = [GAME.setup(4, Options(), str(seed)) for seed in range(600)]
    assert {played.state.meadow.bees for played in openings} == {(0, 0, 0, 0)}
    assert len({played.state.meadow.flowers for played in openings}) == 600
    assert {played.state.active for played in openings if not played.events} == {0, 1, 2, 3}
    faces = Counter("leaf" if played.events else played.state.roll for played in openings)
    assert set(faces) == {1, 2, 3, 4, 5, "leaf"}
    assert all(70 < count < 130 for count in faces.values())


def test_the_autumn_leaf_has_fallen_as_far_as_the_leaves_say():
    played = GAME.setup(2, Options(), "fall")
    steps = list(playout(GAME, played.state, ["random"] * 2, Random(1)))
    events = [*played.events, *(event for step in steps for event in step.played.events)]
    leaves = [event.steps for event in events if isinstance(event, LeafFell)]
    assert sum(leaves[:-1]) < 12 <= sum(leaves)
    assert len(leaves) + len(steps[-1].played.state.leaves) == 16


def test_a_pinned_game_still_goes_the_same_way():
    bees = {"y": "yellow", "g": "green", "b": "blue", "p": "pink"}
    state = GAME.setup(3, Options(), "pinned").state
    for letter in "bbppgygygygbpbpgypgppyyypypbpbbbbbbbgyyyybgbybbyggp":
        played = GAME.play(state, state.active, Fly(bees[letter]))
        state = played.state
    assert GAME.outcome(state).winners == (0, 1, 2)
    assert (state.height, state.turn, state.meadow.bees) == (1, 62, (14, 10, 14, 2))
    assert msgspec.json.encode((Fly("pink"), played.events)) == (
        b'[["fly","pink"],[{"type":"flew","seat":1,"bee":"pink","roll":1,"place":2,"filled":true}]]'
    )
