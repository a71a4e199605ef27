from itertools import combinations, combinations_with_replacement
from random import Random

import pytest
from msgspec.structs import replace
from PIL import ImageChops, ImageColor

from render.honigtoepfchen.board import draw, draw_final
from render.honigtoepfchen.labels import LOOKS
from render.honigtoepfchen.ring import CENTRE, PLACES, outer_corner, pin_spot, standing_room
from render.kit.palette import SEATS
from rules.contract import Outcome
from rules.honigtoepfchen import GAME
from rules.honigtoepfchen.model import Difficulty, Flew, LeafFell, Options
from rules.playout import playout
from tests.rules.honigtoepfchen.positions import position

pytestmark = pytest.mark.usefixtures("true_colour")


def picture(state):
    return draw(GAME.view(state, None))


@pytest.mark.parametrize(("seats", "player"), [(1, "normal"), (4, "random")])
def test_a_whole_game_is_drawn_and_every_move_shows(seats, player):
    opening = GAME.setup(seats, Options(), "pinned").state
    before = picture(opening)
    for step in playout(GAME, opening, [player] * seats, Random(1)):
        after = picture(step.played.state)
        assert ImageChops.difference(before, after).getbbox()
        before = after


@pytest.mark.parametrize(
    "change",
    [
        {"roll": 4},
        {"active": 1},
        {"height": 11},
        {"difficulty": Difficulty.HARDER},
        {"leaves": (1,) * 9},
        {"fallen": (LeafFell(1, 0, 12),)},
        {"flight": Flew(1, "blue", 2, 2, False)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_the_picture_shows(change):
    state = position(3, blue=2)
    assert picture(state) != picture(replace(state, **change))


def test_secrets_do_not_show():
    state = position(3, blue=2)
    assert picture(state) == picture(replace(state, seed="other", leaves=state.leaves[::-1]))


def test_the_ring_runs_clockwise_from_the_hive_at_the_top():
    assert PLACES[0].real == pytest.approx(540)
    assert PLACES[0].imag < PLACES[1].imag
    assert PLACES[14].real < PLACES[0].real < PLACES[1].real
    assert min(abs(one - other) for one, other in combinations(PLACES, 2)) > 166


def test_however_they_crowd_bees_hide_no_other_bee_no_pot_and_not_the_middle():
    for bees in combinations_with_replacement(range(15), 4):
        spots = standing_room(bees)
        assert min(abs(one - other) for one, other in combinations(spots, 2)) >= 80
        assert min(abs(spot - CENTRE) for spot in spots) > 180
        assert min(abs(spot - flower) for spot in spots for flower in PLACES) > 110


def test_a_pin_touches_its_own_flowers_number_and_lies_within_the_picture():
    for place in range(1, 15):
        spot = pin_spot(place)
        distances = [abs(spot - outer_corner(other)) for other in range(15)]
        assert distances.pop(place) < 60
        assert min(distances) > 120
        assert 30 <= spot.real <= 1050
        assert spot.imag <= 1080


def blue_near(state, spot):
    near = picture(state).crop((spot.real - 30, spot.imag - 30, spot.real + 30, spot.imag + 30))
    counts = {colour: count for count, colour in near.getcolors(61 * 61)}
    return counts.get(ImageColor.getrgb(LOOKS["blue"].colour), 0)


def test_a_pin_in_the_bees_colour_stands_where_it_would_land():
    three, two = (position(roll, blue=9, honey=range(2, 15)) for roll in (3, 2))
    assert blue_near(three, pin_spot(12)) > 1000
    assert blue_near(two, pin_spot(12)) == 0


@pytest.mark.parametrize("roll", [None, 3])
@pytest.mark.parametrize("winners", [(), (1,), (0, 2, 3), (0, 1, 2, 3)])
def test_the_final_board_shows_the_symbols_of_just_the_winners_and_nobody_with_the_die(
    roll, winners
):
    view = GAME.view(position(roll, seats=4, honey=range(1, 15)), None)
    corner = draw_final(view, Outcome((14,) * 4, (1,) * 4, winners)).crop((0, 870, 120, 1034))
    colours = {colour for count, colour in corner.getcolors(1 << 16) if count > 300}
    assert tuple(s for s in range(4) if ImageColor.getrgb(SEATS[s].colour) in colours) == winners
