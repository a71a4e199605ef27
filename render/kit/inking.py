"""Whether pictures are composed in true colour, or straight in a game's palette.

The palette is faster, since no pixel's colour has to be looked up at the end.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from render.kit.inks import Inks

inking: ContextVar["Inks | None"] = ContextVar("inking", default=None)


@contextmanager
def inked(inks: "Inks | None") -> Iterator[None]:
    """Within it, a canvas is a `Sheet` and a cached sprite is cut for it, unless `inks` is None."""
    before = inking.set(inks)
    try:
        yield
    finally:
        inking.reset(before)
