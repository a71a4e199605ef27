"""Pictures are drawn in a process of their own. Threads would fight taps for the interpreter."""

import asyncio
import hashlib
import pickle
import time
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from io import BytesIO

from bot.worker import Worker
from cogs.kit.screen import Picture
from render.kit.encoding import drawn

KEPT = 64
"""Finished pictures. Covers, rules, Back and a board that is posted anew all repeat one."""
PATIENCE = 1.4
"""Seconds that a public message waits for its picture before it goes without."""

_easel = Worker()
_drawing: dict[bytes, asyncio.Task[bytes]] = {}
_finished_at = 0.0
_recent: dict[bytes, bytes] = {}


class Undrawn(Exception):
    """The machine has failed, and a later try may work."""


def set_up() -> None:
    _easel.start()


def close() -> None:
    for task in _drawing.values():
        task.cancel()
    _easel.close()


async def paint(picture: Picture) -> bytes:
    """The picture as a PNG file."""
    return await asyncio.shield(_begin(picture))


async def paint_soon(picture: Picture, *, urgent: bool) -> bytes:
    """`paint`, unless the easel stalls, or an `urgent` picture has long to wait in its line."""
    task, asked_at = _begin(picture), time.monotonic()
    while not task.done():
        left = (asked_at if urgent else max(asked_at, _finished_at)) + PATIENCE - time.monotonic()
        if left <= 0:
            raise Undrawn(f"A picture was not drawn within {PATIENCE} s.")
        await asyncio.wait([task], timeout=left)
    return task.result()


def _begin(picture: Picture) -> asyncio.Task[bytes]:
    """It is finished and kept even if nobody waits any more, since they will ask again."""
    key = _fingerprint(picture)

    def forget(task: asyncio.Task[bytes]) -> None:
        del _drawing[key]
        if not task.cancelled():
            task.exception()

    if key not in _drawing:
        _drawing[key] = asyncio.create_task(_recall_or_draw(key, picture))
        _drawing[key].add_done_callback(forget)
    return _drawing[key]


async def _recall_or_draw(key: bytes, picture: Picture) -> bytes:
    global _finished_at
    if (file := _recent.pop(key, None)) is None:
        file = await _draw(partial(drawn, picture.draw))
        _finished_at = time.monotonic()
    _recent[key] = file
    if len(_recent) > KEPT:
        del _recent[next(iter(_recent))]
    return file


async def _draw(job: Callable[[], bytes]) -> bytes:
    try:
        try:
            return await _easel.do(job)
        except BrokenProcessPool:
            return await _easel.do(job)
    except (BrokenProcessPool, OSError) as error:  # Memory or processes may be short just now.
        raise Undrawn(f"A picture could not be drawn: {error!r}") from error


def _fingerprint(picture: Picture) -> bytes:
    """Of all that goes into the picture, so nobody is ever given one with another's secrets."""
    pickler = pickle.Pickler(buffer := BytesIO())
    pickler.fast = True  # Equal values then give equal bytes, whichever of them are one object.
    pickler.dump(picture.draw)
    return hashlib.blake2b(buffer.getvalue()).digest()
