"""Each fact that a review states is held against the rules, by making the moves."""

from random import Random

import pytest

from rules import review
from rules.alveola import GAME, facts
from rules.alveola.model import Player, Queen, Worker
from rules.alveola.scoring import score
from rules.alveola.tiles import distance
from rules.contract import Level
from rules.exercise import Grade, answer
from rules.reasons import line_of
from tests.rules.alveola.positions import after, on_row, states, table, view_of


def points(state, seat):
    return score(state.board, seat).total


def check(state, turn):
    seat, then, found = state.board.turn.seat, after(state, *turn), {}
    for fact in line_of(GAME, view_of(state), turn).facts:
        found.setdefault(type(fact), []).append(fact)
    before, now = state.board.players[seat], then.board.players[seat]
    for fact in found.get(facts.Scores, ()):
        assert fact.honey == now.honey - before.honey
        for other in range(len(state.board.players)):
            eaten = sum(f.points for f in found.get(facts.Eats, ()) if f.victim == other)
            gained = (fact.honey + fact.bee) * (other == seat)
            assert points(then, other) - points(state, other) == gained - eaten
    for fact in found.get(facts.Flowers, ()):
        assert fact.change == now.flowers - before.flowers
    for fact in found.get(facts.Threatened, ()):
        for cell in fact.cells:
            assert cell in now.workers
            assert min(distance(cell, hornet) for hornet in then.board.hornets) == 1
    for fact in found.get(facts.Reply, ()):
        later = after(then, *fact.moves)
        assert (fact.seat, fact.laid) == (then.board.turn.seat, later.board.hive.tiles[-1])
        assert fact.points == points(later, fact.seat) - points(then, fact.seat)
        assert fact.lost == points(then, seat) - points(later, seat)
        assert set(fact.prey) == set(now.workers) - set(later.board.players[seat].workers)
    for fact in found.get(facts.Ends, ()):
        totals = [points(then, other) for other in range(len(state.board.players))]
        assert (fact.own, fact.rival) == (totals.pop(seat), max(totals))
        assert fact.is_over == (not GAME.to_act(then))
    return found.keys()


def test_every_fact_is_true_of_the_game_that_follows():
    kinds = set()
    for state in [*states(2, 1, "normal")[:-1], *states(3, 6, "normal", introductory=False)[:-1]]:
        if not GAME.turn_goes_on(view_of(state)):
            for level in (Level.EASY, Level.NORMAL):
                kinds |= check(state, GAME.think(view_of(state), level, Random(1)))
    assert kinds >= {
        facts.Scores,
        facts.Eats,
        facts.Flowers,
        facts.Threatened,
        facts.Reply,
        facts.Ends,
    }


def test_the_reply_is_the_highest_raise_on_show():
    """The top stair is still free: 2 honey, and a worker that scores the most that one can."""
    line = line_of(GAME, view_of(table()), [on_row(1), Worker((0, 1))])
    [reply] = [fact for fact in line.facts if isinstance(fact, facts.Reply)]
    assert (reply.seat, reply.points) == (1, 6)


CROWNING = on_row(3), Queen((0, 3))


@pytest.mark.parametrize(("lead", "is_named"), [(-4, True), (3, True), (12, False)])
def test_a_queen_is_named_if_she_is_placed_behind_or_about_to_be(lead, is_named):
    """The turn scores 6, and so can the reply."""
    state = table(Player(0, eaten=4, honey=10), Player(honey=16 - lead))
    verdict = review.judge(GAME, review.PlayedTurn(0, view_of(state), CROWNING))
    assert verdict.gave_up == is_named
    if is_named:
        assert after(state, *verdict.preferred).board.crowned is None
        costlier = [review.Verdict(at, CROWNING, 20) for at in (1, 2, 3)]
        assert verdict in review.turning_points([verdict, *costlier])
        other_queen = on_row(4), Queen((0, 4))
        found = answer(GAME, view_of(state), verdict.preferred, CROWNING, other_queen)
        assert found.grade is Grade.WORSE or lead > 0
