"""Cards as people type them in a slash command, and the suggestions that they are given."""

import re
from collections.abc import Collection, Sequence

from cogs.honeypot import folder
from cogs.honeypot.words import spelt
from cogs.kit.text import folded, listed
from render.honeypot.labels import index_of, name_of, signed
from rules.contract import Refusal
from rules.honeypot import scoring
from rules.honeypot.arranging import pair_at, seal_of
from rules.honeypot.components import HAND, LETTERS, Card, Kind
from rules.honeypot.model import Phase, Places, Seal, Shred, View

_BETWEEN = re.compile(r"[+,&/;]|\band\b", re.IGNORECASE)
_RUBIES = re.compile(r"(with)?(a|one|two|three|\d)?rub(y|ies)")
_ALSO = {
    Kind.BEES: ("bee",),
    Kind.BERRY: ("berries", "strawberry"),
    Kind.CODEBOOK: ("book",),
    Kind.HONEYCOMB: ("comb",),
    Kind.SPARE_KEY: ("key",),
    Kind.WILD: ("disguise wild",),
}


def read_seal(view: View, top: str, middle: str) -> Seal:
    folder.check_arranging(view)
    upper = _read_pair(view, top, ())
    return seal_of(view.hand, upper, _read_pair(view, middle, upper))


def pair_suggestions(view: View, top: str | None = None) -> list[tuple[str, str]]:
    """For the top pair, or for the middle one once the top is known."""
    if view.seat is None or view.board.phase is not Phase.ARRANGE:
        return []
    try:
        placed = [_read_pair(view, top, ())] if top else []
    except Refusal:
        placed = []
    receiver, suggestions = view.board.after(view.seat), []
    for places in folder.choices(view.hand, placed):
        pair = pair_at(view.hand, places)
        swing = signed(scoring.swing(view.board.agents, receiver, pair))
        suggestions.append((f"{spelt(*pair)}: {swing} for them", spelt(*pair)))
    return suggestions


def read_shred(view: View, text: str) -> Shred:
    assert view.seat is not None
    if view.board.phase is not Phase.SHRED:
        raise Refusal("There is nothing to shred. That happens when you keep a Shredder.")
    collection = view.board.agents[view.seat].collection
    card = collection[_find(collection, range(len(collection)), text)]
    return Shred(card.kind, card.rubies)


def shred_suggestions(view: View) -> list[tuple[str, str]]:
    board = view.board
    if board.phase is not Phase.SHRED or board.folders[-1].holder != view.seat:
        return []
    swings = scoring.shred_swings(board.agents, board.folders[-1].holder)
    return [(f"{spelt(card)}: {signed(swing)}", spelt(card)) for card, swing in swings.items()]


def _read_pair(view: View, text: str, taken: Collection[int]) -> Places:
    # A label that was edited, rather than chosen, arrives whole.
    parts = [part for part in _BETWEEN.split(text.partition(":")[0]) if folded(part)]
    if len(parts) != 2:
        raise Refusal(f"A pair is two cards, such as “{spelt(*view.hand[:2])}”.")
    free = [place for place in range(HAND) if place not in taken]
    one = _find(view.hand, free, parts[0])
    other = _find(view.hand, [place for place in free if place != one], parts[1])
    return min(one, other), max(one, other)


def _find(cards: Sequence[Card], free: Sequence[int], text: str) -> int:
    """Cards are sorted, so a name that says nothing of rubies finds the one with the fewest."""
    typed = folded(text.partition(":")[0].replace("💎", "ruby"))
    for place in free:
        card = cards[place]
        for name in _names(card):
            rest = typed.removeprefix(name)
            if typed == name or (rest != typed and card.rubies and _says_rubies(rest, card)):
                return place
    left = listed(dict.fromkeys(spelt(cards[place]) for place in free), "or")
    raise Refusal(f"That card is not among those you can use here. Choose from {left}.")


def _says_rubies(text: str, card: Card) -> bool:
    if text == "ruby" * card.rubies:
        return True
    said = _RUBIES.fullmatch(text)
    return said is not None and not (said[2] and said[2].isdigit() and int(said[2]) != card.rubies)


def _names(card: Card) -> set[str]:
    names = {card.kind, name_of(card), spelt(card), *_ALSO.get(card.kind, ())}
    if card.kind in LETTERS:
        names.add(index_of(card))
    return {folded(name) for name in names}
