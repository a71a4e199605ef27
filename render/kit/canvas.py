"""Composing a picture from sprites."""

from math import floor
from typing import Literal, TypeAlias

from PIL import Image

from render.kit.palette import HONEY, INK
from render.kit.sprites import fitting, lay, lettering

WIDTH = 1080
TALLEST = WIDTH * 350 // 340
"""A desktop fits a picture into 350 px of height, and must show it 340 px wide."""
SMALLEST_TEXT = 38
"""Anything smaller cannot be read when a phone shows the picture 300 px wide."""

Anchor: TypeAlias = Literal["centre", "left", "right", "corner"]
"""The point of a sprite that is placed: its middle, that of one side, or its top left."""

_ANCHORS = {"centre": (0.5, 0.5), "left": (0, 0.5), "right": (1, 0.5), "corner": (0, 0)}


class Canvas:
    """A picture in the making."""

    def __init__(self, image: Image.Image, *, shared: bool = True) -> None:
        """Start from `image`. One that is `shared`, as a cached backdrop is, is copied."""
        self.image = image.convert("RGB") if shared else image

    @classmethod
    def blank(cls, height: int, colour: str) -> "Canvas":
        return cls(Image.new("RGB", (WIDTH, height), colour), shared=False)

    def put(self, sprite: Image.Image, x: float, y: float, anchor: Anchor = "centre") -> None:
        across, down = _ANCHORS[anchor]
        # Halves go up, not to the even side, so that sprites of any size line up.
        corner = floor(x - across * sprite.width + 0.5), floor(y - down * sprite.height + 0.5)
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
