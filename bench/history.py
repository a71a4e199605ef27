"""What a queue of reviews, and one person's long history, do to everybody else's taps."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import closing
from random import Random
from statistics import median

import msgspec

from bench.club import Club, Stock, TimedTable, open_club
from bench.load import LATENCY
from bench.report import Row, ms, percentile
from bench.traffic import Traffic
from bot.events.standings import decide
from bot.records.event import Stage
from bot.records.messages import Place
from bot.records.table import Table
from bot.store import Store, events
from bot.store.database import as_json
from bot.tables.service import Tables
from rules.games import KEYS
from tests.entrants import event_of, play_round
from tests.fixtures.make import play_on
from tests.loopback.model import Control

REVIEWERS = 128
OWN_GAMES, SERVER_GAMES, EVENTS = 5000, 50_000, 100
MOST_DELAY = 0.05
_RATE = 8


async def measure(stock: Stock, seconds: int) -> AsyncIterator[Row]:
    async for row in _beside_reviews(stock, seconds):
        yield row
    async for row in _beside_history(stock):
        yield row


async def _beside_reviews(stock: Stock, seconds: int) -> AsyncIterator[Row]:
    """All the tables are in two servers, so half of the moves are made in the reviewers' own."""
    async with open_club(stock, 400, servers=2) as club:
        finished = await _finish_some(club)
        board = club.tables[0].boards()[-1]
        people = [club.discord.person(f"Reviewer {n}") for n in range(REVIEWERS)]
        ids = _copy(club, finished, [person.id for person in people], with_logs=True)
        bot = await club.host.run_bot()
        club.discord.faults.latency = LATENCY
        traffic = Traffic(club, bot.process.pid)
        await traffic.run(2 * _RATE, seconds)
        quiet = await traffic.run(_RATE, seconds)
        asking = asyncio.gather(
            *(
                person.tap(board, Control("", f"review:{table_id}:0:"))
                for person, table_id in zip(people, ids, strict=True)
            )
        )
        busy = await traffic.run(_RATE, seconds)
        waiting = sum("come first" in reply.text for tap in await asking for reply in tap.replies)
        refused = busy.put_off + busy.failed
        yield Row(
            f"Moves refused while {REVIEWERS} people ask for Review at once",
            f"{refused} of {busy.moves + refused}; {waiting} people were still waiting at the end",
            "none",
            not refused,
        )
        before, during = (percentile([t.shown for t in s.timings], 99) for s in (quiet, busy))
        figures = f"p99 {ms(during)}, against {ms(before)} with none"
        yield Row("Tap to picture meanwhile", figures, "twice as long", during <= 2 * before)


async def _beside_history(stock: Stock) -> AsyncIterator[Row]:
    async with open_club(stock, 40, servers=1) as club:
        finished, table = await _finish_some(club), club.tables[1]
        person, place = club.discord.person("Regular"), club.tables[0].channel
        _copy(club, finished, [person.id] * OWN_GAMES, with_logs=True)
        others = [10**7 + number % 500 for number in range(SERVER_GAMES - OWN_GAMES)]
        _copy(club, finished, others, with_logs=False)
        await _add_events(club, person.id)
        await club.host.run_bot()

        async def ask(command: str):
            return await person.reply_to(await person.command(place, command))

        async def export() -> None:
            began = time.monotonic()
            tap = await person.tap(await ask("privacy"), "Export")
            await club.discord.until(lambda: tap.replies, place, 300)
            # Its pieces come at an even pace, so twice the wait for the first means the end.
            pause, pieces = 2 * (time.monotonic() - began), 0
            while pieces < (pieces := len(tap.replies)):  # noqa: ASYNC110
                await asyncio.sleep(pause)

        async def delete() -> None:
            panel = await ask("privacy")
            await person.tap(panel, Control("", "forget:0:0:sure"))
            await club.discord.until(lambda: "is deleted" in panel.text, place, 300)

        await _probe(table, asyncio.sleep(3))
        quiet = await _probe(table, asyncio.sleep(10))
        usual = median(quiet)
        yield Row("A tap on More…, alone", f"median {ms(usual)}, slowest {ms(max(quiet))}")
        work = {f"`/{name}`": ask(name) for name in ("stats", "history", "leaderboard")}
        for name, doing in (work | {"export": export(), "deletion": delete()}).items():
            times = await _probe(table, doing)
            yield Row(
                f"Its longest delay during the {name} of someone with {OWN_GAMES:,} games",
                f"{ms(max(times) - usual)}, of {len(times):,} taps",
                ms(MOST_DELAY),
                max(times) - usual <= MOST_DELAY,
            )


async def _probe(table: TimedTable, meanwhile: Awaitable[object]) -> list[float]:
    """Seconds to the answer of each tap, made one after another until the other work is done."""
    task, person, times = asyncio.ensure_future(meanwhile), table.people[0], []
    while not task.done():
        tap = await person.tap(table.boards()[-1], "More")
        panel = await person.reply_to(tap)
        times.append(panel.changed_at - tap.sent_at)
        table.discord.delete(panel)
        await asyncio.sleep(0.005)
    await task
    return times


async def _finish_some(club: Club) -> list[Table]:
    """Play one table of each game to its end, and take it out of the traffic."""
    chosen = [
        next(t for t in reversed(club.tables) if t.game == key and not t.against_computer)
        for key in KEYS
    ]
    club.tables = [table for table in club.tables if table not in chosen]
    store = await Store.open(club.host.database)
    try:
        return [(await play_on(Tables(store, time.time), table.id)).table for table in chosen]
    finally:
        await store.close()


def _copy(
    club: Club, finished: Sequence[Table], user_ids: Sequence[int], *, with_logs: bool
) -> list[int]:
    """A finished game in the first table's channel for each id, which takes the first seat."""
    place, ids = club.tables[0].channel, []
    with closing(sqlite3.connect(club.host.database)) as db, db:

        def clone(name: str, where: str, **changes: object) -> None:
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({name})")]
            values = ", ".join(f":{c}" if c in changes else c for c in columns)
            db.execute(f"INSERT INTO {name} SELECT {values} FROM {name} WHERE {where}", changes)

        [(last,)] = db.execute("SELECT max(id) FROM tables")
        for number, user_id in enumerate(user_ids):
            original = finished[number % len(finished)]
            table = msgspec.json.decode(as_json(original), type=Table)
            table.id, table.guild_id, table.channel_id = last + 1 + number, place.guild.id, place.id
            table.players[0].user_id = user_id
            own = {"table_id": table.id, "guild_id": place.guild.id}
            record = {"record": as_json(table), "channel_id": place.id, "due_at": None}
            clone("tables", f"id = {original.id}", id=table.id, **own, **record)
            its = f"table_id = {original.id}"
            for name in ("members", "results"):
                clone(name, f"{its} AND user_id = {original.people[0]}", user_id=user_id, **own)
                clone(name, f"{its} AND user_id != {original.people[0]}", **own)
            for name in ("openings", "snapshots", "log") if with_logs else ():
                clone(name, its, **own)
            db.execute(
                "INSERT OR IGNORE INTO ratings VALUES (?, ?, ?, 25, 8, 1)",
                (place.guild.id, table.game, user_id),
            )
            ids.append(table.id)
    return ids


async def _add_events(club: Club, user_id: int) -> None:
    place, event, rng = club.tables[0].channel, event_of(128, length=5), Random(1)
    for _ in range(event.length):
        play_round(event, rng)
    event.guild_id, event.place = place.guild.id, Place(place.id, place.id)
    event.stage, event.entrants[0].user_id = Stage.FINISHED, user_id
    event.final, event.notice.revision = decide(event), event.revision
    store = await Store.open(club.host.database)
    async with store.transaction() as db:
        for _ in range(EVENTS):
            await events.add(db, event)
            await events.save(db, event, None)
    await store.close()
