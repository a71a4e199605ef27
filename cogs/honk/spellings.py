"""The words that HONK!'s commands understand."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from cogs.kit.vocabulary import COLOUR_EMOJI, Vocabulary
from locales import _, pgettext
from render.honk.labels import FOOD_EMOJI
from rules.honk.components import FOODS, Cards, Components, Food, in_order
from rules.honk.model import Discard, Take
from rules.honk.naming import COLOURS

ANY_GOOSE = "goose"
"""The word is not treated as filler, or "a goose" would be read as goose A."""


class Named(NamedTuple):
    cards: Cards
    by: str
    """What named the cards: their colour, their picture or their symbol."""


@lru_cache(maxsize=8)
def goose_words(box: Components) -> Vocabulary[int | str]:
    """It knows every species, so a covered one is never mistaken for a free one spelt like it."""

    def spellings() -> Iterator[tuple[int | str | None, str]]:
        # Translators: Words that people type, with commas between them. Give as many as you like.
        yield None, pgettext("typed", "feed, letter")
        yield None, pgettext("typed goose", "take, pick, get")
        yield ANY_GOOSE, pgettext("typed", "goose, bird") + ", 🪿"
        yield from zip(ascii_uppercase, ascii_uppercase, strict=True)
        others = {
            "Barnacle": pgettext("typed", "barnacles"),
            "Canada": pgettext("typed", "canadian"),
            "Greylag": pgettext("typed", "graylag"),
            "Snow": pgettext("typed", "snowy, snowgoose"),
            "Brent": pgettext("typed", "brant"),
            "Emperor": pgettext("typed", "emperors"),
            "Pink-footed": pgettext("typed", "pink foot, pink feet"),
            "Egyptian": pgettext("typed", "egypt"),
        }
        for kind, species in enumerate(box.species):
            yield kind, f"{_(species.name)}, {others.get(species.name, '')}"

    return Vocabulary(spellings)


@lru_cache
def card_words(kind: type[Take | Discard]) -> Vocabulary[Named]:
    def spellings() -> Iterator[tuple[Named | None, str]]:
        yield None, pgettext("typed", "card, cards, food")
        if kind is Take:
            yield None, pgettext("typed", "take, draw, pick, get")
        else:
            yield None, pgettext("typed", "discard, throw away")
        for food, colours, pictures in _food_words():
            yield Named((food,), "colour"), f"{_(COLOURS[food])}, {colours}, {COLOUR_EMOJI[food]}"
            yield Named((food,), "picture"), pictures
            yield Named((food,), "symbol"), FOOD_EMOJI[food]
        for cards in (*product(FOODS), *product(FOODS, FOODS)):
            initials = "".join(_(COLOURS[food])[0] for food in cards)
            yield Named(in_order(cards), "colour"), initials

    return Vocabulary(spellings, counts=True)


def _food_words() -> Iterator[tuple[Food, str, str]]:
    """More names for each food's colour, and those for what its card shows."""
    yield Food.YELLOW, pgettext("typed", "yellows"), pgettext("typed", "corn, maize, corn cob")
    yield (
        Food.RED,
        pgettext("typed", "reds"),
        pgettext("typed", "strawberry, strawberries, berry, berries"),
    )
    yield Food.PURPLE, pgettext("typed", "purples, violet"), pgettext("typed", "grape, grapes")
    yield (
        Food.GREEN,
        pgettext("typed", "greens"),
        pgettext("typed", "sprout, sprouts, seedling, plant, grass, leaf, leaves"),
    )
    yield (
        Food.BLUE,
        pgettext("typed", "blues"),
        pgettext("typed", "water, droplet, droplets, water drop, water droplet"),
    )
