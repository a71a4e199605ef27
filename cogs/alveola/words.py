"""Alveola's things and events in words."""

from collections.abc import Iterable

from cogs.kit.text import Names
from locales import N_, _, listing, ngettext
from render.alveola.labels import cell_label, power_name
from rules.alveola.components import COST, Power
from rules.alveola.model import (
    GameEvent,
    HornetMoved,
    PowerUsed,
    QueenPlaced,
    Step,
    TileLaid,
    View,
    WorkerPlaced,
)
from rules.alveola.scoring import ranking, score, team_of
from rules.alveola.tiles import Cell, Laid
from rules.contract import Seat

FLOWER, HONEY, BEE, QUEEN = "🌸", "🍯", "🐝", "👑"

_FEW_TILES = 8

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
_POWERS_USED = {
    Power.FOURTH: N_("{name} paid {cost} 🌸 for the 4th tile."),
    Power.PREVIOUS: N_("{name} paid {cost} 🌸 for the previous tile."),
    Power.LOOK: N_("{name} paid {cost} 🌸 to look through a pile."),
    Power.WORKER: N_("{name} paid {cost} 🌸 to recover a worker."),
    Power.HORNET: N_("{name} paid {cost} 🌸 to move a hornet."),
    Power.THEFT: N_("{name} paid {cost} 🌸 to fly a hornet."),
    Power.HONEY: N_("{name} paid {cost} 🌸 for 2 🍯."),
    Power.CHOICE: N_("{name} paid {cost} 🌸 to take any tile."),
    Power.REPLAY: N_("{name} paid {cost} 🌸 for an extra turn."),
}
_POWERS_PLANNED = {
    Power.FOURTH: N_("Pay {cost} 🌸 for the 4th tile."),
    Power.PREVIOUS: N_("Pay {cost} 🌸 for the previous tile."),
    Power.LOOK: N_("Pay {cost} 🌸 to look through a pile."),
    Power.WORKER: N_("Pay {cost} 🌸 to recover a worker."),
    Power.HORNET: N_("Pay {cost} 🌸 to move a hornet."),
    Power.THEFT: N_("Pay {cost} 🌸 to fly a hornet."),
    Power.HONEY: N_("Pay {cost} 🌸 for 2 🍯."),
    Power.CHOICE: N_("Pay {cost} 🌸 to take any tile."),
    Power.REPLAY: N_("Pay {cost} 🌸 for an extra turn."),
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


def prompt(view: View, names: Names) -> str:
    board, turn = view.board, view.board.turn
    if turn.step is Step.OVER:
        return _("The game is over.")
    if turn.step is not Step.TILE or turn.power:
        lines = [_("{name}, finish your turn.", name=names[turn.seat])]
    elif turn.extra:
        lines = [_("{name}, choose a tile for your extra turn.", name=names[turn.seat])]
    else:
        lines = [_("{name}, choose a tile.", name=names[turn.seat])]
    if board.first_round:
        lines.append(_("On a first turn it goes on the ground, with no bee."))
    elif board.crowned is not None:
        lines.append(_("👑 This is the **last round**."))
    elif board.tiles_left <= _FEW_TILES:
        lines.append(
            ngettext(
                "⏳ The game ends after {count} more tile.",
                "⏳ The game ends after {count} more tiles.",
                board.tiles_left,
            )
        )
    return "\n".join(lines)


def standing(view: View, seat: Seat) -> str:
    board, team = view.board, team_of(view.board, seat)
    points = ngettext("{count} point", "{count} points", score(board, seat).total)
    if len(team) == 1:
        return points
    return f"{points} · " + _("team {number}", number=1 + board.teams.index(team))


def tell(event: GameEvent, names: Names) -> str:
    """Each sentence is short enough for a line or two of a phone."""
    facts = _facts(event, names)
    match event:
        case PowerUsed(power=power):
            return _(_POWERS_USED[power], **facts)
        case TileLaid(laid=laid) if laid.level > 1:
            return _("{name} built level {level} at {cells}: +{honey} 🍯.", **facts)
        case TileLaid(flowers=0):
            return _("{name} enlarged at {cells}.", **facts)
        case TileLaid():
            return _("{name} enlarged at {cells}: +{flowers} 🌸.", **facts)
        case WorkerPlaced(origin=None):
            return _("{name} put a worker on {cell}.", **facts)
        case WorkerPlaced():
            return _("{name} moved a worker {origin} → {cell}.", **facts)
        case QueenPlaced():
            return _("{name} placed the queen 👑 on {cell}.", **facts)
        case HornetMoved(victim=None):
            return _("{name} sent a hornet to {cell}.", **facts)
        case HornetMoved() if event.victim == event.seat:
            return _("{name} lost their own worker to a hornet on {cell}.", **facts)
    return _("{name} had a hornet eat a worker of {victim} on {cell}.", **facts)


def planned(event: GameEvent, names: Names) -> str:
    """A step of a turn that is yet to be confirmed."""
    facts = _facts(event, names)
    match event:
        case PowerUsed(power=power):
            return _(_POWERS_PLANNED[power], **facts)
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


def ending(view: View, names: Names) -> str:
    board, outcome = view.board, ranking(view)
    lines = [_("The tiles ran out.")] if board.crowned is None and not board.tiles_left else []
    totals = [outcome.scores[team[0]] for team in board.teams]
    for team in sorted(board.teams, key=lambda team: outcome.places[team[0]]):
        is_level = totals.count(outcome.scores[team[0]]) > 1
        itemised = [_itemised(view, seat, names, with_flowers=is_level) for seat in team]
        if len(team) > 1:
            total = _(
                "{name}: **{score}**",
                name=listing(names[s] for s in team),
                score=outcome.scores[team[0]],
            )
            itemised = [total, *(f"- {line}" for line in itemised)]
        lines += itemised
    if len(set(totals)) < len(totals):
        lines.append(_("The tie-breaks are the queen, and then flowers."))
    return "\n".join(lines)


def _itemised(view: View, seat: Seat, names: Names, *, with_flowers: bool) -> str:
    points = score(view.board, seat)
    workers = "+".join(map(str, points.workers)) or "0"
    items = [f"{BEE} {workers}", f"{HONEY} {points.honey}"]
    items += [f"{QUEEN} {points.queen}"] if points.queen else []
    total = _("{name}: **{score}**", name=names[seat], score=points.total)
    flowers = f" · {view.board.players[seat].flowers} {FLOWER}" if with_flowers else ""
    return f"{total} ({', '.join(items)}){flowers}"


def _facts(event: GameEvent, names: Names) -> dict[str, object]:
    facts: dict[str, object] = {"name": names[event.seat]}
    if isinstance(event, PowerUsed):
        return facts | {"cost": COST[event.power]}
    if isinstance(event, TileLaid):
        laid = event.laid
        facts |= {"cells": cells(spelt(laid)), "level": laid.level, "honey": laid.honey}
        return facts | {"flowers": event.flowers}
    facts["cell"] = cell_label(event.cell)
    if isinstance(event, WorkerPlaced):
        facts |= {"origin": event.origin and cell_label(event.origin)}
    elif isinstance(event, HornetMoved) and event.victim is not None:
        facts["victim"] = names[event.victim]
    return facts
