"""A club of 40 plays two seasons of each game in simulated time, and nobody organises them."""

import time
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from random import Random
from statistics import mean
from unittest.mock import patch

from bench.report import Row, ms
from bench.slow_club import Member, SlowClub, scratch_room
from bot.delivery.event_messages import EventChore, EventMessages
from bot.events import actions, seasons, service
from bot.events.actions import Official
from bot.records.event import Event
from bot.records.pace import DAY, HOUR, WEEK
from bot.records.people import Span
from bot.records.table import Ending
from rules.games import KEYS, game_for
from tests.league import League, decided, first_holders, reckoned, user, users_by_division
from tests.room import Room

UTC_OFFSETS = (-8, -5, 0, 1, 5, 10)
LOOKS = [3] * 32 + [1] * 6 + [3] * 2
"""Each person's, a day. The last two vanish, one in each season."""
VANISH_AFTER = 2 * DAY
QUIET = Span(23 * 60, 7 * 60)


async def measure(games: Iterable[str] = KEYS) -> AsyncIterator[Row]:
    for key in games:
        if not game_for(key).cooperative:
            # Every seed of an event or a deal is drawn from this, so that runs are alike.
            seeds = Random(key)
            with patch("secrets.token_hex", lambda size, rng=seeds: rng.randbytes(size).hex()):
                async with scratch_room() as room:
                    row = await _two_seasons(room, key)
            yield row
    async with scratch_room() as room:
        yield await _largest_start(League(room))


async def _two_seasons(room: Room, key: str) -> Row:
    weeks = seasons.usual_weeks(game_for(key), 4)
    starts = [room.now + DAY + season * (weeks * WEEK + seasons.BREAK) for season in range(2)]
    gone = {user(len(LOOKS) - 1 - n).id: start + VANISH_AFTER for n, start in enumerate(starts)}
    club, league = await _found(room, key, starts[0], gone)
    on_date = agree = dropped = games = 0
    days: list[float] = []
    earned: dict[int, int] = {}
    for start in starts:
        await club.run_until(start + weeks * WEEK + HOUR)
        event, tables = await league.record(), await league.tables()
        expected = reckoned(users_by_division(event), tables)
        vanished = {user_id for user_id, at in gone.items() if at < event.ended_at}
        on_date += event.ended_at == start + weeks * WEEK
        agree += decided(event) == expected and _keeps(earned, event)
        dropped += len(expected[3] ^ (vanished & {e.user_id for e in event.entrants.values()}))
        earned = _earned(*expected)
        for table in (t for t in tables if vanished.isdisjoint(first_holders(t).values())):
            games += 1
            if table.result.ending is Ending.PLAYED_OUT and not table.leavers:
                days.append((table.ended_at - start) / DAY)
        await league.turn_to_next_season()
    pings = Counter(user_id for user_id, _news in league.told)
    pings.update(ping.user_id for ping in room.wall.pings)
    daily = [count / (2 * weeks * 7) for count in pings.values()]
    return Row(
        f"Two seasons of {key}, of {weeks} weeks",
        f"{on_date} on their date, {agree} as calculated; {len(days)} of {games} games played out "
        f"by all their players, in {mean(days):.0f} days ({max(days):.0f} at most); {dropped} "
        f"wrongly kept or dropped; {mean(daily):.1f} pings a person and day ({max(daily):.1f})",
        "2, 2, 90%",
        on_date == agree == 2 and len(days) >= 0.9 * games,
    )


async def _found(room: Room, key: str, start: int, gone: dict[int, int]) -> tuple[SlowClub, League]:
    members = [
        Member(user(n), UTC_OFFSETS[n % len(UTC_OFFSETS)], looks, gone.get(user(n).id))
        for n, looks in enumerate(LOOKS)
    ]
    club = SlowClub(room, members, key)
    messages = EventMessages(room.tables, room.wall, room.dms)
    club.chores.append(EventChore(room.tables, messages, set()))
    for member in members:
        await room.set(member.user.id, zone=f"UTC{member.utc_offset:+03}:00", quiet=QUIET)
    league = League(room)
    await league.found(len(members), key, starts_at=start)
    return club, league


async def _largest_start(league: League) -> Row:
    """Other servers' pings wait for the store, which a step holds."""
    room, steps = league.room, []
    await league.found(actions.MOST_ENTRANTS, table_size=2)
    began = room.now
    while not steps or (await league.record()).unopened:
        cpu = time.process_time()
        async with service.change(room.tables, league.id) as loaded:
            if not steps:
                await actions.start(loaded, Official(user(0).id, False))
        steps.append(time.process_time() - cpu)
        room.now += service.BETWEEN_BATCHES
    return Row(
        "Starting a season of 128 at tables of two: the longest step",
        f"{ms(max(steps))}; {len(loaded.event.matches)} tables in {(room.now - began) // 60} min",
        "1 s",
        max(steps) < 1,
    )


def _earned(lines: list, up: set[int], down: set[int], dropped: set[int]) -> dict[int, int]:
    return {
        user_id: division - (user_id in up) + (user_id in down)
        for division, table in enumerate(lines)
        for user_id, _rank, _points in table
        if user_id not in dropped
    }


def _keeps(earned: dict[int, int], event: Event) -> bool:
    """All who stayed are in the division that they earned, or higher to fill a gap."""
    now = {u: index for index, users in enumerate(users_by_division(event)) for u in users}
    in_order = [earned.get(user_id, 0) for user_id in now]
    is_right = now.keys() == earned.keys() and all(now[u] <= earned[u] for u in now)
    return not earned or (is_right and in_order == sorted(in_order))
