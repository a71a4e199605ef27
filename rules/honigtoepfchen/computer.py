"""The computer players."""

from random import Random

from rules.contract import Level
from rules.honigtoepfchen.components import BEES, Bee
from rules.honigtoepfchen.model import View
from rules.search import best


def greedy(view: View, rng: Random) -> Bee:
    roll = view.roll
    assert roll is not None
    return best(BEES, lambda bee: view.meadow.fills(bee, roll), rng)


def choose(view: View, level: Level, rng: Random) -> Bee:
    return greedy(view, rng)
