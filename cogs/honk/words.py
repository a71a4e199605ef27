"""What HONK! calls its geese, cards and eggs, and how it tells what has happened."""

from collections.abc import Iterable, Sequence

from cogs.kit.text import Names
from locales import N_, _, listing, ngettext
from render.honk.labels import FOOD_EMOJI, letter
from rules.contract import Seat
from rules.honk.components import HAND_LIMIT, Cards
from rules.honk.computer import turn_of
from rules.honk.gaggle import Goose
from rules.honk.model import (
    HUNGRY_ROUNDS,
    RESTLESS_ROUNDS,
    Began,
    Discarded,
    Fed,
    Feed,
    FlewOff,
    GameEvent,
    Move,
    Player,
    Took,
    View,
    empty_stacks,
)
from rules.honk.naming import COLOURS
from rules.honk.scoring import ranking

# For the catalogues, which cannot see into components.toml.
_SPECIES = (
    N_("Barnacle"), N_("Canada"), N_("Greylag"), N_("Snow"),
    N_("Brent"), N_("Emperor"), N_("Pink-footed"), N_("Egyptian"),
)  # fmt: skip


def symbols(cards: Cards) -> str:
    return "".join(FOOD_EMOJI[card] for card in cards)


def spelt(cards: Cards) -> str:
    """As in "🍓 red + 💧 blue"."""
    return " + ".join(f"{FOOD_EMOJI[card]} {_(COLOURS[card])}" for card in cards)


def species_name(view: View, kind: int) -> str:
    return _(view.components.species[kind].name)


def called(view: View, goose: Goose) -> str:
    """A free goose, as in "Canada (B)"."""
    return f"{species_name(view, goose.species)} ({letter(view.gaggle, goose)})"


def any_of(view: View, geese: Iterable[Goose]) -> str:
    """Free geese, each species once, as in "Canada (A or C) or Snow (B)"."""
    letters: dict[str, list[str]] = {}
    for goose in geese:
        letters.setdefault(species_name(view, goose.species), []).append(letter(view.gaggle, goose))
    return listing((f"{name} ({listing(own, 'or')})" for name, own in letters.items()), "or")


def haul(eggs: int, golden_eggs: int) -> str:
    regular = ngettext("{count} egg", "{count} eggs", eggs)
    if not golden_eggs:
        return regular
    return ngettext("{eggs} + {count} golden", "{eggs} + {count} golden", golden_eggs, eggs=regular)


def prize(view: View, player: Player, goose: Goose) -> str:
    """What feeding a free goose would bring."""
    return haul(player.collection[goose.species] + 1, len(view.gaggle.eggs_freed_by(goose)))


def feed_label(view: View, player: Player, goose: Goose) -> str:
    return _("Feed {goose}: {eggs}", goose=called(view, goose), eggs=prize(view, player, goose))


def freed_by(view: View, goose: Goose) -> str:
    """The species on which only this goose is seen to lie. A buried one might, too."""
    gaggle = view.gaggle
    freed = (other for other in gaggle.lacking(goose).free if other in gaggle.covered)
    return listing(species_name(view, other.species) for other in freed)


def worth(values: Sequence[int]) -> str:
    return ngettext(
        "Your golden egg is worth {values}.",
        "Your golden eggs are worth {values}.",
        len(values),
        values=listing(map(str, values)),
    )


def prompt(view: View, names: Names) -> str:
    if view.turn is None:
        return _("The game is over.")
    return "\n".join([task(view, view.players[view.turn], names[view.turn]), *warnings(view)])


def standing(view: View, seat: Seat) -> str:
    player = view.players[seat]
    return haul(player.eggs, player.golden_eggs)


def task(view: View, player: Player, name: str) -> str:
    """What the player to act must do."""
    if player.excess:
        return ngettext(
            "{name}, discard {count} card, down to {limit}.",
            "{name}, discard {count} cards, down to {limit}.",
            player.excess,
            name=name,
            limit=HAND_LIMIT,
        )
    if view.affordable(player.hand):
        return _("{name}, feed a goose or take two cards.", name=name)
    return _("{name}, take two food cards.", name=name)


def warnings(view: View) -> list[str]:
    """Warnings that are too rare to have a place in the picture."""
    lines = [
        _("The {colour} stack is empty.", colour=COLOURS[food])
        for food in empty_stacks(view.players)
    ]
    if view.hungry_rounds >= RESTLESS_ROUNDS:
        lines.append(
            ngettext(
                "⚠️ The geese are restless: the game ends in {count} turn unless one is fed.",
                "⚠️ The geese are restless: the game ends in {count} turns unless one is fed.",
                HUNGRY_ROUNDS * len(view.players) - view.hungry_turns,
            )
        )
    return lines


def tell(event: GameEvent, names: Names) -> str:
    match event:
        case Began(seat):
            return _("{name} honks loudest and goes first.", name=names[seat])
        case Fed(seat=seat, name=species, eggs=eggs, golden_eggs=golden_eggs):
            return _(
                "{name} fed the {species} goose: {eggs}.",
                name=names[seat],
                species=_(species),
                eggs=haul(eggs, golden_eggs),
            )
        case Took(seat, cards):
            return _("{name} took {food}.", name=names[seat], food=symbols(cards))
        case Discarded(seat, cards):
            return _("{name} discarded {food}.", name=names[seat], food=symbols(cards))
        case FlewOff():
            return _(
                "Nobody fed the geese for {rounds} rounds, so they flew off.", rounds=HUNGRY_ROUNDS
            )


def planned(view: View, moves: Sequence[Move]) -> str:
    """A goose goes without its letter, which changes whenever another is fed."""
    assert view.seat is not None
    if goose := turn_of(view, tuple(moves)).goose:
        eggs = prize(view, view.players[view.seat], goose)
        species = species_name(view, goose.species)
        return _("Feed the {species} goose: {eggs}.", species=species, eggs=eggs)
    food, *spare = (spelt(move.cards) for move in moves if not isinstance(move, Feed))
    if spare:
        return _("Take {food}, then discard {spare}.", food=food, spare=spare[0])
    return _("Take {food}.", food=food)


def ending(view: View, names: Names) -> str:
    """A line for each seat, best first, and one that names the tie-break if any are level."""
    outcome = ranking(view)
    lines = []
    for seat in outcome.best_first:
        score, points = outcome.scores[seat], _points(view, seat)
        if outcome.scores.count(score) > 1:
            points = ngettext(
                "{points}, with {count} goose",
                "{points}, with {count} geese",
                view.players[seat].geese,
                points=points,
            )
        lines.append(
            _("{name}: **{score}** = {points}", name=names[seat], score=score, points=points)
        )
    if len(set(outcome.scores)) < len(outcome.scores):
        lines.append(_("The tie-break is the number of geese."))
    return "\n".join(lines)


def _points(view: View, seat: Seat) -> str:
    eggs = haul(view.players[seat].eggs, 0)
    if not (values := view.won_values[seat]):
        return eggs
    return _("{eggs} + golden worth {values}", eggs=eggs, values=" + ".join(map(str, values)))
