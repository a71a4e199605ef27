"""The words that Alveola's commands understand."""

from collections.abc import Iterator
from enum import Enum, auto

from cogs.kit.vocabulary import Vocabulary
from locales import pgettext
from render.alveola.labels import power_name
from rules.alveola.components import Power


class Word(Enum):
    FROM = auto()
    TO = auto()
    NEW = auto()
    MOVE = auto()
    WORKER = auto()
    QUEEN = auto()
    NONE = auto()
    ANY = auto()
    """Such a word narrows nothing down. Typed alone, it asks for the choices."""


def _placing() -> Iterator[tuple[int | None, str]]:
    # Translators: Words that people type, with commas between them. Give as many as you like.
    yield (
        None,
        pgettext("typed", "tile, number, place, put, lay, on, onto, at, to, in, cell, cells, spot"),
    )
    yield None, pgettext("typed tile", "take, pick, play, goes")
    # Translators: Semicolons part the numbers.
    yield from enumerate(pgettext("typed tile", "first; second; third; fourth").split(";"), 1)


def _ends() -> Iterator[tuple[Word | None, str]]:
    yield Word.FROM, pgettext("typed", "from")
    yield Word.TO, pgettext("typed", "to, onto, into")
    yield None, pgettext("typed", "on, at, cell")


def _bees() -> Iterator[tuple[Word | None, str]]:
    yield from _ends()
    yield None, pgettext("typed", "put, place")
    yield Word.ANY, pgettext("typed", "bee") + ", 🐝"
    yield Word.NEW, pgettext("typed", "new, another")
    yield Word.MOVE, pgettext("typed", "move, lift, shift")
    yield Word.WORKER, pgettext("typed", "worker")
    yield Word.QUEEN, pgettext("typed", "queen") + ", 👑"
    yield Word.NONE, pgettext("typed", "no bee, none, no, nothing, skip, pass")


def _hornets() -> Iterator[tuple[Word | None, str]]:
    yield from _ends()
    yield Word.ANY, pgettext("typed", "hornet, wasp, move, send, fly")


def _powers() -> Iterator[tuple[Power | None, str]]:
    yield None, pgettext("typed", "use, buy, power, flower power")
    others = {
        Power.FOURTH: pgettext("typed", "4, 4th, fourth, fourth tile"),
        Power.PREVIOUS: pgettext("typed", "previous, last tile"),
        Power.LOOK: pgettext("typed", "look, search, look for tile"),
        Power.WORKER: pgettext("typed", "worker, recover a worker"),
        Power.HORNET: pgettext("typed", "hornet, move hornet"),
        Power.THEFT: pgettext("typed", "hornet, theft, fly hornet, flight"),
        Power.HONEY: pgettext("typed", "honey, take honey"),
        Power.CHOICE: pgettext("typed", "any, choice, tile of your choice"),
        Power.REPLAY: pgettext("typed", "again, play again, extra turn"),
    }
    for power, spellings in others.items():
        yield power, f"{power_name(power)}, {spellings}"


PLACE_WORDS: Vocabulary[int | str] = Vocabulary(_placing, number=int, cell=str)
BEE_WORDS: Vocabulary[Word | str] = Vocabulary(_bees, cell=str)
HORNET_WORDS: Vocabulary[Word | str] = Vocabulary(_hornets, cell=str)
POWER_WORDS: Vocabulary[Power] = Vocabulary(_powers)
