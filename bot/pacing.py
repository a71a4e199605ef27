"""When a request may leave for Discord, and how long it may take.

discord.py learns of the overall rate limit only by a 429, and waits out any 429 and any silence.
Cancelling it from outside can leave its global lock shut for good, and its `max_ratelimit_timeout`
refuses a route with a long window (threads) after one use. So the limits are set here, beneath it.
"""

import asyncio
import time
from collections import deque
from contextlib import AsyncExitStack
from types import SimpleNamespace

import aiohttp
import discord

PER_SECOND = 45
"""Of Discord's 50: requests that leave evenly do not arrive so."""
PATIENCE = 10.0
"""Seconds for an answer to come. Then the request raises TimeoutError."""
LONGEST_WAIT = 5.0
"""A 429 that asks for longer raises RateLimited, so that no table's work is held up by it."""
_EXEMPT = ("/interactions/", "/webhooks/")


def paced() -> aiohttp.TraceConfig:
    pacer, hook = _Pacer(), aiohttp.TraceConfig()
    hook.on_request_start.append(pacer.start)
    hook.on_request_end.append(pacer.end)
    hook.on_request_exception.append(pacer.fail)
    return hook


class _Pacer:
    def __init__(self) -> None:
        self._departures = deque([0.0] * PER_SECOND, maxlen=PER_SECOND)
        self._barred_until = 0.0

    async def start(
        self, _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        if _is_counted(sent.url.path):
            now = time.monotonic()
            if now < self._barred_until:
                raise discord.RateLimited(self._barred_until - now)
            self._departures.append(max(now, self._departures[0] + 1))
            await asyncio.sleep(self._departures[-1] - now)
        request.limit = AsyncExitStack()
        await request.limit.enter_async_context(asyncio.timeout(PATIENCE))

    async def end(
        self, _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestEndParams
    ) -> None:
        await request.limit.aclose()
        if sent.response.status != 429 or not _is_api(sent.url.path):
            return
        headers = sent.response.headers
        if (wait := float(headers.get("Retry-After", 0))) > LONGEST_WAIT:
            # Without Via, it is Cloudflare that has barred the address.
            if "X-RateLimit-Global" in headers or "Via" not in headers:
                self._barred_until = time.monotonic() + wait
            sent.response.close()
            raise discord.RateLimited(wait)

    async def fail(
        self, _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestExceptionParams
    ) -> None:
        error = sent.exception
        await request.limit.__aexit__(type(error), error, error.__traceback__)


def _is_api(path: str) -> bool:
    """The gateway's connection is opened through the same session."""
    return path.startswith("/api/")


def _is_counted(path: str) -> bool:
    return _is_api(path) and not any(part in path for part in _EXEMPT)
