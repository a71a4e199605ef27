"""The Discord client, which holds the services together."""

import hashlib
import logging
from contextlib import suppress
from importlib import import_module

import discord
from discord.ext import commands

from bot.pacing import paced
from bot.settings import Settings
from bot.store import Store, StoreError, upkeep
from bot.store.database import as_json
from bot.tables.boards import Boards
from bot.tables.computers import Computers
from bot.tables.scheduler import Scheduler
from bot.tables.service import Tables
from rules.games import KEYS

log = logging.getLogger(__name__)

CHANNEL_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
THREAD_PERMISSIONS = discord.Permissions(create_public_threads=True, send_messages_in_threads=True)


class Tablebee(commands.AutoShardedBot):
    def __init__(self, settings: Settings, store: Store) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True),
            max_messages=None,
            max_ratelimit_timeout=30,
            http_trace=paced(),
        )
        self.settings = settings
        self.store = store
        self.tables = Tables(store, lambda: discord.utils.utcnow().timestamp())
        self.boards = Boards(self.tables)
        self.computers = Computers(self.tables)
        self.scheduler = Scheduler(self.tables, self.boards, self.computers)

    async def setup_hook(self) -> None:
        await self.tables.clocks.heartbeat()
        for name in ("common", *KEYS, "club"):
            await import_module(f"cogs.{name}").setup(self)
        await self._sync_if_changed()
        assert self.application_id is not None
        link = discord.utils.oauth_url(
            self.application_id, permissions=CHANNEL_PERMISSIONS | THREAD_PERMISSIONS
        )
        log.info("Invite the bot to a server with %s", link)

    async def on_ready(self) -> None:
        if not self.scheduler.running and not self.is_closed():
            await self.tables.clocks.heartbeat()
            self.scheduler.start()
            log.info("Ready as %s, in %s servers", self.user, len(self.guilds))

    def healthy(self) -> bool:
        connected = self.is_ready() and not any(s.is_closed() for s in self.shards.values())
        return connected and self.scheduler.healthy

    async def stop_work(self) -> None:
        """Finish what is in hand, and note the time, from which nobody's clock runs."""
        was_healthy = self.healthy()
        await self.scheduler.stop()
        self.computers.close()
        if was_healthy:
            with suppress(StoreError):
                await self.tables.clocks.heartbeat(was_down=False)

    async def close(self) -> None:
        await self.stop_work()
        await super().close()

    async def _sync_if_changed(self) -> None:
        """Discord allows few syncs a day, and a crash loop must not use them up."""
        listing = [self.application_id, *(c.to_dict(self.tree) for c in self.tree.get_commands())]
        digest = hashlib.sha256(as_json(listing).encode()).hexdigest()
        async with self.store.reading() as db:
            if await upkeep.note(db, "commands") == digest:
                return
        await self.tree.sync()
        async with self.store.transaction() as db:
            await upkeep.save_note(db, "commands", digest)
        log.info("Synced the slash commands")
