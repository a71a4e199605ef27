"""How many interactions does a turn of Alveola take?

The turns are those of normal computers, entered through the real board and panel. Every button
and every choice from a menu counts as one, from the tap on the board to Confirm.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from statistics import median

from bench.report import Row
from cogs.alveola.draft import (
    ANEW,
    CONFIRM,
    LOOK,
    SPOT,
    Asking,
    Draft,
    move_step,
    spot_step,
    tile_step,
)
from cogs.alveola.face import AlveolaFace
from cogs.kit.face import Reader
from cogs.kit.screen import TURN, Pick, Play
from cogs.kit.text import Names
from rules.alveola import GAME, legal
from rules.alveola.model import Look, Move, Options, Place, State
from rules.contract import Level
from tests.specimens import actions

GAMES = 60
FACE = AlveolaFace()
NAMES = Names(["One", "Two", "Three", "Four"])


def taps(state: State, moves: Sequence[Move]) -> int:
    """Enter the moves, using only controls that are really on show."""
    turn = state.board.turn
    reader = Reader(GAME.view(state, turn.seat), turn.seat, NAMES)
    # After a look or a replay, the panel is already open.
    on_board = turn.looking is None and not turn.extra
    count = 0
    while True:
        count += 1
        step = _next_step(Draft.of(reader.view, reader.draft), moves)
        if on_board:
            on_board, step = False, ANEW + step
            if Pick(step) not in actions(FACE.controls(GAME.view(state, None), NAMES)):
                continue  # This tap was on Continue.
        elif Pick(step) not in (shown := actions(FACE.panel(reader, TURN).controls)):
            pages = [a.step for a in shown if isinstance(a, Pick) and a.step.startswith("page")]
            step = pages[-1 if step.startswith(SPOT) else 0]
        result = FACE.pick(reader, step)
        if isinstance(result, Play):
            assert result.moves == tuple(moves)
            return count
        reader = replace(reader, draft=result)


def _next_step(draft: Draft, moves: Sequence[Move]) -> str:
    if draft.asking is Asking.CONFIRM:
        return CONFIRM
    move = moves[len(draft.moves)]
    if draft.asking is Asking.TILE and isinstance(move, Look):
        return LOOK
    if draft.asking is Asking.TILE and isinstance(move, Place):
        offer = legal.offer_for(draft.view, move)
        assert offer
        return tile_step(offer)
    if draft.asking is Asking.PLACE and move not in draft.raises:
        return spot_step(next(spot for spot, ways in draft.spots.items() if move in ways))
    return move_step(move)


def row() -> Row:
    turns: Counter[tuple[int, int]] = Counter()
    for game in range(GAMES):
        rng = Random(game)
        state = GAME.setup(2 + game % 3, Options(introductory=game % 2 == 0), str(game)).state
        while GAME.to_act(state):
            turn = state.board.turn
            moves = GAME.think(GAME.view(state, turn.seat), Level.NORMAL, rng)
            turns[game, turn.number] += taps(state, moves)
            for move in moves:
                state = GAME.play(state, turn.seat, move).state
    counts = list(turns.values())
    return Row(
        "Taps for a turn of Alveola",
        f"median {median(counts):g}, at most {max(counts)}, in {len(counts):,} turns",
    )
