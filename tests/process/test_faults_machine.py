"""The disk, the database, the workers and the bot itself fail."""

import os
import resource
import signal
import sqlite3
import sys
from contextlib import closing, contextmanager
from copy import copy

import psutil
import pytest

from bot.records.pace import DAY, MINUTE
from tests.loopback.crashes import Crashes
from tests.loopback.driver import decision_on
from tests.loopback.hurry import PICTURE_TIMEOUT_SETTING
from tests.loopback.process import Host
from tests.loopback.server import Discord

pytestmark = [
    pytest.mark.asyncio(loop_scope="module"),
    pytest.mark.skipif(sys.platform != "linux", reason="they limit and list another process"),
]


@contextmanager
def full_disk(bot):
    """No file of the bot's may grow, nor be written to beyond its first byte."""
    before = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (1, before[1]))
    try:
        yield
    finally:
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked(database):
    with closing(sqlite3.connect(database)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


def worker_of(bot, *, thinks=True):
    """The computers' worker is the one that gives way to others. The other one draws."""
    process = psutil.Process(bot.process.pid)
    [pid] = [
        child.pid
        for child in process.children()
        if "spawn_main" in " ".join(child.cmdline()) and (child.nice() > process.nice()) == thinks
    ]
    return pid


async def crash(stage):
    """Kill the bot alone. `stop` returns only once no worker shares its output."""
    await stage.bot.stop(signal.SIGKILL)
    stage.faults.clear()
    stage.bot = await stage.host.run_bot()


async def move_until_a_computer_is_next(stage, table):
    while table.record.waits:
        choice, entries = await table.choose(), len(table.log)
        await table.tap(*choice)
        await stage.eventually(lambda entries=entries: len(table.log) > entries)


@pytest.mark.parametrize("fault", ["full", "locked"])
async def test_a_move_that_cannot_be_stored_is_refused_and_can_be_made_later(stage, fault):
    stage.excused = "database"
    table = await stage.table()
    choice = await table.choose()
    with full_disk(stage.bot) if fault == "full" else locked(stage.host.database):
        answer = await stage.answer(await table.tap(*choice))
    assert "nothing has changed" in answer
    assert ("disk" if fault == "full" else "locked") in answer
    assert len(table.log) == 1
    await table.move()
    assert len(table.log) == 2


async def test_a_disk_that_fills_once_a_board_is_sent_does_not_repeat_it(stage):
    stage.excused = "database|heartbeat"
    table = await stage.table()
    [old] = stage.live_boards(table)
    await stage.skip(0)
    stage.faults.slow(f"POST {stage.path(table)}", 0.3)
    await stage.skip(2 * MINUTE)  # A ping falls due.
    await table.until(lambda: len(stage.live_boards(table)) == 2)
    with full_disk(stage.bot):
        await table.until(lambda: old not in stage.live_boards(table))
        await stage.bot.says("The database cannot be used")
        stage.discord.nonces.clear()
        for _ in range(3):
            await stage.skip(DAY)
        [board] = stage.live_boards(table)
        typed = await table.people[0].command(table.place, "board")
        assert "could not save" in await stage.answer(typed)
        assert "could not save" in await stage.answer(await table.tap(*await table.choose()))
        assert stage.posts(table) == [200, 200]
    await stage.skip(0)
    # The outage moves the deadline, for which the board may be posted afresh, but silently.
    await stage.eventually(
        lambda: [table.record.messages.live.message_id] == [b.id for b in stage.live_boards(table)]
    )
    assert all(live is board or not live.pings for live in stage.live_boards(table))
    assert not table.record.overdue
    await table.move()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET record = CAST(x'ff7b' AS TEXT) WHERE id = ?",
        "UPDATE snapshots SET state = '[]' WHERE table_id = ?",
    ],
)
async def test_an_unreadable_table_harms_no_other(stage, damage):
    broken, sound = await stage.table(), await stage.table()
    stage.excused = f"[Tt]able {broken.id}"
    person, board, move = await broken.choose()
    with closing(sqlite3.connect(stage.host.database)) as db, db:
        db.execute(damage, (broken.id,))
    assert "went wrong" in await stage.answer(await person.tap(board, move))
    assert "went wrong" not in await stage.answer(await person.command(broken.channel, "turns"))
    await stage.skip(2 * MINUTE)
    await stage.bot.says(f"Table {broken.id} has a fault")
    await stage.eventually(lambda: stage.posts(sound) == [200, 200])
    await sound.move()
    with closing(sqlite3.connect(stage.host.database)) as db, db:
        db.execute("UPDATE tables SET due_at = NULL WHERE id = ?", (broken.id,))


async def test_a_stop_lets_the_tap_in_hand_finish(stage):
    table = await stage.table()
    person, board = await table.turn()
    stage.faults.latency = 0.4
    rules = await person.tap(board, "Rules")
    ended = await stage.bot.stop()
    stage.faults.latency = 0
    stage.bot = await stage.host.run_bot()
    assert ended.code == 0
    assert [len(reply.files) for reply in rules.replies] == [1]


async def test_the_next_board_is_drawn_though_the_drawing_process_was_killed(stage):
    table = await stage.table("honk", 4)  # No other test's, whose pictures would be at hand.
    drawing_pool = worker_of(stage.bot, thinks=False)
    os.kill(drawing_pool, signal.SIGKILL)
    assert await table.move()
    assert worker_of(stage.bot, thinks=False) != drawing_pool


async def test_a_plan_outlives_kills_and_plays_a_turn_once(stage):
    table = await stage.table()
    mover, _board = await table.turn()
    [planner] = [person for person in table.people if person is not mover]
    await table.plan(planner)
    seat = table.record.seat_of(planner.id)
    first, second = table.record.players[seat].plan
    await crash(stage)
    await table.move()  # With an empty hand, so whatever the deal, it cannot stop the plan.
    await crash(stage)
    await table.turn()
    assert table.log[2:] == [(seat, "person", bytes(first.moves).decode())]
    assert table.record.players[seat].plan == (second,)


async def test_a_computer_moves_though_its_worker_and_then_the_bot_are_killed(stage):
    stage.excused = "A computer failed to think"
    table = await stage.table(people=1, computers=1)
    while not any(mover == "computer" for _, mover, _ in table.log):
        await table.move()

    worker = worker_of(stage.bot)
    os.kill(worker, signal.SIGSTOP)
    await move_until_a_computer_is_next(stage, table)
    os.kill(worker, signal.SIGKILL)
    assert await table.turn()
    assert worker_of(stage.bot) != worker

    worker = worker_of(stage.bot)
    os.kill(worker, signal.SIGSTOP)
    await move_until_a_computer_is_next(stage, table)
    log = table.log
    stage.bot.process.kill()
    os.kill(worker, signal.SIGCONT)
    await stage.bot.ended()  # Its output stays open for as long as the worker lives.
    stage.bot = await stage.host.run_bot()
    assert await table.turn()
    assert table.log[: len(log)] == log
    assert table.log[len(log)][1] == "computer"


async def test_a_tap_on_a_board_that_was_never_recorded_leaves_one_board(stage):
    table = await stage.table()
    [old] = stage.live_boards(table)
    stage.faults.slow("DELETE /channels/*", 30)
    await table.people[0].command(table.place, "board")
    await table.until(lambda: old not in stage.live_boards(table))
    await crash(stage)

    [stray] = stage.live_boards(table)
    assert table.record.messages.live.message_id == old.id
    await table.people[0].tap(copy(stray), "Rules")
    await table.until(lambda: stage.live_boards(table) not in ([], [stray]))
    await stage.settled(table)
    [board] = stage.live_boards(table)
    assert decision_on(board) == table.record.decision
    await table.move()


async def test_a_board_that_a_tap_replaces_is_deleted_once(stage):
    table = await stage.table()
    await stage.skip(2 * MINUTE)  # The next player has gone, and needs a ping on a new board.
    await stage.settled(table)
    [old], before = stage.live_boards(table), len(stage.discord.calls("DELETE"))
    await table.move()
    await stage.settled(table)
    assert old not in stage.live_boards(table)
    assert 404 not in [request.status for request in stage.discord.calls("DELETE")[before:]]


async def test_kills_at_random_moments_lose_nothing(tmp_path):
    """`bench/faults.py` does this 200 times, and plays each table to its end."""
    async with Discord() as discord, Host(discord, tmp_path) as host:
        crashes = Crashes(discord, host)
        for _ in range(2):
            await crashes.live_and_die()
        await crashes.finish(moves=2)
    assert crashes.tally["moves by a person"] >= 8


async def test_a_frozen_worker_holds_up_neither_a_ping_nor_a_stop(stage):
    table = await stage.table()
    await stage.bot.stop()
    stage.bot = await stage.host.run_bot(**{PICTURE_TIMEOUT_SETTING: 1})
    os.kill(worker_of(stage.bot, thinks=False), signal.SIGSTOP)
    await table.tap(*await table.choose())
    await stage.eventually(lambda: len(table.log) == 2)
    await stage.skip(2 * MINUTE)
    [ping] = await table.until(lambda: [m for m in table.place.public() if m.pings and m.controls])
    assert (ping.files, decision_on(ping)) == ([], table.record.decision)
    assert (await stage.bot.stop()).code == 0
    stage.bot = await stage.host.run_bot()
    await table.until(lambda: ping.files)
