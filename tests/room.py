"""Tables below Discord: the real store, agenda and boards, with a clock that a test moves."""

import json
from contextlib import asynccontextmanager
from itertools import count
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import msgspec

from bot.delivery import contents
from bot.delivery.boards import Boards
from bot.delivery.direct import DirectMessages
from bot.delivery.presenter import DMsClosed, Sent
from bot.events.service import hear_of_table
from bot.people import privacy
from bot.records.log import Mover
from bot.records.messages import Posted
from bot.records.pace import HOUR, Pace
from bot.records.people import User
from bot.records.table import Messages, Table
from bot.schedule import upkeep
from bot.schedule.scheduler import Scheduler
from bot.schedule.upkeep import ServerDeletion
from bot.store import Store, results
from bot.store import tables as stored
from bot.store.database import rows
from bot.tables import lobby, moves, seats, votes
from bot.tables.computers import Computers
from bot.tables.service import Tables
from bot.time import absences
from rules.contract import Level

START = 1_767_571_200
"""Monday 5 January 2026, 00:00 UTC. Tests count in hours from here."""
ADA, BEN, CY, DEE, ELI = NAMES = {
    900_000_000_000_000_001 + number: name
    for number, name in enumerate(["Adalberta", "Benedikt", "Cyprian", "Deirdre", "Elisheva"])
}
"""Ids and names long enough to be searched for in a database's bytes."""
FIRST_SEAT_BEGINS = "36"
"""A seed with which it does so in HONK! and Honeypot, with two to four players."""
GUILD, CHANNEL, DMS = 1, 100, 200


def at(hours):
    return START + round(hours * HOUR)


def play_on(loaded, count=10_000, seed=0):
    """Make so many moves, and return the state after each."""
    rng, states = Random(seed), []
    while loaded.to_act and len(states) < count:
        seat = loaded.to_act[0]
        move = rng.choice(loaded.game.legal_moves(loaded.view(seat))[:8])
        by_person = loaded.table.keeper(seat) in loaded.table.people
        moves.play(loaded, seat, [move], Mover.PERSON if by_person else Mover.COMPUTER)
        states.append(loaded.state)
    return states


def all_move(loaded):
    """Play until every seat has moved: only then is its holder rated."""
    while len({entry.seat for entry in loaded.new_entries} - {None}) < len(loaded.table.players):
        play_on(loaded, 1)


def leave(loaded, user_id):
    seats.give_to_computer(loaded, loaded.seat_of(user_id), vacant=True)


def resign(loaded, user_id):
    seats.resign(loaded, loaded.seat_of(user_id))


def take(loaded, user_id):
    seats.take(loaded, User(user_id, NAMES[user_id]))


class Ping(NamedTuple):
    hours: float
    user_id: int
    why: str


class Wall:
    """A presenter that notes what is sent."""

    def __init__(self, room):
        self._room, self._ids = room, count(1)
        self.pings, self.by_dm, self.explained, self.letters = [], [], [], []
        self.standing = set()
        self.dms_closed = False
        self.fault = None

    async def post(self, content, place, nonce):
        pings = []
        if isinstance(content, contents.BoardContent):
            pings = [ping for ping in content.pings if ping.user_id in content.mentioned]
        elif isinstance(content, contents.ReminderContent):
            return await self.remind(content, place, nonce)
        return Sent(await self.send(CHANNEL, pings))

    async def remind(self, content, place, nonce):
        self.explained += content.mentioned if content.dms_closed else []
        return Sent(await self.send(CHANNEL, [content.ping]))

    async def refresh(self, content, message, tap, *, for_picture):
        return Sent(message)

    async def edit(self, content, message, tap):
        return Sent(message)

    async def remove(self, message, tap):
        self.standing.remove(message)

    async def open_dm(self, user_id):
        return DMS

    async def send_dm(self, content, dm_id, nonce):
        if self.dms_closed:
            raise DMsClosed
        pings = []
        if isinstance(content, contents.ReminderContent):
            pings = [content.ping]
            self.by_dm.append(content.ping.why)
        elif isinstance(content, contents.RemindersContent):
            pings = [ping for _loaded, ping in content.due]
            self.letters.append([loaded.table.id for loaded, _ping in content.due])
        elif isinstance(content, contents.DigestContent):
            self.letters.append([each.loaded.table.id for each in content.waiting])
        return await self.send(DMS, pings)

    async def open_thread(self, table, lobby):
        return None

    def sight(self, user_id):
        async def sees(guild_id, place):
            return True

        return sees

    async def send(self, channel_id, calls):
        if self.fault:
            raise self.fault
        hours = (self._room.now - START) / HOUR
        self.pings += [Ping(hours, call.user_id, call.why) for call in calls]
        self.standing.add(message := Posted(channel_id, next(self._ids)))
        return message


class QuickComputers(Computers):
    async def think(self, loaded, seat, level):
        return loaded.game.greedy(loaded.view(seat), Random(0))


class Room:
    """Methods that take a table's id only store: no message is sent, and no computer moves.

    The others act on the table that was opened last, and then do what the scheduler would.
    """

    def __init__(self, store):
        self.store, self.now, self.table_id = store, START, 0
        self.wall = Wall(self)
        self.boot()

    def boot(self):
        self.tables = Tables(self.store, lambda: self.now, [hear_of_table])
        self.dms = DirectMessages(self.tables, self.wall)
        self.boards = Boards(self.tables, self.wall, self.dms)
        self.computers = QuickComputers(self.tables)
        chores = [ServerDeletion(self.tables), privacy.JournalEmptying(self.tables), self.dms]
        self.scheduler = Scheduler(self.tables, self.boards, self.computers, chores, lambda: True)

    async def lobby(
        self,
        people,
        game="honk",
        pace=Pace.DAILY,
        *,
        computers=0,
        guild=GUILD,
        hints=False,
        **options,
    ):
        table = Table(
            game=game,
            options=msgspec.Raw(msgspec.json.encode(options)),
            pace=pace,
            hints=hints,
            guild_id=guild,
            channel_id=CHANNEL,
            messages=Messages(place_id=CHANNEL),
            host_id=people[0],
            idle_since=self.now,
        )
        async with self.store.transaction() as db, self.tables.create_in(db, table) as loaded:
            for user_id in people:
                lobby.join(loaded, User(user_id, NAMES[user_id]))
            for _ in range(computers):
                lobby.add_computer(loaded, people[0], Level.EASY)
        self.table_id = table.id
        return table.id

    async def begin(self, people, game="honk", **terms):
        """Store a game that has just begun, and return its id."""
        table_id = await self.lobby(people, game, **terms)
        await self.apply(table_id, lobby.start, people[0])
        return table_id

    async def apply(self, table_id, deed, *args, **kwargs):
        """Call `deed(loaded, ...)`, store what it did, and return the sitting."""
        async with self.tables.change(table_id) as loaded:
            deed(loaded, *args, **kwargs)
        return loaded

    async def undo(self, table_id, user_id):
        async with self.store.transaction() as db, self.tables.change_in(db, table_id) as loaded:
            votes.ask_to_undo(loaded, user_id, await self.tables.history(db, loaded))
        return await self.tables.read(table_id)

    async def results(self, table_id):
        async with self.store.reading() as db:
            return {result.user_id: result for result in await results.of_table(db, table_id)}

    async def rows(self, query, *values):
        async with self.store.reading() as db:
            return await rows(db, query, *values)

    async def game(self, people, game="honk", pace=Pace.DAILY):
        """Begun now, with nobody looking, so that its first pings go out at once."""
        await self.lobby(people, game, pace)
        with patch.object(lobby, "new_seed", lambda: FIRST_SEAT_BEGINS):
            async with self.change() as loaded:
                lobby.start(loaded, people[0])
                for player in loaded.table.players:
                    player.active_at = 0

    async def loaded(self):
        return await self.tables.read(self.table_id)

    async def table(self):
        return (await self.loaded()).table

    async def deadline(self, seat=0):
        return ((await self.table()).waits[seat].deadline - START) / HOUR

    @asynccontextmanager
    async def change(self):
        async with self.tables.change(self.table_id) as loaded:
            yield loaded
        await self.work()

    async def do(self, deed, user_id, *args, **kwargs):
        """As a tap does it."""
        async with self.change() as loaded:
            loaded.touch(user_id)
            return deed(loaded, user_id, *args, **kwargs)

    async def move(self, user_id, *chosen):
        """These moves, or else the greedy ones."""
        async with self.change() as loaded:
            seat = moves.mover_seat(loaded, user_id, loaded.table.decision)
            loaded.touch(user_id)
            plan = chosen or loaded.game.greedy(loaded.view(seat), Random(0))
            moves.play(loaded, seat, plan, Mover.PERSON)

    async def set(self, user_id, *, away_until=None, away_from=0, **settings):
        async with self.tables.change_person(user_id) as person:
            for name, value in settings.items():
                setattr(person, name, value)
            if away_until is not None and at(away_until) <= self.now:
                absences.come_back(person, self.now)
            elif away_until is not None:
                absences.go_away(person, self.now, at(away_until), at(away_from))
        await self.work()

    async def until(self, hours):
        """Let time pass, and return the pings since this was last asked."""
        await self.work(at(hours))
        pings, self.wall.pings = self.wall.pings, []
        return pings

    async def work(self, until=None):
        """Do as the scheduler does, without its real timer."""
        until = until or self.now
        while (due := await self._soonest()) and due[1] <= until:
            self.now = max(self.now, due[1])
            await upkeep.attend(self.tables, self.boards, due[0])
            await self._check_not_due(due[0])
        self.now = until

    async def keep_at(self, chore, seconds):
        """Let time pass an hour at a time, and do a chore whenever it is due."""
        for _ in range(seconds // HOUR):
            async with self.store.reading() as db:
                due_at = await chore.due_at(db)
            if due_at is not None and due_at <= self.now:
                await chore.do()
            self.now += HOUR

    async def restart(self, at_hours):
        """The bot is down from now until then."""
        await self.tables.clocks.heartbeat(was_down=False)
        self.now = at(at_hours)
        self.boot()
        await self.tables.clocks.heartbeat()

    async def _soonest(self):
        """Once the computers have moved."""
        for (table_id,) in await self.rows("SELECT id FROM tables WHERE thinks = 1"):
            await self.computers.take_turns(table_id)
        async with self.store.reading() as db:
            return next(iter(await stored.next_due(db, 1)), None)

    async def _check_not_due(self, table_id):
        query = "SELECT 1 FROM tables WHERE id = ? AND due_at <= ?"
        assert not await self.rows(query, table_id, self.now), "the scheduler would spin"


@asynccontextmanager
async def open_room(database):
    store = await Store.open(database)
    try:
        async with store.reading() as db:
            await db.execute("PRAGMA synchronous = OFF")
        yield Room(store)
    finally:
        await store.close()


async def exported(tables, user_id):
    """A person's export, as the one file that they would be sent."""
    [piece] = [piece async for piece in privacy.export_in_pieces(tables, user_id, 4_000_000)]
    return json.loads(piece)
