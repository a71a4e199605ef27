"""A tap or a command, and the ways to answer it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias, TypeVar

import discord

import locales
from bot.delivery.presenter import Unavailable
from bot.people import queue
from bot.records.messages import Place
from bot.records.people import User
from bot.records.table import Table
from bot.store import StoreError
from bot.tables.loaded import LoadedTable
from bot.work.drawing_pool import Rank
from cogs.discord_io import ids
from cogs.discord_io.access import Access
from cogs.discord_io.client import Client
from cogs.discord_io.faults import answering
from cogs.discord_io.ids import Stamp
from cogs.discord_io.message import MOST_TEXT, Private, controls_on, drawing_job, private
from cogs.discord_io.posting import with_pictures_or_words
from cogs.discord_io.verbs import UnknownControl, Verb, arguments_for
from cogs.kit.screen import Button, Link, Picture, Route, Screen
from cogs.wording import trouble
from cogs.wording.tables import link_to, refusal_text
from locales import _, ngettext
from rules.contract import Refusal

log = logging.getLogger(__name__)

Interaction: TypeAlias = discord.Interaction[Client]

_F = TypeVar("_F", bound=Callable[..., Awaitable[None]])
ACKNOWLEDGE_WITHIN = 3
_NEXT_TABLE = Verb.QUEUE("next")


class TurnedAway(Exception):
    """There was no room for the tap, and the person has been told."""


class Chosen(NamedTuple):
    id: int
    name: str
    is_bot: bool


class _Handling(NamedTuple):
    handler: Callable[..., Awaitable[None]]
    leisure: bool
    guarded: bool


HANDLERS: dict[str, _Handling] = {}
"""By verb. `cogs.router` imports every module that has one."""


def tapped(verb: Verb, *, leisure: bool = False, guarded: bool = True) -> Callable[[_F], _F]:
    """Mark the function for a verb. It is given the tap, and then the control's arguments.

    No game waits for `leisure`, so it comes last, and holds no place that a move needs.
    A `guarded` control is refused to anyone who cannot view its table's channel.
    """

    def mark(handler: _F) -> _F:
        assert verb not in HANDLERS, f"two functions handle {verb}"
        HANDLERS[verb] = _Handling(handler, leisure, guarded)
        return handler

    return mark


def way_on(count: int | None) -> tuple[str, Button]:
    """What is said of so many tables in a person's queue, and the way there."""
    onward = Button(_("Next table"), _NEXT_TABLE, "primary", "▶️")
    if count is None:
        return "", onward
    if count:
        line = ngettext("{count} table waits for you.", "{count} tables wait for you.", count)
        return f"-# {line}", onward
    line = _("Nothing waits for you now.")
    return f"✅ {line}", Button(_("Look again"), Verb.QUEUE(), emoji="🔄")


@dataclass(frozen=True)
class Tap:
    """An interaction that has been acknowledged. Whatever is said to it is private."""

    interaction: Interaction
    route: Route
    rank: Rank = Rank.PANEL

    @classmethod
    async def begin(
        cls, interaction: Interaction, route: Route | None = None, *, leisure: bool = False
    ) -> "Tap":
        """Acknowledge first: Discord allows three seconds, and everything else can wait."""
        tap = cls(interaction, route or Route(""))
        locales.speak(interaction.locale.value)
        if "acknowledged" not in interaction.extras:
            interaction.client.see_through()
            if interaction.message:
                tap.bot.notes.forget(interaction.user.id, interaction.message)
            interaction.extras["acknowledged"] = True  # Discord may have it, even if this fails.
            await tap._acknowledge(leisure)
            with suppress(StoreError):  # What was tapped for will meet it too, and say so.
                await tap.bot.hear(interaction.user.id, locales.language())
        return tap

    @classmethod
    async def answer(cls, interaction: Interaction, route: Route) -> None:
        """Answer a command as if a control with this route had been tapped."""
        await (await cls.begin(interaction, route)).follow(route)

    @property
    def bot(self) -> Client:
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
    def in_queue(self) -> bool:
        """In **Play my turns**, whose messages are known by their Skip or Next table."""
        return any(route.verb == Verb.SKIP or route == _NEXT_TABLE for route in self.routes_beside)

    @property
    def routes_beside(self) -> list[Route]:
        """Of the tapped message's controls. Unlike the tap's own, they cannot be forged."""
        controls = controls_on(self.interaction.message)
        return [r for c in controls if (r := ids.read(getattr(c, "custom_id", None) or ""))]

    @property
    def chosen_people(self) -> list[Chosen]:
        """In a menu of people."""
        data: Any = self.interaction.data or {}
        return [
            Chosen(int(id_), user.get("global_name") or user["username"], user.get("bot", False))
            for id_, user in data.get("resolved", {}).get("users", {}).items()
        ]

    @property
    def is_moderator(self) -> bool:
        may = self.interaction.permissions
        return self.interaction.guild_id is not None and (may.manage_messages or may.manage_guild)

    def at(self, table_id: int) -> "Tap":
        """The same tap, for reading or showing another table than its route names."""
        return replace(self, route=Route("", table_id))

    async def follow(self, route: Route) -> None:
        """Do what a control with this route does."""
        if (handling := HANDLERS.get(route.verb)) is None:
            raise UnknownControl
        arguments = arguments_for(handling.handler, route)
        if handling.guarded and route.table_id:
            await self.require_sight(route.table_id)
        if not handling.leisure or self.rank is Rank.LEISURE:
            await handling.handler(replace(self, route=route), *arguments)
            return
        message = self.interaction.message
        subject = message.id if message and self.in_panel else self.interaction.id
        async with self.bot.limits.one_at_a_time((self.user.id, route.verb), subject) as is_latest:
            if is_latest:
                await handling.handler(replace(self, route=route, rank=Rank.LEISURE), *arguments)

    async def sees_place(self, guild_id: int | None, place: Place) -> bool:
        """Discord is asked once for a tap at most, and only about another server than its own."""
        interaction, user = self.interaction, self.interaction.user
        asker = user if isinstance(user, discord.Member) else None
        access: Access = interaction.extras.setdefault("access", Access(self.bot, user.id, asker))
        return self._is_made_in(place) or await access.to_place(guild_id, place)

    async def sees(self, table: Table) -> bool:
        if table.guild_id is None:
            return self._is_made_in(table.place) or table.has_played(self.user.id)
        return await self.sees_place(table.guild_id, table.place)

    async def require_sight(self, table_id: int) -> None:
        place = await self.bot.tables.place_of(table_id)
        if place is None or self._is_made_in(place):
            return
        if not await self.sees((await self.bot.tables.read(table_id)).table):
            raise Refusal(
                "You cannot view the channel of that table. If you have a seat there, `/turns` "
                "lets you leave it."
            )

    async def read(self) -> LoadedTable:
        return await self.bot.tables.read(self.route.table_id)

    def change(self) -> AbstractAsyncContextManager[LoadedTable]:
        return self.bot.tables.change(self.route.table_id, self.user, self.interaction.guild_id)

    async def show(self) -> Table:
        """Bring the table's board up to date, and say so if that cannot be done."""
        try:
            table = await self.bot.scheduler.follow_up(self.route.table_id, self.interaction)
        except StoreError as error:
            log.error("The database failed at table %s: %s", self.route.table_id, error)
            raise Refusal(
                "That is stored, but my database has failed since ({error}). "
                "The board may lag until it works again.",
                error=error,
            ) from error
        if table.messages.trouble:
            raise Refusal(
                "That is stored, but the board cannot be shown. {cause} "
                "The table rests until then. `/board` resumes it, in another channel if need be.",
                cause=trouble.explained(table),
            )
        if table.messages.failures and table.messages.revision != table.revision:
            raise Refusal(
                "That is stored, but the board did not get through to Discord. "
                "I will keep trying, and it will catch up."
            )
        return table

    async def finish(
        self, text: str, picture: Picture | None = None, *, beside: Sequence[Button] = ()
    ) -> None:
        """Show the board, and leave a word for whoever does not have it before them."""
        is_private = self.is_command or self.in_panel
        try:
            table = await self.show()
        except Refusal as refusal:
            if not is_private:
                raise
            row = [way_on(None)[1]] if self.in_queue else []
            screen = Screen(f"{text}\n{refusal_text(refusal)}", controls=[row])
            await self.note(screen, in_place=True)
            return
        board = Button(_("Board"), Link(link_to(table)))
        if self.in_queue:
            line, onward = way_on(await self.count_queue())
            await self.reply(Screen(f"{text}\n{line}", picture, [[onward, *beside, board]]))
        elif is_private or self.interaction.guild_id != table.guild_id:
            await self.note(Screen(text, controls=[[*beside, board]]), in_place=True)

    async def count_queue(self) -> int | None:
        """How much else waits for a person who is in their queue, if Discord will say."""
        with suppress(Unavailable):
            tables = self.bot.tables
            return len(await queue.left_for(tables, self.user.id, self.sees_place, anew=False))
        return None

    async def reply(self, screen: Screen, stamp: Stamp | None = None) -> None:
        """Answer a command, redraw the panel that was tapped, or else open a new one."""
        await self._say(screen, stamp, in_place=True)

    async def add(self, screen: Screen, stamp: Stamp | None = None) -> discord.Message | None:
        """Answer without disturbing the panel that was tapped."""
        return await self._say(screen, stamp, in_place=False)

    async def note(
        self,
        screen: Screen,
        stamp: Stamp | None = None,
        *,
        in_place: bool = False,
        decision: int | None = None,
    ) -> None:
        """An answer that replaces the person's last note. See `Notes.keep`. The queue is none."""
        message = await self._say(screen, stamp, in_place=in_place)
        if message and not (in_place and self.in_queue):
            self.bot.notes.keep(self.user.id, message, self.route.table_id, decision)

    async def dismiss(self) -> None:
        """Take the command's or the panel's message away: the board says it all."""
        if self.is_command or self.in_panel:
            await answering(self.interaction.delete_original_response)

    async def compose(self, screen: Screen, stamp: Stamp | None = None) -> Private:
        async def paint(picture: Picture) -> bytes:
            whose = self.interaction.guild_id, self.user.id
            return await self.bot.drawing_pool.paint(drawing_job(picture), self.rank, *whose)

        return await private(screen, stamp or Stamp(), paint)

    async def _acknowledge(self, leisure: bool) -> None:
        interaction, response = self.interaction, self.interaction.response
        handling, text = HANDLERS.get(self.route.verb), ""
        is_leisure = handling.leisure if handling else leisure
        if self._is_blocked():
            text = _(
                "Whoever runs this bot has blocked you or this server. `/privacy` still works."
            )
        elif not self.bot.limits.admit(self.user.id, interaction.guild_id, leisure=is_leisure):
            text = _("I am too busy just now, and nothing has changed. Try again in a few seconds.")
        if text:
            await answering(lambda: response.send_message(text, ephemeral=True))
            raise TurnedAway
        with suppress(TimeoutError):
            async with asyncio.timeout(ACKNOWLEDGE_WITHIN):
                await answering(lambda: response.defer(ephemeral=True))
        if is_leisure:
            await self.bot.limits.stagger(self.user.id, interaction.guild_id)

    def _is_made_in(self, place: Place) -> bool:
        interaction = self.interaction
        may_view = interaction.guild_id is None or interaction.permissions.view_channel
        return may_view and interaction.channel_id in place

    def _is_blocked(self) -> bool:
        command = self.interaction.command
        verb = command.qualified_name if command else self.route.verb
        blocked = self.bot.blocked & {self.user.id, self.interaction.guild_id}
        return bool(blocked) and verb not in (Verb.PRIVACY, Verb.EXPORT, Verb.FORGET)

    async def _say(
        self, screen: Screen, stamp: Stamp | None, *, in_place: bool
    ) -> discord.Message | None:
        interaction, tapped_on = self.interaction, self.interaction.message
        moves_down = bool(
            in_place and self.in_queue and tapped_on and self.bot.notes.is_buried(tapped_on)
        )

        async def say(shown: Screen) -> discord.Message:
            view, files = await self.compose(shown, stamp)
            if moves_down or not (self.is_command or (in_place and self.in_panel)):
                send = interaction.followup.send
                return await send(view=view, files=files, ephemeral=True, wait=True)
            return await interaction.edit_original_response(view=view, attachments=files)

        message = await answering(partial(with_pictures_or_words, say, screen, MOST_TEXT))
        if message and moves_down:
            await self.dismiss()
        return message
