from itertools import combinations, pairwise

import pytest
from PIL import Image, ImageChops, ImageColor

from render.alveola import lessons, panels, pieces
from render.alveola.board import draw, draw_final, lay_out
from render.alveola.comb import ROW, centre, draw_outline, rise
from render.alveola.labels import cell_label, cell_named
from render.alveola.window import Window
from render.kit.canvas import Canvas
from render.kit.encoding import png
from render.kit.palette import HONEY, PAPER, SEATS
from rules.alveola import GAME
from rules.alveola.components import Power
from rules.alveola.hive import Hive
from rules.alveola.legal import hornet_step
from rules.alveola.model import NoBee, Player
from rules.alveola.tiles import DIRECTIONS, Laid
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


def area_of(colour, image):
    areas = {each: area for area, each in image.getcolors(1 << 20)}
    return areas.get(ImageColor.getrgb(colour), 0)


@pytest.mark.parametrize("width", [72, 96, 168])
def test_no_stack_hides_more_than_half_of_the_cell_behind_it(width):
    assert rise(99, width) - rise(1, width) <= width * ROW / 2


def test_each_level_is_drawn_higher_and_paler_than_the_one_below():
    """In grey, and with no numerals."""
    tops, greys = [], []
    for level in (1, 2, 3, 4):
        window = Window(Hive((terrace(0, level),)), (600, 600), 96, (0.75, 0.375))
        window.build()
        x, y = window.at((1, 0))
        tops.append(y)
        greys.append(window.canvas.image.convert("L").getpixel((x - 38, y)))
    assert all(lower - higher >= 9 for lower, higher in pairwise(tops))
    assert all(higher - lower >= 40 for lower, higher in pairwise(greys))


@pytest.mark.parametrize(("cell", "is_marked"), [((0, 1), True), ((0, 2), False)])
def test_a_worker_that_a_hornet_can_reach_is_marked_on_its_cell_and_its_plate(cell, is_marked):
    bare, peopled = (draw(GAME.view(table(p), None)) for p in (Player(), Player(3, (cell,))))
    for box in ((0, 0, 1080, 900), (0, 990, 540, 1111)):
        before, after = (area_of(pieces.HORNET_ORANGE, each.crop(box)) for each in (bare, peopled))
        assert (after > before + 300) == is_marked


@pytest.mark.parametrize("power", [Power.THEFT, Power.HORNET])
def test_an_icon_in_the_hive_shows_only_if_a_hornet_can_be_flown_to_it(power):
    hives = (Hive((*STAIRS[:-1], terrace(4, 4, icon=icon))) for icon in (0, 1))
    plain, marked = (draw(GAME.view(table(hive=h, powers=(power,)), None)) for h in hives)
    assert (plain.tobytes() != marked.tobytes()) == (power is Power.THEFT)


def test_the_hornet_step_shows_the_movers_workers_whole():
    hive = Hive(tuple(terrace(r, 1) for r in range(9)))
    near, far = (table(Player(3, (c,)), hive=hive).board for c in ((0, 2), (0, 8)))
    shown = [area_of(SEATS[0].colour, panels.hornets(b, hornet_step(b))) for b in (near, far)]
    assert shown[1] > 1000 < shown[0]


@pytest.mark.parametrize("player", ["normal", "random"])
def test_pictures_keep_the_familys_size_and_the_whole_hive_is_in_view(player):
    game = states(4, 1, player, teams=True)
    for state in (game[0], game[-4], game[-1]):
        outcome = GAME.outcome(state)
        view = GAME.view(state, None)
        picture = draw_final(view, outcome) if outcome else draw(view)
        assert picture.size == (1080, 1111)
        assert len(png(picture)) <= 150_000
        window = lay_out(state.board)
        for x, y in map(window.at, state.board.hive.tops):
            assert 56 + window.width / 2 <= x <= window.size[0] - window.width / 2
            assert 46 + window.width / 2 <= y <= window.size[1] - window.width * 0.49


def test_whatever_differs_on_the_table_differs_in_grey():
    tables = [
        table(),
        table(hive=Hive((*STAIRS[:-1], terrace(4, 5)))),
        table(hive=Hive((*STAIRS[:-1], terrace(4, 4, "EEF")))),
        table(hive=Hive((*STAIRS[:-1], terrace(4, 4, icon=1)))),
        table(Player(workers=((1, 1),))),
        table(Player(flowers=1)),
        table(hornets=((0, 0), (1, 0))),
        table(hornet_tile=1),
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
    pictures += [panels.seen_pile(board, [PLAIN] * 4), panels.every_pile(board)]
    pictures += [lessons.building(), lessons.bees()]
    assert all(picture.width <= 1080 and picture.height <= 1111 for picture in pictures)
    assert lessons.cover().size == (1080, 700)


def test_a_large_hive_has_its_spots_on_several_pages_and_each_spot_on_one():
    hive = states(4, 1, "random")[-1].board.hive
    shores = panels.shores(hive, hive.border)
    assert len(shores) > 1
    assert sorted(cell for shore in shores for cell in shore) == sorted(hive.border)


def test_the_last_tiles_outline_is_paler_in_grey_than_any_grass_or_low_wax():
    window = Window.fitted(Hive(STAIRS[:1]), (600, 600))
    window.build()
    before = sum(window.canvas.image.convert("L").histogram()[245:])
    window.outline(STAIRS[0].cells, "#808080")
    assert sum(window.canvas.image.convert("L").histogram()[245:]) > before + 30 * window.width


@pytest.mark.parametrize("tall", [True, False])
def test_the_tray_stands_beside_a_tall_hive_and_lies_under_a_wide_one(tall):
    line = [(0, n) if tall else (n, -(n // 2)) for n in range(12)]
    hive = Hive(tuple(Laid(PLAIN, tuple(line[n : n + 3]), 1) for n in range(0, 12, 3)))
    view = GAME.view(table(hive=hive, hornets=(line[0], line[1])), None)
    assert (area_of(PAPER, draw(view).crop((880, 200, 1080, 600))) > 20_000) == tall
    assert panels.places(view.board, PLAIN, hive.tiles, hive.border).height <= 1111


@pytest.mark.parametrize("width", [56, 76, 168])
@pytest.mark.parametrize("joined_at", range(6))
def test_a_coloured_outline_runs_along_each_side_at_which_the_tile_ends(width, joined_at):
    image, joined = Image.new("RGB", (300, 300)), tuple(n == joined_at for n in range(6))
    draw_outline(Canvas(image, shared=False), width, joined, 150, 150, "#ff0000", 6)
    for side in range(6):
        across, down = centre(DIRECTIONS[side], width)
        middle = int(150 + across / 2), int(150 + down / 2)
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
