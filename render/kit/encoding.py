"""A picture as a PNG file, quickly and within a size that a phone loads at once."""

import struct
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from io import BytesIO

from isal import isal_zlib
from PIL import Image, ImageOps

from locales import ENGLISH, speaking

MOST_BYTES = 150_000
PALETTE = "art/palette.png"
"""Within a game's package. `make palettes` chooses its colours."""
_COMPRESSORS = ((isal_zlib.compress, 2), (zlib.compress, 6))
"""The first takes a tenth of Pillow's time. The second is for a file that comes out too large."""


def drawn(draw: Callable[[], Image.Image], language: str = ENGLISH) -> bytes:
    """Draw a picture in a language, and encode it."""
    with speaking(language):
        return png(draw(), palette_for(draw))


def palette_for(draw: Callable[[], Image.Image]) -> Image.Image | None:
    """The palette of the game that a function belongs to, for a picture in true colour."""
    return palette_of(".".join(getattr(draw, "func", draw).__module__.split(".")[:2]))


@cache
def palette_of(package: str) -> Image.Image | None:
    """It is kept, because Pillow remembers in it which of its colours is nearest to any other."""
    file = files(package) / PALETTE
    return Image.open(BytesIO(file.read_bytes())) if file.is_file() else None


def png(image: Image.Image, palette: Image.Image | None = None) -> bytes:
    """A file of 256 colours at most, which suits flat art. One that is too large gets fewer."""
    for indexed in _in_ever_fewer_colours(image, palette):
        # Each row starts with its filter's number, 0 for none. Padding the row before supplies it.
        rows = b"\0" + memoryview(indexed.tobytes("raw", "P", image.width + 1))[:-1]
        for compress, level in _COMPRESSORS:
            if len(file := _file(indexed, compress(rows, level))) <= MOST_BYTES:
                return file
    return file


def _in_ever_fewer_colours(
    image: Image.Image, palette: Image.Image | None
) -> Iterator[Image.Image]:
    """A palette that is chosen on the spot comes last: it is slower to use, and less true."""
    if image.mode == "P":
        yield image
        image = image.convert("RGB")
    elif palette:
        yield image.quantize(palette=palette, dither=Image.Dither.NONE)
    sample = ImageOps.scale(image, 1 / 4, Image.Resampling.NEAREST)
    for colours in (192, 128, 96):
        chosen = sample.quantize(colours, Image.Quantize.FASTOCTREE)
        yield image.quantize(palette=chosen, dither=Image.Dither.NONE)


def _file(indexed: Image.Image, compressed: bytes) -> bytes:
    assert indexed.palette
    chunks = {
        b"IHDR": struct.pack(">2I5B", *indexed.size, 8, 3, 0, 0, 0),  # 8 bits, with a palette.
        b"PLTE": indexed.palette.tobytes(),
        b"IDAT": compressed,
        b"IEND": b"",
    }
    parts = [b"\x89PNG\r\n\x1a\n"]
    for name, data in chunks.items():
        checksum = isal_zlib.crc32(data, isal_zlib.crc32(name))
        parts += len(data).to_bytes(4), name, data, checksum.to_bytes(4)
    return b"".join(parts)
