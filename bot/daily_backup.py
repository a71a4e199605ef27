"""The backups that the bot makes by itself. One that fails never harms play."""

import asyncio
import logging
import shutil
from datetime import UTC, datetime
from glob import escape
from pathlib import Path

from bot.backup import checked_copy
from bot.problem import Problem
from bot.records.pace import DAY, HOUR
from bot.settings import Settings
from bot.store import upkeep
from bot.store.database import Db
from bot.tables.service import Tables

_log = logging.getLogger(__name__)

LAST_BACKUP, SKIPPED = "last backup at", "backup skipped"
"""Names of notes: a time, and the reason if the latest try failed."""
_NEXT = "next backup at"
_SPARE = 100_000_000
"""Bytes that a backup leaves free, for the games."""


class DailyBackup:
    """A chore. The first comes an hour after the first start, and a failed one an hour later."""

    def __init__(self, tables: Tables, settings: Settings) -> None:
        self._tables, self._database = tables, settings.database
        self._folder = settings.backup_folder or settings.database.parent / "backups"
        self._kept = settings.backups_kept

    async def due_at(self, db: Db) -> int | None:
        due_at = int(await upkeep.note(db, _NEXT) or 0)
        return due_at if due_at <= self._tables.clocks.now() + DAY else 0  # The clock was ahead.

    async def do(self) -> None:
        store, now = self._tables.store, self._tables.clocks.now()
        async with store.transaction() as db:
            is_first = await upkeep.note(db, _NEXT) is None
            await upkeep.save_note(db, _NEXT, str(now + HOUR))
        if is_first:
            return
        try:
            made = await asyncio.to_thread(self._make, now)
        except (Problem, OSError) as problem:
            _log.warning("Today's backup is skipped, and will be tried in an hour. %s", problem)
            notes = {SKIPPED: str(problem)}
        else:
            _log.info("Backed up to %s", made)
            notes = {SKIPPED: "", LAST_BACKUP: str(now), _NEXT: str(now + DAY)}
        async with store.transaction() as db:
            for name, value in notes.items():
                await upkeep.save_note(db, name, value)

    def _make(self, now: int) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        name = self._database.name
        for unfinished in self._folder.glob(f".{escape(name)}.daily-*"):  # Left by a kill.
            shutil.rmtree(unfinished)
        free, needed = shutil.disk_usage(self._folder).free, self._database.stat().st_size + _SPARE
        if free < needed:
            raise Problem(
                f"The disk of {self._folder} has {free / 1e6:,.0f} MB free, "
                f"and a backup needs {needed / 1e6:,.0f} MB."
            )
        target = self._folder / f"{name}.{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}.daily"
        checked_copy(self._database, target, f".{name}.daily-")
        older = sorted(self._folder.glob(f"{escape(name)}.*-*.daily"), reverse=True)
        # Those that a wrong clock dated in the future go first, or they would stay for ever.
        older.sort(key=lambda file: file > target)
        for file in older[self._kept :]:
            file.unlink()
        return target.absolute()
