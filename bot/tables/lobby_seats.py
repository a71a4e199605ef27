"""A lobby's seats: which are taken, held or free, and whether they make a game."""

from bot.records.table import Player, Table
from bot.tables.loaded import LoadedTable
from bot.time.calendar import Calendar
from rules.contract import Seat


def size(loaded: LoadedTable) -> int:
    """How many seats the lobby has."""
    return loaded.table.wanted or loaded.game.seats_for(loaded.options)[-1]


def seated(table: Table) -> dict[Seat, Player]:
    """A lobby's players by the seats that they will have. A rematch keeps the old ones."""
    kept: dict[Seat, Player] = {}
    for user_id in filter(None, table.seating):  # Someone with companions has several seats kept.
        theirs = (seat for seat, kept_for in enumerate(table.seating) if kept_for == user_id)
        party = (player for player in table.players if user_id in (player.user_id, player.phone_of))
        kept |= zip(theirs, party, strict=False)
    seats = range(max(len(table.seating), len(table.players)))
    is_kept = [user_id is not None for user_id in table.seating] + [False] * len(table.players)
    spare = sorted((seat for seat in seats if seat not in kept), key=is_kept.__getitem__)
    others = (
        player for player in table.players if all(player is not each for each in kept.values())
    )
    return dict(sorted((kept | dict(zip(spare, others, strict=False))).items()))


def held(loaded: LoadedTable) -> dict[int, int]:
    """By user, until when a seat is held for them."""
    table, running = loaded.table, Calendar(loaded.outages)
    until = {user: running.after(at, table.pace.period) for user, at in table.invited_at.items()}
    return {user_id: at for user_id, at in until.items() if at > loaded.now}


def free_seats(loaded: LoadedTable, for_user: int | None = None) -> int:
    table = loaded.table
    kept = (max(1, table.seating.count(user)) for user in held(loaded).keys() - {for_user})
    return size(loaded) - len(table.players) - sum(kept)


def could_start(loaded: LoadedTable) -> bool:
    return len(loaded.table.players) >= loaded.game.seats_for(loaded.options)[0]


def anyone_starts_at(loaded: LoadedTable) -> int | None:
    """From when all who are seated may start, and not just the host."""
    table = loaded.table
    if not table.ready_since:
        return None
    return Calendar(loaded.outages).after(table.ready_since, table.pace.period)
