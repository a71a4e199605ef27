"""`tablebee status`: how things stand, read from the database while the bot runs."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from bot.host import health
from bot.host.daily_backup import LAST_BACKUP, SKIPPED
from bot.host.open_database import visit_store
from bot.problem import Problem
from bot.records.pace import DAY
from bot.store import club, operating, upkeep
from bot.store.database import Db


class Stuck(msgspec.Struct):
    table: int
    why: str


class Report(msgspec.Struct):
    running: bool
    servers: int
    open_tables: int
    open_events: int
    moves_in_last_day: int
    seconds_late: int
    stuck_tables: list[Stuck]
    last_backup: str | None
    backup_problem: str | None
    database_bytes: int
    blocked: dict[str, str]


async def read_status(database: Path) -> Report:
    now = int(time.time())
    async with visit_store(database, read_only=True) as store, store.reading() as db:
        backup_at = await upkeep.note(db, LAST_BACKUP)
        return Report(
            running=_is_running(database),
            servers=int(await upkeep.note(db, "servers") or 0),
            **await operating.counts(db, now - DAY),
            seconds_late=max(0, now - (await operating.oldest_due(db) or now)),
            stuck_tables=await _stuck(db, now),
            last_backup=backup_at and datetime.fromtimestamp(int(backup_at), UTC).isoformat(),
            backup_problem=await upkeep.note(db, SKIPPED) or None,
            database_bytes=_size(database),
            blocked={str(id_): kind for id_, kind in (await operating.blocks(db)).items()},
        )


def as_lines(status: Report) -> Iterator[str]:
    facts = {
        "Bot": "running" if status.running else "not running, or not well: see `tablebee health`",
        "Servers": f"{status.servers:,}",
        "Open tables": f"{status.open_tables:,}",
        "Open events": f"{status.open_events:,}",
        "Moves in 24 hours": f"{status.moves_in_last_day:,}",
        "Due work": f"{status.seconds_late:,} s late" if status.seconds_late else "on time",
        "Last backup": status.last_backup or "none yet",
        "Backup skipped": status.backup_problem,
        "Database": f"{status.database_bytes / 1e6:,.1f} MB",
        "Blocked": ", ".join(f"{kind} {id_}" for id_, kind in status.blocked.items()),
        "Stuck tables": str(len(status.stuck_tables) or "none"),
    }
    yield from (f"{name:<19}{value}" for name, value in facts.items() if value)
    yield from (f"  Table {stuck.table}: {stuck.why}" for stuck in status.stuck_tables)


async def _stuck(db: Db, now: int) -> list[Stuck]:
    ids = await operating.troubled(db)
    why = dict.fromkeys(ids, "Its record cannot be read. Run `tablebee doctor`.")
    for table in await club.tables(db, ids):
        tries = f"Discord has not taken its board in {table.messages.failures} tries."
        why[table.id] = (
            f"Its channel is closed to the bot: {cause}."
            if (cause := table.messages.trouble)
            else tries
        )
    for table_id, kind in (await operating.faults(db, now)).items():
        why[table_id] = f"It has a fault ({kind}), and is tried every hour. See the log."
    return [Stuck(*pair) for pair in sorted(why.items())]


def _is_running(database: Path) -> bool:
    try:
        health.check(database)
    except Problem:
        return False
    return True


def _size(database: Path) -> int:
    return sum(f.stat().st_size for f in (database, Path(f"{database}-wal")) if f.exists())
