import pytest

from rules.alveola.components import components
from rules.alveola.hive import Hive
from rules.alveola.tiles import DIRECTIONS, Laid, Shape, Tile
from tests.rules.alveola.positions import PLAIN, states, terrace

STRAIGHT, BENT, TRIANGLE = Shape
OUTLINES = {
    STRAIGHT: [(1, 0), (0, 0), (-1, 0)],
    BENT: [(1, 0), (0, 0), (-1, 1)],
    TRIANGLE: [(1, 0), (0, 0), (0, 1)],
}


def touching(cell):
    q, r = cell
    return {(q + 1, r), (q, r + 1), (q - 1, r + 1), (q - 1, r), (q, r - 1), (q + 1, r - 1)}


def contents(tile, cells):
    return frozenset(zip(cells, tile.pattern, (tile.icon == n for n in (1, 2, 3)), strict=True))


def brute_force(hive, tile, pieces):
    """The rulings, applied to every rotation on every cell near the hive."""
    height, face = {}, {}
    for laid in hive.tiles:
        height |= dict.fromkeys(laid.cells, laid.level)
        face |= dict(zip(laid.cells, laid.tile.pattern, strict=True))
    middles = {far for cell in height for near in touching(cell) for far in touching(near)}
    raises, proper, snug = set(), set(), set()
    outline = OUTLINES[tile.shape]
    for _ in range(6):
        outline = [(-r, q + r) for q, r in outline]
        for q, r in middles:
            cells = [(q + dq, r + dr) for dq, dr in outline]
            below = {height.get(cell, 0) for cell in cells}
            if below == {0}:
                contacts = [touching(cell) & height.keys() for cell in cells]
                touched = set().union(*contacts)
                if sum(map(bool, contacts)) >= 2 and len(touched) >= 2:
                    low = any(height[cell] == 1 for cell in touched)
                    (proper if low else snug).add(contents(tile, cells))
            elif len(below) == 1 and not set(cells) & set(pieces):
                pairs = zip(cells, tile.pattern, strict=True)
                if all(face[cell] != mine for cell, mine in pairs):
                    raises.add(contents(tile, cells))
    return raises, proper or snug


def assert_agrees(hive, tile, pieces=()):
    found = hive.raises(tile, pieces), hive.enlargements(tile)
    for places, expected in zip(found, brute_force(hive, tile, pieces), strict=True):
        assert len(places) == len(expected)
        assert {contents(tile, tile.cells(*place)) for place in places} == expected


@pytest.mark.parametrize(
    ("players", "counts"),
    [(2, (28, 14, 26, 30, 0, 1)), (3, (32, 16, 30, 36, 1, 3)), (4, (34, 17, 36, 42, 3, 4))],
)
def test_worked_counts_on_the_introductory_layout(players, counts):
    hive, hornets = Hive(components().start_for(players)), [(1, 0), (-2, 1)]
    ground = [(STRAIGHT, "FEE"), (STRAIGHT, "EFE"), (BENT, "FEF"), (TRIANGLE, "FFE")]
    found = [hive.enlargements(Tile(*tile)) for tile in ground]
    found += [hive.raises(Tile(*tile), hornets) for tile in [(BENT, "EFE"), (TRIANGLE, "FEE")]]
    assert tuple(map(len, found)) == counts


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("player", ["random", "greedy"])
def test_placements_match_brute_force_on_played_hives(seed, player):
    for state in states(2 + seed, seed, player, introductory=False)[5::20]:
        for tile in {pile.top for pile in state.board.piles if pile.top}:
            assert_agrees(state.board.hive, tile, state.board.pieces)


@pytest.mark.parametrize("step", [(3, 0), (0, -3), (-3, 3)])
def test_the_table_has_no_edge(step):
    cells = [(step[0] // 3 * n, step[1] // 3 * n) for n in range(156)]
    hive = Hive(tuple(Laid(PLAIN, tuple(cells[n : n + 3]), 1) for n in range(0, 156, 3)))
    assert_agrees(hive, Tile(STRAIGHT, "EFF"))


def test_a_hive_with_no_low_cell_can_still_be_enlarged():
    high, low = Hive((terrace(0, 2),)), Hive((terrace(0, 1),))
    assert high.enlargements(PLAIN) == low.enlargements(PLAIN) != []


def test_an_icon_at_one_end_tells_a_symmetrical_tile_from_its_half_turn():
    hive = Hive(components().start_for(2))
    assert len(hive.enlargements(Tile(STRAIGHT, "EFE", 1))) == 28
    assert len(hive.enlargements(Tile(STRAIGHT, "FEF", 2))) == 14


def assert_as_if_rebuilt(hive, tile):
    rebuilt = Hive(hive.tiles)
    assert [*hive.tops.items()] == [*rebuilt.tops.items()]
    assert hive.enlargements(tile) == rebuilt.enlargements(tile)
    assert hive.raises(tile, ()) == rebuilt.raises(tile, ())


@pytest.mark.parametrize("player", ["random", "greedy"])
def test_a_hive_grown_in_play_is_the_same_as_one_read_back(player):
    for state in states(3, 0, player, introductory=False):
        assert_as_if_rebuilt(state.board.hive, state.board.hive.tiles[-1].tile)


@pytest.mark.parametrize(("q", "r"), DIRECTIONS)
def test_a_hive_can_outgrow_its_frame_in_any_direction(q, r):
    line = [Laid(PLAIN, tuple((q * n, r * n) for n in range(at, at + 3)), 1) for at in (0, 3, 6, 9)]
    first = hive = Hive((line[0],))
    for laid in line[1:]:
        hive = hive.with_tile(laid)
        assert_as_if_rebuilt(hive, PLAIN)
    assert_as_if_rebuilt(first, PLAIN)
