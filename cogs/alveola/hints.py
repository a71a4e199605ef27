"""A computer's turn as advice."""

from collections.abc import Sequence

from cogs.alveola import words
from cogs.alveola.draft import Draft
from cogs.kit.text import Names, counted
from render.alveola.labels import (
    POWER_NAMES,
    RAISES_SHOWN,
    cell_label,
    preview_letter,
    ring_order,
    tile_number,
)
from rules.alveola import choices
from rules.alveola.model import (
    Event,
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
from rules.alveola.turn import preview


def hint(view: View, moves: Sequence[Move], names: Names) -> str:
    after, events = preview(view, moves)
    steps = [_advice(preview(view, moves[:n])[0], move) for n, move in enumerate(moves)]
    advice = ", then ".join(steps)
    return f"{advice[0].upper()}{advice[1:]}.\n{_reason(view, after, events, names)}"


def _advice(view: View, move: Move) -> str:
    board = view.board
    match move:
        case Use(power):
            return f"use **{POWER_NAMES[power]}**"
        case Look(pile):
            return f"use **Look for a tile** on pile {ring_order(board).index(pile) + 1}"
        case Place():
            return _placing(view, move)
        case Worker(cell, origin):
            what = f"move your worker from {cell_label(origin)} to" if origin else "put a worker on"
            return f"{what} {cell_label(cell)}"
        case Queen(cell):
            return f"put your queen on {cell_label(cell)}"
        case NoBee():
            return "place no bee"
        case Hornet(origin, cell):
            return f"send the hornet from {cell_label(origin)} to {cell_label(cell)}"


def _placing(view: View, move: Place) -> str:
    """As the panel's controls name it, and then as it is typed."""
    offer = choices.offer_for(view, move)
    assert offer
    draft, number = Draft(view, view, offer=offer), tile_number(view.board, offer)
    typed = f"`{number} {words.cells(words.spelt(draft.laid(move)))}`"
    if move in draft.raises:
        page, index = divmod(draft.raises.index(move), RAISES_SHOWN)
        where = f"preview **{preview_letter(index)}**" + f" of page {page + 1}" * bool(page)
        return f"raise the hive with tile **{number}**, {where} ({typed})"
    spot, ways = next(pair for pair in draft.spots.items() if move in pair[1])
    where = f"spot **{cell_label(spot)}**"
    where += f", preview **{preview_letter(ways.index(move))}**" * (len(ways) > 1)
    return f"enlarge the hive with tile **{number}**, {where} ({typed})"


def _reason(before: View, after: View, events: Sequence[Event], names: Names) -> str:
    seat, board = before.board.turn.seat, after.board
    if board.turn.looking is not None:
        return "The tiles still unseen are likely to fit the hive better than those on top."
    points, team = team_points(board, seat), team_of(board, seat)
    gain = points - team_points(before.board, seat)
    reason = f"That gains {counted(gain, 'point')}" if gain > 0 else "That scores nothing yet"
    for event in events:
        if isinstance(event, QueenPlaced):
            rival = max(team_points(board, s) for s in range(len(board.players)) if s not in team)
            return f"{reason} and starts the last round at {points} to {rival}."
    for event in events:
        if isinstance(event, HornetMoved) and event.victim is not None and event.victim not in team:
            return f"{reason}, and costs {names[event.victim]} a worker."
    flowers = sum(event.flowers for event in events if isinstance(event, TileLaid))
    reason += f", with {flowers} {words.FLOWER} for powers" * bool(flowers)
    if board.turn.step is not Step.TILE or board.turn.seat in team or board.first_round:
        return f"{reason}."
    raises = [m for offer in choices.on_offer(after) for m in choices.raises(board, offer)]
    if not raises:
        return f"{reason}, and none of the next tiles on show can raise the hive."
    highest = 1 + max(board.hive.level(move.middle) for move in raises)
    return f"{reason}, and the next tiles on show reach level {highest} at most."
