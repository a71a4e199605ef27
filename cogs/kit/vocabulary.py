"""Reads a typed move: the game says what its words mean, and every word must be accounted for."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from enum import Enum, auto
from itertools import groupby, product
from math import prod
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from cogs.kit.text import shorten
from cogs.kit.typed import UnknownWord, key_of, number_words, spellings_in, tidied, understood
from locales import pgettext, speaking
from rules.contract import Refusal

COLOUR_EMOJI = {
    "red": "🔴, 🟥, ❤️, ♥️",
    "yellow": "🟡, 🟨, 💛",
    "green": "🟢, 🟩, 💚",
    "blue": "🔵, 🟦, 💙",
    "purple": "🟣, 🟪, 💜",
    "pink": "🩷, 💗, 💖",
}
"""Spellings for any game that has colours."""

_M = TypeVar("_M", bound=Hashable)
_T = TypeVar("_T", bound=Hashable)

_MOST_READINGS = 64
_MOST_OF_A_KIND = 9
_TOKEN = re.compile(r"[^\W\d_]+|(?<!\S)[-−]\d+|\d+|\S")
_BACKWARDS = re.compile(r"\b(\d{1,3})([a-z]{1,2})\b(?! *\d+\b)", re.IGNORECASE)
"""As in "8m", but not in "2m 8", which is a number and M8."""
_REMARK = re.compile(r"[:·]")
_JOINING = "+,;/&"
_WITHIN_WORDS = "-‐'’._"
_DECORATION = "`|=<>~^→➡➜➔⇒"


@dataclass(frozen=True)
class Term(Generic[_M]):
    """A word or phrase that means something."""

    meaning: _M
    text: str
    """As it was typed."""
    count: int = 1
    apart: bool = False
    """Whether a comma, a plus or an "and" parts it from the term before."""


class _Mark(Enum):
    FILLER = auto()
    AND = auto()
    TIMES = auto()


@dataclass(frozen=True)
class _Count:
    number: int


class _Token(NamedTuple):
    text: str
    key: str
    attached: bool
    """To the token before, with no space between."""


_Piece: TypeAlias = tuple[Any, str]
"""A game's meaning, a mark or a count, and the text that stood for it."""


class Vocabulary(Generic[_M]):
    """The words of one command. Make it once: it keeps an index for each set of languages.

    `spellings` is called in each language. It gives meanings, each with its words, phrases and
    emoji between commas; None is the meaning of filler. A spelling may have several meanings.
    Slips of the thumb, and beginnings of `shortest` letters or more, need not be listed.

    With `counts`, "2 red" and "red x2" are a term's count. Otherwise `number` gives a number its
    meaning, as `cell` does for a label such as "M14". Without them, these are unknown words.
    """

    def __init__(
        self,
        spellings: Callable[[], Iterable[tuple[_M | None, str]]],
        *,
        counts: bool = False,
        number: Callable[[int], _M] | None = None,
        cell: Callable[[str], _M] | None = None,
        shortest: int = 3,
    ) -> None:
        self._spellings, self._counts, self._cell = spellings, counts, cell
        self._number: Callable[[int], object] | None = _Count if counts else number
        self._shortest = shortest
        self._indexes: dict[tuple[str, ...], _Index] = {}

    def read(
        self,
        typed: str,
        interpret: Callable[[Sequence[Term[_M]]], Iterable[tuple[str, _T]]],
        *,
        example: str,
        languages: Sequence[str] = (),
        shown: Iterable[tuple[str, _T]] = (),
    ) -> list[tuple[str, _T]]:
        """All that the text can mean, each with a label; at least one. See `typed.one_of`.

        `interpret` gets each way to take the words, and gives what that can mean just now, or
        refuses. It must use every term. `shown` are labels of buttons and suggestions: each
        means its own thing, and its remark after ":" or "·" may follow any text.
        """
        text, labels = tidied(typed), [(_plain(label), label, thing) for label, thing in shown]
        plain = _plain(text)
        found = {
            thing: label
            for whole, label, thing in labels
            if plain in (whole, _plain(shorten(label, 100)) if len(label) > 100 else whole)
        }
        if found:
            return [(label, thing) for thing, label in found.items()]
        refusals = []
        text = _without_remark(text, [whole for whole, _label, _thing in labels])
        for terms in self._ways(text, self._index(understood(languages)), example):
            try:
                for label, thing in interpret(terms):
                    found.setdefault(thing, label)
            except Refusal as refusal:
                refusals.append(refusal)
        if not found:
            raise refusals[0] if refusals else _no_move(example)
        return [(label, thing) for thing, label in found.items()]

    def _index(self, languages: tuple[str, ...]) -> "_Index":
        if languages not in self._indexes:
            index = _Index(self._shortest)
            for code in languages:
                with speaking(code):
                    index.numbers |= number_words()
                    for meaning, text in (*_common(self._counts), *self._spellings()):
                        index.learn(_Mark.FILLER if meaning is None else meaning, text)
            self._indexes[languages] = index
        return self._indexes[languages]

    def _ways(self, text: str, index: "_Index", example: str) -> Iterator[list[Term[_M]]]:
        """Those that take most words for filler come first."""
        tokens = index.tokens(_BACKWARDS.sub(r"\2\1", text) if self._cell else text)
        choices: list[list[_Piece]] = []
        while tokens:
            length, meanings = self._cell_at(tokens, index) or self._phrase_at(tokens, index)
            if not meanings:
                raise UnknownWord(_whole_word(tokens), example)
            said = "".join(" " * (not t.attached) + t.text for t in tokens[:length]).strip()
            choices.append([(meaning, said) for meaning in meanings])
            tokens = tokens[length:]
        if prod(map(len, choices)) > _MOST_READINGS:
            raise _no_move(example)
        choices = [pieces for pieces in choices if [m for m, _said in pieces] != [_Mark.FILLER]]
        return filter(None, map(_terms, product(*choices)))

    def _cell_at(self, tokens: list[_Token], index: "_Index") -> tuple[int, list[Any]] | None:
        if not self._cell or len(tokens) < 2:
            return None
        column, row = tokens[:2]
        is_column = len(column.key) == 1 or row.attached or column.key not in index.meanings
        if is_column and re.fullmatch(r"[a-z]{1,2} [0-9]{1,3}", f"{column.key} {row.key}"):
            return 2, [self._cell(f"{column.key.upper()}{int(row.key)}")]
        return None

    def _phrase_at(self, tokens: list[_Token], index: "_Index") -> tuple[int, list[Any]]:
        length, meanings = index.longest(tokens)
        key = tokens[0].key
        number = int(key) if re.fullmatch(r"[0-9]{1,3}", key) else index.numbers.get(key)
        if self._number and number is not None and length <= 1:
            meanings = [self._number(number), *(m for m in meanings if m is not _Mark.FILLER)]
        elif not meanings and _is_punctuation(key):
            meanings = [_Mark.AND if key in _JOINING else _Mark.FILLER]
        elif _Mark.FILLER in meanings and len(meanings) > 1:
            # An article needs a word after it: "a brent" may have one, but "Brent (A)" has not.
            others = [m for m in meanings if m is not _Mark.FILLER]
            leads = tokens[length:] and not _is_punctuation(tokens[length].key)
            leads = leads and index.meanings.get(tokens[length].key) != [_Mark.AND]
            meanings = [_Mark.FILLER, *others] if leads else others
            if leads and tokens[length].attached and tokens[length].text.isalpha():
                meanings = [_Mark.FILLER]  # The "j" of "j’avance" is not "jaune".
        return max(length, 1), meanings


@dataclass
class _Index:
    """A phrase is kept as its words' keys run together, so spaces and hyphens do not matter."""

    shortest: int
    numbers: dict[str, int] = field(default_factory=dict)
    meanings: dict[str, list[Any]] = field(default_factory=dict)
    openings: dict[str, list[Any]] = field(default_factory=dict)
    """The meanings of the phrases that begin with these whole words."""
    beginnings: set[str] = field(default_factory=set)
    words: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """Those that may be cut short or mistyped, by their first letter."""

    def learn(self, meaning: object, text: str) -> None:
        for spelling in spellings_in(text):
            keys = [token.key for token in self.tokens(spelling)]
            keys = [key for key in keys if key == "?" or not _is_punctuation(key)] or keys
            whole = "".join(keys)
            _add(self.meanings, whole, meaning)
            self.beginnings.update(whole[:end] for end in range(1, len(whole) + 1))
            if not isinstance(meaning, _Mark | _Count):
                for end in range(1, len(keys)):
                    _add(self.openings, "".join(keys[:end]), meaning)
                # No letter or number that ends a name is ever taken for another.
                for word in (*keys, "".join(key for key in keys if len(key) > 1)):
                    if word.isalpha():
                        self.words[word[0]].add(word)

    def tokens(self, text: str) -> list[_Token]:
        text = text.replace("×", "x").replace("✖", "x")
        return [
            _Token(m[0], _key(m[0]), m.start() > 0 and text[m.start() - 1] != " ")
            for m in _TOKEN.finditer(text)
            if not (m[0] in _WITHIN_WORDS and text[m.start() - 1 : m.start()].isalpha())
        ]

    def longest(self, tokens: list[_Token]) -> tuple[int, list[Any]]:
        """How many of the tokens make the longest phrase, and what that can mean."""
        best: tuple[int, list[Any]] = 0, []
        so_far = [""]
        for length, token in enumerate(tokens, 1):
            keys = self._meant_by(token.key)
            so_far = [s + key for s in so_far for key in keys if s + key in self.beginnings]
            if not so_far:
                break
            meanings = [m for s in so_far for m in self.meanings.get(s, ())] or [
                m for s in so_far if len(s) >= self.shortest for m in self.openings.get(s, ())
            ]
            if meanings:
                best = length, list(dict.fromkeys(meanings))
        return best

    def _meant_by(self, key: str) -> list[str]:
        """The word itself, and if that is unknown, those that it is short or a slip for."""
        if key in self.numbers:
            return [key, str(self.numbers[key])]
        words = self.words.get(key[0], set())
        if key in self.meanings or key in words:
            return [key]
        longer = [word for word in words if len(key) >= self.shortest and word.startswith(key)]
        return [key, *sorted(longer or _slips(key, words))]


def _common(counts: bool) -> Iterator[tuple[object, str]]:
    # Translators: Words that people type, with commas between them. Give as many as you like.
    yield _Mark.FILLER, pgettext("typed", "a, an, the, one, my, of, please, pls")
    yield (
        _Mark.FILLER,
        pgettext("typed", "I, I'll, I will, I'd like, I want, I want to, let's, now"),
    )
    yield _Mark.FILLER, pgettext("typed", "I'd like to, choose, go with, go for, thanks")
    yield _Mark.AND, pgettext("typed", "and, plus")
    if counts:
        yield _Mark.TIMES, pgettext("typed", "x, times")
        yield _Count(1), pgettext("typed", "once")
        yield _Count(2), pgettext("typed", "both, pair, twice, double")


def _slips(key: str, words: Iterable[str]) -> list[str]:
    """A short word is too near to others to be mended, unless its letters are all there."""
    near = [word for word in words if abs(len(word) - len(key)) <= 2 and len(word) >= 3]
    letters, undoubled = sorted(key), "".join(letter for letter, _run in groupby(key))
    jumbled = [word for word in near if sorted(word) == letters or word == undoubled]
    return jumbled or get_close_matches(key, [word for word in near if len(word) > 3], 2, 0.8)


def _terms(pieces: Iterable[_Piece]) -> list[Term[Any]]:
    """None, if a count belongs to nothing. It goes before its term, or after: "red x2"."""
    terms: list[Term[Any]] = []
    count: int | None = None
    apart = times = may_count = False
    for meaning, text in (*pieces, (_Mark.AND, "")):
        if isinstance(meaning, _Count):
            if count is not None or not 1 <= meaning.number <= _MOST_OF_A_KIND:
                return []
            count = meaning.number
        if count is not None and may_count and (times or meaning is _Mark.AND):
            terms[-1], count, may_count = replace(terms[-1], count=count), None, False
        times = meaning is _Mark.TIMES and count is None
        if meaning is _Mark.AND:
            if count is not None:
                return []
            apart, may_count = bool(terms), False
        elif not isinstance(meaning, _Mark | _Count):
            terms.append(Term(meaning, text, count or 1, apart))
            count, apart, may_count = None, False, count is None
    return terms


def _without_remark(text: str, labels: Sequence[str]) -> str:
    for mark in _REMARK.finditer(text):
        remark = _plain(text[mark.start() :])
        if any(label.endswith(remark) for label in labels):
            return text[: mark.start()]
    return text


def _plain(label: str) -> str:
    return "".join(unicodedata.normalize("NFKC", label).replace("\ufe0f", "").casefold().split())


def _key(text: str) -> str:
    return text if text[0] in "-−" else key_of(text)


def _whole_word(tokens: list[_Token]) -> str:
    """The first token, with the letters and digits that are attached to it."""
    word = tokens[0].text
    for token in tokens[1:]:
        if not (token.attached and token.text.isalnum()):
            break
        word += token.text
    return word


def _is_punctuation(key: str) -> bool:
    return len(key) == 1 and (unicodedata.category(key)[0] == "P" or key in _JOINING + _DECORATION)


def _add(table: dict[str, list[Any]], key: str, meaning: object) -> None:
    if meaning not in table.setdefault(key, []):
        table[key].append(meaning)


def _no_move(example: str) -> Refusal:
    return Refusal("I cannot make a move of that. Try something like `{example}`.", example=example)
