"""People's first tries, and their streaks: the days in a row on which that try was right."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.puzzles.choosing import open_days
from bot.records.pace import DAY, MINUTE
from bot.records.people import Span
from bot.records.puzzles import PRACTICE, Try
from bot.store import puzzles as stored
from bot.store.database import Db
from bot.tables.service import Tables

COUNT_LAG = MINUTE
"""A post's count of solvers lags by so long, so that a rush of them is one edit."""


class Stakes(NamedTuple):
    """Whether a person's try at a puzzle would count for their streak."""

    day: int
    """PRACTICE, unless it is the puzzle of a day that is still open."""
    counts: bool
    """Whether they have yet to use that day's try."""


class Record(NamedTuple):
    """How a person has done at the daily puzzles."""

    tried: int
    solved: int
    streak: int
    longest: int


async def stakes_of(tables: Tables, user_id: int, puzzle_id: int) -> Stakes:
    async with tables.store.reading() as db:
        return await _stakes(db, user_id, puzzle_id, tables.clocks.now())


async def note(
    tables: Tables, user_id: int, guild_id: int | None, puzzle_id: int, *, solved: bool
) -> int | None:
    """Returns their streak, if this was the day's try. Asking for the answer is a try too."""
    now = tables.clocks.now()
    async with tables.store.transaction() as db:
        day, counts = await _stakes(db, user_id, puzzle_id, now)
        if not counts:
            if day == PRACTICE:
                await stored.add_try(db, user_id, Try(day, puzzle_id, None, solved, 0))
            return None
        before = _streak(await stored.last_try(db, user_id, day), day, tables.clocks.outages)
        streak, where = (before + 1, guild_id) if solved else (0, None)
        await stored.add_try(db, user_id, Try(day, puzzle_id, where, solved, streak))
        if where:
            await stored.hasten_post(db, where, now + COUNT_LAG)
    return streak


async def record_of(tables: Tables, user_id: int) -> Record:
    days = open_days(tables.clocks.now())
    async with tables.store.browsing() as db:
        tried, solved, longest = await stored.totals(db, user_id, days[-1])
    async with tables.store.reading() as db:
        last = await stored.last_try(db, user_id, days[-1])
    return Record(tried, solved, _streak(last, days[0], tables.clocks.outages), longest)


async def _stakes(db: Db, user_id: int, puzzle_id: int, now: int) -> Stakes:
    for day in reversed(open_days(now)):
        if await stored.of_day(db, day) == puzzle_id:
            last = await stored.last_try(db, user_id, now // DAY)
            return Stakes(day, last is None or last.day < day)
    return Stakes(PRACTICE, counts=False)


def _streak(last: Try | None, day: int, outages: Sequence[Span]) -> int:
    """As it stands on a day. One on which the bot was mostly down does not break it."""
    if last and all(_was_lost(missed, outages) for missed in range(last.day + 1, day)):
        return last.streak
    return 0


def _was_lost(day: int, outages: Sequence[Span]) -> bool:
    start, end = day * DAY, (day + 1) * DAY
    return sum(max(0, min(end, gap.end) - max(start, gap.start)) for gap in outages) > DAY // 2
