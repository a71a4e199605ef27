"""What the steps of a turn draw, as it is put on the canvas, over the second half of some games."""

from collections import defaultdict
from functools import cache
from itertools import combinations
from math import dist

import pytest
from msgspec.structs import replace

from render.alveola import panels, pieces, review
from render.alveola.labels import cell_label, cell_named
from render.alveola.window import Window
from render.kit.canvas import SMALLEST_TEXT, Canvas
from rules.alveola import legal
from rules.alveola.components import Power
from rules.alveola.hive import Hive
from rules.alveola.model import Player, Step, Worker
from rules.alveola.tiles import distance
from rules.reasons import Line
from tests.rules.alveola.positions import PLAIN, on_row, states, table, terrace, view_of


class Drawn:
    """For each window that is shown, the box of each piece and sign, and what it was made from."""

    def __init__(self, monkeypatch):
        self.windows, self._boxes, self._made = [], defaultdict(list), {}
        for kind in ("wax_label", "spot_label", "tag", "numeral", "warning", "bee", "hornet"):
            monkeypatch.setattr(pieces, kind, self._noting(kind, getattr(pieces, kind)))
        put, show = Canvas.put, Window.show

        def putting(canvas, sprite, x, y, anchor="centre"):
            if id(sprite) in self._made:
                across, down = sprite.width / 2, sprite.height / 2
                box = x - across, y - down, x + across, y + down
                self._boxes[canvas].append((*self._made[id(sprite)][:2], box))
            put(canvas, sprite, x, y, anchor)

        def showing(window, *args, **kwargs):
            self.windows.append(window)
            show(window, *args, **kwargs)

        monkeypatch.setattr(Canvas, "put", putting)
        monkeypatch.setattr(Window, "show", showing)

    def _noting(self, kind, make):
        def making(*args, **kwargs):
            sprite = make(*args, **kwargs)
            self._made[id(sprite)] = kind, args, sprite
            return sprite

        return making

    def of(self, draw, *args):
        self.windows.clear()
        self._boxes.clear()
        draw(*args)
        return self.windows

    def on(self, window, *kinds):
        return [(args, box) for kind, args, box in self._boxes[window.canvas] if kind in kinds]


@pytest.fixture
def drawn(monkeypatch):
    return Drawn(monkeypatch)


@cache
def boards(step):
    games = ((1, "normal"), (2, "normal"), (3, "greedy"), (4, "greedy"), (7, "random"))
    late = (game[len(game) // 2 :] for game in (states(4, *each) for each in games))
    return [state.board for game in late for state in game if state.board.turn.step is step]


def touch(one, other):
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def middle(box):
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def is_within(box, window):
    return min(box) >= 0 and box[2] <= window.size[0] and box[3] <= window.size[1]


def check_labels(drawn, windows, cells, smallest=SMALLEST_TEXT):
    found = set()
    for window in windows:
        labels = drawn.on(window, "wax_label", "spot_label")
        boxes = [box for _args, box in labels]
        signs = [box for _args, box in drawn.on(window, "tag", "numeral", "warning")]
        assert not any(touch(*pair) for pair in combinations(boxes, 2))
        assert not any(touch(box, sign) for box in boxes for sign in signs)
        for (text, size), box in labels:
            nearest = min(
                {*cells, *window.hive.tops}, key=lambda c: dist(window.at(c), middle(box))
            )
            assert nearest == cell_named(text)
            assert size >= smallest
            assert is_within(box, window)
            found.add(text)
    assert found == set(map(cell_label, cells))


def check_hornet_step(drawn, board, smallest=SMALLEST_TEXT):
    moves = legal.hornet_step(board)
    windows = drawn.of(panels.hornets, board, moves)
    check_labels(drawn, windows, {c for m in moves for c in (m.origin, m.cell)}, smallest)
    for seat, player in enumerate(board.players):
        for worker in player.workers:
            if any(distance(worker, move.cell) <= 1 for move in moves):
                assert any(
                    is_within(box, window) and dist(middle(box), window.at(worker)) < 12
                    for window in windows
                    for (whose, _width), box in drawn.on(window, "bee")
                    if whose == seat
                )
    return windows


def test_a_hornets_steps_have_their_labels_apart_and_show_whole_each_worker_at_stake(drawn):
    assert len(boards(Step.HORNET)) > 30
    for board in boards(Step.HORNET):
        check_hornet_step(drawn, board)


def test_so_do_its_flights(drawn):
    for board in boards(Step.HORNET)[::3]:
        turn = replace(board.turn, step=Step.POWER_HORNET, power=Power.THEFT)
        check_hornet_step(drawn, replace(board, turn=turn), smallest=24)


def test_hornets_that_are_far_apart_get_a_card_each(drawn):
    hive = Hive(tuple(terrace(r, 1 + r % 4) for r in range(16)))
    workers = Player(0, ((1, 0), (1, 4), (1, 11), (0, 15)))
    board = table(workers, hive=hive, hornets=((1, 2), (1, 13))).board
    assert len(check_hornet_step(drawn, board)) == 2


def test_the_spots_have_their_labels_apart_and_no_stack_or_piece_is_before_one(drawn):
    for board in boards(Step.TILE)[::5]:
        for spots in panels.shores(board.hive, board.hive.border):
            [window] = drawn.of(panels.places, board, PLAIN, (), spots)
            check_labels(drawn, [window], spots)
            standing = [box for _args, box in drawn.on(window, "bee", "hornet")]
            assert not any(touch(2 * window.at(spot), box) for spot in spots for box in standing)


def test_labels_shrink_rather_than_touch_where_workers_are_a_long_way_apart(drawn):
    hive, cells = Hive(tuple(terrace(r, 1) for r in range(20))), [(0, 1), (1, 1), (2, 1), (1, 19)]
    board = table(Player(0, ((1, 19),)), hive=hive).board
    check_labels(drawn, drawn.of(panels.labelled, board, cells), cells, smallest=24)


def test_a_review_shows_all_that_each_turn_touches_in_large_cells(drawn):
    hive = Hive(tuple(terrace(r, 1) for r in range(8)))
    view = view_of(table(Player(2, ((0, 7),)), hive=hive))
    far, near = (Line((on_row(1), Worker((0, 1), origin)), ()) for origin in ((0, 7), None))
    for lines in ((far, near), (near, far)):
        windows = drawn.of(review.two_turns, view, *lines)
        assert [window.width for window in windows] == [136, 136]
        window = windows[lines.index(far)]
        assert all(is_within(2 * window.at(cell), window) for cell in ((2, 1), (0, 7)))
