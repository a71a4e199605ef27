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
from weakref import WeakValueDictionary

import aiohttp
import discord

PER_SECOND = 45
"""Of Discord's 50: requests that leave evenly do not arrive so."""
PATIENCE = 10.0
"""Seconds for an answer to come. Then the request raises TimeoutError."""
LONGEST_WAIT = 5.0
"""A limit that asks for longer raises RateLimited, so that no table's work is held up by it."""


def bound_waits(client: discord.Client) -> None:
    """Give the client buckets that never hold a request for longer than LONGEST_WAIT."""
    buckets: WeakValueDictionary[str, _Bucket] = WeakValueDictionary()
    vars(client.http)["get_ratelimit"] = lambda key: buckets.setdefault(key, _Bucket())


def paced() -> aiohttp.TraceConfig:
    """For logging in and for the gateway. Other requests go by `bot/session.py`."""
    pacer, hook = _Hooks(), aiohttp.TraceConfig()
    hook.on_request_start.append(pacer.start)
    hook.on_request_end.append(pacer.end)
    hook.on_request_exception.append(pacer.fail)
    return hook


class _Bucket:
    """One route's limit in one channel. It lives while it is in use or spent.

    discord.py's own sleeps out the window before it even returns the answer that spent it.
    """

    def __init__(self) -> None:
        self.remaining = 1
        self._refilled_at = 0.0
        self._in_use = asyncio.Lock()

    def update(self, response: aiohttp.ClientResponse, **_: object) -> None:
        self.remaining = int(response.headers["X-RateLimit-Remaining"])
        if not self.remaining:
            window = float(response.headers.get("X-RateLimit-Reset-After", 1))
            self._refilled_at = time.monotonic() + window
            asyncio.get_running_loop().call_later(window, self._wait)  # The timer keeps it alive.

    def _wait(self) -> float:
        return max(0, self._refilled_at - time.monotonic())

    async def __aenter__(self) -> None:
        gives_up_at = time.monotonic() + LONGEST_WAIT
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await self._in_use.acquire()
        except TimeoutError:
            raise discord.RateLimited(self._wait()) from None
        try:
            if self._refilled_at > gives_up_at:
                raise discord.RateLimited(self._wait())
            if wait := self._wait():
                await asyncio.sleep(wait)
        except BaseException:
            self._in_use.release()
            raise

    async def __aexit__(self, *_: object) -> None:
        self._in_use.release()


class Pacer:
    """The overall limit, and the 429s that are too long to wait out."""

    def __init__(self) -> None:
        self._departures = deque([0.0] * PER_SECOND, maxlen=PER_SECOND)
        self._barred_until = 0.0

    async def wait(self, url: str) -> None:
        if "/interactions/" in url or "/webhooks/" in url:
            return
        now = time.monotonic()
        if now < self._barred_until:
            raise discord.RateLimited(self._barred_until - now)
        self._departures.append(max(now, self._departures[0] + 1))
        if self._departures[-1] > now:
            await asyncio.sleep(self._departures[-1] - now)

    def heed(self, answer: aiohttp.ClientResponse) -> None:
        headers = answer.headers
        if answer.status == 429 and (wait := float(headers.get("Retry-After", 0))) > LONGEST_WAIT:
            # Without Via, it is Cloudflare that has barred the address.
            if "X-RateLimit-Global" in headers or "Via" not in headers:
                self._barred_until = time.monotonic() + wait
            answer.close()
            raise discord.RateLimited(wait)


class _Hooks(Pacer):
    async def start(
        self, _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        if _is_api(sent.url.path):
            await self.wait(sent.url.path)
        request.limit = AsyncExitStack()
        await request.limit.enter_async_context(asyncio.timeout(PATIENCE))

    async def end(
        self, _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestEndParams
    ) -> None:
        await request.limit.aclose()
        if _is_api(sent.url.path):
            self.heed(sent.response)

    async def fail(
        self, _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestExceptionParams
    ) -> None:
        error = sent.exception
        await request.limit.__aexit__(type(error), error, error.__traceback__)


def _is_api(path: str) -> bool:
    """The gateway's connection is opened through the same session."""
    return path.startswith("/api/")
