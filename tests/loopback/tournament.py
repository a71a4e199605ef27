"""Plays an event on the real process. Like `Table`, it keeps no place, so it may be cancelled."""

import asyncio
from contextlib import suppress

import msgspec

from bot.records.event import Event
from tests.loopback.driver import Table, controls
from tests.loopback.people import Unanswered


class Tournament:
    command = "event"

    def __init__(self, discord, ledger, people, game="honk", *, plans=False, **options):
        self.discord, self.ledger, self.game, self.options = discord, ledger, game, options
        self.channel = discord.channel(f"{game} {self.command}")
        self.people = [discord.person(f"Entrant {number}") for number in range(people)]
        self.tables, self.plans = {}, plans

    @property
    def record(self):
        found = self.ledger.rows("SELECT record FROM events WHERE channel_id = ?", self.channel.id)
        assert len(found) <= 1
        return msgspec.json.decode(found[0][0], type=Event) if found else None

    async def tap(self, person, label):
        def find():
            shown = (m for m in self.channel.public() if controls(m, "event-join"))
            return [m for m in shown if label in [control.label for control in m.controls]]

        return await person.tap((await self.discord.until(find, self.channel))[-1], label)

    async def start(self):
        if not self.record:
            command = f"{self.game} {self.command}"
            await self.people[0].command(self.channel, command, **self.options)
        await self.until(lambda: self.record)
        for person in self.people:
            if self.record.number_of(person.id) is None:
                await self.tap(person, "Join")
                await self.until(lambda person=person: self.record.number_of(person.id))
        if not self.record.rounds:
            await self.tap(self.people[0], "Start")
        await self.until(lambda: self.record.rounds)

    def playing(self):
        """The tables of the latest round."""
        for match in self.record.matches:
            if match.table_id not in self.tables:
                table = Table(self.discord, self.ledger, self.game, 0, seed=match.table_id)
                table.id, table.channel, table.people = match.table_id, self.channel, self.people
                table.shares_channel, table.plans = True, self.plans
                self.tables[table.id] = table
        return [self.tables[match.table_id] for match in self.record.matches]

    async def play_out(self):
        await self.start()
        while self.record.is_open:
            rounds = len(self.record.rounds)
            async with asyncio.TaskGroup() as players:
                for table in self.playing():
                    players.create_task(self.play(table))
            await self.until(
                lambda n=rounds: len(self.record.rounds) > n or not self.record.is_open
            )

    def check(self):
        """No table was doubled, and each has its result."""
        event = self.record
        matches = [match for round_ in event.rounds for match in round_.matches]
        stored = self.ledger.rows("SELECT id FROM tables WHERE channel_id = ?", self.channel.id)
        assert sorted(stored) == [(match.table_id,) for match in matches]
        assert len(event.rounds) == event.length
        for match in matches:
            query = "SELECT seat, place FROM results WHERE table_id = ? AND score IS NOT NULL"
            played_out = dict(self.ledger.rows(query, match.table_id))
            assert sorted(played_out, key=played_out.get) == sorted(
                played_out, key=lambda seat: match.places[seat]
            )

    async def until(self, find):
        async with asyncio.timeout(60):
            while not find():  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def play(self, table):
        while await table.turn():
            with suppress(Unanswered):
                await table.move()


class League(Tournament):
    """Its `record` is that of the first season."""

    command = "league"

    @property
    def seasons(self):
        query = "SELECT record FROM events WHERE channel_id = ? ORDER BY id"
        found = self.ledger.rows(query, self.channel.id)
        seasons = [msgspec.json.decode(record, type=Event) for (record,) in found]
        assert [event.season.number for event in seasons] == [*range(1, len(seasons) + 1)]
        return seasons

    @property
    def record(self):
        return next(iter(self.seasons), None)

    async def play_out(self):
        """Every game. The season itself stays open until its date."""
        await self.start()
        await self.until(lambda: not self.record.unopened)
        for table in self.playing():
            await self.play(table)
        await self.until(lambda: self.record.rounds[0].is_over)
