"""Random games through the rules alone: a view, its legal moves and a move, over and over."""

import time
from collections.abc import AsyncIterator, Callable
from functools import partial
from random import Random

from bench import peers
from bench.gallery import face_of
from bench.report import Row
from rules.contract import AnyGame
from rules.games import KEYS
from rules.playout import playout

LIGHT = ("python_block_dominoes", 3.0)
HEAVY = {"alveola": ("hive", 0.5)}
"""OpenSpiel's game to compare with, and the multiple of its speed that is the target."""


async def measure(seconds: float) -> AsyncIterator[Row]:
    theirs = {}
    if absent := peers.missing("pyspiel", "open_spiel"):
        yield absent
    else:
        for name, _ in (LIGHT, *HEAVY.values()):
            theirs[name] = _rate(peers.spiel_playout(name), seconds)
            yield Row(
                f"Peer: {peers.named('open_spiel')}, `{name}`", f"{theirs[name]:,.0f} moves/s"
            )
    for key in KEYS:
        face = face_of(key)
        rate = _rate(partial(_random_game, face.game), seconds)
        name, multiple = HEAVY.get(key, LIGHT)
        ratio = rate / theirs[name] if theirs else None
        yield Row(
            f"Random playouts, {face.title}",
            f"{rate:,.0f} moves/s" + (f", {ratio:.2f}× the peer" if ratio else ""),
            f"{multiple:g}× `{name}`",
            ratio and ratio >= multiple,
        )


def _random_game(game: AnyGame, rng: Random) -> int:
    options = game.options_type()
    seats = rng.choice(game.seats_for(options))
    opening = game.setup(seats, options, str(rng.random())).state
    return sum(1 for _ in playout(game, opening, ["random"] * seats, rng))


def _rate(play: Callable[[Random], int], seconds: float) -> float:
    """Moves per CPU second, setting up included."""
    rng = Random(0)
    play(rng)
    moves, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        moves += play(rng)
    return moves / spent
