"""Who is pinged, and when."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.records.pace import DAY, HOUR, MINUTE, Pace
from bot.records.people import PingsBy
from bot.records.table import LOSSES, Leaver, Ping, PingReason, Player, Status, Table, Wait
from bot.tables import banks
from bot.tables.loaded import JUST_ACTIVE, PING_IF_IDLE_FOR, LoadedTable
from bot.time.calendar import Calendar
from rules.contract import Refusal, Seat

LAST_CALLS = {Pace.LIVE: MINUTE, Pace.DAILY: 2 * HOUR, Pace.RELAXED: 6 * HOUR}
"""How long before the deadline the last reminder comes."""
SHORTEST_NUDGE_GAP = 10 * MINUTE
_ONCE_A_WAIT = (
    PingReason.TURN,
    PingReason.STILL_WAITING,
    PingReason.HALF_TIME,
    PingReason.LAST_CALL,
)
ABOUT_A_TURN = (*_ONCE_A_WAIT, PingReason.SNOOZE, PingReason.NUDGE)
PAUSE_IN_QUEUE = 5 * MINUTE
"""How long someone may think between two taps in their queue, at a slow pace."""
_IN_THE_QUEUE = (
    PingReason.TURN,
    PingReason.HALF_TIME,
    PingReason.INVITE,
    PingReason.VOTE,
    PingReason.OVERDUE,
    PingReason.READY,
    PingReason.SHORT,
)


def owed(loaded: LoadedTable) -> list[Ping]:
    """Every ping that is still to come, each at a time when its person may be disturbed."""
    table = loaded.table
    calls = list(table.calls)
    for seat, wait in table.waits.items():
        calls += _for_turn(loaded, seat, wait)
    # A ping that is late must not land in the quiet hours that have begun since.
    return [
        Ping(call.user_id, call.why, _calendar_for(loaded, call).awake(_earliest(loaded, call)))
        for call in calls
        if loaded.is_pinged(call.user_id, call.why)
    ]


def due(loaded: LoadedTable) -> list[Ping]:
    """To send now: losses, and for each person one more, about their turn if it can be."""
    calls = [call for call in owed(loaded) if call.at <= loaded.now]
    return list({(call.user_id, call.why in LOSSES): call for call in calls}.values())


def by_dm(loaded: LoadedTable, call: Ping) -> bool:
    """News of a lobby never is: only in its channel does it reach just those who may see it."""
    table, delivery = loaded.table, loaded.person(call.user_id).delivery_at(loaded.now)
    if table.guild_id is None or call.why is PingReason.NEW_TABLE:
        return False
    return delivery is PingsBy.DM or (delivery is PingsBy.DIGEST and table.pace is not Pace.LIVE)


def may_ping_here(loaded: LoadedTable, user_id: int) -> bool:
    """Whether a person's settings allow a ping in the table's channel just now."""
    call, now = Ping(user_id, PingReason.TURN, loaded.now), loaded.now
    is_wanted = loaded.is_pinged(user_id, call.why) and not by_dm(loaded, call)
    return is_wanted and loaded.calendar(user_id).awake(now) == now


def mark_told(
    loaded: LoadedTable, before: LoadedTable, user_id: int, *, losses: bool = False
) -> None:
    """Strike off a person's losses, or all else, that was due in `before` and is still owed."""
    table = loaded.table
    whys = [c.why for c in owed(before) if c.user_id == user_id and c.at <= before.now]
    whys = [why for why in whys if (why in LOSSES) == losses]
    sent = [c for c in before.table.calls if c.user_id == user_id and c.why in whys]
    table.calls = [call for call in table.calls if call not in sent]
    _start_grace(loaded, user_id, whys)
    seat = before.table.seat_of(user_id)
    if seat is None or seat not in before.table.waits or seat not in table.waits:
        return
    was, wait = before.table.waits[seat], table.waits[seat]
    if wait.number == was.number:
        wait.told += [why for why in whys if why in _ONCE_A_WAIT]
        if wait.again and wait.again.why in whys:
            wait.again = None


def start_grace_of_the_unpinged(loaded: LoadedTable) -> None:
    """The board tells them. Otherwise, turning reminders off would avoid any loss."""
    holders: list[Player | Leaver] = [*loaded.table.players, *loaded.table.leavers]
    for holder in holders:
        if (
            holder.grace
            and holder.user_id
            and not loaded.is_pinged(holder.user_id, PingReason.SEAT_LOST)
        ):
            holder.grace.told_at = holder.grace.told_at or loaded.now


def mentions(table: Table) -> list[Ping]:
    """Those whom the board has pinged, and who have yet to act."""
    return [call for call in table.pinged if _still_wanted(table, call)]


def note_mentions(loaded: LoadedTable, pinged: Sequence[Ping]) -> None:
    table, anew = loaded.table, [call.user_id for call in pinged]
    table.pinged = [*pinged, *(call for call in table.pinged if call.user_id not in anew)]
    table.pinged = mentions(table)


def snooze(loaded: LoadedTable, user_id: int) -> int:
    """Put reminders off for a while, but not past the deadline. Returns when the next comes."""
    wait = loaded.table.waits.get(loaded.seat_of(user_id))
    if wait is None:
        raise Refusal("This table is not waiting for you just now.")
    nap = max(MINUTE, loaded.table.pace.period // 8)
    if wait.deadline > loaded.now:
        nap = min(nap, (wait.deadline - loaded.now) // 2)
    wait.again = Ping(user_id, PingReason.SNOOZE, loaded.now + nap)
    return loaded.calendar(user_id).awake(wait.again.at)


class Nudge(NamedTuple):
    seat: Seat
    at: int | None
    """When it comes, or when it could be asked for. None if they take no pings."""
    is_too_soon: bool = False


def nudge_others(loaded: LoadedTable, user_id: int) -> list[Nudge]:
    own, table = loaded.seat_of(user_id), loaded.table
    if table.has_offer_open:
        raise Refusal("Only an offer is open, and silence counts as a pass. Nobody is late.")
    if not (late := [seat for seat in table.waits if seat != own]):
        raise Refusal("The table is not waiting for any other person.")
    return [_nudge(loaded, seat) for seat in late]


def nudge_gap(pace: Pace) -> int:
    """The least time between two pings that another player can cause in one turn."""
    return max(SHORTEST_NUDGE_GAP, pace.period // 4)


def _next_nudge(loaded: LoadedTable, seat: Seat) -> int:
    """From when a seat that is waited for may be nudged."""
    wait, period = loaded.table.waits[seat], loaded.table.pace.period
    calendar = loaded.calendar(loaded.table.people[seat])
    times = [calendar.after(wait.since, max(MINUTE, period // 12))]
    if wait.nudged_at:
        times.append(calendar.after(wait.nudged_at, nudge_gap(loaded.table.pace)))
    if wait.again:
        times.append(calendar.after(wait.again.at, MINUTE))
    return max(times)


def _nudge(loaded: LoadedTable, seat: Seat) -> Nudge:
    """Ping a late player as soon as their settings allow."""
    user_id, wait = loaded.table.people[seat], loaded.table.waits[seat]
    if not loaded.is_pinged(user_id, PingReason.NUDGE):
        return Nudge(seat, None)
    if (allowed := _next_nudge(loaded, seat)) > loaded.now:
        return Nudge(seat, allowed, is_too_soon=True)
    wait.nudged_at, wait.again = loaded.now, Ping(user_id, PingReason.NUDGE, loaded.now)
    return Nudge(seat, loaded.calendar(user_id).awake(loaded.now))


def _earliest(loaded: LoadedTable, call: Ping) -> int:
    """Someone who is working through their queue will come to it there."""
    seen_at, now = loaded.person(call.user_id).in_queue_at, loaded.now
    pause = PING_IF_IDLE_FOR if loaded.table.pace is Pace.LIVE else PAUSE_IN_QUEUE
    is_held = call.why in _IN_THE_QUEUE and seen_at <= now  # The clock may have been ahead.
    return max(call.at, now, seen_at + pause if is_held else 0)


def _calendar_for(loaded: LoadedTable, call: Ping) -> Calendar:
    """Someone who is away is still told of a seat that can cost them rating."""
    is_urgent = loaded.table.rated and call.why in (PingReason.SEAT_OPENED, PingReason.SEAT_LOST)
    return loaded.calendar(call.user_id, with_absences=not is_urgent)


def _start_grace(loaded: LoadedTable, user_id: int, whys: Sequence[PingReason]) -> None:
    table = loaded.table
    seat = table.seat_of(user_id)
    holder = table.leaver(user_id) if seat is None else table.players[seat]
    if holder and holder.grace and {PingReason.SEAT_OPENED, PingReason.SEAT_LOST} & {*whys}:
        holder.grace.told_at = holder.grace.told_at or loaded.now


def _still_wanted(table: Table, call: Ping) -> bool:
    if (seat := table.seat_of(call.user_id)) is None:
        is_invited = (
            call.why is PingReason.INVITE and table.is_open and call.user_id in table.invited
        )
        return is_invited or call.why is PingReason.END
    match call.why:
        case PingReason.TURN if table.has_offer_open:  # Who has answered one is secret.
            return call.at >= min(wait.since for wait in table.waits.values())
        case PingReason.TURN:
            return seat in table.waits and PingReason.TURN in table.waits[seat].told
        case PingReason.VOTE:
            proposal = table.proposal
            return proposal is not None and proposal.at <= call.at and seat not in proposal.agreed
        case PingReason.OVERDUE:
            return bool(table.overdue)
        case PingReason.READY:
            return table.status is Status.LOBBY and bool(table.ready_since)
        case PingReason.SHORT:
            return table.status is Status.LOBBY and table.host_called and not table.ready_since
        case PingReason.IDLE:
            return bool(table.warned_at) and table.is_open
    return call.why is PingReason.END


def _for_turn(loaded: LoadedTable, seat: Seat, wait: Wait) -> Iterator[Ping]:
    table = loaded.table
    user_id, active_at = table.people[seat], table.players[seat].active_at
    calendar, pace = loaded.calendar(user_id), table.pace
    at_table = active_at >= wait.since - JUST_ACTIVE
    idle_for = PING_IF_IDLE_FOR if wait.timed else DAY
    times = {PingReason.TURN: max(wait.since, active_at) + idle_for if at_table else wait.since}
    if table.terms.has_bank and not wait.optional:
        times |= banks.reminders(loaded, seat, wait)
    elif wait.timed and not wait.optional and not wait.overdue:
        if pace is not Pace.LIVE:
            times[PingReason.HALF_TIME] = calendar.after(wait.since, pace.period // 2)
        times[PingReason.LAST_CALL] = calendar.after(wait.since, pace.period - LAST_CALLS[pace])
    snoozed_until = wait.again.at if wait.again and wait.again.why is PingReason.SNOOZE else 0
    for why, at in times.items():
        if why not in wait.told:
            yield Ping(user_id, why, max(at, snoozed_until))
    if wait.again:
        yield wait.again
