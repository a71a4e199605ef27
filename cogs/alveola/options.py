"""The choices at each stage of a turn, labelled with what they do."""

from collections.abc import Sequence

from cogs.alveola.draft import LOOK, move_step, tile_step
from cogs.alveola.words import BEE, FLOWER, HONEY, QUEEN
from cogs.kit.screen import MOST_CHOICES, Button, Choice, Control, Menu, Pick, Style
from cogs.kit.text import Names
from render.alveola.labels import POWER_NAMES, cell_label, tile_number
from render.kit.figures import signed
from rules.alveola import choices
from rules.alveola.choices import OnOffer
from rules.alveola.components import COST, Power
from rules.alveola.model import Board, Hornet, Look, Queen, View, Worker
from rules.alveola.scoring import QUEEN_POINTS, team_of, worker_points
from rules.alveola.tiles import neighbours

_MOST_BUTTONS = 6
_ARROWS = ("↘️", "⬇️", "↙️", "↖️", "⬆️", "↗️")


def buttons_or_menus(
    prompt: str, offered: Sequence[Choice], styles: Sequence[Style] = ()
) -> list[Control]:
    if len(offered) <= _MOST_BUTTONS:
        buttons = [
            Button(c.label, c.does, styles[n] if styles else "primary", c.emoji)
            for n, c in enumerate(offered)
        ]
        return [buttons] if buttons else []
    return [
        Menu(prompt, offered[n : n + MOST_CHOICES]) for n in range(0, len(offered), MOST_CHOICES)
    ]


def tiles(view: View, prefix: str = "") -> list[Choice]:
    return [
        Choice(
            tile_label(view.board, offer),
            Pick(prefix + tile_step(offer)),
            emoji=HONEY if choices.raises(view.board, offer) else None,
        )
        for offer in choices.on_offer(view)
    ]


def tile_label(board: Board, offer: OnOffer) -> str:
    below = [board.hive.level(move.middle) for move in choices.raises(board, offer)]
    label = f"Tile {tile_number(board, offer)} · "
    label += f"up to level {max(below) + 1}" if below else "ground only"
    return label + ("", " · hornet", " · hornet ×2")[offer.hornet_moves]


def powers(board: Board) -> dict[Power, str]:
    """The step that starts each power that can be used now."""
    return dict(
        (Power.LOOK, LOOK) if isinstance(move, Look) else (move.power, move_step(move))
        for move in choices.power_moves(board)
    )


def power_buttons(board: Board, prefix: str = "") -> list[Button]:
    return [
        Button(f"{POWER_NAMES[power]} · {COST[power]} {FLOWER}", Pick(prefix + step))
        for power, step in powers(board).items()
    ]


def bee(board: Board, move: Worker | Queen) -> Choice:
    to, points = cell_label(move.cell), worker_points(board.hive.level(move.cell))
    if isinstance(move, Queen):
        return Choice(f"Queen → {to} (+{QUEEN_POINTS})", Pick(move_step(move)), emoji=QUEEN)
    if move.origin:
        points -= worker_points(board.hive.level(move.origin))
    label = f"Move {cell_label(move.origin)}" if move.origin else "New worker"
    label += f" → {to} ({signed(points)})"
    beside_hornet = set(neighbours(move.cell)).intersection(board.hornets)
    return Choice(label + ", hornet near" * bool(beside_hornet), Pick(move_step(move)), emoji=BEE)


def bees(board: Board) -> list[Choice]:
    """The queen, then new workers, then moves from the lowest cell up."""

    def order(move: Worker | Queen) -> int:
        if isinstance(move, Queen):
            return -1
        return board.hive.level(move.origin) if move.origin else 0

    return [bee(board, move) for move in sorted(choices.bee_moves(board), key=order)]


def hornet_style(board: Board, move: Hornet) -> Style:
    """Of up to twelve steps, those that eat a worker stand out."""
    victim = board.worker_at(move.cell)
    if victim is None:
        return "secondary"
    return "danger" if victim in team_of(board, board.turn.seat) else "primary"


def hornet(board: Board, move: Hornet, names: Names) -> Choice:
    label = f"{cell_label(move.origin)} → {cell_label(move.cell)}"
    around = neighbours(move.origin)
    emoji = _ARROWS[around.index(move.cell)] if move.cell in around else "🎯"
    victim = board.worker_at(move.cell)
    if victim is not None:
        label += (
            " eats YOUR worker" if victim == board.turn.seat else f" eats {names.plain(victim)}"
        )
    return Choice(label, Pick(move_step(move)), emoji=emoji)
