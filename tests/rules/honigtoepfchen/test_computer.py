from random import Random

import pytest

from rules.contract import Level
from rules.honigtoepfchen import GAME
from rules.honigtoepfchen.model import Options
from rules.playout import choose, playout
from tests.rules.honigtoepfchen.positions import all_but, position


def choices(state, player):
    return {choose(GAME, GAME.view(state, 0), player, Random(seed))[0].bee for seed in range(20)}


@pytest.mark.parametrize("player", ["greedy", *Level])
def test_everyone_takes_a_win(player):
    assert choices(position(4, blue=2, green=6, honey=all_but(6)), player) == {"blue"}


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_a_bee_waits_for_its_partner_and_is_not_sent_past_its_flower(level):
    state = position(4, yellow=5, green=3, honey=all_but(5))
    assert choices(state, level) <= {"blue", "pink"}


def test_greedy_breaks_ties_at_random():
    assert choices(position(2, yellow=5), "greedy") == {"yellow", "green"}


def test_better_players_win_more():
    def wins(player):
        total = 0
        for seed in range(80):
            opening = GAME.setup(1, Options(), str(seed)).state
            *_, last = playout(GAME, opening, [player], Random(seed))
            total += len(GAME.outcome(last.played.state).winners)
        return total

    assert wins("greedy") < wins("easy") < wins("normal")
