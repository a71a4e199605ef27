"""Small helpers for words, and the one place where a person's name is made harmless."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from locales import locale, pgettext
from render.kit.palette import SEATS
from rules.contract import Seat

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def one_line(text: str) -> str:
    """Without line breaks, or the marks that would reverse the words that follow."""
    kept = (c for c in text if unicodedata.bidirectional(c) not in _DIRECTION_CONTROLS)
    return " ".join("".join(kept).split())


def literal(text: str) -> str:
    """A user's text, such that Discord finds no markdown, link or mention in it."""
    return _PUNCTUATION.sub(r"\\\g<0>", one_line(text)).replace("@", "@\u200b")


def quoted(lines: Iterable[str]) -> str:
    """A block quote. Its last line break, doubled by the next, keeps what follows out of it."""
    return "".join(f"> {line}\n" for line in lines)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def ordinal(place: int) -> str:
    """As in "2nd". The contexts are the CLDR's kinds of ordinal, which not every language has."""
    match locale().ordinal_form(place):
        case "one":
            return pgettext("ordinal: one", "{place}st", place=place)
        case "two":
            return pgettext("ordinal: two", "{place}nd", place=place)
        case "few":
            return pgettext("ordinal: few", "{place}rd", place=place)
    return pgettext("ordinal: other", "{place}th", place=place)


def folded(text: str) -> str:
    """Letters and digits alone, without case or accents: for matching what people type."""
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum())


@lru_cache(maxsize=64)
def _in_bold(seat: Seat, name: str) -> str:
    return f"{SEATS[seat].emoji} **{literal(name)}**"


class Names:
    """What the players are called, each with the symbol that their seat has in pictures."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names

    def __getitem__(self, seat: Seat) -> str:
        """For a message's text."""
        return _in_bold(seat, self._names[seat])

    def plain(self, seat: Seat) -> str:
        """For a control's label, where Discord reads no markdown."""
        return f"{SEATS[seat].emoji} {self.bare(seat)}"

    def bare(self, seat: Seat) -> str:
        """For an alt text, which is read aloud."""
        return shorten(one_line(self._names[seat]), 20)
