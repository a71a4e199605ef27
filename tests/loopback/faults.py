"""Switches that make REST calls go wrong. The gateway's are on `Gateway`, the rest on `World`.

A pattern is matched against a request's method and path: `POST /channels/*/messages`, or `*`.
"""

import math
import zlib
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from random import Random

from tests.loopback.errors import Refused


@dataclass
class Fault:
    pattern: str = "*"
    times: float = 1
    """How many more requests it strikes: `math.inf` for all, 0 to switch it off."""
    chance: float = 1.0
    refusal: Refused | None = None
    delay: float = 0.0
    """Seconds between doing the work and answering."""
    lose_reply: bool = False
    """The work is done, then the connection is cut, or the refusal is sent if there is one."""
    hang_up: bool = False
    """The connection is cut before the work is done."""
    headers: dict = field(default_factory=dict)
    """Added to an answer that succeeds."""


class Faults:
    def __init__(self, seed=0):
        self.latency = 0.0
        """Seconds added to every request, half on the way in and half on the way out."""
        self.upload_rate = math.inf
        """Bytes a second at which files arrive."""
        self.dms_opened = 30
        """How many DM channels may be opened."""
        self.per_second = 50
        self.per_channel = (5, 5.0)
        """Messages that a channel takes, in a window of so many seconds. Edits and deletions each
        have a window of their own."""
        self.choked = {}
        """Other limits, by a channel's id."""
        self._windows = {}
        self._faults = []
        self._rng = Random(seed)
        self._window_ends = -math.inf
        self._used = 0

    def fail(self, pattern="*", status=500, code=0, **how):
        return self._add(Fault(pattern, refusal=Refused(status, code, "Made to fail"), **how))

    def rate_limit(self, pattern="*", retry_after=0.2, code=0, everywhere=False, **how):
        refusal = Refused(429, code, "You are being rate limited.", retry_after, everywhere)
        return self._add(Fault(pattern, refusal=refusal, **how))

    def announce_limit(self, pattern, limit, window):
        """Say that a route has all but one of its requests left in a window of so many seconds."""
        figures = {"Limit": limit, "Remaining": limit - 1, "Reset-After": window}
        headers = {f"X-RateLimit-{name}": str(value) for name, value in figures.items()}
        return self._add(Fault(pattern, math.inf, headers=headers))

    def lose_reply(self, pattern="*", **how):
        return self._add(Fault(pattern, lose_reply=True, **how))

    def hang_up(self, pattern="*", **how):
        return self._add(Fault(pattern, hang_up=True, **how))

    def slow(self, pattern="*", seconds=1.0, **how):
        return self._add(Fault(pattern, delay=seconds, **how))

    def clear(self):
        self._faults.clear()
        self.choked.clear()

    def _add(self, fault):
        self._faults.append(fault)
        return fault

    def strike(self, method, path):
        """The first fault that applies to a request, or one that does nothing."""
        for fault in self._faults:
            matches = fault.times > 0 and fnmatchcase(f"{method} {path}", fault.pattern)
            if matches and self._rng.random() < fault.chance:
                fault.times -= 1
                return fault
        return Fault()

    def count_in_channel(self, route, channel_id, now):
        """Hold a request to its channel's limit, and give the headers that say what is left."""
        if not (limits := self.choked.get(channel_id, self.per_channel)):
            return {}
        limit, window = limits
        ends, used = self._windows.get((route, channel_id), (now, 0))
        if now >= ends:
            ends, used = now + window, 0
        left = math.ceil((ends - now) * 1000) / 1000
        if used == limit:
            raise Refused(429, 0, "You are being rate limited.", left)
        self._windows[route, channel_id] = ends, used + 1
        figures = {"Limit": limit, "Remaining": limit - used - 1, "Reset-After": left}
        figures["Bucket"] = f"{zlib.crc32(route.encode()):x}"
        return {f"X-RateLimit-{name}": str(value) for name, value in figures.items()}

    def count(self, now):
        """Hold a request to the global rate limit."""
        if now >= self._window_ends:
            self._window_ends, self._used = now + 1, 0
        self._used += 1
        if self._used > self.per_second:
            wait = round(self._window_ends - now, 3)
            raise Refused(429, 0, "You are being rate limited.", wait, everywhere=True)
