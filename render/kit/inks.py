"""Composing a picture straight in a palette, which saves looking up each pixel's colour at the end.

Only the drawing processes import this, and numpy with it.
"""

from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from render.kit.cache import Drawable, cached, image_of
from render.kit.sprites import SPRITE

_Array: TypeAlias = NDArray[Any]

_MARGIN = 256
"""Rows above and below a sheet, so that a sprite can hang over without being clipped."""
_LEVELS = 16
"""How many degrees of opacity are told apart, besides clear."""
_LEVEL_OF = bytes(round(alpha * _LEVELS / 255) for alpha in range(256))
_WORD_SIZES = np.array([[8], [16], [24], [40], [64], [128]])
_WORD_COST = 5
"""A word is a run of pixels that is copied at once, in the time of so many single pixels."""


class Inks:
    """A palette, and the mixes of its colours. Every sheet in it has rows of `stride` pixels."""

    def __init__(self, palette: Image.Image, stride: int) -> None:
        self.palette, self.stride = palette, stride
        self._numbers: dict[str, int] = {}
        colours = np.resize(np.array(palette.getpalette(), np.int16), (256, 3))
        level = np.arange(_LEVELS + 1, dtype=np.int16).reshape(-1, 1, 1, 1)
        mixed = (colours[:, None] * level + colours * (_LEVELS - level)) // _LEVELS
        mixes = self.nearest(Image.fromarray(mixed.astype(np.uint8).reshape(-1, 256, 3))).copy()
        mixes[-256:] = np.arange(256)[:, None]
        self.mixes = mixes.ravel()
        """What one colour makes of another: by opacity, then the colour above, then that below."""

    def sheet(self, size: tuple[int, int]) -> "Sheet":
        return Sheet(self, size)

    def number(self, colour: str) -> int:
        if colour not in self._numbers:
            dot = Image.new("RGB", (1, 1), ImageColor.getrgb(colour))
            self._numbers[colour] = int(self.nearest(dot)[0, 0])
        return self._numbers[colour]

    def nearest(self, image: Image.Image) -> _Array:
        """The number of each pixel's colour. Another sheet's image has those numbers already."""
        if image.mode != "P" or image.getpalette() != self.palette.getpalette():
            image = image.convert("RGB").quantize(palette=self.palette, dither=Image.Dither.NONE)
        return np.asarray(image)

    def stencil(self, sprite: Image.Image) -> "_Stencil":
        return _Stencil(self, sprite)


class _Memory(dict[int, _Array]):
    """The same pixels, by the size of the words in which they are written. 1 is single pixels."""

    def __missing__(self, size: int) -> _Array:
        return self.setdefault(size, _words_of(self[1], size))


class _Stencil:
    """A sprite with clear parts, sorted into long solid runs, other solid pixels and sheer ones.

    Their places count from its corner along a sheet's rows, so it can be applied anywhere.
    """

    __slots__ = "_below", "_keys", "_mixes", "_places", "_solids", "_word", "_words", "nbytes"

    def __init__(self, inks: Inks, sprite: Image.Image) -> None:
        row = sprite.width + 1  # A clear column ends each row's last run.
        straight = sprite.crop((0, 0, row, sprite.height)).convert("RGBA")
        numbers = inks.nearest(straight).ravel()
        levels = np.frombuffer(bytearray(straight.tobytes("raw", "A").translate(_LEVEL_OF)), "u1")
        self._word, words = _cover(levels == _LEVELS)
        _words_of(levels, self._word)[words] = bytes(self._word)
        rest = np.flatnonzero(levels > 0)
        is_solid = levels[rest] == _LEVELS
        solid, sheer = rest[is_solid], rest[~is_solid]
        self._places = [at + at // row * (inks.stride - row) for at in (words, solid, sheer)]
        self._words, self._solids = _words_of(numbers, self._word)[words], numbers[solid]
        self._keys = ((levels[sheer].astype(int) * 256 + numbers[sheer]) * 256).astype("<i8")
        # A key's lowest byte is the colour below. Writing it in place is quicker than adding it.
        self._below, self._mixes = self._keys.view("u1")[::8], inks.mixes
        self.nbytes = sum(a.nbytes for a in (*self._places, self._words, self._solids, self._keys))

    def apply(self, memory: "_Memory", corner: int) -> None:
        (words, solid, sheer), pixels = self._places, memory[1][corner:]
        memory[self._word][corner:][words] = self._words
        pixels[solid] = self._solids
        self._below[...] = pixels[sheer]
        pixels[sheer] = self._mixes[self._keys]


class Sheet:
    """A picture in the making, no wider than its inks' stride. It must be filled first."""

    def __init__(self, inks: Inks, size: tuple[int, int]) -> None:
        width, height = size
        whole = np.empty((height + 2 * _MARGIN, inks.stride), np.uint8)
        self._size, self._inks, self._memory = size, inks, _Memory({1: whole.ravel()})
        self._left = (inks.stride - width) // 2
        self._pixels = whole[_MARGIN:-_MARGIN, self._left : self._left + width]

    @cached_property
    def image(self) -> Image.Image:
        """It shares the sheet's memory."""
        pixels = self._memory[1][_MARGIN * self._inks.stride + self._left :]
        image = Image.frombuffer("P", self._size, pixels, "raw", "P", self._inks.stride, 1)
        image.putpalette(self._inks.palette.palette or ())
        return image

    def lay(self, sprite: Drawable, x: int, y: int) -> None:
        (width, height), (across, down), stride = self._size, sprite.size, self._inks.stride
        if x >= width or y >= height or x <= -across or y <= -down:
            return
        row, column = y + _MARGIN, x + self._left
        fits = 0 <= column <= stride - across and 0 <= row <= height + 2 * _MARGIN - down
        if fits and sprite.mode == SPRITE:
            cached.converted(sprite, self._inks.stencil).apply(self._memory, row * stride + column)
            return
        left, top = max(0, x), max(0, y)
        covered = self._pixels[top : y + down, left : x + across]
        shown = np.s_[top - y : height - y, left - x : min(across, width - x)]
        if sprite.mode != SPRITE:
            covered[...] = cached.converted(sprite, self._inks.nearest)[shown]
        elif across > stride:
            self.lay(image_of(sprite).crop((-x, -y, width - x, height - y)), 0, 0)
        else:  # In place it would wrap round to the next row, so it is applied to a scrap.
            scrap = np.empty((down, stride), np.uint8)
            scrap[shown] = covered
            cached.converted(sprite, self._inks.stencil).apply(_Memory({1: scrap.ravel()}), 0)
            covered[...] = scrap[shown]

    def fill(self, colour: str, box: tuple[int, int, int, int]) -> None:
        left, top, right, bottom = (max(0, side) for side in box)
        self._pixels[top:bottom, left:right] = self._inks.number(colour)

    def veil(self, colour: str, opacity: int) -> None:
        row = (_LEVEL_OF[opacity] * 256 + self._inks.number(colour)) * 256
        veiled = self._pixels.tobytes().translate(self._inks.mixes[row : row + 256].tobytes())
        self._pixels[:] = np.frombuffer(veiled, np.uint8).reshape(self._pixels.shape)


def _words_of(pixels: _Array, size: int) -> _Array:
    """The same memory, as the word that begins at each pixel."""
    return np.ndarray(max(0, len(pixels) - size + 1), f"V{size}", pixels, 0, (1,))


def _cover(solid: _Array) -> tuple[int, _Array]:
    """The size of word that copies the solid runs fastest, and the place of each such word.

    Runs that are shorter than a word are left out. A run's last word overlaps the one before.
    """
    starts, ends = np.flatnonzero(np.diff(solid, prepend=False)).reshape(-1, 2).T
    lengths = ends - starts
    counts = (lengths >= _WORD_SIZES) * -(-lengths // _WORD_SIZES)
    best = np.where(counts, counts * _WORD_COST, lengths).sum(1).argmin()
    size, counts = _WORD_SIZES[best, 0], counts[best]
    nth = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    places = np.minimum(np.repeat(starts, counts) + nth * size, np.repeat(ends - size, counts))
    return int(size), places
