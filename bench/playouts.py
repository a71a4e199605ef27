"""Random games through the rules alone: a view, its legal moves and a move, over and over."""

import time
from collections.abc import AsyncIterator, Callable, Mapping
from functools import partial
from random import Random

from bench import peers
from bench.report import Row
from rules.contract import AnyGame
from rules.games import KEYS
from rules.playout import playout
from tests.specimens import face_of

LIGHT = ("python_block_dominoes", 3.0)
HEAVY = {"alveola": ("hive", 0.5)}
"""OpenSpiel's game to compare with, and the multiple of its speed that is the target."""
ROUNDS = 20


async def measure(seconds: float) -> AsyncIterator[Row]:
    theirs: list[str] = []
    if absent := peers.missing("pyspiel", "open_spiel"):
        yield absent
    else:
        theirs = [name for name, _ in (LIGHT, *HEAVY.values())]
    plays = {name: peers.spiel_playout(name) for name in theirs}
    plays |= {key: partial(_random_game, face_of(key).game) for key in KEYS}
    rates = _rates(plays, seconds)
    for name in theirs:
        yield Row(f"Peer: {peers.named('open_spiel')}, `{name}`", f"{rates[name]:,.0f} moves/s")
    for key in KEYS:
        face, rate = face_of(key), rates[key]
        name, multiple = HEAVY.get(key, LIGHT)
        ratio = rate / rates[name] if theirs else None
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


def _rates(plays: Mapping[str, Callable[[Random], int]], seconds: float) -> dict[str, float]:
    """Moves per CPU second, setting up included. All take turns, as a machine's speed drifts."""
    rng, moves, spent = Random(0), dict.fromkeys(plays, 0), dict.fromkeys(plays, 0.0)
    for play in plays.values():
        play(rng)
    for _ in range(ROUNDS):
        for name, play in plays.items():
            began = time.process_time()
            while time.process_time() - began < seconds / ROUNDS:
                moves[name] += play(rng)
            spent[name] += time.process_time() - began
    return {name: moves[name] / spent[name] for name in plays}
