"""Orders, status, corrected data files, and what suits a machine."""

import sqlite3
from contextlib import closing

import pytest

from bot.cli.status import read_status
from bot.delivery.presenter import Unreachable
from bot.host.data_files import unused_files, use_data_files
from bot.host.orders import Orders
from bot.people import privacy
from bot.records.pace import HOUR
from bot.settings import BadSettings
from bot.store import Store, StoreError, operating
from bot.store.operating import Order
from bot.work import machine
from rules import components
from tests.room import ADA, BEN, NAMES


async def test_status_names_a_stuck_table_and_why(room, tmp_path):
    room.wall.fault = Unreachable("locked")
    await room.game([ADA, BEN])
    [stuck] = (await read_status(tmp_path / "tablebee.db")).stuck_tables
    assert (stuck.table, stuck.why) == (1, "Its channel is closed to the bot: locked.")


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
    await room.keep_at(chore, 2 * HOUR)
    assert not [f for f in tmp_path.glob("tablebee.db*") if NAMES[ADA].encode() in f.read_bytes()]


def test_a_corrected_data_file_is_found_by_its_games_name(tmp_path, monkeypatch):
    monkeypatch.setattr(components, "_corrected", {})
    for name in ("HONK.toml", "honk.toml~", ".honk.toml.swp", "notes.txt"):
        (tmp_path / name).touch()
    assert use_data_files(tmp_path) == [components.components_file("rules.honk")]
    assert [file.name for file in unused_files(tmp_path)] == ["honk.toml~", "notes.txt"]
    (tmp_path / "honk").mkdir()
    for name in ("honk/components.toml", "honigtöpfchen.toml", "alveola.toml.txt"):
        (tmp_path / name).touch()
        with pytest.raises(BadSettings, match=f"{name} belongs to no game"):
            use_data_files(tmp_path)
        (tmp_path / name).unlink()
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
