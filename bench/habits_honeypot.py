"""Honeypot's hard computer against a copy of itself that always digs down to one depth."""

from collections.abc import AsyncIterator
from functools import partial
from random import Random
from statistics import fmean

from bench.cores import of_each
from bench.report import Row
from render.honeypot.labels import DEPTH_NAMES
from rules.contract import Level
from rules.honeypot import GAME
from rules.honeypot.model import Dig, Keep, Move, Options, Phase, Swipes


async def measure(games: int) -> AsyncIterator[Row]:
    for depth, name in enumerate(DEPTH_NAMES):
        wins = fmean(of_each(partial(duel, depth), range(games)))
        yield Row(
            f"honeypot: hard beats a copy that always takes the {name.lower()} pair",
            f"in {wins:.1%} of {games} games",
        )


def duel(depth: int, seed: int) -> float:
    """The share of the win that goes to the one with no habit."""
    state, rng = GAME.setup(2, Options(Swipes.NEXT), str(seed)).state, Random(seed)
    while waited_for := GAME.to_act(state):
        seat, board = waited_for[0], state.board
        move: Move
        if seat == 1 and board.phase is Phase.CHOOSE:
            move = Dig() if board.folders[-1].depth < depth else Keep()
        else:
            (move,) = GAME.think(GAME.view(state, seat), Level.HARD, rng)
        state = GAME.play(state, seat, move).state
    outcome = GAME.outcome(state)
    assert outcome
    return (0 in outcome.winners) / len(outcome.winners)
