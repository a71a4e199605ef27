"""A bank of time for the whole game. It runs day and night, and stops only for an outage.

So all that a table's players can take together is known in advance.
"""

from bot.records.pace import DAY, MINUTE, OVERTIME
from bot.records.table import PingReason, Wait
from bot.tables.loaded import LoadedTable
from bot.time.calendar import Calendar
from rules.contract import Seat

LOW = DAY
"""With so much left, a player is warned."""
UNDO_WITHIN = 5 * MINUTE
"""A later undo would waste what the next player has spent of their bank."""


def left(loaded: LoadedTable, seat: Seat) -> int:
    return max(0, loaded.table.bank - loaded.spent(seat))


def lasts(loaded: LoadedTable, seat: Seat) -> bool:
    """Whether it is the bank, and not overtime, that gives the seat its deadline."""
    return _at_start(loaded, seat) > OVERTIME


def deadline(loaded: LoadedTable, seat: Seat, wait: Wait) -> int:
    return Calendar(loaded.outages).after(wait.since, max(_at_start(loaded, seat), OVERTIME))


def reminders(loaded: LoadedTable, seat: Seat, wait: Wait) -> dict[PingReason, int]:
    """Each warning comes once in a game: in the turn in which the bank falls to its mark."""
    table, running = loaded.table, Calendar(loaded.outages)
    has = _at_start(loaded, seat)
    after = {
        PingReason.STILL_WAITING: table.pace.period,
        PingReason.HALF_TIME: has - table.bank // 2,
        PingReason.LAST_CALL: has - LOW,
    }
    return {why: running.after(wait.since, s) for why, s in after.items() if 0 < s < has}


def may_undo(loaded: LoadedTable, seat: Seat, moved_at: int) -> bool:
    """Not in overtime, which each undo would begin anew."""
    return loaded.now - moved_at <= UNDO_WITHIN and lasts(loaded, seat)


def _at_start(loaded: LoadedTable, seat: Seat) -> int:
    """What was left as the seat's wait began."""
    return loaded.table.bank - loaded.table.players[seat].spent
