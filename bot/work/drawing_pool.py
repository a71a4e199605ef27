"""Pictures are drawn in processes of their own. Threads would fight taps for the interpreter."""

import asyncio
import hashlib
import pickle
import time
from collections.abc import Callable, Hashable
from concurrent.futures.process import BrokenProcessPool
from enum import IntEnum
from functools import partial
from io import BytesIO

from bot.work.fair_queue import FairQueue
from bot.work.worker import Worker

KEPT = 64
"""Finished pictures. Covers, rules, Back and a board that is posted anew all repeat one."""
PICTURE_TIMEOUT = 1.4
"""Seconds that a public message waits for its picture before it goes without."""
_MOMENT = 0.05
_STALL = 3
"""Times that, with no picture finished. A worker that is only starting takes less."""


class Rank(IntEnum):
    """The order in which pictures are drawn."""

    PING = -1
    BOARD = 0
    PANEL = 1
    LEISURE = 2
    """Rules, Replay and the like, for which no game waits."""


class Undrawn(Exception):
    """The machine has failed, and a later try may work."""


class DrawingPool:
    """Within a rank, servers take turns, and within a server, people or tables."""

    def __init__(self, workers: int = 1) -> None:
        self._workers = [Worker() for _worker in range(workers)]
        self._idle = [*self._workers]
        self._line = FairQueue(workers)
        self._drawing: dict[bytes, asyncio.Task[bytes]] = {}
        self._recent: dict[bytes, bytes] = {}
        self._finished_at = 0.0
        self._busy_since = 0.0
        self._backlog: set[bytes] = set()
        """The boards that were asked for during a stall. A new worker is slow at first."""

    def start(self) -> None:
        for worker in self._workers:
            worker.start()

    def close(self) -> None:
        for task in self._drawing.values():
            task.cancel()
        for worker in self._workers:
            worker.close()

    async def paint(self, job: Callable[[], bytes], rank: Rank, *whose: Hashable) -> bytes:
        return await asyncio.shield(self._begin(job, rank, whose))

    async def paint_soon(self, job: Callable[[], bytes], *whose: Hashable, urgent: bool) -> bytes:
        """A board, unless the pool stalls, or an `urgent` one has long to wait in its line."""
        rank = Rank.PING if urgent else Rank.BOARD
        task, asked_at = self._begin(job, rank, whose), time.monotonic()
        while not task.done():
            since = asked_at if urgent else max(asked_at, self._finished_at)
            # If every message waited out a stall anew, those behind them would be late.
            patience = _MOMENT if self._is_stalled or self._backlog else PICTURE_TIMEOUT
            if (left := since + patience - time.monotonic()) <= 0:
                raise Undrawn(f"A picture was not drawn within {PICTURE_TIMEOUT} s.")
            await asyncio.wait([task], timeout=left)
        return task.result()

    @property
    def _is_stalled(self) -> bool:
        return (
            time.monotonic() - max(self._busy_since, self._finished_at) > _STALL * PICTURE_TIMEOUT
        )

    def _begin(
        self, job: Callable[[], bytes], rank: Rank, whose: tuple[Hashable, ...]
    ) -> asyncio.Task[bytes]:
        """It is finished and kept even if nobody waits any more, since they will ask again."""
        pickled = _pickled(job)
        # Of all that goes into the picture, so nobody is ever given one with another's secrets.
        key = hashlib.blake2b(pickled).digest()

        def forget(task: asyncio.Task[bytes]) -> None:
            del self._drawing[key]
            self._backlog.discard(key)
            if not task.cancelled():
                task.exception()

        if not self._drawing:
            self._busy_since = time.monotonic()
        if rank <= Rank.BOARD and self._is_stalled:
            self._backlog.add(key)
        if key not in self._drawing:
            self._drawing[key] = asyncio.create_task(
                self._recall_or_draw(key, pickled, rank, whose)
            )
            self._drawing[key].add_done_callback(forget)
        return self._drawing[key]

    async def _recall_or_draw(
        self, key: bytes, pickled: bytes, rank: Rank, whose: tuple[Hashable, ...]
    ) -> bytes:
        if (file := self._recent.pop(key, None)) is None:
            async with self._line.turn(*whose, rank=rank):
                file = await self._draw(partial(_unpickle_and_do, pickled))
            self._finished_at = time.monotonic()
        self._recent[key] = file
        if len(self._recent) > KEPT:
            del self._recent[next(iter(self._recent))]
        return file

    async def _draw(self, job: Callable[[], bytes]) -> bytes:
        worker = self._idle.pop()  # The last to work, whose sprites are the likeliest to serve.
        try:
            try:
                return await worker.do(job)
            except BrokenProcessPool:
                return await worker.do(job)
        except (BrokenProcessPool, OSError) as error:  # Memory or processes may be short just now.
            raise Undrawn(f"A picture could not be drawn: {error!r}") from error
        finally:
            self._idle.append(worker)


def _pickled(job: Callable[[], bytes]) -> bytes:
    pickler = pickle.Pickler(buffer := BytesIO())
    pickler.fast = True  # Equal values then give equal bytes, whichever of them are one object.
    pickler.dump(job)
    return buffer.getvalue()


def _unpickle_and_do(pickled: bytes) -> bytes:
    file: bytes = pickle.loads(pickled)()
    return file
