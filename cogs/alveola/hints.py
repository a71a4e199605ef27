"""Advice: a turn and what follows from it, and a newcomer's tips."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cogs.alveola import words
from cogs.alveola.draft import Asking, Draft
from cogs.kit.face import Reader, Tip
from locales import _, listing, ngettext
from render.alveola.labels import cell_label, power_name, ring_order, tile_number
from render.kit.figures import figure
from rules.alveola import facts, legal
from rules.alveola.components import Power
from rules.alveola.model import Hornet, Look, Move, NoBee, Place, Queen, Step, Use, View, Worker
from rules.alveola.turn import preview
from rules.contract import Fact


def hint(reader: Reader[View], moves: Sequence[Move]) -> str:
    steps = (_advice(preview(reader.view, moves[:n])[0], move) for n, move in enumerate(moves))
    return " ".join(steps)


def explain(reader: Reader[View], fact: Fact) -> str:
    match fact:
        case facts.Scores():
            return _scores(fact)
        case facts.Flowers(change) if change > 0:
            return ngettext("It earns {count} flower.", "It earns {count} flowers.", change)
        case facts.Flowers(change):
            return ngettext("It costs {count} flower.", "It costs {count} flowers.", -change)
        case facts.Eats(victim, cell, points) if victim == reader.seat:
            return ngettext(
                "The hornet eats your own worker on {cell}, which costs you {count} point.",
                "The hornet eats your own worker on {cell}, which costs you {count} points.",
                points,
                cell=cell_label(cell),
            )
        case facts.Eats(victim, cell, points):
            return ngettext(
                "The hornet eats the worker on {cell}, which costs {name} {count} point.",
                "The hornet eats the worker on {cell}, which costs {name} {count} points.",
                points,
                cell=cell_label(cell),
                name=reader.names[victim],
            )
        case facts.Reply():
            return _reply(reader, fact)
        case facts.Threatened(cells):
            return ngettext(
                "Your worker on {cells} is left next to a hornet.",
                "Your workers on {cells} are left next to a hornet.",
                len(cells),
                cells=listing(map(cell_label, cells)),
            )
        case facts.PlaysAgain():
            return _("You then play another turn at once.")
        case facts.Looks(hidden):
            return ngettext(
                "It shows you {count} more tile to choose from.",
                "It shows you {count} more tiles to choose from.",
                hidden,
            )
        case facts.Ends(own, rival, is_over=True):
            return _("The game then ends at {points} to {rival}.", points=own, rival=rival)
        case facts.Ends(own, rival):
            return _(
                "The last round starts at {points} to {rival}, and you get no further turn.",
                points=own,
                rival=rival,
            )
    raise ValueError(f"Not a fact of Alveola: {fact}")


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


def _scores(fact: facts.Scores) -> str:
    points = fact.honey + fact.bee
    if points < 0:
        return ngettext(
            "It loses {count} point, as your worker moves down.",
            "It loses {count} points, as your worker moves down.",
            -points,
        )
    if not points:
        return _("That scores nothing yet.")
    return ngettext(
        "It scores {count} point: {honey} for honey and {bee} for your bee.",
        "It scores {count} points: {honey} for honey and {bee} for your bee.",
        points,
        honey=fact.honey,
        bee=figure(fact.bee),
    )


def _reply(reader: Reader[View], reply: facts.Reply) -> str:
    name, laid = reader.names[reply.seat], reply.laid
    if laid.level > 1:
        text = ngettext(
            "The best reply in sight lets {name} build level {level} at {cells}: {count} point.",
            "The best reply in sight lets {name} build level {level} at {cells}: {count} points.",
            reply.points,
            name=name,
            level=laid.level,
            cells=words.cells(words.spelt(laid)),
        )
    else:
        text = ngettext(
            "The best reply in sight keeps {name} on the ground: {count} point.",
            "The best reply in sight keeps {name} on the ground: {count} points.",
            reply.points,
            name=name,
        )
    if not reply.prey:
        return text
    bite = ngettext(
        "Its hornet also eats your side's worker on {cells}, which costs you {points}.",
        "Its hornets also eat your side's workers on {cells}, which costs you {points}.",
        len(reply.prey),
        cells=listing(map(cell_label, reply.prey)),
        points=ngettext("{count} point", "{count} points", reply.lost),
    )
    return f"{text} {bite}"
