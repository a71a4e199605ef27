"""`tablebee run` from start to stop, and each way in which it cannot start."""

import re
import signal
import socket
import sqlite3
from contextlib import closing

import pytest

from tests.loopback.gateway import TOKEN


def assert_refused(ended, says):
    assert ended.code == 1
    assert says in ended.output
    assert "Traceback" not in ended.output
    assert len(ended.output.splitlines()) <= 8


async def test_it_starts_reports_its_health_and_stops(discord, channel, host):
    (host.folder / ".env").write_text(f'DISCORD_TOKEN = "Bot {TOKEN}"\r\n', encoding="utf-16")
    bot = await host.run_bot(DISCORD_TOKEN=None, TABLEBEE_LOG_LEVEL="debug")

    assert [login["intents"] for login in discord.gateway.identified] == [1]
    assert {"help", "board", "honk"} <= {command["name"] for command in discord.commands}
    invite = re.search(r"https://discord.com/oauth2/authorize\S+", bot.output)[0]
    assert f"client_id={discord.bot.id}" in invite
    assert "permissions=309237763072" in invite
    assert (await host.tablebee("health")).code == 0
    assert_refused(await host.tablebee("run"), "already running")
    assert (await host.tablebee("health")).code == 0

    ended = await bot.stop(signal.SIGTERM)
    assert ended.code == 0
    assert discord.gateway.closed_with == [1000]
    assert TOKEN not in ended.output
    assert not re.search("WARNING|ERROR|Traceback", ended.output)
    assert (await host.tablebee("health")).code == 1


async def test_commands_are_synced_only_when_they_may_have_changed(discord, host):
    async def syncs_after_a_start():
        bot = await host.start("run")
        await bot.says("Invite the bot")
        assert (await bot.stop(signal.SIGINT)).code == 0
        return len(discord.calls("PUT /applications"))

    assert await syncs_after_a_start() == 1
    assert await syncs_after_a_start() == 1
    with closing(sqlite3.connect(host.database)) as db, db:
        db.execute("UPDATE notes SET value = 'those of another version' WHERE name = 'commands'")
    assert await syncs_after_a_start() == 2


async def test_a_missing_token_says_how_to_get_one(discord, host):
    assert_refused(await host.tablebee("run", DISCORD_TOKEN=None), "Reset Token")
    assert not discord.requests


async def test_with_no_token_make_run_starts_the_demo(discord, host):
    demo = await host.start("run", "--or-demo", DISCORD_TOKEN=None, BROWSER="echo Opening %s")
    await demo.says("Opening http://127.0.0.1:")
    ended = await demo.stop(signal.SIGINT)
    assert (ended.code, "Reset Token" in ended.output) == (0, True)
    assert not discord.requests
    assert not list(host.folder.iterdir())


async def test_the_demo_names_a_port_that_is_taken(discord, host):
    assert_refused(await host.tablebee("demo", "--port", str(discord.port)), "already in use")


async def test_a_rejected_token_is_tried_once_and_never_shown(discord, host):
    ended = await host.tablebee("run", DISCORD_TOKEN="some.other.token")
    assert_refused(ended, "rejected the token")
    assert "some.other.token" not in ended.output
    assert [request.status for request in discord.requests] == [401]


async def test_a_token_that_is_reset_stops_the_bot(discord, host):
    bot = await host.start("run")
    await discord.until(lambda: discord.gateway.connected)
    discord.gateway.token = "a.new.token"
    await discord.gateway.drop(code=4004)
    ended = await bot.ended()
    assert (ended.code, "Traceback" in ended.output) == (1, False)
    assert "rejected the token" in ended.output


async def test_no_network(host):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        ended = await host.tablebee("run", port=closed.getsockname()[1])
    assert_refused(ended, "cannot be reached")


async def test_discord_in_trouble(discord, host):
    discord.faults.fail(status=503)
    assert_refused(await host.tablebee("run"), "discordstatus.com")


async def test_an_unwritable_database(discord, host):
    (host.folder / "a file").touch()
    ended = await host.tablebee("run", TABLEBEE_DATABASE="a file/games.db")
    assert_refused(ended, "TABLEBEE_DATABASE")
    assert not discord.requests


async def test_a_newer_database_is_left_alone(host):
    with closing(sqlite3.connect(host.database)) as db:
        db.execute("PRAGMA user_version = 9999")
    before = host.database.read_bytes()
    assert_refused(await host.tablebee("run"), "newer version")
    assert host.database.read_bytes() == before


async def test_the_last_logins_of_the_day_are_not_spent(discord, host):
    discord.gateway.logins_left = 100
    bot = await host.start("run")
    await bot.says("Waiting 86400 seconds")
    assert (await bot.stop()).code == 0
    assert not discord.gateway.identified


@pytest.mark.parametrize("resumable", [True, False])
async def test_it_answers_again_after_a_dropped_gateway(discord, channel, host, resumable):
    await host.run_bot()
    await discord.gateway.drop(resumable=resumable)
    await discord.until(lambda: discord.gateway.connected)
    ada = discord.person("Ada")
    assert "/honk" in (await ada.reply_to(await ada.command(channel, "help"))).text
    assert len(discord.gateway.identified) == (1 if resumable else 2)
