from itertools import combinations, product

import pytest
from PIL import ImageChops

from render.alveola import tray
from render.alveola.board import draw
from render.kit.canvas import Canvas
from rules.alveola import GAME
from rules.alveola.components import Power
from rules.alveola.model import Player, Turn
from rules.alveola.tiles import Shape, Tile
from tests.rules.alveola.positions import PLAIN, STINGING, table

TIGHTEST = [(200, 146), (200, 184), (166, 176), (170, 176), (216, 176)]


class Layers(Canvas):
    """Keeps, for each thing that is put on it, the pixels that it covers."""

    def __init__(self):
        self.masks = []

    def put(self, *args, **options):
        alone = Canvas.blank(260, "blue", 260)
        alone.put(*args, **options)
        self.masks.append(alone.image.getchannel("B").point(lambda blue: 255 * (blue < 245)))


@pytest.mark.parametrize("shape", Shape)
def test_however_a_tile_is_turned_it_stays_on_its_card_and_clear_of_the_marks(shape, monkeypatch):
    board, tile = table().board, Tile(shape, "FEE")
    for size, direction in product(TIGHTEST, range(3)):
        monkeypatch.setattr(tray, "direction_for", lambda *_, way=direction: way)
        layers = Layers()
        tray.draw_card(layers, board, tile, 12, (20, 20, *size), tiles=4, hornet_tile=True)
        card, marks, parts = layers.masks[0], layers.masks[1:4], layers.masks[4:]
        assert not any(ImageChops.subtract(part, card).getbbox() for part in parts), size
        for one, other in [*combinations(marks, 2), *product(marks, parts)]:
            assert not ImageChops.darker(one, other).getbbox(), (size, direction)


@pytest.mark.parametrize(
    ("powers", "flowers", "turn", "shown"),
    [
        ((Power.LOOK,), 9, Turn(0, 10), ([0, 1, 2], [])),
        ((Power.FOURTH,), 0, Turn(0, 10), ([0, 1, 2, 3], [])),
        ((Power.PREVIOUS,), 0, Turn(0, 10), ([11, 0, 1, 2], [])),
        ((Power.CHOICE,), 2, Turn(0, 10), ([0, 1, 2], [])),
        ((Power.CHOICE,), 3, Turn(0, 10), ([0, 1, 2], [*range(3, 12)])),
        ((Power.CHOICE,), 0, Turn(0, 10, power=Power.CHOICE), ([0, 1, 2], [*range(3, 12)])),
    ],
)
def test_a_far_pile_is_shown_only_if_a_power_reaches_it(powers, flowers, turn, shown):
    assert tray.shown_piles(table(Player(flowers=flowers), powers=powers, turn=turn).board) == shown


def test_a_tile_is_turned_as_for_its_highest_raise():
    """Each terrace of the stairs has its empty cell to the upper left, where the full one goes."""
    assert PLAIN.cells((1, 4), tray.direction_for(table().board, PLAIN))[0] == (0, 4)


def test_the_board_shows_the_tiles_on_offer_and_not_those_out_of_reach():
    def picture(stinging):
        piles = [[STINGING if pile == stinging else PLAIN] * 4 for pile in range(12)]
        return draw(GAME.view(table(piles=piles, powers=(Power.LOOK,)), None)).tobytes()

    assert picture(2) != picture(None) == picture(3)
