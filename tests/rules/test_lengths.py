"""What each game says of its own length."""

from random import Random

import pytest

from rules.games import KEYS, game_for
from rules.playout import playout


@pytest.mark.parametrize("game", [g for g in map(game_for, KEYS) if g.waits], ids=lambda g: g.key)
def test_every_size_has_a_length_and_progress_runs_from_the_start_to_near_the_end(game):
    assert {*game.waits} == {*game.seat_counts} - {1}
    state = game.setup(2, game.options_type(), "1").state
    steps = playout(game, state, ["easy"] * 2, Random(1))
    shares = [game.progress(game.view(step.before, None)) for step in steps]
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 0.2 < shares[len(shares) // 2] < 0.8 < shares[-1] <= 1
