from itertools import combinations, combinations_with_replacement
from random import Random

import pytest
from msgspec.structs import replace
from PIL import ImageChops, ImageColor

from render.honigtoepfchen import pages
from render.honigtoepfchen.board import draw
from render.honigtoepfchen.labels import LOOKS
from render.honigtoepfchen.ring import CENTRE, PLACES, pin_spot, standing_room
from render.kit.encoding import png
from rules.honigtoepfchen import GAME
from rules.honigtoepfchen.model import Flew, LeafFell, Options
from rules.playout import playout
from tests.rules.honigtoepfchen.positions import position


def picture(state):
    return draw(GAME.view(state, None))


@pytest.mark.parametrize(("seats", "player"), [(1, "normal"), (4, "random")])
def test_a_whole_game_is_drawn_and_every_move_shows(seats, player):
    opening = GAME.setup(seats, Options(), "pinned").state
    before = picture(opening)
    assert before.width == 1080 < before.height <= 1350
    assert len(png(before)) <= 150 * 1024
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
    assert min(abs(one - other) for one, other in combinations(PLACES, 2)) > 168


def test_bees_and_pins_never_hide_each_other_or_the_die():
    for bees in combinations_with_replacement(range(15), 4):
        for roll in (1, 2):
            pins = [pin_spot((place + roll) % 15, bees) for place in set(bees)]
            spots = [*pins, *standing_room(bees, pins)]
            assert min(abs(one - other) for one, other in combinations(spots, 2)) >= 80
            assert min(abs(spot - CENTRE) for spot in spots) > 160


@pytest.mark.parametrize("bees", [[], range(15)], ids=["empty", "occupied"])
def test_a_pin_lies_on_the_petals_of_its_own_flower_and_of_no_other(bees):
    for place in range(15):
        distances = [abs(pin_spot(place, bees) - flower) for flower in PLACES]
        assert 80 < distances.pop(place) < 100
        assert min(distances) > 125


def test_a_roll_of_one_draws_no_trail():
    def blue_between_bee_and_pin(roll):
        lawn = picture(position(roll, blue=3, honey=range(2, 15))).crop((700, 685, 900, 715))
        return ImageColor.getrgb(LOOKS["blue"].colour) in {c for _, c in lawn.getcolors(200 * 30)}

    assert blue_between_bee_and_pin(2)
    assert not blue_between_bee_and_pin(1)


def test_a_pin_in_the_bees_colour_stands_where_it_would_land():
    def blue_beside(place, roll):
        spot = PLACES[place] + (CENTRE - PLACES[place]) * 0.21
        near = picture(position(roll, blue=9, honey=range(2, 15))).crop(
            (spot.real - 40, spot.imag - 40, spot.real + 40, spot.imag + 40)
        )
        counts = {colour: count for count, colour in near.getcolors(80 * 80)}
        return counts.get(ImageColor.getrgb(LOOKS["blue"].colour), 0)

    assert blue_beside(12, roll=3) > 1000 > blue_beside(12, roll=2)


@pytest.mark.parametrize("page", [pages.cover, pages.flight, pages.pots, pages.fall])
def test_pages_are_full_width_and_light(page):
    assert page().width == 1080
    assert len(png(page())) <= 150 * 1024
