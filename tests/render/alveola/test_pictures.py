from itertools import combinations
from math import cos, radians, sin

import pytest
from PIL import Image, ImageChops, ImageColor

from render.alveola import lessons, panels, pieces
from render.alveola.board import draw, draw_final
from render.alveola.comb import draw_edge, numeral_size, rise
from render.alveola.labels import cell_label, cell_named
from render.alveola.window import Window, fits_better
from render.kit.canvas import Canvas
from render.kit.encoding import png
from render.kit.palette import HONEY, SAND, SEATS
from rules.alveola import GAME
from rules.alveola.hive import Hive
from rules.alveola.model import NoBee, Player
from rules.alveola.tiles import Laid
from rules.contract import Outcome
from tests.rules.alveola.positions import (
    PLAIN,
    STAIRS,
    STINGING,
    after,
    on_row,
    states,
    table,
    terrace,
)

pytestmark = pytest.mark.usefixtures("true_colour")


def test_labels_are_short_near_the_start_and_never_repeat_within_any_hives_reach():
    assert [cell_label(c) for c in [(0, 0), (1, 0), (2, -1), (-1, 0)]] == [
        "M10",
        "N10",
        "P10",
        "L9",
    ]
    cells = [(q, r) for q in range(-160, 161) for r in range(-160, 161)]
    assert len(set(map(cell_label, cells))) == len(cells)
    assert all(cell_named(cell_label(cell)) == cell for cell in cells[::97])


@pytest.mark.parametrize("width", [76, 100, 168])
def test_no_stack_reaches_the_numeral_behind_it(width):
    lowest_edge = width * 3**0.5 / 4 - (rise(99, width) - rise(1, width))
    assert lowest_edge >= numeral_size(width) * 0.35


@pytest.mark.parametrize("player", ["normal", "random"])
def test_pictures_keep_the_familys_size_and_the_whole_hive_is_in_view(player):
    game = states(4, 1, player, teams=True)
    for state in (game[0], game[-4], game[-1]):
        outcome = GAME.outcome(state)
        view = GAME.view(state, None)
        picture = draw_final(view, outcome) if outcome else draw(view)
        assert picture.size == (1080, 1111)
        assert len(png(picture)) <= 150_000
        hive = state.board.hive
        window = Window.fitted(hive, (1080, 800), hive.border)
        for x, y in map(window.at, [*hive.tops, *hive.border]):
            assert window.width / 2 <= x <= 1080 - window.width / 2
            assert window.width * 0.43 <= y <= 800 - window.width * 0.43


def test_whatever_differs_on_the_table_differs_in_grey():
    tables = [
        table(),
        table(hive=Hive((*STAIRS[:-1], terrace(4, 5)))),
        table(hive=Hive((*STAIRS[:-1], terrace(4, 4, "EEF")))),
        table(hive=Hive((*STAIRS[:-1], terrace(4, 4, icon=1)))),
        table(Player(workers=((1, 1),))),
        table(Player(flowers=1)),
        table(hornets=((0, 0), (1, 0))),
        table(hornet_tile=4),
        table(piles=[[PLAIN] * 4] * 11 + [[PLAIN] * 3]),
        table(piles=[[PLAIN] * 4] * 11 + [[STINGING] * 4]),
    ]
    greys = [draw(GAME.view(state, None)).convert("L") for state in tables]
    assert all(ImageChops.difference(a, b).getbbox() for a, b in combinations(greys, 2))


def test_the_last_turn_is_marked():
    played = after(table(), on_row(2), NoBee()).board
    marked, plain = (Window.fitted(played.hive, (1080, 800)) for _ in range(2))
    marked.show(played)
    plain.show(played, marked=False)
    left, top, right, bottom = ImageChops.difference(
        marked.canvas.image, plain.canvas.image
    ).getbbox()
    assert all(left < x < right and top < y < bottom for x, y in map(marked.at, [(0, 2), (2, 2)]))


def test_the_fullest_panels_and_the_pages_are_no_taller_than_the_board():
    board, laid = table().board, Laid(PLAIN, ((0, 1), (1, 1), (2, 1)), 2)
    pictures = [panels.ways(board, (0, 1), [laid] * count) for count in (2, 9, 18)]
    pictures += [panels.places(board, PLAIN, [laid] * count, board.hive.border) for count in (0, 8)]
    pictures += [panels.seen_pile(board, [PLAIN] * 4), lessons.building(), lessons.bees()]
    assert all(picture.width <= 1080 and picture.height <= 1111 for picture in pictures)
    assert lessons.cover().size == (1080, 700)


def test_a_large_hive_has_its_spots_on_several_pages_and_each_spot_on_one():
    border = states(4, 1, "random")[-1].board.hive.border
    shores = panels.shores(border)
    assert len(shores) > 1
    assert sorted(cell for shore in shores for cell in shore) == sorted(border)


@pytest.mark.parametrize("width", [84, 120])
@pytest.mark.parametrize("way", [(0, 0.875), (0.75, 0.4375), (0.75, -0.4375)])
def test_bees_side_by_side_on_one_level_do_not_overlap(width, way):
    bee, masks = pieces.bee(0, width, 2).image.getchannel(3).point(lambda a: 255 * (a > 127)), []
    for x, y in ((0, 0), way):
        masks.append(Image.new("L", (3 * width, 3 * width)))
        masks[-1].paste(bee, (round(x * width), round((y + 0.5) * width)))
    assert ImageChops.darker(*masks).histogram()[255] <= 5


def test_the_last_tiles_outline_is_paler_in_grey_than_any_grass_or_low_wax():
    window = Window.fitted(Hive(STAIRS[:1]), (600, 600))
    window.build()
    before = sum(window.canvas.image.convert("L").histogram()[245:])
    window.outline(STAIRS[0].cells, "#808080")
    assert sum(window.canvas.image.convert("L").histogram()[245:]) > before + 40 * window.width


@pytest.mark.parametrize("tall", [True, False])
def test_the_ring_stands_beside_a_tall_hive_and_lies_under_a_wide_one(tall):
    line = [(0, n) if tall else (n, -(n // 2)) for n in range(12)]
    hive = Hive(tuple(Laid(PLAIN, tuple(line[n : n + 3]), 1) for n in range(0, 12, 3)))
    assert fits_better(hive, (860, 1134), (1080, 926)) == tall
    view = GAME.view(table(hive=hive, hornets=(line[0], line[1])), None)
    assert (draw(view).getpixel((1074, 500)) == ImageColor.getrgb(SAND)) == tall
    assert panels.places(view.board, PLAIN, hive.tiles, hive.border).height <= 1111


@pytest.mark.parametrize("width", [68, 100, 160])
def test_a_hornet_leaves_the_left_of_its_cell_to_the_numeral(width):
    hornet = pieces.hornet(width).image
    assert hornet.getbbox()[0] - hornet.width / 2 > -0.12 * width


@pytest.mark.parametrize("width", [56, 76, 168])
@pytest.mark.parametrize("joined_at", range(6))
def test_a_coloured_outline_runs_along_each_side_at_which_the_tile_ends(width, joined_at):
    image, joined = Image.new("RGB", (300, 300)), tuple(n == joined_at for n in range(6))
    draw_edge(Canvas(image, shared=False), width, joined, 150, 150, "#ff0000", 6)
    for side in range(6):
        angle, reach = radians(30 + 60 * side), width * 3**0.5 / 4
        middle = int(150 + reach * cos(angle)), int(150 + reach * sin(angle))
        assert image.getpixel(middle) == (0 if joined[side] else 255, 0, 0)


@pytest.mark.parametrize("is_over", [True, False])
@pytest.mark.parametrize(
    ("teams", "places", "winners", "order"),
    [
        (False, (4, 2, 1, 3), (2,), [2, 1, 3, 0]),
        (False, (1, 1, 1, 1), (), [0, 1, 2, 3]),
        (True, (2, 4, 2, 1), (3,), [3, 1, 0, 2]),
    ],
)
def test_the_final_board_ranks_and_lights_the_seats_as_it_is_told(
    is_over, teams, places, winners, order
):
    """Seat 0 has the queen and the best score, and in the game that was stopped it was to play."""
    state = table(Player(queen=(1, 4), honey=9), seats=4, teams=teams)
    view = GAME.view(GAME.end_early(state) if is_over else state, None)
    image, top = draw_final(view, Outcome((0,) * 4, places, winners)), 999 - 42 * teams
    for column, seat in enumerate(order):
        plate = image.crop((14 + 268 * column, top, 262 + 268 * column, top + 56))
        areas = {colour: area for area, colour in plate.getcolors(1 << 16)}
        assert areas.get(ImageColor.getrgb(SEATS[seat].colour), 0) > 300
        assert (ImageColor.getrgb(HONEY) in areas) == (seat in winners)
        assert (255, 210, 60) not in areas, "the queen's crown"
