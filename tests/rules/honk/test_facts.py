"""Each fact that a review states is held against the rules, by making the moves."""

from collections import Counter
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from rules import review
from rules.contract import IllegalMove
from rules.honk import GAME
from rules.honk.computer import shortlist
from rules.honk.facts import Aim, Ends, Lays, NoReply, Ready, Reply
from rules.honk.model import Fed, Feed, Options, Take
from rules.playout import playout
from rules.reasons import advice, line_of
from tests.rules.honk.positions import CANADA, EGYPTIAN, SNOW, cards, goose, player, position


def feeds(state, seat, hand=None):
    """What each goose in `state` would bring a seat that could feed it, were it to play now."""
    players = [*state.players]
    players[seat] = replace(players[seat], hand=players[seat].hand if hand is None else hand)
    state = replace(state, turn=seat, players=tuple(players))
    found = {}
    for free in state.gaggle.free:
        with suppress(IllegalMove):
            [fed] = GAME.play(state, seat, Feed(free.column, free.row)).events
            found[free] = fed.eggs, fed.golden_eggs
    return found


def fed_by_a_rival(state, seat, top):
    """The arguments of a move in which the next seat, given the food, feeds this goose."""
    rival, players = (seat + 1) % len(state.players), [*state.players]
    players[rival] = replace(players[rival], hand=state.components.species[top.species].cost)
    return replace(state, turn=rival, players=tuple(players)), rival, Feed(top.column, top.row)


def check(state, seat, moves):
    view, after, events = GAME.view(state, seat), state, []
    for move in moves:
        played = GAME.play(after, seat, move)
        after, events = played.state, [*events, *played.events]
    facts = line_of(GAME, view, moves).facts
    fed = [(e.eggs, e.golden_eggs) for e in events if isinstance(e, Fed)]
    assert [(f.eggs, f.golden_eggs) for f in facts if isinstance(f, Lays)] == fed
    assert any(isinstance(fact, Ends) for fact in facts) == (after.turn is None)
    rivals = {s: feeds(after, s) for s in range(len(state.players)) if s != seat}
    in_sight = [p for own in rivals.values() for g, p in own.items() if g in view.gaggle.geese]
    hand = after.players[seat].hand
    for fact in facts:
        match fact:
            case Reply(rival, target, eggs, golden) if fact.is_sure or target in rivals[rival]:
                assert rivals[rival][target] == (eggs, golden)
                assert eggs + 2 * golden == max(e + 2 * g for e, g in in_sight)
            case NoReply():
                assert not in_sight
            case Aim(target, eggs, golden, lacking) if target in after.gaggle.free:
                assert fact.is_contested == any(target in own for own in rivals.values())
                useful = tuple((Counter(hand) & Counter(view.cost(target))).elements())
                assert feeds(after, seat, useful + lacking)[target] == (eggs, golden)
                assert not lacking or target not in feeds(after, seat, useful + lacking[1:])
            case Ready(target, eggs, golden, top) if top:
                lifted = GAME.play(*fed_by_a_rival(after, seat, top)).state
                assert target not in after.gaggle.free
                if target in lifted.gaggle.free:
                    assert feeds(lifted, seat)[target] == (eggs, golden)
            case Ready(target, eggs):
                assert target not in after.gaggle.free
                alone = replace(after, gaggle=position([target]).gaggle, lying_values=(), buried=())
                assert feeds(alone, seat) == {target: (eggs, 0)}
    return facts


def test_every_fact_is_true_of_the_game_that_follows():
    kinds = set()
    for seats in (2, 4):
        opening = GAME.setup(seats, Options(), "facts").state
        for step in playout(GAME, opening, ["normal"] * seats, Random(1)):
            for turn in shortlist(GAME.view(step.before, step.seat))[::4]:
                kinds |= {type(fact) for fact in check(step.before, step.seat, turn.moves)}
    assert kinds == {Lays, Reply, NoReply, Aim, Ready, Ends}


def test_a_hint_to_wait_names_the_golden_eggs_that_feeding_would_give_away():
    geese = [goose(EGYPTIAN, 1, layer=1), goose(SNOW, 0)]
    state = position(geese, player("gb"), player("ppb"), eggs={(0, 0): 1, (0, 2): 1})
    tempting = advice(GAME, GAME.view(state, 0), [Take(cards("yp"))]).instead_of
    [reply] = [fact for fact in tempting.facts if isinstance(fact, Reply)]
    assert tempting.moves == (Feed(1, 0),)
    assert (reply.seat, reply.goose, reply.eggs, reply.golden_eggs) == (1, geese[1], 1, 2)


def test_letting_the_geese_fly_off_is_named_only_when_behind():
    def verdict(*players):
        state = position([goose(EGYPTIAN, 0), goose(SNOW, 3)], *players, hungry_turns=19)
        return review.judge(GAME, review.PlayedTurn(0, GAME.view(state, 0), (Take(cards("yp")),)))

    behind = verdict(player("gb"), player("", CANADA))
    assert (behind.gave_up, behind.preferred) == (True, (Feed(0, 0),))
    assert not verdict(player("gb", CANADA), player()).preferred
