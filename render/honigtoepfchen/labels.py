"""What the picture and the words call the same things."""

from typing import NamedTuple

from locales import _, pgettext
from rules.honigtoepfchen.components import Bee, Pot
from rules.honigtoepfchen.model import HIVE, Difficulty, Place


class Look(NamedTuple):
    """Each colour has a sign too: drawn on its bee and its pots, and an emoji on its button."""

    sign: str
    emoji: str
    colour: str
    petals: str


LOOKS: dict[Pot, Look] = {
    "yellow": Look("moon", "🌙", "#ffd21f", "#ffe566"),
    "green": Look("fir", "🌲", "#1fa565", "#45c48b"),
    "blue": Look("drop", "💧", "#3d93ee", "#7dbcf7"),
    "pink": Look("bow", "🎀", "#f768ae", "#fba0cb"),
    "wild": Look("?", "❔", "#ffffff", "#ffffff"),
}


def colour_name(colour: Pot) -> str:
    return {
        "yellow": pgettext("bee or pot", "yellow"),
        "green": pgettext("bee or pot", "green"),
        "blue": pgettext("bee or pot", "blue"),
        "pink": pgettext("bee or pot", "pink"),
        "wild": pgettext("bee or pot", "wild"),
    }[colour]


def bee_name(bee: Bee) -> str:
    return {
        # Translators: {bee} is a subject or a direct object, and never begins a sentence.
        "yellow": _("the yellow bee"),
        "green": _("the green bee"),
        "blue": _("the blue bee"),
        "pink": _("the pink bee"),
    }[bee]


def place_name(place: Place) -> str:
    # Translators: {place} is always what a bee is on, or lands on.
    return _("the hive") if place == HIVE else _("flower {flower}", flower=place)


def difficulty_name(difficulty: Difficulty) -> str:
    return {
        Difficulty.CHILDREN: pgettext("difficulty", "Children"),
        Difficulty.EASIEST: pgettext("difficulty", "Easiest"),
        Difficulty.EASIER: pgettext("difficulty", "Easier"),
        Difficulty.STANDARD: pgettext("difficulty", "Standard"),
        Difficulty.HARDER: pgettext("difficulty", "Harder"),
        Difficulty.HARDEST: pgettext("difficulty", "Hardest"),
    }[difficulty]
