"""The operator's commands, beside the real process."""

import json

import pytest

from bot.records.pace import DAY

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def order(stage, *arguments):
    """The bot is woken, which else takes until its next heartbeat."""
    command = await stage.host.start(*map(str, arguments), "--yes")
    await stage.eventually(lambda: stage.ledger.rows("SELECT 1 FROM orders"))
    await stage.skip(1)
    ended = await command.ended()
    assert (ended.code, ended.output.splitlines()[-1]) == (0, "Done.")


async def test_add_app_is_made_to_install_the_bot(stage):
    [install] = stage.discord.application["integration_types_config"].values()
    assert install["oauth2_install_params"]["scopes"] == ["bot", "applications.commands"]


async def test_status_counts_what_happens_and_a_backup_comes_by_itself(stage):
    await (await stage.table()).move()
    for _ in range(2):
        await stage.skip(DAY // 8)
    await stage.bot.says("Backed up to")
    status = json.loads((await stage.host.tablebee("status", "--json")).output)
    wanted = {"running": True, "servers": 1, "open_tables": 1, "moves_in_last_day": 1}
    assert status | wanted == status
    assert status["last_backup"]


async def test_a_person_is_blocked_but_for_privacy_then_unblocked_then_forgotten(stage):
    table = await stage.table()
    ada = table.people[0]
    refused = await stage.host.tablebee("block", "person", str(ada.id))
    assert (refused.code, "add --yes" in refused.output) == (1, True)
    await order(stage, "block", "person", ada.id)
    assert table.record.seat_of(ada.id) is None
    assert "blocked" in await stage.answer(await ada.command(table.channel, "honk new"))
    panel = await ada.reply_to(await ada.command(table.channel, "privacy"))
    assert "Here is your data" in (await ada.reply_to(await ada.tap(panel, "Export"))).text
    await order(stage, "unblock", "person", f"<@{ada.id}>")
    assert "no seat" in await stage.answer(await ada.command(table.channel, "turns"))
    await order(stage, "forget", ada.id)
    assert stage.ledger.rows("SELECT 1 FROM members WHERE user_id = ?", ada.id) == []


async def test_a_blocked_server_is_left_whenever_it_invites_the_bot(stage):
    discord, guild = stage.discord, stage.discord.guild()
    await order(stage, "block", "server", guild.id)
    assert guild.id not in discord.guilds
    discord.invite_bot(guild)
    await stage.eventually(lambda: guild.id not in discord.guilds)
