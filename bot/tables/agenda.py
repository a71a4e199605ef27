"""What a table is owed, and when. It all follows from the record, so a crash forgets nothing."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from bot.records.messages import LiveMessage
from bot.records.pace import DAY, Pace
from bot.records.people import KEPT_AFTER_REMOVAL, Span
from bot.records.table import LossNotice, PingReason, Reminder, Status, Table, Wait
from bot.tables import banks, lobby_calls, moves, reminders, seats, votes
from bot.tables.loaded import PING_IF_IDLE_FOR, LoadedTable
from bot.time import absences
from bot.time.calendar import Calendar
from rules.contract import Seat

LOBBY_LIFE = 7 * DAY
CLOSED_LOBBY_LIFE = 30 * DAY
IDLE_LIFE = 30 * DAY
PAUSED_LIFE = 180 * DAY
WARNING = 3 * DAY
"""From the warning to the closing of an idle table."""
_LOBBY_WARNING = DAY
MOST_TURNS_MISSED = 3
"""In a row, after which a player is withdrawn from an event."""
_BETWEEN_COMPUTERS = 2
"""Seconds that a board waits while a computer thinks, so that a quick run of them is drawn once."""

Timer: TypeAlias = tuple[int, Callable[[], None]]


def due_at(loaded: LoadedTable) -> int | None:
    """When the scheduler must next attend to the table. A computer's turn has its own line."""
    table = loaded.table
    if loaded.shelved:
        return loaded.now + KEPT_AFTER_REMOVAL  # By then it is deleted, or woken by a return.
    times = [at for at, _ in _timers(loaded)]
    if table.status is Status.PLAYING:
        times += [player.away_until for player in table.players if player.away_until]
        plans = (loaded.person(id_).planned_absence(loaded.now) for id_ in table.people.values())
        times += [plan.start for plan in plans if plan]
    elif deletion := deleted_at(table, loaded.outages):
        times.append(deletion)
    if not table.messages.trouble:
        sendings = [call.at for call in reminders.owed(loaded)]
        if is_behind(table):
            thinks = computer_to_act(loaded) is not None
            sendings.append(loaded.now + (_BETWEEN_COMPUTERS if thinks else 0))
        if table.messages.redraw_at:
            sendings.append(table.messages.redraw_at)
        times += [max(at, table.messages.retry_at) for at in sendings]
    return min(times, default=None)


def catch_up(loaded: LoadedTable) -> None:
    """Let everything happen whose time has come."""
    while True:
        set_deadlines(loaded)
        action = next((action for at, action in _timers(loaded) if at <= loaded.now), None)
        if action is None:
            return
        action()


def set_deadlines(loaded: LoadedTable) -> None:
    """Work the deadlines out afresh, since outages and people's settings move them."""
    table = loaded.table
    if table.status is not Status.PLAYING:
        return
    for seat, user_id in table.people.items():
        player = table.players[seat]
        waits_for_none = table.pace is Pace.LIVE or not table.terms.waits_for_late_players
        absence = None if waits_for_none else loaded.person(user_id).absence(loaded.now)
        if player.away_until != (until := absence.end if absence else 0):
            player.away_until = until
            if until and player.wait:  # They will need the last call again when they are back.
                player.wait.told = [
                    why for why in player.wait.told if why is not PingReason.LAST_CALL
                ]
        if (wait := player.wait) is None:
            continue
        if table.is_timed and not wait.timed:
            _start_clock(loaded, wait)
        wait.timed = table.is_timed
        if wait.deadline != (due := _deadline(loaded, user_id, wait) if wait.timed else 0):
            wait.deadline = due
            if wait.overdue and (due > loaded.now or not wait.timed):
                _reprieve(loaded, seat)


def offer_stands_until(loaded: LoadedTable) -> int:
    """At least. It is worked out for everyone, since who has yet to answer is secret."""
    first = min(loaded.table.waits.values(), key=lambda wait: wait.since)
    offer = Wait(number=0, since=first.since, optional=True)
    return min(_deadline(loaded, user_id, offer) for user_id in loaded.table.people.values())


def computer_to_act(loaded: LoadedTable) -> Seat | None:
    table = loaded.table
    waited_for = loaded.to_act if table.is_running else ()
    return next((seat for seat in waited_for if table.keeper(seat) not in table.waits), None)


def is_behind(table: Table) -> bool:
    """Whether any message is to be written or removed."""
    shown = table.messages
    return (
        shown.is_behind(table.revision)
        or (shown.lobby is not None and shown.lobby_status is not table.status)
        or not all(is_still_so(table, notice) for notice in shown.loss_notices)
        or any(is_spent(table, r) or is_outdated(table, r) for r in shown.reminders)
    )


def is_spent(table: Table, reminder: Reminder) -> bool:
    wait = table.waits.get(reminder.seat)
    if wait is None or wait.number != reminder.wait:
        return True
    return wait.again is not None and wait.again.why is PingReason.SNOOZE


def is_still_so(table: Table, notice: LossNotice) -> bool:
    if notice.why is PingReason.SEAT_LOST:
        return table.leaver(notice.user_id) is not None
    seat = table.seat_of(notice.user_id)
    return table.is_open and seat is not None and table.players[seat].vacant


def is_outdated(table: Table, reminder: Reminder) -> bool:
    """Whether the deadline has moved or passed under a reminder that is not spent."""
    wait = table.waits[reminder.seat]
    return (reminder.deadline, reminder.overdue) != (wait.deadline, wait.overdue)


def closes_at(loaded: LoadedTable) -> int:
    """When a lobby expires, or a table that has been warned is closed."""
    table = loaded.table
    if table.status is Status.LOBBY:
        return Calendar(loaded.outages).after(table.idle_since, LOBBY_LIFE)
    return _idle_calendar(loaded).after(table.warned_at, WARNING)


def deleted_at(table: Table, outages: Sequence[Span] = ()) -> int | None:
    """Only a lobby that closed without a game is deleted: it is part of nobody's history."""
    if table.is_open or table.entries:
        return None
    return Calendar(outages).after(table.ended_at, CLOSED_LOBBY_LIFE)


def bring_back(table: Table, now: int) -> None:
    """Times that were stored while the clock was ahead become the present."""
    stamps: list[tuple[object, tuple[str, ...]]] = [
        (table, ("idle_since", "warned_at", "paused_at", "ready_since")),
        *([] if table.entries else [(table, ("ended_at",))]),  # A game's end is history.
        *((player, ("active_at", "undid_at")) for player in table.players),
        *((wait, ("since", "nudged_at")) for wait in table.waits.values()),
        *((p.grace, ("told_at",)) for p in table.players if p.grace),
        *((gone.grace, ("told_at", "cut_at")) for gone in table.leavers if gone.grace),
        *([(table.proposal, ("at",))] if table.proposal else []),
    ]
    for record, names in stamps:
        for name in names:
            if getattr(record, name) > now:
                setattr(record, name, now)
    table.invited_at = {user_id: min(at, now) for user_id, at in table.invited_at.items()}
    table.calls = [c if c.at <= now + PING_IF_IDLE_FOR else replace(c, at=now) for c in table.calls]
    table.pinged = [replace(call, at=min(call.at, now)) for call in table.pinged]
    for wait in table.waits.values():
        if wait.again and wait.again.at > now + table.pace.period:
            wait.again = replace(wait.again, at=now)
    bring_back_retries(table.messages, now)


def bring_back_retries(shown: LiveMessage, now: int) -> None:
    if max(shown.retry_at, shown.redraw_at) > now + DAY:
        shown.retry_at, shown.redraw_at = 0, min(shown.redraw_at, now)


def _start_clock(loaded: LoadedTable, wait: Wait) -> None:
    """Someone has come. By leaving and coming back, they must not be able to ping at will."""
    is_recent = loaded.now - wait.since < reminders.nudge_gap(loaded.table.pace)
    wait.told = [why for why in wait.told if is_recent and why is PingReason.TURN]
    wait.since = loaded.now


def _deadline(loaded: LoadedTable, user_id: int, wait: Wait) -> int:
    if loaded.table.terms.has_bank and not wait.optional:
        return banks.deadline(loaded, loaded.seat_of(user_id), wait)
    pace = loaded.table.pace
    period = pace.period // 4 if wait.optional else pace.period
    deadline = loaded.calendar(user_id).after(wait.since, period)
    person, running = loaded.person(user_id), Calendar(loaded.outages)
    patience_ends = absences.patience_ends(person, wait.since, running)
    if pace is Pace.LIVE or patience_ends is None or not loaded.table.terms.waits_for_late_players:
        return deadline
    # Whoever is about to come back is waited for, however long they have been away.
    a_period_on, absence = running.after(wait.since, period), person.absence(wait.since)
    if wait.extended or (absence and absence.end <= a_period_on):
        patience_ends = max(patience_ends, a_period_on)
    since = max(wait.since, patience_ends)
    away = [max(span.start, since) for span in person.away if span.end > since]
    return min([deadline, *away])


def _idle_calendar(loaded: LoadedTable) -> Calendar:
    """Anyone's absence counts: they might have played on, and a warning would not reach them."""
    people = map(loaded.person, loaded.table.people.values())
    return Calendar([*loaded.outages, *(span for person in people for span in person.away)])


def _timers(loaded: LoadedTable) -> Iterator[Timer]:
    """In order of precedence: a voter who falls overdue settles a proposal before it lapses."""
    table = loaded.table
    if not table.is_open:
        return
    for seat, wait in table.waits.items():
        if wait.timed and not wait.overdue:
            yield wait.deadline, partial(_lapse if wait.optional else _fall_overdue, loaded, seat)
    if table.proposal:
        yield (
            votes.lapses_at(loaded, table.proposal),
            partial(votes.lapse, loaded, table.proposal),
        )
    if table.status is Status.LOBBY and not table.warned_at:
        yield closes_at(loaded) - _LOBBY_WARNING, partial(_warn, loaded)
        yield from lobby_calls.calls_to_come(loaded)
    if table.status is Status.LOBBY or table.warned_at:
        yield closes_at(loaded), partial(loaded.end, Status.EXPIRED)
    elif not table.terms.has_bank:  # A bank may be longer than an idle table's life.
        life = IDLE_LIFE if table.is_running else PAUSED_LIFE
        yield _idle_calendar(loaded).after(table.idle_since, life), partial(_warn, loaded)


def _lapse(loaded: LoadedTable, seat: Seat) -> None:
    moves.decline(loaded, seat)
    moves.follow_plans(loaded)


def _fall_overdue(loaded: LoadedTable, seat: Seat) -> None:
    table = loaded.table
    if not table.terms.waits_for_late_players:
        _play_for(loaded, seat)
        return
    table.waits[seat].overdue = True
    loaded.call([other for other in table.people if other not in table.overdue], PingReason.OVERDUE)
    votes.count(loaded)


def _play_for(loaded: LoadedTable, seat: Seat) -> None:
    player = loaded.table.players[seat]
    player.turns_missed += 1
    if player.turns_missed < MOST_TURNS_MISSED:
        seats.stand_in(loaded, seat)
    else:
        seats.give_to_computer(loaded, seat, vacant=False)


def _reprieve(loaded: LoadedTable, seat: Seat) -> None:
    table = loaded.table
    table.waits[seat].overdue = False
    if not table.overdue:
        loaded.hush(PingReason.OVERDUE)
    if table.proposal and seat in table.proposal.seats:
        loaded.drop_proposal()


def _warn(loaded: LoadedTable) -> None:
    loaded.table.warned_at = loaded.now
    loaded.call(loaded.table.people, PingReason.IDLE)
