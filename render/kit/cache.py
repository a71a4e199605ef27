"""One store for every finished sprite of every game, so that their memory has one limit."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial, wraps
from typing import ParamSpec

from PIL import Image

from locales import speaking
from render.kit.inking import inked, inking

P = ParamSpec("P")

BUDGET = 80_000_000
"""Bytes. In true colour Pillow keeps four to a pixel, with or without transparency."""
_FULL_AFTER_SWEEP = 0.9
_FADING = 0.95
"""What is left, after a sweep, of the time that a sprite has saved so far."""


@dataclass(slots=True)
class _Kept:
    image: Image.Image
    size: int
    cost: float
    """CPU seconds to draw it."""
    saved: float


class Cache:
    """When full, it forgets the sprites that have saved the least time for their size.

    Forgetting by age instead would let cheap sprites that are used once push out those that take
    a hundred times as long to rasterise.
    """

    def __init__(self, budget: int, clock: Callable[[], float] = time.thread_time) -> None:
        self._budget, self._clock = budget, clock
        self._used = 0
        self._kept: dict[Hashable, _Kept] = {}

    def __call__(self, draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        """Decorates a function whose picture follows from its arguments, and is never altered."""

        @wraps(draw)
        def recall(*args: P.args, **kwargs: P.kwargs) -> Image.Image:
            inks = inking.get()
            key = (draw, inks, args, *kwargs.items())
            if kept := self._kept.get(key):
                kept.saved += kept.cost
                return kept.image
            began = self._clock()
            image = _in_true_colour(draw, *args, **kwargs)
            size = 4 * image.width * image.height
            if inks:
                image = inks.cut(image, partial(_in_true_colour, recall, *args, **kwargs))
                size = image.nbytes
            # Some systems' clocks are too coarse to time a small sprite.
            cost = max(self._clock() - began, 1e-4)
            self._keep(key, _Kept(image, size, cost, cost))
            return image

        return recall

    def _keep(self, key: Hashable, kept: _Kept) -> None:
        self._kept[key] = kept
        self._used += kept.size
        if self._used > self._budget:
            self._sweep()

    def _sweep(self) -> None:
        for key, kept in sorted(self._kept.items(), key=lambda item: item[1].saved / item[1].size):
            kept.saved *= _FADING
            if self._used > self._budget * _FULL_AFTER_SWEEP:
                self._used -= self._kept.pop(key).size


def _in_true_colour(
    draw: Callable[P, Image.Image], *args: P.args, **kwargs: P.kwargs
) -> Image.Image:
    """And in no language, since a sprite serves them all."""
    with speaking(None), inked(None):
        return draw(*args, **kwargs)


cached = Cache(BUDGET)
