"""Each fact that a review states is held against the rules, by making the moves."""

from random import Random
from statistics import fmean

import pytest

from rules.honeypot import GAME, facts
from rules.honeypot.model import Dig, Keep, Options, Pass, Phase, Swipe
from rules.honeypot.scoring import totals
from rules.playout import playout
from rules.reasons import line_of
from tests.rules.honeypot.positions import after, agent, cards, dealt, passed, seal


def facts_of(state, seat, move):
    return {type(fact): fact for fact in line_of(GAME, GAME.view(state, seat), [move]).facts}


def gained(state, seat, move):
    later = GAME.play(state, seat, move).state
    return totals(later.board.agents)[seat] - totals(state.board.agents)[seat]


def test_what_a_pair_or_a_shred_scores_now_is_what_the_rules_score():
    checked = 0
    for step in playout(GAME, GAME.setup(2, Options(), "facts").state, ["normal"] * 2, Random(1)):
        board = step.played.state.board
        # What a Shredder or the round's bonus adds is not the move's own.
        is_plain = board.phase in (Phase.CHOOSE, Phase.OFFER)
        if is_plain and (scores := facts_of(step.before, step.seat, step.move).get(facts.Scores)):
            assert sum(scores.change) == gained(step.before, step.seat, step.move)
            checked += 1
    assert checked > 3


def test_a_folder_offers_what_its_receiver_would_score_at_each_depth():
    """Two Honeycombs are 6, two Codebooks 7, and Bad Intel 1 and 3 cost 4."""
    hand = "honeycomb honeycomb bad1 bad3 codebook codebook"
    found = facts_of(dealt([agent(tokens=1), agent()], [hand], round=5), 0, seal(hand))
    offers, back = found[facts.Offers], found[facts.SwipeBack]
    assert (offers.receiver, offers.points) == (1, (6, -4, 7))
    assert -4 < offers.expected < 7
    assert (back.pair, back.points) == (cards("codebook codebook"), 7)


def test_an_author_is_told_the_best_pair_left_and_the_tokens_price():
    state = passed([agent(), agent(tokens=1)], "berry berry bad1 bad3 codebook codebook", round=5)
    state = after(state, (0, Keep())).state
    swiping, passing = (facts_of(state, 1, move) for move in (Swipe(), Pass()))
    packed = swiping[facts.Packed]
    assert (packed.pair, sum(packed.change)) == (cards("codebook codebook"), 7)
    assert (swiping[facts.Token].is_spent, passing[facts.Token].is_spent) == (True, False)
    price = -gained(state, 1, Swipe())
    assert price <= swiping[facts.Token].points == passing[facts.Token].points < price + 0.5


def test_the_unseen_pair_is_worth_about_what_a_redealt_one_scores():
    """A careful author does not deal at random, so the two need only be near each other."""
    state = passed([agent(), agent()], round=5, first=0)
    state = after(state, (0, Dig())).state
    view, rng = GAME.view(state, 0), Random(1)
    redealt = (GAME.critic.imagine(view, Options(), rng) for _ in range(200))
    average = fmean(gained(other, 0, Dig()) for other in redealt)
    assert facts_of(state, 0, Dig())[facts.Unseen].points == pytest.approx(average, abs=2)
