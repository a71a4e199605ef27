"""Which table a command means, going by where it is typed and by whom."""

from bot.records.table import Status, Table
from bot.store import tables as stored
from bot.tables.service import Tables


async def here(
    tables: Tables, channel_id: int, user_id: int, game: str | None, *, own_first: bool = True
) -> list[Table]:
    """The open tables in a channel and its threads, or the person's own if there are any."""
    async with tables.store.reading() as db:
        found = [t for t in await stored.open_in(db, channel_id) if game in (None, t.game)]
    own = [table for table in found if table.seat_of(user_id) is not None]
    return own if own and own_first else found


async def games_here(
    tables: Tables, channel_id: int, user_id: int, game: str | None = None, *, looking: bool = False
) -> list[Table]:
    """Their games under way; else the one that they have just played; else whatever is here.

    For someone who is only `looking`, a rematch in which they have yet to move is in doubt.
    """
    found = await here(tables, channel_id, user_id, game, own_first=False)
    playing = [table for table in found if table.status is Status.PLAYING]
    own = {t.id: t.players[s] for t in playing if (s := t.seat_of(user_id)) is not None}
    unplayed = [table_id for table_id, player in own.items() if not player.last_entry]
    running = [table for table in playing if table.id in own]
    if running and not (looking and unplayed):
        return running
    async with tables.store.browsing() as db:
        ended = await stored.last_played(db, user_id, channel_id, game)
        if running:
            return [*(table for table in ended if table.rematch_id in unplayed), *running]
        left = [table for table in playing if table.leaver(user_id)]
        lobbies = [table for table in found if table.seat_of(user_id) is not None]
        if theirs := left or ended or lobbies or playing or found:
            return theirs
        return await stored.last_in(db, channel_id) if looking else []


async def to_bring_down(
    tables: Tables, guild_id: int | None, channel_id: int, user_id: int
) -> list[Table]:
    """Those here, with the person's stranded ones; or else all of theirs in the server."""
    async with tables.store.reading() as db:
        own = [table for table in await stored.open_for(db, user_id) if table.guild_id == guild_id]
    near = await here(tables, channel_id, user_id, None)
    stranded = [table for table in own if table.messages.trouble and table not in near]
    return near + stranded if near else own
