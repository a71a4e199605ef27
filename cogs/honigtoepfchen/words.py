"""What the board says: the prompt, the buttons, what has happened and how it ended."""

from cogs.kit.text import Names
from locales import _, listing, ngettext
from render.honigtoepfchen.labels import colour_name
from rules.contract import Seat
from rules.honigtoepfchen.components import Bee
from rules.honigtoepfchen.model import HIVE, Difficulty, Flew, GameEvent, LeafFell, Meadow, View

_CLOSE = 2
"""A game is close if it ends within so many steps of losing, or flowers of winning."""


def variant(difficulty: Difficulty) -> str:
    return {
        Difficulty.CHILDREN: _("Children's level (house rule)"),
        Difficulty.EASIEST: _("Easiest difficulty"),
        Difficulty.EASIER: _("Easier difficulty"),
        Difficulty.STANDARD: _("Standard difficulty"),
        Difficulty.HARDER: _("Harder difficulty"),
        Difficulty.HARDEST: _("Hardest difficulty"),
    }[difficulty]


def prompt(view: View, names: Names) -> str:
    if view.roll is None:
        return _("The bees are resting.")
    name = names[view.active]
    return _("{name} rolled 🎲 **{roll}**. Which bee flies?", name=name, roll=view.roll)


def standing(view: View, seat: Seat) -> str:
    """Nobody has a score of their own."""
    return ""


def flight_label(meadow: Meadow, bee: Bee, roll: int) -> str:
    """Short enough for two to share a row on a phone, so that each bee keeps its place."""
    colour, place = colour_name(bee).capitalize(), meadow.landing(bee, roll)
    if place == HIVE:
        return _("{colour} → hive", colour=colour)
    if meadow.fills(bee, roll):
        return _("{colour} 🍯 {flower}", colour=colour, flower=place)
    return _("{colour} → {flower}", colour=colour, flower=place)


def worded_label(meadow: Meadow, bee: Bee, roll: int) -> str:
    """A flight's button without signs, for a screen reader."""
    colour, place = colour_name(bee).capitalize(), meadow.landing(bee, roll)
    if place == HIVE:
        return _("{colour} to the hive", colour=colour)
    if meadow.fills(bee, roll):
        return _("{colour} fills flower {flower}", colour=colour, flower=place)
    return _("{colour} to flower {flower}", colour=colour, flower=place)


def tell(event: GameEvent, names: Names) -> str:
    """Each sentence fits a line on a phone. Longer ones would push the meadow out of sight."""
    match event:
        case Flew():
            return _flew(event, names[event.seat])
        case LeafFell():
            return _leaf_fell(event, names[event.seat])


def _flew(flight: Flew, name: str) -> str:
    if flight.place == HIVE:
        text = _("{name} rolled {roll}: {colour} to the hive.")
    elif flight.filled:
        text = _("{name} rolled {roll}: {colour} fills {flower} 🍯.")
    else:
        text = _("{name} rolled {roll}: {colour} to flower {flower}.")
    colour = colour_name(flight.bee)
    return text.format(name=name, roll=flight.roll, colour=colour, flower=flight.place)


def _leaf_fell(leaf: LeafFell, name: str) -> str:
    if not leaf.steps:
        return _("{name} rolled 🍃: the leaf holds on.", name=name)
    if leaf.height:
        return _("{name} rolled 🍃: the leaf falls {steps}.", name=name, steps=leaf.steps)
    return _("{name} rolled 🍃: the leaf falls {steps} and lands.", name=name, steps=leaf.steps)


def ending(view: View, names: Names) -> str:
    meadow, team = view.meadow, listing(names[seat] for seat in range(view.seats))
    total, filled = len(meadow.flowers), len(meadow.honey)
    if view.won:
        cheer = _("Just in time!") if view.height <= _CLOSE else _("Well flown!")
        score = ngettext(
            "{team} filled all {total} flowers, with the autumn leaf {count} step from the ground.",
            "{team} filled all {total} flowers, "
            "with the autumn leaf {count} steps from the ground.",
            view.height,
            team=team,
            total=total,
        )
        return f"🍯 **{cheer}** {score}"
    sigh = _("So close!") if meadow.flowers_left <= _CLOSE else _("Autumn came first.")
    score = _("{team} filled {filled} of {total} flowers.", team=team, filled=filled, total=total)
    return f"🍂 **{sigh}** {score}"
