"""The path that every move takes, whoever makes it."""

from collections.abc import Sequence
from typing import Any

import msgspec

from bot.records.log import Entry, Mover
from bot.records.mentions import Label
from bot.records.table import PingReason, Question, Status
from bot.tables import plans
from bot.tables.loaded import LoadedTable
from rules.contract import Refusal, Seat
from rules.phrase import Phrase


class Mistimed(Refusal):
    """A move that is late or out of turn. The player should be shown how things stand."""

    def __init__(self, text: str | Phrase, table_id: int) -> None:
        super().__init__(text)
        self.table_id = table_id


class OutOfTurn(Mistimed):
    move: Any | None = None
    """The one that was tried, if that is known."""

    def __init__(self, table_id: int) -> None:
        super().__init__(Phrase("It is not your turn."), table_id)


def mover_seat(loaded: LoadedTable, user_id: int, decision: int) -> Seat:
    """The person's seat or their companion's, if they may now act on this decision."""
    seat, table = loaded.playing_seat(loaded.seat_of(user_id)), loaded.table
    if table.paused:
        raise Refusal(
            "This table is paused. Tap {button} on the board to play on.",
            button=Label(Phrase("Resume")),
        )
    if decision != table.decision:
        raise Mistimed(Phrase("That choice is out of date: the game has moved on."), table.id)
    if seat not in loaded.to_act and not loaded.game.legal_moves(loaded.view(seat)):
        raise OutOfTurn(table.id)
    return seat


def play(loaded: LoadedTable, seat: Seat, moves: Sequence[Any], mover: Mover) -> None:
    """Make all of the moves or none, then those that were planned to follow."""
    _apply(loaded, seat, moves, mover)
    loaded.table.players[seat].drop_plan()
    follow_plans(loaded)


def follow_plans(loaded: LoadedTable) -> None:
    """It is done whenever a table is stored, so a plan that is due is never left waiting."""
    while due := plans.take_due(loaded):
        _apply(loaded, *due, planned=True)


def decline(loaded: LoadedTable, seat: Seat) -> None:
    offer = loaded.game.offer(loaded.view(seat))
    assert offer is not None
    _apply(loaded, seat, (offer.decline,), Mover.TABLE)


def write_entry(
    loaded: LoadedTable,
    seat: Seat | None,
    mover: Mover,
    moves: Sequence[Any],
    events: Sequence[Any],
    *,
    reveals: bool,
) -> None:
    as_raw = [msgspec.Raw(msgspec.json.encode(part)) for part in (moves, events)]
    number = loaded.table.entries
    loaded.new_entries.append(Entry(number, seat, mover, as_raw[0], as_raw[1], reveals, loaded.now))
    loaded.table.entries += 1


def _apply(
    loaded: LoadedTable, seat: Seat, moves: Sequence[Any], mover: Mover, *, planned: bool = False
) -> None:
    table, game, state = loaded.table, loaded.game, loaded.state
    others_waited_for = set(loaded.to_act) - {seat}
    events: list[Any] = []
    reveals = False
    for move in moves:
        played = game.play(state, seat, move)
        state = played.state
        events += played.events
        reveals |= played.reveals
    player, before = table.players[seat], loaded.view(seat)
    is_secret = not events and game.view(state, None) == loaded.view(None)
    is_own = mover is Mover.PERSON or player.user_id is None
    moved_last = 0 < player.last_entry == max(other.last_entry for other in table.players)
    # A recap begins with the reader's last whole turn that they were there for.
    # An answer to an offer is no turn.
    begins_turn = not (
        is_secret or game.offer(before) or (moved_last and game.turn_goes_on(before))
    )
    if is_own and begins_turn and not planned:
        player.last_entry = table.entries
    loaded.state = state
    player.draft = player.hinted = ()
    keeper = table.players[kept := table.keeper(seat)]
    keeper.stand_in = keeper.stand_in and game.turn_goes_on(loaded.view(seat))
    write_entry(loaded, seat, mover, moves, events, reveals=reveals)
    # In a simultaneous phase, the decision stands for as long as someone else still faces it.
    if not others_waited_for.intersection(loaded.to_act):
        loaded.next_decision()
    if mover is Mover.PERSON:
        keeper.stand_in, keeper.turns_missed, keeper.agreed_period = False, 0, 0
        keeper.missed = False
    for leaver in table.leavers:
        leaver.played_for |= leaver.seat == seat and not game.offer(before)
    if not is_secret:
        _in_public(loaded, kept, mover)
        if mover is Mover.PERSON and not planned:  # Else nobody may have read it yet.
            table.recent_news = []
    if loaded.to_act:
        loaded.update_waits(moved=kept)
    else:
        loaded.end(Status.FINISHED)


def _in_public(loaded: LoadedTable, seat: Seat, mover: Mover) -> None:
    """What follows from a move that all can see. Of a secret one, nothing may show."""
    table = loaded.table
    if mover is Mover.PERSON:
        table.players[seat].vacant = False
        table.drop_calls(table.people[seat], PingReason.SEAT_OPENED)
        loaded.stir()
        if table.proposal and table.proposal.question is Question.UNDO:
            loaded.drop_proposal()
    else:
        loaded.changed()
    if table.proposal and seat in table.proposal.seats:
        loaded.drop_proposal()
