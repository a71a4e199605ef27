"""Those who have asked to hear when a game's tables and events open in a server."""

from collections.abc import Collection

from bot.records.pace import DAY
from bot.records.people import PingsBy
from bot.store import people
from bot.store.database import Db
from bot.time.calendar import Calendar

MOST_TOLD = 20


async def to_tell(
    db: Db, guild_id: int, game: str, now: int, but: Collection[int | None]
) -> list[int]:
    """Of those who may be disturbed, the ones who were told of anything longest ago."""
    settings = await people.people(db, {*await people.watchers(db, guild_id, game)} - {*but})
    reachable = [
        (person.told_of_table_at, user_id)
        for user_id, person in settings.items()
        if person.delivery is not PingsBy.OFF
        and person.told_of_table_at + DAY <= now
        and Calendar(person.away, person).awake(now) == now
    ]
    return [user_id for _at, user_id in sorted(reachable)[:MOST_TOLD]]


async def note_told(db: Db, user_ids: Collection[int], now: int) -> None:
    for user_id, person in (await people.people(db, user_ids)).items():
        if await people.watched(db, user_id):  # Or they have had their data deleted meanwhile.
            person.told_of_table_at = now
            await people.save_person(db, user_id, person)
