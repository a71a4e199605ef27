"""The family's colours, and the colour and symbol of each seat."""

from typing import NamedTuple

from locales import N_

INK = "#33261c"
FADED_INK = "#77654f"
PAPER = "#fffaf0"
CREAM = "#f8ecd0"
SAND = "#e6d3a8"
HONEY = "#f7b928"
AMBER = "#d9830f"
GRASS = "#a9d372"
LEAF = "#4e9447"
SKY = "#bfe3f2"
ALARM = "#d23b2f"


class SeatLook(NamedTuple):
    """A seat's symbol is the same in a picture as its emoji is in a message."""

    name: str
    shape: str
    colour: str
    emoji: str


SEATS = (
    SeatLook(N_("Red"), "circle", "#e0443a", "🔴"),
    SeatLook(N_("Blue"), "square", "#3b8fe0", "🟦"),
    SeatLook(N_("Green"), "clover", "#43a648", "🍀"),
    SeatLook(N_("Purple"), "heart", "#9a5fd0", "💜"),
    SeatLook(N_("Orange"), "diamond", "#f5862a", "🔶"),
    SeatLook(N_("Yellow"), "star", "#ffd23c", "⭐"),
)


def mixed(colour: str, other: str, share: float) -> str:
    """A colour with a `share` of another mixed in. Both are written as #rrggbb."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in pairs).hex()
