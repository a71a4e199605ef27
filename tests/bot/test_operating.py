"""Daily backups, an interrupted restore, corrected data files, and what suits a machine."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot import machine
from bot.backup import back_up, restore
from bot.daily_backup import DailyBackup
from bot.data_files import use_data_files
from bot.orders import Order, Orders
from bot.records.pace import DAY, HOUR
from bot.settings import BadSettings, Settings
from bot.status import read_status
from bot.store import Store, StoreError, operating
from bot.tables import privacy
from bot.tables.presenter import Unreachable
from rules import components
from tests.room import ADA, BEN, NAMES, open_room


async def work(room, chore, seconds):
    for _ in range(seconds // HOUR):
        async with room.store.reading() as db:
            due_at = await chore.due_at(db)
        if due_at is not None and due_at <= room.now:
            await chore.do()
        room.now += HOUR


async def test_a_backup_a_day_is_made_and_so_many_are_kept(room, tmp_path):
    await room.game([ADA, BEN])
    chore = DailyBackup(room.tables, Settings(database=tmp_path / "tablebee.db", backups_kept=2))
    (folder := tmp_path / "backups").mkdir()
    (folder / "mine.db").touch()
    await work(room, chore, 4 * DAY)
    *_, newest = names = sorted(file.name for file in folder.iterdir())
    assert names == ["mine.db", *(f"tablebee.db.202601{day:02}-010000.daily" for day in (7, 8))]
    with closing(sqlite3.connect(folder / newest)) as copy:
        assert copy.execute("SELECT count(*) FROM tables").fetchone() == (1,)


async def test_a_full_disk_skips_the_backup_and_says_so(room, tmp_path, monkeypatch):
    database = tmp_path / "tablebee.db"
    chore = DailyBackup(room.tables, Settings(database=database))
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
        await work(room, chore, 3 * HOUR)
    status = await read_status(database)
    assert (status.last_backup, "5 MB free" in status.backup_problem) == (None, True)
    await work(room, chore, HOUR)
    status = await read_status(database)
    assert (status.last_backup, status.backup_problem) == ("2026-01-05T03:00:00+00:00", None)


async def test_status_names_a_stuck_table_and_why(room, tmp_path):
    room.wall.fault = Unreachable("locked")
    await room.game([ADA, BEN])
    [stuck] = (await read_status(tmp_path / "tablebee.db")).stuck_tables
    assert (stuck.table, "thread is locked" in stuck.why) == (1, True)


@pytest.mark.parametrize("renames", range(4))
def test_a_restore_that_is_killed_at_any_step_leaves_one_whole_database(
    tmp_path, monkeypatch, renames
):
    async def tables(add=0):
        async with open_room(database) as room:
            for _ in range(add):
                await room.lobby([ADA])
            return len(await room.rows("SELECT 1 FROM tables"))

    def rename(path, target):
        if not left:
            raise KeyboardInterrupt
        left.pop()
        return real(path, target)

    database, left, real = tmp_path / "tablebee.db", [1] * renames, Path.rename
    asyncio.run(tables(add=1))
    copy = back_up(database, None)
    asyncio.run(tables(add=1))
    Path(f"{database}-wal").touch()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(Path, "rename", rename)
        restore(database, copy)
    assert asyncio.run(tables()) == (1 if renames else 2)


async def test_no_empty_database_is_made_beside_one_that_a_restore_moved_away(tmp_path):
    (tmp_path / "games.db.20260101-120000.replaced").touch()
    with pytest.raises(StoreError, match="a restore has left"):
        await Store.open(tmp_path / "games.db")


async def test_a_folder_and_an_old_sqlite_are_named_as_the_cause(tmp_path, monkeypatch):
    with pytest.raises(StoreError, match="is a folder"):
        await Store.open(tmp_path)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(StoreError, match=r"needs 3\.37"):
        await Store.open(tmp_path / "games.db")


async def test_deletion_waits_for_no_reader_and_clears_the_log_once_it_has_gone(room, tmp_path):
    await room.begin([ADA, BEN])
    log, chore = tmp_path / "tablebee.db-wal", privacy.JournalEmptying(room.tables)
    with closing(sqlite3.connect(tmp_path / "tablebee.db")) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM tables").fetchall()
        assert await room.rows("PRAGMA busy_timeout") == [(0,)]
        await privacy.forget(room.tables, ADA)
        assert NAMES[ADA].encode() in log.read_bytes()
    await work(room, chore, 2 * HOUR)
    assert not [f for f in tmp_path.glob("tablebee.db*") if NAMES[ADA].encode() in f.read_bytes()]


def test_a_corrected_data_file_is_found_by_its_games_name(tmp_path, monkeypatch):
    monkeypatch.setattr(components, "_corrected", {})
    for name in ("HONK.toml", "honk.toml~", ".honk.toml.swp", "notes.txt"):
        (tmp_path / name).touch()
    assert use_data_files(tmp_path) == [components.components_file("rules.honk")]
    for name in ("components.toml", "alveola.toml.txt"):
        (tmp_path / name).touch()
        with pytest.raises(BadSettings, match=f"{name} belongs to no game"):
            use_data_files(tmp_path)
    with pytest.raises(BadSettings, match="cannot be read"):
        use_data_files(tmp_path / "missing")


@pytest.mark.parametrize(
    ("cores", "cpu", "memory", "workers"),
    [
        (2, "max 100000", "max", 1),
        (16, "max 1", "max", 4),
        (16, "3 1", "max", 2),
        (8, "", "650000000", 2),
    ],
)
def test_workers_suit_the_cores_and_the_memory(tmp_path, monkeypatch, cores, cpu, memory, workers):
    monkeypatch.setattr(machine.os, "sched_getaffinity", lambda _: range(cores), raising=False)
    monkeypatch.setattr(machine.os, "sysconf", lambda _: 1_000_000, raising=False)
    (tmp_path / "cpu.max").write_text(cpu)
    (tmp_path / "memory.max").write_text(memory)
    assert machine.suited_workers(tmp_path) == workers


async def test_an_order_that_fails_waits_and_lets_the_next_be_done(room, caplog):
    async def leave(guild_id):
        raise OSError

    blocked = set()
    async with room.store.transaction() as db:
        await operating.add_order(db, Order.LEAVE, 7)
        await operating.add_order(db, Order.BLOCK_PERSON, ADA)
    await (chore := Orders(room.tables, blocked, leave)).do()
    async with room.store.reading() as db:
        assert (blocked, await chore.due_at(db)) == ({ADA}, room.now + 300)
    caplog.clear()
