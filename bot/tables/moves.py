"""The path that every move takes, whoever makes it."""

from collections.abc import Sequence
from typing import Any

import msgspec

from bot.records.log import Entry, Mover
from bot.records.mentions import Label
from bot.records.table import Question, Status, Why
from bot.tables.loaded import Sitting
from rules.contract import Refusal, Seat
from rules.phrase import Phrase


class Mistimed(Refusal):
    """A move that is late or out of turn. The player should be shown how things stand."""

    def __init__(self, text: str | Phrase, table_id: int) -> None:
        super().__init__(text)
        self.table_id = table_id


def mover_seat(sitting: Sitting, user_id: int, decision: int) -> Seat:
    """The person's seat, if they may now act on this decision."""
    seat, table = sitting.seat_of(user_id), sitting.table
    if table.paused:
        raise Refusal(
            "This table is paused. Tap {button} on the board to play on.",
            button=Label(Phrase("Resume")),
        )
    if decision != table.decision:
        raise Mistimed(Phrase("That choice is out of date: the game has moved on."), table.id)
    if seat not in sitting.to_act and not sitting.game.legal_moves(sitting.view(seat)):
        raise Mistimed(Phrase("It is not your turn."), table.id)
    return seat


def play(sitting: Sitting, seat: Seat, moves: Sequence[Any], mover: Mover) -> None:
    """Make all of the moves or none, then pass for those who have left orders to."""
    _apply(sitting, seat, moves, mover)
    follow_orders(sitting)


def set_order(sitting: Sitting, user_id: int, through_round: int) -> None:
    sitting.table.players[sitting.seat_of(user_id)].declines_through = through_round
    follow_orders(sitting)


def follow_orders(sitting: Sitting) -> None:
    while (seat := _next_to_decline(sitting)) is not None:
        decline(sitting, seat)


def decline(sitting: Sitting, seat: Seat) -> None:
    offer = sitting.game.offer(sitting.view(seat))
    assert offer is not None
    _apply(sitting, seat, (offer.decline,), Mover.TABLE)


def write_entry(
    sitting: Sitting,
    seat: Seat | None,
    mover: Mover,
    moves: Sequence[Any],
    events: Sequence[Any],
    *,
    reveals: bool,
) -> None:
    as_raw = [msgspec.Raw(msgspec.json.encode(part)) for part in (moves, events)]
    number = sitting.table.entries
    sitting.new_entries.append(
        Entry(number, seat, mover, as_raw[0], as_raw[1], reveals, sitting.now)
    )
    sitting.table.entries += 1


def _next_to_decline(sitting: Sitting) -> Seat | None:
    for seat in sitting.table.waits:
        through = sitting.table.players[seat].declines_through
        offer = sitting.game.offer(sitting.view(seat)) if through else None
        if offer and offer.round <= through:
            return seat
    return None


def _apply(sitting: Sitting, seat: Seat, moves: Sequence[Any], mover: Mover) -> None:
    table, game, state = sitting.table, sitting.game, sitting.state
    others_waited_for = set(sitting.to_act) - {seat}
    events: list[Any] = []
    reveals = False
    for move in moves:
        played = game.play(state, seat, move)
        state = played.state
        events += played.events
        reveals |= played.reveals
    player, before = table.players[seat], sitting.view(seat)
    is_secret = not events and game.view(state, None) == sitting.view(None)
    is_own = mover is Mover.PERSON or player.user_id is None
    moved_last = 0 < player.last_entry == max(other.last_entry for other in table.players)
    # A recap begins with the reader's last whole turn. An answer to an offer is no turn.
    begins_turn = not (
        is_secret or game.offer(before) or (moved_last and game.turn_goes_on(before))
    )
    if is_own and begins_turn:
        player.last_entry = table.entries
    sitting.state = state
    player.draft = player.hinted = ()
    player.stand_in = player.stand_in and game.turn_goes_on(sitting.view(seat))
    write_entry(sitting, seat, mover, moves, events, reveals=reveals)
    # In a simultaneous phase, the decision stands for as long as someone else still faces it.
    if not others_waited_for.intersection(sitting.to_act):
        sitting.next_decision()
    if mover is Mover.PERSON:
        player.stand_in, player.turns_missed = False, 0
    if not is_secret:
        _in_public(sitting, seat, mover)
    if sitting.to_act:
        sitting.update_waits(moved=seat)
    else:
        sitting.end(Status.FINISHED)


def _in_public(sitting: Sitting, seat: Seat, mover: Mover) -> None:
    """What follows from a move that all can see. Of a secret one, nothing may show."""
    table = sitting.table
    if mover is Mover.PERSON:
        table.players[seat].vacant = False
        table.calls = [
            call
            for call in table.calls
            if (call.user_id, call.why) != (table.people[seat], Why.SEAT_OPENED)
        ]
        table.recent_news = []
        sitting.stir()
        if table.proposal and table.proposal.question is Question.UNDO:
            sitting.drop_proposal()
    else:
        sitting.changed()
    if table.proposal and seat in table.proposal.seats:
        sitting.drop_proposal()
