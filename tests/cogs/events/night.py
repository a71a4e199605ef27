"""An event, driven through its message."""

from bot.store import events
from tests.club import Shown, TableAt
from tests.cogs.club.games import change
from tests.room import play_on


class Night:
    def __init__(self, club):
        self.club = club

    async def record(self):
        async with self.club.bot.store.reading() as db:
            [(event_id,)] = await db.execute_fetchall("SELECT min(id) FROM events")
            return await events.load(db, event_id)

    async def message(self):
        posted = (await self.record()).notice.live
        return Shown(self.club.env, self.club.env.backend.get_message(*posted))

    async def tap(self, person, *labels):
        shown = await self.message()
        for label in labels:
            shown = await self.club.tap(person, shown, label)
        return shown

    async def tables(self):
        return [TableAt(self.club, match.table_id) for match in (await self.record()).matches]

    async def play_round(self):
        for table in await self.tables():
            await change(table, play_on)


async def open_night(club, people, game="honk", *, start=True, **options):
    await club.type(club.ada, f"{game} event", **options)
    night = Night(club)
    for person in club.people[1:people]:
        assert "withdrawn" in (await night.tap(person, "Join")).text
    if start:
        await night.tap(club.ada, "Start")
    return night
