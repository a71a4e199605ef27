"""Whom a lobby pings when it can start, or has stalled."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.records.table import PingReason, Table
from bot.tables.loaded import LoadedTable
from bot.tables.lobby_seats import anyone_starts_at, could_start, held
from bot.time.calendar import Calendar
from rules.contract import Seat


def calls_to_come(loaded: LoadedTable) -> Iterator[tuple[int, Callable[[], None]]]:
    """Whoever can move a lobby on is told once it has stood for a turn's time."""
    table, running = loaded.table, Calendar(loaded.outages)
    if not table.host_called:
        since = max([table.idle_since, *table.invited_at.values()])
        yield running.after(since, table.pace.period), partial(call_host, loaded)
    if not table.others_called and len(table.people) > 1 and (at := anyone_starts_at(loaded)):
        yield max([at, *held(loaded).values()]), partial(_call_others, loaded)


def is_up_to(table: Table, seat: Seat) -> bool:
    """Whether a seated person has been told that they can move the lobby on, and has not."""
    player = table.players[seat]
    is_called = table.host_called if player.user_id == table.host_id else table.others_called
    return (is_called or bool(table.warned_at)) and not player.waits_on


def call_host(loaded: LoadedTable) -> None:
    table = loaded.table
    table.host_called, table.called_with = True, len(table.players)
    hosts = [seat for seat, user_id in table.people.items() if user_id == table.host_id]
    loaded.call(hosts, PingReason.READY if could_start(loaded) else PingReason.SHORT)


def _call_others(loaded: LoadedTable) -> None:
    table = loaded.table
    table.others_called = True
    yet_to_hear = [call.user_id for call in table.calls if call.why is PingReason.READY]
    people = table.people.items()
    loaded.call([s for s, u in people if u != table.host_id or u in yet_to_hear], PingReason.READY)
