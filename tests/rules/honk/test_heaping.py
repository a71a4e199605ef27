"""The heap, checked with plain sets of cells rather than the rules' own geometry."""

from collections import Counter
from random import Random

import pytest

from rules.honk import GAME
from rules.honk.model import Options
from rules.playout import playout


def cells(goose):
    return {(goose.column + across, goose.row + down) for across in (0, 1) for down in (0, 1)}


def egg_cells(egg):
    return {(egg[0] - left, egg[1] - up) for left in (0, 1) for up in (0, 1)}


def under(geese):
    return set().union(*map(cells, geese))


def openings(seats, count=40):
    return [GAME.setup(seats, Options(), str(seed)).state for seed in range(count)]


@pytest.mark.parametrize(
    ("seats", "geese", "eggs"), [(2, 16, 6), (3, 24, 9), (4, 32, 12), (5, 32, 15)]
)
def test_every_heap_is_as_the_rules_ask(seats, geese, eggs):
    for state in openings(seats):
        heap = state.gaggle.geese + state.buried
        assert len(heap) == geese
        assert max(Counter(goose.species for goose in heap).values()) <= 4
        assert len({goose.layer for goose in heap}) >= 3
        assert 3 <= len(state.gaggle.free) <= 6
        assert all(0 <= x < 10 and 0 <= y < state.gaggle.rows for x, y in under(heap))
        for goose in heap:
            beside = [other for other in heap if other.layer == goose.layer and other != goose]
            below = [other for other in heap if other.layer == goose.layer - 1]
            assert not cells(goose) & under(beside)
            assert goose.layer == 0 or len(cells(goose) & under(below)) >= 3

        assert len(set(state.gaggle.eggs)) == eggs
        over = [[g for g in heap if cells(g) & egg_cells(egg)] for egg in state.gaggle.eggs]
        assert all(over)
        assert any(len(geese) > 1 for geese in over)
        for egg in state.gaggle.eggs:
            assert egg_cells(egg) - under(heap)
            assert not egg_cells(egg) & under(state.buried)


def test_heaps_and_first_players_differ_from_game_to_game():
    states = openings(3)
    shapes = {frozenset((g.column, g.row, g.layer) for g in s.gaggle.geese) for s in states}
    assert len(shapes) == len(states)
    assert {state.turn for state in states} == {0, 1, 2}
    assert not any(player.hand for state in states for player in state.players)


def test_all_game_long_a_goose_is_free_covered_or_buried_by_what_lies_on_it():
    for opening in openings(5, count=3):
        for step in playout(GAME, opening, ["greedy"] * 5, Random(1)):
            gaggle, buried = step.before.gaggle, step.before.buried
            heap = gaggle.geese + buried
            assert set(heap) <= set(opening.gaggle.geese + opening.buried)
            for goose in heap:
                showing = cells(goose) - under(g for g in heap if g.layer > goose.layer)
                assert goose in {4: gaggle.free, 0: buried}.get(len(showing), gaggle.covered)
            assert all(egg_cells(egg) & under(heap) for egg in gaggle.eggs)
