"""The game's pieces as finished sprites."""

from cmath import pi, rect, tau

from PIL import Image, ImageOps

from render.honigtoepfchen.labels import LOOKS
from render.kit.cache import cached
from render.kit.canvas import SMALLEST_TEXT
from render.kit.palette import HONEY, INK, PAPER, SAND
from render.kit.sprites import disc, lettering, rasterise, sprite, stamp, turned
from rules.honigtoepfchen.components import Bee, Flower, Pot

_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
}


def art(name: str, width: int, **fills: str) -> Image.Image:
    return sprite(__package__, name, width, **fills)


def _stacked(base: Image.Image, *layers: tuple[Image.Image, float, float]) -> Image.Image:
    """`base` with layers on top, each centred at fractions of its width and height."""
    image = base.copy()
    for layer, across, down in layers:
        stamp(image, layer, across * base.width, down * base.height)
    return image


def _drawn(width: int, shapes: str) -> Image.Image:
    """Outlined shapes in a box that runs from -50 to 50 both ways."""
    return rasterise(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 100 100" '
        f'stroke="{INK}" stroke-linejoin="round">{shapes}</svg>',
        width,
    )


def _sign(colour: Pot, width: int) -> Image.Image:
    if colour == "wild":
        return lettering(LOOKS[colour].sign, round(width * 1.25))
    return art(LOOKS[colour].sign, width, sign=PAPER)


@cached.decal
def bee(colour: Bee, width: int, *, leftward: bool = False) -> Image.Image:
    body, across = art("bee", width, coat=LOOKS[colour].colour), 0.41
    if leftward:
        body, across = ImageOps.mirror(body), 1 - across
    return _stacked(body, (_sign(colour, round(width * 0.34)), across, 0.64))


def _pot(colour: Pot, width: int) -> Image.Image:
    pot = art("pot", width, glaze=LOOKS[colour].colour)
    return _stacked(pot, (_sign(colour, round(width * 0.58)), 0.5, 0.59))


@cached.decal
def flower(kind: Flower, width: int) -> Image.Image:
    """A flower's petals take the colours of its pots, so that it can be read from afar."""
    left, right = kind.pots[0], kind.pots[-1]
    petals = art("flower", width, left=LOOKS[left].petals, right=LOOKS[right].petals)
    if len(kind.pots) == 1:
        return _stacked(petals, (_pot(left, round(width * 0.41)), 0.5, 0.5))
    size = round(width * 0.34)
    return _stacked(petals, (_pot(left, size), 0.34, 0.49), (_pot(right, size), 0.66, 0.49))


@cached.decal
def tag(number: int) -> Image.Image:
    """A flower's number."""
    return _stacked(disc(56, PAPER, 3), (lettering(str(number), SMALLEST_TEXT), 0.5, 0.5))


@cached.decal
def pin(bees: tuple[Bee, ...]) -> Image.Image:
    """Marks where these bees would land."""
    alone, share = len(bees) == 1, tau / len(bees)
    shapes, signs = f'<circle r="33" fill="{PAPER}" stroke="none"/>', []
    for index, colour in enumerate(bees):
        # Each bee's slice is one dash of a stroke as wide as the pin.
        start = pi / 2 + share * index
        shapes += (
            f'<circle r="14" fill="none" stroke="{LOOKS[colour].colour}" stroke-width="28" '
            f'stroke-dasharray="{14 * share} 100" transform="rotate({start * 360 / tau})"/>'
        )
        middle = rect(0 if alone else 0.145, start + share / 2)
        width = 38 if alone else 33 - 3 * len(bees)
        signs.append((_sign(colour, width), 0.5 + middle.real, 0.5 + middle.imag))
    shapes += '<circle r="28" fill="none" stroke-width="3.5"/>'
    return _stacked(_drawn(104 if alone else 114, shapes), *signs)


@cached
def die(roll: int | None, width: int) -> Image.Image:
    """The die. A roll of None is the face that shows a leaf."""
    pips = "".join(
        f'<circle cx="{22 * x}" cy="{22 * y - 4}" r="8.5" fill="{INK}" stroke="none"/>'
        for x, y in _PIPS.get(roll or 0, ())
    )
    cube = _drawn(
        width,
        f'<rect x="-44" y="-40" width="88" height="88" rx="19" fill="{SAND}" stroke-width="3"/>'
        f'<rect x="-44" y="-48" width="88" height="88" rx="19" fill="{PAPER}" stroke-width="3"/>'
        f"{pips}",
    )
    return cube if roll else _stacked(cube, (face_down_leaf(round(width * 0.58)), 0.5, 0.46))


@cached
def face_down_leaf(width: int, degrees: int = 0) -> Image.Image:
    leaf = art("leaf", width, blade="#5da84c", vein="#2f6e35")
    return turned(leaf, -degrees)


@cached
def turned_leaf(steps: int, width: int) -> Image.Image:
    back = art("leaf", width, blade=HONEY, vein=HONEY)
    return _stacked(back, (lettering(str(steps), round(width * 0.62)), 0.51, 0.49))
