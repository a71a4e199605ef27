"""The same work with ten times as many tables in the database."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from random import Random
from statistics import median

from bench.club import TO_DO, Club, Stock, open_club
from bench.report import Row, ms
from bot.delivery.boards import Boards
from bot.delivery.direct import DirectMessages
from bot.schedule.scheduler import Scheduler
from bot.store import Store
from bot.store import tables as stored
from bot.tables.computers import Computers
from bot.tables.service import Tables
from tests.room import Wall

MOST_GROWTH = 1.5
REPEATS = 5
DUE = 100

Work = Callable[[Club, int], Awaitable[float]]
"""Does the work for the nth time, and gives its seconds."""


async def measure(stock: Stock, tables: int, moves: int) -> AsyncIterator[Row]:
    async with open_club(stock, tables) as small, open_club(stock, tables, 10 * tables) as large:

        async def compare(what: str, work: Work, repeats: int) -> Row:
            """The two take turns, so that a drift in the machine's speed meets both."""
            pairs = [(await work(small, n), await work(large, n)) for n in range(repeats)]
            before, after = (median(times) for times in zip(*pairs, strict=True))
            return Row(
                f"{what}, with {10 * tables:,} tables",
                f"{ms(after)}, {after / before:.2f}× the {ms(before)} with {tables:,}",
                f"at most {MOST_GROWTH}×",
                after <= MOST_GROWTH * before,
            )

        yield await compare(f"A scheduler pass over {DUE} due tables", _scheduler_pass, REPEATS)
        yield await compare("Start-up", _start_up, REPEATS)
        for club in (small, large):
            await club.host.run_bot()
        yield await compare("A move", _move, moves)
        yield await compare("`/turns`", _turns, moves)
        yield await compare("Opening **Play my turns**", _queue, moves)
        size = large.host.database.stat().st_size
        yield Row(f"The database, with {10 * tables:,} tables", f"{size / 1e6:,.0f} MB")


async def _move(club: Club, number: int) -> float:
    tables = [table for table in club.tables if not table.against_computer]
    return sum(timing.shown for timing in await tables[number % len(tables)].timed_move())


async def _start_up(club: Club, _: int) -> float:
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


async def _queue(club: Club, number: int) -> float:
    table = club.tables[-1 - number % len(club.tables)]
    person, board = await table.turn()
    tap = await person.tap(board, TO_DO)
    return (await person.reply_to(tap)).changed_at - tap.sent_at


async def _scheduler_pass(club: Club, seed: int) -> float:
    """With no message owed, so that the time is the scheduler's and the store's alone."""
    [(total,)] = club.ledger.rows("SELECT max(id) FROM tables")
    store = await Store.open(club.host.database)
    tables = Tables(store, time.time)
    wall = Wall(None)
    boards = Boards(tables, wall, DirectMessages(tables, wall))
    scheduler = Scheduler(tables, boards, Computers(tables), [], lambda: True)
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
