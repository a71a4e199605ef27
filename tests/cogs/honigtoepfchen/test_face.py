import pytest

from cogs.honigtoepfchen.face import HonigtoepfchenFace
from cogs.honigtoepfchen.words import read_bee
from cogs.kit.face import Reader
from cogs.kit.screen import Play
from cogs.kit.text import Names
from rules.contract import Refusal
from rules.honigtoepfchen import GAME
from rules.honigtoepfchen.model import Flew, Fly, LeafFell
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
        "Blue fills 10",
        "Pink → 9",
    ]
    assert [button.style == "success" for button in row] == [False, False, True, False]
    assert row[2].does == Play((Fly("blue"),))


def test_any_bee_may_take_a_wild_pot():
    assert buttons(position(1, yellow=5))[0].label == "Yellow → 6"
    assert buttons(position(1, yellow=5, blue=6))[0].label == "Yellow fills 6"


def test_a_finished_game_has_no_bees_to_tap():
    assert buttons(position(None)) == []


@pytest.mark.parametrize(
    "typed",
    ["blue", " BLUE ", "b", "Blue bee", "the blue one", "💧", "drop", "Blue → 10", "Blue fills 10"],
)
def test_ordinary_spellings_name_a_bee(typed):
    assert read_bee(typed) == "blue"


@pytest.mark.parametrize("typed", ["yelow", "the yelllow bee", "yellwo"])
def test_a_slip_of_the_thumb_is_forgiven(typed):
    assert read_bee(typed) == "yellow"


@pytest.mark.parametrize("typed", ["", "red", "purple", "grey", "wild", "bee", "?"])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="yellow, green, blue or pink"):
        read_bee(typed)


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


@pytest.mark.parametrize(
    ("state", "bee", "reason"),
    [
        (position(3), "blue", "flower 3: it fills the pot."),
        (position(3, honey=all_but(3)), "blue", "and wins the game."),
        (position(5), "green", "it can wait there for yellow."),
        (position(1), "pink", "a 3 fills flower 4."),
        (position(4, yellow=5, honey=all_but(5)), "blue", "waiting for green on flower 5."),
        (position(4, honey=all_but(2)), "blue", "green would overshoot flower 2."),
        (position(4, honey=all_but(14)), "pink", "then 10 steps away."),
        (position(4, honey=all_but(14)), "blue", "it can use up this roll."),
    ],
)
def test_a_hint_gives_a_reason_from_the_position(state, bee, reason):
    assert FACE.hint(Reader(GAME.view(state, 0), 0, NAMES), [Fly(bee)]).endswith(reason)


def test_the_alt_text_is_enough_to_play_by():
    alt = FACE.picture(seen(position(4, blue=2, green=6, honey=[1]))).alt
    assert "by flower: 2 green, 3 blue, 4 pink, 5 yellow and green, 6 blue and wild" in alt
    assert "The blue bee is on flower 2 and would land on flower 6, filling it." in alt
    assert "12 steps from the ground" in alt


def test_the_rules_are_short_and_name_the_house_rules():
    pages = [page.text for page in FACE.rules()]
    assert max(map(len, pages)) < 900
    assert "House rules" in pages[-1]
    assert "4 zeros, 8 ones and 4 twos" in pages[-1]
