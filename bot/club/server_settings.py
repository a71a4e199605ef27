"""What a server's managers have chosen."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.records.people import Server
from bot.store import servers
from bot.tables.service import Tables
from rules.contract import Refusal

MOST_CHANNELS = 25
"""They are removed through one menu."""


async def read(tables: Tables, guild_id: int | None) -> Server:
    async with tables.store.reading() as db:
        return await servers.load(db, guild_id)


@asynccontextmanager
async def change(tables: Tables, guild_id: int) -> AsyncIterator[Server]:
    """Lend the settings, then store them. An exception stores nothing."""
    async with tables.store.transaction() as db:
        server = await servers.load(db, guild_id)
        yield server
        server.channels = list(dict.fromkeys(server.channels))
        if len(server.channels) > MOST_CHANNELS:
            raise Refusal("The limit is {limit} channels. Remove one first.", limit=MOST_CHANNELS)
        await servers.save(db, guild_id, server)
