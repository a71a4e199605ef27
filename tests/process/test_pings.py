"""Every game reminds and plays through on the real process, with pings that have words."""

import asyncio
import math

import pytest

from bot.records.pace import HOUR, MINUTE
from rules.games import KEYS
from tests.loopback.driver import decision_on

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def pinged(table, person, words):
    def find():
        found = [m for m in table.channel.public() if person.id in m.pings]
        return [m for m in found if words in m.content[:80] and f"<@{person.id}>" in m.content]

    return (await table.until(find))[-1]


async def test_each_game_pings_reminds_and_plays_to_its_end(stage):
    tables = [await stage.table(key) for key in KEYS]
    for seconds, words in ((2 * MINUTE, "Your turn in"), (13 * HOUR, "Half your time")):
        await stage.skip(seconds)
        for table in tables:
            await pinged(table, (await table.turn())[0], words)
    for table in tables:
        assert table.place.members == {person.id for person in table.people}
    await asyncio.gather(*(table.play_out() for table in tables))
    assert [table.record.status for table in tables] == ["finished"] * len(KEYS)


async def test_an_edit_keeps_the_mention_of_whoever_has_yet_to_act(stage):
    table = await stage.table("honeypot", 3)
    await stage.skip(2 * MINUTE)
    board = await pinged(table, table.people[0], "Your turn")
    await stage.settled(table)
    await table.move()
    await stage.settled(table)
    assert board.mentioned == {table.record.people[seat] for seat in table.record.waits}
    assert len(board.mentioned) == 2


async def test_people_join_a_thread_above_its_board_and_only_if_they_may_be_pinged(stage):
    table = stage.lobby("honk", 4)
    host, silent, by_dm, other = table.people
    await stage.answer(await silent.command(table.channel, "reminders", where="off"))
    await stage.answer(await by_dm.command(table.channel, "reminders", where="dm"))
    await stage.settled(await table.start())
    *lines, last = table.place.public()
    assert last.files
    pinged = [user_id for message in (*lines, last) for user_id in message.pings]
    assert sorted(pinged) == sorted(table.place.members) == [host.id, other.id]


async def test_a_thread_that_takes_no_members_stops_nothing(stage):
    stage.faults.fail("PUT */thread-members/*", 403, 50001, times=math.inf)
    table = await stage.table()
    await table.move()
    await stage.settled(table)
    assert len([r for r in stage.discord.calls("PUT") if str(table.place.id) in r.path]) == 2


async def test_an_edit_that_discord_objects_to_is_logged_and_posted_anew(stage):
    table = await stage.table()
    stage.faults.fail("PATCH *", 400, 50035, times=math.inf)
    await table.move()
    await stage.settled(table)
    [board] = stage.live_boards(table)
    assert (decision_on(board), stage.posts(table)) == (table.record.decision, [200, 200])
    await stage.bot.says(f"Discord refused an edit at table {table.id}: Made to fail")
