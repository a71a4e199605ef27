"""One store for every finished sprite of every game, so that their memory has one limit."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, ParamSpec, Protocol, TypeAlias, TypeVar

from PIL import Image

from locales import speaking

BUDGET = 80_000_000
"""Bytes. In true colour Pillow keeps four to a pixel, with or without transparency."""
_FULL_AFTER_SWEEP = 0.9
_FADING = 0.95
"""Each sweep scales down the time that a sprite has saved, so that old uses count for less."""


class _Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


P = ParamSpec("P")
_Drawn = TypeVar("_Drawn", bound="Drawable")
_Form = TypeVar("_Form", bound=_Sized)


@dataclass(slots=True, eq=False)
class Decal:
    """Stands for a finished sprite that is only put on canvases.

    Once a sheet has its own form of it, the true colours, which take four times the memory, go.
    """

    size: tuple[int, int]
    mode: str
    pixels: Image.Image | None
    redraw: Callable[[], Image.Image]

    @property
    def width(self) -> int:
        return self.size[0]

    @property
    def height(self) -> int:
        return self.size[1]

    @property
    def image(self) -> Image.Image:
        return self.pixels or self.redraw()


Drawable: TypeAlias = Image.Image | Decal


@dataclass(slots=True)
class _Kept:
    sprite: Any
    nbytes: int
    cost: float
    """CPU seconds to draw it and its forms."""
    saved: float
    forms: dict[Hashable, Any] = field(default_factory=dict)


class Cache:
    """When full, it forgets the sprites that have saved the least time for their size.

    Forgetting by age instead would let cheap sprites that are used once push out those that take
    a hundred times as long to rasterise.
    """

    def __init__(self, budget: int, clock: Callable[[], float] = time.thread_time) -> None:
        self._budget, self._clock = budget, clock
        self._used = 0
        self._kept: dict[Hashable, _Kept] = {}
        self._by_identity: dict[int, _Kept] = {}

    def __call__(self, draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        """Decorates a function whose picture follows from its arguments, and is never altered."""
        return self._keeping(draw)

    def decal(self, draw: Callable[P, Image.Image]) -> Callable[P, Decal]:
        """The same, for a function whose pictures are large or many, and go on canvases."""
        in_true_colour = self(draw)

        @wraps(draw)
        def make(*args: P.args, **kwargs: P.kwargs) -> Decal:
            image = draw(*args, **kwargs)
            return Decal(image.size, image.mode, image, partial(in_true_colour, *args, **kwargs))

        return self._keeping(make)

    def converted(self, sprite: Drawable, convert: Callable[[Image.Image], _Form]) -> _Form:
        """A sprite in another form, which is kept for as long as the sprite itself is."""
        kept = self._by_identity.get(id(sprite))
        form: _Form | None = kept.forms.get(convert) if kept else None
        if form is not None:
            return form
        began = self._clock()
        form = convert(image_of(sprite))
        if kept and id(sprite) in self._by_identity:  # Drawing a decal again may have ousted it.
            took = self._clock() - began
            kept.cost, kept.saved = kept.cost + took, kept.saved + took
            kept.forms[convert], growth = form, form.nbytes
            if isinstance(sprite, Decal) and sprite.pixels:
                sprite.pixels, growth = None, growth - _bytes_of(sprite)
            kept.nbytes += growth
            self._use(growth)
        return form

    def _keeping(self, draw: Callable[P, _Drawn]) -> Callable[P, _Drawn]:
        @wraps(draw)
        def recall(*args: P.args, **kwargs: P.kwargs) -> _Drawn:
            key = (draw, args, *kwargs.items())
            sprite: _Drawn
            if kept := self._kept.get(key):
                kept.saved += kept.cost
                sprite = kept.sprite
                return sprite
            began = self._clock()
            with speaking(None):  # One sprite serves every language, so it may translate nothing.
                sprite = draw(*args, **kwargs)
            # Some systems' clocks are too coarse to time a small sprite.
            cost = max(self._clock() - began, 1e-4)
            self._keep(key, _Kept(sprite, _bytes_of(sprite), cost, cost))
            return sprite

        return recall

    def _keep(self, key: Hashable, kept: _Kept) -> None:
        self._kept[key] = self._by_identity[id(kept.sprite)] = kept
        self._use(kept.nbytes)

    def _use(self, nbytes: int) -> None:
        self._used += nbytes
        if self._used <= self._budget:
            return
        by_worth = sorted(self._kept.items(), key=lambda item: item[1].saved / (1 + item[1].nbytes))
        for key, kept in by_worth:
            kept.saved *= _FADING
            if self._used > self._budget * _FULL_AFTER_SWEEP:
                self._used -= self._kept.pop(key).nbytes
                self._by_identity.pop(id(kept.sprite), None)


def image_of(sprite: Drawable) -> Image.Image:
    return sprite.image if isinstance(sprite, Decal) else sprite


def _bytes_of(sprite: Drawable) -> int:
    return 4 * sprite.width * sprite.height


cached = Cache(BUDGET)
