"""Small images, made once per size and colour and then only pasted. Never alter one."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

import resvg_py
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont

from render.kit.cache import Drawable, cached, image_of
from render.kit.palette import INK, SEATS
from rules.contract import Seat

SPRITE = "RGBa"
"""Every sprite's mode. With alpha multiplied in, Pillow pastes over twice as fast."""
_FLIP = Image.Transpose.TRANSPOSE
_IN_FONT = str.maketrans("\u202f", "\u00a0")
"""The font lacks the narrow space that French puts before a colon and within numbers."""


def rasterise(markup: str, width: int | None = None, style: str | None = None) -> Image.Image:
    """Draw SVG markup. This is slow: cache the result."""
    png = resvg_py.svg_to_bytes(markup, width=width, style_sheet=style, skip_system_fonts=True)
    return Image.open(BytesIO(png)).convert(SPRITE)


@cached
def sprite(package: str, name: str, width: int, **fills: str) -> Image.Image:
    """The file `art/<name>.svg` of a package. Each keyword fills the shapes of that class."""
    markup = (files(package) / "art" / f"{name}.svg").read_text(encoding="utf-8")
    style = "".join(f".{part}{{fill:{colour}}}" for part, colour in fills.items())
    return rasterise(markup, width, style or None)


def badge(seat: Seat, width: int) -> Image.Image:
    """A seat's symbol in its colour."""
    look = SEATS[seat]
    return sprite("render.kit", look.shape, width, seat=look.colour)


def crown(width: float, *, pale: bool = False) -> Image.Image:
    """A `pale` crown stands out on a background of honey."""
    return sprite("render.kit", "crown", round(width), metal="#fff3c4" if pale else "#ffd23c")


def stamp(base: Image.Image, part: Drawable, x: float, y: float) -> None:
    """Centre a part on a sprite in the making, whose clear parts stay clear."""
    lay(base, part, (round(x - part.width / 2), round(y - part.height / 2)))


def lay(base: Image.Image, part: Drawable, corner: tuple[int, int] = (0, 0)) -> None:
    """As `stamp`, by the part's top left corner."""
    image = image_of(part)
    base.paste(image, corner, image if image.mode == SPRITE else None)


def layered(under: Image.Image, over: Image.Image) -> Image.Image:
    """A new sprite from two of one size."""
    image = under.copy()
    lay(image, over)
    return image


def turned(image: Image.Image, degrees: float, *, expand: bool = True) -> Image.Image:
    """Turn a sprite anticlockwise, in straight alpha: premultiplied, it would get specks."""
    straight = image.convert("RGBA")
    return straight.rotate(degrees, Image.Resampling.BICUBIC, expand).convert(SPRITE)


def stretched(image: Image.Image, width: int, height: int) -> Image.Image:
    """Resize a sprite, in straight alpha for the same reason as `turned`."""
    return image.convert("RGBA").resize((width, height), Image.Resampling.LANCZOS).convert(SPRITE)


def clear(size: tuple[int, int]) -> Image.Image:
    """An empty sprite, to stamp parts on."""
    return Image.new(SPRITE, size)


def veiling(size: tuple[int, int], colour: str, opacity: int) -> Image.Image:
    """A sprite of one colour, through which a picture still shows. `opacity` is out of 255."""
    tinted = (value * opacity // 255 for value in ImageColor.getrgb(colour))
    return Image.new(SPRITE, size, (*tinted, opacity))


def silhouette(shape: Image.Image, colour: str, spread: int = 0) -> Image.Image:
    """A sprite's shape in one colour, grown by `spread` pixels."""
    mask = shape.getchannel("a")
    image = Image.new("RGBA", shape.size, colour)
    image.putalpha(mask.filter(ImageFilter.MaxFilter(2 * spread + 1)) if spread else mask)
    return image.convert(SPRITE)


@cached
def plate(
    width: int, height: int, fill: str, *, radius: int = 20, edge: str = INK, edge_width: int = 0
) -> Image.Image:
    """A rounded rectangle. `fill` may be "none"."""
    # Rasterising is slow, so a large one is a small one with its middle drawn out.
    least = 2 * max(radius, edge_width) + 4
    if width > least or height > least:
        size = min(width, least), min(height, least)
        small = plate(*size, fill, radius=radius, edge=edge, edge_width=edge_width)
        return _heightened(_heightened(small.transpose(_FLIP), width).transpose(_FLIP), height)
    inset = edge_width / 2
    return rasterise(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<rect x="{inset}" y="{inset}" width="{width - edge_width}" '
        f'height="{height - edge_width}" rx="{radius - inset}" fill="{fill}" '
        f'stroke="{edge}" stroke-width="{edge_width}"/></svg>'
    )


def disc(width: int, fill: str, edge_width: int = 0) -> Image.Image:
    return plate(width, width, fill, radius=width // 2, edge_width=edge_width)


def _heightened(image: Image.Image, height: int) -> Image.Image:
    """Make an image taller by repeating its middle row."""
    width, half = image.width, image.height // 2
    taller = image.resize((width, height), Image.Resampling.NEAREST, (0, half, width, half + 1))
    taller.paste(image.crop((0, 0, width, half)))
    taller.paste(image.crop((0, half, *image.size)), (0, height - image.height + half))
    return taller


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    file = files("fontpkg_atkinson_hyperlegible") / "files" / "AtkinsonHyperlegible-Bold.ttf"
    # The basic engine is in every build of Pillow, so text looks the same on every host.
    return ImageFont.truetype(str(file), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def fitting(text: str, size: int, width: float) -> int:
    """The largest size, up to `size`, at which a line is no wider than `width`."""
    while size > 1 and _font(size).getlength(text.translate(_IN_FONT)) > width:
        size -= 1
    return size


@cached
def lettering(text: str, size: int, colour: str = INK, halo: str | None = None) -> Image.Image:
    """One line of our own words, never a user's. Capitals and digits sit in its middle."""
    font, text = _font(size), text.translate(_IN_FONT)
    stroke = max(2, size // 10) if halo else 0
    margin = stroke + 1
    capital = -font.getbbox("H", anchor="ls")[1]
    width, height = round(font.getlength(text)) + 2 * margin, round(size * 1.25) + 2 * margin
    # Clear pixels of the edge's own colour keep the smoothed edge from turning grey.
    image = Image.new("RGBA", (width, height), halo or colour)
    image.putalpha(0)
    baseline = (margin, (height + capital) // 2)
    ImageDraw.Draw(image).text(
        baseline, text, colour, font, "ls", stroke_width=stroke, stroke_fill=halo
    )
    return image.convert(SPRITE)
