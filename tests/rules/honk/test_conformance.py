from collections import Counter

from rules.honk import GAME
from rules.honk.model import Feed, Options, Take
from tests.rules.conformance import Conformance
from tests.rules.honk.positions import CANADA, cards, goose, player, position, with_other_secrets


class TestHonk(Conformance):
    game = GAME
    options = (Options(),)

    def pieces(self, state):
        geese = Counter(goose.species for goose in state.gaggle.geese + state.buried)
        for owner, won in zip(state.players, state.won_values, strict=True):
            geese.update(dict(enumerate(owner.collection)))
            assert owner.golden_eggs == len(won)
        held = Counter(card for owner in state.players for card in owner.hand)
        assert max(held.values(), default=0) <= 15
        assert len(state.gaggle.eggs) == len(state.lying_values)
        return +geese, sorted(sum(state.won_values, state.lying_values))

    def with_other_secrets(self, state, seat, rng):
        return with_other_secrets(state, seat, rng)

    def blunder(self):
        """The last goose brings 4 eggs and a golden one, and the rival could feed it too."""
        players = player("ygg", *[CANADA] * 3), player("ygg")
        state = position([goose(CANADA, 0)], *players, eggs={(0, 0): 2})
        return state, (Take(cards("rb")),), (Feed(0, 0),)
