import pytest

from bench.reading_alveola import canonical, fault, key
from rules.alveola.model import Player
from tests.cogs.alveola.tapping import reader_of
from tests.rules.alveola.positions import STINGING, table

STATE = table(Player(3, ((0, 1),)), Player(honey=4), piles=[[STINGING] * 2] * 12)


def test_the_key_takes_answers_in_any_order_and_a_tile_from_either_end():
    truth = key(STATE.board)
    assert [truth[each] for each in ("threatened", "top level", "leader")] == [["Red"], 4, ["Blue"]]
    assert canonical(truth["highest"]) == canonical(["P", "M", "N"])
    assert canonical(truth["tile 1"]) == canonical("straight EEF icon")
    for wrong in ("straight EFE icon", "straight FEE", "bent FEE icon"):
        assert canonical(truth["tile 1"]) != canonical(wrong)


@pytest.mark.parametrize(
    ("bee", "hornets", "is_legal"),
    [
        ("M13", ["M10 N10"], True),
        ("none", ["M10 N10"], True),
        ("N13", ["M10 N10"], False),
        ("M13", [], False),
        ("M13", ["M10 N10", "P11 P12"], False),
    ],
)
def test_a_planned_turn_must_be_whole_and_legal(bee, hornets, is_legal):
    assert (not fault(reader_of(STATE), "1 M13 N13 P14", bee, hornets)) == is_legal
