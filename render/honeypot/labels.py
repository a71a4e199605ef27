"""The names and symbols that pictures share with controls."""

from typing import NamedTuple

from locales import N_, _
from rules.honeypot.components import Card, Kind

DEPTH_NAMES = (N_("Top"), N_("Middle"), N_("Bottom"))
RUBY, TOKEN = "💎", "🐾"


class Suit(NamedTuple):
    """What the cards of one set have in common."""

    name: str
    emoji: str
    art: str
    tint: str


GOOD = Suit(N_("Good Intel"), "🔍", "good", "#c5e8b0")
BAD = Suit(N_("Bad Intel"), "💣", "bad", "#f7a898")
DISGUISE = Suit(N_("Disguise"), "🥸", "disguise", "#dcc6f2")
CODEBOOK = Suit(N_("Codebook"), "📘", "codebook", "#bfe3f2")
BERRY = Suit(N_("Berry"), "🍓", "berry", "#fdd9e2")
HONEYDIPPER = Suit(N_("Dipper"), "🥄", "honeydipper", "#b9e8dc")
HONEYCOMB = Suit(N_("Honeycomb"), "🍯", "honeycomb", "#fdeaa8")
RUBIES = Suit(N_("Rubies"), RUBY, "ruby", "#f3e3e6")
BEES = Suit(N_("Bees!"), "🐝", "bees", "#e2603f")
SPARE_KEY = Suit(N_("Spare key"), "🔑", "spare_key", "#58b5ae")
SHREDDER = Suit(N_("Shredder"), "✂️", "shredder", "#c9d1d8")

_FACES = {
    Kind.GOOD_1: (GOOD, "1"),
    Kind.GOOD_2: (GOOD, "2"),
    Kind.GOOD_3: (GOOD, "3"),
    Kind.BAD_1: (BAD, "1"),
    Kind.BAD_2: (BAD, "2"),
    Kind.BAD_3: (BAD, "3"),
    Kind.DISGUISE_A: (DISGUISE, "A"),
    Kind.DISGUISE_B: (DISGUISE, "B"),
    Kind.DISGUISE_C: (DISGUISE, "C"),
    Kind.DISGUISE_D: (DISGUISE, "D"),
    Kind.DISGUISE_E: (DISGUISE, "E"),
    Kind.WILD: (DISGUISE, "?"),
    Kind.CODEBOOK: (CODEBOOK, ""),
    Kind.BERRY: (BERRY, ""),
    Kind.HONEYDIPPER: (HONEYDIPPER, ""),
    Kind.HONEYCOMB: (HONEYCOMB, ""),
    Kind.RUBIES: (RUBIES, ""),
    Kind.BEES: (BEES, ""),
    Kind.SPARE_KEY: (SPARE_KEY, ""),
    Kind.SHREDDER: (SHREDDER, ""),
}


def suit_of(card: Card) -> Suit:
    return _FACES[card.kind][0]


def index_of(card: Card) -> str:
    """The number or letter in a card's corner, if it has one."""
    return _FACES[card.kind][1]


def name_of(card: Card) -> str:
    if card.kind is Kind.WILD:
        return _("Wild Disguise")
    return f"{_(suit_of(card).name)} {index_of(card)}".strip()
