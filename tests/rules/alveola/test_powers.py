import pytest

from rules.alveola import GAME
from rules.alveola.components import Power
from rules.alveola.hive import Hive
from rules.alveola.model import Hornet, Look, NoBee, Place, Player, Queen, Step, Use, Worker
from rules.contract import IllegalMove
from tests.rules.alveola.positions import (
    PLAIN,
    STAIRS,
    STINGING,
    after,
    legal,
    on_row,
    table,
    terrace,
)

RICH = Player(flowers=6)
REPLAY = Use(Power.REPLAY)


def piles_offered(state):
    return {move.pile for move in legal(state, Place)}


def test_a_turn_has_one_power_and_then_earns_honey_but_no_flowers():
    state = after(table(RICH), Use(Power.HONEY))
    assert legal(state) == legal(state, Place)
    assert after(state, on_row(-1)).board.player == Player(honey=2, flowers=3)
    assert after(state, on_row(1)).board.player == Player(honey=4, flowers=3)


def test_a_power_must_be_in_the_game_and_paid_for():
    with pytest.raises(IllegalMove, match="costs 3, and you have 2"):
        after(table(Player(flowers=2)), Use(Power.HONEY))
    with pytest.raises(IllegalMove, match="not in this game"):
        after(table(RICH, powers=(Power.HONEY,)), REPLAY)


def test_powers_without_an_effect_are_not_offered():
    last = table(RICH, piles=[[PLAIN]], hornet_tile=0)
    assert {move.power for move in legal(last, Use)} == {"previous", "hornet", "honey", "choice"}
    assert not legal(last, Look)
    assert Use(Power.FOURTH) not in legal(table(RICH, piles=[[PLAIN]] * 3, hornet_tile=0))


def test_the_fourth_tile_moves_the_spoon_as_usual():
    state = table(RICH, piles=[[PLAIN], [], *[[PLAIN]] * 10], hornet_tile=3)
    state = after(state, Use(Power.FOURTH))
    assert piles_offered(state) == {4}
    board = after(state, on_row(1, 4)).board
    assert (board.spoon, board.turn.hornet_moves, board.player.flowers) == (5, 1, 5)


def test_the_previous_tile_leaves_the_spoon_and_passes_no_hornet_tile():
    state = after(table(RICH, piles=[[PLAIN]] * 9, hornet_tile=8), Use(Power.PREVIOUS))
    assert piles_offered(state) == {8}
    board = after(state, on_row(1, 8)).board
    assert (board.spoon, board.turn.hornet_moves, board.hornet_tile) == (0, 0, 7)


def test_the_tile_of_your_choice_is_any_top_tile_and_leaves_the_spoon():
    state = after(table(RICH), Use(Power.CHOICE))
    assert piles_offered(state) == set(range(12))
    board = after(state, on_row(1, 11)).board
    assert (board.spoon, board.turn.hornet_moves, board.player.flowers) == (0, 0, 3)


def test_a_look_is_private_binds_the_player_and_keeps_the_piles_order():
    pile = (PLAIN, PLAIN, STINGING, PLAIN)
    state = table(RICH, piles=[pile] * 12)
    assert legal(state, Look) == [Look(0), Look(1), Look(2)]
    looked = GAME.play(state, 0, Look(1))
    assert looked.reveals
    assert [GAME.view(looked.state, seat).seen for seat in (0, 1, None)] == [pile, (), ()]
    assert {(m.pile, m.depth) for m in legal(looked.state)} == {(1, depth) for depth in range(4)}
    state = after(looked.state, on_row(1, 1, depth=1))
    assert (state.piles[1], state.board.spoon) == ((PLAIN, STINGING, PLAIN), 2)
    assert after(looked.state, on_row(1, 1, depth=2)).board.turn.hornet_moves == 1


def test_a_recovered_worker_may_be_placed_at_once():
    state = after(table(Player(0, eaten=4, flowers=2)), Use(Power.WORKER), on_row(3))
    assert legal(state) == [Worker((0, 3)), NoBee()]
    assert after(state, Worker((0, 3))).board.players[0] == Player(0, ((0, 3),), 3, honey=2)


def test_a_bought_hornet_move_comes_before_the_tile_and_on_top_of_its_own():
    state = table(RICH, Player(3, ((1, 1),)), piles=[[STINGING]] * 12)
    state = after(state, Use(Power.HORNET), Hornet((2, 0), (1, 1)))
    assert (state.board.turn.step, state.board.players[1].eaten) == (Step.TILE, 1)
    assert after(state, on_row(2), NoBee()).board.turn.step is Step.HORNET


def test_a_stolen_hornet_flies_to_a_visible_icon_with_no_hornet():
    icons = terrace(0, 1, "EFE", 1), terrace(1, 1, icon=1), terrace(1, 2), terrace(4, 4, icon=1)
    state = after(table(RICH, hive=Hive(STAIRS + icons)), Use(Power.THEFT))
    assert legal(state) == [Hornet((0, 0), (0, 4)), Hornet((2, 0), (0, 4))]


def test_a_replay_gives_one_more_turn_without_a_power_that_can_earn_flowers():
    state = after(table(RICH), REPLAY, on_row(1), NoBee())
    assert (GAME.to_act(state), legal(state)) == ((0,), legal(state, Place))
    board = after(state, on_row(-1, 1), NoBee()).board
    assert (board.turn.seat, board.players[0].flowers) == (1, 5)


def test_the_last_round_still_allows_a_replay():
    state = after(table(RICH, Player(queen=(1, 4))), REPLAY, on_row(1), NoBee())
    assert GAME.to_act(state) == (0,)
    assert GAME.outcome(after(state, on_row(2, 1), NoBee())).scores == (4, 4)


def test_a_replay_is_lost_to_the_queen():
    state = after(table(Player(0, eaten=4, flowers=3)), REPLAY, on_row(3), Queen((0, 3)))
    assert GAME.to_act(state) == (1,)
