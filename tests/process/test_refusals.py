"""When Discord refuses one way of reaching a person, or a picture, another way is taken."""

import math

import pytest

from bot.records.pace import DAY, HOUR, MINUTE
from rules.games import KEYS
from tests.loopback.model import ATTACH, USUAL

pytestmark = pytest.mark.asyncio(loop_scope="module")

OPENING = "POST /users/@me/channels"


async def waited_for(stage, where):
    """A table, and the person whom it waits for, who takes their reminders so."""
    table = await stage.table()
    person, _board = await table.turn()
    await stage.answer(await person.command(table.channel, "reminders", where=where))
    return table, person


def pings_of(channel, person):
    return [message for message in channel.public() if person.id in message.pings]


async def test_a_reminder_whose_dm_cannot_be_opened_goes_to_the_channel(stage):
    table, person = await waited_for(stage, "dm")
    stage.faults.fail(OPENING, 400, 40003)
    await stage.skip(2 * MINUTE)
    await table.until(lambda: [m for m in pings_of(table.channel, person) if "turn" in m.text])
    await stage.skip(13 * HOUR)
    [letter] = await stage.eventually(
        lambda: (dm := stage.discord.dms.get(person.id)) and dm.public()
    )
    assert "Half your time" in letter.text


async def test_a_digest_whose_dm_cannot_be_opened_goes_to_the_channel(stage):
    table, person = await waited_for(stage, "digest")
    before = len(pings_of(table.channel, person))
    await table.people[0].command(table.place, "table pace", to="relaxed")
    await stage.answer(await table.people[1].command(table.place, "table pace", to="relaxed"))
    stage.faults.fail(OPENING, 400, 40003, times=math.inf)
    await stage.skip(DAY)
    await table.until(lambda: pings_of(table.channel, person)[before:])
    assert person.id not in stage.discord.dms


async def test_a_dm_channel_is_opened_once_even_across_a_restart(stage):
    _table, person = await waited_for(stage, "dm")
    await stage.skip(2 * MINUTE)
    dm = await stage.eventually(lambda: stage.discord.dms.get(person.id))
    await stage.eventually(dm.public)
    await stage.bot.stop()
    stage.bot = await stage.host.run_bot()
    await stage.skip(13 * HOUR)
    await stage.eventually(lambda: [m for m in dm.public() if "Half your time" in m.text])
    asked_for = [int(request.body["recipient_id"]) for request in stage.discord.calls(OPENING)]
    assert asked_for.count(person.id) == 1


@pytest.mark.parametrize("key", KEYS)
async def test_where_uploads_are_limited_a_game_goes_on_in_words(stage, key):
    guild = stage.discord.guild()
    guild.takes_uploads = False
    table = await stage.table(key, guild=guild)
    await table.play_out(4)
    await stage.settled(table)
    [board] = stage.live_boards(table)
    assert table.record.entries > 4
    assert (board.files, table.record.messages.trouble) == ([], "")
    assert not table.record.messages.redraw_at
    rules = await table.people[0].command(table.place, f"{key} rules")
    assert "in words" in await stage.answer(rules)


async def test_without_attach_files_the_board_says_so_until_it_is_allowed(stage):
    table = await stage.table()
    stage.discord.change(table.channel, granted=USUAL & ~ATTACH)
    await table.people[0].command(table.place, "board")
    await table.until(lambda: [m for m in table.place.public() if "**Attach Files**" in m.text])
    stage.discord.change(table.channel, granted=USUAL)
    await table.move()
    await stage.settled(table)
    assert table.place.messages[table.record.messages.live.message_id].files


async def test_a_person_is_told_of_an_export_that_did_not_arrive(stage):
    guild = stage.discord.guild()
    guild.takes_uploads = False
    person, channel = stage.discord.person("Ada"), stage.discord.channel(guild=guild)
    panel = await person.reply_to(await person.command(channel, "privacy"))
    assert "did not take the file" in await stage.answer(await person.tap(panel, "Export"))


async def test_a_429_whose_header_understates_its_wait_holds_up_no_command(stage):
    table = await stage.table()
    fault = stage.faults.rate_limit(f"POST {stage.path(table)}", 1163)
    fault.refusal.headers["Retry-After"] = "1"
    assert "keep trying" in await stage.answer(await table.people[0].command(table.place, "board"))
    await table.move()
    await stage.settled(table)
