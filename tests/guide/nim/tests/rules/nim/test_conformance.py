from rules.nim import GAME
from rules.nim.model import Options
from tests.rules.conformance import Conformance


class TestNim(Conformance):
    game = GAME
    options = (Options(), Options(last_loses=True))
    has_secrets = False

    def pieces(self, state):
        return sum(state.heaps) + sum(state.taken)
