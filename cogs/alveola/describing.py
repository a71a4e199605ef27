"""The position, for those who cannot see its picture."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from math import ceil
from typing import Literal

from cogs.alveola import words
from cogs.alveola.draft import Asking, Draft
from cogs.kit.alt_text import result, seat_name
from cogs.kit.face import Reader
from cogs.kit.text import Names
from locales import N_, _, listing, ngettext
from render.alveola.labels import cell_label, column_label, power_name, ring_order, tile_number
from rules.alveola import legal
from rules.alveola.components import COST
from rules.alveola.legal import OnOffer
from rules.alveola.model import Board, Place, Step, View
from rules.alveola.scoring import score, team_points
from rules.alveola.tiles import Cell, Laid, Shape, Tile
from rules.contract import Outcome, Seat

_SHAPES = {
    Shape.STRAIGHT: N_("straight"),
    Shape.BENT: N_("bent left"),
    Shape.TRIANGLE: N_("triangle"),
}
_FACES = {"F": N_("full"), "E": N_("empty")}
_EXAMPLES = 5
"""How many of a tile's places on the ground are said before that tile is chosen."""
_PLACES_A_LINE = 20


def tile_words(tile: Tile) -> str:
    facts = {"shape": _(_SHAPES[tile.shape]), "cells": "-".join(_(_FACES[f]) for f in tile.pattern)}
    if tile.icon:
        return _("{shape} {cells}, hornet icon", **facts)
    return _("{shape} {cells}", **facts)


def laid_words(laid: Laid) -> str:
    empty = [cell for cell in laid.cells if cell not in laid.full_cells]
    facts = {"full": _named(laid.full_cells), "empty": _named(empty)}
    if laid.tile.icon:
        icon = cell_label(laid.cells[laid.tile.icon - 1])
        return _("full on {full}, empty on {empty}, icon on {icon}", icon=icon, **facts)
    return _("full on {full}, empty on {empty}", **facts)


def alt_text(view: View) -> str:
    board = view.board
    lines = [*_hive(board)]
    for seat in range(len(board.players)):
        lines += _player(board, seat, seat_name(seat))
    if board.turn.step is not Step.OVER:
        tops = (board.piles[pile].top for pile in ring_order(board)[:3])
        lines.append(_("Next tiles: {tiles}.", tiles="; ".join(tile_words(t) for t in tops if t)))
    return " ".join(lines)


def final_alt_text(view: View, outcome: Outcome) -> str:
    board, lines = view.board, [result(outcome)]
    for seat in outcome.best_first:
        lines += _player(board, seat, seat_name(seat))
    return " ".join([*lines, *_hive(board)])


def describe(reader: Reader[View]) -> Iterator[str]:
    """The table as the reader's panel shows it: with their turn so far, if they have begun one."""
    view, names, chosen = reader.view, reader.names, None
    is_open = view.board.turn.step is not Step.OVER
    can_choose = is_open
    if is_open and reader.seat == view.board.turn.seat:
        draft = Draft.of(view, reader.draft)
        yield from _turn_so_far(draft, names)
        view, chosen, can_choose = draft.view, draft.offer, draft.asking is not Asking.CONFIRM
    board = view.board
    yield from _players(board, names)
    yield from _hive(board)
    yield from _threats(board, names)
    if can_choose:
        yield from _choices(view, chosen)
    if is_open:
        powers = (f"{power_name(power)} ({_flowers(COST[power])})" for power in board.powers)
        yield _("Powers: {powers}.", powers=listing(powers))
        yield from piles(board)
    yield from _map(board)


def piles(board: Board) -> Iterator[str]:
    order = ring_order(board)
    for number, pile in enumerate((board.piles[index] for index in order), 1):
        if pile.top:
            yield ngettext(
                "Pile {number} has {count} tile. On top: {tile}.",
                "Pile {number} has {count} tiles. On top: {tile}.",
                pile.height,
                number=number,
                tile=tile_words(pile.top),
            )
        else:
            yield _("The top of pile {number} shows when this turn is over.", number=number)
    if board.hornet_tile in order:
        yield _("The hornet tile is at pile {number}.", number=order.index(board.hornet_tile) + 1)


def _turn_so_far(draft: Draft, names: Names) -> Iterator[str]:
    if draft.events:
        steps = " ".join(words.planned(event, names) for event in draft.events)
        yield _("Your turn so far, not yet confirmed: {steps}", steps=steps)
        yield _("What follows is the table with those steps made.")
    if draft.asking is Asking.CONFIRM:
        yield _("All that is left is to confirm.")


def _players(board: Board, names: Names) -> Iterator[str]:
    for seat, player in enumerate(board.players):
        yield " ".join(_player(board, seat, names[seat]))
        yield _(
            "Workers in supply: {supply}. Eaten: {eaten}.", supply=player.supply, eaten=player.eaten
        )
    for team in board.teams:
        if len(team) > 1:
            partners, points = listing(names[seat] for seat in team), team_points(board, team[0])
            yield _("{names} are a team, with a total of {points}.", names=partners, points=points)


def _threats(board: Board, names: Names) -> Iterator[str]:
    for seat, player in enumerate(board.players):
        if cells := [cell for cell in board.threatened if cell in player.workers]:
            yield _("A hornet threatens {name} on {cells}.", name=names[seat], cells=_named(cells))


def _choices(view: View, chosen: OnOffer | None) -> Iterator[str]:
    """What the player can do at this step of the turn, and at those that follow from it."""
    board, step = view.board, view.board.turn.step
    if step is Step.TILE:
        if board.first_round:
            yield _("On a first turn the tile goes on the ground, with no bee.")
        yield _("A place is a tile's number and its three cells, the full ones first.")
        for offer in [chosen] if chosen else legal.on_offer(view):
            yield from _places(board, offer, every=bool(chosen))
    elif step is Step.BEE:
        yield _("A bee can go on {cells}.", cells=_named(board.hive.tiles[-1].full_cells, "or"))
    if board.turn.hornet_moves:
        yield ngettext(
            "{count} hornet move is still to be made.",
            "{count} hornet moves are still to be made.",
            board.turn.hornet_moves,
        )
    moves = legal.hornet_step(board)
    for hornet in board.hornets:
        if cells := sorted(move.cell for move in moves if move.origin == hornet):
            facts = {"cell": cell_label(hornet), "cells": _named(cells, "or")}
            yield _("The hornet on {cell} can go to {cells}.", **facts)


def _places(board: Board, offer: OnOffer, *, every: bool) -> Iterator[str]:
    """Each raise, and some or `every` one of the places on the ground, as they are typed."""
    number = tile_number(board, offer)

    def laid(moves: Iterable[Place]) -> list[Laid]:
        return [board.hive.laying(offer.tile, move.middle, move.direction) for move in moves]

    def typed(place: Laid) -> str:
        return f"{number} {words.cells(words.spelt(place))}"

    yield _("Tile {number}: {tile}.", number=number, tile=tile_words(offer.tile))
    if offer.hornet_moves:
        yield ngettext(
            "It brings {count} hornet move.", "It brings {count} hornet moves.", offer.hornet_moves
        )
    raises = sorted(laid(legal.raises(board, offer)), key=lambda place: -place.level)
    for level, places in groupby(raises, lambda place: place.level):
        said = "; ".join(map(typed, places))
        yield _("It raises to level {level} at: {places}.", level=level, places=said)
    if not raises:
        yield _("It cannot raise the hive.")
    ground = laid(sorted(legal.enlargements(board, offer), key=lambda move: move.middle))
    if every or len(ground) <= _EXAMPLES:
        for first in range(0, len(ground), _PLACES_A_LINE):
            said = "; ".join(map(typed, ground[first : first + _PLACES_A_LINE]))
            yield _("It enlarges at: {places}.", places=said)
    else:
        yield _(
            "It enlarges at {total} places, such as: {places}. Choose it to have all described.",
            total=len(ground),
            places="; ".join(map(typed, ground[:: ceil(len(ground) / _EXAMPLES)])),
        )


def _map(board: Board) -> Iterator[str]:
    yield _(
        "Columns go by letter from left to right, without I and O, and rows by number from the "
        "top. Columns A, C, E, G, J, L, N, Q, S, U, W and Y hang half a cell lower than the others."
    )
    yield _(
        "So N21 touches N20, N22, M21, M22, P21 and P22, "
        "and M21 touches M20, M22, L20, L21, N20 and N21."
    )
    yield _(
        "A bent tile turns left from its first cell to its last, as M20 M21 N21 does. "
        "Tiles turn, but do not flip."
    )
    for column, cells in groupby(sorted(board.hive.tops), lambda cell: cell[0]):
        said = "; ".join(_cell(board, cell) for cell in cells)
        yield _("Column {letter}: {cells}.", letter=column_label(column), cells=said)


def _named(cells: Iterable[Cell], style: Literal["standard", "or"] = "standard") -> str:
    return listing(map(cell_label, cells), style)


def _with_levels(board: Board, cells: Iterable[Cell]) -> str:
    return listing(
        _("{cell} (level {level})", cell=cell_label(cell), level=board.hive.level(cell))
        for cell in cells
    )


def _hive(board: Board) -> Iterator[str]:
    yield ngettext(
        "A hive of {cells} cells, {count} level high.",
        "A hive of {cells} cells, {count} levels high.",
        max(map(board.hive.level, board.hive.tops)),
        cells=len(board.hive.tops),
    )
    yield _("Hornets on {cells}.", cells=_with_levels(board, board.hornets))


def _player(board: Board, seat: Seat, name: str) -> Iterator[str]:
    player = board.players[seat]
    yield ngettext(
        "{name}: {count} point, {honey} honey, {flowers}.",
        "{name}: {count} points, {honey} honey, {flowers}.",
        score(board, seat).total,
        name=name,
        honey=player.honey,
        flowers=_flowers(player.flowers),
    )
    if player.workers:
        yield _("Workers on {cells}.", cells=_with_levels(board, player.workers))
    if player.queen:
        yield _("Queen on {cell}.", cell=cell_label(player.queen))


def _flowers(count: int) -> str:
    return ngettext("{count} flower", "{count} flowers", count)


def _cell(board: Board, cell: Cell) -> str:
    top = board.hive.tops[cell]
    facts = {
        "cell": cell_label(cell),
        "level": top.level,
        "face": _(_FACES["F" if top.full else "E"]),
    }
    if cell in board.hornets:
        return _("{cell} level {level} {face}, with a hornet", **facts)
    if any(cell in (*player.workers, player.queen) for player in board.players):
        return _("{cell} level {level} {face}, with a bee", **facts)
    if top.icon:
        return _("{cell} level {level} {face}, hornet icon", **facts)
    return _("{cell} level {level} {face}", **facts)
