"""Writes events' messages to Discord."""

import logging
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.client import Tablebee
from bot.easel import Undrawn
from bot.events.notices import Programme
from bot.records.event import Word
from bot.records.table import Posted
from bot.tables import trouble
from bot.tables.presenter import Unreachable
from cogs.common.presenter import EDITABLE_FOR, UNKNOWN_CHANNEL, UNKNOWN_SERVER, dm_faults
from cogs.events.message import event_screen, pinged, word_screen
from cogs.kit import easel
from cogs.kit.faults import DISCORD_ERRORS, redialling
from cogs.kit.ids import Stamp
from cogs.kit.message import plain
from cogs.kit.posting import (
    allowing,
    is_refusal,
    passing_faults,
    send,
    shrugging_off_refusals,
    with_pictures_or_words,
)
from cogs.kit.screen import Screen
from locales import speaking

_log = logging.getLogger(__name__)


class DiscordAnnouncer:
    """See `Announcer`."""

    def __init__(self, bot: Tablebee) -> None:
        self._bot = bot

    async def post(self, programme: Programme, nonce: str) -> Posted:
        event, (screen, png) = programme.event, await self._prepare(programme)
        users = pinged(event) if event.notice.chapter != event.chapter else []
        post = partial(send, self._bot, event.place.place_id, pinged=users, nonce=nonce, png=png)
        with speaking(programme.language), passing_faults():
            try:
                return await with_pictures_or_words(post, screen)
            except discord.HTTPException as error:
                if error.code in (UNKNOWN_CHANNEL, UNKNOWN_SERVER):
                    raise Unreachable(trouble.DELETED) from error
                if is_refusal(error):
                    raise Unreachable(f"{trouble.REFUSED} {error.code}") from error
                raise

    async def edit(self, programme: Programme, message: Posted, tap: object) -> bool:
        screen, png = await self._prepare(programme)

        async def write(edit: Any) -> None:
            async def request(shown: Screen) -> None:
                text, view, files = plain(shown, Stamp(), png)
                await edit(
                    content=text, view=view, attachments=files, allowed_mentions=allowing(())
                )

            with speaking(programme.language):
                await with_pictures_or_words(request, screen)

        tapped = tap.message if isinstance(tap, discord.Interaction) else None
        if isinstance(tap, discord.Interaction) and tapped and tapped.id == message.message_id:
            with suppress(*DISCORD_ERRORS):
                await write(tap.edit_original_response)
                return True
        if discord.utils.utcnow() - discord.utils.snowflake_time(message.message_id) < EDITABLE_FOR:
            channel = self._bot.get_partial_messageable(message.channel_id)
            with passing_faults(), shrugging_off_refusals():
                await redialling(
                    lambda: write(channel.get_partial_message(message.message_id).edit)
                )
                return True
        return False

    async def tell(
        self, programme: Programme, word: Word, user_ids: list[int], nonce: str, dm_id: int = 0
    ) -> None:
        with speaking(programme.language):
            screen = word_screen(programme, word, user_ids)
        if dm_id:
            with dm_faults():
                await send(self._bot, dm_id, screen, user_ids, nonce)
        else:
            with passing_faults(), shrugging_off_refusals():
                await send(self._bot, programme.event.place.place_id, screen, user_ids, nonce)

    async def remove(self, message: Posted, tap: object) -> None:
        await self._bot.boards.presenter.remove(message, tap)

    async def _prepare(self, programme: Programme) -> tuple[Screen, bytes | None]:
        event = programme.event
        with speaking(programme.language):
            screen = event_screen(programme)
        if screen.picture:
            try:
                job = easel.job(screen.picture)
                return screen, await self._bot.easel.paint_soon(job, event.guild_id, urgent=False)
            except Undrawn as error:
                _log.warning("Event %s is shown without its picture: %s", event.id, error)
        return screen, None
