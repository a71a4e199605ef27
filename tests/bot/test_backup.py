import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.backup import back_up, restore
from bot.problem import Problem
from bot.store import Store
from bot.store.database import claim


@pytest.fixture
def database(tmp_path):
    async def make(path):
        await (await Store.open(path)).close()

    path = tmp_path / "my games?.db"
    asyncio.run(make(path))
    run(path, "INSERT INTO notes VALUES ('day', 'Monday'), ('commands', 'synced')")
    return path


def run(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def notes(path):
    return dict(run(path, "SELECT * FROM notes"))


@pytest.mark.parametrize("typed", [None, "{}", "{}/new/", "{}/new/monday.db"])
def test_a_backup_goes_to_a_file_or_into_a_folder(database, typed):
    typed = typed and typed.format(database.parent)
    copy = back_up(database, typed)
    assert Path(typed or database.parent) in (copy, copy.parent)
    assert notes(copy)["day"] == "Monday"


def test_a_backup_replaces_nothing(database):
    with pytest.raises(Problem, match="exists already"):
        back_up(database, str(database))
    assert notes(database)["day"] == "Monday"


def test_a_failed_backup_leaves_nothing(tmp_path):
    with pytest.raises(Problem, match="no database at"):
        back_up(tmp_path / "games.db", None)
    (tmp_path / "games.db").write_text("not a database" * 100)
    with pytest.raises(Problem, match="No backup was made"):
        back_up(tmp_path / "games.db", None)
    assert [path.name for path in tmp_path.iterdir()] == ["games.db"]


def test_a_restore_after_a_crash_keeps_the_old_moves_apart(database, tmp_path):
    copy, crashed = back_up(database, None), tmp_path / "crashed.db"
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.execute("UPDATE notes SET value = 'Tuesday' WHERE name = 'day'")
        for suffix in ("", "-wal"):
            shutil.copy(f"{database}{suffix}", f"{crashed}{suffix}")
    aside = restore(crashed, copy)
    assert notes(crashed) == {"day": "Monday", "commands": ""}
    assert notes(aside)["day"] == "Tuesday"


def test_a_restore_needs_no_database_to_replace(database, tmp_path):
    assert restore(tmp_path / "new" / "games.db", database) is None
    assert notes(tmp_path / "new" / "games.db")["day"] == "Monday"


def test_a_running_bot_is_not_restored_over(database):
    copy = back_up(database, None)
    with closing(claim(database)), pytest.raises(Problem, match="already running"):
        restore(database, copy)


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (Path.unlink, "no backup at"),
        (lambda path: path.write_bytes(b""), "no backup at"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "malformed"),
        (lambda path: run(path, "PRAGMA user_version = 9999"), "newer version"),
        (lambda path: run(path, "PRAGMA user_version = 0"), "another program"),
        (lambda path: run(path, "INSERT INTO snapshots VALUES (7, '')"), "damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(database, spoil, says):
    copy = back_up(database, None)
    spoil(copy)
    with pytest.raises(Problem, match=says):
        restore(database, copy)
    assert notes(database) == {"day": "Monday", "commands": "synced"}


def test_the_id_of_a_table_that_a_restore_loses_is_not_given_out_again(database):
    add_table = (
        "INSERT INTO tables (game, channel_id, place_id, is_open, record)"
        " VALUES ('honk', 1, 1, 1, '') RETURNING id"
    )
    copy = back_up(database, None)
    [(lost,)] = run(database, add_table)
    restore(database, copy)
    [(new,)] = run(database, add_table)
    assert new > lost
