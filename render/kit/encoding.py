"""A picture as a PNG file, quickly and within a size that a phone loads at once."""

import struct
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from importlib.resources import files
from io import BytesIO
from typing import TYPE_CHECKING

from isal import isal_zlib
from PIL import Image, ImageOps
from zlib_ng import zlib_ng

from locales import ENGLISH, speaking
from render.kit.inking import inked

if TYPE_CHECKING:
    from render.kit.inks import Inks

MOST_BYTES = 150_000
PALETTE = "art/palette.png"
"""Within a game's package. `make palettes` chooses its colours."""
_COMPRESSORS = ((isal_zlib.compress, 2), (zlib_ng.compress, 2), (zlib_ng.compress, 5))
"""Each is slower than the last, and smaller. The first takes a tenth of Pillow's time."""


def drawn(draw: Callable[[], Image.Image], language: str = ENGLISH) -> bytes:
    """Draw and encode, in the palette of the game whose function it is."""
    package = _package_of(draw)
    with speaking(language), inked(_inks_of(package)):
        return png(draw(), _palette_of(package))


def palette_for(draw: Callable[[], Image.Image]) -> Image.Image | None:
    return _palette_of(_package_of(draw))


def png(image: Image.Image, palette: Image.Image | None = None) -> bytes:
    """With a palette, which flat art bears well. Only a file that is too large gets more work."""
    for indexed, rows in _indexings(image, palette):
        for compress, level in _COMPRESSORS:
            if len(file := _file(indexed, compress(rows, level))) <= MOST_BYTES:
                return file
    return file


def _package_of(draw: Callable[[], Image.Image]) -> str:
    return ".".join(getattr(draw, "func", draw).__module__.split(".")[:2])


@cache
def _inks_of(package: str) -> "Inks | None":
    """Only for a game that says so, since Pillow's own ways to paint do not work on a sheet."""
    from render.kit.inks import Inks

    palette = _palette_of(package)
    wanted = getattr(import_module(package), "IN_PALETTE", False)
    return Inks(palette) if palette and wanted else None


@cache
def _palette_of(package: str) -> Image.Image | None:
    """Kept, because Pillow remembers in it which of its colours is the nearest to each other."""
    file = files(package) / PALETTE
    return Image.open(BytesIO(file.read_bytes())) if file.is_file() else None


def _indexings(
    image: Image.Image, palette: Image.Image | None
) -> Iterator[tuple[Image.Image, bytes]]:
    """The picture in ever fewer colours, with its rows."""
    if rows := getattr(image, "rows", None):
        yield image, rows()
        image, palette = image.convert("RGB"), None
    for colours in _palettes(image, palette):
        indexed = image.quantize(palette=colours, dither=Image.Dither.NONE)
        # Each row starts with its filter's number, 0 for none. Padding the row before supplies it.
        yield indexed, b"\0" + memoryview(indexed.tobytes("raw", "P", image.width + 1))[:-1]


def _palettes(image: Image.Image, first: Image.Image | None) -> Iterator[Image.Image]:
    """Ever smaller ones. Those chosen on the spot take twice as long to use, and are less true."""
    if first:
        yield first
    sample = ImageOps.scale(image, 1 / 4, Image.Resampling.NEAREST)
    for colours in (192, 128, 96):
        yield sample.quantize(colours, Image.Quantize.FASTOCTREE)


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
