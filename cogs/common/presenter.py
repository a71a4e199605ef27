"""Writes tables' messages to Discord, and says what its errors mean for a table."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from typing import Final

import aiohttp
import discord

from bot.client import CHANNEL_PERMISSIONS, Tablebee
from bot.pacing import PATIENCE
from bot.records.table import Call, Posted
from bot.tables.presenter import DMsClosed, Pictureless, Scene, Unavailable, Unreachable
from bot.tables.reminders import mentions
from cogs.common.board import board_screen
from cogs.common.lobby import lobby_screen
from cogs.common.pings import ping_lines, reminder_screen
from cogs.kit import easel
from cogs.kit.easel import Undrawn
from cogs.kit.ids import Stamp
from cogs.kit.message import layout, plain
from cogs.kit.opening import permission_names
from cogs.kit.screen import Screen
from cogs.kit.tables import caption
from cogs.kit.tap import DISCORD_ERRORS, MALFORMED, describe, redialling
from cogs.kit.text import one_line

log = logging.getLogger(__name__)

EDITABLE_FOR = timedelta(minutes=55)
"""Discord caps edits of messages that are over an hour old."""
A_WEEK: Final = 10080

UNKNOWN_CHANNEL = 10003
UNKNOWN_SERVER = 10004
TOO_MANY_EDITS = 30046
NOT_ALLOWED = (50001, 50013)
THREAD_EXISTS = 160004
THREAD_CLOSED = (50083, 160005)
NOT_JUST_NOW = (0, 20016, 20028, 20029, 40003, 40004, 40006)
"""Too fast, or switched off for a while. A refusal with no code is a proxy's, not Discord's."""


class DiscordPresenter:
    """See `Presenter`. A tap is a `discord.Interaction`."""

    def __init__(self, bot: Tablebee) -> None:
        self._bot = bot

    async def open_thread(self, scene: Scene, lobby: Posted) -> int | None:
        name = caption(scene.sitting.table, 100)
        with _passing_faults():
            try:
                await redialling(
                    lambda: self._bot.http.start_thread_with_message(
                        *lobby, name=name, auto_archive_duration=A_WEEK
                    )
                )
            except (discord.HTTPException, discord.RateLimited) as error:
                if isinstance(error, discord.DiscordServerError):
                    raise
                if getattr(error, "code", None) != THREAD_EXISTS:
                    log.info("Table %s stays in its channel: %s", scene.sitting.table.id, error)
                    return None
        return lobby.message_id  # A thread has the id of the message that it starts from.

    async def add_to_thread(self, thread_id: int, user_id: int) -> None:
        with _passing_faults(), _shrugging_off_refusals():
            await self._bot.http.add_user_to_thread(thread_id, user_id)

    async def post(self, scene: Scene, calls: Sequence[Call], nonce: str) -> Posted:
        screen = _live_screen(scene, calls)
        png = await _paint(scene, screen, urgent=bool(calls))
        board = await self._send_to_table(scene, screen, calls, nonce, png)
        if screen.picture and not png:
            raise Pictureless(board)
        return board

    async def edit(self, scene: Scene, board: Posted, tap: object) -> bool:
        table = scene.sitting.table
        is_old = (
            discord.utils.utcnow() - discord.utils.snowflake_time(board.message_id) > EDITABLE_FOR
        )
        screen = _live_screen(scene)
        png = await _paint(scene, screen)
        lacking = screen.picture and not png
        if not (lacking and table.messages.revision == table.revision):
            if is_old and not _is_on(tap, board):
                return False
            if not await self._edit(scene, screen, board, tap, png, mentions(table)):
                return False
        if lacking:
            raise Pictureless(board)
        return True

    async def update_lobby(self, scene: Scene, lobby: Posted, tap: object) -> None:
        screen = lobby_screen(scene)
        await self._edit(scene, screen, lobby, tap, await _paint(scene, screen))

    async def remind(self, scene: Scene, call: Call, nonce: str, *, dms_closed: bool) -> Posted:
        screen = reminder_screen(scene.sitting, call, dms_closed=dms_closed)
        return await self._send_to_table(scene, screen, [call], nonce)

    async def remind_privately(self, scene: Scene, call: Call, nonce: str) -> Posted:
        with _passing_faults():
            try:
                channel = await self._bot.create_dm(discord.Object(call.user_id))
                screen = reminder_screen(scene.sitting, call)
                return await self._send(channel.id, scene, screen, [call], nonce)
            except discord.HTTPException as error:
                if _is_refusal(error):
                    raise DMsClosed from error
                raise

    async def update_reminder(self, scene: Scene, call: Call, message: Posted) -> None:
        await self._edit(scene, reminder_screen(scene.sitting, call), message, None, None, [call])

    async def remove(self, message: Posted, tap: object) -> None:
        # The tap's token comes first, here and in edits: it is outside the overall rate limit.
        if isinstance(tap, discord.Interaction) and _is_on(tap, message):
            with suppress(*DISCORD_ERRORS):
                async with asyncio.timeout(PATIENCE):
                    await tap.delete_original_response()
                return
        with _passing_faults(), _shrugging_off_refusals():
            await redialling(self._partial(message).delete)

    async def _edit(
        self,
        scene: Scene,
        screen: Screen,
        message: Posted,
        tap: object,
        png: bytes | None,
        mentioned: Sequence[Call] = (),
    ) -> bool:
        is_plain = 0 < scene.sitting.table.messages.plain_from <= message.message_id

        async def write(
            edit: Callable[..., Awaitable[object]], within: float | None = None
        ) -> None:
            content, view, files = plain(screen, _stamp(scene), png)
            body: dict[str, object] = {"content": content, "view": view}
            if not is_plain:
                shown = screen if png else replace(screen, picture=None)
                body = {"view": layout(shown, _stamp(scene))}
            async with asyncio.timeout(within):
                await edit(**body, attachments=files, allowed_mentions=_allowing(mentioned))

        # An edit that timed out may yet land, on top of a later one. A new message is safe from
        # that, and from the cap on edits.
        with (
            _passing_faults(),
            _shrugging_off_refusals(),
            _noting_objections(scene),
            suppress(TimeoutError, discord.RateLimited),
        ):
            if isinstance(tap, discord.Interaction) and _is_on(tap, message):
                with suppress(discord.HTTPException, aiohttp.ClientError):
                    await write(tap.edit_original_response, PATIENCE)
                    return True
            await redialling(lambda: write(self._partial(message).edit))
            return True
        return False

    async def _send_to_table(
        self,
        scene: Scene,
        screen: Screen,
        calls: Sequence[Call],
        nonce: str,
        png: bytes | None = None,
    ) -> Posted:
        table = scene.sitting.table
        with _passing_faults():
            try:
                return await self._send(table.messages.place_id, scene, screen, calls, nonce, png)
            except discord.HTTPException as error:
                if _is_refusal(error):
                    raise Unreachable(self._trouble(error, table.messages.place_id)) from error
                raise

    async def _send(
        self,
        channel_id: int,
        scene: Scene,
        screen: Screen,
        calls: Sequence[Call],
        nonce: str,
        png: bytes | None = None,
    ) -> Posted:
        async def send() -> discord.Message:
            content, view, files = plain(screen, _stamp(scene), png)
            return await self._bot.get_partial_messageable(channel_id).send(
                content,
                view=view,
                files=files,
                nonce=nonce,
                allowed_mentions=_allowing(calls),
                silent=not calls,
            )

        return Posted(channel_id, (await redialling(send)).id)

    def _partial(self, message: Posted) -> discord.PartialMessage:
        """Addressed by id alone, since an archived thread is missing from the cache."""
        channel = self._bot.get_partial_messageable(message.channel_id)
        return channel.get_partial_message(message.message_id)

    def _trouble(self, error: discord.HTTPException, place_id: int) -> str:
        if error.code in (UNKNOWN_CHANNEL, UNKNOWN_SERVER):
            return "Its channel or thread has been deleted."
        if error.code in THREAD_CLOSED:
            return "Its thread is locked, and a moderator would have to unlock it."
        if error.code not in NOT_ALLOWED:
            return f"Discord refuses my messages in <#{place_id}> (error {error.code})."
        place = self._bot.get_channel(place_id)
        needed = discord.Permissions(CHANNEL_PERMISSIONS.value)
        if not isinstance(place, discord.abc.GuildChannel):
            needed.update(send_messages=False, send_messages_in_threads=True)
        if isinstance(place, discord.abc.GuildChannel | discord.Thread):
            with suppress(discord.ClientException):
                needed = (needed & ~place.permissions_for(place.guild.me)) or needed
        return f"I need {permission_names(needed)} in <#{place_id}>."


def _live_screen(scene: Scene, calls: Sequence[Call] = ()) -> Screen:
    """Under the new pings, and the earlier ones that are still to be acted on."""
    table, called = scene.sitting.table, [call.user_id for call in calls]
    screen = board_screen(scene) if table.entries else lobby_screen(scene)
    standing = [call for call in mentions(table) if call.user_id not in called]
    lines = ping_lines(scene.sitting, [*calls, *standing])
    return replace(screen, text="\n".join([*lines, screen.text]))


async def _paint(scene: Scene, screen: Screen, *, urgent: bool = False) -> bytes | None:
    """None if it cannot be done just now. The message goes all the same."""
    try:
        return await easel.paint_soon(screen.picture, urgent=urgent) if screen.picture else None
    except Undrawn as error:
        log.warning("Table %s is shown without its picture: %s", scene.sitting.table.id, error)
    except Exception:
        log.exception("Table %s has a picture that cannot be drawn", scene.sitting.table.id)
    return None


def _allowing(calls: Sequence[Call]) -> discord.AllowedMentions:
    users = [discord.Object(call.user_id) for call in calls]
    return discord.AllowedMentions(everyone=False, roles=False, users=users)


def _stamp(scene: Scene) -> Stamp:
    return Stamp(scene.sitting.table.id, scene.sitting.table.decision)


def _is_on(tap: object, message: Posted) -> bool:
    tapped = tap.message if isinstance(tap, discord.Interaction) else None
    return tapped is not None and tapped.id == message.message_id


def _is_refusal(error: discord.HTTPException) -> bool:
    """Discord means it, so asking again is no use, and too many refusals get a bot banned."""
    return error.status in (400, 403, 404) and error.code not in (MALFORMED, *NOT_JUST_NOW)


@contextmanager
def _shrugging_off_refusals() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if not _is_refusal(error) and error.code != TOO_MANY_EDITS:
            raise


@contextmanager
def _noting_objections(scene: Scene) -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if error.code != MALFORMED:
            raise
        table_id = scene.sitting.table.id
        log.warning("Discord refused an edit at table %s: %s", table_id, one_line(error.text))


@contextmanager
def _passing_faults() -> Iterator[None]:
    try:
        yield
    except DISCORD_ERRORS as error:
        if getattr(error, "code", None) == MALFORMED:
            raise
        wait = math.ceil(error.retry_after) if isinstance(error, discord.RateLimited) else 0
        raise Unavailable(describe(error), wait) from error
