"""`tablebee backup` and `tablebee restore`. Neither ever writes over anything."""

import asyncio
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot.lifecycle import require_database
from bot.problem import Problem
from bot.store import Store, StoreError, backup, upkeep
from bot.store.database import claim, finish_restore

_PREFIX = ".tablebee-"
IDS_SKIPPED = 1_000_000
"""Buttons of the tables opened since a backup are still posted, and must not reach new tables."""


def back_up(database: Path, typed: str | None) -> Path:
    """Copy the database to a new file, or into a folder under a dated name."""
    require_database(database)
    target = Path(typed or database.parent)
    with _or_else("No backup was made"):
        if target.is_dir() or (typed or "").endswith(("/", os.sep)):
            target /= f"{database.name}.{_stamp()}.backup"
        if target.exists():
            raise Problem(f"{target} exists already. Name a new file, or a folder.")
    checked_copy(database, target)
    return target.absolute()


def checked_copy(database: Path, target: Path, prefix: str = _PREFIX) -> None:
    """`prefix` begins the name of the folder in which it is made."""
    with _or_else("No backup was made"), _copied(database, target, prefix) as copy:
        with closing(sqlite3.connect(copy)) as db:
            [verdict] = db.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise StoreError(f"{database} is damaged ({verdict}). Run `tablebee doctor`.")
        copy.rename(target)


def restore(database: Path, source: Path) -> Path | None:
    """Put a backup in the database's place, and return where the old database now is."""
    if not source.is_file() or not source.stat().st_size:
        raise Problem(f"There is no backup at {source.absolute()}.")
    database = database.resolve()
    with (
        _or_else("Nothing was restored"),
        closing(claim(database)),
        _copied(source, beside=database) as copy,
    ):
        asyncio.run(_make_ready(copy, source))
        finish_restore(database)
        aside = Path(f"{database}.{_stamp()}.replaced")
        if aside.exists():
            raise Problem(f"Nothing was restored: {aside} is in the way.")
        copy.rename(aside.with_suffix(".restoring"))  # From here on, any start finishes it.
        finish_restore(database)
    return aside if aside.exists() else None


async def _make_ready(copy: Path, source: Path) -> None:
    try:
        store = await Store.open(copy)
    except StoreError as error:
        raise StoreError(str(error).replace(str(copy), str(source))) from None
    try:
        async with store.transaction() as db:
            if await upkeep.damage(db):
                raise StoreError(f"{source} is damaged. Try an earlier backup.")
            # Discord may have been given other commands since the backup was made.
            await upkeep.save_note(db, "commands", "")
            await upkeep.skip_table_ids(db, IDS_SKIPPED)
    finally:
        await store.close()


@contextmanager
def _copied(source: Path, beside: Path, prefix: str = _PREFIX) -> Iterator[Path]:
    """A copy to be renamed into place, so that half a file never passes for a whole one."""
    beside.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=beside.parent, prefix=prefix) as folder:
        copy = Path(folder) / "copy.db"
        backup(source, copy)
        yield copy


@contextmanager
def _or_else(outcome: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, StoreError) as error:
        raise Problem(f"{outcome}: {error}") from None


def _stamp() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}"
