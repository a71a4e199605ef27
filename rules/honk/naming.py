"""Food cards in words, for refusals and for all else that names them."""

from collections import Counter

from rules.honk.components import Cards, Food
from rules.phrase import Phrase

COLOURS = {
    Food.YELLOW: Phrase("yellow"),
    Food.RED: Phrase("red"),
    Food.PURPLE: Phrase("purple"),
    Food.GREEN: Phrase("green"),
    Food.BLUE: Phrase("blue"),
}


def by_colour(cards: Cards) -> Phrase:
    """One card or more, as in "2 red + 1 blue"."""
    *most, phrase = (_so_many(food, count) for food, count in Counter(cards).items())
    for earlier in reversed(most):
        phrase = Phrase("{cards} + {more}", cards=earlier, more=phrase)
    return phrase


def _so_many(food: Food, count: int) -> Phrase:
    match food:
        case Food.YELLOW:
            return Phrase.plural("{count} yellow", "{count} yellow", count)
        case Food.RED:
            return Phrase.plural("{count} red", "{count} red", count)
        case Food.PURPLE:
            return Phrase.plural("{count} purple", "{count} purple", count)
        case Food.GREEN:
            return Phrase.plural("{count} green", "{count} green", count)
        case Food.BLUE:
            return Phrase.plural("{count} blue", "{count} blue", count)
