"""Reading a typed move, such as "2 from B"."""

from collections.abc import Iterator, Sequence

from cogs.kit.face import Reader
from cogs.kit.screen import Play
from cogs.kit.typed import one_of
from cogs.kit.vocabulary import Term, Vocabulary
from cogs.nim.face import label
from locales import pgettext
from render.nim.board import LETTERS
from rules.contract import Refusal
from rules.nim.model import View, takes


def _spellings() -> Iterator[tuple[str | int | None, str]]:
    yield from ((letter, letter) for letter in LETTERS)
    yield None, pgettext("typed stones", "take, stone, stones, from, heap")


_VOCABULARY: Vocabulary[str | int] = Vocabulary(_spellings, number=int)


def suggestions(reader: Reader[View]) -> list[tuple[str, str]]:
    offered = takes(reader.view.state.heaps)
    return [(label(take), f"{take.count} {LETTERS[take.heap]}") for take in offered]


def read_take(reader: Reader[View], typed: str) -> Play:
    """A heap or a number alone is asked about."""

    def interpret(terms: Sequence[Term[str | int]]) -> list[tuple[str, Play]]:
        said = {term.meaning for term in terms}
        offered = takes(reader.view.state.heaps)
        if fitting := [take for take in offered if said <= {take.count, LETTERS[take.heap]}]:
            return [(label(take), Play((take,))) for take in fitting]
        raise Refusal("Take one to three stones, from one heap that has them.")

    return one_of(_VOCABULARY.read(typed, interpret, example="2 B", languages=reader.languages))
