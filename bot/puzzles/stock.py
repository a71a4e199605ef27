"""Puzzles that nobody has seen yet: a few that come with the bot, and the chore that makes more."""

import logging
from collections import Counter
from functools import cache, partial
from importlib.resources import files
from typing import Any

import msgspec

from bot.records.pace import DAY, HOUR
from bot.store import StoreError
from bot.store import puzzles as stored
from bot.store.database import Db
from bot.tables.computers import Computers
from bot.tables.lobby import new_seed
from bot.tables.service import Tables
from rules import puzzles
from rules.games import KEYS, game_for
from rules.puzzles import Candidate

log = logging.getLogger(__name__)

STOCK = 4
"""How many unseen puzzles of each game are kept ready."""
MOST_FRUITLESS = 200
"""After so many games in a row that gave no puzzle, that kind of game rests for a day."""
FIRST_PUZZLES = files("bot.puzzles") / "first.json"
"""By game, the easiest first. `python -m bench.puzzles` writes it."""


@cache
def first_puzzles() -> dict[str, list[msgspec.Raw]]:
    found = msgspec.json.decode(FIRST_PUZZLES.read_bytes(), type=dict[str, list[msgspec.Raw]])
    return {game: records for game, records in found.items() if game in KEYS}


async def open_if_new(db: Db) -> None:
    """Each game's easiest is for learners, so it is given out from the start."""
    if not await stored.has_any(db):
        for game, records in first_puzzles().items():
            for number, record in enumerate(records):
                await stored.add(db, game, stored.decoded(game, record), None if number else 0)


class PuzzleMaking:
    """The chore of refilling the stock. A bot on which nobody has asked for a puzzle makes none."""

    def __init__(self, tables: Tables, computers: Computers) -> None:
        self._tables, self._computers = tables, computers
        self.options: dict[str, Any] = {}
        """By game, those of a new table. Puzzles are made for these games."""
        self._candidates: dict[str, list[Candidate[Any, Any]]] = {}
        self._fruitless = Counter[str]()
        self._rests_until: dict[str, int] = {}

    async def due_at(self, db: Db) -> int | None:
        return min(map(self._ready_at, await self._short(db)), default=None)

    async def do(self) -> None:
        async with self._tables.store.reading() as db:
            short = await self._short(db)
        now = self._tables.clocks.now()
        if (key := next((k for k in short if self._ready_at(k) <= now), None)) is None:
            return
        try:
            await self._search(key)
        except StoreError:
            raise
        except Exception:
            log.exception("No puzzle of %s could be made. Trying again in an hour", key)
            self._rests_until[key] = now + HOUR
        if self._fruitless[key] > MOST_FRUITLESS:
            self._fruitless[key], self._rests_until[key] = 0, now + DAY

    def _ready_at(self, key: str) -> int:
        """No rest lasts over a day, so a later time was set while the clock was ahead."""
        until = self._rests_until.get(key, 0)
        return until if until <= self._tables.clocks.now() + DAY else 0

    async def _short(self, db: Db) -> list[str]:
        """The games with too few, the one with fewest first."""
        if not await stored.has_any(db):
            return []
        stock = Counter(await stored.stock(db))
        keys = (key for key in self.options if puzzles.sets_puzzles(game_for(key)))
        return sorted((key for key in keys if stock[key] < STOCK), key=stock.__getitem__)

    async def _search(self, key: str) -> None:
        """Play one game, or examine one of its positions."""
        game, when_idle = game_for(key), self._computers.when_idle
        if not (candidates := self._candidates.get(key)):
            job = partial(puzzles.candidates, game, self.options[key], new_seed())
            self._candidates[key] = await when_idle(job)
            self._fruitless[key] += 1
        elif puzzle := await when_idle(partial(puzzles.examine, game, candidates.pop())):
            candidates.clear()  # The game's other positions would be much the same puzzle.
            self._fruitless[key] = 0
            async with self._tables.store.transaction() as db:
                await stored.add(db, key, puzzle)
