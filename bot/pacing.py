"""Keeps the bot under Discord's overall rate limit, which discord.py only learns of by a 429."""

import asyncio
import time
from collections import deque

import aiohttp

PER_SECOND = 45
"""Of Discord's 50: requests that leave evenly do not arrive so."""
_EXEMPT = ("/interactions/", "/webhooks/")


def paced() -> aiohttp.TraceConfig:
    """A hook that holds each counted request back until the last second has room for it."""
    departures = deque([0.0] * PER_SECOND, maxlen=PER_SECOND)

    async def wait_for_room(
        _session: object, _context: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if not any(part in request.url.path for part in _EXEMPT):
            now = time.monotonic()
            departures.append(max(now, departures[0] + 1))
            await asyncio.sleep(departures[-1] - now)

    hook = aiohttp.TraceConfig()
    hook.on_request_start.append(wait_for_room)
    return hook
