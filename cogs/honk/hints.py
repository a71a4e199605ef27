"""Advice: a turn and what follows from it, and a newcomer's tips."""

from collections.abc import Iterator, Sequence

from cogs.honk.words import called, freed_by, haul, species_name, spelt
from cogs.kit.face import Reader, Tip
from locales import _, ngettext
from rules.contract import Fact
from rules.honk.components import HAND_LIMIT
from rules.honk.computer import turn_of
from rules.honk.facts import Aim, Ends, Lays, NoReply, Ready, Reply
from rules.honk.lookahead import turns_to_take
from rules.honk.model import Discard, Move, Take, View


def hint(reader: Reader[View], moves: Sequence[Move]) -> str:
    match moves:
        case [Take(cards)]:
            return _("Take {food}.", food=spelt(cards))
        case [Take(cards), Discard(spare)]:
            return _("Take {food}, then discard {spare}.", food=spelt(cards), spare=spelt(spare))
        case [Discard(cards)]:
            return _("Discard {food}.", food=spelt(cards))
    goose = turn_of(reader.view, tuple(moves)).goose
    assert goose
    return _("Feed {goose}.", goose=called(reader.view, goose))


def explain(reader: Reader[View], fact: Fact) -> str:
    view = reader.view
    match fact:
        case Lays(eggs, golden_eggs):
            return _("It brings you {eggs}.", eggs=haul(eggs, golden_eggs))
        case Reply():
            return _reply(reader, fact)
        case NoReply():
            return _("No rival then has the food for a free goose in sight.")
        case Aim():
            return _aim(view, fact)
        case Ready():
            return _ready(view, fact)
        case Ends(flies_off=True):
            return _("The geese then fly off unfed, which ends the game.")
        case Ends():
            return _("That is the last goose, so the game ends.")
    raise ValueError(f"Not a fact of HONK!: {fact}")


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


def _aim(view: View, aim: Aim) -> str:
    facts = {"eggs": haul(aim.eggs, aim.golden_eggs)}
    if aim.goose in view.gaggle.free:
        facts["goose"] = called(view, aim.goose)
    else:
        facts["goose"] = _("{species} (underneath)", species=species_name(view, aim.goose.species))
    if aim.lacking:
        return ngettext(
            "You then need another turn to take {food} for {goose}, worth {eggs} to you.",
            "You then need {count} more turns to take {food} for {goose}, worth {eggs} to you.",
            turns_to_take(aim.lacking),
            food=spelt(aim.lacking),
            **facts,
        )
    if aim.is_contested:
        return _("Your food is then enough for {goose}, worth {eggs} to you.", **facts)
    return _("You alone then have the food for {goose}, worth {eggs} to you.", **facts)


def _ready(view: View, ready: Ready) -> str:
    facts = {
        "species": species_name(view, ready.goose.species),
        "eggs": haul(ready.eggs, ready.golden_eggs),
    }
    if ready.under is None:
        return _(
            "You hold the food for a covered {species} goose, worth {eggs} to you, so rivals "
            "cannot safely uncover it.",
            **facts,
        )
    return _(
        "You are ready for the {species} goose under {goose}, worth {eggs} to you. Rivals must "
        "leave the goose on top alone, or uncover that one for you.",
        goose=called(view, ready.under),
        **facts,
    )


def _reply(reader: Reader[View], reply: Reply) -> str:
    view, goose = reader.view, reply.goose
    facts = {"name": reader.names[reply.seat], "eggs": haul(reply.eggs, reply.golden_eggs)}
    if goose not in view.gaggle.free:
        facts["species"] = species_name(view, goose.species)
        if reply.is_sure:
            return _("It uncovers the {species} goose, which {name} can feed for {eggs}.", **facts)
        return _(
            "Unless a buried goose is in the way, it uncovers the {species} goose, "
            "which {name} can feed for {eggs}.",
            **facts,
        )
    facts["goose"] = called(view, goose)
    if reply.golden_eggs > len(view.gaggle.eggs_freed_by(goose)):
        return _(
            "It leaves {goose} alone on a golden egg, and {name} can feed it for {eggs}.", **facts
        )
    return _("It leaves {goose} to {name}, who can feed it for {eggs}.", **facts)
