"""What goes wrong on the way to Discord."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

from cogs.kit.text import one_line, shorten

_log = logging.getLogger(__name__)
_T = TypeVar("_T")

MALFORMED = 50035
MISSING_PERMISSION = 50013
FILE_REFUSED = (20009, 40005, 400001, MISSING_PERMISSION)
"""A filter objects to it, it is too large, or uploads are limited in the server or channel."""
DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


async def answering(request: Callable[[], Awaitable[_T]]) -> _T | None:
    """An answer that is late or lost must not stop the move, nor the board."""
    try:
        return await redialling(request)
    except DISCORD_ERRORS as error:
        if isinstance(error, discord.HTTPException) and error.code == MALFORMED:
            raise  # A malformed message is our own fault.
        _log.warning("An answer did not reach Discord: %s", describe(error))
        return None


async def redialling(request: Callable[[], Awaitable[_T]]) -> _T:
    """Try once more if the connection breaks, as an idle one may. On Linux, discord.py does not."""
    try:
        return await request()
    except aiohttp.ClientConnectionError:
        return await request()


def describe(error: Exception) -> str:
    """For the log. A proxy's refusal is a whole web page, and a timeout has no text."""
    return shorten(one_line(str(error)), 200) or type(error).__name__
