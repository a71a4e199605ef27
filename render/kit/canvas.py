"""Composing a picture from sprites, and encoding it."""

import struct
from math import floor
from typing import Literal, TypeAlias

import deflate
from PIL import Image, ImageOps

from render.kit.palette import HONEY, INK
from render.kit.sprites import lay, lettering

WIDTH = 1080
SMALLEST_TEXT = 34
"""Anything smaller cannot be read when a phone shows the picture 340 px wide."""

Anchor: TypeAlias = Literal["centre", "left", "right", "corner"]
"""The point of a sprite that is placed: its middle, that of one side, or its top left."""

_ANCHORS = {"centre": (0.5, 0.5), "left": (0, 0.5), "right": (1, 0.5), "corner": (0, 0)}
_COLOURS = 192
"""The rest of PNG's 256 would go on smoothed edges, where they cost bytes and do not show."""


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
    ) -> int:
        """Write one line, and return its width."""
        line = lettering(text, size, colour, halo)
        self.put(line, x, y, anchor)
        return line.width

    def title(self, text: str, x: float, y: float, size: int) -> None:
        """In the lettering that all the covers share."""
        self.write(text, x, y, size, colour=HONEY, halo=INK)


def png(image: Image.Image) -> bytes:
    """Encode with a palette, which flat art bears well, at a fraction of the time and size."""
    # Choosing the colours from a sample, then giving each pixel the nearest, is both quicker
    # and truer than quantising the whole picture.
    sample = ImageOps.scale(image, 1 / 4, Image.Resampling.NEAREST)
    palette = sample.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    indexed = image.quantize(palette=palette, dither=Image.Dither.NONE)
    # The file is put together here because libdeflate takes half the time of Pillow's zlib.
    # Each row starts with its filter's number, and cropping beyond the edge supplies 0: none.
    rows = indexed.crop((-1, 0, image.width, image.height)).tobytes()
    chunks = {
        b"IHDR": struct.pack(">2I5B", *image.size, 8, 3, 0, 0, 0),  # 8 bits, with a palette.
        b"PLTE": bytes(indexed.getpalette() or ()),
        b"IDAT": bytes(deflate.zlib_compress(rows, 4)),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(data).to_bytes(4) + name + data + deflate.crc32(name + data).to_bytes(4)
        for name, data in chunks.items()
    )
