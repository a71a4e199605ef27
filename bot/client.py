"""The Discord client, which holds the services together."""

import asyncio
import hashlib
import json
import logging
from abc import ABC, abstractmethod
from collections.abc import Coroutine
from contextlib import suppress

import discord
from discord.ext import commands

import locales
from bot.delivery.boards import Boards
from bot.delivery.direct import DirectMessages
from bot.delivery.event_messages import EventChore, EventMessages
from bot.delivery.presenter import Presenter
from bot.delivery.puzzle_posts import PuzzlePosts
from bot.events.service import hear_of_table
from bot.gateway.pacing import bound_waits, paced
from bot.gateway.tree import Catalogues, Tree
from bot.host.orders import Orders, catch_up
from bot.people.privacy import JournalEmptying
from bot.puzzles.stock import PuzzleMaking
from bot.schedule.scheduler import STORE_RETRY, Scheduler, finish_or_cancel
from bot.schedule.upkeep import Chore, ServerDeletion
from bot.settings import Settings
from bot.store import Store, StoreError, operating, servers, upkeep
from bot.store.database import as_json
from bot.store.ledger import Ledger
from bot.tables.computers import Computers
from bot.tables.service import Tables
from bot.work.drawing_pool import DrawingPool
from bot.work.machine import suited_workers

log = logging.getLogger(__name__)

CHANNEL_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
THREAD_PERMISSIONS = discord.Permissions(create_public_threads=True, send_messages_in_threads=True)

_EVENTS_AT_ONCE = 3


class Tablebee(commands.AutoShardedBot, ABC):
    """`bot.app.build` makes one."""

    def __init__(
        self,
        settings: Settings,
        store: Store,
        presenter: Presenter,
        drawing_pool: DrawingPool | None,
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True),
            max_messages=None,
            http_trace=paced(),
        )
        bound_waits(self)
        self.settings = settings
        self.store = store
        self.blocked: set[int] = set()
        """The ids of people and servers."""
        self.tables = tables = Tables(
            store, lambda: discord.utils.utcnow().timestamp(), [hear_of_table]
        )
        dms, events_in_hand = DirectMessages(tables, presenter), set[int]()
        self.boards = Boards(tables, presenter, dms)
        self.event_messages = EventMessages(tables, presenter, dms)
        self.computers = Computers(tables)
        self.puzzle_making = PuzzleMaking(tables, self.computers)
        chores: list[Chore] = [
            PuzzlePosts(tables, presenter),
            *([self.puzzle_making] if settings.makes_puzzles else []),
            ServerDeletion(tables),
            JournalEmptying(tables),
            dms,
            Orders(tables, self.blocked, self._leave),
            *(
                EventChore(tables, self.event_messages, events_in_hand)
                for _ in range(_EVENTS_AT_ONCE)
            ),
        ]
        self.scheduler = Scheduler(tables, self.boards, self.computers, chores, self.connected)
        self.drawing_pool = drawing_pool or DrawingPool(settings.workers or suited_workers())
        self._owns_drawing_pool = drawing_pool is None
        self.command_ids: dict[str, int] = {}
        self._answering: set[asyncio.Task[object]] = set()

    async def setup_hook(self) -> None:
        await self.tables.clocks.heartbeat()
        await catch_up(self.tables, Ledger(self.store.path))
        async with self.store.reading() as db:
            self.blocked.update(await operating.blocks(db))
        self.drawing_pool.start()
        await self.add_commands()
        await self.tree.set_translator(Catalogues())
        await self._sync_if_changed()
        log.info("Invite the bot to a server with %s", self.invite_link)

    @abstractmethod
    async def add_commands(self) -> None: ...

    @property
    def invite_link(self) -> str:
        assert self.application_id is not None
        needed = CHANNEL_PERMISSIONS | THREAD_PERMISSIONS
        return discord.utils.oauth_url(self.application_id, permissions=needed)

    async def on_ready(self) -> None:
        await self._take_roll()
        if not self.scheduler.running and not self.is_closed():
            self.scheduler.start()
            log.info("Ready as %s, in %s servers", self.user, len(self.guilds))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._take_roll(guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._take_roll(guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.is_ready():  # Until then, `on_ready` sees to all of them at once.
            await self._take_roll(guild)

    def connected(self) -> bool:
        return not any(shard.is_closed() for shard in self.shards.values())

    def healthy(self) -> bool:
        return self.is_ready() and self.connected() and self.scheduler.healthy

    def see_through(self) -> None:
        """A stop waits for the current task, which is answering someone."""
        task = asyncio.current_task()
        assert task is not None
        self._answering.add(task)
        task.add_done_callback(self._answering.discard)

    def meanwhile(self, work: Coroutine[object, None, None]) -> None:
        """Do something that nobody need wait for, but a stop."""
        self._answering.add(task := asyncio.create_task(work))
        task.add_done_callback(self._answering.discard)

    async def stop_work(self) -> None:
        """Finish what is in hand, and note the time, from which nobody's clock runs."""
        was_healthy = self.healthy()
        await self.scheduler.stop()
        await finish_or_cancel(self._answering)
        self.computers.close()
        if self._owns_drawing_pool:
            self.drawing_pool.close()
        if was_healthy:
            with suppress(StoreError):
                await self.tables.clocks.heartbeat(was_down=self.tables.clocks.has_pulse)

    async def close(self) -> None:
        await self.stop_work()
        await super().close()

    async def _take_roll(self, only: discord.Guild | None = None) -> None:
        """Store which servers have removed the bot. One that has an outage stays in the cache."""
        while not self.is_closed():
            try:
                async with self.store.transaction() as db:
                    now = self.tables.clocks.now()
                    if only is None:
                        await servers.take_roll(db, {guild.id for guild in self.guilds}, now)
                    elif self.get_guild(only.id):
                        await servers.note_return(db, only.id, now)
                    else:
                        await servers.note_removal(db, only.id, now)
                    await upkeep.save_note(db, "servers", str(len(self.guilds)))
                break
            except StoreError as error:  # A return that went unnoted would end in a deletion.
                log.error("The list of servers cannot be stored (%s). Trying again.", error)
                await asyncio.sleep(STORE_RETRY)

        for guild_id in self.blocked & {guild.id for guild in ([only] if only else self.guilds)}:
            with suppress(discord.DiscordException, OSError):  # Its taps are refused meanwhile.
                await self._leave(guild_id)

    async def _leave(self, guild_id: int) -> None:
        if guild := self.get_guild(guild_id):
            with suppress(discord.NotFound):
                await guild.leave()

    async def _sync_if_changed(self) -> None:
        """Discord allows few syncs a day, and a crash loop must not use them up."""
        listing = [self.application_id, *(c.to_dict(self.tree) for c in self.tree.get_commands())]
        digest = hashlib.sha256(as_json([listing, locales.fingerprint()]).encode()).hexdigest()
        async with self.store.reading() as db:
            self.command_ids = json.loads(await upkeep.note(db, "command ids") or "{}")
            if await upkeep.note(db, "commands") == digest:
                return
        self.command_ids = {command.name: command.id for command in await self.tree.sync()}
        async with self.store.transaction() as db:
            await upkeep.save_note(db, "commands", digest)
            await upkeep.save_note(db, "command ids", as_json(self.command_ids))
        log.info("Synced the slash commands")
