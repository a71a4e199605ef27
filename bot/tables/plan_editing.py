"""Setting, changing and dropping a plan. None of it may change anything that others can see."""

import zlib
from collections.abc import Sequence
from typing import Any

import msgspec

from bot.records.table import PlannedTurn, Status
from bot.tables import plans
from bot.tables.loaded import LoadedTable
from bot.tables.moves import Mistimed
from rules.contract import Refusal, Seat
from rules.phrase import Phrase

MOST_TURNS = 2


class Outdated(Refusal):
    """The position or the plan is not the one that a turn was chosen for."""

    def __init__(self) -> None:
        super().__init__(Phrase("Things have changed meanwhile, so that step was not taken."))


def is_offered(loaded: LoadedTable) -> bool:
    """Nobody waits long for a computer, so it takes two people."""
    table = loaded.table
    if table.companions():  # A plan would fall due at the companion's turn.
        return False
    return bool(loaded.game.planner) and table.status is Status.PLAYING and len(table.people) > 1


def may_plan(loaded: LoadedTable, user_id: int) -> bool:
    seat = loaded.table.seat_of(user_id)
    return is_offered(loaded) and seat is not None and seat not in loaded.to_act


def planner_seat(loaded: LoadedTable, user_id: int) -> Seat:
    """The person's seat, if they may plan now."""
    seat = loaded.seat_of(user_id)
    if not is_offered(loaded):
        raise Refusal("There is no planning ahead at this table.")
    if seat in loaded.to_act:
        raise Mistimed(Phrase("It is your turn now, so play it as usual."), loaded.table.id)
    return seat


def position(loaded: LoadedTable, seat: Seat, kept: int) -> Any | None:
    """Where the seat expects to be after so many turns of its plan, if it can plan on from there.

    It follows from the seat's view alone.
    """
    game, plan = loaded.game, plans.intents(loaded, seat)
    assert game.planner is not None
    state = game.planner.expect(loaded.view(seat))
    if state is None or kept == 0:
        return state
    if kept > len(plan) or kept >= MOST_TURNS or plans.objection(loaded, seat, state):
        return None
    return game.planner.expect(game.view(state, seat), plan[0].moves)


def would_stop(loaded: LoadedTable, seat: Seat) -> bool:
    """Whether the seat's plan would stop if nothing more changed."""
    state = position(loaded, seat, 0) if loaded.table.players[seat].plan else None
    return state is not None and plans.objection(loaded, seat, state) is not None


def mark(loaded: LoadedTable, seat: Seat, kept: int) -> str:
    """A control carries it, so that a turn is never added to other turns than those shown."""
    return f"{zlib.crc32(msgspec.json.encode(loaded.table.players[seat].plan[:kept])):x}"


def checked_position(
    loaded: LoadedTable, seat: Seat, kept: int, decision: int, shown_mark: str
) -> Any:
    """`position`, if it is still the one that a control was made for."""
    is_current = (decision, shown_mark) == (loaded.table.decision, mark(loaded, seat, kept))
    if not is_current or (state := position(loaded, seat, kept)) is None:
        raise Outdated
    return state


def set_turn(loaded: LoadedTable, seat: Seat, kept: int, moves: Sequence[Any]) -> None:
    """Keep so many turns of the plan, and have this whole turn follow them."""
    game, player, state = loaded.game, loaded.table.players[seat], position(loaded, seat, kept)
    if state is None or not plans.is_whole_turn(game, state, seat, moves):
        raise Outdated
    parts = (msgspec.Raw(msgspec.json.encode(part)) for part in (game.view(state, seat), moves))
    player.plan = (*player.plan[:kept], PlannedTurn(*parts))


def drop(loaded: LoadedTable, user_id: int) -> bool:
    """Whether there was anything left to play. Why a plan stopped is public, and so stays."""
    player = loaded.table.players[loaded.seat_of(user_id)]
    if has_plan := bool(player.plan) and not player.plan_stopped:
        player.drop_plan()
    return has_plan


def pass_through(loaded: LoadedTable, user_id: int, last_round: int) -> None:
    """Plan to pass on every offer up to and including a round. With 0, be asked again."""
    loaded.table.players[loaded.seat_of(user_id)].declines_through = last_round
