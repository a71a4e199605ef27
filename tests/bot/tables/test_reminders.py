"""Who is pinged, and when. Times are hours from midnight, UTC, on the day that the game begins."""

import asyncio

import pytest

from bot.records.pace import Pace
from bot.records.people import PingsBy, Span
from bot.tables import reminders, votes
from rules.contract import Refusal
from tests.room import ADA, BEN, CY, at

NIGHT = Span(22 * 60, 7 * 60)


async def nudge(room):
    async with room.change() as loaded:
        [(_seat, arrives_at, is_too_soon)] = reminders.nudge_others(loaded, BEN)
        assert not is_too_soon
        return arrives_at


async def next_nudge(room):
    [(_seat, allowed_at, is_too_soon)] = reminders.nudge_others(await room.loaded(), BEN)
    assert is_too_soon
    return allowed_at


@pytest.mark.parametrize(
    ("pace", "half", "last", "deadline"), [(Pace.DAILY, 12, 22, 24), (Pace.RELAXED, 36, 66, 72)]
)
async def test_a_turn_has_a_ping_and_two_reminders_and_no_more(room, pace, half, last, deadline):
    await room.game([ADA, BEN], pace=pace)
    assert await room.until(600) == [
        (0, ADA, "turn"),
        (half, ADA, "half time"),
        (last, ADA, "last call"),
        (deadline, BEN, "overdue"),
    ]


@pytest.mark.parametrize("settings", [{}, {"quiet": NIGHT}, {"away_until": 300}])
async def test_a_live_table_has_the_last_reminder_only_by_day_or_night(room, settings):
    for user_id in (ADA, BEN):
        await room.set(user_id, **settings)
    await room.game([ADA, BEN], pace=Pace.LIVE)
    assert await room.until(600) == [
        (0, ADA, "turn"),
        (4 / 60, ADA, "last call"),
        (5 / 60, BEN, "overdue"),
    ]


async def test_quiet_hours_hold_pings_back_and_stop_the_clock(room):
    await room.set(ADA, quiet=NIGHT)
    await room.set(BEN, quiet=Span(15 * 60, 18 * 60))
    await room.game([ADA, BEN])
    assert await room.deadline() == 40  # 15 hours from 07:00, and 9 the next day
    assert await room.until(100) == [
        (7, ADA, "turn"),
        (19, ADA, "half time"),
        (38, ADA, "last call"),
        (42, BEN, "overdue"),
    ]


async def test_only_those_who_still_have_to_act_are_reminded(room):
    await room.game([ADA, BEN, CY], "honeypot")
    assert await room.until(1) == [(0, ADA, "turn"), (0, BEN, "turn"), (0, CY, "turn")]
    await room.move(BEN)
    assert await room.until(13) == [(12, ADA, "half time"), (12, CY, "half time")]
    await room.move(ADA)
    assert await room.until(23) == [(22, CY, "last call")]


@pytest.mark.parametrize("delivery", [PingsBy.CHANNEL, PingsBy.DM])
async def test_a_reminder_replaces_the_last_and_a_move_removes_it(room, delivery):
    await room.set(ADA, delivery=delivery)
    await room.game([ADA, BEN])
    await room.until(23)
    assert len(room.wall.standing) == 2
    await room.move(ADA)
    assert room.wall.standing == {(await room.table()).messages.live}
    assert await room.until(34) == [(23, BEN, "turn")]
    assert room.wall.by_dm == ["turn", "half time", "last call"] * (delivery is PingsBy.DM)


async def test_off_means_no_ping_of_any_kind_and_no_backlog_afterwards(room):
    await room.set(ADA, delivery=PingsBy.OFF)
    await room.game([ADA, BEN])
    await room.do(votes.ask_for_pace, BEN, Pace.RELAXED)
    assert await room.until(23) == []
    await room.set(ADA, delivery=PingsBy.CHANNEL)
    assert await room.until(23.5) == [(23, ADA, "last call")]


async def test_closed_dms_are_explained_once_even_if_many_tables_find_out_together(room):
    await room.set(ADA, delivery=PingsBy.DM, quiet=NIGHT)
    for _ in range(3):
        await room.game([ADA, BEN])
    room.wall.dms_closed, room.now = True, at(7)
    await asyncio.gather(*(room.boards.show(table_id) for table_id in (1, 2, 3)))
    assert await room.until(20) == [(7, ADA, "turn")] * 3 + [(19, ADA, "half time")] * 3
    assert room.wall.explained == [ADA]


async def test_snooze_removes_the_reminder_and_brings_one_three_hours_later(room):
    await room.game([ADA, BEN])
    await room.until(13)
    assert await room.do(reminders.snooze, ADA) == at(16)
    assert len(room.wall.standing) == 1
    assert await room.until(23) == [(16, ADA, "snooze"), (22, ADA, "last call")]
    assert await room.deadline() == 24


async def test_snooze_covers_the_last_call_but_never_the_deadline(room):
    await room.game([ADA, BEN])
    await room.until(21)
    await room.do(reminders.snooze, ADA)
    assert await room.until(23.9) == [(22.5, ADA, "snooze")]
    with pytest.raises(Refusal, match="not waiting for you"):
        await room.do(reminders.snooze, BEN)


async def test_a_snooze_that_ends_at_night_ends_in_the_morning(room):
    await room.set(ADA, quiet=NIGHT)
    await room.game([ADA, BEN])
    await room.until(20)
    assert await room.do(reminders.snooze, ADA) == at(31)
    assert await room.until(37) == [(31, ADA, "snooze")]


async def test_a_nudge_is_allowed_after_two_hours_and_then_every_six(room):
    await room.game([ADA, BEN])
    assert await next_nudge(room) == at(2)
    await room.until(3)
    await nudge(room)
    assert await room.until(4) == [(3, ADA, "nudge")]
    assert await next_nudge(room) == at(9)


async def test_at_a_live_table_nudges_are_ten_minutes_apart(room):
    await room.game([ADA, BEN], pace=Pace.LIVE)
    await room.until(1)
    await nudge(room)
    assert await next_nudge(room) == at(1 + 10 / 60)


async def test_a_nudge_waits_for_someone_away_and_comes_when_they_are_back_early(room):
    await room.game([ADA, BEN])
    await room.until(3)
    await room.set(ADA, away_until=100)
    assert await nudge(room) == at(100)
    assert await room.until(50) == []
    await room.set(ADA, away_until=50)
    assert await room.until(51) == [(50, ADA, "nudge")]
    assert await next_nudge(room) == at(56)


async def test_a_nudge_cannot_cut_a_snooze_short(room):
    await room.game([ADA, BEN])
    await room.until(13)
    await room.do(reminders.snooze, ADA)
    assert await next_nudge(room) > at(16)


async def test_downtime_counts_against_no_clock_and_a_restart_repeats_nothing(room):
    await room.game([ADA, BEN])
    await room.until(13)
    await room.restart(at_hours=13)
    assert await room.until(14) == []
    await room.restart(at_hours=114)
    assert await room.until(200) == [(122, ADA, "last call"), (124, BEN, "overdue")]


async def test_pings_that_have_piled_up_come_as_one(room):
    await room.set(ADA, quiet=NIGHT)
    await room.game([ADA, BEN])
    room.now = at(39)  # Three pings are due, and the scheduler has been kept from all of them.
    assert await room.until(39.5) == [(39, ADA, "last call")]


async def test_a_late_ping_does_not_land_in_the_night(room):
    await room.set(ADA, quiet=NIGHT)
    await room.game([ADA, BEN])
    await room.until(18)
    room.now = at(23)
    assert await room.until(32) == [(31, ADA, "half time")]
