from collections import Counter

import pytest

from rules.components import BadComponents, components_file, read_components
from rules.honeypot.components import Components, Kind, components


def test_the_box_holds_126_cards_and_10_bonus_cards():
    kinds = Counter(card.kind for card in components().cards())
    assert kinds.total() == 126
    assert set(Kind) - set(kinds) == {Kind.RUBIES}
    assert len(components().bonus_cards()) == 10


def test_six_players_can_always_draw_with_five_cards_to_spare():
    assert components().smallest_deck() == 126 - 5


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"berry", count = 16', '"cherry", count = 16', r"'cherry'.*deck, entry 8, kind"),
        ('"berry", count = 16', '"berry", count = -1', r"deck, entry 8, count"),
        ('"berry", count = 16', '"berry", cuont = 16', r"cuont.*deck, entry 8\b"),
        ('"berry", count = 16', '"berry", count = 16, rubies = 9', r"deck, entry 8, rubies"),
        ('"berry", count = 16', '"berry", count = 10', "can need 121 cards, not 120"),
        ('"bees", count = 10', '"bees", count = 10, rubies = 1', r"carry rubies.*deck, entry 23\b"),
        ('"rubies", count = 2, rubies = 2', '"rubies", count = 2', r"one ruby.*bonuses, entry 5\b"),
        ('"spare_key", count = 1', '"shredder", count = 1', "shredder cannot be a bonus"),
        ("count = 2", "count = 0", "need 5 cards, not 2"),
    ],
)
def test_a_bad_data_file_is_refused_by_its_entry(tmp_path, old, new, complaint):
    file = tmp_path / "components.toml"
    text = components_file("rules.honeypot").read_text(encoding="utf-8")
    file.write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(BadComponents, match=complaint):
        read_components(file, Components)
