"""The real scheduler, with thousands of tables."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.delivery.presenter import Sent
from bot.records.log import Mover
from bot.schedule.scheduler import AT_ONCE
from bot.tables import moves
from tests.room import ADA, BEN, CY, at

TABLES = 2000


async def copy_first_table(room, copies):
    """Far quicker than opening each, and free of the limits on a person's and a server's."""
    async with room.store.transaction() as db:
        await db.executemany(
            "INSERT INTO tables (id, game, guild_id, channel_id, place_id, is_open, due_at, record)"
            " SELECT ?1, game, ?1, channel_id, place_id, is_open, due_at,"
            " json_set(record, '$.id', ?1) FROM tables WHERE id = 1",
            [(table_id,) for table_id in range(2, copies + 2)],
        )
        await db.execute(
            "INSERT INTO snapshots SELECT id, state FROM tables, snapshots"
            " WHERE table_id = 1 AND id > 1"
        )


@pytest.fixture
async def crowded(room):
    await room.game([ADA, BEN])
    await room.until(1)
    await copy_first_table(room, TABLES - 1)
    yield room
    await room.scheduler.stop()


async def test_a_backlog_drains_a_few_at_a_time_and_a_tap_goes_ahead_of_it(crowded, monkeypatch):
    monkeypatch.setattr("bot.schedule.scheduler.SLOW", 60)
    room, wall = crowded, crowded.wall
    discord_answers, drained, all_busy = asyncio.Event(), asyncio.Event(), asyncio.Event()
    sending, reminded, most_at_once = set(), [], 0

    async def remind(content, place, nonce):
        nonlocal most_at_once
        sending.add(table_id := content.table.id)
        most_at_once = max(most_at_once, len(sending))
        if len(sending) == AT_ONCE:
            all_busy.set()
        await discord_answers.wait()
        sending.remove(table_id)
        reminded.append((table_id, content.ping.why))
        if len(reminded) == TABLES - 1:
            drained.set()
        return Sent(await wall.send(0, []))

    wall.remind = remind
    room.now = at(23)  # Every table is owed two reminders.
    await room.tables.clocks.heartbeat(was_down=False)
    room.scheduler.start()
    async with asyncio.timeout(120):
        await all_busy.wait()
        async with room.tables.change(TABLES) as loaded:
            moves.play(loaded, 0, loaded.game.legal_moves(loaded.view(0))[:1], Mover.PERSON)
        await room.scheduler.follow_up(TABLES, "a tap")
        assert (wall.pings, reminded) == ([(23, BEN, "turn")], [])
        discord_answers.set()
        await drained.wait()
    await room.scheduler.stop()
    assert sorted(reminded) == [(table_id, "last call") for table_id in range(1, TABLES)]
    assert most_at_once == AT_ONCE


async def test_the_work_follows_what_is_due_and_not_how_many_tables_there_are(room):
    async def database_steps(hours):
        steps = []
        async with room.store.transaction() as db:
            await db.execute("UPDATE tables SET due_at = ? WHERE id > 1", (at(1000),))
            await db.set_progress_handler(lambda: steps.append(1), 1)
        assert len(await room.until(hours)) == 1
        async with room.store.reading() as db:
            await db.set_progress_handler(None, 1)
        return len(steps)

    await room.game([ADA, BEN])
    await room.until(1)
    alone = await database_steps(13)
    await copy_first_table(room, TABLES - 1)
    assert await database_steps(23) < 1.2 * alone


async def test_one_servers_backlog_and_a_stuck_channel_delay_no_other_ping(room, monkeypatch):
    monkeypatch.setattr("bot.schedule.scheduler.SLOW", 0.01)
    await room.game([ADA, BEN])
    await room.until(1)
    await copy_first_table(room, 100)
    async with room.store.transaction() as db:
        await db.execute("UPDATE tables SET guild_id = 1")
        await db.execute(
            "UPDATE tables SET guild_id = 2, place_id = 2, due_at = due_at + 1 WHERE id = 101"
        )
    stuck, reminded = [], asyncio.Event()

    async def remind(content, place, nonce):
        if content.table.id == 101:
            reminded.set()
        else:
            stuck.append(content)
            await reminded.wait()
        return Sent(await room.wall.send(0, []))

    room.wall.remind = remind
    room.now = at(13)
    await room.tables.clocks.heartbeat(was_down=False)
    room.scheduler.start()
    await asyncio.wait_for(reminded.wait(), 30)
    assert len(stuck) <= AT_ONCE
    await room.scheduler.stop()


async def test_computers_that_think_hold_up_no_ping_and_count_as_late(room):
    await room.game([ADA, BEN])
    await room.until(1)
    thinking, reminded = asyncio.Event(), asyncio.Event()

    async def think(loaded, seat, level):
        thinking.set()
        await reminded.wait()
        return loaded.game.legal_moves(loaded.view(seat))[:1]

    async def remind(*_, **__):
        reminded.set()
        return Sent(await room.wall.send(0, []))

    room.computers.think, room.wall.remind = think, remind
    for _ in range(2 * AT_ONCE):
        await room.begin([CY], "honeypot", computers=1)
    room.scheduler.start()
    await thinking.wait()
    assert room.scheduler.lateness > 0
    room.now = at(13)
    room.scheduler.wake()
    await asyncio.wait_for(reminded.wait(), 30)
    await room.scheduler.stop()


async def test_a_bug_in_the_loop_is_logged_as_one_with_its_traceback(room, caplog):
    room.scheduler.chores.append(SimpleNamespace(due_at=lambda db: 1 / 0))
    caplog.set_level("ERROR")
    room.scheduler.start()
    while not caplog.records:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    assert not room.scheduler.healthy
    await room.scheduler.stop()
    assert ("ZeroDivisionError" in caplog.text, "database" in caplog.text) == (True, False)
    caplog.clear()


async def test_a_change_wakes_the_scheduler(room):
    await room.game([ADA, BEN])
    await room.until(1)
    looked = asyncio.Event()

    async def due_at(db):
        looked.set()

    room.scheduler.chores.append(SimpleNamespace(due_at=due_at))
    room.scheduler.start()
    await looked.wait()
    await asyncio.sleep(0.1)
    looked.clear()
    async with room.tables.change(room.table_id) as loaded:
        moves.play(loaded, 0, loaded.game.legal_moves(loaded.view(0))[:1], Mover.PERSON)
    await asyncio.wait_for(looked.wait(), 30)
    await room.scheduler.stop()
    assert room.wall.pings[-1] == (1, BEN, "turn")
