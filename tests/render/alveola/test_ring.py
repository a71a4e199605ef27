from itertools import combinations

import pytest
from PIL import ImageChops

from render.alveola.ring import draw_pile
from render.kit.canvas import Canvas
from rules.alveola.model import Pile
from rules.alveola.tiles import Shape, Tile

FAR = [(124, 76), (124, 84), (124, 92), (124, 96), (88, 124), (100, 124), (108, 248), (120, 248)]
ON_OFFER = [(156, 156), (156, 184), (184, 156), (168, 248), (184, 248)]


class Layers(Canvas):
    """Keeps, for each thing that is put on it, the pixels that it covers."""

    def __init__(self):
        self.masks = []

    def put(self, *args, **options):
        alone = Canvas.blank(300, "blue", 300)
        alone.put(*args, **options)
        self.masks.append(alone.image.getchannel("R").point(lambda red: 255 * (red > 20)))


@pytest.mark.parametrize("shape", Shape)
def test_on_the_tightest_cards_a_tile_covers_neither_number_nor_pips_nor_edge(shape):
    for size in FAR + ON_OFFER:
        offered = size in ON_OFFER
        for number in (2,) if offered else (8, 10):
            pile, layers = Pile(4, Tile(shape, "FEF")), Layers()
            draw_pile(layers, pile, number, (20, 20), size, offered=offered)
            card, tile, *marks = layers.masks
            assert not ImageChops.subtract(tile, card).getbbox(), size
            for one, other in combinations([tile, *marks], 2):
                assert not ImageChops.darker(one, other).getbbox(), (size, number)
