"""From a Picture to work for an easel. The bot has its own; programs without one get a spare."""

from collections.abc import Callable
from functools import cache, partial

from bot.easel import KEPT as KEPT
from bot.easel import Easel, Rank
from bot.easel import Undrawn as Undrawn
from cogs.kit.screen import Picture
from render.kit.encoding import drawn


def job(picture: Picture) -> Callable[[], bytes]:
    return partial(drawn, picture.draw, picture.language)


async def paint(picture: Picture) -> bytes:
    """The picture as a PNG file."""
    return await _spare().paint(job(picture), Rank.PANEL)


def set_up() -> None:
    _spare().start()


def close() -> None:
    _spare().close()


@cache
def _spare() -> Easel:
    return Easel()
