"""What holds for all that people type: it is understood whole, asked about, or refused."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, TypeVar

from discord import app_commands

from cogs.kit.screen import MOST_CHOICES, Action, Button, Route, Screen
from cogs.kit.text import folded, literal, shorten
from locales import ENGLISH, _, language, pgettext, speaking
from rules.contract import Refusal
from rules.phrase import Phrase

LONGEST = 200
"""Twice the longest suggestion, which may be pasted back."""
Typed: TypeAlias = app_commands.Range[str, None, LONGEST]
"""The type of every text option, so that Discord itself stops a longer text."""

_T = TypeVar("_T")
_Does = TypeVar("_Does", bound=Action | Route)
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "ı": "i"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_INVISIBLE = re.compile(
    "[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\u20e3\ufe0e\ufe0f\ufeff\U0001f3fb-\U0001f3ff]"
)


class Ambiguous(Refusal):
    """A text has several readings, each a label and what its button does."""

    def __init__(
        self, readings: Iterable[tuple[str, Action | Route]], question: Phrase | None = None
    ) -> None:
        super().__init__(question or Phrase("Which do you mean?"))
        self.readings = list(readings)

    def screen(self) -> Screen:
        lines = [_(self.phrase)]
        if len(self.readings) > MOST_CHOICES:
            lines.append(_("If it is none of these, type a little more."))
        buttons = [Button(label, does) for label, does in self.readings[:MOST_CHOICES]]
        return Screen("\n".join(lines), controls=[buttons])


class UnknownWord(Refusal):
    def __init__(self, word: str, example: str) -> None:
        text = Phrase(
            "I do not understand “{word}”. Try something like `{example}`.",
            word=literal(shorten(word, 30)),
            example=example,
        )
        super().__init__(text)
        self.word = word


def one_of(readings: Iterable[tuple[str, _Does]], question: Phrase | None = None) -> _Does:
    """What the readings all do; or, if they differ, a question. There must be at least one."""
    labels: dict[_Does, str] = {}
    for label, does in readings:
        labels.setdefault(does, label)
    if len(labels) > 1:
        raise Ambiguous(((label, does) for does, label in labels.items()), question)
    [only] = labels
    return only


def tidied(typed: str) -> str:
    """Within the limit, and without the variants and invisible marks that keyboards add."""
    # One character may stand for many, so the limit holds before and after.
    if len(typed) > LONGEST or len(text := unicodedata.normalize("NFKC", typed)) > 2 * LONGEST:
        raise Refusal("That is too long: I read up to {most} characters.", most=LONGEST)
    return " ".join(_INVISIBLE.sub("", text).split())


def understood(languages: Sequence[str] = ()) -> tuple[str, ...]:
    """The languages to read in: these, the one being spoken, and always English."""
    return tuple(sorted({ENGLISH, language(), *languages}))


def in_each_language(languages: Sequence[str], labels: Callable[[], Iterable[_T]]) -> list[_T]:
    """Our labels in every language that is understood, since any of them may be pasted back."""
    found: list[_T] = []
    for code in understood(languages):
        with speaking(code):
            found += labels()
    return found


def key_of(word: str) -> str:
    """What a word is looked up by. An emoji or a sign is its own key."""
    return folded(word).translate(_LIGATURES) or word


def spellings_in(text: str) -> list[str]:
    """The items of a list with commas, and each again as typed on a keyboard without umlauts."""
    items = [item.strip() for item in _INVISIBLE.sub("", text).lower().split(",")]
    return [*dict.fromkeys(s for item in items if item for s in (item, item.translate(_UMLAUTS)))]


def number_words() -> dict[str, int]:
    """By their keys, in the language being spoken."""
    # Translators: Words that people type. Give any number of spellings, with commas between
    # them. Here, semicolons part the numbers from 1 to 12.
    words = pgettext(
        "typed", "one; two; three; four; five; six; seven; eight; nine; ten; eleven; twelve"
    )
    return {
        key_of(word): number
        for number, spellings in enumerate(words.split(";"), 1)
        for word in spellings_in(spellings)
    }
