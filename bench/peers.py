"""Other people's work to measure ours against. It comes with the `bench` extra."""

import asyncio
import time
from collections.abc import Callable
from importlib.metadata import version
from importlib.util import find_spec
from random import Random

from PIL import Image

from bench.report import Row


def missing(module: str, package: str) -> Row | None:
    if find_spec(module):
        return None
    return Row(f"Peer: `{package}`", "not installed: `make bench` installs the `bench` extra")


def named(package: str) -> str:
    return f"`{package}` {version(package)}"


async def board_costs(rng: Random) -> dict[str, float]:
    """CPU seconds per megapixel to draw and encode one board of each of discord-games' three."""
    from discord_games import Twenty48, Wordle, battleship

    def twenty48() -> Callable[[], asyncio.Future]:
        game = Twenty48(render_image=True)
        game.board = [[2 ** rng.randint(1, 11) for _ in range(4)] for _ in range(4)]
        return game.render_image

    def wordle() -> Callable[[], asyncio.Future]:
        game = Wordle("table")
        for _ in range(5):
            game.parse_guess("".join(rng.choices("abcdefghilnorst", k=5)))
        return game.render_image

    def ships() -> Callable[[], asyncio.Future]:
        board = battleship.Board(None)
        board.op_misses = [(rng.randint(1, 10), rng.randint(1, 10)) for _ in range(40)]
        return board.to_image

    costs = {}
    for name, position in {"2048": twenty48, "Wordle": wordle, "Battleship": ships}.items():
        draw, began = position(), time.process_time()
        file = await draw()
        took, image = time.process_time() - began, Image.open(getattr(file, "fp", file))
        costs[name] = took / (image.width * image.height / 1e6)
    return costs


def spiel_playout(name: str) -> Callable[[Random], int]:
    """Plays one random game of OpenSpiel's and counts the players' moves, as we count ours."""
    import open_spiel.python.games  # noqa: F401  (registers the games written in Python)
    import pyspiel

    game = pyspiel.load_game(name)

    def play(rng: Random) -> int:
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                action, _ = rng.choice(state.chance_outcomes())
            else:
                action = rng.choice(state.legal_actions())
                moves += 1
            state.apply_action(action)
        return moves

    return play
