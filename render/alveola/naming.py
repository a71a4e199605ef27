"""Where the labels of some cells go, so that each is on its cell and no two touch."""

from collections.abc import Collection, Mapping
from itertools import combinations, product
from typing import NamedTuple

from render.alveola import pieces
from render.alveola.labels import cell_label
from render.alveola.meadow import Point
from render.kit.cache import Drawable
from render.kit.canvas import SMALLEST_TEXT
from rules.alveola.tiles import Cell

FEET = 0.22
"""How far below its cell's middle the label of a piece is, in cell widths."""
_SIZES = (SMALLEST_TEXT, 34, 30, 24, 18, 12)
_GAP = 2


class Placed(NamedTuple):
    """A sprite, and where its middle is."""

    sprite: Drawable
    x: float
    y: float

    def touches(self, other: "Placed") -> bool:
        return (
            abs(self.x - other.x) < (self.sprite.width + other.sprite.width) / 2 + _GAP
            and abs(self.y - other.y) < (self.sprite.height + other.sprite.height) / 2 + _GAP
        )


def place_labels(
    middles: Mapping[Cell, Point], width: int, wax: Collection[Cell], occupied: Collection[Cell]
) -> dict[Cell, Placed]:
    """In the middle of a free cell, and at the feet of a piece.

    If two would touch, all go to the feet, where they are as far apart as their cells. If that is
    not enough, they shrink.
    """
    for size, drop in product(_SIZES, (0, FEET)):
        labels = {}
        for cell, (x, y) in middles.items():
            if cell in wax:
                below = width * (FEET if cell in occupied else drop)
                labels[cell] = Placed(pieces.wax_label(cell_label(cell), size), x, y + below)
            else:
                labels[cell] = Placed(pieces.spot_label(cell_label(cell), size), x, y)
        if not any(one.touches(other) for one, other in combinations(labels.values(), 2)):
            break
    return labels
