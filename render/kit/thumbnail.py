"""A picture made to fit a square, since a thumbnail of any other shape is cropped."""

from collections.abc import Callable

from PIL import Image, ImageOps

_SIDE = 360


def thumbnail(draw: Callable[[], Image.Image]) -> Image.Image:
    """The whole picture, under more of its sky."""
    picture = draw().convert("RGB")
    sky = picture.getpixel((0, 0))
    assert isinstance(sky, tuple)
    return ImageOps.pad(picture, (_SIDE, _SIDE), color=sky, centering=(0.5, 1))
