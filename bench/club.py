"""A database of many open tables, and a loopback Discord that shows their boards."""

import gc
import json
import re
import shutil
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from bench.positions import Position
from bot.records.messages import Posted
from bot.records.table import Table
from bot.store.database import as_json
from tests.loopback import driver
from tests.loopback.model import Control, File, Message
from tests.loopback.process import Host
from tests.loopback.server import Discord

PER_SERVER = 20
"""Tables on show in a server, each in a thread of its own channel, and the people who play."""
_GAME_ROWS = {
    "openings": "rules_version, state",
    "snapshots": "state",
    "log": "number, seat, mover, moves, events, reveals, at",
}

TO_DO = Control("To do", "queue:0:0:")
"""As an id, since a crowded board keeps this button behind More…."""


class Stock(NamedTuple):
    """The positions that are copied, and the database that holds them."""

    database: Path
    positions: Sequence[Position]


class Timing(NamedTuple):
    """Seconds from a tap leaving the gateway."""

    acknowledged: float
    shown: float


class Busy(Exception):
    """The bot told the person to try again."""


class TimedTable(driver.Table):
    against_computer = goes_back = False

    def steps_on(self, message):
        """Back seldom or never. At random, they would take back every other turn at its Confirm."""
        steps = super().steps_on(message)
        back = [step for step in steps if step.label == "Back"]
        if back and self.goes_back and self._rng.random() < 0.1:
            return back
        return [step for step in steps if step not in back]

    async def timed_move(self) -> list[Timing]:
        """Make one move, with all the taps that lead to it. None is made if the game is over."""
        self._timings: list[Timing] = []
        if choice := await self.choose():
            await self.tap(*choice)
        return self._timings

    async def tap(self, person, message, control):
        """Wait for what the tap changes: the board if it made a move, or else a panel."""
        entries, revision = self.record.entries, self.record.revision
        tap = await super().tap(person, message, control)
        if any("too busy" in reply.text for reply in tap.replies):
            raise Busy

        def shown_at():
            record = self.record
            moved = record.entries > entries
            if moved and record.revision == revision:  # A secret answer may show nothing.
                return tap.acknowledged_at
            messages = self.boards() if moved else message.channel.messages.values()
            # A change before the acknowledgement belongs to the tap before.
            times = [m.changed_at for m in messages if m.changed_at > tap.acknowledged_at]
            return min(times, default=None)

        shown = await self.until(shown_at)
        self._timings.append(Timing(tap.acknowledged_at - tap.sent_at, shown - tap.sent_at))
        return tap


@dataclass
class Club:
    discord: Discord
    host: Host
    ledger: driver.Ledger
    tables: list[TimedTable]
    """Those that are on show. The games take turns."""


@asynccontextmanager
async def open_club(
    stock: Stock, shown: int, stored: int = 0, servers: int = 0
) -> AsyncIterator[Club]:
    """Tables that are `stored` beyond those `shown` are other people's, in archived threads."""
    with TemporaryDirectory() as folder:
        async with Discord(keep_bodies=False) as discord, Host(discord, Path(folder)) as host:
            with closing(driver.Ledger(host.database)) as ledger:
                club = Club(discord, host, ledger, [])
                _seed(
                    club, stock, shown, max(shown, stored), servers or max(1, shown // PER_SERVER)
                )
                gc.freeze()  # Or this process's pauses would be measured as the bot's.
                yield club
                gc.unfreeze()


def _seed(club: Club, stock: Stock, shown: int, stored: int, servers: int) -> None:
    discord, positions = club.discord, stock.positions
    guilds = [discord.guild() for _ in range(servers)]
    members = [[discord.person(f"Player {n}") for n in range(PER_SERVER)] for _ in guilds]
    unseen = count(10**6)
    shutil.copy(stock.database, club.host.database)
    with closing(sqlite3.connect(club.host.database)) as db, db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA foreign_keys = ON; DELETE FROM tables")
        db.execute("ATTACH ? AS stock", (str(stock.database),))
        for number in range(stored):
            position, server = positions[number % len(positions)], number % len(guilds)
            table = msgspec.json.decode(as_json(position.table), type=Table)
            table.id, table.guild_id = number + 1, guilds[server].id
            if number < shown:
                first = number // len(guilds)
                people = [members[server][(first + seat) % PER_SERVER] for seat in table.people]
                _seat(table, [person.id for person in people])
                for player, person in zip(table.players, people, strict=False):
                    player.name = person.user.name  # Or their first tap would redraw the board.
                club.tables.append(_show(club, table, position, people))
            else:
                _seat(table, [next(unseen) for _ in table.people])
                _place(table, next(unseen), Posted(next(unseen), next(unseen)))
            _store(db, table, position.table.id)


def _seat(table: Table, user_ids: Sequence[int]) -> None:
    table.host_id = user_ids[0]
    for player, user_id in zip(table.players, user_ids, strict=False):
        player.user_id = user_id


def _place(table: Table, channel_id: int, board: Posted) -> None:
    table.channel_id, table.messages.place_id = channel_id, board.channel_id
    table.messages.live = board


def _show(club: Club, table: Table, position: Position, people: list) -> TimedTable:
    discord = club.discord
    guild = discord.guilds[table.guild_id]
    timed = TimedTable(discord, club.ledger, table.game, 0, guild=guild, seed=table.id)
    timed.id, timed.people = table.id, people
    timed.against_computer = len(people) < len(table.players)
    thread = discord.thread(timed.channel)
    components = re.sub(rf'("[a-z-]+):{position.table.id}:', rf"\1:{table.id}:", position.board)
    picture = File(discord.new_id(), "picture.png", 0)
    board = Message(discord.new_id(), thread, "", json.loads(components), [], [picture])
    thread.messages[board.id] = board
    _place(table, timed.channel.id, Posted(thread.id, board.id))
    return timed


def _store(db: sqlite3.Connection, table: Table, original: int) -> None:
    """In plain SQL, since the store's own way, a table at a time, would take many minutes."""
    db.execute(
        "INSERT INTO main.tables"
        " (id, game, guild_id, channel_id, place_id, is_open, due_at, record)"
        " SELECT ?, game, ?, ?, ?, is_open, due_at, ? FROM stock.tables WHERE id = ?",
        (
            *(table.id, table.guild_id, table.channel_id, table.messages.place_id),
            *(as_json(table), original),
        ),
    )
    db.executemany(
        "INSERT INTO main.members VALUES (?, ?, 1, 1)",
        [(table.id, user_id) for user_id in table.people.values()],
    )
    for name, columns in _GAME_ROWS.items():
        db.execute(
            f"INSERT INTO main.{name} (table_id, {columns})"
            f" SELECT ?, {columns} FROM stock.{name} WHERE table_id = ?",
            (table.id, original),
        )
