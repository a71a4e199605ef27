"""Finds the cards that a person means, among some that are given by their places."""

import re
from collections.abc import Mapping
from contextlib import suppress

from cogs.honeypot.words import spelt
from cogs.kit.text import folded, listed, literal, mended, shorten
from render.honeypot.labels import index_of, name_of, suit_of
from rules.contract import Refusal
from rules.honeypot.components import BAD_INTEL, GOOD_INTEL, LETTERS, Card, Kind
from rules.honeypot.model import Places

_LONGEST = 100
_BETWEEN = re.compile(r"[+,&/;]|\band\b", re.IGNORECASE)
_TWICE = re.compile(r"(?:2 ?[x×]?|two|both|(?:a )?pair of) (.+)|(.+?) ?[x×] ?2", re.IGNORECASE)
_RUBIES = re.compile(r"(?:with)?(?:a|(\d))?rub(?:y|ies)")
_LETTERED = re.compile(r"disguise[a-e]")
_NUMBERS = {"one": "1", "two": "2", "three": "3"}
_WORDS = (
    *("good", "bad", "intel", "goodintel", "badintel", "disguise", "wild", "codebook", "code"),
    *("book", "berry", "berries", "strawberry", "honey", "honeydipper", "dipper", "honeycomb"),
    *("comb", "bees", "spare", "key", "sparekey", "shredder", "ruby", "rubies"),
)
_ALSO = {
    Kind.BEES: ("bee",),
    Kind.BERRY: ("berries", "strawberry"),
    Kind.CODEBOOK: ("book", "code"),
    Kind.HONEYCOMB: ("comb",),
    Kind.SPARE_KEY: ("key",),
    Kind.WILD: ("disguise wild",),
}


def find_pair(cards: Mapping[int, Card], text: str) -> Places:
    text = _tidied(text)
    parts = [part for part in _BETWEEN.split(text) if _key(part)]
    if len(parts) == 2:
        return _find_both(cards, *parts)
    # One card's name, such as "Wild Disguise", must not be cut into two.
    if len(parts) == 1 and not any(_fits(_key(text), Card(kind, 1)) for kind in Kind):
        if twice := _TWICE.fullmatch(text):
            return _find_both(cards, twice[1] or twice[2], twice[1] or twice[2])
        words, readings = text.split(), set()
        for cut in range(1, len(words)):
            with suppress(Refusal):
                readings.add(_find_both(cards, " ".join(words[:cut]), " ".join(words[cut:])))
        if len(readings) == 1:
            return readings.pop()
    example = spelt(*list(cards.values())[:2])
    raise Refusal(f"Name two of your cards with a + between them, such as “{example}”.")


def find_card(cards: Mapping[int, Card], text: str) -> int:
    """Cards are sorted, so a name that says nothing of rubies finds the one with the fewest."""
    text = _tidied(text)
    typed, quote = _key(text), f"“{literal(shorten(text, 30))}”"
    fitting = {place: card for place, card in cards.items() if _fits(typed, card)}
    if len({card.kind for card in fitting.values()}) == 1:
        return min(fitting)
    choices = listed(dict.fromkeys(map(spelt, (fitting or cards).values())), "or")
    if fitting:
        raise Refusal(f"{quote} could be {choices}. Please say which.")
    raise Refusal(f"{quote} is not among the cards left. Choose from {choices}.")


def _find_both(cards: Mapping[int, Card], first: str, second: str) -> Places:
    def in_turn(sooner: str, later: str) -> Places:
        one = find_card(cards, sooner)
        other = find_card({place: card for place, card in cards.items() if place != one}, later)
        return min(one, other), max(one, other)

    # A vague first name may become clear once the second card is out of the way.
    with suppress(Refusal):
        return in_turn(second, first)
    return in_turn(first, second)


def _tidied(text: str) -> str:
    # A suggestion that was edited, rather than chosen, arrives with its points after a colon.
    return text[:_LONGEST].partition(":")[0].strip()


def _names(card: Card) -> set[str]:
    """Some of them, such as "intel", fit several cards."""
    index = index_of(card)
    names = {card.kind, name_of(card), spelt(card), suit_of(card).name, *_ALSO.get(card.kind, ())}
    if card.kind in LETTERS:
        names.add(index)
    if card.kind in (*GOOD_INTEL, *BAD_INTEL):
        names |= {"intel", f"intel {index}", card.kind.removesuffix(index)}
    return {folded(name) for name in names}


def _key(text: str) -> str:
    """Slips are mended word by word, so that no number or letter is ever taken for another."""
    spoken = text.replace("💎", " ruby ").replace("?", " wild ")
    words = [folded(word) for word in re.findall(r"[^\W\d_]+|\d+", spoken)]
    return "".join(_NUMBERS.get(word) or _mended(word) for word in words)


def _mended(word: str) -> str:
    return word if _LETTERED.fullmatch(word) else mended(word, _WORDS)


def _fits(typed: str, card: Card) -> bool:
    rests = (typed.removeprefix(name) for name in _names(card) if typed.startswith(name))
    return any(not rest or _says_rubies(rest, card) for rest in rests)


def _says_rubies(text: str, card: Card) -> bool:
    if text == "ruby" * card.rubies:
        return True
    said = _RUBIES.fullmatch(text)
    return bool(card.rubies and said and said[1] in (None, str(card.rubies)))
