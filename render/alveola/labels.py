"""The names that the pictures share with the controls."""

from math import remainder

from locales import N_, _, pgettext
from rules.alveola.components import Power
from rules.alveola.legal import OnOffer, piles_in_reach
from rules.alveola.model import Board
from rules.alveola.tiles import Cell

# Translators: The board shows three powers on one line, so give each 14 letters at most.
POWER_NAMES = {
    Power.FOURTH: N_("4th tile"),
    Power.PREVIOUS: N_("Previous tile"),
    Power.LOOK: N_("Look for a tile"),
    Power.WORKER: N_("Recover worker"),
    Power.HORNET: N_("Move a hornet"),
    Power.THEFT: N_("Hornet theft"),
    Power.HONEY: N_("Recover honey"),
    Power.CHOICE: N_("Any tile"),
    Power.REPLAY: "Replay",
}

RAISES_SHOWN = 6
"""How many previews of raises one picture holds."""

# No I or O, which pass for digits.
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
_COLUMNS = [*_LETTERS, *(first + second for first in _LETTERS for second in _LETTERS)]
_ROWS = 1000
_CENTRE = 11, 10


def power_name(power: Power) -> str:
    """The power Replay has a context, to tell it from the Replay of a finished game."""
    return pgettext("power", "Replay") if power is Power.REPLAY else _(POWER_NAMES[power])


def row_of(cell: Cell) -> int:
    """Rows zigzag: every other column hangs half a cell lower."""
    q, r = cell
    return r + q // 2


def column_label(q: int) -> str:
    """After Z comes AA, and before A comes ZZ. No hive is wide enough to meet a label twice."""
    return _COLUMNS[(q + _CENTRE[0]) % len(_COLUMNS)]


def row_label(row: int) -> str:
    return str((row + _CENTRE[1]) % _ROWS)


def cell_label(cell: Cell) -> str:
    """As in "M10". It depends on the cell alone, so it stays the same as the hive grows."""
    return column_label(cell[0]) + row_label(row_of(cell))


def cell_named(label: str) -> Cell | None:
    """The cell with that label that is nearest to the start, if any has it."""
    column = label.rstrip("0123456789")
    if column not in _COLUMNS or column == label:
        return None
    q = round(remainder(_COLUMNS.index(column) - _CENTRE[0], len(_COLUMNS)))
    row = round(remainder(int(label.removeprefix(column)) - _CENTRE[1], _ROWS))
    return q, row - q // 2


def preview_letter(index: int) -> str:
    """Previews go by letter, since a numeral on a cell is its level."""
    return _LETTERS[index]


def ring_order(board: Board) -> list[int]:
    """The piles with tiles, as they are numbered from the spoon."""
    return piles_in_reach(board, Power.CHOICE)


def tile_number(board: Board, offer: OnOffer) -> int:
    """Tiles are numbered from the spoon or, during a look, from the top of the pile."""
    return 1 + (ring_order(board).index(offer.pile) if board.turn.looking is None else offer.depth)
