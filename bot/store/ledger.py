"""The ledger: a small file beside the database, for what a restore must not take back.

Each deletion, block and unblock is entered here before it is carried out, under a random token.
A database notes the tokens that it has seen, and so does every backup of it. The entries that a
database has not seen are exactly those that it still has to carry out. No date is compared.
"""

import os
import secrets
import sqlite3
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.records.pace import DAY
from bot.records.table import NUMBERS
from bot.store import operating, upkeep
from bot.store.database import Db, Store, StoreError, rows
from bot.store.operating import Order

LONGEST_STEP = DAY
"""The most that anything ages at once. A longer gap is a stop, or a clock that is wrong."""

_SCHEMA = """
    PRAGMA secure_delete = ON;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS entries (
        number  INTEGER PRIMARY KEY,
        token   TEXT NOT NULL DEFAULT (hex(randomblob(8))),  -- all that stays once it has expired
        what    TEXT,
        subject INTEGER,
        age     INTEGER
    ) STRICT;
    -- An entry replaces the last of its kind for that subject. Blocks and unblocks are one kind.
    CREATE UNIQUE INDEX IF NOT EXISTS latest
        ON entries (subject, iif(what GLOB '*block*', 'block', what));
    CREATE TABLE IF NOT EXISTS copies (
        path     BLOB PRIMARY KEY,
        modified INTEGER NOT NULL,  -- tells a new file from an earlier one of the same name
        age      INTEGER NOT NULL
    ) STRICT;
    CREATE TABLE IF NOT EXISTS state (
        token   TEXT NOT NULL,  -- stands for the ledger's beginning
        aged_at INTEGER,
        last_id INTEGER NOT NULL
    ) STRICT;
    INSERT INTO state SELECT hex(randomblob(8)), NULL, 0 WHERE NOT EXISTS (SELECT 1 FROM state);
"""


def random_leap() -> int:
    """Far enough to pass the ids that 0.2's restores gave out, a million further each."""
    return (100 + secrets.randbelow(100_000)) * NUMBERS


class Ledger:
    def __init__(self, database: Path) -> None:
        database = database.resolve()
        # Not named like SQLite's side files, which people remove along with a damaged database.
        self.path = database.with_name(f"ledger.{database.name}")

    async def add(self, order: Order, subject: int) -> str:
        """Returns the entry's token."""
        async with self._open() as ledger:
            query = "INSERT OR REPLACE INTO entries (what, subject) VALUES (?, ?) RETURNING token"
            return str((await rows(ledger, query, order, subject))[0][0])

    async def strike(self, order: Order, subject: int) -> None:
        async with self._open() as ledger:
            await rows(ledger, "DELETE FROM entries WHERE (what, subject) = (?, ?)", order, subject)

    async def subjects(self, order: Order) -> list[int]:
        async with self._open() as ledger:
            found = await rows(ledger, "SELECT subject FROM entries WHERE what = ?", order)
        return [subject for (subject,) in found]

    async def adopt(self, store: Store) -> None:
        """Enter the blocks and waiting orders that only a database knows of, as 0.2's does."""
        async with store.reading() as db:
            found = [(f"block {kind}", id_) for id_, kind in (await operating.blocks(db)).items()]
            found += [(what, subject) for _id, what, subject in await operating.orders(db)]
        async with self._open() as ledger:
            query = "INSERT OR IGNORE INTO entries (what, subject) VALUES (?, ?)"
            await ledger.executemany(query, reversed(found))  # The newest of a kind counts.

    async def hand_over(self, store: Store) -> None:
        """Give a database an order for each entry that it has not seen."""
        async with self._open() as ledger:
            [(beginning,)] = await rows(ledger, "SELECT token FROM state")
            entries = await rows(ledger, "SELECT token, what, subject FROM entries ORDER BY number")
        async with store.transaction() as db:
            unseen = await upkeep.see(db, [beginning, *(token for token, *_rest in entries)])
            for token, what, subject in entries:
                if what and token in unseen:
                    await operating.add_order(db, what, subject)

    async def began_before(self, db: Db) -> bool:
        """Whether this ledger was already being kept when a backup was made."""
        async with self._open() as ledger:
            [(beginning,)] = await rows(ledger, "SELECT token FROM state")
        return await upkeep.has_seen(db, beginning)

    async def expired_since(self, db: Db) -> int:
        """How many entries came after a backup, and no longer say whom they were about."""
        async with self._open() as ledger:
            expired = await rows(ledger, "SELECT token FROM entries WHERE what IS NULL")
        return sum([not await upkeep.has_seen(db, token) for (token,) in expired])

    async def move_ids(self, db: Db) -> None:
        """Give new tables and events ids that no control of another database carries.

        The ledger knows how far ids have been moved. The leap is random in case it is lost.
        """
        own = await upkeep.last_id(db)
        async with self._open() as ledger:
            query = "UPDATE state SET last_id = max(last_id, ?) + ? RETURNING last_id"
            [(last_id,)] = await rows(ledger, query, own, random_leap())
        await upkeep.move_ids(db, last_id // NUMBERS * NUMBERS)

    async def pass_time(self, now: int, entries_kept_for: int) -> None:
        """Let entries and copies grow older, and the oldest entries expire. Blocks never do."""
        async with self._open() as ledger:
            [(aged_at,)] = await rows(ledger, "SELECT aged_at FROM state")
            step = max(0, min(now - (aged_at or now), LONGEST_STEP))
            await rows(ledger, "UPDATE state SET aged_at = ?", now)
            await rows(ledger, "UPDATE copies SET age = age + ?", step)
            query = "UPDATE entries SET age = ifnull(age + ?, 0) WHERE what NOT GLOB 'block *'"
            await rows(ledger, query, step)
            query = "UPDATE entries SET (what, subject, age) = (NULL, NULL, NULL) WHERE age >= ?"
            await rows(ledger, query, entries_kept_for)

    async def ages(self, copies: Iterable[Path]) -> dict[Path, int]:
        """The age of these files, and of those given earlier that still exist, oldest first."""
        async with self._open() as ledger:
            for path, modified in await rows(ledger, "SELECT path, modified FROM copies"):
                if _modified(path) != modified:
                    await rows(ledger, "DELETE FROM copies WHERE path = ?", path)
            given = [(path, _modified(path)) for path in sorted(map(bytes, copies))]
            await ledger.executemany("INSERT OR IGNORE INTO copies VALUES (?, ?, 0)", given)
            found = await rows(ledger, "SELECT path, age FROM copies ORDER BY rowid")
        return {Path(os.fsdecode(path)): age for path, age in found}

    async def check(self) -> None:
        """Raise StoreError if it is damaged. This changes nothing."""
        async with self._connect(f"{self.path.as_uri()}?mode=ro") as ledger:
            if damage := await upkeep.damage(ledger):
                raise sqlite3.DatabaseError(damage[0])

    @asynccontextmanager
    async def _open(self) -> AsyncIterator[aiosqlite.Connection]:
        """One transaction. The ledger is made if it is missing."""
        async with self._connect(self.path.as_uri()) as ledger:
            await ledger.executescript(_SCHEMA)
            yield ledger
            await ledger.commit()

    @asynccontextmanager
    async def _connect(self, uri: str) -> AsyncIterator[aiosqlite.Connection]:
        try:
            async with aiosqlite.connect(uri, uri=True, isolation_level=None) as ledger:
                yield ledger
        except sqlite3.Error as error:
            raise StoreError(f"{self.path.name} cannot be used: {error}") from error


@asynccontextmanager
async def recorded(store: Store, order: Order, subject: int) -> AsyncIterator[None]:
    """Enter a deletion that the block carries out. If it is cut short, it becomes an order."""
    token = await Ledger(store.path).add(order, subject)
    yield
    async with store.transaction() as db:
        await upkeep.see(db, [token])


def _modified(path: bytes) -> int | None:
    try:
        return Path(os.fsdecode(path)).stat().st_mtime_ns
    except OSError:
        return None
