"""When a request may leave for Discord, and how long it may take.

discord.py learns of the overall rate limit only by a 429, and waits out any 429 and any silence.
Cancelling it from outside can leave its global lock shut for good, and its `max_ratelimit_timeout`
refuses a route with a long window (threads) after one use. So the limits are set here, beneath it.
"""

import asyncio
import time
from collections import deque
from types import SimpleNamespace
from weakref import WeakValueDictionary

import aiohttp
import discord

PER_SECOND = 45
"""Of Discord's 50: requests that leave evenly do not arrive so."""
ANSWER_TIMEOUT = 10.0
"""Seconds for an answer to come. Then the request raises TimeoutError."""
SLOWEST_UPLOAD = 30_000
"""Bytes a second. A request gets this much more time for what it sends."""
LONGEST_WAIT = 5.0
"""A limit that asks for longer raises RateLimited, so that no table's work is held up by it."""


def bound_waits(client: discord.Client) -> None:
    """Give the client buckets that never hold a request for longer than LONGEST_WAIT."""
    buckets: WeakValueDictionary[str, _Bucket] = WeakValueDictionary()
    vars(client.http)["get_ratelimit"] = lambda key: buckets.setdefault(key, _Bucket())


def paced() -> aiohttp.TraceConfig:
    """For discord.py's `http_trace`, through which every request passes."""
    pacer, trace = _Pacer(), aiohttp.TraceConfig()
    trace.on_request_start.append(pacer.start)
    trace.on_request_chunk_sent.append(pacer.allow_for_upload)
    trace.on_request_end.append(pacer.end)
    trace.on_request_exception.append(pacer.fail)
    return trace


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


class _Pacer:
    """Keeps to the overall limit, and gives up on silence and on 429s that ask for a long wait."""

    def __init__(self) -> None:
        self._departures = deque([0.0] * PER_SECOND, maxlen=PER_SECOND)
        self._barred_until = 0.0

    async def start(
        self, _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        if _is_limited(sent.url.path):
            await self._wait_for_slot()
        request.timeout = await asyncio.timeout(ANSWER_TIMEOUT).__aenter__()

    async def allow_for_upload(
        self, _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestChunkSentParams
    ) -> None:
        if request.timeout and not request.timeout.expired():
            request.timeout.reschedule(request.timeout.when() + len(sent.chunk) / SLOWEST_UPLOAD)

    async def end(
        self, _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestEndParams
    ) -> None:
        answer = sent.response
        wait = await _wait_asked_for(answer) if answer.status == 429 else 0
        await _end_timeout(request)
        if wait > LONGEST_WAIT:
            # Without Via, it is Cloudflare that has barred the address.
            if "X-RateLimit-Global" in answer.headers or "Via" not in answer.headers:
                self._barred_until = time.monotonic() + wait
            answer.close()
            raise discord.RateLimited(wait)

    async def fail(
        self, _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestExceptionParams
    ) -> None:
        await _end_timeout(request, sent.exception)

    async def _wait_for_slot(self) -> None:
        now = time.monotonic()
        if now < self._barred_until:
            raise discord.RateLimited(self._barred_until - now)
        self._departures.append(max(now, self._departures[0] + 1))
        if self._departures[-1] > now:
            await asyncio.sleep(self._departures[-1] - now)


async def _end_timeout(request: SimpleNamespace, error: BaseException | None = None) -> None:
    """Raises TimeoutError if the timeout is what cancelled the request."""
    timeout, request.timeout = request.timeout, None
    if timeout:
        await timeout.__aexit__(error and type(error), error, None)


async def _wait_asked_for(answer: aiohttp.ClientResponse) -> float:
    """The header can name a far shorter wait than the body, which discord.py sleeps for."""
    body = await answer.json() if answer.content_type == "application/json" else {}
    return max(float(answer.headers.get("Retry-After", 0)), float(body.get("retry_after", 0)))


def _is_limited(path: str) -> bool:
    """Answers to interactions are exempt, as is the gateway, which uses the same session."""
    return path.startswith("/api/") and "/interactions/" not in path and "/webhooks/" not in path
