import sqlite3
import time
from contextlib import closing

import pytest
from msgspec import Raw

from bot import cli
from bot.cli.doctor import examine
from bot.records.log import Mover
from bot.records.pace import Pace
from bot.records.people import User
from bot.records.table import Messages, Table
from bot.settings import NAMES
from bot.store import Store
from bot.tables import lobby, moves
from bot.tables.service import Tables
from rules.components import BadComponents
from rules.games import KEYS, game_for


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    (tmp_path / ".env").write_text("DISCORD_TOKEN=a.secret.token")
    return tmp_path


@pytest.fixture
async def database(folder):
    """A table of each game, a few moves in. The first is table 1."""
    store = await Store.open(folder / "tablebee.db")
    tables = Tables(store, lambda: 0)
    for key in KEYS:
        table = Table(
            game=key,
            options=Raw(b"{}"),
            pace=Pace.DAILY,
            guild_id=1,
            channel_id=1,
            messages=Messages(place_id=1),
            host_id=1,
            idle_since=0,
        )
        async with store.transaction() as db, tables.create_in(db, table) as loaded:
            for id in range(1, max(2, loaded.game.seats_for(loaded.options)[0]) + 1):
                lobby.join(loaded, User(id, f"Player {id}"))
            lobby.start(loaded, 1)
            for _ in range(3):
                seat = loaded.to_act[0]
                move = loaded.game.legal_moves(loaded.view(seat))[0]
                moves.play(loaded, seat, [move], Mover.PERSON)
    await store.close()
    return folder / "tablebee.db"


def run(database, script):
    with closing(sqlite3.connect(database)) as db:
        db.executescript(script)


async def test_sound_games_pass_and_nothing_changes(database, capsys):
    before = database.read_bytes()
    assert await examine()
    report = capsys.readouterr().out
    assert f"{len(KEYS)} of {len(KEYS)}" in report
    assert "a.secret.token" not in report
    assert database.read_bytes() == before


async def test_it_makes_no_database(folder, capsys):
    assert await examine()
    assert "no database at" in capsys.readouterr().out
    assert not (folder / "tablebee.db").exists()


LOSE_A_MOVE = "DELETE FROM log WHERE table_id = 1 AND number = 3;"


@pytest.mark.parametrize(
    "damage",
    [
        LOSE_A_MOVE,
        "UPDATE snapshots SET state = (SELECT state FROM openings LIMIT 1) WHERE table_id = 1",
        "UPDATE log SET moves = '[[\"fly\"]]' WHERE table_id = 1",
        "UPDATE tables SET record = '{' WHERE id = 1",
        "DELETE FROM snapshots WHERE table_id = 1",
        "DELETE FROM openings WHERE table_id = 1",
    ],
)
async def test_a_damaged_table_is_named_and_the_others_are_checked(database, capsys, damage):
    run(database, damage)
    assert not await examine()
    report = capsys.readouterr().out
    assert "Table 1 is damaged" in report
    assert f"{len(KEYS) - 1} of {len(KEYS)}" in report


async def test_a_difference_under_older_rules_is_not_damage(database, capsys):
    run(database, LOSE_A_MOVE + "UPDATE openings SET rules_version = rules_version - 1")
    assert await examine()
    report = capsys.readouterr().out
    assert (report.count("older rules"), report.count("damaged")) == (1, 0)


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda path: run(path, "PRAGMA user_version = 9999"), "newer version"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(200_000)), "malformed"),
        (lambda path: path.with_name("ledger.tablebee.db").write_text("?" * 999), "move it away"),
        (lambda path: path.with_name(".env").write_text(""), "DISCORD_TOKEN is not set"),
        (lambda path: path.with_name(".env").write_text("what?"), "line 1"),
    ],
)
async def test_what_would_stop_the_bot_is_a_fault(database, capsys, spoil, says):
    spoil(database)
    assert not await examine()
    assert says in capsys.readouterr().out


@pytest.mark.parametrize("command", ["doctor", "run"])
def test_a_bad_data_file_is_found_at_once(folder, monkeypatch, capsys, command):
    def setup(*_):
        raise BadComponents("components.toml: too few geese")

    monkeypatch.setattr(type(game_for(KEYS[0])), "setup", setup)
    monkeypatch.setattr("bot.cli.run.start_logging", lambda _: None)
    monkeypatch.setattr("bot.cli.run.Tablebee", lambda *_: pytest.fail("It went on to connect."))
    assert cli.main([command]) == 1
    assert "components.toml: too few geese" in "".join(capsys.readouterr())


async def test_a_time_in_the_future_is_a_fault_and_its_repair_a_note(database, capsys):
    run(database, f"INSERT INTO outages VALUES (0, {int(time.time()) + 10**6})")
    assert not await examine()
    assert "11 days" in capsys.readouterr().out
    store = await Store.open(database)
    await Tables(store, time.time).clocks.heartbeat()
    await store.close()
    assert await examine()
    assert "the clock went back by 11 days" in capsys.readouterr().out
