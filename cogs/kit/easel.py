"""Pictures are drawn in a process of their own. Threads would fight taps for the interpreter."""

from concurrent.futures.process import BrokenProcessPool
from functools import partial

from bot.worker import Worker
from cogs.kit.screen import Picture
from render.kit.encoding import drawn

_easel = Worker()


def set_up() -> None:
    _easel.start()


async def paint(picture: Picture) -> bytes:
    """The picture as a PNG file."""
    job = partial(drawn, picture.draw)
    try:
        try:
            return await _easel.do(job)
        except BrokenProcessPool:
            return await _easel.do(job)
    except OSError as error:  # As it is, it would pass for a broken connection.
        raise RuntimeError("A picture could not be drawn") from error
