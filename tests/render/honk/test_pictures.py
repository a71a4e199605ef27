from itertools import groupby, product
from random import Random

import pytest
from msgspec.structs import replace
from PIL import ImageChops, ImageColor

from render.honk import board, panels
from render.honk.heap import corner
from render.honk.pieces import FOOD_COLOURS, PLUMAGES
from render.honk.table import LIT
from render.kit.palette import HONEY, SEATS
from rules.contract import Outcome
from rules.honk import GAME
from rules.honk.components import Species, components
from rules.honk.gaggle import cell, cells_under, survey
from rules.honk.model import Fed, Options, Took
from rules.playout import playout
from tests.rules.honk.positions import (
    CANADA,
    SNOW,
    cards,
    goose,
    player,
    position,
    with_other_secrets,
)

pytestmark = pytest.mark.usefixtures("true_colour")


def picture(state):
    view, outcome = GAME.view(state, None), GAME.outcome(state)
    return board.draw_final(view, outcome) if outcome else board.draw(view)


def test_every_move_shows():
    opening = GAME.setup(2, Options(), "drawn").state
    before = picture(opening)
    for step in playout(GAME, opening, ["normal"] * 2, Random(1)):
        after = picture(step.played.state)
        assert after != before
        before = after


@pytest.mark.parametrize("seats", GAME.seat_counts)
def test_the_board_fits_a_desktops_box_without_making_the_layout_jump(seats):
    width, height = picture(GAME.setup(seats, Options(), "drawn").state).size
    assert width == 1080
    assert 7 / 11 <= height / width <= 350 / 340


def test_secrets_do_not_show():
    state = GAME.setup(5, Options(), "drawn").state
    assert state.buried
    assert picture(state) == picture(with_other_secrets(state, None, Random(1)))
    state = position([goose(SNOW, 0)], player(golden_eggs=1), won_values=((1,), ()))
    assert picture(state) == picture(replace(state, won_values=((3,), ())))


def test_every_goose_that_shows_by_the_rules_shows_its_species_in_the_picture():
    state = GAME.setup(4, Options(), "drawn").state
    gaggle, seen = state.gaggle, picture(state)
    for shown in gaggle.covered:
        other = replace(shown, species=(shown.species + 1) % 8)
        geese = [other if goose == shown else goose for goose in gaggle.geese]
        changed = picture(replace(state, gaggle=survey(gaggle.rows, geese, gaggle.eggs)[0]))
        left, top, right, bottom = ImageChops.difference(seen, changed).getbbox()
        assert min(right - left, bottom - top) >= 70
        x, y = corner(shown.column, shown.row)
        assert x <= left < right <= x + 200
        assert y <= top < bottom <= y + 160


def test_every_golden_egg_sticks_out_of_the_heap():
    state = GAME.setup(5, Options(), "drawn").state
    seen = picture(state)
    for egg in state.gaggle.eggs:
        x, y = corner(*egg)
        near = seen.crop((x - 35, y - 44, x + 35, y + 44)).getcolors(70 * 88)
        assert sum(count for count, colour in near if colour == (255, 207, 46)) > 300


@pytest.mark.parametrize(
    "change",
    [
        {"turn": 1},
        {"last": Took(0, cards("rb"))},
        {"players": (player("rrb"), player())},
        {"players": (player("rb", CANADA), player())},
        {"buried": (goose(CANADA, 0),)},
        {"players": (player("rb", golden_eggs=1), player())},
    ],
)
def test_the_table_shows(change):
    state = position([goose(SNOW, 0)], player("rb"))
    assert picture(state) != picture(replace(state, **change))


def test_a_corrected_box_and_extreme_endings_can_be_drawn():
    long = Species("Whitefronted", cards("yrpg"))
    box = replace(components(), species=(long,) * 8)
    assert picture(position([goose(SNOW, 0)], components=box)).width == 1080
    everything = player("", *range(8), *range(8), *range(8), *range(8), golden_eggs=15)
    won = picture(position([], everything, won_values=((3,) * 15, ()), turn=None))
    assert won != picture(position([goose(SNOW, 0)], turn=None))


def test_a_nest_shows_its_values():
    assert panels.nest((1, 2)) != panels.nest((1, 3))


def test_the_last_gooses_outline_never_crosses_a_free_goose():
    state = position([goose(SNOW, 0)])
    marked = replace(state, last=Fed(0, goose(CANADA, 1, row=1, layer=1), "Canada", 1, 0))
    outline = ImageChops.difference(picture(state), picture(marked))
    assert outline.getbbox()
    assert not outline.crop((*corner(0.2, 0.2), *corner(1.8, 1.8))).getbbox()


@pytest.mark.parametrize(
    ("cover", "head"), [((1, 1), (3, 2)), ((3, 2), (2, 2)), ((2, 1), (3, 3)), ((3, 1), (2, 2))]
)
def test_the_last_gooses_outline_never_crosses_a_covered_gooses_head(cover, head):
    state = position([goose(SNOW, 2, row=2), goose(CANADA, *cover, layer=1)])
    column, row = head
    face = (*corner(column + 0.15, row + 0.15), *corner(column + 0.85, row + 0.85))
    plain = picture(state).crop(face)
    assert max(min(colour) for _, colour in plain.getcolors(10_000)) > 200  # A white head.
    for column, row in product(range(1, 4), repeat=2):
        fed = Fed(0, goose(CANADA, column, row, layer=2), "Canada", 1, 0)
        assert picture(replace(state, last=fed)).crop(face) == plain


def test_no_egg_floats_on_the_pond():
    def water(state):
        corner_colours = picture(state).crop((800, 0, 1080, 240)).getcolors(280 * 240)
        return (159, 214, 236) in {colour[:3] for _, colour in corner_colours}

    assert not water(position([goose(SNOW, 8)], eggs={(10, 0): 1}))
    assert water(position([], turn=None))


@pytest.mark.parametrize("turn", [None, 0])
@pytest.mark.parametrize(
    ("places", "winners", "rows"),
    [((3, 1, 2), (1,), [1, 2, 0]), ((3, 1, 1), (1, 2), [1, 2, 0]), ((3, 1, 1), (), [1, 2, 0])],
)
def test_the_final_board_ranks_and_lights_the_seats_as_it_is_told(turn, places, winners, rows):
    """Seat 0 has the best score, and in the game that was stopped it was to play."""
    state = position([goose(SNOW, 0)], player("", SNOW, SNOW), player(), player(), turn=turn)
    image = board.draw_final(GAME.view(state, None), Outcome((3, 0, 0), places, winners))
    gold = ImageColor.getrgb(HONEY)
    for seat, y in zip(rows, (288, 388, 488), strict=True):
        assert image.getpixel((170, y)) == ImageColor.getrgb(SEATS[seat].colour)
        assert (image.getpixel((700, y)) == gold) == (seat in winners)
        assert (image.getpixel((700, 625 + 72 * seat)) == ImageColor.getrgb(LIT)) == (
            seat in winners
        )


def test_a_game_that_stopped_in_mid_play_shows_no_golden_eggs_value():
    def stopped(value):
        state = position([goose(SNOW, 0)], player(golden_eggs=1), won_values=((value,), ()))
        return board.draw_final(GAME.view(state, 0), Outcome((value, 0), (1, 2), (0,)))

    assert stopped(1) == stopped(3)


def runs(image, y, left, right, colours):
    """Which of these colours a line of pixels passes through, in order."""
    named = {ImageColor.getrgb(colour): name for name, colour in colours.items()}
    line = (named.get(image.getpixel((x, y))) for x in range(left, right))
    return [name for name, _ in groupby(line) if name is not None]


@pytest.mark.parametrize("hand", ["", "rrb", "yyrppgb", "yyyrrpgbb"])
def test_a_hand_has_a_stack_for_each_food_in_it(hand):
    image = picture(position([goose(SNOW, 0)], player(hand), player()))
    assert runs(image, 652, 100, 544, FOOD_COLOURS) == list(dict.fromkeys(cards(hand)))


def test_stacks_of_different_heights_differ():
    drawn = [picture(position([goose(SNOW, 0)], player("r" * n), player())) for n in range(1, 5)]
    assert len({image.tobytes() for image in drawn}) == 4


@pytest.mark.parametrize("held", [(), (SNOW,), (CANADA, SNOW, SNOW), (*range(8), *range(8))])
def test_a_row_has_a_tile_for_each_species_held_and_no_other_clear_of_the_eggs(held):
    image = picture(position([goose(SNOW, 0)], player("", *held), player()))
    tints = {kind: plumage.tint for kind, plumage in enumerate(PLUMAGES)}
    assert list(dict.fromkeys(runs(image, 598, 100, 900, tints))) == sorted(set(held))
    assert not runs(image, 598, 900, 1080, tints)


@pytest.mark.parametrize(
    ("hand", "least"), [("", 80), ("rrb", 80), ("yrpgb", 56), ("yyrrppggbb", 36)]
)
def test_many_species_take_the_room_that_the_hand_leaves_and_cover_none_of_it(hand, least):
    image = picture(position([goose(SNOW, 0)], player(hand, *range(6), 0), player()))
    tints = {kind: plumage.tint for kind, plumage in enumerate(PLUMAGES)}
    row = dict.fromkeys(runs(image, 598, 100, 1080, FOOD_COLOURS | tints))
    assert list(row) == [*dict.fromkeys(cards(hand)), *range(6)]
    last = [x for x in range(1080) if image.getpixel((x, 598)) == ImageColor.getrgb(tints[5])]
    assert last[-1] - last[0] >= least


def test_every_covered_goose_shows_its_own_cost():
    state = GAME.setup(5, Options(), "drawn").state
    seen, box = picture(state), state.components
    for shown in state.gaggle.covered:
        species = list(box.species)
        species[shown.species] = replace(species[shown.species], cost=cards("bbbb"))
        changed = picture(replace(state, components=replace(box, species=tuple(species))))
        hidden = cells_under(g for g in state.gaggle.geese if g.layer > shown.layer)
        quarters = product((shown.column, shown.column + 1), (shown.row, shown.row + 1))
        showing = [(x, y) for x, y in quarters if not cell(x, y) & hidden]
        boxes = [(*corner(x + 0.1, y + 0.1), *corner(x + 0.9, y + 0.9)) for x, y in showing]
        assert any(seen.crop(box) != changed.crop(box) for box in boxes)
