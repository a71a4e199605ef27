"""Positions for tests, built by hand or by play."""

from random import Random

from msgspec.structs import replace

from rules.alveola import GAME
from rules.alveola.components import Power
from rules.alveola.hive import Hive
from rules.alveola.model import Options, Pile, Place, Player, Turn
from rules.alveola.tiles import Laid, Shape, Tile
from rules.playout import playout

PLAIN = Tile(Shape.STRAIGHT, "FEE")
STINGING = Tile(Shape.STRAIGHT, "FEE", 2)


def terrace(r, level, pattern="EFF", icon=0):
    """A straight tile over (0, r), (1, r) and (2, r). PLAIN fits on the usual pattern."""
    return Laid(Tile(Shape.STRAIGHT, pattern, icon), ((0, r), (1, r), (2, r)), level)


# Terraces of levels 1 to 4 in rows 1 to 4, and hornets at the ends of row 0.
STAIRS = (terrace(0, 1, "EFE"), *(terrace(r, r) for r in (1, 2, 3, 4)))


def on_row(r, pile=0, depth=0):
    """A straight tile over a row of the stairs, or beside them on row -1. Its F is on (0, r)."""
    return Place(pile, (1, r), 3, depth)


def table(*players, piles=None, seats=2, teams=False, **changes):
    """Seat 0's turn, well into a game on the stairs, with every power to be had."""
    state = GAME.setup(seats, Options(teams=teams), "table").state
    piles = tuple(map(tuple, piles or [[PLAIN] * 4] * 12))
    piles += ((),) * (12 - len(piles))
    fields = {
        "hive": Hive(STAIRS),
        "hornets": ((0, 0), (2, 0)),
        "piles": tuple(Pile(len(pile), pile[0] if pile else None) for pile in piles),
        "powers": tuple(Power),
        "players": players + (Player(),) * (seats - len(players)),
        "turn": Turn(0, 10),
    }
    return replace(state, board=replace(state.board, **fields | changes), piles=piles)


def after(state, *moves):
    for move in moves:
        state = GAME.play(state, state.board.turn.seat, move).state
    return state


def view_of(state):
    return GAME.view(state, state.board.turn.seat)


def legal(state, kind=object):
    return [move for move in GAME.legal_moves(view_of(state)) if isinstance(move, kind)]


def states(seats, seed, player="random", **options):
    """Every state of one game."""
    opening = GAME.setup(seats, Options(**options), str(seed)).state
    steps = playout(GAME, opening, [player] * seats, Random(seed))
    return [opening, *(step.played.state for step in steps)]
