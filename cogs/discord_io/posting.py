"""Sending a public message, and telling Discord's refusals from its passing faults."""

import math
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import discord

from bot.client import Tablebee
from bot.delivery.presenter import Unavailable
from bot.records.messages import Posted
from cogs.discord_io.faults import (
    DISCORD_ERRORS,
    FILE_REFUSED,
    MALFORMED,
    MISSING_PERMISSION,
    describe,
    redialling,
)
from cogs.discord_io.ids import Stamp
from cogs.discord_io.message import MOST_CONTENT, in_words, plain
from cogs.kit.screen import Screen
from locales import _

_T = TypeVar("_T")

TOO_MANY_EDITS = 30046
NOT_JUST_NOW = (0, 20016, 20028, 20029, 40003, 40004, 40006)
"""Too fast, or switched off for a while. A refusal with no code is a proxy's, not Discord's."""


async def send(
    bot: Tablebee,
    channel_id: int,
    screen: Screen,
    pinged: Sequence[int],
    nonce: str,
    png: bytes | None = None,
    stamp: Stamp | None = None,
) -> Posted:
    async def request() -> discord.Message:
        content, view, files = plain(screen, stamp or Stamp(), png)
        return await bot.get_partial_messageable(channel_id).send(
            content,
            view=view,
            files=files,
            nonce=nonce,
            allowed_mentions=allowing(pinged),
            silent=not pinged,
        )

    return Posted(channel_id, (await redialling(request)).id)


async def with_pictures_or_words(
    request: Callable[[Screen], Awaitable[_T]], screen: Screen, room: int = MOST_CONTENT
) -> _T:
    """Send a screen, and if Discord refuses its pictures, send it again without them."""
    try:
        return await request(screen)
    except discord.HTTPException as error:
        if error.code not in FILE_REFUSED or not (screen.picture or screen.cards):
            raise
        if error.code == MISSING_PERMISSION:
            note = _("I need **Attach Files** to show pictures here, so this is in words:")
        else:
            note = _("Discord takes no pictures here just now, so this is in words:")
    return await request(in_words(screen, note, room))


def allowing(user_ids: Sequence[int]) -> discord.AllowedMentions:
    users = [discord.Object(user_id) for user_id in user_ids]
    return discord.AllowedMentions(everyone=False, roles=False, users=users)


def is_refusal(error: discord.HTTPException) -> bool:
    """Discord means it, so asking again is no use, and too many refusals get a bot banned."""
    return error.status in (400, 403, 404) and error.code not in (MALFORMED, *NOT_JUST_NOW)


@contextmanager
def shrugging_off_refusals() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if not is_refusal(error) and error.code != TOO_MANY_EDITS:
            raise


@contextmanager
def passing_faults() -> Iterator[None]:
    """Turns them into Unavailable."""
    try:
        yield
    except DISCORD_ERRORS as error:
        if getattr(error, "code", None) == MALFORMED:
            raise
        wait = math.ceil(error.retry_after) if isinstance(error, discord.RateLimited) else 0
        raise Unavailable(describe(error), wait) from error
