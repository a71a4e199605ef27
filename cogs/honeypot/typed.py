"""Moves as people type them in a slash command, and the suggestions that they are given."""

from collections.abc import Collection, Sequence
from itertools import combinations

from cogs.honeypot import folder
from cogs.honeypot.spellings import cards_meant
from cogs.honeypot.words import explained, shown, spelt
from cogs.kit.screen import TURN, Play
from cogs.kit.typed import one_of, understood
from locales import _, speaking
from render.kit.figures import signed
from rules.contract import Refusal
from rules.honeypot import scoring
from rules.honeypot.arranging import pair_at, pairs, seal_of
from rules.honeypot.components import Card
from rules.honeypot.model import TOP, Dig, Phase, Places, Seal, Shred, View


def dig_deeper(view: View) -> Play:
    """Whoever types is away from the board, so the next choice is brought to them."""
    choice_follows = view.board.phase is Phase.CHOOSE and view.board.folders[-1].depth == TOP
    return Play((Dig(),), TURN if choice_follows else "")


def read_seal(view: View, top: str, middle: str, languages: Sequence[str] = ()) -> Seal:
    folder.check_arranging(view)
    seals, refusals = [], []
    for upper in _pairs_meant(view, top, (), languages):
        try:
            lowers = _pairs_meant(view, middle, upper, languages)
        except Refusal as refusal:  # Another reading of the top pair may leave these cards.
            refusals.append(refusal)
        else:
            seals += [seal_of(view.hand, upper, lower) for lower in lowers]
    if not seals:
        raise refusals[0]
    labels = (" / ".join(shown(*pair) for pair in pairs(view.hand, seal)[:2]) for seal in seals)
    plays = (Play((seal,), folder.PANEL) for seal in seals)
    seal: Seal = one_of(zip(labels, plays, strict=True)).moves[0]
    return seal


def pair_suggestions(
    view: View, top: str | None = None, languages: Sequence[str] = ()
) -> list[tuple[str, str]]:
    """For the top pair, or for the middle one once the top is known."""
    if view.seat is None or view.board.phase is not Phase.ARRANGE:
        return []
    try:
        placed = _pairs_meant(view, top, (), languages) if top else []
    except Refusal:
        placed = []
    return [
        (_pair_label(view, places), spelt(*pair_at(view.hand, places)))
        for places in folder.choices(view.hand, placed if len(placed) == 1 else [])
    ]


def read_shred(view: View, text: str, languages: Sequence[str] = ()) -> Shred:
    assert view.seat is not None
    if view.board.phase is not Phase.SHRED:
        raise Refusal("There is nothing to shred. That happens when you keep a Shredder.")
    held = view.board.agents[view.seat].collection
    labels: list[tuple[str, tuple[int, ...]]] = []
    for code in understood(languages) if ":" in text else ():
        with speaking(code):
            labels += [(label, (held.index(card),)) for label, card in _shred_labels(view)]
    meant = [held[p] for [p] in cards_meant(dict(enumerate(held)), text, 1, languages, labels)]
    shred: Shred = one_of((shown(c), Play((Shred(c.kind, c.rubies),))) for c in meant).moves[0]
    return shred


def shred_suggestions(view: View) -> list[tuple[str, str]]:
    return [(label, spelt(card)) for label, card in _shred_labels(view)]


def _shred_labels(view: View) -> list[tuple[str, Card]]:
    board = view.board
    if board.phase is not Phase.SHRED or board.folders[-1].holder != view.seat:
        return []
    swings = scoring.shred_swings(board.agents, board.folders[-1].holder)
    return [(f"{spelt(card)}: {signed(swing)}", card) for card, swing in swings.items()]


def _pair_label(view: View, places: Places) -> str:
    assert view.seat is not None
    pair, board = pair_at(view.hand, places), view.board
    worth = explained(scoring.changes(board.agents, board.after(view.seat), pair), named=False)
    return _("{cards}: {points} for them", cards=spelt(*pair), points=worth)


def _pairs_meant(
    view: View, text: str, taken: Collection[int], languages: Sequence[str]
) -> list[Places]:
    free = {place: card for place, card in enumerate(view.hand) if place not in taken}
    labels: list[tuple[str, tuple[int, ...]]] = []
    for code in understood(languages) if ":" in text else ():
        with speaking(code):
            labels += [(_pair_label(view, places), places) for places in combinations(free, 2)]
    try:
        return [(one, other) for one, other in cards_meant(free, text, 2, languages, labels)]
    except Refusal as refusal:
        if taken:
            raise Refusal("Middle pair: {why}", why=refusal.phrase) from None
        raise Refusal("Top pair: {why}", why=refusal.phrase) from None
