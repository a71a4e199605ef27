"""Writes messages to Discord, and says what its errors mean."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Final

import aiohttp
import discord

from bot.client import CHANNEL_PERMISSIONS, Tablebee
from bot.delivery.contents import BoardContent, Content
from bot.delivery.presenter import DMRefused, DMsClosed, NoPicture, Sent, Unreachable
from bot.gateway.pacing import ANSWER_TIMEOUT
from bot.people.queue import Sees
from bot.records.messages import Place, Posted
from bot.records.table import Table
from bot.tables import trouble
from bot.work.drawing_pool import Undrawn
from cogs.discord_io.access import Access
from cogs.discord_io.faults import DISCORD_ERRORS, MALFORMED, describe, redialling
from cogs.discord_io.ids import Stamp
from cogs.discord_io.message import drawing_job, layout, plain
from cogs.discord_io.notes import Notes
from cogs.discord_io.posting import (
    allowing,
    is_refusal,
    passing_faults,
    send,
    shrugging_off_refusals,
    with_pictures_or_words,
)
from cogs.kit.screen import Screen
from cogs.kit.text import one_line
from cogs.wording.tables import caption
from locales import speaking

log = logging.getLogger(__name__)

EDITABLE_FOR = timedelta(minutes=55)
"""Discord caps edits of messages that are over an hour old."""
A_WEEK: Final = 10080

UNKNOWN_CHANNEL = 10003
UNKNOWN_SERVER = 10004
_NO_ACCESS = 50001
NOT_ALLOWED = (_NO_ACCESS, 50013)
_DMS_CLOSED = (10013, 50007, 50278)
THREAD_EXISTS = 160004
THREAD_CLOSED = (50083, 160005)


class DiscordPresenter:
    """See `Presenter`. A tap is a `discord.Interaction`."""

    def __init__(self, bot: Tablebee, word: Callable[[Content], Screen], notes: Notes) -> None:
        self._bot, self._word, self._notes = bot, word, notes

    async def post(self, content: Content, place: Place, nonce: str) -> Sent:
        screen, png = await self._prepare(content, urgent=bool(content.mentioned))

        async def request(shown: Screen) -> Sent:
            users, stamp = content.mentioned, _stamp(content)
            message = await send(self._bot, place.place_id, shown, users, nonce, png, stamp)
            return Sent(message, _no_picture(screen, png, shown))

        with speaking(content.language), passing_faults():
            try:
                sent = await with_pictures_or_words(request, screen)
            except discord.HTTPException as error:
                if is_refusal(error):
                    raise Unreachable(self._trouble(error, place)) from error
                raise
        self._notes.posted(sent.message)
        self._sweep_notes(content)
        return sent

    async def refresh(
        self, content: Content, message: Posted, tap: object, *, for_picture: bool
    ) -> Sent | None:
        screen, png = await self._prepare(content)
        if for_picture and screen.picture and not png:
            return Sent(message, NoPicture.UNDRAWN)
        age = discord.utils.utcnow() - discord.utils.snowflake_time(message.message_id)
        if age > EDITABLE_FOR and not _is_on(tap, message):
            return None
        return await self._edit(content, screen, png, message, tap)

    async def edit(self, content: Content, message: Posted, tap: object) -> Sent | None:
        return await self._edit(content, *await self._prepare(content), message, tap)

    async def remove(self, message: Posted, tap: object) -> None:
        # The tap's token comes first, here and in edits: it is outside the overall rate limit.
        if isinstance(tap, discord.Interaction) and _is_on(tap, message):
            with suppress(*DISCORD_ERRORS):
                async with asyncio.timeout(ANSWER_TIMEOUT):
                    await tap.delete_original_response()
                return
        with passing_faults(), shrugging_off_refusals():
            await redialling(self._partial(message).delete)

    async def open_dm(self, user_id: int) -> int:
        with _dm_faults():
            return (await self._bot.create_dm(discord.Object(user_id))).id

    async def send_dm(self, content: Content, dm_id: int, nonce: str) -> Posted:
        with speaking(content.language), _dm_faults():
            return await send(self._bot, dm_id, self._word(content), content.mentioned, nonce)

    async def open_thread(self, table: Table, lobby: Posted) -> int | None:
        name = caption(table, 100)
        message = self._partial(lobby, table.guild_id)
        if message.guild is None:  # The gateway has yet to deliver it.
            return None
        with passing_faults():
            try:
                await redialling(
                    lambda: message.create_thread(name=name, auto_archive_duration=A_WEEK)
                )
            except (discord.HTTPException, discord.RateLimited) as error:
                if isinstance(error, discord.DiscordServerError):
                    raise
                if getattr(error, "code", None) != THREAD_EXISTS:
                    log.info("Table %s stays in its channel: %s", table.id, error)
                    return None
        return lobby.message_id  # A thread has the id of the message that it starts from.

    async def add_to_thread(self, thread_id: int, user_id: int) -> None:
        with passing_faults(), shrugging_off_refusals():
            await self._bot.http.add_user_to_thread(thread_id, user_id)

    def sight(self, user_id: int) -> Sees:
        return Access(self._bot, user_id).to_place

    async def _prepare(
        self, content: Content, *, urgent: bool = False
    ) -> tuple[Screen, bytes | None]:
        """The screen, and its picture if that can be drawn now. The message goes all the same."""
        with speaking(content.language):
            screen = self._word(content)
        table_id = content.table and content.table.id
        try:
            if screen.picture:
                job, whose = drawing_job(screen.picture), (content.guild_id, table_id)
                return screen, await self._bot.drawing_pool.paint_soon(job, *whose, urgent=urgent)
        except Undrawn as error:
            log.warning("Table %s is shown without its picture: %s", table_id or "-", error)
        except Exception:
            log.exception("Table %s has a picture that cannot be drawn", table_id or "-")
        return screen, None

    async def _edit(
        self, content: Content, screen: Screen, png: bytes | None, message: Posted, tap: object
    ) -> Sent | None:
        table, stamp = content.table, _stamp(content)
        is_plain = table is None or 0 < table.messages.plain_from <= message.message_id
        mentions = allowing([*content.mentioned, *content.still_mentioned])

        async def request(edit: Callable[..., Awaitable[object]], shown: Screen) -> Sent:
            text, view, files = plain(shown, stamp, png)
            body: dict[str, object] = {"content": text, "view": view}
            if not is_plain:
                body = {"view": layout(shown if png else replace(shown, picture=None), stamp)}
            await edit(**body, attachments=files, allowed_mentions=mentions)
            self._sweep_notes(content)
            return Sent(message, _no_picture(screen, png, shown))

        # An edit that timed out may yet land, on top of a later one. A new message is safe from
        # that, and from the cap on edits.
        with (
            speaking(content.language),
            passing_faults(),
            shrugging_off_refusals(),
            _noting_objections(stamp.table_id),
            suppress(TimeoutError, discord.RateLimited),
        ):
            if isinstance(tap, discord.Interaction) and _is_on(tap, message):
                by_token = partial(request, tap.edit_original_response)
                with suppress(discord.HTTPException, aiohttp.ClientError):
                    async with asyncio.timeout(2 * ANSWER_TIMEOUT):
                        return await with_pictures_or_words(by_token, screen)
            by_channel = partial(request, self._partial(message).edit)
            return await redialling(lambda: with_pictures_or_words(by_channel, screen))
        return None

    def _sweep_notes(self, content: Content) -> None:
        if isinstance(content, BoardContent):
            self._notes.sweep(content.facts.loaded.table)

    def _partial(self, message: Posted, guild_id: int | None = None) -> discord.PartialMessage:
        """Addressed by id alone, since an archived thread is missing from the cache."""
        channel = self._bot.get_partial_messageable(message.channel_id, guild_id=guild_id)
        return channel.get_partial_message(message.message_id)

    def _trouble(self, error: discord.HTTPException, where: Place) -> str:
        if error.code in (UNKNOWN_CHANNEL, UNKNOWN_SERVER):
            return trouble.DELETED
        if error.code in THREAD_CLOSED:
            return trouble.LOCKED
        if error.code not in NOT_ALLOWED:
            return f"{trouble.REFUSED} {error.code}"
        place = self._bot.get_channel(where.place_id)
        needed = discord.Permissions(CHANNEL_PERMISSIONS.value)
        if not isinstance(place, discord.abc.GuildChannel):
            needed.update(send_messages=False, send_messages_in_threads=True)
            # A thread that is its table's own channel is private, and closed to all but members.
            if where.channel_id == where.place_id and error.code == _NO_ACCESS:
                return trouble.PRIVATE
        if isinstance(place, discord.abc.GuildChannel | discord.Thread):
            with suppress(discord.ClientException):
                needed = (needed & ~place.permissions_for(place.guild.me)) or needed
        return " ".join([trouble.LACKING, *(flag for flag, is_set in needed if is_set)])


def _stamp(content: Content) -> Stamp:
    return Stamp(content.table.id, content.table.decision) if content.table else Stamp()


def _no_picture(wanted: Screen, png: bytes | None, shown: Screen) -> NoPicture | None:
    if wanted.picture and not png:
        return NoPicture.UNDRAWN
    return NoPicture.REFUSED if wanted.picture and not shown.picture else None


def _is_on(tap: object, message: Posted) -> bool:
    tapped = tap.message if isinstance(tap, discord.Interaction) else None
    return tapped is not None and tapped.id == message.message_id


@contextmanager
def _noting_objections(table_id: int) -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if error.code != MALFORMED:
            raise
        log.warning(
            "Discord refused an edit at table %s: %s", table_id or "-", one_line(error.text)
        )


@contextmanager
def _dm_faults() -> Iterator[None]:
    with passing_faults():
        try:
            yield
        except (discord.HTTPException, discord.RateLimited) as error:
            code = getattr(error, "code", None)
            if isinstance(error, discord.DiscordServerError) or code == MALFORMED:
                raise
            raise (DMsClosed if code in _DMS_CLOSED else DMRefused)(describe(error)) from error
