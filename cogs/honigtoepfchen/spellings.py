"""The words that Honigtöpfchen's command understands."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import TypeAlias

from cogs.kit.vocabulary import COLOUR_EMOJI, Vocabulary
from locales import pgettext
from render.honigtoepfchen.labels import LOOKS, colour_name
from rules.honigtoepfchen.components import BEES, Bee
from rules.honigtoepfchen.model import HIVE, Place


class Sense(Enum):
    """What a number or a place beside it stands for."""

    TO = auto()
    FROM = auto()
    FILLS = auto()
    STEPS = auto()
    FORWARD = auto()


Word: TypeAlias = Bee | Place | Sense


def _spellings() -> Iterator[tuple[Word | None, str]]:
    # Translators: Words that people type, with commas between them. Give as many as you like.
    yield "yellow", pgettext("typed bee", "yellow, y, yellow one, moon")
    yield "green", pgettext("typed bee", "green, g, green one, fir, tree")
    yield "blue", pgettext("typed bee", "blue, b, blue one, drop")
    yield "pink", pgettext("typed bee", "pink, p, pink one, bow")
    for bee in BEES:
        yield bee, f"{colour_name(bee)}, {LOOKS[bee].emoji}, {COLOUR_EMOJI[bee]}"
    yield HIVE, pgettext("typed flight", "hive, beehive, home")
    yield Sense.TO, pgettext("typed flight", "to, onto, land, lands, →, ➡️")
    yield Sense.FROM, pgettext("typed flight", "from")
    yield Sense.FILLS, pgettext("typed flight", "fill, fills, 🍯")
    yield Sense.STEPS, pgettext("typed flight", "step, steps, space, spaces")
    yield Sense.FORWARD, pgettext("typed flight", "forward, forwards, ahead, by")
    yield None, pgettext("typed flight", "take, pick, play, goes, moves, little")
    yield None, pgettext("typed flight", "bee, 🐝, fly, flies, move, with, on, at, flower, pot")


FLIGHT_WORDS: Vocabulary[Word] = Vocabulary(_spellings, number=int, shortest=2)
