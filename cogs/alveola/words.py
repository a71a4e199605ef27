"""Alveola's things and events in words."""

from collections.abc import Iterable

from cogs.kit.text import Names, counted, listed
from render.alveola.labels import POWER_NAMES, cell_label, ring_order
from render.kit.palette import SEATS
from rules.alveola.components import COST, Power
from rules.alveola.model import (
    Board,
    Event,
    HornetMoved,
    PowerUsed,
    QueenPlaced,
    Step,
    TileLaid,
    WorkerPlaced,
)
from rules.alveola.scoring import score
from rules.alveola.tiles import Cell, Laid, Tile

FLOWER, HONEY, BEE, QUEEN = "🌸", "🍯", "🐝", "👑"

POWER_EFFECTS = {
    Power.FOURTH: "take the fourth tile after the spoon",
    Power.PREVIOUS: "take the tile just behind the spoon, which stays put",
    Power.LOOK: "look through one of the next three piles and play any tile of it",
    Power.WORKER: "an eaten worker returns to your supply",
    Power.HORNET: "move a hornet one cell, before your tile",
    Power.THEFT: "fly a hornet to any hornet icon, before your tile",
    Power.HONEY: "take 2 honey",
    Power.CHOICE: "choose from all the piles, without moving the spoon",
    Power.REPLAY: "play a second turn at once, with no power",
}


def power_line(power: Power) -> str:
    return f"{COST[power]} {FLOWER} **{POWER_NAMES[power]}**: {POWER_EFFECTS[power]}."


def cells(some: Iterable[Cell]) -> str:
    return " ".join(map(cell_label, some))


def spelt(laid: Laid) -> tuple[Cell, ...]:
    """A tile's cells as they are typed: the full ones first, and of two alike, the icon first."""
    tile = laid.tile
    order = sorted(range(3), key=lambda part: (tile.pattern[part] != "F", tile.icon != part + 1))
    return tuple(laid.cells[part] for part in order)


def tile_words(tile: Tile) -> str:
    faces = "-".join("full" if face == "F" else "empty" for face in tile.pattern)
    return f"{tile.shape} {faces}{', hornet icon' * bool(tile.icon)}"


def raise_words(laid: Laid) -> str:
    return f"level {laid.level}, +{laid.honey} honey"


def deed(event: Event, names: Names, their: str = "their") -> str:
    """What a player did, to follow their name: short, so as to fit one line of a phone."""
    match event:
        case PowerUsed(_, power):
            return f"paid {COST[power]} {FLOWER} for {POWER_NAMES[power]}"
        case TileLaid(_, laid, flowers):
            where = cell_label(laid.cells[1])
            if laid.level > 1:
                return f"built level {laid.level} at {where}: +{laid.honey} {HONEY}"
            return f"enlarged at {where}" + f": +{flowers} {FLOWER}" * bool(flowers)
        case WorkerPlaced(_, cell, level, origin):
            if origin:
                return f"moved a worker {cell_label(origin)} → {cell_label(cell)}"
            return f"put a worker on {cell_label(cell)}, level {level}"
        case QueenPlaced(_, cell):
            return f"placed the queen {QUEEN} on {cell_label(cell)}"
        case HornetMoved(seat, _, cell, victim):
            did = f"sent a hornet to {cell_label(cell)}"
            if victim is None:
                return did
            whose = f"{their} own worker" if victim == seat else f"a worker of {names[victim]}"
            return f"{did}, where it ate {whose}"


def describe(board: Board) -> str:
    """The position, for those who cannot see its picture."""
    level = board.hive.level

    def on(pieces: Iterable[Cell]) -> str:
        return listed(f"{cell_label(cell)} (level {level(cell)})" for cell in pieces)

    highest = max(map(level, board.hive.tops))
    lines = [f"A hive of {len(board.hive.tops)} cells, {counted(highest, 'level')} high."]
    lines.append(f"Hornets on {on(board.hornets)}.")
    for seat, player in enumerate(board.players):
        line = f"{SEATS[seat].name}: {counted(score(board, seat).total, 'point')}, "
        line += f"{player.honey} honey, {counted(player.flowers, 'flower')}"
        line += f", workers on {on(player.workers)}" * bool(player.workers)
        lines.append(line + (f", queen on {cell_label(player.queen)}." if player.queen else "."))
    if board.turn.step is not Step.OVER:
        tops = (board.piles[pile].top for pile in ring_order(board)[:3])
        lines.append(f"Next tiles: {'; '.join(tile_words(top) for top in tops if top)}.")
    return " ".join(lines)
