"""What one person's worst does to other servers, and what too much of everything does."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import closing, suppress
from copy import copy
from dataclasses import replace

import psutil

from bench.club import Club, Stock, TimedTable, open_club
from bench.load import LATENCY, MOST_MEMORY, memory_row
from bench.report import Row, ms, percentile
from bench.traffic import Period, Traffic
from tests.loopback.model import Control
from tests.loopback.people import Unanswered

CALM_RATE = 8
GAMES_EXPORTED = 5000
AT_ONCE = 40
_HOLDS = 50
"""Moves a second, as the load part finds them on two cores."""

Abuse = Callable[[int], Awaitable[object]]


async def measure(stock: Stock, seconds: int, rate: int) -> AsyncIterator[Row]:
    async with open_club(stock, 3020, GAMES_EXPORTED) as club:
        guild = club.tables[0].channel.guild
        own = [t for t in club.tables if t.channel.guild is guild and not t.against_computer]
        club.tables = [table for table in club.tables if table.channel.guild is not guild]
        _play_everywhere(club, hoarder := club.discord.person("Hoarder"))
        bot = await club.host.run_bot()
        cap = asyncio.create_task(_cap_memory(psutil.Process(bot.process.pid)))
        abuses = await _abuses(club, own, hoarder)
        club.discord.faults.latency = LATENCY
        traffic = Traffic(club, bot.process.pid)
        await traffic.run(2 * CALM_RATE, seconds)
        quiet = _p99(await traffic.run(CALM_RATE, seconds))
        yield Row(f"Tap to picture at {CALM_RATE} moves/s, with no abuse", f"p99 {ms(quiet)}")
        limit = max(2 * quiet, 1)
        for name, abuse in abuses.items():
            abusing = asyncio.create_task(_again_and_again(abuse))
            period = await traffic.run(CALM_RATE, seconds)
            abusing.cancel()
            figures = f"p99 {ms(_p99(period))}, {max(period.memory) / 1e6:.0f} MB"
            yield Row(f"The same, with {name}", figures, ms(limit), _p99(period) <= limit)
        async for row in _overload(club, traffic, 3 * max(rate, _HOLDS), seconds, limit):
            yield row
        stayed = cap.cancel()
        outcome = "never reached" if stayed else "reached"
        yield Row(f"A cap of {MOST_MEMORY / 1e6:.0f} MB", outcome, "never reached", stayed)


async def _cap_memory(bot: psutil.Process) -> None:
    """Kill the bot if its processes together outgrow the cap, as a container's limit would."""
    while sum(p.memory_info().rss for p in (bot, *bot.children())) < MOST_MEMORY:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    bot.kill()


async def _abuses(club: Club, own: list[TimedTable], hoarder) -> dict[str, Abuse]:
    table = own[0]
    finished = next(t for t in own[1:] if t.game == "alveola")
    person = finished.people[0]
    for each in finished.people[:0:-1]:
        asked = await each.reply_to(await each.command(finished.place, "table resign"))
        await each.tap(asked, "Resign")
        await finished.until(lambda each=each: finished.record.leaver(each.id))
    await finished.turn()
    replay = copy(await person.reply_to(await person.tap(finished.boards()[-1], "Replay")))
    privacy = await hoarder.reply_to(await hoarder.command(table.place, "privacy"))
    crowd = [club.discord.person(f"Reader {n}") for n in range(AT_ONCE)]
    page = Control("", f"replay:{finished.id}:0:")
    return {
        "a Replay tapped through": lambda n: person.tap(
            replay, replace(page, custom_id=f"{page.custom_id}{n % 20}")
        ),
        "`/board` typed over and over": lambda n: table.people[0].command(table.place, "board"),
        f"exports of {GAMES_EXPORTED:,} games": lambda n: hoarder.tap(privacy, "Export"),
        f"{AT_ONCE} people asking for one picture": lambda n: crowd[n % AT_ONCE].tap(
            table.boards()[-1], "Rules"
        ),
    }


async def _again_and_again(abuse: Abuse) -> None:
    """So many at once, every two seconds."""

    async def once(number: int) -> None:
        with suppress(Unanswered):
            await abuse(number)

    while True:
        await asyncio.gather(asyncio.sleep(2), *map(once, range(AT_ONCE)))


async def _overload(
    club: Club, traffic: Traffic, rate: int, seconds: int, limit: float
) -> AsyncIterator[Row]:
    began = time.monotonic()
    period = await traffic.run(rate, seconds)
    taps = [tap for tap in club.discord.interactions.values() if tap.sent_at > began]
    waits = [tap.acknowledged_at - tap.sent_at for tap in taps if tap.acknowledged_at]
    late = len(taps) - sum(wait <= 3 for wait in waits)
    yield Row(
        f"Overload: {rate} moves/s for {seconds} s",
        f"of {len(taps):,} taps, {period.put_off:,} told to try again and {late} not acknowledged "
        f"in 3 s (slowest {ms(max(waits))}); {period.failed} moves never shown",
        "all acknowledged and shown",
        not (late or period.failed),
    )
    yield memory_row("Overload", period)
    ended = began + seconds
    while _p99(await traffic.run(CALM_RATE, 3)) > limit and time.monotonic() < ended + 120:
        pass
    back = time.monotonic() - 3 - ended
    yield Row("Overload: back to normal after", f"{back:.0f} s", "30 s", back <= 30)


def _p99(period: Period) -> float:
    return percentile([timing.shown for timing in period.timings], 99)


def _play_everywhere(club: Club, person) -> None:
    """The export then reads every table's log."""
    with closing(sqlite3.connect(club.host.database)) as db, db:
        db.execute("INSERT INTO members SELECT id, ?, 0, 0 FROM tables", (person.id,))
