"""Reading a typed flight: a bee, a place that it flies to or from, or both."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import TypeAlias

from cogs.honigtoepfchen.describing import worded_label
from cogs.kit.face import Reader
from cogs.kit.screen import Play
from cogs.kit.typed import Ambiguous, one_of, tidied
from cogs.kit.vocabulary import COLOUR_EMOJI, Term, Vocabulary
from locales import pgettext
from render.honigtoepfchen.labels import LOOKS, colour_name
from rules.contract import Refusal
from rules.honigtoepfchen.components import BEES, Bee
from rules.honigtoepfchen.model import HIVE, Fly, Meadow, Place, View


class _Sense(Enum):
    """What a number or a place beside it stands for."""

    TO = auto()
    FROM = auto()
    FILLS = auto()
    STEPS = auto()


_Word: TypeAlias = Bee | Place | _Sense


def _spellings() -> Iterator[tuple[_Word | None, str]]:
    # Translators: Words that people type, with commas between them. Give as many as you like.
    yield "yellow", pgettext("typed bee", "yellow, y, yellow one, moon")
    yield "green", pgettext("typed bee", "green, g, green one, fir, tree")
    yield "blue", pgettext("typed bee", "blue, b, blue one, drop")
    yield "pink", pgettext("typed bee", "pink, p, pink one, bow")
    for bee in BEES:
        yield bee, f"{colour_name(bee)}, {LOOKS[bee].emoji}, {COLOUR_EMOJI[bee]}"
    yield HIVE, pgettext("typed flight", "hive, beehive, home")
    yield _Sense.TO, pgettext("typed flight", "to, onto, land, lands, →, ➡️")
    yield _Sense.FROM, pgettext("typed flight", "from")
    yield _Sense.FILLS, pgettext("typed flight", "fill, fills, 🍯")
    yield _Sense.STEPS, pgettext("typed flight", "step, steps, space, spaces")
    yield None, pgettext("typed flight", "bee, 🐝, fly, flies, move, with, on, at, flower, pot")


_VOCABULARY: Vocabulary[_Word] = Vocabulary(_spellings, number=int, shortest=2)


def read_flight(reader: Reader[View], typed: str) -> Play:
    """With only four moves, even a text that means none is answered with their buttons."""
    view = reader.view
    if view.roll is None:
        raise Refusal("This game is over, and the bees are resting.")
    meadow, roll = view.meadow, view.roll
    flights = {bee: (worded_label(meadow, bee, roll), Play((Fly(bee),))) for bee in BEES}

    def interpret(terms: Sequence[Term[_Word]]) -> list[tuple[str, Play]]:
        words = [term.meaning for term in terms]
        if bees := [bee for bee in _named(words) or BEES if _fits(meadow, roll, bee, words)]:
            return [flights[bee] for bee in bees]
        raise Refusal("That does not fit a roll of {roll}. Which bee flies?", roll=roll)

    text = tidied(typed)
    try:
        readings = _VOCABULARY.read(
            text, interpret, example=colour_name("blue"), languages=reader.languages
        )
    except Refusal as refusal:
        raise Ambiguous(flights.values(), refusal.phrase) from None
    return one_of(readings)


def _named(words: Sequence[_Word]) -> list[Bee]:
    return [bee for bee in BEES if bee in words]


def _fits(meadow: Meadow, roll: int, bee: Bee, words: Sequence[_Word]) -> bool:
    """Whether all that the words say is true of this bee's flight."""
    start, end = meadow.place_of(bee), meadow.landing(bee, roll)
    for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
        match word:
            case int() if after is _Sense.STEPS:
                holds = word == roll and before not in (_Sense.TO, _Sense.FROM, _Sense.FILLS)
            case int() if before is _Sense.FROM:
                holds = word == start
            case int() if before in (_Sense.TO, _Sense.FILLS):
                holds = word == end
            case int():
                holds = word in (start, end) or (word == roll and bee in words)
            case _Sense.FILLS:
                holds = meadow.fills(bee, roll)
            case _Sense.STEPS:
                holds = isinstance(before, int)
            case _Sense.FROM:
                holds = isinstance(after, int)
            case _Sense.TO:
                holds = isinstance(after, int) or after is _Sense.FILLS
            case _:
                holds = True
        if not holds:
            return False
    return True
