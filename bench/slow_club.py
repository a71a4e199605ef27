"""A simulated club: people in time zones who look so many times a day, on a clock that is moved.

It runs the real store, table service, agenda and delivery, with no Discord and no pictures.
"""

import heapq
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import msgspec

from bot.people import queue
from bot.records.log import Mover
from bot.records.messages import Posted
from bot.records.pace import DAY, HOUR, Pace
from bot.records.people import User
from bot.records.table import Messages, Table
from bot.schedule.upkeep import Chore
from bot.tables import lobby, moves
from bot.tables.loaded import LoadedTable
from rules.contract import Level, Seat
from tests.room import CHANNEL, GUILD, Room, Wall, open_room

WAKES_AT, AWAKE = 7 * HOUR, 16 * HOUR


@dataclass(frozen=True)
class Member:
    user: User
    utc_offset: int = 0
    """In hours."""
    looks_a_day: int = 3
    vanishes_at: int | None = None

    def looks(self, since: int, rng: Random) -> Iterator[int]:
        """Once at random in each equal part of their waking hours."""
        for day in count(since // DAY - 1):
            morning = day * DAY + WAKES_AT - self.utc_offset * HOUR
            for part in range(self.looks_a_day):
                at = morning + int((part + rng.random()) * AWAKE / self.looks_a_day)
                if self.vanishes_at is not None and at >= self.vanishes_at:
                    return
                if at >= since:
                    yield at


class CountingWall(Wall):
    """It also counts what would be requests to Discord."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.requests = Counter[str]()

    async def send(self, *arguments: Any) -> Posted:
        self.requests["post"] += 1
        posted: Posted = await super().send(*arguments)
        return posted

    async def refresh(self, *arguments: Any, **options: Any) -> Any:
        self.requests["edit"] += 1
        return await super().refresh(*arguments, **options)

    async def edit(self, *arguments: Any) -> Any:
        self.requests["edit"] += 1
        return await super().edit(*arguments)

    async def remove(self, *arguments: Any) -> None:
        self.requests["delete"] += 1
        await super().remove(*arguments)


class SlowClub:
    """At each look, a member plays all the turns that wait for them, as the normal computer would.

    They do nothing else, and a ping does not make them look sooner. Subclass it for more.
    """

    def __init__(self, room: Room, members: Sequence[Member], seed: str) -> None:
        self.room, self.members, self.seed = room, members, seed
        self.wall = room.wall = CountingWall(room)
        room.boot()
        self.chores: list[Chore] = []
        """Whatever is added here is done when it is due, as the scheduler would."""
        self.rng = Random(seed)
        self._looks = [m.looks(room.now, Random(f"{seed} {m.user.id}")) for m in members]
        self._next: list[tuple[int, int]] = []
        for number in range(len(members)):
            self._note_next_look(number)

    async def begin(self, game: str, members: Sequence[Member], pace: Pace = Pace.DAILY) -> int:
        """Start a table, dealt from the club's seed, and return its id."""
        tables, host = self.room.tables, members[0].user.id
        table = Table(
            game=game,
            options=msgspec.Raw(b"{}"),
            pace=pace,
            guild_id=GUILD,
            channel_id=CHANNEL,
            messages=Messages(place_id=CHANNEL),
            host_id=host,
            idle_since=self.room.now,
        )
        with patch.object(lobby, "new_seed", lambda: f"{self.seed} {self.rng.random()}"):
            async with tables.store.transaction() as db, tables.create_in(db, table) as loaded:
                for member in members:
                    lobby.join(loaded, member.user)
                lobby.start(loaded, host)
        return table.id

    async def run_until(self, moment: int) -> None:
        while self._next and self._next[0][0] <= moment:
            await self.next_look()
        await self._pass_time(moment)

    async def next_look(self) -> None:
        """Let time pass until someone looks, and have them play."""
        at, number = heapq.heappop(self._next)
        self._note_next_look(number)
        await self._pass_time(at)
        await self.look(self.members[number])

    async def look(self, member: Member) -> None:
        user, tables = member.user, self.room.tables
        for table, loaded in await queue.tables_of(tables, user.id):
            while loaded and (seat := loaded.table.seat_of(user.id)) in loaded.table.waits:
                async with tables.change(table.id, user) as loaded:
                    self.move(loaded, seat)
                await self.room.work()
                loaded = await tables.read(table.id)

    def move(self, loaded: LoadedTable, seat: Seat) -> None:
        chosen = loaded.game.think(loaded.view(seat), Level.NORMAL, self.rng)
        moves.play(loaded, seat, chosen, Mover.PERSON)

    def _note_next_look(self, number: int) -> None:
        if (at := next(self._looks[number], None)) is not None:
            heapq.heappush(self._next, (at, number))

    async def _pass_time(self, until: int) -> None:
        """A table that ends may make a chore due, so they are asked again each hour."""
        room = self.room
        while True:
            async with room.store.reading() as db:
                due = [(await chore.due_at(db), chore) for chore in self.chores]
            times = [at for at, _chore in due if at is not None]
            if overdue := [chore for at, chore in due if at is not None and at <= room.now]:
                await overdue[0].do()
            elif room.now >= until:
                return
            else:
                await room.work(min(until, *times, room.now + HOUR) if self.chores else until)


@asynccontextmanager
async def scratch_room() -> AsyncIterator[Room]:
    """With a database that is thrown away afterwards."""
    with TemporaryDirectory() as folder:
        async with open_room(Path(folder) / "tablebee.db") as room:
            yield room
