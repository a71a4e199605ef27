"""Composing a picture from sprites."""

import sys
from functools import cache
from math import floor
from typing import TYPE_CHECKING, Literal, TypeAlias

from PIL import Image

from render.kit.cache import Drawable
from render.kit.encoding import palette_of
from render.kit.palette import HONEY, INK
from render.kit.sprites import SPRITE, fitting, lay, lettering, veiling

if TYPE_CHECKING:
    from render.kit.inks import Inks, Sheet

WIDTH = 1080
TALLEST = WIDTH * 350 // 340
"""A desktop fits a picture into 350 px of height, and must show it 340 px wide."""
SHORTEST = 690
"""Discord's layout jumps as it loads a picture that is wider than 11:7."""
SMALLEST_TEXT = 38
"""Anything smaller cannot be read when a phone shows the picture 300 px wide."""

Anchor: TypeAlias = Literal["centre", "left", "right", "corner"]
"""The point of a sprite that is placed: its middle, that of one side, or its top left."""

_ANCHORS = {"centre": (0.5, 0.5), "left": (0, 0.5), "right": (1, 0.5), "corner": (0, 0)}


class _TrueColour:
    """What a `Sheet` does, done by Pillow."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image

    def lay(self, sprite: Drawable, x: int, y: int) -> None:
        lay(self.image, sprite, (x, y))

    def fill(self, colour: str, box: tuple[int, int, int, int]) -> None:
        self.image.paste(colour, box)

    def veil(self, colour: str, opacity: int) -> None:
        lay(self.image, veiling(self.image.size, colour, opacity))


class Canvas:
    """A picture in the making.

    Given a `game`, a package that says `IN_PALETTE = True`, it is composed in that game's
    palette. That is nearly twice as fast, but Pillow's own ways to paint do not work on it.
    """

    def __init__(self, start: "Image.Image | Sheet", *, shared: bool = True) -> None:
        """An image that is `shared`, as a cached backdrop is, is copied first."""
        self._surface: _TrueColour | Sheet = (
            _TrueColour(start.convert("RGB") if shared else start)
            if isinstance(start, Image.Image)
            else start
        )

    @classmethod
    def blank(cls, height: int, colour: str, width: int = WIDTH, *, game: str = "") -> "Canvas":
        canvas = cls(_unfilled((width, height), game), shared=False)
        canvas.fill(colour, (0, 0, width, height))
        return canvas

    @classmethod
    def over(cls, backdrop: Drawable, *, game: str = "") -> "Canvas":
        canvas = cls(_unfilled(backdrop.size, game), shared=False)
        if backdrop.mode == SPRITE:
            canvas.fill(INK, (0, 0, *backdrop.size))
        canvas.put(backdrop, 0, 0, "corner")
        return canvas

    @property
    def image(self) -> Image.Image:
        return self._surface.image

    def fill(self, colour: str, box: tuple[int, int, int, int]) -> None:
        self._surface.fill(colour, box)

    def veil(self, colour: str, opacity: int) -> None:
        """Tint all that has been drawn. `opacity` is out of 255."""
        self._surface.veil(colour, opacity)

    def put(self, sprite: Drawable, x: float, y: float, anchor: Anchor = "centre") -> None:
        (across, down), (width, height) = _ANCHORS[anchor], sprite.size
        # Halves go up, not to the even side, so that sprites of any size line up.
        corner = floor(x - across * width + 0.5), floor(y - down * height + 0.5)
        self._surface.lay(sprite, *corner)

    def write(
        self,
        text: str,
        x: float,
        y: float,
        size: int = SMALLEST_TEXT,
        *,
        colour: str = INK,
        halo: str | None = None,
        anchor: Anchor = "centre",
        within: float | None = None,
    ) -> int:
        """Write one line, smaller if it would be wider than `within`, and return its width."""
        size = size if within is None else fitting(text, size, within)
        line = lettering(text, size, colour, halo)
        self.put(line, x, y, anchor)
        return line.width

    def title(self, text: str, x: float, y: float, size: int) -> None:
        """Write in the lettering that all the covers share."""
        self.write(text, x, y, size, colour=HONEY, halo=INK)


def _unfilled(size: tuple[int, int], game: str) -> "Image.Image | Sheet":
    wanted = size[0] <= WIDTH and getattr(sys.modules.get(game), "IN_PALETTE", False)
    return inks.sheet(size) if wanted and (inks := _inks(game)) else Image.new("RGB", size, None)


@cache
def _inks(game: str) -> "Inks | None":
    from render.kit.inks import Inks  # Here, so that the bot's own process never loads numpy.

    palette = palette_of(game)
    return Inks(palette, WIDTH) if palette else None
