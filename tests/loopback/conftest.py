"""discord.py itself as the client, so that the loopback is tested by what will use it."""

import asyncio

import discord as dpy
import pytest
import yarl

from tests.loopback.gateway import TOKEN
from tests.loopback.server import Discord


@pytest.fixture
async def discord(monkeypatch):
    async with Discord() as server:
        gateway = yarl.URL(f"ws://127.0.0.1:{server.port}/gateway")
        monkeypatch.setattr(dpy.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api/v10")
        monkeypatch.setattr(dpy.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        yield server


@pytest.fixture
def channel(discord):
    return discord.channel()


@pytest.fixture
async def client(discord, channel):
    intents = dpy.Intents(guilds=True)
    async with dpy.AutoShardedClient(intents=intents, guild_ready_timeout=0.01) as client:
        await client.login(TOKEN)
        connection = asyncio.create_task(client.connect())
        await client.wait_until_ready()
        yield client
    await connection


@pytest.fixture
def place(client, channel):
    """The channel, as the client sees it."""
    return client.get_partial_messageable(channel.id, guild_id=channel.guild.id)
