"""The phrases that HONK!'s messages share."""

from collections.abc import Iterable

from cogs.kit.text import counted, listed
from render.honk.labels import FOOD_EMOJI, letter
from rules.honk.components import Cards
from rules.honk.gaggle import Goose
from rules.honk.model import Player, View


def symbols(cards: Cards) -> str:
    return "".join(FOOD_EMOJI[card] for card in cards)


def spelt(cards: Cards) -> str:
    """As in "🍓 red + 💧 blue"."""
    return " + ".join(f"{FOOD_EMOJI[card]} {card}" for card in cards)


def called(view: View, goose: Goose) -> str:
    """A free goose, as in "Canada (B)"."""
    return f"{view.components.species[goose.species].name} ({letter(view.gaggle, goose)})"


def any_of(view: View, geese: Iterable[Goose]) -> str:
    """Free geese, each species once, as in "Canada (A or C) or Snow (B)"."""
    letters: dict[str, list[str]] = {}
    for goose in geese:
        name = view.components.species[goose.species].name
        letters.setdefault(name, []).append(letter(view.gaggle, goose))
    return listed((f"{name} ({listed(own, 'or')})" for name, own in letters.items()), "or")


def haul(eggs: int, golden_eggs: int) -> str:
    return counted(eggs, "egg") + (f" + {golden_eggs} golden" if golden_eggs else "")


def prize(view: View, player: Player, goose: Goose) -> str:
    """What feeding a free goose would bring."""
    return haul(player.collection[goose.species] + 1, len(view.gaggle.eggs_freed_by(goose)))
