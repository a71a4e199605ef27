"""One store for every finished sprite of every game, so that their memory has one limit."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import ParamSpec

from PIL import Image

P = ParamSpec("P")

BUDGET = 128_000_000
"""Bytes. Pillow keeps four to a pixel, with or without transparency."""


class Cache:
    """Forgets what has gone unused for longest. Several threads may draw through it at once."""

    def __init__(self, budget: int) -> None:
        self._room = budget
        self._images: OrderedDict[Hashable, Image.Image] = OrderedDict()
        self._lock = Lock()

    def __call__(self, draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        """Decorates a function whose picture follows from its arguments, and is never altered."""

        @wraps(draw)
        def recall(*args: P.args, **kwargs: P.kwargs) -> Image.Image:
            key = (draw, args, *kwargs.items())
            with self._lock:
                if (image := self._images.get(key)) is not None:
                    self._images.move_to_end(key)
                    return image
            image = draw(*args, **kwargs)
            self._keep(key, image)
            return image

        return recall

    def _keep(self, key: Hashable, image: Image.Image) -> None:
        with self._lock:
            if key not in self._images:  # Another thread may have drawn it meanwhile.
                self._images[key] = image
                self._room -= _size(image)
            while self._room < 0:
                self._room += _size(self._images.popitem(last=False)[1])


def _size(image: Image.Image) -> int:
    return 4 * image.width * image.height


cached = Cache(BUDGET)
