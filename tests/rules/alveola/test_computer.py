from collections import Counter
from random import Random

import pytest

from rules.alveola import GAME
from rules.alveola.components import Power
from rules.alveola.lookahead.sketch import unseen
from rules.alveola.model import Look, Place, Player, Queen, Step
from rules.alveola.scoring import team_points
from rules.alveola.tiles import Shape, Tile
from rules.contract import Level
from tests.rules.alveola.positions import (
    PLAIN,
    STINGING,
    after,
    legal,
    on_row,
    states,
    table,
    view_of,
)


@pytest.fixture
def any_tiles(monkeypatch):
    """The stairs' piles are not the box's, so a guess has to be told what is in them."""
    monkeypatch.setattr("rules.alveola.lookahead.sketch.unseen", lambda view, shape: [PLAIN] * 48)


def turn_of(state, level):
    return GAME.think(view_of(state), level, Random(1))


def test_the_unseen_tiles_are_those_under_the_tops():
    state = next(s for s in states(3, 4)[40:] if s.board.turn.step is Step.TILE)
    guessed = Counter(tile for shape in Shape for tile in unseen(view_of(state), shape))
    assert guessed == Counter(tile for pile in state.piles for tile in pile[1:])


def test_normal_plays_whole_legal_games_with_every_power():
    games = [states(2 + seed % 3, seed, "normal", introductory=False) for seed in range(20)]
    assert {state.board.turn.power for game in games for state in game} == {None, *Power}
    assert all(GAME.outcome(game[-1]) for game in games)


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
@pytest.mark.parametrize(("rival_honey", "crowns"), [(0, True), (40, False)])
def test_the_queen_is_placed_only_to_win(any_tiles, level, rival_honey, crowns):
    state = table(Player(0, ((1, 2), (2, 2)), 2, honey=15), Player(honey=rival_honey))
    assert any(isinstance(move, Queen) for move in turn_of(state, level)) == crowns


@pytest.mark.parametrize("level", Level)
def test_a_hornet_is_sent_to_a_rival_and_not_to_the_partner(any_tiles, level):
    players = Player(), Player(3, ((0, 4),)), Player(3, ((2, 4),))
    state = table(
        *players, seats=4, teams=True, piles=[[STINGING] * 2] * 12, hornets=((0, 0), (1, 4))
    )
    board = after(state, *turn_of(state, level)).board
    assert [player.eaten for player in board.players] == [0, 1, 0, 0]


def test_after_a_look_the_best_tile_of_the_pile_is_played(any_tiles):
    misfit = Tile(Shape.TRIANGLE, "FEE")
    state = after(table(Player(flowers=1), piles=[[misfit, misfit, PLAIN]] * 12), Look(0))
    assert turn_of(state, Level.NORMAL)[0] in (on_row(3, depth=2), on_row(4, depth=2))


def most_points(state, seat, number):
    if state.board.turn.number > number:
        return team_points(state.board, seat)
    # On the ground, where a tile goes makes no difference to the points.
    level, moves = state.board.hive.level, {}
    for move in legal(state):
        moves[move.pile if isinstance(move, Place) and not level(move.middle) else move] = move
    return max(most_points(after(state, move), seat, number) for move in moves.values())


def test_greedy_scores_as_much_as_any_turn_can():
    turns = [s for s in states(2, 3, "normal") if s.board.turn.step is Step.TILE]
    for state in turns[4::5]:
        seat, number = state.board.turn.seat, state.board.turn.number
        board = after(state, *GAME.greedy(view_of(state), Random(0))).board
        assert team_points(board, seat) == most_points(state, seat, number)
