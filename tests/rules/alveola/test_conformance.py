from collections import Counter

from msgspec.structs import replace

from rules.alveola import GAME
from rules.alveola.hive import Hive
from rules.alveola.model import NoBee, Options, Worker
from tests.rules.alveola.positions import PLAIN, STAIRS, on_row, table
from tests.rules.conformance import Conformance


class TestAlveola(Conformance):
    game = GAME
    options = (Options(introductory=False), Options(teams=True))
    longest_game = 48 * 6

    def pieces(self, state):
        board = state.board
        assert [pile.height for pile in board.piles] == [len(pile) for pile in state.piles]
        assert len(set(board.pieces)) == len(board.pieces)
        assert set(board.pieces) <= set(board.hive.tops)
        tiles = Counter(laid.tile for laid in board.hive.tiles)
        tiles.update(tile for pile in state.piles for tile in pile)
        workers = [p.supply + len(p.workers) + p.eaten for p in board.players]
        return tiles, workers, len(board.hornets)

    def with_other_secrets(self, state, seat, rng):
        turn = state.board.turn
        piles = [list(pile) for pile in state.piles]
        hidden = [
            (index, depth)
            for index, pile in enumerate(piles)
            for depth in range(len(pile))
            if depth or state.board.piles[index].top is None
            if (index, seat) != (turn.looking, turn.seat)
        ]
        for index, depth in hidden:
            alike = [(i, d) for i, d in hidden if piles[i][d].shape is piles[index][depth].shape]
            i, d = rng.choice(alike)
            piles[i][d], piles[index][depth] = piles[index][depth], piles[i][d]
        return replace(state, seed="another", piles=tuple(map(tuple, piles)))

    def blunder(self):
        """The last tile can earn 2 honey and take a worker to level 4. On the ground it earns 0."""
        state = table(piles=[[PLAIN]], hive=Hive(STAIRS[:4]), hornet_tile=11)
        return state, (on_row(-1), NoBee()), (on_row(3), Worker((0, 3)))
