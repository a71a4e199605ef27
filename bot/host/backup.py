"""`tablebee backup` and `tablebee restore`. Neither ever writes over anything."""

import asyncio
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bot.events.service import hear_of_table
from bot.host import orders
from bot.host.copies import UNFINISHED_NAME, UNFINISHED_PREFIX
from bot.host.open_database import require_database
from bot.problem import Problem
from bot.store import Store, StoreError, backup, operating, upkeep
from bot.store.database import claim, finish_restore
from bot.store.ledger import Ledger
from bot.store.operating import Order
from bot.tables.service import Tables


class Restored(NamedTuple):
    replaced: Path | None
    """Where the old database now is."""
    predates_ledger: bool
    """The ledger cannot know of all that was deleted or blocked since the backup."""


def back_up(database: Path, typed: str | None) -> Path:
    """Copy the database to a new file, or into a folder under a dated name."""
    require_database(database)
    target = Path(typed or database.parent)
    with _or_else("No backup was made"):
        if target.is_dir() or (typed or "").endswith(("/", os.sep)):
            target /= f"{database.name}.{_stamp(time.time())}.backup"
        if target.exists():
            raise Problem(f"{target} exists already. Name a new file, or a folder.")
    checked_copy(database, target)
    return target.absolute()


def checked_copy(database: Path, target: Path) -> None:
    with _or_else("No backup was made"), _unfinished(beside=target) as copy:
        backup(database, copy)
        with closing(sqlite3.connect(copy)) as db:
            [verdict] = db.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise StoreError(f"{database} is damaged ({verdict}). Run `tablebee doctor`.")
        copy.rename(target)


def restore(database: Path, source: Path, *, anyway: bool = False) -> Restored:
    """Put a backup in the database's place, with every later deletion and block carried out.

    A backup that would undo some, since their entries have expired, is only restored `anyway`.
    """
    if not source.is_file() or not source.stat().st_size:
        raise Problem(f"There is no backup at {source.absolute()}.")
    database = database.resolve()
    with (
        _or_else("Nothing was restored"),
        closing(claim(database)),
        _unfinished(beside=database) as copy,
    ):
        # As plain files, since SQLite cannot open a database in WAL mode in a read-only folder.
        shutil.copyfile(source, copy)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{source.resolve()}-wal", f"{copy}-wal")
        finish_restore(database)
        predates_ledger = asyncio.run(_make_ready(database, copy, source, anyway))
        names = (Path(f"{database}.{_stamp(at)}.replaced") for at in count(time.time()))
        aside = next(name for name in names if not name.exists())
        copy.rename(aside.with_suffix(".restoring"))  # From here on, any start finishes it.
        finish_restore(database)
    return Restored(aside if aside.exists() else None, predates_ledger)


async def _make_ready(database: Path, copy: Path, source: Path, anyway: bool) -> bool:
    """Returns whether the backup predates the ledger."""
    ledger = Ledger(database)
    # The database may be one of 0.2's, whose blocks are in no ledger yet. It may also be damaged.
    with suppress(StoreError, sqlite3.Error):
        async with await Store.open(database, read_only=True) as replaced:
            await ledger.adopt(replaced)
    try:
        store = await Store.open(copy)
    except StoreError as error:
        raise StoreError(str(error).replace(str(copy), str(source))) from None
    async with store:
        async with store.transaction() as db:
            if await upkeep.damage(db):
                raise StoreError(f"{source} is damaged. Try an earlier backup.")
            if (expired := await ledger.expired_since(db)) and not anyway:
                raise StoreError(
                    f"{source} is too old. It would undo deletions or unblocks ({expired}) of "
                    "which the bot no longer knows whose they were. Choose a newer backup, or "
                    "add --anyway to bring that data back."
                )
            predates_ledger = not await ledger.began_before(db)
            if not predates_ledger:  # A server that has been left since may want the bot again.
                await operating.strike_orders(db, Order.LEAVE, await ledger.subjects(Order.LEAVE))
            # Discord may have been given other commands since the backup was made.
            await upkeep.save_note(db, "commands", "")
            await ledger.move_ids(db)
        tables = Tables(store, time.time, [hear_of_table])
        await tables.clocks.heartbeat()  # Nobody's time has run since the backup.
        await orders.catch_up(tables, ledger)
    return predates_ledger


@contextmanager
def _unfinished(beside: Path) -> Iterator[Path]:
    """Where to make a copy that is then renamed, so that half a file never passes for a whole."""
    beside.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=beside.parent, prefix=UNFINISHED_PREFIX) as folder:
        yield Path(folder) / UNFINISHED_NAME


@contextmanager
def _or_else(outcome: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, StoreError) as error:
        raise Problem(f"{outcome}: {error}") from None


def _stamp(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y%m%d-%H%M%S}"
