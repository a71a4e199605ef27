"""A tap or a command, and the ways to answer it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass, replace
from typing import TypeAlias, TypeVar

import aiohttp
import discord

from bot.client import Tablebee
from bot.records.people import User
from bot.records.table import Table
from bot.store import StoreError
from bot.tables.sitting import Sitting
from cogs.kit.ids import Stamp
from cogs.kit.message import compose
from cogs.kit.screen import Button, Link, Route, Screen
from cogs.kit.tables import link_to
from cogs.kit.text import one_line, shorten
from rules.contract import Refusal

log = logging.getLogger(__name__)

Interaction: TypeAlias = discord.Interaction[Tablebee]
Handler: TypeAlias = Callable[["Tap"], Awaitable[None]]
T = TypeVar("T")

ACKNOWLEDGE_WITHIN = 3
MALFORMED = 50035
DISCORD_ERRORS = (
    discord.HTTPException,
    discord.RateLimited,
    aiohttp.ClientError,
    OSError,
)

_handlers: dict[str, Handler] = {}


class UnknownControl(Refusal):
    def __init__(self) -> None:
        super().__init__("I do not know that control. `/board` brings a fresh board.")


def tapped(verb: str) -> Callable[[Handler], Handler]:
    """Send the controls that carry `Route(verb)` to this function."""

    def register(handler: Handler) -> Handler:
        assert verb not in _handlers
        _handlers[verb] = handler
        return handler

    return register


@dataclass(frozen=True)
class Tap:
    """An interaction that has been acknowledged. Whatever is said to it is private."""

    interaction: Interaction
    route: Route

    @classmethod
    async def begin(cls, interaction: Interaction, route: Route | None = None) -> "Tap":
        """Acknowledge first: Discord allows three seconds, and everything else can wait."""
        tap = cls(interaction, route or Route(""))
        if "acknowledged" not in interaction.extras:
            interaction.client.see_through()
            interaction.extras["acknowledged"] = True  # Discord may have it, even if this fails.
            with suppress(TimeoutError):
                async with asyncio.timeout(ACKNOWLEDGE_WITHIN):
                    await _answer(lambda: interaction.response.defer(ephemeral=True))
        return tap

    @property
    def bot(self) -> Tablebee:
        return self.interaction.client

    @property
    def user(self) -> User:
        return User(self.interaction.user.id, self.interaction.user.display_name)

    @property
    def is_command(self) -> bool:
        return self.interaction.message is None

    @property
    def in_panel(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def is_moderator(self) -> bool:
        may = self.interaction.permissions
        return self.interaction.guild_id is not None and (may.manage_messages or may.manage_guild)

    def number(self, text: str | None = None) -> int:
        """`text`, or the route's argument, as a whole number."""
        text = self.route.arg if text is None else text
        if not (text.isascii() and text.isdecimal() and len(text) <= 20):
            raise UnknownControl
        return int(text)

    def at(self, table_id: int) -> "Tap":
        """The same tap, for reading or showing another table than its route names."""
        return replace(self, route=Route("", table_id))

    async def follow(self, route: Route) -> None:
        """Do what a control with this route does."""
        if route.verb not in _handlers:
            raise UnknownControl
        await _handlers[route.verb](replace(self, route=route))

    async def read(self) -> Sitting:
        return await self.bot.tables.read(self.route.table_id)

    def change(self) -> AbstractAsyncContextManager[Sitting]:
        return self.bot.tables.change(self.route.table_id)

    async def show(self) -> Table:
        """Bring the table's board up to date, and say so if that cannot be done."""
        try:
            table = await self.bot.scheduler.follow_up(self.route.table_id, self.interaction)
        except StoreError as error:
            log.error("The database failed at table %s: %s", self.route.table_id, error)
            raise Refusal(
                f"That is stored, but my database has failed since ({error}). "
                "The board may lag until it works again."
            ) from error
        if table.messages.trouble:
            raise Refusal(
                f"That is stored, but the board cannot be shown. {table.messages.trouble} "
                "The table rests until then. `/board` resumes it, in another channel if need be."
            )
        if table.messages.failures and table.messages.revision != table.revision:
            raise Refusal(
                "That is stored, but the board did not get through to Discord. "
                "I will keep trying, and it will catch up."
            )
        return table

    async def finish(self, text: str) -> None:
        """Show the board, and leave a word where a command was typed or a panel was tapped."""
        is_private = self.is_command or self.in_panel
        try:
            table = await self.show()
        except Refusal as trouble:
            if not is_private:
                raise
            await self.reply(Screen(f"{text}\n{trouble}"))
            return
        if is_private:
            await self.reply(Screen(text, controls=[[Button("Board", Link(link_to(table)))]]))

    async def reply(self, screen: Screen, stamp: Stamp | None = None) -> None:
        """Answer a command, redraw the panel that was tapped, or else open a new one."""
        if not (self.is_command or self.in_panel):
            await self.add(screen, stamp)
            return

        async def edit() -> None:
            view, files = await compose(screen, stamp or Stamp())
            await self.interaction.edit_original_response(view=view, attachments=files)

        await _answer(edit)

    async def add(self, screen: Screen, stamp: Stamp | None = None) -> None:
        """Answer without disturbing the panel that was tapped."""
        if self.is_command:
            await self.reply(screen, stamp)
            return

        async def send() -> None:
            view, files = await compose(screen, stamp or Stamp())
            await self.interaction.followup.send(view=view, files=files, ephemeral=True)

        await _answer(send)

    async def dismiss(self) -> None:
        """Take the command's or the panel's message away: the board says it all."""
        if self.is_command or self.in_panel:
            await _answer(self.interaction.delete_original_response)


async def _answer(request: Callable[[], Awaitable[object]]) -> None:
    """An answer that is late or lost must not stop the move, nor the board."""
    try:
        await redialling(request)
    except DISCORD_ERRORS as error:
        if isinstance(error, discord.HTTPException) and error.code == MALFORMED:
            raise  # A malformed message is our own fault.
        log.warning("An answer did not reach Discord: %s", describe(error))


async def redialling(request: Callable[[], Awaitable[T]]) -> T:
    """Try once more if the connection breaks, as an idle one may. On Linux, discord.py does not."""
    try:
        return await request()
    except aiohttp.ClientConnectionError:
        return await request()


def describe(error: Exception) -> str:
    """For the log. A proxy's refusal is a whole web page, and a timeout has no text."""
    return shorten(one_line(str(error)), 200) or type(error).__name__
