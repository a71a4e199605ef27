"""Writes tables' messages to Discord, and says what its errors mean for a table."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Final

import aiohttp
import discord

from bot.client import CHANNEL_PERMISSIONS, Tablebee
from bot.easel import Undrawn
from bot.pacing import ANSWER_TIMEOUT
from bot.records.table import Call, Posted, Table
from bot.tables import trouble
from bot.tables.presenter import DMRefused, DMsClosed, Pictureless, Scene, Unreachable
from bot.tables.queue import Sees, Waiting
from bot.tables.reminders import mentions
from bot.tables.sitting import Sitting
from cogs.common.board import board_screen
from cogs.common.lobby import lobby_screen
from cogs.common.pings import digest_screen, letter_screen, ping_lines, reminder_screen
from cogs.kit import easel
from cogs.kit.access import Access
from cogs.kit.faults import DISCORD_ERRORS, MALFORMED, describe, redialling
from cogs.kit.ids import Stamp
from cogs.kit.message import MOST_CONTENT, layout, plain
from cogs.kit.posting import (
    allowing,
    is_refusal,
    passing_faults,
    send,
    shrugging_off_refusals,
    with_pictures_or_words,
)
from cogs.kit.screen import Screen
from cogs.kit.tables import caption
from cogs.kit.text import one_line
from locales import speaking, spoken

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

    def __init__(self, bot: Tablebee) -> None:
        self._bot = bot

    async def open_thread(self, scene: Scene, lobby: Posted) -> int | None:
        name = caption(scene.sitting.table, 100)
        with passing_faults():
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

    async def announce(self, scene: Scene, nonce: str) -> Posted:
        screen = _lobby_screen(scene)
        png = await self._paint(scene, screen)
        message, _sent = await self._send_to_table(scene, screen, (), nonce, png)
        return message

    async def add_to_thread(self, thread_id: int, user_id: int) -> None:
        with passing_faults(), shrugging_off_refusals():
            await self._bot.http.add_user_to_thread(thread_id, user_id)

    async def post(self, scene: Scene, calls: Sequence[Call], nonce: str) -> Posted:
        screen = _live_screen(scene, calls)
        png = await self._paint(scene, screen, urgent=bool(calls))
        board, sent = await self._send_to_table(scene, screen, calls, nonce, png)
        self._sweep(scene)
        if screen.picture and not (png and sent.picture):
            raise Pictureless(board, was_refused=bool(png))
        return board

    async def edit(self, scene: Scene, board: Posted, tap: object) -> bool:
        table = scene.sitting.table
        age = discord.utils.utcnow() - discord.utils.snowflake_time(board.message_id)
        screen = _live_screen(scene)
        png = await self._paint(scene, screen)
        if screen.picture and not png and table.messages.revision == table.revision:
            raise Pictureless(board, was_refused=False)  # Only the picture was owed.
        if age > EDITABLE_FOR and not _is_on(tap, board):
            return False
        if not (sent := await self._edit(scene, screen, board, tap, png, mentions(table))):
            return False
        self._sweep(scene)
        if screen.picture and not (png and sent.picture):
            raise Pictureless(board, was_refused=bool(png))
        return True

    async def update_lobby(self, scene: Scene, lobby: Posted, tap: object) -> None:
        screen = _lobby_screen(scene)
        await self._edit(scene, screen, lobby, tap, await self._paint(scene, screen))

    async def remind(self, scene: Scene, call: Call, nonce: str, *, dms_closed: bool) -> Posted:
        with speaking(scene.sitting.language):
            screen = reminder_screen(scene.sitting, call, dms_closed=dms_closed)
        message, _sent = await self._send_to_table(scene, screen, [call], nonce)
        return message

    def sight(self, user_id: int) -> Sees:
        return Access(self._bot, user_id).to_table

    async def open_dm(self, user_id: int) -> int:
        with dm_faults():
            return (await self._bot.create_dm(discord.Object(user_id))).id

    async def remind_privately(self, dm_id: int, scene: Scene, call: Call, nonce: str) -> Posted:
        with speaking(spoken(scene.sitting.person(call.user_id).language)), dm_faults():
            screen = reminder_screen(scene.sitting, call)
            return await send(self._bot, dm_id, screen, [call.user_id], nonce)

    async def remind_of_all(
        self, dm_id: int, user_id: int, due: Sequence[tuple[Sitting, Call]], nonce: str
    ) -> None:
        with speaking(spoken(due[0][0].person(user_id).language)), dm_faults():
            await send(self._bot, dm_id, letter_screen(user_id, due), [user_id], nonce)

    async def send_digest(
        self, dm_id: int, user_id: int, waiting: Sequence[Waiting], nonce: str
    ) -> None:
        with speaking(spoken(waiting[0].sitting.person(user_id).language)), dm_faults():
            await send(self._bot, dm_id, digest_screen(user_id, waiting), [user_id], nonce)

    async def update_reminder(self, scene: Scene, call: Call, message: Posted) -> None:
        sitting = scene.sitting
        is_dm = message.channel_id != sitting.table.messages.place_id
        with speaking(spoken(sitting.person(call.user_id).language) if is_dm else sitting.language):
            screen = reminder_screen(sitting, call)
        await self._edit(scene, screen, message, None, None, [call])

    async def remove(self, message: Posted, tap: object) -> None:
        # The tap's token comes first, here and in edits: it is outside the overall rate limit.
        if isinstance(tap, discord.Interaction) and _is_on(tap, message):
            with suppress(*DISCORD_ERRORS):
                async with asyncio.timeout(ANSWER_TIMEOUT):
                    await tap.delete_original_response()
                return
        with passing_faults(), shrugging_off_refusals():
            await redialling(self._partial(message).delete)

    async def _edit(
        self,
        scene: Scene,
        screen: Screen,
        message: Posted,
        tap: object,
        png: bytes | None,
        mentioned: Sequence[Call] = (),
    ) -> Screen | None:
        """Returns what the message now shows, or None if it cannot be edited."""
        users = [call.user_id for call in mentioned]
        is_plain = 0 < scene.sitting.table.messages.plain_from <= message.message_id

        async def write(edit: Callable[..., Awaitable[object]], shown: Screen) -> Screen:
            content, view, files = plain(shown, _stamp(scene), png)
            body: dict[str, object] = {"content": content, "view": view}
            if not is_plain:
                body = {
                    "view": layout(shown if png else replace(shown, picture=None), _stamp(scene))
                }
            await edit(**body, attachments=files, allowed_mentions=allowing(users))
            return shown

        # An edit that timed out may yet land, on top of a later one. A new message is safe from
        # that, and from the cap on edits.
        with (
            speaking(scene.sitting.language),
            passing_faults(),
            shrugging_off_refusals(),
            _noting_objections(scene),
            suppress(TimeoutError, discord.RateLimited),
        ):
            if isinstance(tap, discord.Interaction) and _is_on(tap, message):
                by_token = partial(write, tap.edit_original_response)
                with suppress(discord.HTTPException, aiohttp.ClientError):
                    async with asyncio.timeout(2 * ANSWER_TIMEOUT):
                        return await with_pictures_or_words(by_token, screen)
            by_channel = partial(write, self._partial(message).edit)
            return await redialling(lambda: with_pictures_or_words(by_channel, screen))
        return None

    async def _send_to_table(
        self,
        scene: Scene,
        screen: Screen,
        calls: Sequence[Call],
        nonce: str,
        png: bytes | None = None,
    ) -> tuple[Posted, Screen]:
        """Returns the message, and what it shows."""
        table, users = scene.sitting.table, [call.user_id for call in calls]

        async def post(shown: Screen) -> tuple[Posted, Screen]:
            place_id = table.messages.place_id
            return await send(self._bot, place_id, shown, users, nonce, png, _stamp(scene)), shown

        with speaking(scene.sitting.language), passing_faults():
            try:
                return await with_pictures_or_words(post, screen)
            except discord.HTTPException as error:
                if is_refusal(error):
                    raise Unreachable(self._trouble(error, table)) from error
                raise

    async def _paint(self, scene: Scene, screen: Screen, *, urgent: bool = False) -> bytes | None:
        """None if it cannot be done just now. The message goes all the same."""
        table = scene.sitting.table
        try:
            if screen.picture:
                job = easel.job(screen.picture)
                return await self._bot.easel.paint_soon(
                    job, table.guild_id, table.id, urgent=urgent
                )
        except Undrawn as error:
            log.warning("Table %s is shown without its picture: %s", table.id, error)
        except Exception:
            log.exception("Table %s has a picture that cannot be drawn", table.id)
        return None

    def _sweep(self, scene: Scene) -> None:
        self._bot.desk.notes.sweep(scene.sitting.table)

    def _partial(self, message: Posted) -> discord.PartialMessage:
        """Addressed by id alone, since an archived thread is missing from the cache."""
        channel = self._bot.get_partial_messageable(message.channel_id)
        return channel.get_partial_message(message.message_id)

    def _trouble(self, error: discord.HTTPException, table: Table) -> str:
        if error.code in (UNKNOWN_CHANNEL, UNKNOWN_SERVER):
            return trouble.DELETED
        if error.code in THREAD_CLOSED:
            return trouble.LOCKED
        if error.code not in NOT_ALLOWED:
            return f"{trouble.REFUSED} {error.code}"
        place = self._bot.get_channel(table.messages.place_id)
        needed = discord.Permissions(CHANNEL_PERMISSIONS.value)
        if not isinstance(place, discord.abc.GuildChannel):
            needed.update(send_messages=False, send_messages_in_threads=True)
            # A thread that is its table's own channel is private, and closed to all but members.
            if table.channel_id == table.messages.place_id and error.code == _NO_ACCESS:
                return trouble.PRIVATE
        if isinstance(place, discord.abc.GuildChannel | discord.Thread):
            with suppress(discord.ClientException):
                needed = (needed & ~place.permissions_for(place.guild.me)) or needed
        return " ".join([trouble.LACKING, *(flag for flag, is_set in needed if is_set)])


def _live_screen(scene: Scene, calls: Sequence[Call] = ()) -> Screen:
    """Under the new pings, and the earlier ones that are still to be acted on."""
    sitting, called = scene.sitting, [call.user_id for call in calls]
    standing = [call for call in mentions(sitting.table) if call.user_id not in called]
    with speaking(sitting.language):
        pings = "".join(f"{line}\n" for line in ping_lines(sitting, [*calls, *standing]))
        room = MOST_CONTENT - len(pings)
        screen = board_screen(scene, room) if sitting.table.entries else lobby_screen(scene)
    return replace(screen, text=pings + screen.text)


def _lobby_screen(scene: Scene) -> Screen:
    with speaking(scene.sitting.language):
        return lobby_screen(scene)


def _stamp(scene: Scene) -> Stamp:
    return Stamp(scene.sitting.table.id, scene.sitting.table.decision)


def _is_on(tap: object, message: Posted) -> bool:
    tapped = tap.message if isinstance(tap, discord.Interaction) else None
    return tapped is not None and tapped.id == message.message_id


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
def dm_faults() -> Iterator[None]:
    with passing_faults():
        try:
            yield
        except (discord.HTTPException, discord.RateLimited) as error:
            code = getattr(error, "code", None)
            if isinstance(error, discord.DiscordServerError) or code == MALFORMED:
                raise
            raise (DMsClosed if code in _DMS_CLOSED else DMRefused)(describe(error)) from error
