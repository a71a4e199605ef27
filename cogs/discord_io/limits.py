"""How much one person or server may ask for. No real use comes near."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.records.pace import HOUR, MINUTE
from bot.work.fair_queue import FairQueue
from rules.contract import Refusal

_MOST_AT_ONCE = {"person": 10, "server": 60, "bot": 150}
"""Taps and commands that are being answered. More would only make each of them slower."""
_MOST_AT_LEISURE = {"person": 10, "server": 300, "bot": 1000}
"""Reviews, lists and the like are counted apart. They mostly wait, and no move waits for them."""


_CROWD, _CROWD_GAP = 10, 0.03
"""Beyond so many, leisure starts so many seconds apart, or it would all reach the loop at once."""


class Allowance(NamedTuple):
    name: str
    times: int
    seconds: int


BOARDS = Allowance("boards", 6, MINUTE)
EXPORTS = Allowance("exports", 3, HOUR)
REVIEWS = Allowance("reviews", 20, HOUR)


class Limits:
    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._spent: dict[Allowance, deque[tuple[int, int]]] = {}
        """When and by whom, oldest first."""
        self._in_hand = Counter[tuple[str, int, bool]]()
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._latest: dict[Hashable, object] = {}
        self._starting = FairQueue()

    def spend(self, user_id: int, allowance: Allowance) -> None:
        now, spent = self._now(), self._spent.setdefault(allowance, deque())
        while spent and not now - allowance.seconds < spent[0][0] <= now:
            spent.popleft()
        own = [at for at, spender in spent if spender == user_id]
        if len(own) >= allowance.times:
            raise Refusal(
                "You have done that {times} times in a short while, which is the limit. "
                "Try again {when}.",
                times=allowance.times,
                when=f"<t:{own[0] + allowance.seconds}:R>",
            )
        spent.append((now, user_id))

    def admit(self, user_id: int, guild_id: int | None, *, leisure: bool) -> bool:
        """Whether there is room for the current task, which then counts until it ends."""
        most = _MOST_AT_LEISURE if leisure else _MOST_AT_ONCE
        whose = {"person": user_id, "server": guild_id or user_id, "bot": 0}
        keys = [(scope, id_, leisure) for scope, id_ in whose.items()]
        if any(self._in_hand[key] >= most[key[0]] for key in keys):
            return False
        self._in_hand.update(keys)

        def leave(_task: object) -> None:
            for key in keys:
                self._in_hand[key] -= 1
                if not self._in_hand[key]:
                    self._in_hand.pop(key)

        task = asyncio.current_task()
        assert task is not None
        task.add_done_callback(leave)
        return True

    async def stagger(self, user_id: int, guild_id: int | None) -> None:
        if self._in_hand["bot", 0, True] > _CROWD:
            async with self._starting.turn(guild_id, user_id):
                await asyncio.sleep(_CROWD_GAP)

    @asynccontextmanager
    async def one_at_a_time(self, line: Hashable, subject: Hashable) -> AsyncIterator[bool]:
        """Yields False if a later request about the same `subject` has come meanwhile."""
        self._latest[subject] = own = object()
        try:
            async with self._locks.setdefault(line, asyncio.Lock()):
                yield self._latest.get(subject) is own
        finally:
            if self._latest.get(subject) is own:
                del self._latest[subject]
