"""The table service alone, with a clock that stands still: for tests that need no Discord."""

from contextlib import asynccontextmanager
from random import Random

import msgspec

from bot.records.log import Mover
from bot.records.pace import Pace
from bot.records.people import User
from bot.records.table import Messages, Table
from bot.store import Store, results
from bot.store.database import rows
from bot.tables import lobby, moves, votes
from bot.tables.service import Tables
from rules.contract import Level

ADA, BEN, CY, DEE, ELI = USERS = [
    User(900_000_000_000_000_001 + number, name)
    for number, name in enumerate(["Adalberta", "Benedikt", "Cyprian", "Deirdre", "Elisheva"])
]
GUILD, CHANNEL = 11, 22


def play_on(sitting, count=10_000, seed=0):
    """Make so many moves, and return the state after each."""
    rng, states = Random(seed), []
    while sitting.to_act and len(states) < count:
        seat = sitting.to_act[0]
        move = rng.choice(sitting.game.legal_moves(sitting.view(seat))[:8])
        by_person = seat in sitting.table.people
        moves.play(sitting, seat, [move], Mover.PERSON if by_person else Mover.COMPUTER)
        states.append(sitting.state)
    return states


class Parlour:
    def __init__(self, store):
        self.store, self.now = store, 1_800_000_000
        self.tables = Tables(store, lambda: self.now)

    async def lobby(self, game, users, *, computers=0, guild=GUILD, hints=False, **options):
        table = Table(
            game=game,
            options=msgspec.Raw(msgspec.json.encode(options)),
            pace=Pace.DAILY,
            hints=hints,
            guild_id=guild,
            channel_id=CHANNEL,
            messages=Messages(place_id=CHANNEL),
            host_id=users[0].id,
            idle_since=self.now,
        )
        async with self.store.transaction() as db, self.tables.create_in(db, table) as sitting:
            for user in users:
                lobby.join(sitting, user)
            for _ in range(computers):
                lobby.add_computer(sitting, users[0].id, Level.EASY)
        return table.id

    async def game(self, game, users, **options):
        table_id = await self.lobby(game, users, **options)
        await self.do(table_id, lobby.start, users[0].id)
        return table_id

    async def do(self, table_id, deed, *args, **named):
        """Call `deed(sitting, ...)`, store what it did, and return the sitting."""
        async with self.tables.change(table_id) as sitting:
            deed(sitting, *args, **named)
        return sitting

    async def undo(self, table_id, user_id):
        async with self.store.transaction() as db, self.tables.change_in(db, table_id) as sitting:
            votes.ask_to_undo(sitting, user_id, await self.tables.history(db, sitting))
        return await self.tables.read(table_id)

    async def results(self, table_id):
        async with self.store.reading() as db:
            return {result.user_id: result for result in await results.of_table(db, table_id)}

    async def rows(self, query, *values):
        async with self.store.reading() as db:
            return await rows(db, query, *values)


@asynccontextmanager
async def open_parlour(database):
    store = await Store.open(database)
    try:
        async with store.reading() as db:
            await db.execute("PRAGMA synchronous = OFF")
        yield Parlour(store)
    finally:
        await store.close()
