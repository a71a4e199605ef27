from render.alveola.terraces import numbered
from rules.alveola.hive import Hive
from tests.rules.alveola.positions import STAIRS, terrace


def rows(cells):
    return sorted(r for _q, r in cells)


def test_the_ground_has_no_numeral_a_terrace_one_and_the_heights_one_on_each_cell():
    assert rows(numbered(Hive(STAIRS), ())) == [2, 3, 4, 4, 4]


def test_the_third_level_has_a_numeral_on_each_cell_while_it_is_the_highest():
    assert rows(numbered(Hive(STAIRS[:4]), ())) == [2, 3, 3, 3]


def test_tiles_side_by_side_are_one_terrace_and_those_apart_are_two():
    assert len(numbered(Hive((terrace(0, 2), terrace(1, 2))), ())) == 1
    assert rows(numbered(Hive((terrace(0, 2), terrace(2, 2))), ())) == [0, 2]


def test_a_numeral_makes_way_for_a_piece_but_a_queen_never_hides_her_level():
    assert numbered(Hive(STAIRS[:3]), [(0, 2), (2, 2)]) == {(1, 2)}
    assert (1, 4) in numbered(Hive(STAIRS), [(1, 4)])
