"""Prints a version's speed as JSON. It runs on whichever Tablebee, and bench, is on the path."""

import asyncio
import json
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import idle, pictures
from bench.club import Stock, open_club
from bench.positions import play_some
from bench.report import percentile
from bench.traffic import Traffic

RATE = 15
"""Moves a second, which every version holds."""


async def probe(folder: Path, tables: int, seconds: int) -> dict[str, float]:
    stock = Stock(folder / "stock.db", await play_some(folder / "stock.db", 25))
    async with open_club(stock, tables) as club:
        bot = await club.host.run_bot()
        between_people = [table for table in club.tables if not table.against_computer]
        await asyncio.sleep(3)
        first = [t.shown for table in between_people[-24:] for t in await table.timed_move()]
        calm = [timing.shown for timing in await idle._one_by_one(between_people[-400:-24], 120)]
        club.tables = club.tables[:-600]
        club.discord.faults.latency = 0.1
        traffic = Traffic(club, bot.process.pid)
        await traffic.run(RATE, seconds // 2)
        spell = await traffic.run(RATE, seconds)
    rows = [row.measured async for row in pictures.measure(15)]
    return {
        "cpu": spell.cpu / spell.moves,
        "idle": percentile(calm, 95),
        "first": max(first),
        "memory": max(spell.memory),
        "peer": min(map(float, re.findall(r"([0-9.]+)× as fast", " ".join(rows))), default=0),
    }


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        print(json.dumps(asyncio.run(probe(Path(folder), *map(int, sys.argv[1:])))))
