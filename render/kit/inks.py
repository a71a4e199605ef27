"""Sprites in a game's palette. Only the drawing processes import this, and numpy with it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from render.kit.canvas import WIDTH
from render.kit.sprites import SPRITE

_Array: TypeAlias = NDArray[Any]

_STRIDE = 1 + WIDTH
"""A sheet lies in memory as PNG has it, each row after a byte for its filter."""
_MARGIN = 256
"""Rows above and below a sheet, so that a sprite can hang over without being clipped."""
_LEVELS = 16
"""Of opacity, above none."""
_LEVEL_OF = bytes(round(alpha * _LEVELS / 255) for alpha in range(256))
_WORD_SIZES = np.array([[8], [16], [24], [40], [64], [128]])
_WORD_COST = 5
"""Copying a word of any size takes as long as so many single pixels do."""


class Inks:
    """A palette, and what each of its colours makes of each other when laid over it."""

    def __init__(self, palette: Image.Image) -> None:
        self._palette = palette
        self._numbers: dict[str, int] = {}
        colours = np.resize(np.array(palette.getpalette(), np.int16), (256, 3))
        level = np.arange(_LEVELS + 1, dtype=np.int16).reshape(-1, 1, 1, 1)
        mixed = (colours[:, None] * level + colours * (_LEVELS - level)) // _LEVELS
        mixes = self._nearest(Image.fromarray(mixed.astype(np.uint8).reshape(-1, 256, 3))).copy()
        mixes[-256:] = np.arange(256)[:, None]
        self._mixes = mixes.ravel()
        """By level, then the colour above, then the colour below."""

    def sheet(self, size: tuple[int, int]) -> "Sheet":
        return Sheet(self, size)

    def cut(self, sprite: Image.Image, again: Callable[[], Image.Image]) -> "_Cutout":
        return _Cutout(self, sprite, again)

    def _number(self, colour: str) -> int:
        if colour not in self._numbers:
            dot = Image.new("RGB", (1, 1), ImageColor.getrgb(colour))
            self._numbers[colour] = int(self._nearest(dot)[0, 0])
        return self._numbers[colour]

    def _nearest(self, image: Image.Image) -> _Array:
        return np.asarray(image.quantize(palette=self._palette, dither=Image.Dither.NONE))


class _Memory(dict[int, _Array]):
    """Pixels under 1, and the same as words under each size of word."""

    def __missing__(self, size: int) -> _Array:
        return self.setdefault(size, _words_of(self[1], size))


class _Stencil:
    """A sprite's pixels by kind, and their places, counted from its corner along a sheet's rows.

    Long solid runs go as words. A sheer pixel is looked up in the mixes, with the one below it.
    """

    __slots__ = "_below", "_keys", "_mixes", "_places", "_solids", "_word", "_words", "nbytes"

    def __init__(self, inks: Inks, sprite: Image.Image) -> None:
        row = sprite.width + 1  # A clear column ends each row's last run.
        straight = sprite.crop((0, 0, row, sprite.height)).convert("RGBA")
        numbers = inks._nearest(straight.convert("RGB")).ravel()
        levels = np.frombuffer(bytearray(straight.tobytes("raw", "A").translate(_LEVEL_OF)), "u1")
        self._word, words = _cover(levels == _LEVELS)
        _words_of(levels, self._word)[words] = bytes(self._word)
        rest = np.flatnonzero(levels > 0)
        is_solid = levels[rest] == _LEVELS
        solid, sheer = rest[is_solid], rest[~is_solid]
        self._places = [at + at // row * (_STRIDE - row) for at in (words, solid, sheer)]
        self._words, self._solids = _words_of(numbers, self._word)[words], numbers[solid]
        self._keys = ((levels[sheer].astype(int) * 256 + numbers[sheer]) * 256).astype("<i8")
        # Writing each key's last digit in place is much quicker than adding.
        self._below, self._mixes = self._keys.view("u1")[::8], inks._mixes
        self.nbytes = sum(a.nbytes for a in (*self._places, self._words, self._solids, self._keys))

    def apply(self, memory: "_Memory", corner: int) -> None:
        (words, solid, sheer), pixels = self._places, memory[1][corner:]
        memory[self._word][corner:][words] = self._words
        pixels[solid] = self._solids
        self._below[...] = pixels[sheer]
        pixels[sheer] = self._mixes[self._keys]


class _Cutout(Image.Image):
    """A sprite that is ready for a sheet.

    Anything else that is done with it gets its true colours, from `again`.
    """

    size = 0, 0  # Pillow's property would be called a thousand times for a board.

    def __init__(self, inks: Inks, sprite: Image.Image, again: Callable[[], Image.Image]) -> None:
        super().__init__()
        self._mode, self.size, self._again = sprite.mode, sprite.size, again
        self._block = None if sprite.mode == SPRITE else inks._nearest(sprite.convert("RGB"))
        self.nbytes = sprite.width * sprite.height
        if self._block is None:
            self._stencil = _Stencil(inks, sprite)
            self.nbytes = self._stencil.nbytes

    @property
    def im(self) -> Any:
        return self._again().im

    @im.setter
    def im(self, _pixels: Any) -> None:
        raise TypeError("A sprite that is kept must not be altered.")

    def load(self) -> Any:
        return self._again().load()


class Sheet(Image.Image):
    """A picture in the making, no wider than WIDTH. It must be filled first."""

    mode = "P"

    def __init__(self, inks: Inks, size: tuple[int, int]) -> None:
        super().__init__()
        width, height = size
        whole = np.empty((height + 2 * _MARGIN, _STRIDE), np.uint8)
        self._size, self._inks, self._memory = size, inks, _Memory({1: whole.ravel()})
        self._left = 1 + (WIDTH - width) // 2
        self._rows = whole[_MARGIN:-_MARGIN, self._left - 1 : self._left + width]
        self._block = self._rows[:, 1:]
        self.palette = inks._palette.palette

    @cached_property
    def im(self) -> Any:
        """Pillow's view of the same memory, which few pictures need."""
        pixels = self._memory[1][_MARGIN * _STRIDE + self._left :]
        image = Image.frombuffer("P", self.size, pixels, "raw", "P", _STRIDE, 1)
        image.putpalette(self.palette or ())
        image.load()
        return image.im

    def load(self) -> Any:
        return self.im.pixel_access(self.readonly)

    def lay(self, sprite: Image.Image, x: int, y: int) -> None:
        (width, height), (across, down) = self._size, sprite.size
        if x >= width or y >= height or x <= -across or y <= -down:
            return
        cut = sprite if isinstance(sprite, _READY) else _Cutout(self._inks, sprite, sprite.copy)
        row, column = y + _MARGIN, x + self._left
        fits = 0 <= column <= _STRIDE - across and 0 <= row <= height + 2 * _MARGIN - down
        if cut._block is None and fits:
            cut._stencil.apply(self._memory, row * _STRIDE + column)
            return
        left, top = max(0, x), max(0, y)
        covered = self._block[top : y + down, left : x + across]
        shown = np.s_[top - y : height - y, left - x : min(across, width - x)]
        if cut._block is not None:
            covered[...] = cut._block[shown]
        elif across > _STRIDE:
            self.lay(sprite.crop((-x, -y, width - x, height - y)), 0, 0)
        else:  # It would wrap round.
            scrap = np.empty((down, _STRIDE), np.uint8)
            scrap[shown] = covered
            cut._stencil.apply(_Memory({1: scrap.ravel()}), 0)
            covered[...] = scrap[shown]

    def fill(self, colour: str, box: tuple[int, int, int, int]) -> None:
        left, top, right, bottom = (max(0, side) for side in box)
        self._block[top:bottom, left:right] = self._inks._number(colour)

    def veil(self, colour: str, opacity: int) -> None:
        row = (_LEVEL_OF[opacity] * 256 + self._inks._number(colour)) * 256
        veiled = self._block.tobytes().translate(self._inks._mixes[row : row + 256].tobytes())
        self._block[:] = np.frombuffer(veiled, np.uint8).reshape(self._block.shape)

    def rows(self) -> memoryview:
        """As PNG has them, each after a 0 for no filter."""
        self._rows[:, 0] = 0
        return self._rows.ravel().data


_READY = _Cutout, Sheet


def _words_of(pixels: _Array, size: int) -> _Array:
    """The same memory, as the word that begins at each pixel."""
    return np.ndarray(max(0, len(pixels) - size + 1), f"V{size}", pixels, 0, (1,))


def _cover(solid: _Array) -> tuple[int, _Array]:
    """The word size that suits the runs best, and where such words cover those that are as long.

    A run's last word overlaps the one before.
    """
    starts, ends = np.flatnonzero(np.diff(solid, prepend=False)).reshape(-1, 2).T
    lengths = ends - starts
    counts = (lengths >= _WORD_SIZES) * -(-lengths // _WORD_SIZES)
    best = np.where(counts, counts * _WORD_COST, lengths).sum(1).argmin()
    size, counts = _WORD_SIZES[best, 0], counts[best]
    nth = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    places = np.minimum(np.repeat(starts, counts) + nth * size, np.repeat(ends - size, counts))
    return int(size), places
