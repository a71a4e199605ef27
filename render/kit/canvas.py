"""Composing a picture from sprites."""

from math import floor
from typing import TYPE_CHECKING, Literal, TypeAlias, cast

from PIL import Image

from render.kit.inking import inking
from render.kit.palette import HONEY, INK
from render.kit.sprites import SPRITE, fitting, lay, lettering, veiling

if TYPE_CHECKING:
    from render.kit.inks import Sheet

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


class Canvas:
    """A picture in the making."""

    def __init__(self, image: Image.Image, *, shared: bool = True) -> None:
        """Start from `image`. One that is `shared`, as a cached backdrop is, is copied."""
        self.image: Image.Image = image
        if shared and inking.get():
            self.image = _unfilled(image.size)
            if image.mode == SPRITE:
                self.fill(INK, (0, 0, *image.size))
            lay(self.image, image)
        elif shared:
            self.image = image.convert("RGB")

    @classmethod
    def blank(cls, height: int, colour: str, width: int = WIDTH) -> "Canvas":
        canvas = cls(_unfilled((width, height)), shared=False)
        canvas.fill(colour, (0, 0, width, height))
        return canvas

    def fill(self, colour: str, box: tuple[int, int, int, int]) -> None:
        if self.image.mode == "P":
            cast("Sheet", self.image).fill(colour, box)
        else:
            self.image.paste(colour, box)

    def veil(self, colour: str, opacity: int) -> None:
        """Tint all that has been drawn. `opacity` is out of 255."""
        if self.image.mode == "P":
            cast("Sheet", self.image).veil(colour, opacity)
        else:
            lay(self.image, veiling(self.image.size, colour, opacity))

    def put(self, sprite: Image.Image, x: float, y: float, anchor: Anchor = "centre") -> None:
        (across, down), (width, height) = _ANCHORS[anchor], sprite.size
        # Halves go up, not to the even side, so that sprites of any size line up.
        corner = floor(x - across * width + 0.5), floor(y - down * height + 0.5)
        lay(self.image, sprite, corner)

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
        """In the lettering that all the covers share."""
        self.write(text, x, y, size, colour=HONEY, halo=INK)


def _unfilled(size: tuple[int, int]) -> Image.Image:
    inks = inking.get()
    return inks.sheet(size) if inks and size[0] <= WIDTH else Image.new("RGB", size, None)
