import pytest
from msgspec.structs import replace

from rules.contract import IllegalMove, Outcome
from rules.honk import GAME
from rules.honk.components import Food
from rules.honk.model import Discard, Feed, FlewOff, Options, Take
from tests.rules.honk.positions import (
    BARNACLE,
    BRENT,
    CANADA,
    EGYPTIAN,
    GREYLAG,
    SNOW,
    cards,
    goose,
    player,
    position,
)

SPARE = goose(SNOW, 8, 4)


def after(state, *moves):
    for move in moves:
        state = GAME.play(state, state.turn, move).state
    return state


def legal(state):
    return GAME.legal_moves(GAME.view(state, state.turn))


@pytest.mark.parametrize(("held", "eggs", "total"), [(0, 1, 1), (1, 2, 3), (2, 3, 6), (3, 4, 10)])
def test_a_goose_lays_an_egg_for_each_of_its_species(held, eggs, total):
    state = position([goose(CANADA, 0), SPARE], player("ggy", *[CANADA] * held))
    played = GAME.play(state, 0, Feed(0, 0))
    assert played.events[0].eggs == eggs
    assert played.state.players[0].eggs == total


def test_a_barnacle_eats_exactly_blue_red_red_and_that_is_the_turn():
    geese = [goose(BARNACLE, 0), SPARE]
    fed = after(position(geese, player("brrrg")), Feed(0, 0))
    assert fed.players[0] == player("rg", BARNACLE)
    assert fed.turn == 1
    with pytest.raises(IllegalMove, match="1 red short"):
        after(position(geese, player("bbr")), Feed(0, 0))


@pytest.mark.parametrize(
    ("other", "free"),
    [
        (goose(SNOW, 1, 1, layer=1), False),
        (goose(SNOW, 1, 0, layer=2), False),
        (goose(SNOW, 2, 0), True),
        (goose(SNOW, 2, 1, layer=1), True),
    ],
)
def test_any_overlap_covers_a_goose_but_touching_does_not(other, free):
    assert (Feed(0, 0) in legal(position([goose(EGYPTIAN, 0), other], player("gb")))) == free


def test_a_buried_goose_is_in_no_view_until_part_of_it_shows():
    hidden = goose(BRENT, 1)
    on_top = [goose(EGYPTIAN, 0, layer=1), goose(SNOW, 2, layer=1)]
    state = position([hidden, *on_top], player("gb"))
    elsewhere = position([goose(CANADA, 2), *on_top], player("gb"))
    assert GAME.view(state, 0) == GAME.view(elsewhere, 0)
    played = GAME.play(state, 0, Feed(0, 0))
    assert played.reveals
    assert GAME.view(played.state, None).gaggle.covered == (hidden,)


@pytest.mark.parametrize(
    ("column", "any_buried", "reveals"), [(0, True, True), (0, False, False), (4, True, False)]
)
def test_lifting_a_goose_that_might_have_hidden_another_reveals(column, any_buried, reveals):
    geese = [goose(CANADA, 1), goose(EGYPTIAN, 0, layer=1), goose(EGYPTIAN, 4)]
    geese += [goose(SNOW, 7, layer=1), goose(BRENT, 7 if any_buried else 8)]
    assert GAME.play(position(geese, player("gb")), 0, Feed(column, 0)).reveals == reveals


def test_whoever_lifts_the_last_goose_off_golden_eggs_takes_them_all():
    geese = [goose(EGYPTIAN, 0), goose(EGYPTIAN, 2), SPARE]
    state = position(geese, player("gb"), player("gb"), eggs={(2, 0): 3, (4, 1): 1, (9, 6): 2})
    first = GAME.play(state, 0, Feed(0, 0))
    assert not first.reveals
    second = GAME.play(first.state, 1, Feed(2, 0))
    assert second.reveals
    assert second.events[0].golden_eggs == 2
    assert second.state.won_values == ((), (3, 1))
    assert second.state.gaggle.eggs == ((9, 6),)


def test_only_its_owner_sees_a_golden_eggs_value_before_the_end():
    state = position([SPARE], player("ppb"), player(golden_eggs=1), won_values=((), (3,)))
    assert [GAME.view(state, seat).won_values[1] for seat in (0, 1, None)] == [None, (3,), None]
    assert GAME.view(after(state, Feed(8, 4)), None).won_values[1] == (3,)


@pytest.mark.parametrize("taken", ["rr", "r", "", "yrb"])
def test_food_is_two_different_colours(taken):
    with pytest.raises(IllegalMove, match="two food cards of different colours"):
        after(position([SPARE]), Take(cards(taken)))


def test_a_move_has_one_spelling():
    with pytest.raises(IllegalMove, match="red, blue"):
        after(position([SPARE]), Take((Food.BLUE, Food.RED)))


def test_an_empty_stack_gives_nothing_until_cards_go_back_to_it():
    hoarders = player("r"), player("rrrrrrr"), player("rrrrrrr")
    state = position([SPARE], *hoarders)
    assert len(legal(state)) == 6
    with pytest.raises(IllegalMove, match="red stack is empty"):
        after(state, Take(cards("rb")))
    state = after(state, Take(cards("gb")), Take(cards("gb")), Discard(cards("rb")))
    assert Take(cards("rb")) in legal(state)


@pytest.mark.parametrize(("hand", "excess"), [("yyyyy", 0), ("yyyyyy", 1), ("yyyyyyy", 2)])
def test_a_hand_is_discarded_down_to_seven(hand, excess):
    state = after(position([SPARE], player(hand)), Take(cards("rb")))
    assert state.turn == (0 if excess else 1)
    if excess:
        assert {len(move.cards) for move in legal(state)} == {excess}
        state = after(state, Discard(cards("rb")[:excess]))
    assert len(state.players[0].hand) == 7
    assert state.turn == 1


@pytest.mark.parametrize(
    ("move", "complaint"),
    [
        (Feed(8, 4), "First discard"),
        (Take(cards("yr")), "First discard"),
        (Discard(cards("p")), "discard 2"),
        (Discard(cards("bb")), "do not hold 2 blue"),
    ],
)
def test_nothing_but_the_right_discard_is_allowed_over_the_limit(move, complaint):
    with pytest.raises(IllegalMove, match=complaint):
        after(position([SPARE], player("ppppppggb")), move)


def test_geese_that_go_unfed_for_ten_rounds_end_the_game():
    state = position([SPARE], *[player("yyyyggg")] * 2, player("yyyyggg", CANADA))
    for _ in range(30):
        assert GAME.outcome(state) is None
        state = after(state, Take(cards("rb")))
        played = GAME.play(state, state.turn, Discard(cards("rb")))
        state = played.state
    assert played.events[-1] == FlewOff()
    assert GAME.outcome(state).scores == (0, 0, 1)


def test_feeding_a_goose_starts_the_ten_rounds_again():
    state = position([goose(EGYPTIAN, 0), SPARE], player("gb"), hungry_turns=19)
    assert after(state, Feed(0, 0)).hungry_turns == 0


@pytest.mark.parametrize(
    ("rival", "golden", "winners"),
    [
        ((0, 0, 0, 0, 1, 1), (1,), (0,)),  # 14 points with 6 geese
        ((0, 0, 0, 0, 1, 2, 4), (1,), (0, 1)),  # 14 with 7
        ((0, 0, 0, 0, 1, 1), (2,), (1,)),  # 15 with 6
    ],
)
def test_points_decide_then_geese_and_then_the_win_is_shared(rival, golden, winners):
    state = position([SPARE], player("ppb", 5, 5, 5, 5, 6, 7), player("", *rival))
    outcome = GAME.outcome(after(replace(state, won_values=((1,), golden)), Feed(8, 4)))
    assert outcome.scores[0] == 14
    assert outcome.winners == winners


def test_a_recorded_game_still_ends_the_same():
    """If this must change, so must the rules' version."""
    record = """
        +pb +yp +yp +pg +rg +yb 12 53 +pb +yg +pg 63 03 +yg +rb 72 04 +pb +yr +rp 33 23 +pb +rg
        43 21 +gb +yp 30 52 +rb +rp 10 +yg +rg 33 +pb +pg +rg -p +yr 64 12
    """
    state = GAME.setup(2, Options(), "pinned").state
    for word in record.split():
        kind = {"+": Take, "-": Discard}.get(word[0])
        state = after(state, kind(cards(word[1:])) if kind else Feed(*map(int, word)))
    assert (GAME.version, GAME.outcome(state).scores) == (1, (23, 10))


def test_a_game_that_is_ended_early_scores_the_golden_eggs_at_their_true_values():
    """Elif has 9 + 3 + 2 = 14, and Dev 8 + 2 + 1 + 2 = 13. At 2 an egg, Dev would be ahead."""
    elif_ = player("", *[CANADA] * 3, *[SNOW] * 2, golden_eggs=2)
    dev = player("", *[BARNACLE] * 3, BRENT, GREYLAG, golden_eggs=3)
    state = position(
        [goose(BRENT, 0)], dev, elif_, eggs={(0, 0): 3}, won_values=((2, 1, 2), (3, 2))
    )
    ended = GAME.end_early(state)
    assert GAME.outcome(ended) == Outcome(scores=(13, 14), places=(2, 1), winners=(1,))
    assert GAME.view(ended, None).won_values == ((2, 1, 2), (3, 2))


def test_a_game_that_is_ended_before_a_discard_goes_to_most_geese_and_not_to_most_food():
    pair, three = player("yyrrppgg", CANADA, CANADA), player("", SNOW, BRENT, GREYLAG)
    ended = GAME.end_early(position([goose(BRENT, 0)], pair, three))
    assert GAME.outcome(ended) == Outcome(scores=(3, 3), places=(2, 1), winners=(1,))
