"""Alveola's things and events in words."""

from collections.abc import Iterable

from cogs.kit.text import Names
from locales import N_, _
from render.alveola.labels import cell_label, power_name
from rules.alveola.components import COST, Power
from rules.alveola.model import (
    GameEvent,
    HornetMoved,
    PowerUsed,
    QueenPlaced,
    TileLaid,
    WorkerPlaced,
)
from rules.alveola.tiles import Cell, Laid

FLOWER, HONEY, BEE, QUEEN = "🌸", "🍯", "🐝", "👑"

POWER_EFFECTS = {
    Power.FOURTH: N_("take the fourth tile after the spoon"),
    Power.PREVIOUS: N_("take the tile just behind the spoon, which stays put"),
    Power.LOOK: N_("look through one of the next three piles and play any tile of it"),
    Power.WORKER: N_("an eaten worker returns to your supply"),
    Power.HORNET: N_("move a hornet one cell, before your tile"),
    Power.THEFT: N_("fly a hornet to any hornet icon, before your tile"),
    Power.HONEY: N_("take 2 honey"),
    Power.CHOICE: N_("choose from all the piles, without moving the spoon"),
    Power.REPLAY: N_("play a second turn at once, with no power"),
}


def power_line(power: Power) -> str:
    facts = {"cost": COST[power], "power": power_name(power), "effect": _(POWER_EFFECTS[power])}
    return _("{cost} 🌸 **{power}**: {effect}.", **facts)


def cells(some: Iterable[Cell]) -> str:
    return " ".join(map(cell_label, some))


def spelt(laid: Laid) -> tuple[Cell, ...]:
    """A tile's cells as they are typed: the full ones first, and of two alike, the icon first."""
    tile = laid.tile
    order = sorted(range(3), key=lambda part: (tile.pattern[part] != "F", tile.icon != part + 1))
    return tuple(laid.cells[part] for part in order)


def raise_words(laid: Laid) -> str:
    return _("level {level}, +{honey} honey", level=laid.level, honey=laid.honey)


def told(event: GameEvent, names: Names) -> str:
    """Short, so as to fit a line or two of a phone."""
    facts = _facts(event, names)
    match event:
        case PowerUsed():
            return _("{name} paid {cost} 🌸 for {power}.", **facts)
        case TileLaid(laid=laid) if laid.level > 1:
            return _("{name} built level {level} at {cells}: +{honey} 🍯.", **facts)
        case TileLaid(flowers=0):
            return _("{name} enlarged at {cells}.", **facts)
        case TileLaid():
            return _("{name} enlarged at {cells}: +{flowers} 🌸.", **facts)
        case WorkerPlaced(origin=None):
            return _("{name} put a worker on {cell}, level {level}.", **facts)
        case WorkerPlaced():
            return _("{name} moved a worker {origin} → {cell}.", **facts)
        case QueenPlaced():
            return _("{name} placed the queen 👑 on {cell}. The last round begins.", **facts)
        case HornetMoved(victim=None):
            return _("{name} sent a hornet to {cell}.", **facts)
        case HornetMoved() if event.victim == event.seat:
            return _("{name} sent a hornet to {cell}, where it ate their own worker.", **facts)
    return _("{name} sent a hornet to {cell}, where it ate a worker of {victim}.", **facts)


def planned(event: GameEvent, names: Names) -> str:
    """A step of a turn that is yet to be confirmed."""
    facts = _facts(event, names)
    match event:
        case PowerUsed():
            return _("Pay {cost} 🌸 for {power}.", **facts)
        case TileLaid(laid=laid) if laid.level > 1:
            return _("Build level {level} at {cells}: +{honey} 🍯.", **facts)
        case TileLaid(flowers=0):
            return _("Enlarge at {cells}.", **facts)
        case TileLaid():
            return _("Enlarge at {cells}: +{flowers} 🌸.", **facts)
        case WorkerPlaced(origin=None):
            return _("Put a worker on {cell}.", **facts)
        case WorkerPlaced():
            return _("Move a worker {origin} → {cell}.", **facts)
        case QueenPlaced():
            return _("Place your queen 👑 on {cell}.", **facts)
        case HornetMoved(victim=None):
            return _("Send a hornet to {cell}.", **facts)
    return _("Send a hornet to {cell}, where it eats a worker of {victim}.", **facts)


def _facts(event: GameEvent, names: Names) -> dict[str, object]:
    facts: dict[str, object] = {"name": names[event.seat]}
    if isinstance(event, PowerUsed):
        return facts | {"cost": COST[event.power], "power": power_name(event.power)}
    if isinstance(event, TileLaid):
        laid = event.laid
        facts |= {"cells": cells(spelt(laid)), "level": laid.level, "honey": laid.honey}
        return facts | {"flowers": event.flowers}
    facts["cell"] = cell_label(event.cell)
    if isinstance(event, WorkerPlaced):
        facts |= {"level": event.level, "origin": event.origin and cell_label(event.origin)}
    elif isinstance(event, HornetMoved) and event.victim is not None:
        facts["victim"] = names[event.victim]
    return facts
