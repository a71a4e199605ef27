"""Advice: the reasons for a hint, and a newcomer's tips."""

from collections.abc import Iterator, Sequence

from cogs.honk import choices
from cogs.honk.words import called, freed_by, prize, spelt
from cogs.kit.face import Reader, Tip
from locales import _
from rules.honk.components import HAND_LIMIT, Cards
from rules.honk.legal import takes
from rules.honk.model import Discard, Feed, Move, Player, Take, View


def hint(reader: Reader[View], moves: Sequence[Move]) -> str:
    assert reader.seat is not None
    view, player = reader.view, reader.view.players[reader.seat]
    match moves:
        case [Feed() as feed]:
            return _feeding(view, player, feed)
        case [Take(cards)]:
            return _taking(view, player, cards)
        case [Take(cards), Discard(spare)]:
            return _(
                "Take {food}, then discard {spare}. {effect}.",
                food=spelt(cards),
                spare=spelt(spare),
                effect=choices.gain(view, player.hand, cards, spare),
            )
        case [Discard(cards)]:
            effect = choices.loss(view, player.hand, cards)
            return _("Discard {food}. {effect}.", food=spelt(cards), effect=effect)
    raise ValueError(f"Not a turn of HONK!: {moves}")


def tips(reader: Reader[View]) -> Iterator[Tip]:
    if reader.seat is None or reader.seat != reader.view.turn:
        return
    view, player = reader.view, reader.view.players[reader.seat]
    if player.excess:
        text = _(
            "You may keep {limit} cards. Discard what no goose in sight eats.", limit=HAND_LIMIT
        )
        yield Tip("discard", text)
        return
    geese = view.affordable(player.hand)
    if geese:
        yield Tip("feed", _("Feed a goose and it lays eggs for you. Most points from eggs wins."))
    else:
        yield Tip("take", _("Pick a goose with a letter, and collect the food that it shows."))
    if any(view.gaggle.eggs_freed_by(goose) for goose in geese):
        text = _("Lift the last goose off a golden egg and it is yours, worth 1 to 3 points.")
        yield Tip("golden", text)
    if player.geese:
        text = _("Collect one species: your second goose of it lays 2 eggs, and your third 3.")
        yield Tip("species", text)
    if any(freed_by(view, goose) for goose in geese):
        yield Tip("uncover", _("Look under a goose before you feed it: a rival gets first pick."))


def _taking(view: View, player: Player, cards: Cards) -> str:
    """Advice that passes over a goose within reach says so, or it would look like a slip."""
    effect = choices.gain(view, player.hand, cards)
    said = [_("Take {food}. {effect}.", food=spelt(cards), effect=effect)]
    quick = [take.cards for take in takes(view) if view.affordable(player.hand + take.cards)]
    if view.affordable(player.hand):
        said.append(_("You could feed a goose now, but waiting looks better."))
    elif quick and cards not in quick:
        said.append(_("Other cards would feed a goose sooner, but these look stronger."))
    return " ".join(said)


def _feeding(view: View, player: Player, feed: Feed) -> str:
    goose = next(g for g in view.gaggle.free if (g.column, g.row) == (feed.column, feed.row))
    name, eggs = called(view, goose), prize(view, player, goose)
    if freed := freed_by(view, goose):
        return _(
            "Feed {goose}. It brings {eggs}, and may free the {species}.",
            goose=name,
            eggs=eggs,
            species=freed,
        )
    return _("Feed {goose}. It brings {eggs}.", goose=name, eggs=eggs)
