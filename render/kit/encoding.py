"""A picture as a PNG file, quickly and within a size that a phone loads at once."""

import struct
from collections.abc import Callable

import deflate
from isal import isal_zlib
from PIL import Image, ImageOps

MOST_BYTES = 150_000
_COLOURS = (192, 128, 96)
"""The rest of PNG's 256 would go on smoothed edges, where they cost bytes and do not show."""


def drawn(draw: Callable[[], Image.Image]) -> bytes:
    return png(draw())


def png(image: Image.Image) -> bytes:
    """With a palette, which flat art bears well. Only a file that is too large gets more work."""
    for colours in _COLOURS:
        indexed = _indexed(image, colours)
        # Each row starts with its filter's number, 0 for none. Padding the row before supplies it.
        rows = b"\0" + memoryview(indexed.tobytes("raw", "P", image.width + 1))[:-1]
        # ISA-L takes a tenth of the time of Pillow's zlib. libdeflate takes half, and is smaller.
        for compress, level in ((isal_zlib.compress, 2), (deflate.zlib_compress, 5)):
            if len(file := _file(indexed, compress(rows, level))) <= MOST_BYTES:
                return file
    return file


def _indexed(image: Image.Image, colours: int) -> Image.Image:
    # Choosing the colours from a sample, then giving each pixel the nearest, is both quicker
    # and truer than quantising the whole picture.
    sample = ImageOps.scale(image, 1 / 4, Image.Resampling.NEAREST)
    palette = sample.quantize(colours, Image.Quantize.FASTOCTREE)
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def _file(indexed: Image.Image, compressed: bytes | bytearray) -> bytes:
    chunks = {
        b"IHDR": struct.pack(">2I5B", *indexed.size, 8, 3, 0, 0, 0),  # 8 bits, with a palette.
        b"PLTE": bytes(indexed.getpalette() or ()),
        b"IDAT": bytes(compressed),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(data).to_bytes(4) + name + data + isal_zlib.crc32(name + data).to_bytes(4)
        for name, data in chunks.items()
    )
