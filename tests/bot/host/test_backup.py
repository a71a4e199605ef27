import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.host.backup import back_up, restore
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
    return dict(run(path, "SELECT * FROM notes WHERE name IN ('day', 'commands')"))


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
    aside = restore(crashed, copy).replaced
    assert notes(crashed) == {"day": "Monday", "commands": ""}
    assert notes(aside)["day"] == "Tuesday"


def test_the_database_that_a_crash_left_is_restored_with_its_log(database, tmp_path):
    crashed = tmp_path / "crashed.db"
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.execute("UPDATE notes SET value = 'Tuesday' WHERE name = 'day'")
        for suffix in ("", "-wal"):
            shutil.copy(f"{database}{suffix}", f"{crashed}{suffix}")
    restore(tmp_path / "new.db", crashed)
    assert notes(tmp_path / "new.db")["day"] == "Tuesday"


def test_a_backup_is_one_file_even_when_it_is_opened(database):
    assert run(back_up(database, None), "PRAGMA journal_mode") == [("delete",)]


def test_a_restore_needs_no_database_to_replace(database, tmp_path):
    assert restore(tmp_path / "new" / "games.db", database).replaced is None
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
