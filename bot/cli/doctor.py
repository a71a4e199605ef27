"""`tablebee doctor`: checks all that can be checked without Discord, and changes nothing."""

import os
import sqlite3
import time
from collections import deque
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import TypeAlias

from tqdm import tqdm

from bot.host.data_files import unused_files, use_data_files
from bot.host.open_database import check_data_file
from bot.records.pace import DAY
from bot.settings import CONTACT, TOKEN, BadSettings, Settings, load_settings
from bot.store import Store, StoreError, upkeep
from bot.store import tables as stored
from bot.store.database import Db, migrations, rows
from bot.store.ledger import Ledger
from bot.tables.service import NoSuchTable, Tables
from bot.tables.undo import replay
from bot.time import clocks
from locales import check_catalogues
from locales.reading import BadCatalogue
from rules.components import BadComponents
from rules.games import KEYS


class Mark(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAULT = "FAULT"


Finding: TypeAlias = tuple[Mark, str]


async def examine() -> bool:
    """Print each finding, and return whether none is a fault."""
    faults = 0
    async for mark, text in _findings():
        tqdm.write(f"{mark:<6}{text}")
        faults += mark is Mark.FAULT
    print(f"\nFaults: {faults}." if faults else "\nAll is well.")
    return not faults


async def _findings() -> AsyncIterator[Finding]:
    try:
        settings = load_settings()
        for file in use_data_files(settings.data_files):
            yield Mark.NOTE, f"{file} is used in place of Tablebee's own."
        for file in unused_files(settings.data_files):
            yield Mark.NOTE, f"{file} is not used: a data file is named after its game."
        for finding in (*_data_files(), _catalogues()):
            yield finding
        path = settings.database.absolute()
        for finding in (*_settings(settings), *_file(path), *_backups(settings)):
            yield finding
        async for finding in _ledger(Ledger(path)):
            yield finding
        if path.exists():
            async for finding in _database(path):
                yield finding
    except (BadSettings, StoreError) as error:
        yield Mark.FAULT, str(error)
    except (OSError, sqlite3.Error) as error:
        yield Mark.FAULT, f"The database cannot be read: {error}. Restore a backup."


def _data_files() -> Iterator[Finding]:
    for key in KEYS:
        try:
            check_data_file(key)
            yield Mark.OK, f"The data file of {key} is sound."
        except BadComponents as error:
            yield Mark.FAULT, str(error)


def _catalogues() -> Finding:
    try:
        check_catalogues()
    except BadCatalogue as error:
        return Mark.FAULT, str(error)
    return Mark.OK, "The catalogues are sound."


def _settings(settings: Settings) -> Iterator[Finding]:
    if not settings.token:
        yield Mark.FAULT, f"{TOKEN} is not set. `tablebee run` says how to get one."
    elif settings.token.count(".") != 2:
        yield Mark.NOTE, f"{TOKEN} lacks a bot token's two dots. Is it the client secret?"
    else:
        yield Mark.OK, f"{TOKEN} is set. Only `tablebee run` can tell whether Discord takes it."
    if not settings.contact:
        yield Mark.NOTE, f"{CONTACT} is not set, so players do not know where to report a problem."


def _file(path: Path) -> Iterator[Finding]:
    if folder := _obstacle(path.parent):
        yield Mark.FAULT, f"{folder} is not a folder that the bot may write to."
    elif not path.exists():
        yield Mark.NOTE, f"There is no database at {path} yet. The first start makes it."
    elif not os.access(path, os.W_OK):
        yield Mark.FAULT, f"The bot may not write to {path}."


def _backups(settings: Settings) -> Iterator[Finding]:
    if not settings.backups_kept:
        return
    wanted = settings.daily_folder.absolute()
    if folder := _obstacle(wanted):
        yield Mark.FAULT, f"No daily backup can be made: the bot may not write into {folder}."
    else:
        yield Mark.OK, f"Daily backups can be written to {wanted}."


def _obstacle(folder: Path) -> Path | None:
    """What keeps the bot from making this folder if need be, and from using it."""
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    is_usable = os.access(nearest, os.R_OK | os.W_OK | os.X_OK) and nearest.is_dir()
    return None if is_usable else nearest


async def _ledger(ledger: Ledger) -> AsyncIterator[Finding]:
    if ledger.path.exists():
        try:
            await ledger.check()
        except StoreError as error:
            yield Mark.FAULT, f"{error}. If it is damaged, move it away, and a new one is begun."
        else:
            yield Mark.OK, f"The ledger {ledger.path} is sound."


async def _database(path: Path) -> AsyncIterator[Finding]:
    store = await Store.open(path, read_only=True)
    try:
        async with store.reading() as db:
            damage = await upkeep.damage(db)
            for fault in damage:
                yield Mark.FAULT, f"{path} is damaged: {fault}. Restore a backup."
            if not damage:
                yield Mark.OK, f"The database {path} is sound."
            async for finding in _clock(db):
                yield finding
            if (await rows(db, "PRAGMA user_version"))[0][0] < len(migrations()):
                yield Mark.NOTE, "The next start upgrades it. Its games can be checked after that."
                return
            async for finding in _games(Tables(store, time.time), db):
                yield finding
    finally:
        await store.close()


async def _clock(db: Db) -> AsyncIterator[Finding]:
    now = int(time.time())
    if ahead := await clocks.stored_ahead(db, now):
        yield (
            Mark.FAULT,
            f"The database holds a time {timedelta(seconds=ahead)} ahead of this machine's clock. "
            "Check the clock. Once it is right, the bot mends every deadline by itself.",
        )
    elif note := await upkeep.note(db, clocks.SET_BACK):
        at, seconds = map(int, note.split())
        if now - at < 30 * DAY:
            yield (
                Mark.NOTE,
                f"On {datetime.fromtimestamp(at, UTC):%Y-%m-%d} the clock went back by "
                f"{timedelta(seconds=seconds)}. Every deadline was worked out anew.",
            )


async def _games(tables: Tables, db: Db) -> AsyncIterator[Finding]:
    sound = 0
    ids = [table_id for (table_id,) in await rows(db, "SELECT id FROM tables ORDER BY id")]
    with tqdm(ids, unit=" tables", delay=1, leave=False, disable=None) as progress:
        for table_id in progress:
            # One transaction each: the bot may be making moves meanwhile.
            await db.execute("BEGIN")
            finding = await _table(tables, db, table_id)
            await db.rollback()
            if finding:
                yield finding
            else:
                sound += 1
    yield Mark.OK, f"Tables whose moves replay to the stored position: {sound} of {len(ids)}."


async def _table(tables: Tables, db: Db, table_id: int) -> Finding | None:
    older_rules = False
    try:
        loaded = await tables.load(db, table_id)
        if not loaded.table.entries:
            return None
        if loaded.state is None:
            return Mark.FAULT, f"Table {table_id} is damaged: its position is missing."
        version, _ = await stored.opening(db, table_id)
        older_rules = version < loaded.game.version
        history = await tables.history(db, loaded)
        last = deque(replay(loaded, history), maxlen=1)
        if list(last) == [loaded.state] and len(history.entries) == loaded.table.entries:
            return None
        cause = "its moves do not lead to its position"
    except NoSuchTable:
        return None
    except Exception as error:  # Damage can make the rules raise anything.
        cause = str(error) or repr(error)
    if older_rules:
        return Mark.NOTE, f"Table {table_id} began under older rules, and replays differently now."
    return Mark.FAULT, f"Table {table_id} is damaged: {cause}"
