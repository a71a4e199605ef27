"""Positions on a ring whose order is known."""

from msgspec.structs import replace

from rules.honigtoepfchen import GAME
from rules.honigtoepfchen.components import Flower
from rules.honigtoepfchen.model import Meadow, Options

RING = (
    "yellow",  # 1
    "green",  # 2
    "blue",  # 3
    "pink",  # 4
    "yellow green",  # 5
    "blue wild",  # 6
    "yellow",  # 7
    "green",  # 8
    "pink wild",  # 9
    "blue",  # 10
    "blue pink",  # 11
    "yellow wild",  # 12
    "green wild",  # 13
    "pink",  # 14
)
FLOWERS = tuple(Flower(tuple(pots.split())) for pots in RING)


def position(roll, *, yellow=0, green=0, blue=0, pink=0, honey=(), seats=2, **changes):
    """Seat 0 has rolled."""
    meadow = Meadow(FLOWERS, (yellow, green, blue, pink), tuple(honey))
    opening = GAME.setup(seats, Options(), "meadow").state
    fresh = {"active": 0, "turn": 1, "height": 12, "fallen": ()}
    return replace(opening, meadow=meadow, roll=roll, **fresh | changes)


def all_but(*places):
    return [place for place in range(1, 15) if place not in places]
