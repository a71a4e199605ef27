"""Composing a picture from sprites, and encoding it."""

from io import BytesIO
from typing import Literal, TypeAlias

from PIL import Image

from render.kit.palette import INK
from render.kit.sprites import lettering

WIDTH = 1080
SMALLEST_TEXT = 34
"""Anything smaller cannot be read when a phone shows the picture 340 px wide."""

Anchor: TypeAlias = Literal["centre", "left", "right", "corner"]
"""The point of a sprite that is placed: its middle, that of one side, or its top left."""

_ANCHORS = {"centre": (0.5, 0.5), "left": (0, 0.5), "right": (1, 0.5), "corner": (0, 0)}


class Canvas:
    """A picture in the making."""

    def __init__(self, image: Image.Image) -> None:
        """Start from a copy of `image`, which may be a cached backdrop."""
        self.image = image.convert("RGB")

    @classmethod
    def blank(cls, height: int, colour: str) -> "Canvas":
        return cls(Image.new("RGB", (WIDTH, height), colour))

    def put(self, sprite: Image.Image, x: float, y: float, anchor: Anchor = "centre") -> None:
        across, down = _ANCHORS[anchor]
        corner = round(x - across * sprite.width), round(y - down * sprite.height)
        self.image.paste(sprite, corner, sprite if sprite.mode == "RGBA" else None)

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
    ) -> int:
        """Write one line, and return its width."""
        line = lettering(text, size, colour, halo)
        self.put(line, x, y, anchor)
        return line.width


def png(image: Image.Image) -> bytes:
    """Encode with 256 colours, which flat art bears well, at a fraction of the time and size."""
    buffer = BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()
