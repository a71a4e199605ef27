"""Loading and storing tables: every change to one is a single transaction made here."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import msgspec

from bot.records.people import Person, Server
from bot.records.table import Table
from bot.store import Store, people, servers
from bot.store import tables as stored
from bot.store.database import Db
from bot.tables import agenda, results, votes
from bot.tables.clocks import Clocks
from bot.tables.sitting import Sitting
from bot.tables.undo import History
from rules.contract import Refusal
from rules.games import game_for

MOST_PER_PERSON = 50
MOST_PER_SERVER = 1000


class NoSuchTable(Refusal):
    def __init__(self) -> None:
        super().__init__("That table no longer exists.")


class Tables:
    def __init__(self, store: Store, time: Callable[[], float]) -> None:
        self.store = store
        self.clocks = Clocks(store, time)

    async def read(self, table_id: int) -> Sitting:
        """The table as it stands. Nothing that is done to it is stored."""
        async with self.store.reading() as db:
            return await self.load(db, table_id)

    @asynccontextmanager
    async def change(self, table_id: int) -> AsyncIterator[Sitting]:
        """Lend the table, then store it with all that follows. An exception stores nothing."""
        async with self.store.transaction() as db, self.change_in(db, table_id) as sitting:
            yield sitting

    @asynccontextmanager
    async def change_in(self, db: Db, table_id: int) -> AsyncIterator[Sitting]:
        """`change`, as part of a larger transaction."""
        sitting = await self.load(db, table_id)
        async with self._storing(db, sitting):
            yield sitting

    @asynccontextmanager
    async def create_in(self, db: Db, table: Table) -> AsyncIterator[Sitting]:
        """`change_in`, for a new table."""
        if await stored.count_in(db, table.guild_id) >= MOST_PER_SERVER:
            raise Refusal(
                f"This server has {MOST_PER_SERVER:,} open tables, which is the limit. "
                "One has to end before another can open."
            )
        await stored.add(db, table)
        sitting = self._sit(table, None, {}, await servers.load(db, table.guild_id))
        async with self._storing(db, sitting):
            yield sitting

    @asynccontextmanager
    async def change_person(self, user_id: int) -> AsyncIterator[Person]:
        """Lend a person's settings, then store them and move their deadlines to match."""
        async with self.store.transaction() as db:
            person = await people.person(db, user_id)
            yield person
            await people.save_person(db, user_id, person)
            for table in await stored.open_for(db, user_id):
                await stored.postpone(db, table.id, self.clocks.now())

    async def load(self, db: Db, table_id: int) -> Sitting:
        found = await stored.load(db, table_id)
        if found is None:
            raise NoSuchTable
        return self._sit(*found)

    async def history(self, db: Db, sitting: Sitting) -> History:
        """Of a game that has begun."""
        version, state = await stored.opening(db, sitting.table.id)
        opening = msgspec.json.decode(state, type=sitting.game.state_type)
        return History(version, opening, await stored.entries(db, sitting.table.id))

    def _sit(
        self, table: Table, snapshot: str | None, settings: dict[int, Person], server: Server
    ) -> Sitting:
        game = game_for(table.game)
        state = msgspec.json.decode(snapshot, type=game.state_type) if snapshot else None
        now = self.clocks.now()
        agenda.bring_back(table, now)
        outages = [*self.clocks.outages, *server.outages(now)]
        return Sitting(table, game, state, now, settings, outages, bool(server.removed_at))

    @asynccontextmanager
    async def _storing(self, db: Db, sitting: Sitting) -> AsyncIterator[None]:
        table = sitting.table
        state, entries, was_open = sitting.state, table.entries, table.is_open
        members = _members(table)
        yield
        votes.count(sitting)  # Whoever was holding a proposal up may have left.
        if (new_members := _members(table)) != members:
            await _check_limit(
                db, [u for u, seated in new_members.items() if seated > members.get(u, 0)]
            )
            await stored.save_members(db, table.id, new_members)
            sitting.settings = await people.people(db, new_members)
        if sitting.opening is not None:
            await stored.save_opening(db, table.id, sitting.game.version, sitting.opening)
        if (kept := table.entries - len(sitting.new_entries)) < entries:
            await stored.cut_log(db, table.id, kept)
        if sitting.state is not state:
            await stored.extend_log(db, table.id, sitting.new_entries)
            await stored.save_snapshot(db, table.id, sitting.state)
        if was_open and not table.is_open and table.entries:
            await results.record(db, sitting)
        agenda.set_deadlines(sitting)
        thinks = agenda.computer_to_act(sitting) is not None and not sitting.shelved
        await stored.save(db, table, agenda.due_at(sitting), thinks=thinks)


def _members(table: Table) -> dict[int, bool]:
    """Everyone whom the record names, and whether they hold a seat at an open table."""
    named = [*table.invited, *(gone.user_id for gone in table.leavers if gone.user_id is not None)]
    return dict.fromkeys(named, False) | dict.fromkeys(table.people.values(), table.is_open)


async def _check_limit(db: Db, newcomers: list[int]) -> None:
    for user_id in newcomers:
        if await stored.count_for(db, user_id) >= MOST_PER_PERSON:
            raise Refusal(
                f"You have a seat at {MOST_PER_PERSON} open tables, which is the limit. "
                "Finish or leave one first: `/turns` lists them."
            )
