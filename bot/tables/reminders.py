"""Who is pinged, and when."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.records.pace import MINUTE, Pace
from bot.records.people import PingsBy
from bot.records.table import LOSSES, Call, Leaver, Player, Status, Table, Wait, Why
from bot.tables.loaded import JUST_ACTIVE, PATIENCE, Sitting
from bot.time.calendar import Calendar
from rules.contract import Refusal, Seat

SHORTEST_NUDGE_GAP = 10 * MINUTE
ABOUT_A_TURN = (Why.TURN, Why.HALF_TIME, Why.LAST_CALL, Why.SNOOZE, Why.NUDGE)


def owed(sitting: Sitting) -> list[Call]:
    """Every ping that is still to come, each at a time when its person may be disturbed."""
    table = sitting.table
    calls = list(table.calls)
    for seat, wait in table.waits.items():
        calls += _for_turn(sitting, seat, wait)
    # A ping that is late must not land in the quiet hours that have begun since.
    return [
        Call(call.user_id, call.why, _calendar_for(sitting, call).awake(max(call.at, sitting.now)))
        for call in calls
        if sitting.is_pinged(call.user_id, call.why)
    ]


def due(sitting: Sitting) -> list[Call]:
    """To send now: losses, and for each person one more, about their turn if it can be."""
    calls = [call for call in owed(sitting) if call.at <= sitting.now]
    return list({(call.user_id, call.why in LOSSES): call for call in calls}.values())


def by_dm(sitting: Sitting, call: Call) -> bool:
    """News of a lobby never is: only in its channel does it reach just those who may see it."""
    table, delivery = sitting.table, sitting.person(call.user_id).delivery_at(sitting.now)
    if table.guild_id is None or call.why is Why.NEW_TABLE:
        return False
    return delivery is PingsBy.DM or (delivery is PingsBy.DIGEST and table.pace is not Pace.LIVE)


def may_ping_here(sitting: Sitting, user_id: int) -> bool:
    """Whether a person's settings allow a ping in the table's channel just now."""
    call, now = Call(user_id, Why.TURN, sitting.now), sitting.now
    is_wanted = sitting.is_pinged(user_id, call.why) and not by_dm(sitting, call)
    return is_wanted and sitting.calendar(user_id).awake(now) == now


def mark_told(sitting: Sitting, before: Sitting, user_id: int, *, losses: bool = False) -> None:
    """Strike off a person's losses, or all else, that was due in `before` and is still owed."""
    table = sitting.table
    whys = [c.why for c in owed(before) if c.user_id == user_id and c.at <= before.now]
    whys = [why for why in whys if (why in LOSSES) == losses]
    sent = [c for c in before.table.calls if c.user_id == user_id and c.why in whys]
    table.calls = [call for call in table.calls if call not in sent]
    _start_grace(sitting, user_id, whys)
    seat = before.table.seat_of(user_id)
    if seat is None or seat not in before.table.waits or seat not in table.waits:
        return
    was, wait = before.table.waits[seat], table.waits[seat]
    if wait.number == was.number:
        wait.told += [why for why in whys if why in (Why.TURN, Why.HALF_TIME, Why.LAST_CALL)]
        if wait.again and wait.again.why in whys:
            wait.again = None


def start_grace_of_the_unpinged(sitting: Sitting) -> None:
    """The board tells them. Otherwise, turning reminders off would avoid any loss."""
    holders: list[Player | Leaver] = [*sitting.table.players, *sitting.table.leavers]
    for holder in holders:
        if holder.grace and holder.user_id and not sitting.is_pinged(holder.user_id, Why.SEAT_LOST):
            holder.grace.told_at = holder.grace.told_at or sitting.now


def mentions(table: Table) -> list[Call]:
    """Those whom the board has pinged, and who have yet to act."""
    return [call for call in table.pinged if _still_wanted(table, call)]


def note_mentions(sitting: Sitting, pinged: Sequence[Call]) -> None:
    table, anew = sitting.table, [call.user_id for call in pinged]
    table.pinged = [*pinged, *(call for call in table.pinged if call.user_id not in anew)]
    table.pinged = mentions(table)


def snooze(sitting: Sitting, user_id: int) -> int:
    """Put reminders off for a while, but not past the deadline. Returns when the next comes."""
    wait = sitting.table.waits.get(sitting.seat_of(user_id))
    if wait is None:
        raise Refusal("This table is not waiting for you just now.")
    nap = max(MINUTE, sitting.table.pace.period // 8)
    if wait.deadline > sitting.now:
        nap = min(nap, (wait.deadline - sitting.now) // 2)
    wait.again = Call(user_id, Why.SNOOZE, sitting.now + nap)
    return sitting.calendar(user_id).awake(wait.again.at)


class Nudge(NamedTuple):
    seat: Seat
    at: int | None
    """When it comes, or when it could be asked for. None if they take no pings."""
    is_too_soon: bool = False


def nudge_others(sitting: Sitting, user_id: int) -> list[Nudge]:
    own, table = sitting.seat_of(user_id), sitting.table
    if table.has_offer_open:
        raise Refusal("Only an offer is open, and silence counts as a pass. Nobody is late.")
    if not (late := [seat for seat in table.waits if seat != own]):
        raise Refusal("The table is not waiting for any other person.")
    return [_nudge(sitting, seat) for seat in late]


def _next_nudge(sitting: Sitting, seat: Seat) -> int:
    """From when a seat that is waited for may be nudged."""
    wait, period = sitting.table.waits[seat], sitting.table.pace.period
    calendar = sitting.calendar(sitting.table.people[seat])
    times = [calendar.after(wait.since, max(MINUTE, period // 12))]
    if wait.nudged_at:
        times.append(calendar.after(wait.nudged_at, max(SHORTEST_NUDGE_GAP, period // 4)))
    if wait.again:
        times.append(calendar.after(wait.again.at, MINUTE))
    return max(times)


def _nudge(sitting: Sitting, seat: Seat) -> Nudge:
    """Ping a late player as soon as their settings allow."""
    user_id, wait = sitting.table.people[seat], sitting.table.waits[seat]
    if not sitting.is_pinged(user_id, Why.NUDGE):
        return Nudge(seat, None)
    if (allowed := _next_nudge(sitting, seat)) > sitting.now:
        return Nudge(seat, allowed, is_too_soon=True)
    wait.nudged_at, wait.again = sitting.now, Call(user_id, Why.NUDGE, sitting.now)
    return Nudge(seat, sitting.calendar(user_id).awake(sitting.now))


def _calendar_for(sitting: Sitting, call: Call) -> Calendar:
    """Someone who is away is still told of a seat that can cost them rating."""
    is_urgent = sitting.table.rated and call.why in (Why.SEAT_OPENED, Why.SEAT_LOST)
    return sitting.calendar(call.user_id, with_absences=not is_urgent)


def _start_grace(sitting: Sitting, user_id: int, whys: Sequence[Why]) -> None:
    table = sitting.table
    seat = table.seat_of(user_id)
    holder = table.leaver(user_id) if seat is None else table.players[seat]
    if holder and holder.grace and {Why.SEAT_OPENED, Why.SEAT_LOST} & {*whys}:
        holder.grace.told_at = holder.grace.told_at or sitting.now


def _still_wanted(table: Table, call: Call) -> bool:
    if (seat := table.seat_of(call.user_id)) is None:
        is_invited = call.why is Why.INVITE and table.is_open and call.user_id in table.invited
        return is_invited or call.why is Why.END
    match call.why:
        case Why.TURN if table.has_offer_open:  # Who has answered one is secret.
            return call.at >= min(wait.since for wait in table.waits.values())
        case Why.TURN:
            return seat in table.waits and Why.TURN in table.waits[seat].told
        case Why.VOTE:
            proposal = table.proposal
            return proposal is not None and proposal.at <= call.at and seat not in proposal.agreed
        case Why.OVERDUE:
            return bool(table.overdue)
        case Why.READY:
            return table.status is Status.LOBBY and bool(table.ready_since)
        case Why.IDLE:
            return bool(table.warned_at) and table.is_open
    return call.why is Why.END


def _for_turn(sitting: Sitting, seat: Seat, wait: Wait) -> Iterator[Call]:
    table = sitting.table
    user_id, active_at = table.people[seat], table.players[seat].active_at
    calendar, pace = sitting.calendar(user_id), table.pace
    at_table = active_at >= wait.since - JUST_ACTIVE
    times = {Why.TURN: max(wait.since, active_at) + PATIENCE if at_table else wait.since}
    if not wait.optional and not wait.overdue:
        if pace is not Pace.LIVE:
            times[Why.HALF_TIME] = calendar.after(wait.since, pace.period // 2)
        times[Why.LAST_CALL] = calendar.after(wait.since, pace.period - pace.last_call)
    snoozed_until = wait.again.at if wait.again and wait.again.why is Why.SNOOZE else 0
    for why, at in times.items():
        if why not in wait.told:
            yield Call(user_id, why, max(at, snoozed_until))
    if wait.again:
        yield wait.again
