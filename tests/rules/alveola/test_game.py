import pytest
from msgspec.structs import replace

from rules.alveola import GAME
from rules.alveola.components import COST
from rules.alveola.hive import Hive
from rules.alveola.model import (
    Hornet,
    Look,
    NoBee,
    Options,
    Pile,
    Place,
    Player,
    Queen,
    Step,
    Turn,
    Worker,
)
from rules.alveola.scoring import ranking, score
from rules.alveola.tiles import Laid, Shape, Tile
from rules.alveola.turn import preview
from rules.contract import IllegalMove, Outcome
from tests.rules.alveola.positions import (
    PLAIN,
    STAIRS,
    STINGING,
    after,
    legal,
    on_row,
    table,
    terrace,
    view_of,
)

GROUND = on_row(-1)
READY = Player(supply=0, eaten=4)


def test_the_introductory_set_up():
    state = GAME.setup(3, Options(), "seed").state
    board = state.board
    assert set(board.hornets) == {(1, 0), (-2, 1)}
    assert {c for c, top in board.hive.tops.items() if top.full} == {
        *[(0, 0), (-1, 0), (-1, 1), (1, -1)]
    }
    assert board.powers == ("fourth", "hornet", "honey")
    assert (board.spoon, board.hornet_tile) == (0, 11)
    shapes = [{"S": "straight", "B": "bent", "T": "triangle"}[s] for s in "SBTBSB" * 2]
    assert [[tile.shape for tile in pile] for pile in state.piles] == [[s] * 4 for s in shapes]


def test_random_set_ups_vary_the_layout_the_powers_and_the_first_player():
    boards = [GAME.setup(4, Options(introductory=False), str(n)).state.board for n in range(30)]
    assert len({board.hive.tiles for board in boards}) == 30
    assert len({power for board in boards for power in board.powers}) == 9
    assert {board.turn.seat for board in boards} == {0, 1, 2, 3}
    for board in boards:
        assert [COST[power] for power in board.powers] == [1, 2, 3]
        assert (len(board.hive.tops), len(board.hornets)) == (12, 2)


def test_empty_piles_are_skipped_and_the_last_few_are_offered_once():
    state = table(piles=[[PLAIN], [], [PLAIN], [], [], [PLAIN], [PLAIN]], spoon=5, hornet_tile=2)
    assert {move.pile for move in legal(state, Place)} == {5, 6, 0}
    two = legal(table(piles=[[PLAIN], [PLAIN]], hornet_tile=1), Place)
    assert len(two) == len(set(two)) == 2 * len(legal(state, Place)) // 3


@pytest.mark.parametrize(
    ("pile", "tile", "moves"), [(10, PLAIN, 0), (11, PLAIN, 1), (0, PLAIN, 1), (0, STINGING, 2)]
)
def test_hornet_moves_come_from_the_icon_and_from_passing_the_hornet_tile(pile, tile, moves):
    board = after(table(piles=[[tile] * 4] * 12, spoon=10), on_row(-1, pile)).board
    assert (board.turn.hornet_moves, board.spoon) == (moves, (pile + 1) % 12)


def test_the_hornet_tile_gives_its_move_and_then_falls_back_from_an_empty_pile():
    state = table(piles=[[PLAIN], [], [PLAIN], [PLAIN]], spoon=1, hornet_tile=2)
    board = after(state, on_row(-1, 2)).board
    assert (board.turn.hornet_moves, board.hornet_tile) == (1, 0)


def test_an_uncovered_tile_stays_hidden_through_the_turn_and_its_previews():
    state = table(piles=[[PLAIN, STINGING]] * 12)
    placed = GAME.play(state, 0, GROUND)
    assert (placed.state.board.piles[0], placed.reveals) == (Pile(1, None), False)
    ended = GAME.play(placed.state, 0, NoBee())
    assert (ended.state.board.piles[0], ended.reveals) == (Pile(1, STINGING), True)
    assert preview(view_of(state), [GROUND, NoBee()])[0].board.piles[0] == Pile(1, None)


def test_enlarging_earns_flowers_and_raising_earns_the_honey_that_it_covers():
    assert after(table(), GROUND).board.player == Player(flowers=2)
    assert after(table(), on_row(1)).board.player == Player(honey=2)
    two_full = replace(PLAIN, pattern="FEF")
    state = table(piles=[[two_full]] * 12, hive=Hive((*STAIRS, terrace(5, 9, "EFE"))))
    board = after(state, Place(0, (1, 5), 0)).board
    assert (board.player, board.hive.level((1, 5))) == (Player(honey=1), 10)


@pytest.mark.parametrize(
    ("state", "move", "why"),
    [
        (table(), Place(0, (1, 1), 0), "Full cells must go on empty ones"),
        (table(), Place(0, (1, 2), 1), "same level"),
        (table(), Place(0, (2, 1), 3), "wholly on the ground"),
        (table(), Place(0, (4, 0), 0), "two cells of your tile"),
        (table(), on_row(5), "a cell on level 1"),
        (table(), Place(0, (10**9, 0), 0), "must touch the hive"),
        (table(), Place(0, (1, -1), 9), "cannot be turned"),
        (table(), on_row(1, pile=3), "not on offer"),
        (table(), on_row(1, depth=1), "not on offer"),
        (table(Player(workers=((1, 1),))), on_row(1), "in the way"),
        (table(hornets=((0, 1), (2, 0))), on_row(1), "in the way"),
        (table(turn=Turn(0, 1)), on_row(1), "first turn"),
        (table(), NoBee(), "Place a tile first"),
        (after(table(), GROUND), Worker((1, -1)), "full cell"),
        (after(table(), GROUND), Worker((0, -1), (1, 1)), "no worker on that cell"),
        (after(table(), on_row(3)), Queen((0, 3)), "until your supply"),
        (after(table(Player(0, ((1, 1),))), on_row(2)), Queen((0, 2)), "level 4"),
    ],
)
def test_refusals_say_why(state, move, why):
    with pytest.raises(IllegalMove, match=why):
        after(state, move)


def test_a_bent_tile_is_not_flipped_and_is_told_so():
    """Seen from above, the cells bend left from an empty one over two full ones."""
    under = Laid(Tile(Shape.BENT, "EFF"), ((0, 5), (0, 6), (1, 6)), 1)
    hive, move = Hive((*STAIRS, under)), Place(0, (0, 6), 4)

    def laying(pattern):
        return after(table(piles=[[Tile(Shape.BENT, pattern)]] * 12, hive=hive), move)

    assert laying("FEE").board.hive.level((0, 6)) == 2
    with pytest.raises(IllegalMove, match="turn, but do not flip"):
        laying("EEF")
    with pytest.raises(IllegalMove, match="Full cells must go on empty ones"):
        laying("EFE")


def test_a_tile_on_the_ground_must_touch_two_different_cells():
    piles = [[Tile(Shape.TRIANGLE, "FEE")]] * 12
    state = table(piles=piles, hive=Hive(STAIRS[:1]))
    with pytest.raises(IllegalMove, match="two different cells"):
        after(state, Place(0, (4, -1), 2))


def test_a_first_turn_has_no_bee_but_earns_flowers_and_hornet_moves():
    board = after(table(piles=[[STINGING]] * 12, turn=Turn(0, 1)), GROUND).board
    assert (board.turn.step, board.player.flowers) == (Step.HORNET, 2)


def test_a_worker_comes_from_the_supply_or_from_the_hive_or_not_at_all():
    state = after(table(Player(3, ((1, 4),))), GROUND)
    assert legal(state) == [Worker((0, -1)), Worker((0, -1), (1, 4)), NoBee()]
    moved, added = (after(state, move).board.players[0] for move in legal(state, Worker)[::-1])
    assert (moved.supply, moved.workers) == (3, ((0, -1),))
    assert (added.supply, added.workers) == (2, ((1, 4), (0, -1)))


def test_hornets_cross_levels_share_two_moves_and_eat_anybody():
    players = Player(3, ((0, 1),)), Player(3, ((2, 4),))
    state = table(*players, piles=[[STINGING] * 2] * 12, spoon=11, hornets=((0, 0), (2, 3)))
    state = after(state, on_row(-1, 11), NoBee(), Hornet((0, 0), (0, 1)))
    assert legal(state) == legal(state, Hornet) != []
    board = after(state, Hornet((2, 3), (2, 4))).board
    assert [(player.workers, player.eaten) for player in board.players] == [((), 1), ((), 1)]
    assert board.turn.seat == 1


def test_a_hornet_avoids_the_queen_the_other_hornet_and_the_table():
    state = table(Player(), Player(queen=(1, 0)), hornets=((0, 0), (0, 1)))
    state = replace(state, board=replace(state.board, turn=Turn(0, 9, Step.HORNET, hornet_moves=1)))
    assert set(legal(state)) == {Hornet((0, 1), (1, 1)), Hornet((0, 1), (0, 2))}


def test_a_hornet_move_is_lost_if_no_hornet_can_move():
    hive, turn = Hive((terrace(0, 1),)), Turn(0, 9, Step.BEE, hornet_moves=1)
    state = table(Player(), Player(), Player(queen=(1, 0)), seats=3, hive=hive, turn=turn)
    assert after(state, NoBee()).board.turn == Turn(1, 10)


def test_the_last_round_gives_each_rival_a_turn_with_hornets_but_no_queen():
    state = table(READY, READY, READY, seats=3, piles=[[STINGING] * 4] * 12)
    state = after(state, on_row(3), Queen((0, 3)), Hornet((0, 0), (1, 0)), on_row(4, 1))
    assert (state.board.turn.seat, legal(state)) == (1, legal(state, Hornet))
    state = after(state, Hornet((1, 0), (0, 0)), on_row(2, 2))
    assert GAME.to_act(state) == (2,)
    assert GAME.outcome(after(state, Hornet((0, 0), (1, 0)))).scores == (6, 2, 2)


def test_the_turn_with_the_last_tile_is_finished_and_ends_the_game():
    state = after(table(piles=[[PLAIN]], hornet_tile=0), GROUND, Worker((0, -1)))
    assert GAME.outcome(state) is None
    assert GAME.outcome(after(state, Hornet((2, 0), (1, 0)))).scores == (1, 0)


def test_the_worked_score():
    player = Player(0, ((1, 1), (1, 3), (1, 4), (1, 5)), queen=(2, 4), honey=7, flowers=5)
    assert score(table(player, hive=Hive((*STAIRS, terrace(5, 5)))).board, 0).total == 23


def test_ties_go_to_the_queen_then_to_flowers_and_are_then_shared():
    rich = Player(honey=4, flowers=3)
    board = table(Player(honey=4), rich, Player(queen=(1, 4)), rich, seats=4).board
    assert ranking(GAME.view(replace(table(), board=board), None)).places == (4, 2, 1, 2)


def test_teams_add_their_points_and_their_flowers():
    players = [Player(honey=h, flowers=f) for h, f in [(1, 2), (3, 3), (5, 2), (3, 0)]]
    outcome = ranking(GAME.view(table(*players, seats=4, teams=True), None))
    assert (outcome.scores, outcome.winners) == ((6, 6, 6, 6), (0, 2))
    assert list(GAME.seats_for(Options(teams=True))) == [4]


def test_a_pinned_game():
    """If this changes, so have the rules or the chance: raise the game's version."""
    state = GAME.setup(3, Options(introductory=False), "pinned").state
    for count in range(1000):
        if moves := sorted(legal(state), key=repr):
            state = after(state, moves[count * 7 % len(moves)])
    assert (GAME.outcome(state).scores, state.board.hornets) == ((9, 7, 7), ((5, -3), (-1, -1)))


def test_a_game_that_is_ended_in_mid_turn_keeps_the_honey_and_places_no_bee():
    """The tile empties two full cells, for 2 honey. The rival's worker stands on level 3."""
    state = after(table(Player(), Player(supply=3, workers=((1, 3),))), on_row(2))
    assert state.board.turn.step is Step.BEE
    assert GAME.outcome(GAME.end_early(state)) == Outcome((2, 3), (2, 1), (1,))


def test_a_game_that_is_ended_during_a_look_has_paid_for_it_and_shows_the_pile_no_more():
    state = table(Player(honey=2, flowers=3), Player(honey=2, flowers=3))
    assert GAME.outcome(GAME.end_early(state)).winners == (0, 1)
    ended = GAME.end_early(after(state, Look(0)))
    assert GAME.outcome(ended) == Outcome((2, 2), (2, 1), (1,))
    assert GAME.view(ended, 0).seen == ()


def test_teams_that_are_ended_in_the_last_round_add_up_and_the_queen_breaks_their_tie():
    players = Player(honey=3, flowers=9), Player(queen=(1, 4)), Player(honey=2), Player(honey=1)
    ended = GAME.end_early(table(*players, seats=4, teams=True))
    assert GAME.outcome(ended) == Outcome((5, 5, 5, 5), (3, 1, 3, 1), (1, 3))
