"""Opening, migrating and sharing the database."""

import asyncio
import os
import re
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from glob import escape
from importlib.resources import files
from operator import methodcaller
from pathlib import Path
from typing import Any

import aiosqlite
import msgspec

_PRAGMAS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
"""
_LOCK_TIMEOUT = 1.0
_MOST_BROWSERS = 4
_MIGRATION = re.compile(r"\d{3}_\w+\.sql")


class Db(aiosqlite.Connection):
    """A connection whose queries run in a thread. `lookup` alone goes straight to SQLite."""

    def __init__(self, path: Path, *, read_only: bool) -> None:
        self.direct = sqlite3.connect(
            _read_only(path) if read_only else path,
            uri=read_only,
            timeout=_LOCK_TIMEOUT,
            isolation_level=None,
            check_same_thread=False,
        )
        # Garbled text must spoil its own row only, and not each query that meets it.
        self.direct.text_factory = methodcaller("decode", errors="replace")
        super().__init__(lambda: self.direct, iter_chunk_size=64)


class StoreError(Exception):
    """The database cannot be used just now, and nothing has changed. The text says why."""


class InUse(StoreError):
    """A bot is running on it."""


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


async def rows(db: aiosqlite.Connection, query: str, *values: object) -> list[Any]:
    return list(await db.execute_fetchall(query, values))


def lookup(db: Db, query: str, *values: object) -> list[Any]:
    """`rows`, but on the event loop, so only for a few rows that are found by a key.

    The trip to the thread costs ten times such a query, and a move makes dozens.
    """
    return db.direct.execute(query, values).fetchall()


def migrations() -> list[str]:
    """The scripts in order. A database's `user_version` counts those that it has had."""
    folder = files("bot.store") / "migrations"
    names = sorted(file.name for file in folder.iterdir() if _MIGRATION.fullmatch(file.name))
    return [(folder / name).read_text(encoding="utf-8") for name in names]


def backup(source: Path, target: Path) -> None:
    """Copy a database as it stands at one moment, even while the bot is writing to it."""
    with (
        closing(sqlite3.connect(_read_only(source), uri=True)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # One file, which opens in a read-only folder.


class Store:
    """One connection, lent to one task at a time, so that nobody reads what is not committed."""

    def __init__(self, path: Path, db: Db, cleanup: AsyncExitStack) -> None:
        self.path = path
        self._browsers = asyncio.Semaphore(_MOST_BROWSERS)
        self._db = db
        self._cleanup = cleanup
        self._turn = asyncio.Lock()
        self.after_commit: list[Callable[[], None]] = []

    @classmethod
    async def open(cls, path: Path, *, read_only: bool = False, beside: bool = False) -> "Store":
        """Make, claim and migrate the file. `read_only` does none of these.

        Nor does `beside`, which is for leaving an order while the bot runs.
        """
        _check(path)
        try:
            async with AsyncExitStack() as cleanup:
                if not (read_only or beside):
                    cleanup.callback(claim(path).close)
                    finish_restore(path)
                    _refuse_if_displaced(path)
                await cleanup.enter_async_context(db := Db(path, read_only=read_only))
                version = await _version(db, path)
                if not read_only:
                    await (db.executescript(_PRAGMAS) if beside else _migrate(db, path, version))
                    await rows(db, "PRAGMA busy_timeout = 0")  # See `_begin`.
                return cls(path, db, cleanup.pop_all())
        except (OSError, sqlite3.Error) as error:
            raise StoreError(
                f"The database {path} cannot be used: {error}. Set TABLEBEE_DATABASE to a "
                "Tablebee database, or to a new file in a folder that the bot may write to."
            ) from error

    async def close(self) -> None:
        async with self._turn:
            await self._cleanup.aclose()

    async def __aenter__(self) -> "Store":
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self.close()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Db]:
        async with self._turn:
            try:
                yield self._db
            except sqlite3.OperationalError as error:
                raise StoreError(str(error)) from error

    @asynccontextmanager
    async def browsing(self) -> AsyncIterator[Db]:
        """For reads that grow with history. They run in a thread, and hold up nobody."""
        try:
            async with self._browsers, (db := Db(self.path, read_only=True)):
                lookup(db, "BEGIN")  # All of the block's queries then see one moment.
                yield db
        except sqlite3.OperationalError as error:
            raise StoreError(str(error)) from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Db]:
        """All of the block's writes or none. Never wait for Discord inside it."""
        async with self.reading() as db:
            try:
                await _begin(db)
                changes = db.total_changes
                yield db
                if db.total_changes == changes:
                    lookup(db, "COMMIT")
                    return
                await db.commit()
            except BaseException:
                await db.rollback()
                raise
        for listener in self.after_commit:
            listener()


async def _begin(db: Db) -> None:
    """Wait a little for another program's lock, without holding the event loop."""
    gives_up_at = time.monotonic() + _LOCK_TIMEOUT
    while True:
        try:
            lookup(db, "BEGIN IMMEDIATE")
            return
        except sqlite3.OperationalError as error:
            if (
                error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY
                or time.monotonic() > gives_up_at
            ):
                raise
        await asyncio.sleep(0.02)


def _check(path: Path) -> None:
    if sqlite3.sqlite_version_info < (3, 37):
        raise StoreError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Tablebee needs 3.37 or later. "
            "Use a newer Python, such as python.org's, or the Docker image."
        )
    if os.path.isdir(path):  # noqa: PTH112 (Path's would raise where it may not look.)
        raise StoreError(
            f"The database {path} is a folder. Docker makes one when it mounts a file that is "
            "missing: mount the folder around it instead, and set TABLEBEE_DATABASE to a file "
            "there."
        )


def _read_only(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


def claim(path: Path) -> sqlite3.Connection:
    """Lock a file beside the database. SQLite's locks work everywhere and die with the process."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = sqlite3.connect(path.with_name(f"{path.name}.lock"), timeout=0)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise InUse(
            f"Another Tablebee is already running on the database {path}. Stop it first."
        ) from None
    return lock


def finish_restore(database: Path) -> None:
    """Put a restored copy in its place, if one waits. Whoever calls it holds the claim."""
    database = database.resolve()
    for ready in sorted(database.parent.glob(f"{escape(database.name)}.*.restoring")):
        # The write-ahead log goes with its database. Left behind, it would wreck the backup.
        for suffix in ("-wal", "-shm", ""):
            if (old := Path(f"{database}{suffix}")).exists():
                old.rename(f"{ready.with_suffix('.replaced')}{suffix}")
        ready.rename(database)


def _refuse_if_displaced(path: Path) -> None:
    if not path.exists() and (aside := [*path.parent.glob(f"{escape(path.name)}.*.replaced")]):
        raise StoreError(
            f"There is no database at {path}, but a restore has left {max(aside)}. "
            "Run `tablebee restore` again, or move that file away to start with no games."
        )


async def _version(db: Db, path: Path) -> int:
    version: int = (await rows(db, "PRAGMA user_version"))[0][0]
    if version > len(migrations()):
        raise StoreError(
            f"The database {path} is from a newer version of Tablebee. "
            "Upgrade Tablebee, or restore a backup made by this version."
        )
    if version == 0 and await rows(db, "SELECT 1 FROM sqlite_schema"):
        raise sqlite3.DatabaseError("it holds another program's data")
    return version


async def _migrate(db: Db, path: Path, version: int) -> None:
    pending = migrations()[version:]
    if version and pending:
        await asyncio.to_thread(backup, path, path.with_name(f"{path.name}.v{version}.backup"))
    await db.executescript(_PRAGMAS)
    # Setting the version even when nothing is pending finds a read-only file now, not at a move.
    await db.executescript(
        f"BEGIN; {''.join(pending)} PRAGMA user_version = {version + len(pending)}; COMMIT;"
    )
