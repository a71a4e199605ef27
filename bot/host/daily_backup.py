"""The backups that the bot makes, and deletes, by itself. One that fails never harms play."""

import asyncio
import logging
import shutil
from datetime import UTC, datetime
from pathlib import Path

from bot.host import copies
from bot.host.backup import checked_copy
from bot.problem import Problem
from bot.records.pace import DAY, HOUR
from bot.settings import Settings
from bot.store import StoreError, upkeep
from bot.store.database import Db
from bot.store.ledger import Ledger
from bot.tables.service import Tables

_log = logging.getLogger(__name__)

LAST_BACKUP, SKIPPED = "last backup at", "backup skipped"
"""Names of notes: a time, and the reason if the latest try failed."""
_NEXT = "next backup at"
_SPARE = 100_000_000
"""Bytes that a backup leaves free, for the games."""


class DailyBackup:
    """An hourly chore: old copies expire, and a backup is made if one is due.

    The first comes an hour after the first start, and a failed one an hour later.
    """

    def __init__(self, tables: Tables, settings: Settings, bot_id: int) -> None:
        self._tables, self._settings, self._bot_id = tables, settings, bot_id
        self._due_at = 0

    async def due_at(self, db: Db) -> int | None:
        clock_went_back = self._due_at > self._tables.clocks.now() + HOUR
        return 0 if clock_went_back else self._due_at

    async def do(self) -> None:
        now = self._tables.clocks.now()
        self._due_at = now + HOUR
        await self._tidy(now)  # First, as it may free the room that the backup needs.
        if self._settings.backups_kept and await self._is_time(now):
            await self._back_up(now)
            await self._tidy(now)

    async def _tidy(self, now: int) -> None:
        try:
            # A deletion that an error cut short is finished before its entry can expire.
            await Ledger(self._settings.database).hand_over(self._tables.store)
            await copies.expire(self._settings, self._bot_id, now)
        except (StoreError, OSError) as error:
            _log.error("Old copies cannot be deleted, and will be tried in an hour: %s", error)

    async def _is_time(self, now: int) -> bool:
        async with self._tables.store.transaction() as db:
            if (note := await upkeep.note(db, _NEXT)) is None:
                await upkeep.save_note(db, _NEXT, str(now + HOUR))
                return False
            # A time more than a day away was stored while the clock was ahead.
            if is_time := not now < int(note) <= now + DAY:
                await upkeep.save_note(db, _NEXT, str(now + HOUR))
        return is_time

    async def _back_up(self, now: int) -> None:
        try:
            made = await asyncio.to_thread(self._make, now)
        except (Problem, OSError) as problem:
            _log.warning("Today's backup is skipped, and will be tried in an hour. %s", problem)
            notes = {SKIPPED: str(problem)}
        else:
            _log.info("Backed up to %s", made)
            notes = {SKIPPED: "", LAST_BACKUP: str(now), _NEXT: str(now + DAY)}
        async with self._tables.store.transaction() as db:
            for name, value in notes.items():
                await upkeep.save_note(db, name, value)

    def _make(self, now: int) -> Path:
        database, folder = self._settings.database, self._settings.daily_folder
        folder.mkdir(parents=True, exist_ok=True)
        free, needed = shutil.disk_usage(folder).free, database.stat().st_size + _SPARE
        if free < needed:
            raise Problem(
                f"The disk of {folder} has {free / 1e6:,.0f} MB free, "
                f"and a backup needs {needed / 1e6:,.0f} MB."
            )
        stamp = f"{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}"
        target = folder / f"{database.name}.{self._bot_id}.{stamp}.daily"
        checked_copy(database, target)
        return target.absolute()
