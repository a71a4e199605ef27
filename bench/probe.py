"""Measures whichever Tablebee, and bench, is on the path. See `bench.release`.

Each line that it reads names a measurement, and it answers with a line of JSON.
"""

import asyncio
import json
import re
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import pictures
from bench.club import Club, Stock, open_club
from bench.positions import play_some
from bench.traffic import Traffic

RATE = 20
"""Moves a second, which every version holds."""
_SPELL = 4
"""Seconds. The machine's speed changes little in so short a time."""
_CALM_MOVES = 24
_Figures = dict[str, list[float]]


class _Probe:
    def __init__(self, club: Club) -> None:
        self._club, self._bot, self._traffic, self._cpu = club, None, None, 0.0
        self._calm = [table for table in club.tables[-600:] if not table.against_computer]
        club.tables = club.tables[:-600]

    async def start(self) -> _Figures:
        if self._bot:
            await self._bot.stop()
        began, self._bot = time.monotonic(), await self._club.host.run_bot()
        return {"start": [time.monotonic() - began]}

    async def first(self) -> _Figures:
        await self.start()
        await asyncio.sleep(3)
        first, *_filling_the_caches = [await self.idle() for _ in range(6)]
        return {"first": first["idle"]}

    async def idle(self) -> _Figures:
        tables, self._calm = self._calm[:_CALM_MOVES], self._calm[_CALM_MOVES:]
        return {"idle": [t.shown for table in tables for t in await table.timed_move()]}

    async def warm(self) -> _Figures:
        self._club.discord.faults.latency = 0.1
        self._traffic = Traffic(self._club, self._bot.process.pid)
        await self._traffic.run(RATE, 8 * _SPELL)
        self._cpu = self._traffic._cpu()
        return {}

    async def play(self) -> _Figures:
        spell = await self._traffic.run(RATE, _SPELL)
        before, self._cpu = self._cpu, self._traffic._cpu()  # With what was done between spells.
        return {"cpu": [self._cpu - before], "moves": [spell.moves], "memory": spell.memory}

    async def peer(self) -> _Figures:
        rows = " ".join([row.measured async for row in pictures.measure(30)])
        return {"peer": [*map(float, re.findall(r"([0-9.]+)× as fast", rows))]}


async def probe(folder: Path, tables: int) -> None:
    stock = Stock(folder / "stock.db", await play_some(folder / "stock.db", 25))
    async with open_club(stock, tables) as club:
        version = _Probe(club)
        print("{}", flush=True)
        while name := (await asyncio.to_thread(sys.stdin.readline)).strip():
            print(json.dumps(await getattr(version, name)()), flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(probe(Path(folder), int(sys.argv[1])))
