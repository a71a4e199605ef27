"""The picture in a private panel."""

from collections.abc import Sequence
from math import ceil

from PIL import Image

from render.honk import pieces
from render.honk.heap import meadow
from render.kit.canvas import SHORTEST, WIDTH

_EGGS_ACROSS_A_NEST = 5


def nest(values: Sequence[int]) -> Image.Image:
    """A player's golden eggs, turned over."""
    canvas = meadow(SHORTEST, pond=False)
    canvas.put(pieces.art("nest", 1000), WIDTH / 2, SHORTEST / 2)
    rows = ceil(len(values) / _EGGS_ACROSS_A_NEST)
    across = ceil(len(values) / rows)
    size = min(220, 740 // across, 350 // rows)
    for row in range(rows):
        eggs = values[row * across : (row + 1) * across]
        y = 330 + (row - (rows - 1) / 2) * size * 1.2
        for index, value in enumerate(eggs):
            x = WIDTH / 2 + (index - (len(eggs) - 1) / 2) * (size + 6)
            canvas.put(pieces.golden_egg(size), x, y)
            canvas.write(str(value), x, y + size / 12, round(size * 0.65))
    return canvas.image
