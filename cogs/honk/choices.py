"""The legal moves of the player to act, each with words that say what it does."""

from collections.abc import Sequence

from cogs.honk.words import any_of, called, freed_by, prize, spelt
from cogs.kit.screen import Choice, Play
from cogs.kit.text import shorten
from locales import _
from rules.honk import legal
from rules.honk.components import HAND_LIMIT, Cards, without
from rules.honk.gaggle import Goose
from rules.honk.model import Feed, Player, View
from rules.honk.naming import by_colour

_DESCRIPTION_LIMIT = 100


def feeds(view: View, player: Player) -> Sequence[Choice]:
    return [
        Choice(
            _("{goose}: {eggs}", goose=called(view, goose), eggs=prize(view, player, goose)),
            Play((Feed(goose.column, goose.row),)),
            shorten(_meal(view, goose), _DESCRIPTION_LIMIT),
        )
        for goose in view.affordable(player.hand)
    ]


def takes(view: View, player: Player, then: str = "") -> Sequence[Choice]:
    """The pairs that bring most geese within reach come first. `then` is a panel to discard in."""
    ranked = sorted(legal.takes(view), key=lambda take: _shortfalls(view, player.hand + take.cards))
    excess = len(player.hand) + 2 - HAND_LIMIT
    offered = []
    for take in ranked:
        effect = gain(view, player.hand, take.cards)
        if excess > 0:
            effect = _("Then discard {excess}. {effect}", excess=excess, effect=effect)
        play = Play((take,), then if excess > 0 else "")
        offered.append(Choice(spelt(take.cards), play, shorten(effect, _DESCRIPTION_LIMIT)))
    return offered


def discards(view: View, player: Player) -> Sequence[Choice]:
    """The cards that would be missed least come first."""
    ranked = sorted(
        legal.discards(player.hand, player.excess),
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
    missing = {goose: len(without(view.cost(goose), kept)) for goose in hungry}
    if fed := [goose for goose in hungry if missing[goose] == 0]:
        return _("Lets you feed {geese}", geese=any_of(view, fed))
    if near := [goose for goose in hungry if missing[goose] == 1]:
        return _("One card short of {geese}", geese=any_of(view, near))
    return _("Stocks up for later")


def loss(view: View, hand: Cards, cards: Cards) -> str:
    """What discarding these cards does to a hand."""
    kept = view.affordable(without(hand, cards))
    if lost := [goose for goose in view.affordable(hand) if goose not in kept]:
        return _("You could no longer feed {geese}", geese=any_of(view, lost))
    if kept:
        return _("You can still feed {geese}", geese=any_of(view, kept))
    return _("You can feed no goose either way")


def _meal(view: View, goose: Goose) -> str:
    cost = by_colour(view.cost(goose))
    if freed := freed_by(view, goose):
        return _("Eats {cost}. May free {species}", cost=cost, species=freed)
    return _("Eats {cost}", cost=cost)


def _shortfalls(view: View, hand: Cards) -> list[int]:
    """How many cards each free goose still needs, fewest first."""
    return sorted(len(without(view.cost(goose), hand)) for goose in view.gaggle.free)
