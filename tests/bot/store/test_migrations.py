import json
import sqlite3
from contextlib import closing

from bot.store import database


def test_only_numbered_scripts_count_and_in_order(tmp_path, monkeypatch):
    folder = tmp_path / "migrations"
    folder.mkdir()
    for name in ("002_b.sql", "001_a.sql", "001_a.sql~", "._001_a.sql", ".DS_Store"):
        (folder / name).write_text(name)
    monkeypatch.setattr(database, "files", lambda package: tmp_path)
    assert database.migrations() == ["001_a.sql", "002_b.sql"]


def test_how_a_seat_was_lost_is_worked_out_for_format_1():
    leavers = [
        {"seat": 0},
        {"seat": 1, "voted_out": True},
        {"seat": 2, "barred": True},
        {"seat": 2, "barred": True},
        {"seat": 3, "barred": True, "how": "removed"},
    ]
    record = {"players": [{}, {}, {"conceded": True}, {}], "leavers": leavers}
    first, *later = database.migrations()
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(first)
        db.execute(
            "INSERT INTO tables (game, channel_id, place_id, is_open, record)"
            " VALUES ('honk', 1, 1, 1, ?)",
            (json.dumps(record),),
        )
        db.executescript("".join(later))
        [(migrated,)] = db.execute("SELECT record FROM tables")
    hows = [leaver["how"] for leaver in json.loads(migrated)["leavers"]]
    assert hows == ["left", "replaced", "freed", "resigned", "removed"]
