from random import Random

import pytest

from cogs.alveola import typed
from cogs.alveola.draft import Asking, Draft, move_in
from locales import LANGUAGES, speaking
from rules.alveola.components import Power
from rules.alveola.model import Hornet, NoBee, Place, Player, Queen, Step, Use, Worker
from rules.contract import Refusal
from tests.cogs.alveola.tapping import flat, panel, picked, reader_of, tapped
from tests.rules.alveola.positions import STINGING, legal, on_row, states, table

# Row 3 of the stairs is M13, N13 and P14. The row beside them is M9, N9 and P10.
START = reader_of(table(Player(3, ((2, 1),), flowers=3), piles=[[STINGING] * 2] * 12))


def read(kind, reader, text):
    return move_in(kind(reader, text).step.removeprefix("anew "))


@pytest.mark.parametrize(
    "text",
    [
        "2 M13 N13 P14",
        "2m13n13p14",
        "second tile at m13, n13, p14",
        "I'll put the second tile on M13 N13 P14",
        "tile 2 on M13 N13 P14",
        " Tile 2: m 13, n 13, p 14",
        "2 p14-n13-m13",
        "2 13m 13N, 14p",
        "2m 13 n 13 p 14",
        "２ Ｍ13 N13 P14",
    ],
)
def test_a_placement_in_any_case_spacing_or_order(text):
    assert read(typed.read_place, START, text) == on_row(3, pile=1)


def test_the_full_cell_is_named_first_when_a_tile_fits_either_way_round():
    assert read(typed.read_place, START, "1 M9 P10 N9") == on_row(-1)
    assert read(typed.read_place, START, "1 P10 M9 N9") == Place(0, (1, -1), 0)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "Try something like"),
        ("1 M13 N13 N13", "Try something like"),
        ("1 M13 N13 P14 twice", "understand “twice”"),
        ("7 M13 N13 P14", "tile 1, 2 or 3, not 7"),
        ("1 A1 A2 A3", "does not fit on A1 A2 A3"),
        ("1 M13 N13 N14", "do not make its shape"),
        ("1 M13 N13 O13", "no cell O13"),
        ("1 M11 N11 P12", "A bee or a hornet is in the way"),
        ("1 M11 M12 M13", "same level"),
        ("A1 A2 A3", "No tile fits"),
        ("M13 N13 P14", "Which do you mean"),
        ("1 N9 M9 P10", "Which do you mean"),
    ],
)
def test_a_placement_that_cannot_be_read_says_why(text, why):
    with pytest.raises(Refusal, match=why):
        typed.read_place(START, text)


def test_every_suggested_place_reads_back_as_its_own_move():
    state = [s for s in states(2, 2, "normal") if s.board.turn.step is Step.TILE][2]
    reader = reader_of(state)
    suggestions = list(typed.suggest_place(reader))
    assert len({value for _, value in suggestions}) == len(suggestions)
    moves = {read(typed.read_place, reader, label) for label, _ in suggestions}
    assert moves == set(legal(state, Place))


def test_a_typed_place_keeps_the_drafted_power_and_replaces_the_drafted_tile():
    reader = tapped(START, "Recover honey", "Tile 3", "A ·", "No bee")
    reader = picked(reader, typed.read_place(reader, "1 m13 n13 p14"))
    assert Draft.of(reader.view, reader.draft).moves == (Use(Power.HONEY), on_row(3))


@pytest.mark.parametrize(
    ("text", "power"),
    [
        ("4TH", "fourth"),
        ("4th", "fourth"),
        ("move hornet", "hornet"),
        ("fourth tile", "fourth"),
        ("hornet", "hornet"),
        ("Hornet theft", "theft"),
    ],
)
def test_powers_by_name(text, power):
    state = table(Player(flowers=3), piles=[[STINGING] * 2] * 12)
    reader = reader_of(state)
    if power == "theft":
        with pytest.raises(Refusal, match="would do nothing"):
            typed.read_power(reader, text)
    else:
        assert read(typed.read_power, reader, text) == Use(Power(power))


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("m14", Worker((0, 4))),
        ("14m", Worker((0, 4))),
        ("12p 14m", Worker((0, 4), (2, 1))),
        ("new worker", Worker((0, 4))),
        ("from P12 to M14", Worker((0, 4), (2, 1))),
        ("None", NoBee()),
        ("bee on M14", Worker((0, 4))),
        ("move worker to M14", Worker((0, 4), (2, 1))),
        ("to M14 from P12", Worker((0, 4), (2, 1))),
    ],
)
def test_bees(text, move):
    assert read(typed.read_bee, tapped(START, "Tile 1", "A ·"), text) == move


def test_the_queen_must_be_asked_for_by_name():
    reader = tapped(reader_of(table(Player(0, ((2, 1),), 3))), "Tile 1", "A ·")
    assert read(typed.read_bee, reader, "Queen") == Queen((0, 4))
    with pytest.raises(Refusal, match="Which do you mean"):
        typed.read_bee(reader, "M14")


def test_hornets_and_every_suggestion_for_bees_and_hornets():
    at_bee = tapped(START, "Tile 1", "A ·")
    at_hornet = tapped(at_bee, "No bee")
    for text in ("m11", "hornet M10 to M11"):
        assert read(typed.read_hornet, at_hornet, text) == Hornet((0, 0), (0, 1))
    with pytest.raises(Refusal, match="You can type"):
        typed.read_hornet(at_hornet, "M11 to M10")
    with pytest.raises(Refusal, match="Which do you mean"):
        typed.read_hornet(at_hornet, "N10")
    with pytest.raises(Refusal, match="no hornet move"):
        typed.read_hornet(at_bee, "m11")
    kinds = [
        (typed.suggest_bee, typed.read_bee, at_bee),
        (typed.suggest_hornet, typed.read_hornet, at_hornet),
    ]
    for suggest, kind, reader in kinds:
        for label, value in suggest(reader):
            assert kind(reader, label) == kind(reader, value)


def test_a_tiles_number_alone_shows_its_places_and_keeps_the_drafted_power():
    reader = tapped(START, "Recover honey", "Tile 3", "A ·")
    reader = picked(reader, typed.read_place(reader, "tile 2"))
    assert reader == tapped(START, "Recover honey", "Tile 2")


@pytest.mark.parametrize(("power", "number"), [("previous", "12"), ("4th", "4")])
def test_the_tile_that_a_power_reaches_can_be_named_after_it(power, number):
    reader = picked(START, typed.read_power(START, power))
    after = picked(reader, typed.read_place(reader, number))
    draft = Draft.of(after.view, after.draft)
    assert (len(draft.moves), draft.offer.pile) == (1, int(number) - 1)


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_label_of_a_turn_reads_back_as_what_it_does(code):
    readers = {Asking.BEE: typed.read_bee, Asking.HORNET: typed.read_hornet}
    for state in states(2, 3, "normal")[:-1:4]:
        reader, rng = reader_of(state), Random(1)
        with speaking(code):
            while (stage := Draft.of(reader.view, reader.draft).asking) is not Asking.CONFIRM:
                steps = [c for c in flat(panel(reader).controls) if is_a_step(c.does.step)]
                for control in steps:
                    kind = readers.get(stage, typed.read_place)
                    assert kind(reader, control.label) == control.does
                reader = picked(reader, rng.choice(steps).does)


def is_a_step(step):
    return not step.startswith(("back", "page", "look", '["use"'))
