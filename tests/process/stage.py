"""One running bot, for the tests of a module to share, and what those tests ask of it."""

import asyncio
import re
from contextlib import asynccontextmanager

from tests.loopback.driver import Ledger, Table
from tests.loopback.process import Host
from tests.loopback.server import Discord


class Stage:
    def __init__(self, discord, host, bot):
        self.discord, self.host, self.bot = discord, host, bot
        self.faults = discord.faults
        self.ledger = Ledger(host.database)

    def lobby(self, game="honk", people=2, **options):
        """A table that is yet to be opened."""
        return Table(self.discord, self.ledger, game, people, **options)

    async def table(self, game="honk", people=2, **options):
        """A game that has begun, and is owed nothing just now."""
        table = await self.lobby(game, people, **options).start()
        await self.settled(table)
        return table

    async def skip(self, seconds):
        await self.host.skip(self.bot, seconds)

    async def eventually(self, find):
        """Wait for what the loopback does not announce, such as a row in the database."""
        async with asyncio.timeout(30):
            while not (found := find()):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        return found

    async def settled(self, table):
        """Wait until the table's messages are up to date, and the bot has stored that."""

        def find():
            record = table.record
            return record.messages.revision == record.revision and not record.messages.litter

        await self.eventually(find)

    def live_boards(self, table):
        return [board for board in table.boards() if board.channel.id == table.place.id]

    def posts(self, table):
        """The status of each attempt to send a message to where the table is."""
        return [r.status for r in self.discord.requests if r.path == self.path(table)]

    def path(self, table):
        return f"/channels/{table.record.messages.place_id}/messages"

    async def answer(self, interaction):
        """The words that a tap or command is answered with, in a new message or in its panel."""

        def find():
            panel = interaction.tapped and interaction.channel.messages.get(interaction.tapped.id)
            if panel and panel.private and panel.changed_at > interaction.sent_at:
                return panel.text
            return next((reply.text for reply in interaction.replies if not reply.loading), None)

        return await self.discord.until(find, interaction.channel)

    @asynccontextmanager
    async def facts(self):
        """One test. It may leave no error in the log but those that it has excused."""
        heard, self.excused = len(self.bot.output), "$^"
        yield self
        self.faults.clear()
        output = self.bot.output[heard:]
        print(output)  # Shown when a test fails.
        errors = [line for line in output.splitlines() if " ERROR " in line]
        assert not [line for line in errors if not re.search(self.excused, line)]
        assert "token-" not in output
        assert not self.discord.mistakes


@asynccontextmanager
async def open_stage(folder):
    async with Discord() as discord, Host(discord, folder) as host:
        discord.guild()
        stage = Stage(discord, host, await host.run_bot())
        yield stage
        stage.ledger.close()
