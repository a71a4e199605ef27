import msgspec
import pytest

from rules.alveola import GAME
from rules.alveola.model import Options


def dealt(options, seed):
    return GAME.setup(4, options, str(seed)).state.board


@pytest.mark.parametrize(
    ("options", "random_layout", "random_powers"),
    [
        (Options(), False, False),
        (Options(introductory=False), True, True),
        (Options(layout="random"), True, False),
        (Options(powers="random"), False, True),
        (Options(introductory=False, layout="introductory"), False, True),
        (Options(introductory=False, powers="introductory"), True, False),
    ],
)
def test_the_layout_and_the_powers_are_chosen_separately(options, random_layout, random_powers):
    boards = [dealt(options, seed) for seed in range(8)]
    assert (len({board.hive for board in boards}) > 1) == random_layout
    assert (len({board.powers for board in boards}) > 1) == random_powers


def test_options_stored_by_the_first_release_deal_the_same_game():
    stored = msgspec.json.decode(b'{"introductory":false,"teams":true}', type=Options)
    assert stored == Options(False, True)
    assert dealt(stored, 1) == dealt(Options(teams=True, layout="random", powers="random"), 1)
    assert (0, 0) in dealt(stored, 1).hive.tops


@pytest.mark.parametrize("introductory", [True, False])
def test_a_roomy_start_is_the_same_game_in_another_place(introductory):
    usual, roomy = (dealt(Options(introductory, roomy=roomy), 1) for roomy in (False, True))
    assert roomy.hive.tops == {(q + 1, r + 10): top for (q, r), top in usual.hive.tops.items()}
    assert roomy.hornets == tuple((q + 1, r + 10) for q, r in usual.hornets)
    assert (roomy.piles, roomy.powers, roomy.turn) == (usual.piles, usual.powers, usual.turn)
