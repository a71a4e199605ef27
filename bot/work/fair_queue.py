"""Waiting one's turn for something scarce, so that whoever asks for much delays only themselves."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Hashable, Sequence
from contextlib import asynccontextmanager


class _Group:
    """Its members take turns. Each is a smaller group, or one waiter."""

    def __init__(self) -> None:
        self.members: dict[Hashable, _Group | asyncio.Future[None]] = {}

    def add(self, path: Sequence[Hashable], waiter: asyncio.Future[None]) -> None:
        if path:
            group = self.members.setdefault(path[0], _Group())
            assert isinstance(group, _Group)
            group.add(path[1:], waiter)
        else:
            self.members[waiter] = waiter

    def pop(self) -> asyncio.Future[None]:
        key = next(iter(self.members))
        member = self.members.pop(key)
        if not isinstance(member, _Group):
            return member
        waiter = member.pop()
        if member.members:
            self.members[key] = member
        return waiter


class FairQueue:
    """Lets so many through at once."""

    def __init__(self, width: int = 1) -> None:
        self._free = width
        self._waiting: defaultdict[int, _Group] = defaultdict(_Group)

    @property
    def is_full(self) -> bool:
        return not self._free

    @asynccontextmanager
    async def turn(self, *whose: Hashable, rank: int = 0) -> AsyncIterator[None]:
        """`whose` narrows down, as in server, person, table. Each level is shared evenly.

        A lower `rank` always goes first.
        """
        waiter = asyncio.get_running_loop().create_future()
        self._waiting[rank].add(whose, waiter)
        self._admit()
        try:
            await waiter
            yield
        finally:
            if not waiter.cancelled():
                self._free += 1
                self._admit()

    def _admit(self) -> None:
        for _rank, group in sorted(self._waiting.items()):
            while self._free and group.members:
                if not (waiter := group.pop()).cancelled():
                    self._free -= 1
                    waiter.set_result(None)
