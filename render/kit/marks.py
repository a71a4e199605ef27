"""The signs for the worse and the better of two moves, which messages write as ❌ and ✅."""

from typing import NamedTuple

from PIL import Image

from render.kit.palette import ALARM, LEAF, PAPER
from render.kit.sprites import plate, sprite, stamp


class Mark(NamedTuple):
    art: str
    colour: str

    def sign(self, width: int) -> Image.Image:
        return sprite("render.kit", self.art, width, mark=self.colour)

    def frame(self, width: int, height: int, fill: str = "none", radius: int = 24) -> Image.Image:
        """It is edged in white, to show on grass as well."""
        image = plate(width, height, fill, radius=radius, edge=PAPER, edge_width=16).copy()
        line = plate(
            width - 6, height - 6, "none", radius=radius - 3, edge=self.colour, edge_width=10
        )
        stamp(image, line, width / 2, height / 2)
        return image


WORSE, BETTER = Mark("worse", ALARM), Mark("better", LEAF)
