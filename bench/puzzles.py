"""Whether puzzles are fair. As a program, it makes those that come with the bot."""

import time
from collections.abc import AsyncIterator
from functools import cache
from itertools import count, islice
from pathlib import Path
from random import Random

import msgspec

from bench.report import Row
from bot.puzzles.stock import FIRST_PUZZLES, STOCK
from rules.exercise import answer
from rules.games import KEYS, game_for
from rules.puzzles import Puzzle, candidates, examine, leader, sets_puzzles
from rules.search import Budget
from tests.specimens import face_of

AGREED, MOST_BY_GREED = 0.95, 0.1
LONGER = Budget(10)
CHOSEN_FROM = 8
"""So many are made of each game, and the easiest of them is the one for learners."""
SETTERS = [key for key in KEYS if sets_puzzles(game_for(key))]


async def measure(number: int) -> AsyncIterator[Row]:
    for key in SETTERS:
        game, title, began = game_for(key), face_of(key).title, time.process_time()
        puzzles = made(key, number)
        seconds, agreed, by_greed = (time.process_time() - began) / number, 0, 0
        for seed, puzzle in enumerate(puzzles, 1000):
            view, turns = game.view(puzzle.state, puzzle.seat), (puzzle.best, puzzle.tempting)
            worths = game.critic.within(LONGER).weigh(view, puzzle.tempting, Random(seed))
            agreed += leader(worths) == puzzle.best
            by_greed += answer(game, view, *turns, game.greedy(view, Random(seed))).is_solved
        yield Row(
            f"Puzzles on which a search ten times as long agrees, {title}",
            f"{agreed} of {number}, made in {seconds:.1f} s each",
            f"{AGREED:.0%}",
            agreed >= AGREED * number,
        )
        yield Row(
            f"Puzzles that the greedy player solves, {title}",
            f"{by_greed} of {number}",
            f"under {MOST_BY_GREED:.0%}",
            by_greed < MOST_BY_GREED * number,
        )


def made(key: str, number: int) -> list[Puzzle]:
    return [*islice(filter(None, (_from_game(key, seed) for seed in count())), number)]


@cache
def _from_game(key: str, seed: int) -> Puzzle | None:
    """As the bot does it: one from a game at most."""
    game = game_for(key)
    found = candidates(game, face_of(key).new_options(), f"puzzle {seed}")
    return next(filter(None, (examine(game, candidate) for candidate in reversed(found))), None)


def write_first_puzzles() -> None:
    first = {}
    for key in SETTERS:
        puzzles = made(key, CHOSEN_FROM)
        easiest = max(puzzles, key=lambda puzzle: puzzle.margin)
        first[key] = [easiest, *[puzzle for puzzle in puzzles if puzzle is not easiest][:STOCK]]
    Path(str(FIRST_PUZZLES)).write_bytes(msgspec.json.encode(first) + b"\n")


if __name__ == "__main__":
    write_first_puzzles()
