"""The machine's clock is wrong, or jumps."""

import pytest

from bot.people import questions
from bot.records.pace import DAY, HOUR
from bot.records.people import Span
from bot.records.table import Status
from bot.schedule.upkeep import ServerDeletion
from bot.store import servers, upkeep
from bot.tables import lobby
from tests.room import ADA, BEN, CY, GUILD, at

YEAR = 365 * 24


async def set_clock_right(room, hours):
    room.now = at(hours)
    room.boot()
    await room.tables.clocks.heartbeat()


@pytest.mark.parametrize("years", [1, 50])
@pytest.mark.parametrize("moves", [False, True])
async def test_deadlines_are_right_again_once_a_clock_that_was_ahead_is(room, caplog, years, moves):
    await room.game([ADA, BEN])
    await room.until(2)
    await room.restart(at_hours=years * YEAR)
    await room.until(years * YEAR + 1)
    if moves:
        await room.move(ADA)
    await room.until(years * YEAR + 2)
    await set_clock_right(room, 4)
    await room.until(4)
    assert "is wrong or has been" in caplog.text
    # Two hours of Ada's day were used before, and Ben's begins now.
    who, deadline = (BEN, 28) if moves else (ADA, 26)
    assert await room.deadline(int(moves)) == deadline
    assert (await room.until(deadline - 1))[-2:] == [
        (deadline - 12, who, "half time"),
        (deadline - 2, who, "last call"),
    ]


async def test_an_outage_that_an_earlier_version_left_in_the_future_is_ended(room):
    async with room.store.transaction() as db:
        await upkeep.add_outage(db, Span(at(0), at(YEAR)))
    room.tables.clocks.outages = [Span(at(0), at(YEAR))]
    await room.game([ADA, BEN])
    assert await room.until(100) == []
    await room.restart(at_hours=100)
    assert await room.until(112) == [(100, ADA, "turn"), (112, ADA, "half time")]


async def test_a_jump_that_a_tap_meets_first_makes_nobody_late_and_closes_nothing(room):
    waiting, closed = await room.lobby([CY]), await room.lobby([BEN])
    await room.apply(closed, lobby.close, BEN)
    await room.game([ADA, BEN])
    await room.set(ADA, away_until=80 * 24)
    async with room.store.transaction() as db:
        await servers.note_removal(db, GUILD + 1, room.now)
    await room.tables.clocks.heartbeat()
    room.tables.clocks.has_pulse = True

    room.now += 40 * DAY
    await room.work()
    await ServerDeletion(room.tables).do()
    assert not (await room.table()).overdue
    assert (await room.tables.read(waiting)).table.status is Status.LOBBY
    assert await room.tables.read(closed)
    assert await room.rows("SELECT delete_at FROM servers") == [(at(0) + 70 * DAY,)]

    await room.tables.clocks.heartbeat()
    assert await room.rows("SELECT * FROM outages") == [(at(0), at(0) + 40 * 24 * HOUR)]


@pytest.mark.parametrize("error", [3 * 24, 200 * 24])
async def test_only_an_absence_that_was_planned_under_the_wrong_clock_moves_back(room, error):
    await room.set(ADA, away_from=error + 1, away_until=error + 50)
    await room.restart(at_hours=error)
    await room.set(BEN, away_from=error + 100, away_until=error + 200)
    await room.until(error + 2)
    await room.restart(at_hours=2)
    await room.restart(at_hours=error)  # A second mistake moves nothing again.
    await room.restart(at_hours=3)
    assert (await room.tables.person(ADA)).away == [Span(at(error + 1), at(error + 50))]
    assert (await room.tables.person(BEN)).away == [Span(at(100), at(200))]


async def test_a_question_that_was_asked_under_a_wrong_clock_counts_from_now(room):
    await room.restart(at_hours=YEAR)
    await questions.keep(room.tables, ADA, 1, None, "tomorrow at 7")
    await room.restart(at_hours=2)
    assert (await questions.read(room.tables, ADA, 1)).asked_at == at(2)
