"""The legal moves of the player to act, each with words that say what it does."""

from collections.abc import Sequence

from cogs.honk.words import any_of, called, prize, spelt
from cogs.kit.screen import Choice, Play
from cogs.kit.text import shorten
from rules.honk import moves
from rules.honk.components import HAND_LIMIT, Cards, without
from rules.honk.model import Feed, Player, View

_DESCRIPTION_LIMIT = 100


def feeds(view: View, player: Player) -> Sequence[Choice]:
    return [
        Choice(
            f"{called(view, goose)}: {prize(view, player, goose)}",
            Play((Feed(goose.column, goose.row),)),
        )
        for goose in view.affordable(player.hand)
    ]


def takes(view: View, player: Player) -> Sequence[Choice]:
    """The pairs that would bring most geese within reach come first."""
    ranked = sorted(moves.takes(view), key=lambda take: _shortfalls(view, player.hand + take.cards))
    excess = len(player.hand) + 2 - HAND_LIMIT
    warning = f"Then discard {excess}. " if excess > 0 else ""
    return [
        Choice(
            spelt(take.cards),
            Play((take,)),
            shorten(warning + gain(view, player.hand, take.cards), _DESCRIPTION_LIMIT),
        )
        for take in ranked
    ]


def discards(view: View, player: Player) -> Sequence[Choice]:
    """The cards that would be missed least come first."""
    ranked = sorted(
        moves.discards(player.hand, player.excess),
        key=lambda discard: _shortfalls(view, without(player.hand, discard.cards)),
    )
    return [
        Choice(
            spelt(discard.cards),
            Play((discard,)),
            shorten(loss(view, player.hand, discard.cards), _DESCRIPTION_LIMIT),
        )
        for discard in ranked
    ]


def gain(view: View, hand: Cards, cards: Cards, discarded: Cards = ()) -> str:
    """What taking these cards does for a hand."""
    kept = without(hand + cards, discarded)
    hungry = [goose for goose in view.gaggle.free if without(view.cost(goose), hand)]
    for missing, words in enumerate(("Lets you feed", "One card short of")):
        geese = [g for g in hungry if len(without(view.cost(g), kept)) == missing]
        if geese:
            return f"{words} {any_of(view, geese)}"
    return "Stocks up for later"


def loss(view: View, hand: Cards, cards: Cards) -> str:
    """What discarding these cards does to a hand."""
    kept = view.affordable(without(hand, cards))
    if lost := [goose for goose in view.affordable(hand) if goose not in kept]:
        return f"You could no longer feed {any_of(view, lost)}"
    return (
        f"You can still feed {any_of(view, kept)}" if kept else "You can feed no goose either way"
    )


def _shortfalls(view: View, hand: Cards) -> list[int]:
    """How many cards each free goose still needs, fewest first."""
    return sorted(len(without(view.cost(goose), hand)) for goose in view.gaggle.free)
