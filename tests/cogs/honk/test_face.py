from dataclasses import replace
from itertools import product
from random import Random

import pytest

from cogs.honk.face import HonkFace
from cogs.honk.panels import GOLDEN_EGGS
from cogs.kit.face import Reader
from cogs.kit.screen import TURN, Menu, Play
from cogs.kit.text import Names
from rules.contract import Outcome, Refusal
from rules.honk import GAME
from rules.honk.components import Components, Species, components
from rules.honk.model import Discard, Feed, Options, Take
from rules.playout import playout
from tests.rules.honk.positions import (
    BARNACLE,
    CANADA,
    EGYPTIAN,
    SNOW,
    cards,
    goose,
    player,
    position,
    with_other_secrets,
)
from tests.specimens import hint_for

FACE = HonkFace()
NAMES = Names(["One", "Two", "Three", "Four", "Five"])
GEESE = [goose(BARNACLE, 0), goose(EGYPTIAN, 3, layer=1), goose(SNOW, 4), goose(CANADA, 7)]


def board(state):
    return GAME.view(state, None)


def reader(state, seat):
    return Reader(GAME.view(state, seat), seat, NAMES)


def offered(state):
    """Every control that makes a move, by that move."""
    groups = FACE.controls(board(state), NAMES)
    controls = [
        c for group in groups for c in (group.choices if isinstance(group, Menu) else group)
    ]
    return {c.does.moves[0]: c for c in controls if isinstance(c.does, Play)}


def test_the_board_offers_exactly_the_legal_moves():
    opening = GAME.setup(5, Options(), "controls").state
    for step in playout(GAME, opening, ["greedy"] * 5, Random(1)):
        assert set(offered(step.before)) == set(GAME.legal_moves(GAME.view(step.before, step.seat)))


def test_a_feed_button_says_what_the_goose_brings():
    state = position(GEESE, player("brr", BARNACLE), eggs={(0, 0): 3})
    assert offered(state)[Feed(0, 0)].label == "Feed Barnacle (A): 2 eggs + 1 golden"


def test_too_many_geese_for_buttons_go_in_a_menu():
    geese = [goose(EGYPTIAN, *spot) for spot in product(range(0, 10, 2), range(0, 6, 2))]
    feeds, _ = FACE.controls(board(position(geese, player("gb"))), NAMES)
    assert len(feeds.choices) == 15


def test_each_pair_says_what_it_would_make_affordable():
    choices = offered(position(GEESE, player("rr")))
    assert next(iter(choices)) == Take(cards("gb"))
    assert choices[Take(cards("gb"))].description == "Lets you feed Barnacle (A) or Egyptian (B)"
    assert choices[Take(cards("yp"))].description == "One card short of Barnacle (A)"


def test_a_pair_names_each_species_once():
    geese = [goose(EGYPTIAN, 0), goose(BARNACLE, 2), goose(EGYPTIAN, 4)]
    take = offered(position(geese, player("rr")))[Take(cards("gb"))]
    assert take.description == "Lets you feed Egyptian (A or C) or Barnacle (B)"


def test_only_the_panel_which_has_no_picture_spells_out_the_hand():
    state = position(GEESE, player("yr"))
    assert "🌽" not in FACE.prompt(board(state), NAMES)
    assert FACE.panel(reader(state, 0), TURN).text.splitlines()[1] == "You hold 🌽🍓."


def test_a_worded_panel_says_what_a_goose_eats_and_uncovers():
    panel = FACE.panel(replace(reader(position(GEESE, player("gb")), 0), worded=True), TURN)
    assert "You hold 1 green + 1 blue." in panel.text
    [feed] = panel.controls[0].choices
    assert feed.description == "Eats 1 green + 1 blue. May free Snow"


@pytest.mark.parametrize(("hand", "then"), [("ppppp", ""), ("pppppp", TURN)])
def test_a_panel_stays_open_while_a_discard_is_owed(hand, then):
    state = position(GEESE, player(hand))
    assert {c.does.then for c in FACE.panel(reader(state, 0), TURN).controls[0].choices} == {then}
    assert {control.does.then for control in offered(state).values()} == {""}


def test_a_hint_to_take_and_discard_is_drafted_one_tap_from_being_played():
    mover = reader(position(GEESE, player("ppppppg")), 0)
    moves = Take(cards("yb")), Discard(cards("pp"))
    mover = replace(mover, draft=FACE.draft_for(mover, moves))
    panel = FACE.panel(mover, TURN)
    assert panel.text == "Take 🌽 yellow + 💧 blue, then discard 🍇 purple + 🍇 purple?"
    [[confirm, back]] = panel.controls
    assert FACE.pick(mover, confirm.does.step) == Play(moves)
    assert FACE.pick(mover, back.does.step) == ()
    with pytest.raises(Refusal):
        FACE.pick(replace(mover, draft=()), confirm.does.step)


@pytest.mark.parametrize(
    ("mover", "keys"),
    [
        (player(), ["take"]),
        (player("rrb"), ["feed", "golden"]),
        (player("gb", SNOW), ["feed", "species", "uncover"]),
        (player("pppppppp"), ["discard"]),
    ],
)
def test_a_tip_comes_when_it_applies(mover, keys):
    state = position(GEESE, mover, eggs={(0, 0): 3})
    assert [tip.key for tip in FACE.tips(reader(state, 0))] == keys
    assert not FACE.tips(reader(state, 1))


def test_describe_tells_what_lies_on_what_and_only_the_readers_secrets():
    geese = [*GEESE, goose(SNOW, 7, layer=1)]
    players = player("rrb", CANADA, golden_eggs=1), player(golden_eggs=1)
    state = position(geese, *players, eggs={(5, 0): 1}, won_values=((3,), (2,)))
    lines = FACE.describe(reader(state, 0)).splitlines()
    assert lines[0] == "🔴 **One** to play."
    assert {
        "🔴 **One**: 2 red + 1 blue; 1 Canada; 1 egg + 1 golden.",
        "Barnacle (A) eats 1 blue + 2 red.",
        "Snow (1) lies under B, and eats 2 purple + 1 blue.",
        "1 more goose is buried out of sight.",
        "1 golden egg lies under B and 1.",
    } <= set(lines)
    assert [line for line in lines if "worth" in line] == ["Your golden egg is worth 3."]
    for seat, seed in product((None, 0, 1), range(3)):
        other = with_other_secrets(state, seat, Random(seed))
        assert FACE.describe(reader(other, seat)) == FACE.describe(reader(state, seat))


def test_the_rules_at_a_table_show_its_own_geese():
    box = components()
    old = Components((Species("St. Kilda", cards("y")), *box.species[1:]), box.golden_eggs)
    view = board(position(GEESE, components=old))
    assert "St. Kilda eats 1 yellow." in FACE.rules_at(Options(), view)[-1].picture.alt


def test_food_is_told_in_symbols_alone():
    took = GAME.play(position(GEESE, player("ppppppp")), 0, Take(cards("yb")))
    discarded = GAME.play(took.state, 0, Discard(cards("pp")))
    assert FACE.tell(took.events[0], NAMES) == "🔴 **One** took 🌽💧."
    assert FACE.tell(discarded.events[0], NAMES) == "🔴 **One** discarded 🍇🍇."


def test_discards_are_warned_of_and_say_what_they_cost():
    take = offered(position(GEESE, player("pppppp")))[Take(cards("gb"))]
    assert take.description == "Then discard 1. Lets you feed Egyptian (B)"
    choices = offered(position(GEESE, player("ppppppgb")))
    assert choices[Discard(cards("p"))].description == "You can still feed Egyptian (B)"
    assert choices[Discard(cards("g"))].description == "You could no longer feed Egyptian (B)"


def test_a_warning_appears_once_the_geese_have_gone_unfed_for_six_rounds():
    assert "ends" not in FACE.prompt(board(position(GEESE, hungry_turns=11)), NAMES)
    assert "ends in 8 turns" in FACE.prompt(board(position(GEESE, hungry_turns=12)), NAMES)


def test_golden_eggs_are_shown_to_their_owner_alone():
    state = position(GEESE, player("", SNOW, SNOW, golden_eggs=2), won_values=((3, 2), ()))
    panel = FACE.panel(reader(state, 0), GOLDEN_EGGS)
    assert "worth 3 and 2" in panel.text
    assert "8 points" in panel.text
    assert "no golden eggs" in FACE.panel(reader(state, 1), GOLDEN_EGGS).text
    with pytest.raises(Refusal, match="not playing"):
        FACE.panel(reader(state, None), GOLDEN_EGGS)
    assert FACE.standing(board(state), 0) == "3 eggs + 2 golden"


def test_the_ending_itemises_scores_and_explains_a_tie():
    players = player("", SNOW, golden_eggs=2), player("", SNOW, SNOW, CANADA)
    end = board(position([], *players, won_values=((2, 1), ()), turn=None))
    first, second, tie = FACE.ending(end, NAMES).splitlines()
    assert first == "🟦 **Two**: **4** = 4 eggs, with 3 geese"
    assert second == "🔴 **One**: **4** = 1 egg + golden worth 2 + 1, with 1 goose"
    assert tie == "The tie-break is the number of geese."


def test_the_final_alt_text_follows_the_tables_result_and_not_the_scores():
    players = player("", SNOW, golden_eggs=2), player("", SNOW)
    state = position([goose(SNOW, 0)], *players, won_values=((3, 2), ()))
    red_resigned = Outcome((6, 1), (2, 1), (1,))
    assert FACE.final_picture(board(GAME.end_early(state)), red_resigned).alt == (
        "The game is over, won by Blue. Final scores: Blue 1 and Red 6."
    )
    assert FACE.final_picture(board(state), red_resigned).alt == (
        "The game is over, won by Blue. "
        "Blue: no food; 1 Snow; 1 egg. Red: no food; 1 Snow; 1 egg + 2 golden."
    )


def test_a_feed_is_told_without_the_golden_eggs_value():
    played = GAME.play(position(GEESE, player("gb"), eggs={(3, 0): 3}), 0, Feed(3, 0))
    told = FACE.tell(played.events[0], NAMES)
    assert told == "🔴 **One** fed the Egyptian goose: 1 egg + 1 golden."


def test_alt_text_gives_the_free_geese_and_every_hand():
    alt = FACE.picture(board(position(GEESE, player("rrb", CANADA)))).alt
    assert "Free: Barnacle (A) 1 blue + 2 red, Egyptian (B) 1 green + 1 blue, Canada (C)" in alt
    assert "Red: 2 red + 1 blue; 1 Canada; 1 egg. Blue: no food" in alt


@pytest.mark.parametrize(
    ("hand", "moves", "reason"),
    [
        ("gb", [Feed(3, 0)], "It brings you 1 egg."),
        (
            "gb",
            [Take(cards("yp"))],
            "You alone then have the food for Egyptian (B), worth 1 egg to you.",
        ),
        ("", [Take(cards("pb"))], "another turn to take 🌱 green for Egyptian (B)"),
        ("g", [Take(cards("yg"))], "the food for Canada (C)"),
        ("ppppppg", [Take(cards("yb")), Discard(cards("pp"))], "the food for Egyptian (B)"),
        ("ppppppgb", [Discard(cards("p"))], "the food for Egyptian (B)"),
    ],
)
def test_a_hint_gives_a_reason_from_the_position(hand, moves, reason):
    assert reason in hint_for("honk", GAME.view(position(GEESE, player(hand)), 0), moves)


def test_the_rules_are_short_and_name_the_house_rules():
    pages = FACE.rules()
    assert all(len(page.text) < 900 for page in pages)
    assert "most points from eggs wins" in pages[0].text
    assert "house rules" in pages[-1].text
    changed = pages[-1].text.partition("we changed")[2]
    assert "first player" in changed
    assert "ends the game early" in changed


def test_describe_tells_the_turn_so_far():
    over = position(GEESE, player("yyrrppggb"))
    assert FACE.describe(reader(over, 0)).startswith("🔴 **One**, discard 2 cards, down to 7.")
    full = reader(position(GEESE, player("yyrrppg")), 0)
    draft = FACE.draft_for(full, [Take(cards("gb")), Discard(cards("yy"))])
    line = FACE.describe(replace(full, draft=draft)).splitlines()[1]
    assert line.startswith("Not yet confirmed: you take 1 green + 1 blue and discard 2 yellow.")
