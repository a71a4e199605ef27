"""The same work with ten times as many tables in the database."""

import asyncio
import time
from collections.abc import AsyncIterator
from random import Random
from statistics import median

from bench.club import Club, Stock, open_club
from bench.idle import one_by_one
from bench.report import Row, ms
from bot.store import Store
from bot.store import tables as stored
from bot.tables.boards import Boards
from bot.tables.computers import Computers
from bot.tables.scheduler import Scheduler
from bot.tables.service import Tables

MOST_GROWTH = 1.5
REPEATS = 5
DUE = 100


async def measure(stock: Stock, tables: int, moves: int) -> AsyncIterator[Row]:
    small, _ = await _times(stock, tables, tables, moves)
    large, size = await _times(stock, tables, 10 * tables, moves)
    for what, before in small.items():
        yield Row(
            f"{what}, with {10 * tables:,} tables",
            f"{ms(large[what])}, {large[what] / before:.2f}× the {ms(before)} with {tables:,}",
            f"at most {MOST_GROWTH}×",
            large[what] <= MOST_GROWTH * before,
        )
    yield Row(f"The database, with {10 * tables:,} tables", f"{size / 1e6:,.0f} MB")


async def _times(stock: Stock, shown: int, total: int, moves: int) -> tuple[dict[str, float], int]:
    """The median seconds of each kind of work, and the database's size."""
    async with open_club(stock, shown, total) as club:
        passes = [await _scheduler_pass(club, total, seed) for seed in range(REPEATS)]
        starts = [await _start_up(club) for _ in range(REPEATS)]
        await club.host.run_bot()
        taps = await one_by_one(club.tables, moves)
        times = {
            "Start-up": starts,
            "A move": [timing.shown for timing in taps],
            "`/turns`": [await _turns(club, number) for number in range(moves)],
            f"A scheduler pass over {DUE} due tables": passes,
        }
        return {what: median(t) for what, t in times.items()}, club.host.database.stat().st_size


async def _start_up(club: Club) -> float:
    began = time.monotonic()
    bot = await club.host.run_bot()
    took = time.monotonic() - began
    await bot.stop()
    return took


async def _turns(club: Club, number: int) -> float:
    table = club.tables[number % len(club.tables)]
    person = table.people[0]
    command = await person.command(table.channel, "turns")
    return (await person.reply_to(command)).changed_at - command.sent_at


async def _scheduler_pass(club: Club, total: int, seed: int) -> float:
    """With no message owed, so that the time is the scheduler's and the store's alone."""
    store = await Store.open(club.host.database)
    tables = Tables(store, time.time)
    scheduler = Scheduler(tables, Boards(tables), Computers(tables), connected=lambda: True)
    try:
        await tables.clocks.heartbeat(was_down=False)
        async with store.transaction() as db:
            for table_id in Random(seed).sample(range(1, total + 1), min(DUE, total)):
                await stored.postpone(db, table_id, 0)
        began = time.monotonic()
        scheduler.start()
        while club.ledger.rows("SELECT 1 FROM tables WHERE due_at = 0 LIMIT 1"):  # noqa: ASYNC110
            await asyncio.sleep(0.002)
        return time.monotonic() - began
    finally:
        await scheduler.stop()
        await store.close()
