from itertools import permutations
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rules.contract import IllegalMove, Offer, Outcome
from rules.honeypot import GAME
from rules.honeypot.arranging import pairs, seals
from rules.honeypot.components import Card, Kind
from rules.honeypot.model import (
    BonusWon,
    Dig,
    Keep,
    NobodySwiped,
    Options,
    Pass,
    Passed,
    Phase,
    Reshuffled,
    RoundBegan,
    RubiesShifted,
    Seal,
    Shred,
    Stung,
    Swipe,
    Swiped,
    Swipes,
)
from rules.honeypot.scoring import scores
from rules.playout import playout
from tests.rules.honeypot.positions import PLAIN, after, agent, cards, dealt, passed, seal

MIXED = "good1 good2 bad1 bad2 berry codebook"


def events_of(seats, seed, kind):
    opening = GAME.setup(seats, Options(), seed)
    steps = playout(GAME, opening.state, ["random"] * seats, Random(1))
    events = [*opening.events, *(event for step in steps for event in step.played.events)]
    return [event for event in events if isinstance(event, kind)]


def test_everyone_starts_with_six_cards_and_two_tokens_and_arranges_at_once():
    state = GAME.setup(4, Options(), "a").state
    assert GAME.to_act(state) == (0, 1, 2, 3)
    assert [len(GAME.view(state, seat).hand) for seat in (0, 3, None)] == [6, 6, 0]
    assert state.board.agents == (agent(tokens=2),) * 4


def test_chance_picks_the_first_player():
    assert {GAME.setup(3, Options(), str(n)).state.board.first for n in range(20)} == {0, 1, 2}


@pytest.mark.parametrize(
    "text", [MIXED, PLAIN, "berry " * 6, "berry berry berry bees bees wild", "wild* wild " * 3]
)
def test_each_different_folder_is_exactly_one_move(text):
    hand = tuple(sorted(cards(text)))
    every = {tuple(tuple(sorted(p[i : i + 2])) for i in (0, 2, 4)) for p in permutations(hand)}
    assert sorted(tuple(pairs(hand, move)) for move in seals(hand)) == sorted(every)


@pytest.mark.parametrize(
    "move",
    [Seal((0, 1), (1, 2)), Seal((0, 1), (2, 6)), Seal((-1, 1), (2, 3)), Seal((1, 0), (2, 3))],
)
def test_pairs_that_do_not_fit_the_hand_are_refused(move):
    with pytest.raises(IllegalMove, match="do not fit"):
        GAME.play(dealt([agent()] * 2, [MIXED]), 0, move)


def test_a_seal_may_be_changed_but_not_repeated_until_the_last_is_in():
    other = "berry codebook good1 good2 bad1 bad2"
    state = after(dealt([agent()] * 2, [PLAIN, MIXED]), (1, seal(MIXED))).state
    assert GAME.to_act(state) == (0,)
    with pytest.raises(IllegalMove, match="already sealed"):
        GAME.play(state, 1, seal(MIXED))
    state = after(state, (1, seal(other)), (0, seal(PLAIN))).state
    assert state.board.folders[-1].shown == (cards("berry codebook"),)
    assert GAME.view(state, 1).seal == seal(other)
    with pytest.raises(IllegalMove, match="Too late"):
        GAME.play(state, 1, seal(MIXED))


def test_digging_twice_forces_the_last_pair_and_leaves_nothing_to_swipe():
    state = after(passed([agent(tokens=2)] * 2, MIXED), (0, Dig()), (0, Dig())).state
    assert state.board.agents[0].collection == cards("berry codebook")
    assert sorted(state.discards) == sorted(cards("good1 good2 bad1 bad2"))
    assert (state.board.phase, GAME.to_act(state)) == (Phase.CHOOSE, (1,))


def test_the_bees_move_to_whoever_keeps_them_and_a_spare_key_is_a_token():
    state = passed([agent(), agent(stung=True)], "bees spare_key good1 good2 good3 wild")
    played = GAME.play(state, 0, Keep())
    assert played.state.board.agents == (agent(tokens=1, stung=True), agent())
    assert Stung(0, freed=1) in played.events


def test_a_shredder_must_be_used_and_may_take_the_card_that_came_with_it():
    state = passed([agent("honeycomb"), agent()], "shredder bad3 good1 good2 good3 wild")
    state = GAME.play(state, 0, Keep()).state
    assert GAME.legal_moves(GAME.view(state, 0)) == [Shred(Kind.BAD_3, 0), Shred(Kind.HONEYCOMB, 0)]
    with pytest.raises(IllegalMove, match="not in your collection"):
        GAME.play(state, 0, Shred(Kind.BERRY, 0))
    assert GAME.play(state, 0, Shred(Kind.BAD_3, 0)).state.board.agents[0] == agent("honeycomb")


@pytest.mark.parametrize(
    ("held", "left"), [("", ""), ("berry", ""), ("berry wild", ""), ("berry " * 3, "berry")]
)
def test_shredders_that_leave_no_choice_run_by_themselves(held, left):
    state = passed([agent(held), agent()], "shredder shredder good1 good2 good3 wild")
    state = GAME.play(state, 0, Keep()).state
    assert (state.board.agents[0], GAME.to_act(state)) == (agent(left), (1,))


def test_a_bonus_card_is_not_shredded_into_the_discards():
    holder = replace(agent(), collection=(Card(Kind.WILD, bonus=True),))
    state = passed([holder, agent()], "shredder spare_key good1 good2 good3 berry")
    state = GAME.play(state, 0, Keep()).state
    assert state.board.agents[0].collection == ()
    assert Kind.WILD not in [card.kind for card in state.discards]


def test_what_was_stored_without_the_option_lets_anyone_swipe():
    stored = msgspec.to_builtins(GAME.setup(3, Options(Swipes.NEXT), "old").state)
    del stored["board"]["swipes"]
    assert msgspec.convert(stored, GAME.state_type) == GAME.setup(3, Options(), "old").state
    assert msgspec.json.decode("{}", type=Options) == Options(Swipes.ANYONE)


@pytest.mark.parametrize(("round", "asked"), [(1, 1), (2, 3)])
def test_by_the_book_only_the_next_player_is_asked(round, asked):
    state = passed([agent(tokens=1)] * 4, MIXED, swipes=Swipes.NEXT)
    state = GAME.play(replace(state, board=replace(state.board, round=round)), 0, Keep()).state
    assert GAME.to_act(state) == (asked,)
    for seat in (0, 2):
        with pytest.raises(IllegalMove, match="Only the next player"):
            GAME.play(state, seat, Swipe())
    played = GAME.play(state, asked, Swipe())
    assert played.events == (Swiped(asked, keeper=0),)
    assert played.state.board.agents[asked].tokens == 0


def test_by_the_book_nobody_else_is_asked_after_a_pass_or_for_want_of_a_token():
    rich = passed([agent(tokens=1)] * 3, MIXED, swipes=Swipes.NEXT)
    poor = passed([agent(tokens=1), agent(), agent(tokens=1)], MIXED, swipes=Swipes.NEXT)
    declined = after(rich, (0, Keep()), (1, Pass()))
    assert declined.events == (Passed(1),)
    for state in (declined.state, GAME.play(poor, 0, Keep()).state):
        assert (state.board.phase, GAME.to_act(state)) == (Phase.CHOOSE, (1,))
        assert sorted(state.discards) == sorted(cards("bad1 bad2 berry codebook"))


def test_by_the_book_the_first_player_may_swipe_the_rounds_last_folder():
    state = passed([agent(tokens=1), agent(), agent()], swipes=Swipes.NEXT)
    state = after(state, (0, Keep()), (1, Keep()), (2, Keep())).state
    assert (state.board.phase, GAME.to_act(state)) == (Phase.OFFER, (0,))
    assert after(state, (0, Swipe()), (0, Keep())).state.board.round == 2


@pytest.mark.parametrize(
    ("held", "top", "shifts"),
    [
        ("", "bad3** berry", ((1, -2),)),  # From first place, 6, to second.
        ("", "good1* berry", ((1, -1),)),  # First and second are pooled: 5 each.
        ("bad2* bad3**", "bad1 berry", ((1, 2),)),  # The set takes its rubies along.
        ("bad3**", "shredder spare_key", ((1, 2),)),
        ("bad3**", "good1* berry", None),
    ],
)
def test_it_is_told_when_one_agents_rubies_change_anothers_score(held, top, shifts):
    state = passed([agent(held), agent("good1*"), agent()], f"{top} wild wild wild wild")
    told = [e for e in GAME.play(state, 0, Keep()).events if isinstance(e, RubiesShifted)]
    assert told == ([RubiesShifted(shifts)] if shifts else [])


def test_no_score_for_rubies_changes_untold_on_anothers_move():
    opening = GAME.setup(5, Options(Swipes.NEXT), "rubies").state
    for step in playout(GAME, opening, ["random"] * 5, Random(1)):
        expected = [score.rubies for score in scores(step.before.board.agents)]
        for event in step.played.events:
            for seat, points in event.changes if isinstance(event, RubiesShifted) else ():
                expected[seat] += points
        agents = step.played.state.board.agents
        for seat, score in enumerate(scores(agents)):
            assert score.rubies == expected[seat] or agents[seat] != step.before.board.agents[seat]


def offered(round=1):
    agents = [agent(tokens=1), agent(tokens=1), agent(), agent(tokens=2), agent(tokens=1)]
    state = passed(agents, MIXED)
    state = replace(state, board=replace(state.board, round=round))
    return GAME.play(state, 0, Keep()).state


def test_the_rest_is_offered_to_every_other_token_holder_even_its_author():
    state = offered()
    assert GAME.to_act(state) == (1, 3, 4)
    assert [GAME.offer(GAME.view(state, seat)) for seat in (0, 1, 2)] == [
        None,
        Offer(Pass(), 1),
        None,
    ]
    with pytest.raises(IllegalMove, match="no swiping token"):
        GAME.play(state, 2, Swipe())


@pytest.mark.parametrize(("round", "swiper", "tokens"), [(1, 3, [1, 1, 1]), (2, 4, [1, 2, 0])])
def test_of_those_who_want_it_the_next_to_play_swipes_and_nobody_else_pays(round, swiper, tokens):
    played = after(offered(round), (4, Swipe()), (3, Swipe()), (1, Pass()))
    assert played.events == (Swiped(swiper, keeper=0),)
    assert [played.state.board.agents[seat].tokens for seat in (1, 3, 4)] == tokens
    assert played.state.board.folders[-1].shown[-1] == cards("bad1 bad2")


def test_answers_stay_secret_before_and_after_the_offer_is_settled():
    before = offered()
    played = GAME.play(before, 1, Swipe())
    assert played.events == ()
    assert GAME.view(played.state, 3) == GAME.view(before, 3)
    assert GAME.offer(GAME.view(played.state, 1)) is None
    assert after(played.state, (3, Swipe()), (4, Swipe())) == after(
        played.state, (3, Pass()), (4, Pass())
    )


def test_an_answer_may_be_changed_but_not_repeated():
    state = GAME.play(offered(), 1, Swipe()).state
    with pytest.raises(IllegalMove, match="already"):
        GAME.play(state, 1, Swipe())
    played = after(state, (1, Pass()), (3, Pass()), (4, Pass()))
    assert played.events == (NobodySwiped(),)


@pytest.mark.parametrize(("move", "got"), [(Keep(), "bad1 bad2"), (Dig(), "berry codebook")])
def test_a_swiper_goes_through_the_rest_and_no_second_swipe_follows(move, got):
    state = after(offered(), (1, Pass()), (3, Swipe()), (4, Pass()), (3, move)).state
    assert state.board.agents[3] == agent(got, tokens=1)
    assert (state.board.phase, GAME.to_act(state)) == (Phase.CHOOSE, (1,))


@pytest.mark.parametrize(
    ("held", "turns", "winner", "by"),
    [
        (["good3", "", ""], [[Dig(), Keep()], [Keep()], [Keep()]], 0, "depth"),
        (["", "good3", "bad3"], [[Dig(), Keep()], [Dig(), Keep()], [Keep()]], 0, "score"),
        (["", "", "good1"], [[Keep()], [Keep()], [Keep()]], 1, "order"),
    ],
)
def test_the_bonus_goes_to_the_deepest_then_the_lowest_then_the_latest(held, turns, winner, by):
    state = passed([agent(text) for text in held])
    played = after(state, *((seat, move) for seat, turn in enumerate(turns) for move in turn))
    assert BonusWon(winner, state.board.bonus, by) in played.events
    assert state.board.bonus in played.state.board.agents[winner].collection


def test_digging_in_a_swiped_folder_does_not_count_for_the_bonus():
    state = passed([agent(), agent(tokens=1)], bonus=Card(Kind.SPARE_KEY, bonus=True))
    played = after(state, (0, Keep()), (1, Swipe()), (1, Dig()), (1, Keep()))
    assert [agent.tokens for agent in played.state.board.agents] == [1, 0]


def test_over_five_rounds_the_direction_flips_and_the_first_player_moves_clockwise():
    rounds = events_of(4, "b", RoundBegan)
    assert [began.clockwise for began in rounds] == [True, False, True, False, True]
    assert [(began.first - rounds[0].first) % 4 for began in rounds] == [0, 1, 2, 3, 0]
    assert len(events_of(4, "b", BonusWon)) == 5


@pytest.mark.parametrize(("round", "author", "order"), [(1, 3, [0, 1, 2, 3]), (2, 1, [0, 3, 2, 1])])
def test_folders_and_turns_follow_the_direction(round, author, order):
    board = passed([agent()] * 4, round=round).board
    assert (board.folders[-1].author, board.turn_order()) == (author, order)


def test_the_discards_are_shuffled_in_under_the_last_cards_of_the_deck():
    state = passed([agent()] * 2)
    state = replace(state, deck=cards("wild wild"), discards=cards("bees " * 20))
    played = after(state, (0, Keep()), (1, Keep()))
    assert Reshuffled() in played.events
    assert played.state.hands[0].count(Card(Kind.WILD)) == 2
    assert (len(played.state.deck), played.state.discards) == (2 + 20 + 8 - 12, ())


def test_a_pinned_game_goes_as_it_always_has():
    state, turn = GAME.setup(4, Options(), "pinned").state, 0
    while waited_for := GAME.to_act(state):
        moves = GAME.legal_moves(GAME.view(state, waited_for[0]))
        state = GAME.play(state, waited_for[0], moves[turn**2 // 3 % len(moves)]).state
        turn += 1
    assert (turn, GAME.outcome(state).scores) == (93, (22, 28, 26, 24))


def ended(state):
    return GAME.outcome(GAME.end_early(state))


def test_a_game_that_is_ended_while_arranging_scores_sets_tokens_and_bees():
    """Two Berries are 5 and a token 2. Two Codebooks are 7, a Honeycomb 3 and the Bees -7."""
    agents = [agent("berry berry", tokens=1), agent("codebook codebook honeycomb", stung=True)]
    assert ended(dealt(agents)) == Outcome((7, 3), (1, 2), (0,))


def test_a_game_that_is_ended_early_breaks_a_tie_by_rubies():
    """Two rubies take 6 and one takes 4, which the token's 2 brings level."""
    state = dealt([agent("rubies*", tokens=1), agent("rubies**")])
    assert ended(state) == Outcome((6, 6), (2, 1), (1,))


def test_an_open_pair_an_open_offer_and_the_bonus_count_nothing_in_a_game_that_is_ended():
    """Seat 0 keeps two Honeycombs and leads for the bonus. A swipe that is not settled is free."""
    choosing = passed([agent(), agent(tokens=1), agent(tokens=2)])
    assert ended(choosing).scores == (0, 2, 4)
    offered = after(choosing, (0, Keep()), (1, Swipe())).state
    assert GAME.to_act(offered) == (2,)
    assert ended(offered) == Outcome((6, 2, 4), (1, 3, 2), (0,))


@pytest.mark.parametrize(
    ("held", "kept", "points"),
    [
        ("bad3 good2", "shredder honeycomb", 2 + 3),
        ("good3 good1", "shredder honeycomb", 3 + 3),
        ("bad3 bad2 good1", "shredder shredder", 1),
    ],
)
def test_a_waiting_shredder_is_put_to_its_best_use_in_a_game_that_is_ended(held, kept, points):
    state = after(passed([agent(held), agent()], f"{kept} berry berry berry berry"), (0, Keep()))
    assert state.state.board.phase is Phase.SHRED
    assert ended(state.state).scores == (points, 0)
