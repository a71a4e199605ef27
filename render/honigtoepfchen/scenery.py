"""The parts of the pictures that never change."""

from PIL import Image

from render.honigtoepfchen.pieces import art
from render.honigtoepfchen.ring import CENTRE, OUTLINE
from render.kit.cache import cached
from render.kit.canvas import WIDTH, Canvas
from render.kit.palette import CREAM, GRASS, INK, SKY
from render.kit.sprites import rasterise

HEIGHT = 1316
BAND = 1216
"""Where the meadow ends and the players' band begins."""
LAWN = "#d3eaa4"
PATH = "#e3c383"
_FAR_HILLS = "M0 -30Q170 -90 380 -34Q520 -70 700 -24Q900 -84 1080 -40V40H0z"


def landscape(height: int, horizon: int, shapes: str = "") -> Canvas:
    """Sky, far hills and grass, with more SVG shapes on top."""
    return Canvas(
        rasterise(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}">'
            f'<rect width="{WIDTH}" height="{height}" fill="{SKY}"/>'
            f'<g transform="translate(0 {horizon})">'
            f'<path fill="#c9e5b4" d="{_FAR_HILLS}"/>'
            f'<path fill="{GRASS}" d="M0 -6Q140 -20 340 -2T740 0T1080 -8V{height}H0z"/>'
            f"</g>{shapes}</svg>"
        )
    )


@cached
def meadow() -> Image.Image:
    lawn = " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in OUTLINE)
    canvas = landscape(
        HEIGHT,
        horizon=222,
        shapes=f'<polygon points="{lawn}" fill="{LAWN}" stroke="{PATH}" stroke-width="44"/>'
        f'<circle cx="{CENTRE.real}" cy="{CENTRE.imag}" r="146" fill="#bfe08c"/>'
        f'<rect y="{BAND}" width="{WIDTH}" height="{HEIGHT - BAND}" fill="{CREAM}"/>'
        f'<rect y="{BAND - 2}" width="{WIDTH}" height="4" fill="{INK}"/>',
    )
    for name, width, x, y in (
        ("cloud", 130, 570, 40),
        ("tree", 250, 132, 126),
        ("toadstool", 72, 62, 318),
        ("daisy", 64, 150, 290),
        ("daisy", 64, 1010, 320),
        ("snail", 92, 122, 1164),
        ("toadstool", 60, 1026, 1116),
        ("daisy", 64, 960, 1172),
    ):
        canvas.put(art(name, width), x, y)
    return canvas.image
