from collections import Counter

from msgspec.structs import replace

from rules.honigtoepfchen import GAME
from rules.honigtoepfchen.model import Difficulty, Fly, Options
from tests.rules.conformance import Conformance
from tests.rules.honigtoepfchen.positions import all_but, position


class TestHonigtoepfchen(Conformance):
    game = GAME
    options = tuple(Options(difficulty) for difficulty in Difficulty)

    def pieces(self, state):
        meadow = state.meadow
        flowers = Counter(meadow.wanting(place) for place in range(1, 15))
        flowers.update(meadow.flowers[place - 1] for place in meadow.honey)
        del flowers[None]
        return flowers, sum(len(meadow.bees_on(place)) for place in range(15))

    def with_other_secrets(self, state, seat, rng):
        leaves = tuple(rng.sample(state.leaves, len(state.leaves)))
        return replace(state, seed=str(rng.random()), leaves=leaves)

    def blunder(self):
        """Blue could fill the last flower, and yellow has no pot left."""
        return position(3, honey=all_but(3)), (Fly("yellow"),), (Fly("blue"),)
