"""What people type into commands: suggesting it, and reading it."""

import re

from cogs.honk import choices
from cogs.honk.words import any_of, called
from cogs.kit.text import folded, listed, mended, shorten
from render.honk.labels import FOOD_EMOJI, letter
from rules.contract import Refusal
from rules.honk.components import FOODS, Cards, Food, in_order
from rules.honk.gaggle import Goose
from rules.honk.model import Discard, Feed, Move, View

_PICTURED_AS = {
    Food.YELLOW: ("corn", "maize"),
    Food.RED: ("strawberry", "strawberries", "berry", "berries"),
    Food.PURPLE: ("grapes",),
    Food.GREEN: ("sprout", "seedling", "grass", "leaf", "leaves"),
    Food.BLUE: ("water", "droplet"),
}
_NUMBERS = {"1": 1, "one": 1, "a": 1, "2": 2, "two": 2}
_FILLERS = {"and", "card", "cards", "food", "x"}


def suggestions(view: View, kind: type[Move]) -> list[tuple[str, str]]:
    """A label and a value for each legal move of one kind. Either reads back as that move."""
    if view.seat is None or view.seat != view.turn:
        return []
    player = view.players[view.seat]
    if bool(player.excess) != (kind is Discard):
        return []
    if kind is Feed:
        return [(feed.label, _gist(feed.label)) for feed in choices.feeds(view, player)]
    listed_by = choices.discards if kind is Discard else choices.takes
    return [(f"{c.label}: {c.description}", c.label) for c in listed_by(view, player)]


def read_goose(view: View, typed: str) -> Feed:
    """A free goose by its letter, its species or both, as in "b", "canada" and "Canada (B)"."""
    whole, species = _plain(_gist(typed)), view.components.species
    geese = [
        goose
        for goose in view.gaggle.free
        if whole in (_plain(called(view, goose)), _plain(species[goose.species].name))
    ]
    geese = geese or _geese_like(view, _gist(typed))
    if len(geese) > 1:
        raise Refusal(f"Which one: {any_of(view, geese)}? Give its letter.")
    if not geese:
        free = listed(called(view, goose) for goose in view.gaggle.free)
        raise Refusal(f"That is not a free goose. Free now: {free or 'none'}.")
    return Feed(geese[0].column, geese[0].row)


def read_cards(typed: str) -> Cards:
    """Cards by colour, initial, symbol or picture, as in "red blue", "rb" and "2 corn"."""
    typed = _gist(typed)
    for food, emoji in FOOD_EMOJI.items():
        # A menu's label gives a symbol and then its colour, for one card.
        typed = re.sub(rf"{emoji}(\s*{food})?", f" {food} ", typed, flags=re.IGNORECASE)
    cards: list[Food] = []
    count = 1
    for word in map(folded, re.findall(r"\d+|[^\W\d_]+", typed)):
        if word in _NUMBERS:
            count = _NUMBERS[word]
        elif word not in _FILLERS:
            cards += _foods(word) * count
            count = 1
    if not cards or count != 1:
        raise _unreadable()
    return in_order(cards)


def _gist(typed: str) -> str:
    """Without the explanation that a suggestion's label ends in, should that be pasted back."""
    return typed.partition(":")[0]


def _plain(name: str) -> str:
    return folded(name).replace("gray", "grey")


def _geese_like(view: View, typed: str) -> list[Goose]:
    words = [folded(word) for word in re.findall(r"\w+(?:['’]\w+)?", typed)]
    words = [word for word in words if word not in {"goose", "the"}]
    letters = {word.upper() for word in words if len(word) == 1}
    name = _plain("".join(word for word in words if len(word) > 1))
    # Among all species, so that a covered one is never taken for a free one that is spelt like it.
    names = [_plain(species.name) for species in view.components.species]
    if not any(known.startswith(name) for known in names):
        name = mended(name, names)
    return [
        goose
        for goose in view.gaggle.free
        if words
        and letters <= {letter(view.gaggle, goose)}
        and names[goose.species].startswith(name)
    ]


def _foods(word: str) -> list[Food]:
    initials = {food[0]: food for food in FOODS}
    if len(word) <= 2 and set(word) <= set(initials):
        return [initials[initial] for initial in word]
    known = {name: food for food in FOODS for name in (food, *_PICTURED_AS[food])}
    for spelling in (word, mended(word, known)):
        for name, food in known.items():
            if name.startswith(spelling):
                return [food]
    raise _unreadable(f"I cannot read “{shorten(word, 20)}”. ")


def _unreadable(cause: str = "") -> Refusal:
    return Refusal(
        f"{cause}Name one or two cards, as in `red blue`. The colours are {listed(FOODS)}."
    )
