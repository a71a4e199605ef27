"""Moves as people type them in a slash command, and the suggestions that they are given."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import combinations

from cogs.honeypot import folder
from cogs.honeypot.spellings import CARD_WORDS, cards_meant
from cogs.honeypot.words import explained, shown, spelt
from cogs.kit.face import Reader
from cogs.kit.screen import TURN, Play
from cogs.kit.typed import in_each_language, one_of
from locales import _
from render.kit.figures import signed
from rules.contract import Refusal
from rules.honeypot import scoring
from rules.honeypot.arranging import pair_at, pairs, seal_of
from rules.honeypot.components import Card
from rules.honeypot.model import TOP, Dig, Phase, Places, Shred, View


def read_dig(reader: Reader[View]) -> Play:
    """Whoever types is away from the board, so the next choice is brought to them."""
    board = reader.view.board
    choice_follows = board.phase is Phase.CHOOSE and board.folders[-1].depth == TOP
    return Play((Dig(),), TURN if choice_follows else "")


def suggest_seal(reader: Reader[View], top: str | None = None) -> list[tuple[str, str]]:
    """For the top pair, or for the middle one once the top is known."""
    view = reader.view
    if view.seat is None or view.board.phase is not Phase.ARRANGE:
        return []
    try:
        placed = _pairs_meant(reader, top, ()) if top else []
    except Refusal:
        placed = []
    return [
        (_pair_label(view, places), spelt(*pair_at(view.hand, places)))
        for places in folder.choices(view.hand, placed if len(placed) == 1 else [])
    ]


def read_seal(reader: Reader[View], top: str, middle: str) -> Play:
    folder.check_arranging(reader.view)
    hand, seals, refusals = reader.view.hand, [], []
    for upper in _pairs_meant(reader, top, ()):
        try:
            seals += [seal_of(hand, upper, lower) for lower in _pairs_meant(reader, middle, upper)]
        except Refusal as refusal:  # Another reading of the top pair may leave these cards.
            refusals.append(refusal)
    if not seals:
        raise refusals[0]
    return one_of(
        (" / ".join(shown(*pair) for pair in pairs(hand, seal)[:2]), Play((seal,), folder.PANEL))
        for seal in seals
    )


def suggest_shred(reader: Reader[View]) -> list[tuple[str, str]]:
    return [(label, spelt(card)) for label, card in _shred_labels(reader.view)]


def read_shred(reader: Reader[View], typed: str) -> Play:
    view = reader.view
    assert view.seat is not None
    if view.board.phase is not Phase.SHRED:
        raise Refusal("There is nothing to shred. That happens when you keep a Shredder.")
    held = view.board.agents[view.seat].collection

    def labels() -> list[tuple[str, tuple[int, ...]]]:
        return [(label, (held.index(card),)) for label, card in _shred_labels(view)]

    meant = [
        held[place] for [place] in _cards_meant(reader, dict(enumerate(held)), typed, 1, labels)
    ]
    return one_of((shown(card), Play((Shred(card.kind, card.rubies),))) for card in meant)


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


def _pairs_meant(reader: Reader[View], typed: str, taken: Collection[int]) -> list[Places]:
    free = {place: card for place, card in enumerate(reader.view.hand) if place not in taken}

    def labels() -> list[tuple[str, tuple[int, ...]]]:
        return [(_pair_label(reader.view, places), places) for places in combinations(free, 2)]

    try:
        return [(one, other) for one, other in _cards_meant(reader, free, typed, 2, labels)]
    except Refusal as refusal:
        if taken:
            raise Refusal("Middle pair: {why}", why=refusal.phrase) from None
        raise Refusal("Top pair: {why}", why=refusal.phrase) from None


def _cards_meant(
    reader: Reader[View],
    cards: Mapping[int, Card],
    typed: str,
    count: int,
    labels: Callable[[], list[tuple[str, tuple[int, ...]]]],
) -> list[tuple[int, ...]]:
    """The places of so many cards, in each different way that the text can be read."""
    readings = CARD_WORDS.read(
        typed,
        partial(cards_meant, cards, count),
        example=spelt(*[*cards.values()][:count]),
        languages=reader.languages,
        shown=in_each_language(reader.languages, labels) if ":" in typed else (),
    )
    different: dict[str, tuple[int, ...]] = {}
    for _label, places in readings:
        different.setdefault(spelt(*(cards[place] for place in places)), places)
    return list(different.values())
