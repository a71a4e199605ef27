"""What the picture and the controls call the same things."""

from typing import NamedTuple

from rules.honigtoepfchen.components import Pot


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
