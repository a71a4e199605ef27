"""What a table is owed, and when. It all follows from the record, so a crash forgets nothing."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

from bot.records.pace import DAY, Pace
from bot.records.people import KEPT_AFTER_REMOVAL
from bot.records.table import Reminder, Status, Table, Wait, Why
from bot.tables import absences, moves, reminders, votes
from bot.tables.calendar import Calendar
from bot.tables.sitting import Sitting
from rules.contract import Seat

LOBBY_LIFE = 7 * DAY
CLOSED_LOBBY_LIFE = 30 * DAY
IDLE_LIFE = 30 * DAY
PAUSED_LIFE = 180 * DAY
WARNING = 3 * DAY
"""From the warning to the closing of an idle table."""

Timer: TypeAlias = tuple[int, Callable[[], None]]


def due_at(sitting: Sitting) -> int | None:
    """When the scheduler must next attend to the table."""
    table = sitting.table
    if sitting.shelved:
        return sitting.now + KEPT_AFTER_REMOVAL  # By then it is deleted, or woken by a return.
    times = [at for at, _ in _timers(sitting)]
    if table.status is Status.PLAYING:
        times += [player.away_until for player in table.players if player.away_until]
    elif deletion := deleted_at(table):
        times.append(deletion)
    if computer_to_act(sitting) is not None:
        times.append(sitting.now)
    if not table.messages.trouble:
        sendings = [call.at for call in reminders.owed(sitting)]
        if is_behind(table):
            sendings.append(sitting.now)
        times += [max(at, table.messages.retry_at) for at in sendings]
    return min(times, default=None)


def catch_up(sitting: Sitting) -> None:
    """Let everything happen whose time has come."""
    while True:
        set_deadlines(sitting)
        action = next((action for at, action in _timers(sitting) if at <= sitting.now), None)
        if action is None:
            return
        action()


def set_deadlines(sitting: Sitting) -> None:
    """Work the deadlines out afresh, since outages and people's settings move them."""
    table = sitting.table
    if table.status is not Status.PLAYING:
        return
    for seat, user_id in table.people.items():
        player = table.players[seat]
        absence = None if table.pace is Pace.LIVE else sitting.person(user_id).absence(sitting.now)
        if player.away_until != (until := absence.end if absence else 0):
            player.away_until = until
            sitting.changed()
            if until and player.wait:  # They will need the last call again when they are back.
                player.wait.told = [why for why in player.wait.told if why is not Why.LAST_CALL]
        if (wait := player.wait) and wait.deadline != (due := _deadline(sitting, user_id, wait)):
            wait.deadline = due
            sitting.changed()
            if wait.overdue and due > sitting.now:
                _reprieve(sitting, seat)


def computer_to_act(sitting: Sitting) -> Seat | None:
    table = sitting.table
    waited_for = sitting.to_act if table.is_running else ()
    return next((seat for seat in waited_for if seat not in table.waits), None)


def is_behind(table: Table) -> bool:
    """Whether any message is to be written or removed."""
    shown = table.messages
    return (
        shown.revision != table.revision
        or (shown.lobby is not None and shown.lobby_status is not table.status)
        or bool(shown.litter)
        or any(is_spent(table, r) or is_outdated(table, r) for r in shown.reminders)
    )


def is_spent(table: Table, reminder: Reminder) -> bool:
    wait = table.waits.get(reminder.seat)
    if wait is None or wait.number != reminder.wait:
        return True
    return wait.again is not None and wait.again.why is Why.SNOOZE


def is_outdated(table: Table, reminder: Reminder) -> bool:
    """Whether the deadline has moved under a reminder that is not spent."""
    return reminder.deadline != table.waits[reminder.seat].deadline


def closes_at(sitting: Sitting) -> int:
    """When a lobby expires, or a table that has been warned is closed."""
    table = sitting.table
    if table.status is Status.LOBBY:
        return Calendar(sitting.outages).after(table.idle_since, LOBBY_LIFE)
    return _idle_calendar(sitting).after(table.warned_at, WARNING)


def deleted_at(table: Table) -> int | None:
    """Only a lobby that closed without a game is deleted: it is part of nobody's history."""
    return None if table.is_open or table.entries else table.ended_at + CLOSED_LOBBY_LIFE


def _deadline(sitting: Sitting, user_id: int, wait: Wait) -> int:
    pace = sitting.table.pace
    period = pace.period // 4 if wait.optional else pace.period
    deadline = sitting.calendar(user_id).after(wait.since, period)
    patience_ends = absences.patience_ends(sitting.person(user_id), wait.since)
    if pace is Pace.LIVE or patience_ends is None:
        return deadline
    earliest = Calendar(sitting.outages).after(wait.since, period) if wait.extended else wait.since
    return min(deadline, max(earliest, patience_ends))


def _idle_calendar(sitting: Sitting) -> Calendar:
    """Anyone's absence counts: they might have played on, and a warning would not reach them."""
    people = map(sitting.person, sitting.table.people.values())
    return Calendar([*sitting.outages, *(span for person in people for span in person.away)])


def _timers(sitting: Sitting) -> Iterator[Timer]:
    """In order of precedence: a voter who falls overdue settles a proposal before it lapses."""
    table = sitting.table
    if not table.is_open:
        return
    for seat, wait in table.waits.items():
        if not wait.overdue:
            yield wait.deadline, partial(_lapse if wait.optional else _fall_overdue, sitting, seat)
    if table.proposal:
        yield (
            votes.lapses_at(sitting, table.proposal),
            partial(votes.lapse, sitting, table.proposal),
        )
    if table.status is Status.LOBBY or table.warned_at:
        yield closes_at(sitting), partial(sitting.end, Status.EXPIRED)
    else:
        life = IDLE_LIFE if table.is_running else PAUSED_LIFE
        yield _idle_calendar(sitting).after(table.idle_since, life), partial(_warn, sitting)


def _lapse(sitting: Sitting, seat: Seat) -> None:
    moves.decline(sitting, seat)
    moves.follow_orders(sitting)


def _fall_overdue(sitting: Sitting, seat: Seat) -> None:
    table = sitting.table
    table.waits[seat].overdue = True
    sitting.changed()
    sitting.call([other for other in table.people if other not in table.overdue], Why.OVERDUE)
    votes.count(sitting)


def _reprieve(sitting: Sitting, seat: Seat) -> None:
    table = sitting.table
    table.waits[seat].overdue = False
    if not table.overdue:
        sitting.hush(Why.OVERDUE)
    if table.proposal and seat in table.proposal.seats:
        sitting.drop_proposal()


def _warn(sitting: Sitting) -> None:
    sitting.table.warned_at = sitting.now
    sitting.changed()
    sitting.call(sitting.table.people, Why.IDLE)
