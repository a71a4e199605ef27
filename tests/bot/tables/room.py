"""Tables below Discord: the real store, agenda and boards, with a clock that a test moves."""

from contextlib import asynccontextmanager
from itertools import count
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import msgspec

from bot.records.log import Mover
from bot.records.pace import HOUR, Pace
from bot.records.people import User
from bot.records.table import Messages, Posted, Table
from bot.store import Store
from bot.store import tables as stored
from bot.tables import absences, lobby, moves
from bot.tables.boards import Boards
from bot.tables.computers import Computers
from bot.tables.presenter import DMsClosed
from bot.tables.scheduler import Scheduler
from bot.tables.service import Tables
from rules.games import game_for

START = 1_767_571_200
"""Monday 5 January 2026, 00:00 UTC. Tests count in hours from here."""
ADA, BEN, CY, DEE, ELI = 1, 2, 3, 4, 5
FIRST_SEAT_BEGINS = "36"
"""A seed with which it does so in HONK! and Honeypot, with two to four players."""
CHANNEL, DMS = 100, 200


def at(hours):
    return START + round(hours * HOUR)


class Ping(NamedTuple):
    hours: float
    user_id: int
    why: str


class Wall:
    """A presenter that notes what is sent."""

    def __init__(self, room):
        self._room, self._ids = room, count(1)
        self.pings, self.by_dm, self.explained = [], [], []
        self.standing = set()
        self.dms_closed = False
        self.fault = None

    async def open_thread(self, scene, lobby):
        return None

    async def post(self, scene, calls, nonce):
        return await self.send(CHANNEL, calls)

    async def edit(self, scene, board, tap):
        return True

    async def update_lobby(self, scene, lobby, tap):
        pass

    async def remind(self, scene, call, nonce, *, dms_closed):
        self.explained += [call.user_id] if dms_closed else []
        return await self.send(CHANNEL, [call])

    async def remind_privately(self, scene, call, nonce):
        if self.dms_closed:
            raise DMsClosed
        self.by_dm.append(call.why)
        return await self.send(DMS, [call])

    async def remove(self, message, tap):
        self.standing.remove(message)

    async def send(self, channel_id, calls):
        if self.fault:
            raise self.fault
        hours = (self._room.now - START) / HOUR
        self.pings += [Ping(hours, call.user_id, call.why) for call in calls]
        self.standing.add(message := Posted(channel_id, next(self._ids)))
        return message


class QuickComputers(Computers):
    async def think(self, sitting, seat, level):
        return sitting.game.greedy(sitting.view(seat), Random(0))


class Room:
    """Methods without a table's id act on the table that was opened last."""

    def __init__(self, store):
        self.store, self.now, self.table_id = store, START, 0
        self.wall = Wall(self)
        self._boot()

    def _boot(self):
        self.tables = Tables(self.store, lambda: self.now)
        self.boards = Boards(self.tables)
        self.boards.presenter = self.wall
        self.scheduler = Scheduler(
            self.tables, self.boards, QuickComputers(self.tables), lambda: True
        )

    async def lobby(self, people, game="honk", pace=Pace.DAILY, guild_id=1):
        table = Table(
            game=game,
            options=msgspec.Raw(msgspec.json.encode(game_for(game).options_type())),
            pace=pace,
            guild_id=guild_id,
            channel_id=CHANNEL,
            messages=Messages(place_id=CHANNEL),
            host_id=people[0],
            idle_since=self.now,
        )
        async with self.store.transaction() as db, self.tables.create_in(db, table) as sitting:
            for user_id in people:
                lobby.join(sitting, User(user_id, f"Person {user_id}"))
        self.table_id = table.id

    async def game(self, people, game="honk", pace=Pace.DAILY):
        """Begun now, with nobody looking, so that its first pings go out at once."""
        await self.lobby(people, game, pace)
        with patch.object(lobby, "new_seed", lambda: FIRST_SEAT_BEGINS):
            async with self.change() as sitting:
                lobby.start(sitting, people[0])
                for player in sitting.table.players:
                    player.active_at = 0

    async def sitting(self):
        return await self.tables.read(self.table_id)

    async def table(self):
        return (await self.sitting()).table

    async def deadline(self, seat=0):
        return ((await self.table()).waits[seat].deadline - START) / HOUR

    @asynccontextmanager
    async def change(self):
        async with self.tables.change(self.table_id) as sitting:
            yield sitting
        await self.work()

    async def do(self, deed, user_id, *args, **kwargs):
        """As a tap does it."""
        async with self.change() as sitting:
            sitting.touch(user_id)
            return deed(sitting, user_id, *args, **kwargs)

    async def move(self, user_id, *chosen):
        """These moves, or else the greedy ones."""
        async with self.change() as sitting:
            seat = moves.mover_seat(sitting, user_id, sitting.table.decision)
            sitting.touch(user_id)
            plan = chosen or sitting.game.greedy(sitting.view(seat), Random(0))
            moves.play(sitting, seat, plan, Mover.PERSON)

    async def set(self, user_id, *, away_until=None, **settings):
        async with self.tables.change_person(user_id) as person:
            for name, value in settings.items():
                setattr(person, name, value)
            if away_until is not None:
                absences.set_return(person, self.now, at(away_until))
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
            await self.scheduler._attend(due[0])
            await self._check_not_due(due[0])
        self.now = until

    async def restart(self, at_hours):
        """The bot is down from now until then."""
        await self.tables.clocks.heartbeat(was_down=False)
        self.now = at(at_hours)
        self._boot()
        await self.tables.clocks.heartbeat()

    async def _soonest(self):
        async with self.store.reading() as db:
            return next(iter(await stored.soonest_due(db, 1)), None)

    async def _check_not_due(self, table_id):
        async with self.store.reading() as db:
            query = "SELECT due_at FROM tables WHERE id = ?"
            [(due_at,)] = await db.execute_fetchall(query, (table_id,))
        assert due_at is None or due_at > self.now, "the scheduler would spin"


@asynccontextmanager
async def open_room(database):
    store = await Store.open(database)
    try:
        async with store.reading() as db:
            await db.execute("PRAGMA synchronous = OFF")
        yield Room(store)
    finally:
        await store.close()
