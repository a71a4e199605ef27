"""Moves as people type them in a slash command, and the suggestions that they are given."""

from collections.abc import Collection

from cogs.honeypot import folder
from cogs.honeypot.spelling import find_card, find_pair
from cogs.honeypot.words import explained, spelt
from cogs.kit.screen import TURN, Play
from render.kit.figures import signed
from rules.contract import Refusal
from rules.honeypot import scoring
from rules.honeypot.arranging import pair_at, seal_of
from rules.honeypot.model import TOP, Dig, Phase, Places, Seal, Shred, View


def dig_deeper(view: View) -> Play:
    """Whoever types is away from the board, so the next choice is brought to them."""
    choice_follows = view.board.phase is Phase.CHOOSE and view.board.folders[-1].depth == TOP
    return Play((Dig(),), TURN if choice_follows else "")


def read_seal(view: View, top: str, middle: str) -> Seal:
    folder.check_arranging(view)
    upper = _read_pair(view, "Top", top, ())
    return seal_of(view.hand, upper, _read_pair(view, "Middle", middle, upper))


def pair_suggestions(view: View, top: str | None = None) -> list[tuple[str, str]]:
    """For the top pair, or for the middle one once the top is known."""
    if view.seat is None or view.board.phase is not Phase.ARRANGE:
        return []
    try:
        placed = [_read_pair(view, "Top", top, ())] if top else []
    except Refusal:
        placed = []
    receiver, suggestions = view.board.after(view.seat), []
    for places in folder.choices(view.hand, placed):
        pair = pair_at(view.hand, places)
        worth = explained(scoring.changes(view.board.agents, receiver, pair), named=False)
        suggestions.append((f"{spelt(*pair)}: {worth} for them", spelt(*pair)))
    return suggestions


def read_shred(view: View, text: str) -> Shred:
    assert view.seat is not None
    if view.board.phase is not Phase.SHRED:
        raise Refusal("There is nothing to shred. That happens when you keep a Shredder.")
    collection = view.board.agents[view.seat].collection
    card = collection[find_card(dict(enumerate(collection)), text)]
    return Shred(card.kind, card.rubies)


def shred_suggestions(view: View) -> list[tuple[str, str]]:
    board = view.board
    if board.phase is not Phase.SHRED or board.folders[-1].holder != view.seat:
        return []
    swings = scoring.shred_swings(board.agents, board.folders[-1].holder)
    return [(f"{spelt(card)}: {signed(swing)}", spelt(card)) for card, swing in swings.items()]


def _read_pair(view: View, which: str, text: str, taken: Collection[int]) -> Places:
    free = {place: card for place, card in enumerate(view.hand) if place not in taken}
    try:
        return find_pair(free, text)
    except Refusal as refusal:
        raise Refusal(f"{which} pair: {refusal}") from None
