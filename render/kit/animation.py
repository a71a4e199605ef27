"""An animated GIF, made a frame at a time so that it never keeps a board waiting."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeAlias

from PIL import GifImagePlugin, Image, ImageChops, ImageOps

from locales import speaking
from render.kit.canvas import TALLEST, WIDTH
from render.kit.encoding import palette_for
from render.kit.palette import CREAM

_Draw: TypeAlias = Callable[[], Image.Image]

_SIZE = WIDTH // 2, (TALLEST + 1) // 2
_CLEAR = 255
_HEADER = (
    b"GIF89a%s%s\x70\0\0" % (_SIZE[0].to_bytes(2, "little"), _SIZE[1].to_bytes(2, "little"))
    + b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"  # It loops for ever.
)


def frame(before: _Draw | None, draw: _Draw, language: str, milliseconds: int) -> bytes:
    """One frame of a GIF. It holds only the pixels that differ from the frame `before`."""
    with speaking(language):
        image, last = _small(draw), before and _small(before)
    palette = _palette(getattr(draw, "func", draw)) or image.quantize(
        _CLEAR, Image.Quantize.FASTOCTREE
    )
    indexed, box = image.quantize(palette=palette, dither=Image.Dither.NONE), (0, 0, *_SIZE)
    if last:
        red, green, blue = ImageChops.difference(image, last).split()
        changed = ImageChops.lighter(ImageChops.lighter(red, green), blue)
        indexed.paste(_CLEAR, mask=changed.point(lambda value: 0 if value else 255))
        box = changed.getbbox() or (0, 0, 1, 1)
    indexed.putpalette([*(indexed.getpalette() or ()), *[0] * 768][:768])
    return b"".join(
        GifImagePlugin.getdata(
            indexed.crop(box),
            box[:2],
            duration=milliseconds,
            transparency=_CLEAR,
            disposal=1,
            include_color_table=True,
        )
    )


def gif(frames: Iterable[bytes]) -> bytes:
    return b"".join([_HEADER, *frames, b";"])


def _small(draw: _Draw) -> Image.Image:
    return ImageOps.pad(draw().convert("RGB").reduce(2), _SIZE, color=CREAM)


@cache
def _palette(function: _Draw) -> Image.Image | None:
    """The game's palette without its rarest colour, whose number marks an unchanged pixel."""
    if (whole := palette_for(function)) is None:
        return None
    shorter = Image.new("P", (1, 1))
    shorter.putpalette((whole.getpalette() or [])[: 3 * _CLEAR])
    return shorter
