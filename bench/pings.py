"""How late other servers' pings leave while a server, a channel or a worker is in trouble."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import closing, suppress

import psutil

from bench.club import Club, Stock, TimedTable, open_club
from bench.load import LATENCY
from bench.report import Row, percentile
from bot.records.table import Player, Table
from bot.store.database import as_json
from bot.tables.loaded import PING_IF_IDLE_FOR
from rules.contract import Level

TARGET = 3
PINGS = 100
OVER = 30
"""Seconds, which is longer than it takes to replace a worker."""
LEAD = 8


async def measure(stock: Stock) -> AsyncIterator[Row]:
    troubles = {
        "nothing wrong": lambda *_: None,
        "50 tables of hard computers": _think_hard,
        "one choked channel, with 45 pings due": _choke,
        "frozen workers": lambda *_: None,
    }
    for name, cause in troubles.items():
        async with open_club(stock, 420) as club:
            late, answer = await _run(club, cause, freeze=name == "frozen workers")
        yield Row(
            f"Another server's ping, with {name}",
            f"p99 {percentile(late, 99):.1f} s late; a computer there moved in {answer:.1f} s",
            f"p99 within {TARGET} s",
            percentile(late, 99) < TARGET,
        )


async def _run(club: Club, cause: Callable, *, freeze: bool) -> tuple[list[float], float]:
    troubled = club.tables[0].channel.guild
    others = [table for table in club.tables if table.channel.guild is not troubled]
    between_people = [table for table in others if not table.against_computer]
    first = int(time.time()) + LEAD
    due = {table: first + n * OVER // PINGS for n, table in enumerate(between_people[:PINGS])}
    for table, at in due.items():
        _rewrite(club, _owing_a_ping(table.record, at), at)
    cause(club, between_people[PINGS:], troubled.id, first)
    club.discord.faults.latency = LATENCY
    bot = await club.host.run_bot()
    if freeze:
        await next(t for t in others if t.against_computer and t.game == "honk").timed_move()
        for worker in psutil.Process(bot.process.pid).children():
            worker.suspend()
    solo = next(t for t in others if t.against_computer and t.game == "honigtoepfchen")
    *late, answer = await asyncio.gather(
        *(_lateness(table, at) for table, at in due.items()), _computer_answers(solo, first + 5)
    )
    return late, answer


async def _lateness(table: TimedTable, at: int) -> float:
    with suppress(TimeoutError):
        await table.discord.until(
            lambda: any(message.pings for message in table.channel.public()), table.channel, 120
        )
    return time.time() - at


async def _computer_answers(table: TimedTable, at: int) -> float:
    await asyncio.sleep(at - time.time())
    entries = len(table.log)
    while table.record.waits and all(by != "computer" for _, by, _ in table.log[entries:]):
        choice, began = await table.choose(), time.time()
        before = len(table.log)
        await choice[0].tap(*choice[1:])
        while len(table.log) == before:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    while all(by != "computer" for _, by, _ in table.log[entries:]):  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    return time.time() - began


def _think_hard(club: Club, spare: Sequence[TimedTable], guild_id: int, _: int) -> None:
    for table in [t for t in spare if t.game != "honigtoepfchen"][:50]:
        record = table.record
        record.guild_id, record.host_id = guild_id, 1
        record.players = [Player(level=Level.HARD) for _ in record.players]
        _rewrite(club, record, 0)


def _choke(club: Club, spare: Sequence[TimedTable], guild_id: int, at: int) -> None:
    for table in spare[:45]:
        record = _owing_a_ping(table.record, at)
        record.guild_id, record.messages.place_id = guild_id, club.tables[0].channel.id
        record.channel_id = record.messages.place_id
        _rewrite(club, record, at)


def _owing_a_ping(table: Table, at: int) -> Table:
    """Its player was last seen so long before that their turn is announced then."""
    seat, wait = next(iter(table.waits.items()))
    wait.told, wait.since = [], at - PING_IF_IDLE_FOR
    table.players[seat].active_at = wait.since
    return table


def _rewrite(club: Club, table: Table, due_at: int) -> None:
    with closing(sqlite3.connect(club.host.database)) as db, db:
        db.execute(
            "UPDATE tables SET record = ?, due_at = ?, guild_id = ?, place_id = ? WHERE id = ?",
            (as_json(table), due_at, table.guild_id, table.messages.place_id, table.id),
        )
