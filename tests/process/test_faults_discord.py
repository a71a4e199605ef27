"""Discord fails, dawdles or shuts the bot out, and the real process plays on."""

import asyncio
import math
import time

import pytest

from bot.records.pace import DAY, HOUR, MINUTE
from tests.loopback.driver import controls, decision_on
from tests.loopback.model import SEND_IN_THREADS, USUAL, VIEW

pytestmark = pytest.mark.asyncio(loop_scope="module")

TOKEN_EDITS = "PATCH /webhooks/*"


async def bring_down(stage, table, channel=None):
    """Type `/board`, and give the answer, or None if the board says it all."""
    typed = await table.people[0].command(channel or table.place, "board")
    [reply] = typed.replies
    await stage.discord.until(lambda: not reply.loading or reply.id not in reply.channel.messages)
    return reply.text or None


async def assert_one_true_board(stage, table):
    await stage.settled(table)
    [board] = stage.live_boards(table)
    assert board.id == table.record.messages.live.message_id
    assert decision_on(board) == table.record.decision


async def test_short_429s_and_5xx_are_retried_with_the_whole_picture(stage):
    table = await stage.table()
    stage.faults.rate_limit("POST /interactions/*", 0.05)
    stage.faults.rate_limit(TOKEN_EDITS, 0.05)
    await table.move()
    stage.faults.rate_limit(f"POST {stage.path(table)}", 0.05, everywhere=True)
    stage.faults.fail(f"POST {stage.path(table)}", 502, lose_reply=True)
    assert await bring_down(stage, table) is None

    tries = [r for r in stage.discord.requests if r.path == stage.path(table)][-3:]
    assert [r.status for r in tries] == [429, 502, 200]
    assert tries[0].uploaded == tries[2].uploaded > 1000
    await assert_one_true_board(stage, table)


async def test_a_long_429_is_waited_out_without_a_request(stage):
    table = await stage.table()
    stage.faults.rate_limit(f"POST {stage.path(table)}", 10 * MINUTE)
    assert "keep trying" in await bring_down(stage, table)
    await stage.skip(9 * MINUTE)  # A ping falls due meanwhile.
    await (await stage.table()).move()
    assert stage.posts(table) == [200, 429]
    await stage.skip(2 * MINUTE)
    await stage.eventually(lambda: stage.posts(table) == [200, 429, 200])


async def test_a_board_that_may_no_longer_be_edited_is_posted_anew(stage):
    table = await stage.table()
    stage.faults.rate_limit(TOKEN_EDITS, HOUR, code=30046)
    await table.move()
    await assert_one_true_board(stage, table)
    assert stage.posts(table) == [200, 200]


async def test_a_long_window_on_threads_does_not_deny_the_next_table_its_own(stage):
    stage.faults.announce_limit("POST */threads", limit=50, window=300)
    table = await stage.table()
    cy = stage.discord.person("Cy")
    since = time.monotonic()
    await cy.command(table.channel, "honk new", computers=1)
    await cy.tap(await stage.discord.board(table.channel, since), "Start")
    await table.until(lambda: len(table.channel.threads) == 2)


async def test_while_discord_is_down_moves_stand_and_the_board_catches_up(stage):
    table = await stage.table()
    for pattern in (TOKEN_EDITS, f"* {stage.path(table)}*"):
        stage.faults.fail(pattern, 403 if pattern == TOKEN_EDITS else 503, times=math.inf)
    assert "That is stored" in await stage.answer(await table.tap(*await table.choose()))
    stage.faults.clear()
    await stage.skip(20)
    await assert_one_true_board(stage, table)
    assert len(table.log) == 2


async def test_a_lost_reply_repeats_nothing(stage):
    for pattern in ("POST /interactions/*", "POST */threads", TOKEN_EDITS, "DELETE /channels/*"):
        stage.faults.lose_reply(pattern)
    table = await stage.table()
    await table.move()
    stage.faults.lose_reply(f"POST {stage.path(table)}")
    assert await bring_down(stage, table) is None
    await assert_one_true_board(stage, table)
    assert (len(table.log), len(table.channel.threads)) == (2, 1)


async def test_a_broken_connection_leaves_no_command_thinking(stage):
    stage.faults.hang_up("POST /interactions/*")
    stage.faults.hang_up(TOKEN_EDITS)
    typed = await stage.discord.person("Ada").command(stage.discord.channel(), "help")
    assert "/honk" in await stage.answer(typed)


async def test_a_slow_answer_holds_up_no_other_table_and_no_tap(stage):
    table, other = await stage.table(), await stage.table()
    stage.faults.slow(TOKEN_EDITS, 2)
    await table.move()
    slow = stage.discord.calls("PATCH /webhooks")[-1]
    await table.tap(*await table.choose())
    await other.move()
    assert slow.answered_at is None
    await stage.eventually(lambda: len(table.log) == 3)
    await assert_one_true_board(stage, table)


async def test_with_an_expired_token_the_board_is_edited_through_the_channel(stage):
    table = await stage.table()
    stage.faults.fail("* /webhooks/*", 401, 50027, times=math.inf)
    await table.move()
    stage.faults.fail("POST /interactions/*", 404, 10062, lose_reply=True)
    await table.move()
    await assert_one_true_board(stage, table)
    assert (len(table.log), stage.posts(table)) == (3, [200])


async def test_no_time_runs_out_while_the_gateway_is_down(stage):
    table = await stage.table(pace="live")
    stage.discord.gateway.holding = asyncio.Event()
    await stage.discord.gateway.drop()
    await stage.discord.until(lambda: stage.discord.gateway.held)
    await stage.skip(HOUR)
    await asyncio.sleep(0.2)
    assert not table.record.overdue
    deadline = next(iter(table.record.waits.values())).deadline

    stage.discord.gateway.holding.set()
    await stage.eventually(lambda: next(iter(table.record.waits.values())).deadline > deadline)
    assert not table.record.overdue
    await table.move()


async def test_a_deleted_board_is_posted_again(stage):
    table = await stage.table()
    choice = await table.choose()
    stage.discord.delete(choice[1])
    await table.tap(*choice)
    await table.turn()
    await stage.eventually(lambda: len(table.log) == 2)
    await assert_one_true_board(stage, table)


async def test_an_archived_thread_is_reopened(stage):
    table = await stage.table()
    stage.discord.change(table.place, archived=True)
    await table.move()
    await assert_one_true_board(stage, table)
    assert not table.place.archived


@pytest.mark.parametrize("gone", ["thread", "channel", "locked"])
async def test_a_table_with_no_place_rests_until_board_moves_it(stage, gone):
    table = await stage.table()
    path, elsewhere = stage.path(table), stage.discord.channel()
    if gone == "locked":
        stage.discord.change(table.place, archived=True, locked=True)
    else:
        stage.discord.delete_channel(table.place if gone == "thread" else table.channel)
    await stage.skip(2 * MINUTE)
    assert ("locked" if gone == "locked" else "deleted") in await stage.eventually(
        lambda: table.record.messages.trouble
    )
    await stage.skip(2 * DAY)
    assert sum(r.path == path for r in stage.discord.requests) == 2

    # Only a player's own tables are offered, and this is Ada's only one.
    assert await bring_down(stage, table, elsewhere) is None
    table.channel = elsewhere
    assert not table.record.overdue
    await table.move()
    await assert_one_true_board(stage, table)


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        (SEND_IN_THREADS, "Send Messages in Threads"),
        (VIEW, "View Channel"),
    ],
)
async def test_a_missing_permission_is_named_and_the_table_resumes_with_it(stage, permission, name):
    table = await stage.table()
    stage.discord.change(table.channel, granted=USUAL & ~permission)
    assert name in await bring_down(stage, table)
    assert table.record.messages.trouble
    stage.discord.change(table.channel, granted=USUAL)
    assert await bring_down(stage, table) is None
    await table.move()
    assert stage.posts(table).count(403) <= 2  # With the picture, and without.
    await assert_one_true_board(stage, table)


async def test_a_refusal_that_passes_does_not_put_a_table_to_rest(stage):
    table = await stage.table()
    for status, code in ((403, 0), (403, 40004)):
        stage.faults.fail(f"POST {stage.path(table)}", status, code)
        assert "keep trying" in await bring_down(stage, table)
        assert not table.record.messages.trouble


async def test_the_game_goes_on_without_a_player_who_left_the_server(stage):
    table = await stage.table()
    gone, _ = await table.turn()
    [other] = set(table.people) - {gone}
    await stage.answer(await gone.command(table.channel, "reminders", where="dm"))
    table.channel.guild.departed.add(gone.id)
    await stage.skip(DAY + 1)
    [board] = await table.until(lambda: [b for b in table.boards() if controls(b, "replace")])
    await other.tap(board, "Give seat to computer")
    await stage.eventually(lambda: table.record.seat_of(gone.id) is None)
    await table.move()
    assert gone.id not in stage.discord.dms
