"""The parts of the pictures that never change."""

from PIL import Image

from render.honigtoepfchen.pieces import art
from render.honigtoepfchen.ring import CENTRE, OUTLINE
from render.kit.cache import cached
from render.kit.canvas import TALLEST, WIDTH, Canvas
from render.kit.palette import GRASS, SKY
from render.kit.sprites import rasterise

HEIGHT = TALLEST
BAND = HEIGHT - 78
"""Where the band at the foot begins, whose corners hold the tally."""
LAWN = "#d3eaa4"
PATH = "#e3c383"
KERB = "#8f6a32"
_FAR_HILLS = "M0 -30Q170 -90 380 -34Q520 -70 700 -24Q900 -84 1080 -40V40H0z"


def landscape(height: int, horizon: int, shapes: str = "") -> Image.Image:
    """Sky, far hills and grass, with more SVG shapes on top."""
    return rasterise(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}">'
        f'<rect width="{WIDTH}" height="{height}" fill="{SKY}"/>'
        f'<g transform="translate(0 {horizon})">'
        f'<path fill="#c9e5b4" d="{_FAR_HILLS}"/>'
        f'<path fill="{GRASS}" d="M0 -6Q140 -20 340 -2T740 0T1080 -8V{height}H0z"/>'
        f"</g>{shapes}</svg>"
    )


@cached.decal
def meadow() -> Image.Image:
    lawn = " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in OUTLINE)
    backdrop = landscape(
        HEIGHT,
        horizon=140,
        shapes=f'<polygon points="{lawn}" fill="{LAWN}" stroke="{PATH}" stroke-width="44"/>'
        f'<circle cx="{CENTRE.real}" cy="{CENTRE.imag}" r="136" fill="#bfe08c"/>',
    )
    canvas = Canvas(backdrop)
    for name, width, x, y in (
        ("tree", 180, 98, 86),
        ("toadstool", 56, 40, 290),
        ("snail", 80, 1026, 1012),
    ):
        canvas.put(art(name, width), x, y)
    return canvas.image
