"""The position, for those who cannot see its picture."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from cogs.kit.alt_text import result, seat_name
from cogs.kit.face import Reader
from locales import N_, _, listing, ngettext
from render.alveola.labels import cell_label, column_label, power_name, ring_order
from rules.alveola.components import COST
from rules.alveola.model import Board, Step, View
from rules.alveola.scoring import score, team_points
from rules.alveola.tiles import Cell, Laid, Shape, Tile
from rules.contract import Outcome, Seat

_SHAPES = {Shape.STRAIGHT: N_("straight"), Shape.BENT: N_("bent"), Shape.TRIANGLE: N_("triangle")}
_FACES = {"F": N_("full"), "E": N_("empty")}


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
    view, board, names = reader.view, reader.view.board, reader.names
    for seat, player in enumerate(board.players):
        yield " ".join(_player(board, seat, names[seat]))
        yield _(
            "Workers in supply: {supply}. Eaten: {eaten}.", supply=player.supply, eaten=player.eaten
        )
    for team in board.teams:
        if len(team) > 1:
            partners, points = listing(names[seat] for seat in team), team_points(board, team[0])
            yield _("{names} are a team, with a total of {points}.", names=partners, points=points)
    if board.turn.step is not Step.OVER:
        yield from _supplies(view)
    yield from _hive(board)
    yield _(
        "Columns go by letter from left to right, without I and O, and rows by number from the "
        "top. Columns A, C, E, G, J, L, N, Q, S, U, W and Y hang half a cell lower than the others."
    )
    for column, cells in groupby(sorted(board.hive.tops), lambda cell: cell[0]):
        said = "; ".join(_cell(board, cell) for cell in cells)
        yield _("Column {letter}: {cells}.", letter=column_label(column), cells=said)


def _named(cells: Iterable[Cell]) -> str:
    return listing(map(cell_label, cells))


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


def _supplies(view: View) -> Iterator[str]:
    board, order = view.board, ring_order(view.board)
    powers = (f"{power_name(power)} ({_flowers(COST[power])})" for power in board.powers)
    yield _("Powers: {powers}.", powers=listing(powers))
    for number, pile in enumerate((board.piles[index] for index in order), 1):
        yield ngettext(
            "Pile {number} has {count} tile. On top: {tile}.",
            "Pile {number} has {count} tiles. On top: {tile}.",
            pile.height,
            number=number,
            tile=tile_words(pile.top) if pile.top else "?",
        )
    if board.hornet_tile in order:
        yield _("The hornet tile is at pile {number}.", number=order.index(board.hornet_tile) + 1)
    for number, tile in enumerate(view.seen, 1):
        yield _("Tile {number}: {tile}.", number=number, tile=tile_words(tile))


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
