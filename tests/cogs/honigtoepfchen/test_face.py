import pytest
from msgspec.structs import replace

from cogs.honigtoepfchen.face import HonigtoepfchenFace
from cogs.kit.face import Reader
from cogs.kit.screen import TURN, Play
from cogs.kit.text import Names
from rules.honigtoepfchen import GAME
from rules.honigtoepfchen.model import Difficulty, Flew, Fly, LeafFell, Options
from tests.rules.honigtoepfchen.positions import all_but, position

FACE = HonigtoepfchenFace()
NAMES = Names(["One", "Two"])


def seen(state):
    return GAME.view(state, None)


def buttons(state):
    return [button for row in FACE.controls(seen(state), NAMES) for button in row]


def test_each_button_says_where_its_bee_lands_and_what_it_does_there():
    row = buttons(position(2, yellow=3, green=13, blue=8, pink=7))
    assert [button.label for button in row] == [
        "Yellow → 5",
        "Green → hive",
        "Blue 🍯 10",
        "Pink → 9",
    ]
    assert {button.style for button in row} == {"secondary"}, "a green button would hide the 🌲"
    assert row[2].does == Play((Fly("blue"),))


def test_any_bee_may_take_a_wild_pot():
    assert buttons(position(1, yellow=5))[0].label == "Yellow → 6"
    assert buttons(position(1, yellow=5, blue=6))[0].label == "Yellow 🍯 6"


def test_a_finished_game_has_no_bees_to_tap():
    assert buttons(position(None)) == []


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (Flew(1, "pink", 1, 0, False), "rolled 1: pink to the hive."),
        (Flew(1, "blue", 4, 6, False), "rolled 4: blue to flower 6."),
        (Flew(1, "blue", 4, 6, True), "rolled 4: blue fills 6 🍯."),
        (LeafFell(1, 2, 7), "rolled 🍃: the leaf falls 2."),
        (LeafFell(1, 0, 1), "rolled 🍃: the leaf holds on."),
        (LeafFell(1, 1, 0), "rolled 🍃: the leaf falls 1 and lands."),
    ],
)
def test_events_are_told_with_whose_turn_it_was(event, words):
    assert FACE.tell(event, NAMES) == f"🟦 **Two** {words}"


@pytest.mark.parametrize(
    ("honey", "height", "words"),
    [
        (all_but(), 1, ("Just in time", "1 step from the ground")),
        (all_but(), 7, ("Well flown", "7 steps from the ground")),
        (all_but(3), 0, ("So close", "13 of 14")),
        ([1, 2], 0, ("Autumn came first", "2 of 14")),
    ],
)
def test_the_ending_says_who_played_and_how_close_it_was(honey, height, words):
    ending = FACE.ending(seen(position(None, honey=honey, height=height)), NAMES)
    assert all(phrase in ending for phrase in words)
    assert "🔴 **One** and 🟦 **Two** filled" in ending


def test_the_alt_text_is_enough_to_play_by():
    alt = FACE.picture(seen(position(4, blue=2, green=6, honey=[1]))).alt
    assert "by flower: 2 green, 3 blue, 4 pink, 5 yellow and green, 6 blue, 7 yellow" in alt
    assert "Blue is on flower 2 and would land on flower 6, filling it." in alt
    assert "12 steps from the ground" in alt


def test_the_alt_text_lists_no_held_pot_as_empty():
    alt = FACE.picture(seen(position(1, yellow=5, blue=6, pink=3, green=11))).alt
    assert "3 blue, 4 pink, 5 green, 6 wild, 7 yellow" in alt
    assert "11 blue and pink" in alt


def test_describe_tells_all_that_the_picture_shows_and_needs_no_sign():
    state = position(
        3,
        yellow=5,
        green=12,
        blue=8,
        pink=11,
        honey=all_but(5, 10, 11, 14),
        height=1,
        leaves=(0, 2),
        flight=Flew(1, "pink", 2, 11, False),
        fallen=(LeafFell(1, 2, 1),),
    )
    assert FACE.describe(Reader(seen(state), None, NAMES)).splitlines() == [
        "🔴 **One** to play.",
        "The die shows 3.",
        "Yellow is on flower 5 and would land on flower 8. It would leave the pot that it holds. "
        "Its next pot would be 12 steps further.",
        "Green is on flower 12 and would land on the hive. Its next pot would be 5 steps further.",
        "Blue is on flower 8 and would land on flower 11, filling it. "
        "It would pass its pot on flower 10. Its next pot would be 14 steps further.",
        "Pink is on flower 11 and would land on flower 14, filling it. "
        "It would leave the pot that it holds. Its next pot would be 12 steps further.",
        "Flowers filled with honey: 10 of 14.",
        "Flower 5 needs yellow and green.",
        "Yellow already holds one of them.",
        "Flower 10 needs blue.",
        "Flower 11 needs blue and pink.",
        "Pink already holds one of them.",
        "Flower 14 needs pink.",
        "Last, the pink bee flew 2 steps.",
        "🟦 **Two** turned over a leaf that shows 2.",
        "The autumn leaf is 1 step from the ground.",
        "2 leaves lie face down.",
        "Difficulty: Standard.",
        "The bees fly in a ring: the hive, flowers 1 to 14, and the hive again.",
    ]


def test_a_worded_panel_has_the_same_moves_without_signs():
    state = position(2, yellow=3, green=13, blue=8, pink=7)
    panel = FACE.panel(Reader(GAME.view(state, 0), 0, NAMES, worded=True), TURN)
    assert [(button.label, button.does) for row in panel.controls for button in row] == [
        ("Yellow to flower 5", Play((Fly("yellow"),))),
        ("Green to the hive", Play((Fly("green"),))),
        ("Blue fills flower 10", Play((Fly("blue"),))),
        ("Pink to flower 9", Play((Fly("pink"),))),
    ]
    assert "land on flower 5. It would hold one of the two pots there." in panel.text


def test_the_rules_begin_with_how_to_win_and_name_the_house_rules():
    pages = [page.text for page in FACE.rules()]
    assert max(map(len, pages)) < 900
    assert "You win" in pages[0]
    assert "House rules" in pages[2]
    assert "4 × **0**, 8 × **1** and 4 × **2**" in pages[2]


def test_the_rules_at_a_table_give_its_own_pieces():
    easiest = Options(Difficulty.EASIEST)
    assert "and 2 × **2**. Difficulty: Easiest." in FACE.rules_at(easiest, None)[2].text
    from_another_box = replace(seen(position(1)), track=9, mix=(2, 9, 3))
    text = FACE.rules_at(easiest, from_another_box)[2].text
    assert "9 steps long. The leaves: 2 × **0**, 9 × **1** and 3 × **2**." in text


def test_the_rules_claim_no_mix_of_leaves_for_a_game_that_kept_none():
    released = seen(position(1, difficulty=None, mix=None))
    assert "×" not in FACE.rules_at(Options(), released)[2].text
