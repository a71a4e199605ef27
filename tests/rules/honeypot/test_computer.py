from random import Random

import pytest
from msgspec.structs import replace

from rules.contract import Level
from rules.honeypot import GAME, guessing
from rules.honeypot.arranging import pairs
from rules.honeypot.components import Kind
from rules.honeypot.model import (
    BOTTOM,
    DEPTHS,
    TOP,
    Dig,
    Folder,
    Keep,
    Options,
    Pass,
    Shred,
    Swipe,
    Swipes,
)
from rules.honeypot.outlook import Outlook
from rules.honeypot.tactics import Plot
from rules.playout import choose, playout
from tests.rules.honeypot.positions import agent, cards, dealt, passed

THINKERS = ["greedy", *Level]
SPREAD = "codebook codebook bees bad3 berry good1"


def decide(state, seat, player, seed=0):
    return choose(GAME, GAME.view(state, seat), player, Random(seed))[0]


def with_history(state, folders):
    """The same position in round 5, after four rounds of these folders."""
    history = tuple(folders) * 4 + state.board.folders
    return replace(state, board=replace(state.board, round=5, folders=history))


@pytest.mark.parametrize("player", THINKERS)
@pytest.mark.parametrize(
    ("top", "move"), [("codebook honeydipper", Keep()), ("bees bad3", Dig())], ids=["prize", "trap"]
)
def test_nobody_misses_a_prize_or_walks_into_a_trap(player, top, move):
    state = passed([agent("codebook"), agent()], f"{top} berry berry wild wild")
    state = with_history(state, [Folder(seat, 1 - seat, (cards(top),), TOP) for seat in (0, 1)])
    assert decide(state, 0, player) == move


@pytest.mark.parametrize("player", THINKERS)
def test_the_shredder_gets_the_card_that_hurts_most(player):
    state = passed([agent("berry " * 5 + "bad1"), agent()], "shredder good3 wild wild wild wild")
    assert decide(GAME.play(state, 0, Keep()).state, 0, player) == Shred(Kind.BERRY, 0)


@pytest.mark.parametrize("player", ["greedy", Level.NORMAL, Level.HARD])
@pytest.mark.parametrize(
    ("rest", "move"), [("bees bees good3 honeydipper", Swipe()), ("bees bees bad1 bad1", Pass())]
)
def test_an_author_swipes_its_own_folder_when_it_knows_that_this_pays(player, rest, move):
    state = passed([agent(), agent(tokens=1)], f"berry wild {rest}")
    assert decide(GAME.play(state, 0, Keep()).state, 1, player) == move


@pytest.mark.parametrize("habit", DEPTHS, ids=["always keeps", "digs once", "always digs"])
def test_hard_lays_its_trap_where_the_receiver_always_ends_up(habit):
    seen = (cards("honeycomb honeydipper"),) * habit + (cards("bad1 bad1"),)
    past = [Folder(0, 1, seen, kept=habit), Folder(1, 0, seen[:1], kept=TOP)]
    state = with_history(dealt([agent(), agent()], [SPREAD]), past)
    for seed in range(5):
        folder = pairs(state.hands[0], decide(state, 0, Level.HARD, seed))
        assert folder[habit] == cards("bad3 bees")


def test_an_author_counts_on_swiping_its_own_folder_only_where_it_will_be_asked():
    def prospect(seats, swipes):
        state = dealt([agent(tokens=1), *[agent()] * (seats - 1)], swipes=swipes)
        return Plot(Outlook(state.board, state.components), 0).leftovers(0.0, 10.0)

    assert prospect(3, Swipes.NEXT) == 0 < prospect(3, Swipes.ANYONE)
    assert prospect(2, Swipes.NEXT) == prospect(2, Swipes.ANYONE) > 0


def test_hard_varies_its_folders():
    state = dealt([agent(tokens=2)] * 2, ["good1 good2 bad1 berry codebook wild"])
    assert len({decide(state, 0, Level.HARD, seed) for seed in range(12)}) > 2


def test_hard_expects_more_at_the_bottom_from_an_author_who_hid_prizes_there():
    def lean(bottom):
        shown = (cards("berry wild"), cards("berry wild"), cards(bottom))
        past = [Folder(1, 0, shown, kept=BOTTOM), Folder(0, 1, shown[:1], kept=TOP)]
        view = GAME.view(with_history(passed([agent()] * 2), past), 0)
        return guessing.leanings(view, 1)[BOTTOM]

    assert lean("codebook codebook") > 0 > lean("bees bad3")


def test_normal_beats_easy():
    lead = 0
    for seed in range(10):
        state = GAME.setup(2, Options(), str(seed)).state
        *_, last = playout(GAME, state, ["normal", "easy"], Random(seed))
        lead += GAME.outcome(last.played.state).winners == (0,)
    assert lead >= 7
