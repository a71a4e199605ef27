from collections import Counter

from rules.honk import GAME
from rules.honk.model import Options
from tests.rules.conformance import Conformance
from tests.rules.honk.positions import with_other_secrets


class TestHonk(Conformance):
    game = GAME
    options = (Options(),)

    def pieces(self, state):
        geese = Counter(goose.species for goose in state.gaggle.geese + state.buried)
        for player, won in zip(state.players, state.won_values, strict=True):
            geese.update(dict(enumerate(player.collection)))
            assert player.golden_eggs == len(won)
        held = Counter(card for player in state.players for card in player.hand)
        assert max(held.values(), default=0) <= 15
        assert len(state.gaggle.eggs) == len(state.lying_values)
        return +geese, sorted(sum(state.won_values, state.lying_values))

    def with_other_secrets(self, state, seat, rng):
        return with_other_secrets(state, seat, rng)
