"""Pictures are drawn in a process of their own. Threads would fight taps for the interpreter."""

import hashlib
import pickle
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from io import BytesIO

from bot.worker import Worker
from cogs.kit.screen import Picture
from render.kit.encoding import drawn

KEPT = 64
"""Finished pictures. Covers, rules, Back and a board that is posted anew all repeat one."""

_easel = Worker()
_recent: dict[bytes, bytes] = {}


class Undrawn(Exception):
    """The machine has failed, and a later try may work."""


def set_up() -> None:
    _easel.start()


async def paint(picture: Picture) -> bytes:
    """The picture as a PNG file."""
    key = _fingerprint(picture)
    _recent[key] = file = _recent.pop(key, None) or await _draw(partial(drawn, picture.draw))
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
