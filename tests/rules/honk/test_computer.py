from collections import Counter
from random import Random

import pytest

from rules.contract import Level
from rules.honk import GAME
from rules.honk.gaggle import survey
from rules.honk.lookahead import guess_buried
from rules.honk.model import Discard, Feed, Options, Take
from rules.playout import playout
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


def thought(state, level, seed=1):
    return GAME.think(GAME.view(state, state.turn), level, Random(seed))


def test_greedy_takes_the_most_points_at_once():
    geese = [goose(EGYPTIAN, 0), goose(PINK_FOOTED, 3)]
    state = position(geese, player("yrgb", EGYPTIAN), eggs={(5, 0): 1})
    assert GAME.greedy(GAME.view(state, 0), Random(1)) == (Feed(3, 0),)


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_a_computer_takes_the_food_for_the_goose_that_it_collects(level):
    geese = [goose(EGYPTIAN, 0), goose(PINK_FOOTED, 3)]
    state = position(geese, player("", *[PINK_FOOTED] * 3))
    assert thought(state, level) == (Take(cards("yr")),)


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_a_computer_does_not_free_golden_eggs_for_a_rival(level):
    geese = [goose(EGYPTIAN, 1, layer=1), goose(SNOW, 0), goose(PINK_FOOTED, 6)]
    state = position(geese, player("yrgb"), player("ppb"), eggs={(0, 0): 1, (0, 2): 1})
    assert thought(state, level) != (Feed(1, 0),)


@pytest.mark.parametrize("level", Level)
def test_a_computer_keeps_the_cards_that_it_needs(level):
    state = position([goose(BARNACLE, 0)], player("yyyyyyrrb"))
    assert thought(state, level) == (Discard(cards("yy")),)


@pytest.mark.parametrize("level", Level)
def test_a_computer_stops_waiting_even_when_a_stalled_game_would_win(level):
    geese = [goose(EGYPTIAN, 1, layer=1), goose(SNOW, 0)]
    players = player("gb", CANADA), player("ppb")
    state = position(geese, *players, eggs={(0, 0): 3, (0, 2): 3}, hungry_turns=6)
    assert thought(state, level) == (Feed(1, 0),)


def test_guessed_geese_could_really_be_buried():
    for seed in range(10):
        view = GAME.view(GAME.setup(4, Options(), str(seed)).state, 0)
        geese = [*view.gaggle.geese, *guess_buried(view, Random(seed))]
        assert survey(8, geese, view.gaggle.eggs)[0] == view.gaggle
        assert Counter(goose.species for goose in geese) == dict.fromkeys(range(8), 4)


def test_normal_beats_easy_and_every_goose_is_fed():
    wins = 0
    for seed in range(20):
        opening = GAME.setup(2, Options(), str(seed)).state
        *_, last = playout(GAME, opening, ["normal", "easy"], Random(seed))
        assert not last.played.state.gaggle.geese
        wins += GAME.outcome(last.played.state).winners == (0,)
    assert wins >= 15
