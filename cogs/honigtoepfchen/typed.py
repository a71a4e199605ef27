"""Reading a typed flight: a bee, a place that it flies to or from, or both."""

from collections.abc import Sequence

from cogs.honigtoepfchen.spellings import FLIGHT_WORDS, Sense, Word
from cogs.honigtoepfchen.words import flight_label, worded_label
from cogs.kit.face import Reader
from cogs.kit.screen import Play
from cogs.kit.typed import Ambiguous, one_of, tidied
from cogs.kit.vocabulary import Term
from render.honigtoepfchen.labels import colour_name
from rules.contract import Refusal
from rules.honigtoepfchen.components import BEES, Bee
from rules.honigtoepfchen.model import Fly, Meadow, View


def suggest_fly(reader: Reader[View]) -> list[tuple[str, str]]:
    meadow, roll = reader.view.meadow, reader.view.roll
    return [(flight_label(meadow, bee, roll), bee) for bee in BEES] if roll else []


def read_fly(reader: Reader[View], typed: str) -> Play:
    """With only four moves, even a text that means none is answered with their buttons."""
    view = reader.view
    if view.roll is None:
        raise Refusal("This game is over, and the bees are resting.")
    meadow, roll = view.meadow, view.roll
    flights = {bee: (worded_label(meadow, bee, roll), Play((Fly(bee),))) for bee in BEES}

    def interpret(terms: Sequence[Term[Word]]) -> list[tuple[str, Play]]:
        words = [term.meaning for term in terms]
        if bees := [bee for bee in _named(words) or BEES if _fits(meadow, roll, bee, words)]:
            return [flights[bee] for bee in bees]
        raise Refusal("That does not fit a roll of {roll}. Which bee flies?", roll=roll)

    text = tidied(typed)
    try:
        readings = FLIGHT_WORDS.read(
            text, interpret, example=colour_name("blue"), languages=reader.languages
        )
    except Refusal as refusal:
        raise Ambiguous(flights.values(), refusal.phrase) from None
    return one_of(readings)


def _named(words: Sequence[Word]) -> list[Bee]:
    return [bee for bee in BEES if bee in words]


def _is_distance(before: Word | None, after: Word | None) -> bool:
    """As in "5 forward" and "forward 5", but not in "from 5 forward"."""
    return Sense.FORWARD in (before, after) and before not in (Sense.TO, Sense.FROM)


def _fits(meadow: Meadow, roll: int, bee: Bee, words: Sequence[Word]) -> bool:
    """Whether all that the words say is true of this bee's flight."""
    start, end = meadow.place_of(bee), meadow.landing(bee, roll)
    for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
        match word:
            case int() if after is Sense.STEPS or _is_distance(before, after):
                holds = word == roll and before not in (Sense.TO, Sense.FROM, Sense.FILLS)
            case int() if before is Sense.FROM:
                holds = word == start
            case int() if before in (Sense.TO, Sense.FILLS):
                holds = word == end
            case int():
                holds = word in (start, end) or (word == roll and bee in words)
            case Sense.FILLS:
                holds = meadow.fills(bee, roll)
            case Sense.STEPS:
                holds = isinstance(before, int)
            case Sense.FROM:
                holds = isinstance(after, int)
            case Sense.TO:
                holds = isinstance(after, int) or after is Sense.FILLS
            case _:
                holds = True
        if not holds:
            return False
    return True
