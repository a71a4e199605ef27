"""Loading and storing tables: every change to one is a single transaction made here."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache
from typing import Any, TypeAlias

import msgspec

from bot.records.mentions import Command
from bot.records.messages import Place
from bot.records.people import Person, Server, User
from bot.records.table import Table
from bot.store import Store, people, servers
from bot.store import tables as stored
from bot.store.database import Db
from bot.store.results import has_any
from bot.tables import agenda, lobby, moves, outcomes, reminders, results, votes
from bot.tables.loaded import LoadedTable
from bot.tables.undo import History
from bot.time.clocks import Clocks
from locales import decimal, spoken
from rules.contract import Refusal
from rules.games import game_for
from rules.phrase import Phrase

MOST_PER_PERSON = 50
MOST_PER_SERVER = 1000


Listener: TypeAlias = Callable[[Db, LoadedTable], Awaitable[None]]
"""Told, in the same transaction, when a table ends, loses a player, moves or cannot be shown."""


class NoSuchTable(Refusal):
    def __init__(self) -> None:
        super().__init__(Phrase("That table no longer exists."))


class Tables:
    def __init__(
        self, store: Store, time: Callable[[], float], listeners: Sequence[Listener] = ()
    ) -> None:
        self.store = store
        self.clocks = Clocks(store, time)
        self._listeners = listeners

    async def read(self, table_id: int) -> LoadedTable:
        """The table as it stands. Nothing that is done to it is stored."""
        async with self.store.reading() as db:
            return await self.load(db, table_id)

    async def place_of(self, table_id: int) -> Place | None:
        async with self.store.reading() as db:
            return await stored.place_of(db, table_id)

    @asynccontextmanager
    async def change(
        self, table_id: int, by: User | None = None, named_in: int | None = None
    ) -> AsyncIterator[LoadedTable]:
        """Lend the table, then store it with all that follows. An exception stores nothing.

        Whoever it is changed `by` is at the table, and needs no ping. Their name is taken over
        if it is the one that they have in the table's server.
        """
        async with self.store.transaction() as db, self.change_in(db, table_id, by) as loaded:
            if by and named_in == loaded.table.guild_id:
                _rename(loaded.table, by)
            yield loaded

    @asynccontextmanager
    async def change_with_history(
        self, table_id: int, by: User
    ) -> AsyncIterator[tuple[LoadedTable, History]]:
        """`change`, for a game under way."""
        async with self.store.transaction() as db, self.change_in(db, table_id, by) as loaded:
            loaded.require_game()
            yield loaded, await self.history(db, loaded)

    @asynccontextmanager
    async def change_in(
        self, db: Db, table_id: int, by: User | None = None
    ) -> AsyncIterator[LoadedTable]:
        """`change`, as part of a larger transaction."""
        loaded = await self.load(db, table_id)
        async with self._storing(db, loaded, by):
            yield loaded

    @asynccontextmanager
    async def create_in(self, db: Db, table: Table) -> AsyncIterator[LoadedTable]:
        """`change_in`, for a new table."""
        if table.terms.is_limited and await stored.count_in(db, table.guild_id) >= MOST_PER_SERVER:
            raise Refusal(
                "This server has {limit} open tables, which is the limit. "
                "One has to end before another can open.",
                limit=decimal(MOST_PER_SERVER),
            )
        await stored.add(db, table)
        loaded = self._assemble(table, None, {}, await servers.load(db, table.guild_id))
        async with self._storing(db, loaded, None):
            yield loaded

    async def person(self, user_id: int) -> Person:
        async with self.store.reading() as db:
            return await people.person(db, user_id)

    async def note_language(self, user_id: int, language: str) -> None:
        """Only for someone who has settings: nobody else is sent DMs."""
        if (person := await self.person(user_id)) != Person() and person.language != language:
            async with self.store.transaction() as db:
                person = await people.person(db, user_id)
                person.language = language
                await people.save_person(db, user_id, person)

    @asynccontextmanager
    async def change_person(self, user_id: int) -> AsyncIterator[Person]:
        """Lend a person's settings, then store them and move their deadlines to match."""
        async with self.store.transaction() as db:
            person = await people.person(db, user_id)
            yield person
            await people.save_person(db, user_id, person)
            for table in await stored.open_naming(db, user_id):
                await stored.postpone(db, table.id, self.clocks.now())

    async def load(self, db: Db, table_id: int) -> LoadedTable:
        if (found := await stored.load(db, table_id)) is None:
            raise NoSuchTable
        state = _decoded(found.table.game, found.state) if found.state else None
        return self._assemble(found.table, state, found.people, found.server)

    async def history(self, db: Db, loaded: LoadedTable) -> History:
        """Of a game that has begun."""
        version, state = await stored.opening(db, loaded.table.id)
        opening = msgspec.json.decode(state, type=loaded.game.state_type)
        return History(version, opening, await stored.entries(db, loaded.table.id))

    def _assemble(
        self, table: Table, state: Any, settings: Mapping[int, Person], server: Server
    ) -> LoadedTable:
        now = self.clocks.now()
        agenda.bring_back(table, now)
        outages = [*self.clocks.outages, *server.outages(now)]
        language = spoken(table.language and (server.language or table.language))
        game, shelved = game_for(table.game), bool(server.removed_at)
        if table.entries and not (table.is_open or table.result) and state is not None:
            table.result = outcomes.decide(table, game, state)  # Formats 1 and 2 stored none.
        return LoadedTable(table, game, state, now, settings, outages, shelved, language=language)

    @asynccontextmanager
    async def _storing(self, db: Db, loaded: LoadedTable, by: User | None) -> AsyncIterator[None]:
        table = loaded.table
        state, entries, was_open = loaded.state, table.entries, table.is_open
        members, revision, shown = _members(table), table.revision, _shown(table)
        heard = _for_listeners(table)
        if by:
            loaded.touch(by.id)
        yield
        lobby.settle(loaded)
        votes.count(loaded)  # Whoever was holding a proposal up may have left.
        moves.follow_plans(loaded)
        reminders.start_grace_of_the_unpinged(loaded)
        if (new_members := _members(table)) != members or table.is_open != was_open:
            if table.terms.is_limited:
                await check_limit(
                    db, [u for u, seated in new_members.items() if seated > members.get(u, 0)]
                )
            await stored.save_members(db, table, new_members)
            loaded.settings = await people.people(db, new_members)
        if loaded.opening is not None:
            await stored.save_opening(db, table.id, loaded.game.version, loaded.opening)
            for seat, user_id in table.people.items():
                if not await has_any(db, user_id, table.game):
                    table.players[seat].tips = []
        if (kept := table.entries - len(loaded.new_entries)) < entries:
            await stored.cut_log(db, table.id, kept)
        if loaded.state is not state:
            await stored.extend_log(db, table.id, loaded.new_entries)
            await stored.save_snapshot(db, table.id, loaded.state)
        if was_open and not table.is_open and table.entries and table.terms.counts:
            await results.record(db, loaded)
        if _for_listeners(table) != heard:
            for listener in self._listeners:
                await listener(db, loaded)
        agenda.set_deadlines(loaded)
        if table.revision == revision and _shown(table) != shown:
            loaded.changed()
        thinks = agenda.computer_to_act(loaded) is not None and not loaded.shelved
        await stored.save(db, table, agenda.due_at(loaded), thinks=thinks)


@lru_cache(maxsize=64)
def _decoded(game: str, state: str) -> Any:
    """States never change, so each step of a turn finds what the last one worked out."""
    return msgspec.json.decode(state, type=game_for(game).state_type)


def _rename(table: Table, user: User) -> None:
    """Not during an offer, when it would show who has answered."""
    seat = table.seat_of(user.id)
    if seat is not None and user.name and table.is_open and not table.has_offer_open:
        table.players[seat].name = user.name


def _shown(table: Table) -> bytes:
    """What the lobby or the board shows of the record. When it changes, they are behind."""
    seats = [(p.user_id, p.name, p.level, p.vacant, p.away_until) for p in table.players]
    waits = [(s, w.deadline, w.overdue) for s, w in table.waits.items() if not w.optional]
    terms = (table.host_id, table.invited, table.first, table.ready_since, table.warned_at)
    agreed = table.proposal and table.proposal.agreed
    return msgspec.json.encode([seats, waits, terms, table.host_called, agreed])


def _for_listeners(table: Table) -> tuple[object, ...]:
    return table.is_open, len(table.leavers), table.messages.place_id, table.messages.trouble


def _members(table: Table) -> dict[int, bool]:
    """Everyone whom the record names, and whether they hold a seat at an open table."""
    named = [*table.invited, *(call.user_id for call in table.calls)]
    named += [gone.user_id for gone in table.leavers if gone.user_id is not None]
    return dict.fromkeys(named, False) | dict.fromkeys(table.people.values(), table.is_open)


async def check_limit(db: Db, newcomers: list[int]) -> None:
    for user_id in newcomers:
        if await stored.count_for(db, user_id) >= MOST_PER_PERSON:
            raise Refusal(
                "You have a seat at {limit} open tables, which is the limit. "
                "Finish or leave one first: {command} lists them.",
                command=Command("/turns"),
                limit=MOST_PER_PERSON,
            )
