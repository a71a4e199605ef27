from collections import Counter

import pytest

from rules.components import BadComponents, components_file, read_components
from rules.honigtoepfchen.components import BEES, Components, Flower, components


def test_the_box_holds_the_house_flowers():
    assert Counter(flower.pots for flower in components().flowers) == {
        **{(bee,): 2 for bee in BEES},
        **{(bee, "wild"): 1 for bee in BEES},
        ("yellow", "green"): 1,
        ("blue", "pink"): 1,
    }


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('["blue", "pink"]', '["blue", "red"]', r"'red'.*flowers, entry 14, pots, entry 2\b"),
        ('["blue", "pink"]', '["blue", "blue"]', r"only one blue bee.*flowers, entry 14\b"),
        ('["blue", "pink"]', "[]", r"one or two pots, not 0.*flowers, entry 14\b"),
        ('["blue", "pink"]', '["blue", "pink", "wild"]', "one or two pots, not 3"),
        ('{ pots = ["blue", "pink"] },', "", "14 flowers, not 13"),
        ("[0, 0, 0, 0,", "[0, 0, 0,", "16 leaves, not 15"),
        ("[0, 0, 0, 0,", "[0, 3, 0, 0,", r"leaves, entry 2\b"),
        ("[0, 0, 0, 0,", "[0, 1, 1, 1,", "two 0s and two 2s"),
        ("ground = 12", "ground = 0", "from 1 to 20, not 0"),
        ("ground = 12", "ground = 13", "add up to only 12"),
        ("ground = 12", "ground = 12\nbees = 5", "unknown field `bees`"),
    ],
)
def test_a_bad_data_file_names_its_fault(tmp_path, old, new, complaint):
    text = components_file("rules.honigtoepfchen").read_text(encoding="utf-8")
    file = tmp_path / "components.toml"
    file.write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(BadComponents, match=complaint):
        read_components(file, Components)


@pytest.mark.parametrize(
    ("pots", "bees", "filled"),
    [
        (("wild",), ["pink"], True),
        (("wild", "wild"), ["pink"], False),
        (("wild", "wild"), ["pink", "blue"], True),
        (("wild", "green"), ["green", "blue"], True),
    ],
)
def test_flowers_that_an_owner_might_enter_work_too(pots, bees, filled):
    assert Flower(pots).filled_by(bees) is filled
