"""How a try is graded, and when a difference counts as explained."""

from random import Random

import pytest

from rules import review
from rules.contract import Level
from rules.exercise import Grade, answer
from rules.honk import GAME
from rules.honk.critic import HonkCritic
from rules.honk.facts import NoReply
from rules.honk.lookahead import Guess
from rules.honk.model import Feed, Take
from rules.search import Budget
from tests.rules.honk.positions import CANADA, SNOW, cards, goose, player, position

# Either Canada brings the player 3 eggs, and the rival can feed one too.
GEESE = [goose(CANADA, 0), goose(CANADA, 3), goose(SNOW, 6)]
VIEW = GAME.view(position(GEESE, player("ygg", CANADA, CANADA), player("yygggg")), 0)
BEST, FOIL = (Feed(0, 0),), (Take(cards("rb")),)


@pytest.mark.parametrize(
    ("tried", "grade", "worse", "better"),
    [
        ((), None, FOIL, BEST),
        (BEST, Grade.BEST, FOIL, BEST),
        ((Feed(3, 0),), Grade.GOOD, FOIL, (Feed(3, 0),)),
        (FOIL, Grade.WORSE, FOIL, BEST),
        ((Take(cards("yr")),), Grade.WORSE, (Take(cards("yr")),), BEST),
    ],
)
def test_a_try_is_judged_on_its_merits(tried, grade, worse, better):
    found = answer(GAME, VIEW, BEST, FOIL, tried)
    assert (found.grade, found.worse.moves, found.better.moves) == (grade, worse, better)
    assert found.is_solved == (grade in (Grade.BEST, Grade.GOOD))


def test_a_mistake_that_the_facts_do_not_explain_is_not_shown(monkeypatch):
    state = position(GEESE[:1], player("ygg", CANADA, CANADA), player("ygg"))
    turn = review.PlayedTurn(0, GAME.view(state, 0), FOIL)
    assert review.judge(GAME, turn).preferred == BEST
    monkeypatch.setattr(HonkCritic, "foresee", lambda *_: [NoReply()])
    assert review.judge(GAME, turn).preferred == ()


def test_a_budget_scales_a_critics_work_and_leaves_the_shared_one_alone():
    usual, half = (
        len(critic.compare(VIEW, [BEST, FOIL], Random(1))[BEST])
        for critic in (GAME.critic, GAME.critic.within(Budget(0.5)))
    )
    assert (usual, GAME.critic.budget) == (2 * half, Budget(1))


def test_a_budget_scales_a_computers_work(monkeypatch):
    trials, lead_after = [], Guess.lead_after
    monkeypatch.setattr(Guess, "lead_after", lambda *a: trials.append(1) or lead_after(*a))
    GAME.think_within(VIEW, Level.HARD, Random(1), Budget(0.1))
    few = len(trials)
    GAME.think_within(VIEW, Level.HARD, Random(1), Budget(0.3))
    assert len(trials) - few == pytest.approx(3 * few, rel=0.15)
