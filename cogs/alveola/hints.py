"""A computer's turn as advice."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cogs.alveola import words
from cogs.alveola.draft import Asking, Draft
from cogs.kit.face import Reader, Tip
from cogs.kit.text import Names
from locales import _, ngettext
from render.alveola.labels import cell_label, power_name, ring_order, tile_number
from rules.alveola import legal
from rules.alveola.components import Power
from rules.alveola.model import (
    Board,
    GameEvent,
    Hornet,
    HornetMoved,
    Look,
    Move,
    NoBee,
    Place,
    Queen,
    QueenPlaced,
    Step,
    TileLaid,
    Use,
    View,
    Worker,
)
from rules.alveola.scoring import team_of, team_points
from rules.alveola.tiles import neighbours
from rules.alveola.turn import preview


def hint(reader: Reader[View], moves: Sequence[Move]) -> str:
    view, names = reader.view, reader.names
    after, events = preview(view, moves)
    steps = [_advice(preview(view, moves[:n])[0], move) for n, move in enumerate(moves)]
    return f"{' '.join(steps)}\n{' '.join(_reasons(view, after, events, names))}"


def tips(reader: Reader[View]) -> Iterator[Tip]:
    turn = reader.view.board.turn
    if reader.seat != turn.seat or turn.step is Step.OVER:
        return
    draft = Draft.of(replace(reader.view, seat=reader.seat), reader.draft)
    match draft.asking:
        case Asking.TILE:
            yield Tip("tile", _("Each turn you add one tile to the hive. Most points wins."))
            if not draft.board.first_round:
                yield Tip(
                    "height", _("A worker scores its level, so look for a tile that goes high.")
                )
            if legal.power_moves(draft.board):
                yield Tip("power", _("Flowers score nothing, so spend them on powers."))
        case Asking.PLACE if draft.previewed:
            yield Tip(
                "raise", _("On top, full goes on empty. Each full cell that you cover is a point.")
            )
        case Asking.PLACE:
            yield Tip(
                "enlarge", _("Any spot will do for now. You see the tile there before you confirm.")
            )
        case Asking.BEE:
            yield Tip("bee", _("A worker scores its level. You can move it up to a later tile."))
        case Asking.HORNET:
            yield Tip(
                "hornet", _("A hornet eats the worker that it lands on. Steer it away from yours.")
            )


def _advice(view: View, move: Move) -> str:
    match move:
        case Use(power):
            return _("Use **{power}**.", power=power_name(power))
        case Look(pile):
            number = ring_order(view.board).index(pile) + 1
            return _(
                "Use **{power}** on pile {number}.", power=power_name(Power.LOOK), number=number
            )
        case Place():
            return _placing(view, move)
        case Worker(cell, (_q, _r) as origin):
            return _(
                "Move a worker {origin} → {cell}.", origin=cell_label(origin), cell=cell_label(cell)
            )
        case Worker(cell):
            return _("Put a worker on {cell}.", cell=cell_label(cell))
        case Queen(cell):
            return _("Place your queen 👑 on {cell}.", cell=cell_label(cell))
        case NoBee():
            return _("Place no bee.")
        case Hornet(origin, cell):
            return _(
                "Send the hornet from {origin} to {cell}.",
                origin=cell_label(origin),
                cell=cell_label(cell),
            )


def _placing(view: View, move: Place) -> str:
    """It names the tile and its cells as they would be typed."""
    offer = legal.offer_for(view, move)
    assert offer
    laid = view.board.hive.laying(offer.tile, move.middle, move.direction)
    facts = {"number": tile_number(view.board, offer), "cells": words.cells(words.spelt(laid))}
    if laid.level > 1:
        return _("Raise the hive with tile **{number}** on {cells}.", **facts)
    return _("Enlarge the hive with tile **{number}** on {cells}.", **facts)


def _reasons(before: View, after: View, events: Sequence[GameEvent], names: Names) -> Iterator[str]:
    seat, board = before.board.turn.seat, after.board
    if board.turn.looking is not None:
        yield _("The tiles still unseen are likely to fit the hive better than those on top.")
        return
    points, team = team_points(board, seat), team_of(board, seat)
    if (gain := points - team_points(before.board, seat)) > 0:
        yield ngettext("That gains {count} point.", "That gains {count} points.", gain)
    elif gain:
        yield ngettext("That gives up {count} point.", "That gives up {count} points.", -gain)
    else:
        yield _("That scores nothing yet.")
    if _in_danger(board, seat) < _in_danger(before.board, seat):
        yield _("Fewer of your workers are then next to a hornet.")
    victims = [e.victim for e in events if isinstance(e, HornetMoved) and e.victim is not None]
    if any(isinstance(event, QueenPlaced) for event in events):
        rival = max(team_points(board, s) for s in range(len(board.players)) if s not in team)
        yield _("The last round starts at {points} to {rival}.", points=points, rival=rival)
    elif rivals := [victim for victim in victims if victim not in team]:
        yield _("It costs {name} a worker.", name=names[rivals[0]])
    elif board.turn.step is Step.TILE and board.turn.seat not in team and not board.first_round:
        raises = [m for offer in legal.on_offer(after) for m in legal.raises(board, offer)]
        if raises:
            level = 1 + max(board.hive.level(move.middle) for move in raises)
            yield _("The next tiles on show reach level {level} at most.", level=level)
        else:
            yield _("None of the next tiles on show can raise the hive.")
    elif any(isinstance(event, TileLaid) and event.flowers for event in events):
        yield _("It earns flowers for powers.")


def _in_danger(board: Board, seat: int) -> int:
    near = {cell for hornet in board.hornets for cell in neighbours(hornet)}
    return len(near.intersection(board.players[seat].workers))
