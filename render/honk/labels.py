"""The labels and symbols that pictures share with controls."""

from string import ascii_uppercase

from rules.honk.components import Food
from rules.honk.gaggle import Gaggle, Goose

FOOD_EMOJI = {
    Food.YELLOW: "🌽",
    Food.RED: "🍓",
    Food.PURPLE: "🍇",
    Food.GREEN: "🌱",
    Food.BLUE: "💧",
}


def letter(gaggle: Gaggle, goose: Goose) -> str:
    """Free geese are lettered in reading order, afresh whenever one is fed."""
    return ascii_uppercase[gaggle.free.index(goose)]
