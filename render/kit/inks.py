"""Sprites in a game's palette. Only the drawing processes import this, and numpy with it."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from render.kit.canvas import WIDTH
from render.kit.sprites import SPRITE

_Array: TypeAlias = NDArray[Any]

_MARGIN = 256
"""Round a sheet, so that a sprite can hang over its edge without being clipped."""
_STRIDE = WIDTH + _MARGIN
_LEVELS = 16
"""Of opacity, above none."""
_LEVEL_OF = bytes(round(alpha * _LEVELS / 255) for alpha in range(256))
_WORD = np.dtype("V16")
"""Solid pixels are copied so many at a time."""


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


class _Cutout(Image.Image):
    """A sprite that is ready for a sheet.

    Anything else that is done with it gets its true colours, from `again`.
    """

    def __init__(self, inks: Inks, sprite: Image.Image, again: Callable[[], Image.Image]) -> None:
        super().__init__()
        self._mode, self._size, self._again = sprite.mode, sprite.size, again
        self._block = None if sprite.mode == SPRITE else inks._nearest(sprite.convert("RGB"))
        self._parts = _parts(inks, sprite) if self._block is None else ()
        self.nbytes = sum(part.nbytes for part in self._parts) or sprite.width * sprite.height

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

    def __init__(self, inks: Inks, size: tuple[int, int]) -> None:
        super().__init__()
        width, height = size
        whole = np.empty((height + 2 * _MARGIN + 1, _STRIDE), np.uint8)
        self._inks, self._flat, self._words = inks, whole.ravel(), _words_of(whole.ravel())
        self._rows = whole[_MARGIN : _MARGIN + height, _MARGIN - 1 : _MARGIN + width]
        self._block = self._rows[:, 1:]
        pixels = self._flat[_MARGIN * _STRIDE + _MARGIN :]
        self.im = Image.frombuffer("P", size, pixels, "raw", "P", _STRIDE, 1).im
        self._mode, self._size = "P", size
        self.putpalette(inks._palette.palette or ())

    def lay(self, sprite: Image.Image, x: int, y: int) -> None:
        (width, height), (across, down) = self._size, sprite._size
        if x >= width or y >= height or x <= -across or y <= -down:
            return
        cut = sprite if isinstance(sprite, _READY) else _Cutout(self._inks, sprite, sprite.copy)
        if cut._block is not None:
            left, top = max(0, x), max(0, y)
            shown = cut._block[top - y : height - y, left - x : width - x]
            self._block[top : y + down, left : x + across] = shown
        elif -_MARGIN <= x <= width + _MARGIN - across and -_MARGIN <= y <= height + _MARGIN - down:
            word_places, words, rim_places, rim_mixes = cut._parts
            at = (y + _MARGIN) * _STRIDE + x + _MARGIN
            if words.size:
                self._words[at:][word_places] = words
            flat = self._flat[at:]
            flat[rim_places] = self._inks._mixes[rim_mixes + flat[rim_places]]
        else:
            self.lay(sprite.crop((-x, -y, width - x, height - y)), 0, 0)

    def fill(self, colour: str, box: tuple[int, int, int, int]) -> None:
        left, top, right, bottom = (max(0, side) for side in box)
        self._block[top:bottom, left:right] = self._inks._number(colour)

    def veil(self, colour: str, opacity: int) -> None:
        row = (_LEVEL_OF[opacity] * 256 + self._inks._number(colour)) * 256
        veiled = self._block.tobytes().translate(self._inks._mixes[row : row + 256].tobytes())
        self._block[:] = np.frombuffer(veiled, np.uint8).reshape(self._block.shape)

    def rows(self) -> bytes:
        """As PNG has them, each after a 0 for no filter."""
        self._rows[:, 0] = 0
        return self._rows.tobytes()


_READY = _Cutout, Sheet


def _parts(inks: Inks, sprite: Image.Image) -> tuple[_Array, ...]:
    """Where its words go, and they; where its other pixels go, and their rows of the mixes.

    Places count from its corner, along a sheet's rows.
    """
    row = sprite.width + 1  # A clear column ends each row's last run.
    straight = sprite.crop((0, 0, row, sprite.height)).convert("RGBA")
    numbers = inks._nearest(straight.convert("RGB")).ravel()
    levels = np.frombuffer(bytearray(straight.tobytes("raw", "A").translate(_LEVEL_OF)), np.uint8)
    words = _word_starts(levels == _LEVELS)
    _words_of(levels)[words] = np.zeros(1, _WORD)
    rim = np.flatnonzero(levels > 0)
    word_places, rim_places = (at + at // row * (_STRIDE - row) for at in (words, rim))
    mixes = (levels[rim].astype(np.intp) * 256 + numbers[rim]) * 256
    return word_places, _words_of(numbers)[words], rim_places, mixes


def _words_of(pixels: _Array) -> _Array:
    """The same memory, as the word that begins at each pixel."""
    return np.ndarray(max(0, len(pixels) - _WORD.itemsize + 1), _WORD, pixels, 0, (1,))


def _word_starts(solid: _Array) -> _Array:
    """Of words that cover each long enough run. Its last word overlaps the one before."""
    size = _WORD.itemsize
    runs = np.flatnonzero(np.diff(solid, prepend=False)).reshape(-1, 2)
    starts, ends = runs[runs[:, 1] - runs[:, 0] >= size].T
    counts = (ends - starts + size - 1) // size
    nth = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    lasts: _Array = np.repeat(ends - size, counts)
    return lasts.clip(max=np.repeat(starts, counts) + nth * size)
