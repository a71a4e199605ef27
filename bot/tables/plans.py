"""Moves that are left with the table in advance: which is due, and when a plan stops."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from bot.records.log import Mover
from bot.tables.loaded import LoadedTable
from rules.contract import AnyGame, IllegalMove, Intent, Seat
from rules.phrase import Phrase

_IMPOSSIBLE = Phrase("Your plan stopped, as its move is no longer possible.")


class Due(NamedTuple):
    seat: Seat
    moves: Sequence[Any]
    mover: Mover


def take_due(loaded: LoadedTable) -> Due | None:
    """The next moves that a seat which is waited for has left, struck off its plan.

    Each call uses up a planned turn or an offer, so plans that answer each other come to an end.
    """
    table = loaded.table
    for seat, wait in table.waits.items():
        player = table.players[seat]
        if wait.optional:
            offer = loaded.game.offer(loaded.view(seat)) if player.declines_through else None
            if offer and offer.round <= player.declines_through:
                return Due(seat, (offer.decline,), Mover.TABLE)
        elif player.plan and not player.plan_stopped:
            table.plan_met_at = table.entries
            player.plan_stopped = objection(loaded, seat, loaded.state) is not None
            if not player.plan_stopped:
                moves, player.plan = loaded.moves(player.plan[0].moves), player.plan[1:]
                return Due(seat, moves, Mover.PERSON)
    return None


def intents(loaded: LoadedTable, seat: Seat) -> list[Intent[Any, Any]]:
    """Empty if the plan cannot be read, which must not hold up the game."""
    if (planner := loaded.game.planner) is None:
        return []
    try:
        return [
            Intent(
                msgspec.json.decode(turn.expected, type=planner.view_type),
                tuple(loaded.moves(turn.moves)),
            )
            for turn in loaded.table.players[seat].plan
        ]
    except msgspec.DecodeError:
        return []


def objection(loaded: LoadedTable, seat: Seat, state: Any) -> Phrase | None:
    """Why a seat's plan would stop, if its turn came in this state."""
    game, plan = loaded.game, intents(loaded, seat)
    if not (plan and game.planner):
        return _IMPOSSIBLE
    if why := game.planner.objection(game.view(state, seat), plan):
        return why
    return None if is_whole_turn(game, state, seat, plan[0].moves) else _IMPOSSIBLE


def why_stopped(loaded: LoadedTable, user_id: int) -> Phrase | None:
    """For as long as the turn at which a person's plan stopped is still to be played."""
    seat = loaded.table.seat_of(user_id)
    if seat is None or not loaded.table.players[seat].plan_stopped:
        return None
    return objection(loaded, seat, loaded.state)


def is_whole_turn(game: AnyGame, state: Any, seat: Seat, moves: Sequence[Any]) -> bool:
    try:
        for move in moves:
            state = game.play(state, seat, move).state
    except IllegalMove:
        return False
    goes_on = seat in game.to_act(state) and game.turn_goes_on(game.view(state, seat))
    return bool(moves) and not goes_on
