"""The choices at each step of a turn, labelled with what they do."""

from collections.abc import Callable, Iterator, Sequence

from cogs.alveola.draft import LOOK, Draft, move_step, tile_step
from cogs.alveola.words import BEE, FLOWER, HONEY, QUEEN, cells, raise_words, spelt
from cogs.kit.screen import MOST_CHOICES, Button, Choice, Control, Menu, Pick, Style
from cogs.kit.text import Names
from locales import _, listing, ngettext
from render.alveola.labels import cell_label, power_name, preview_letter, tile_number
from render.kit.figures import signed
from render.kit.palette import SEATS
from rules.alveola import legal
from rules.alveola.components import COST, Power
from rules.alveola.legal import OnOffer
from rules.alveola.model import Board, Hornet, Look, Queen, View, Worker
from rules.alveola.scoring import QUEEN_POINTS, team_of, worker_points
from rules.alveola.tiles import neighbours
from rules.contract import Seat

_MOST_BUTTONS = 6
_ARROWS = ("↘️", "⬇️", "↙️", "↖️", "⬆️", "↗️")


def buttons_or_menus(prompt: str, offered: Sequence[Choice]) -> list[Control]:
    if len(offered) <= _MOST_BUTTONS:
        buttons = [Button(c.label, c.does, "primary", c.emoji) for c in offered]
        return [buttons] if buttons else []
    return [
        Menu(prompt, offered[n : n + MOST_CHOICES]) for n in range(0, len(offered), MOST_CHOICES)
    ]


def tiles(view: View, prefix: str = "") -> list[Choice]:
    return [
        Choice(
            tile_label(view.board, offer),
            Pick(prefix + tile_step(offer)),
            emoji=HONEY if legal.raises(view.board, offer) else None,
        )
        for offer in legal.on_offer(view)
    ]


def tile_label(board: Board, offer: OnOffer) -> str:
    below = [board.hive.level(move.middle) for move in legal.raises(board, offer)]
    parts = [_("Tile {number}", number=tile_number(board, offer))]
    parts.append(_("up to level {level}", level=max(below) + 1) if below else _("ground only"))
    if offer.hornet_moves:
        parts.append(ngettext("hornet", "hornet ×{count}", offer.hornet_moves))
    return " · ".join(parts)


def previews(draft: Draft, *, worded: bool = False) -> list[Button]:
    """A button for each lettered placement."""
    buttons = []
    for index, move in enumerate(draft.previewed):
        laid, parts = draft.laid(move), [preview_letter(index)]
        parts += [cells(spelt(laid))] if worded else []
        parts += [raise_words(laid)] if laid.level > 1 else []
        buttons.append(Button(" · ".join(parts), Pick(move_step(move)), "primary"))
    return buttons


def powers(board: Board) -> dict[Power, str]:
    """The step that starts each power that can be used now."""
    return dict(
        (Power.LOOK, LOOK) if isinstance(move, Look) else (move.power, move_step(move))
        for move in legal.power_moves(board)
    )


def power_buttons(board: Board) -> list[Button]:
    return [
        Button(f"{power_name(power)} · {COST[power]} {FLOWER}", Pick(step))
        for power, step in powers(board).items()
    ]


def bee(board: Board, move: Worker | Queen) -> Choice:
    to, points = cell_label(move.cell), worker_points(board.hive.level(move.cell))
    if isinstance(move, Queen):
        label = _("Queen → {cell}", cell=to) + f" · {signed(QUEEN_POINTS)}"
        return Choice(label, Pick(move_step(move)), emoji=QUEEN)
    if move.origin:
        points -= worker_points(board.hive.level(move.origin))
        parts = [f"{cell_label(move.origin)} → {to}", signed(points)]
    else:
        parts = [_("New worker → {cell}", cell=to), signed(points)]
    if set(neighbours(move.cell)).intersection(board.hornets):
        parts.append(_("hornet near"))
    return Choice(" · ".join(parts), Pick(move_step(move)), emoji=BEE)


def bees(board: Board) -> list[Choice]:
    """The queen, then new workers, then moves from the lowest cell up."""

    def order(move: Worker | Queen) -> int:
        if isinstance(move, Queen):
            return -1
        return board.hive.level(move.origin) if move.origin else 0

    return [bee(board, move) for move in sorted(legal.bee_moves(board), key=order)]


def hornet_style(board: Board, move: Hornet) -> Style:
    """Of up to twelve steps, those that eat a worker stand out."""
    victim = board.worker_at(move.cell)
    if victim is None:
        return "secondary"
    return "danger" if victim in team_of(board, board.turn.seat) else "primary"


def hornet(board: Board, move: Hornet, names: Names) -> Choice:
    """A hornet's move with its full label, for a menu or a suggestion."""
    label = f"{cell_label(move.origin)} → {cell_label(move.cell)}"
    parts = [label, *_prey(board, move, lambda seats: listing(map(names.plain, seats)))]
    return Choice(" · ".join(parts), Pick(move_step(move)), emoji=_arrow(move))


def hornet_button(board: Board, move: Hornet) -> Button:
    """Twelve buttons share a phone's screen with the picture, so players are shown by symbol."""
    is_shared = sum(other.cell == move.cell for other in legal.hornet_step(board)) > 1
    label = " → ".join(map(cell_label, (move.origin, move.cell) if is_shared else (move.cell,)))
    parts = [label, *_prey(board, move, lambda seats: "".join(SEATS[s].emoji for s in seats))]
    return Button(" · ".join(parts), Pick(move_step(move)), hornet_style(board, move), _arrow(move))


def _arrow(move: Hornet) -> str:
    around = neighbours(move.origin)
    return _ARROWS[around.index(move.cell)] if move.cell in around else "🎯"


def _prey(board: Board, move: Hornet, named: Callable[[list[Seat]], str]) -> Iterator[str]:
    if (victim := board.worker_at(move.cell)) == board.turn.seat:
        yield _("eats YOUR worker")
    elif victim is not None:
        yield _("eats {name}", name=named([victim]))
    near = {board.worker_at(cell) for cell in neighbours(move.cell)}
    if threatened := sorted(seat for seat in near if seat is not None):
        yield _("threatens {names}", names=named(threatened))
