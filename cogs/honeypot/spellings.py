"""Finds the cards that a person means, among some that are given by their places."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, permutations, product
from typing import NamedTuple, TypeAlias

from cogs.honeypot.words import spelt
from cogs.kit.vocabulary import Term, Vocabulary
from locales import _, listing, pgettext
from render.honeypot import labels
from render.honeypot.labels import index_of, name_of, suit_of
from rules.contract import Refusal
from rules.honeypot.components import BAD_INTEL, GOOD_INTEL, LETTERS, Card, Kind

_Kinds: TypeAlias = frozenset[Kind]
_RUBY: _Kinds = frozenset({Kind.RUBIES})
_MOST_TERMS = 10


class _Named(NamedTuple):
    kinds: _Kinds
    rubies: int | None = None


def cards_meant(
    cards: Mapping[int, Card], count: int, terms: Sequence[Term[_Kinds]]
) -> list[tuple[str, tuple[int, ...]]]:
    """The places of the cards that were named. Of twins, one with no unnamed ruby is preferred."""
    if any(term.text == "a" and not after.apart for term, after in pairwise(terms)):
        return []  # It is the article.
    namings = [named for named in _namings(terms) if len(named) == count]
    if not namings and count == 1:
        raise Refusal("Name one card, such as “{example}”.", example=spelt(*[*cards.values()][:1]))
    if not namings:
        raise Refusal(
            "Name two of your cards with a + between them, such as “{example}”.",
            example=spelt(*[*cards.values()][:2]),
        )
    found = [
        (
            places,
            sum(
                n.rubies is None and cards[p].rubies > 0 for n, p in zip(named, places, strict=True)
            ),
        )
        for named in namings
        for places in permutations(cards, count)
        if all(_fits(n, cards[place]) for n, place in zip(named, places, strict=True))
    ]
    if not found:
        left = listing(dict.fromkeys(map(spelt, cards.values())), "or")
        raise Refusal("That is not among the cards left. Choose from {cards}.", cards=left)

    def kinds(places: Iterable[int]) -> list[Kind]:
        return sorted(cards[place].kind for place in places)

    return [
        ("", tuple(sorted(places)))
        for places, unsaid in found
        if not any(fewer < unsaid and kinds(other) == kinds(places) for other, fewer in found)
    ]


def _fits(named: _Named, card: Card) -> bool:
    return card.kind in named.kinds and named.rubies in (None, card.rubies)


def _namings(terms: Sequence[Term[_Kinds]]) -> Iterator[list[_Named]]:
    """Rubies after a card are on it or, failing that, a card of their own."""
    if not terms:
        yield []
        return
    first, rest, rubies = terms[0], terms[1:], 0
    while rest and not rest[0].apart and rest[0].meaning == _RUBY:
        rubies, rest = rubies + rest[0].count, rest[1:]
    if first.meaning == _RUBY:
        rubies += first.count
        ways = [[_Named(_RUBY, rubies if rubies > 1 else None)]]
    elif rubies:
        ways = [[_Named(first.meaning, rubies)] * first.count]
        ways.append(
            [*[_Named(first.meaning)] * first.count, _Named(_RUBY, rubies if rubies > 1 else None)]
        )
    else:
        # An emoji may go before its card's name.
        if (
            rest
            and not rest[0].apart
            and not first.text[0].isalnum()
            and rest[0].meaning <= first.meaning
        ):
            yield from _namings([replace(rest[0], count=first.count * rest[0].count), *rest[1:]])
            return
        ways = [[_Named(first.meaning)] * first.count]
    for others in _namings(rest) if len(terms) <= _MOST_TERMS else ():
        yield from ([*way, *others] for way in ways)


def _with_noun(adjectives: str, nouns: str) -> str:
    """Each form of an adjective, alone and before each form of its noun."""
    pairs = product(adjectives.split(","), ["", *nouns.split(",")])
    return ", ".join(" ".join(pair).strip() for pair in pairs)


def _spellings() -> Iterator[tuple[_Kinds | None, str]]:
    # Translators: Words that people type, with commas between them. Give as many as you like.
    yield None, pgettext("typed", "card, cards, with")
    yield None, pgettext("typed card", "put, take, pick")
    intel = pgettext("typed", "intel")
    suits = {
        labels.GOOD: _with_noun(pgettext("typed", "good"), intel),
        labels.BAD: _with_noun(pgettext("typed", "bad"), intel),
        labels.DISGUISE: pgettext("typed", "disguises"),
        labels.CODEBOOK: pgettext("typed", "codebooks, book, books, code"),
        labels.BERRY: pgettext("typed", "berries, strawberry, strawberries"),
        labels.HONEYDIPPER: pgettext("typed", "dippers, honeydipper, honeydippers"),
        labels.HONEYCOMB: pgettext("typed", "honeycombs, comb, combs"),
        labels.RUBIES: pgettext("typed", "ruby"),
        labels.BEES: pgettext("typed", "bee"),
        labels.SPARE_KEY: pgettext("typed", "spare keys, key, keys"),
        labels.SHREDDER: pgettext("typed", "shredders, shred"),
    }
    groups = [
        (
            [kind for kind in Kind if suit_of(Card(kind)) is suit],
            f"{_(suit.name)}, {suit.emoji}, {more}",
        )
        for suit, more in suits.items()
    ]
    groups.append(([*GOOD_INTEL, *BAD_INTEL], intel))
    for kinds, names in groups:
        yield frozenset(kinds), names
        for index in filter(str.isalnum, {index_of(Card(kind)) for kind in kinds}):
            these = frozenset(kind for kind in kinds if index_of(Card(kind)) == index)
            marks = [index, f"−{index}", f"-{index}"] if these <= {*BAD_INTEL} else [index]
            yield these, ", ".join(f"{name} {mark}" for name in names.split(",") for mark in marks)
    for kind in LETTERS:
        yield frozenset({kind}), index_of(Card(kind))
    wild = pgettext("typed", "wild, joker, disguise wild")
    yield (
        frozenset({Kind.WILD}),
        f"{name_of(Card(Kind.WILD))}, {wild}, ?, {_(labels.DISGUISE.name)} ?",
    )


CARD_WORDS: Vocabulary[_Kinds] = Vocabulary(_spellings, counts=True)
