"""The copies that the bot makes by itself: when they come, when they go, and who can read them."""

import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.cli.status import read_status
from bot.host import copies, orders
from bot.host.daily_backup import DailyBackup
from bot.people import privacy
from bot.records.pace import DAY, HOUR
from bot.settings import Settings
from bot.store import StoreError
from bot.store.ledger import Ledger
from bot.store.operating import Order
from tests.room import ADA, BEN, START, open_room

BOT = 4242
SET_ASIDE = [
    "tablebee.db.20250101-120000.replaced",
    "tablebee.db.20250101-120000.replaced-wal",
    "tablebee.db.v1.backup",
]
LEFT_OVER = [
    ".tablebee-a1b2c3d4/copy.db",
    "backups/.tablebee.db.daily-a1b2c3d4/copy.db",
    "backups/tablebee.db.20250101-120000.daily",
]
NOT_THE_BOTS = [
    ".tablebee-settings/mine",
    "backups/monday.db",
    "backups/other.db.20250101-120000.daily",
    "backups/tablebee.db.7777.20250101-120000.daily",
    "tablebee.db.20250101-120000.backup",
]


@pytest.fixture
def settings(tmp_path):
    return Settings(database=tmp_path / "tablebee.db")


def make(folder, *names):
    """Readable by all, as 0.2 made them."""
    for path in (folder / name for name in names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.parent.chmod(0o755)
        path.touch()
        path.chmod(0o644)


def existing(folder, names):
    return [name for name in names if (folder / name).exists()]


def dailies(settings):
    return sorted(file.name for file in settings.daily_folder.glob("*.daily"))


async def days(room, chore, count):
    """Quicker than an hour at a time."""
    for _ in range(count):
        room.now += DAY
        await room.keep_at(chore, HOUR)
        room.now -= HOUR


async def test_a_backup_a_day_is_made_and_so_many_are_kept(room, settings):
    await room.game([ADA, BEN])
    await room.keep_at(DailyBackup(room.tables, replace(settings, backups_kept=2), BOT), 4 * DAY)
    assert dailies(settings) == [f"tablebee.db.4242.2026010{day}-010000.daily" for day in (7, 8)]
    with closing(sqlite3.connect(settings.daily_folder / dailies(settings)[-1])) as copy:
        assert copy.execute("SELECT count(*) FROM tables").fetchone() == (1,)


async def test_a_full_disk_skips_the_backup_and_says_so(room, settings, monkeypatch):
    chore = DailyBackup(room.tables, settings, BOT)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
        await room.keep_at(chore, 3 * HOUR)
    status = await read_status(settings.database)
    assert (status.last_backup, "5 MB free" in status.backup_problem) == (None, True)
    await room.keep_at(chore, HOUR)
    status = await read_status(settings.database)
    assert (status.last_backup, status.backup_problem) == ("2026-01-05T03:00:00+00:00", None)


async def test_two_bots_that_share_a_folder_keep_seven_each(tmp_path):
    make(tmp_path, "shared/tablebee.db.20250101-120000.daily")
    one, two = (
        Settings(database=tmp_path / name / "tablebee.db", backup_folder=tmp_path / "shared")
        for name in ("one", "two")
    )
    async with open_room(one.database) as first, open_room(two.database) as second:
        chores = {
            first: DailyBackup(first.tables, one, 1),
            second: DailyBackup(second.tables, two, 2),
        }
        for _ in range(10):
            for room, chore in chores.items():
                await days(room, chore, 1)
    assert [name.split(".")[2] for name in dailies(one)] == ["1"] * 7 + ["2"] * 7


@pytest.mark.parametrize("then", ["off", "failing", "elsewhere"])
async def test_every_copy_expires_whatever_becomes_of_daily_backups(
    room, settings, tmp_path, monkeypatch, then
):
    first = replace(settings, backup_folder=tmp_path / "first")
    await room.keep_at(DailyBackup(room.tables, first, BOT), 2 * HOUR)
    daily = [f"first/{name}" for name in dailies(first)]
    make(tmp_path, *SET_ASIDE, *LEFT_OVER, *NOT_THE_BOTS)
    if then == "failing":
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    later = {
        "off": replace(first, backups_kept=0),
        "failing": first,
        "elsewhere": replace(settings, backups_kept=0),
    }[then]
    chore = DailyBackup(room.tables, later, BOT)
    await chore.do()

    await days(room, chore, 6)
    assert existing(tmp_path, LEFT_OVER) == LEFT_OVER
    await days(room, chore, 1)
    assert existing(tmp_path, LEFT_OVER) == []
    await days(room, chore, 22)
    assert len(existing(tmp_path, SET_ASIDE + daily)) == 4
    await days(room, chore, 1)
    assert existing(tmp_path, SET_ASIDE + daily + NOT_THE_BOTS) == NOT_THE_BOTS


async def test_whoever_asks_for_more_than_thirty_dailies_keeps_them_all(room, settings):
    await orders.forget(room.tables, ADA)
    await days(room, DailyBackup(room.tables, replace(settings, backups_kept=33), BOT), 34)
    assert len(dailies(settings)) == 33
    assert await Ledger(settings.database).subjects(Order.FORGET) == [ADA]


@pytest.mark.parametrize("error", [365 * DAY, -365 * DAY])
async def test_a_clock_that_is_a_year_out_for_one_start_costs_a_day_at_most(
    room, settings, tmp_path, error
):
    async def start(at):
        room.now = at
        await (chore := DailyBackup(room.tables, settings, BOT)).do()
        return chore

    ledger = Ledger(settings.database)
    make(tmp_path, *SET_ASIDE)
    await orders.forget(room.tables, ADA)
    await days(room, await start(START), 3)
    good = dailies(settings)
    make(tmp_path, made_then := "tablebee.db.20270105-000000.replaced")
    await start(START + 3 * DAY + error)
    [misdated] = {*dailies(settings)} - {*good}
    chore = await start(START + 3 * DAY + HOUR)
    assert {*good} < {*dailies(settings)}

    await days(room, chore, 25)
    assert existing(tmp_path, SET_ASIDE) == SET_ASIDE
    assert (len(dailies(settings)), misdated in dailies(settings)) == (7, False)
    await days(room, chore, 1)
    assert existing(tmp_path, SET_ASIDE) == []
    assert await ledger.subjects(Order.FORGET) == [ADA]
    await days(room, chore, 4)
    assert existing(tmp_path, [made_then]) == await ledger.subjects(Order.FORGET) == []


async def test_a_copy_that_is_made_anew_under_an_old_name_is_kept_in_full(room, settings, tmp_path):
    make(tmp_path, name := "tablebee.db.v2.backup")
    os.utime(tmp_path / name, (0, 0))
    chore = DailyBackup(room.tables, replace(settings, backups_kept=0), BOT)
    await days(room, chore, 20)
    make(tmp_path, name)
    await days(room, chore, 20)
    assert (tmp_path / name).exists()


async def test_a_deletion_that_failed_becomes_an_order_within_the_hour(room, settings, monkeypatch):
    async def fail(*_arguments):
        raise StoreError("database is locked")

    monkeypatch.setattr(privacy, "forget", fail)
    with pytest.raises(StoreError):
        await orders.forget(room.tables, ADA)
    await room.keep_at(DailyBackup(room.tables, settings, BOT), 2 * HOUR)
    assert await room.rows("SELECT what, subject FROM orders") == [("forget", ADA)]


def mode(path):
    return path.stat().st_mode & 0o777


def test_what_02_left_is_made_private(tmp_path):
    data = tmp_path / "data"
    names = ["tablebee.db" + end for end in ("", "-wal", "-shm", ".lock", ".alive")]
    names += [*SET_ASIDE, LEFT_OVER[-1], "backups/tablebee.db.20250101-120000.backup"]
    make(data, *names)
    copies.make_private(Settings(database=data / "tablebee.db"))
    assert {mode(data / name) for name in names} == {0o600}
    assert mode(data) == mode(data / "backups") == 0o700


@pytest.mark.parametrize("whose", ["checkout", "home", "current"])
def test_a_folder_that_is_not_the_bots_own_is_left_as_it_is(tmp_path, monkeypatch, whose):
    make(tmp_path, "tablebee.db")
    if whose == "checkout":
        make(tmp_path, "README.md")
    elif whose == "home":
        monkeypatch.setenv("HOME", str(tmp_path))
    else:
        monkeypatch.chdir(tmp_path)
    copies.make_private(Settings(database=tmp_path / "tablebee.db"))
    assert mode(tmp_path) == 0o755
    assert {file.name for file in tmp_path.iterdir() if mode(file) == 0o600} == {"tablebee.db"}
