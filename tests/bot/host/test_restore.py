"""A restore undoes no deletion and no block, and no control reaches another table after one."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bot.host import backup, copies, orders
from bot.people import privacy
from bot.problem import Problem
from bot.records.pace import DAY
from bot.schedule.upkeep import ServerDeletion
from bot.settings import Settings
from bot.store import StoreError, servers
from bot.store import ledger as ledger_module
from bot.store.ledger import Ledger
from bot.store.operating import Order
from bot.tables import seats
from tests.room import ADA, BEN, CY, GUILD, NAMES, START, open_room

FIXTURES = Path(__file__).parents[2] / "fixtures"


class Host:
    """A bot's folder. The bot runs only for the length of `run`."""

    def __init__(self, folder):
        self.database, self._backups = folder / "tablebee.db", 0
        self.ledger = Ledger(self.database)

    def run(self, action=None):
        async def run():
            async with open_room(self.database) as room:
                await orders.catch_up(room.tables, self.ledger)
                return action and await action(room)

        return asyncio.run(run())

    def play(self, *people, **terms):
        return self.run(lambda room: room.begin(people, **terms))

    def forget(self, user_id):
        self.run(lambda room: orders.forget(room.tables, user_id))

    def order(self, order, subject):
        return asyncio.run(orders.give(self.database, order, subject))

    def back_up(self):
        self._backups += 1
        return backup.back_up(self.database, str(self.database.with_name(f"{self._backups}.db")))

    def restore(self, copy, **options):
        return backup.restore(self.database, copy, **options)

    def pass_days(self, days, since=START):
        for day in range(days + 1):
            asyncio.run(copies.expire(Settings(database=self.database), 1, since + day * DAY))

    def sql(self, query):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(query).fetchall()

    def column(self, query):
        return {value for (value,) in self.sql(query)}

    @property
    def seated(self):
        return self.column("SELECT user_id FROM members WHERE seated")

    @property
    def blocked(self):
        return self.column("SELECT id FROM blocks")


@pytest.fixture
def host(tmp_path, no_logged_errors):
    host = Host(tmp_path)
    host.play(ADA, BEN, CY)
    return host


@pytest.mark.parametrize(
    "fate",
    [
        lambda database: None,
        lambda database: database.write_bytes(database.read_bytes()[:4096].ljust(200_000)),
        lambda database: database.write_text("not a database" * 100),
        lambda database: [file.unlink() for file in database.parent.glob("tablebee.db*")],
    ],
    ids=["sound", "damaged", "overwritten", "missing"],
)
def test_a_deletion_and_a_block_outlive_two_restores(host, fate):
    first, second = host.back_up(), host.back_up()
    host.forget(ADA)
    host.order(Order.BLOCK_PERSON, BEN)
    for copy in (second, first):
        fate(host.database)
        assert not host.restore(copy).predates_ledger
        assert (host.seated, host.blocked) == ({CY}, {BEN})
        stored = host.database.read_bytes()
        assert NAMES[ADA].encode() not in stored
        assert str(ADA).encode() not in stored


def test_the_last_of_several_blocks_and_unblocks_stands(host):
    host.order(Order.BLOCK_PERSON, ADA)
    host.order(Order.BLOCK_SERVER, 7)
    copy = host.back_up()
    for order, subject in [
        (Order.UNBLOCK, ADA),
        (Order.UNBLOCK, 7),
        (Order.BLOCK_SERVER, 7),
        (Order.BLOCK_PERSON, BEN),
        (Order.FORGET, BEN),
    ]:
        host.order(order, subject)
    host.restore(copy)
    assert host.sql("SELECT * FROM blocks") == [(7, "server"), (BEN, "person")]


def test_someone_who_plays_again_loses_nothing_that_came_after_their_deletion(host):
    before = host.back_up()
    host.forget(ADA)
    host.play(ADA, BEN)
    after = host.back_up()
    replaced = host.restore(before).replaced
    assert ADA not in host.seated
    for copy in (after, replaced):
        host.restore(copy)
        host.run()
        assert ADA in host.seated
    host.forget(ADA)
    host.restore(after)
    assert ADA not in host.seated


def test_a_servers_deleted_data_stays_deleted_and_its_later_games_stay(host):
    async def be_removed(room):
        async with room.store.transaction() as db:
            await servers.note_removal(db, GUILD, room.now)
        room.now += 30 * DAY
        await ServerDeletion(room.tables).do()

    async def finish_a_game(room):
        await room.apply(await room.begin([ADA, BEN]), seats.resign, 0)

    host.run(finish_a_game)
    elsewhere = host.play(ADA, BEN, guild=GUILD + 1)
    before = host.back_up()
    host.run(be_removed)
    again = host.play(ADA, BEN)
    after = host.back_up()
    host.restore(before)
    assert host.column("SELECT id FROM tables") == {elsewhere}
    assert host.sql("SELECT * FROM ratings") == []
    host.restore(after)
    assert host.column("SELECT id FROM tables") == {elsewhere, again}


def test_an_order_to_leave_is_kept_while_it_waits_and_not_repeated_once_done(host):
    left = []

    async def leave(guild_id):
        left.append(guild_id)

    before = host.back_up()
    assert not host.order(Order.LEAVE, 7)
    waiting = host.back_up()
    for copy in (waiting, before):
        host.database.unlink()
        host.restore(copy)
        assert host.sql("SELECT what, subject FROM orders") == [("leave", 7)]
    for copy in (waiting, before, waiting):
        host.run(lambda room: orders.Orders(room.tables, set(), leave).do())
        host.restore(copy)
    assert left == [7]


@pytest.mark.parametrize("starts_first", [False, True])
def test_the_blocks_and_orders_that_02_stored_are_covered(tmp_path, starts_first):
    host = Host(tmp_path)
    old = Path(shutil.copy(FIXTURES / "0.2.sqlite", tmp_path / "old.db"))
    shutil.copy(old, host.database)
    forgotten = min(host.seated)
    host.sql(f"INSERT INTO blocks VALUES ({ADA}, 'person'), ({BEN}, 'person')")
    host.sql(f"INSERT INTO orders VALUES (NULL, 'unblock', {BEN}), (NULL, 'forget', {forgotten})")
    if starts_first:
        host.run()
        host.database.unlink()
    assert host.restore(old).predates_ledger
    assert host.blocked & {ADA, BEN} == {ADA}
    assert forgotten not in host.column("SELECT user_id FROM members")


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_a_releases_backup_is_restored_whole(tmp_path, release):
    host, old = Host(tmp_path), Host(tmp_path / "old")
    old.database.parent.mkdir()
    shutil.copy(FIXTURES / f"{release}.sqlite", old.database)
    assert host.restore(old.database).predates_ledger
    for what in ("moves FROM log", "state FROM snapshots", "table_id, user_id FROM members"):
        assert sorted(host.sql(f"SELECT {what}")) == sorted(old.sql(f"SELECT {what}")) != []


def test_a_new_ledger_lifts_no_block_and_does_not_pass_for_the_lost_one(host):
    host.order(Order.BLOCK_PERSON, BEN)
    copy = host.back_up()
    host.ledger.path.unlink()
    host.database.unlink()
    host.run()
    assert host.restore(copy).predates_ledger
    assert host.blocked == {BEN}


def test_an_id_is_kept_for_31_days_and_then_an_older_backup_is_refused(host):
    def ledger_names(user_id):
        return user_id.to_bytes(8) in host.ledger.path.read_bytes()

    before = host.back_up()
    host.forget(ADA)
    host.order(Order.BLOCK_PERSON, BEN)
    after = host.back_up()
    host.pass_days(30)
    assert ledger_names(ADA)
    host.pass_days(1, since=START + 30 * DAY)
    assert (ledger_names(ADA), ledger_names(BEN)) == (False, True)

    host.restore(after)
    with pytest.raises(Problem, match=r"too old.*\(1\).*--anyway"):
        host.restore(before)
    assert host.seated == {CY}
    host.restore(before, anyway=True)
    assert (host.seated, host.blocked) == ({ADA, CY}, {BEN})
    host.restore(host.back_up())


def test_nothing_is_deleted_or_restored_without_a_record_of_it(host):
    async def forget(room):
        host.ledger.path.write_text("not a ledger" * 100)
        await orders.forget(room.tables, ADA)

    copy = host.back_up()
    with pytest.raises(StoreError, match=r"ledger\.tablebee\.db cannot be used"):
        host.run(forget)
    with pytest.raises(Problem, match=r"Nothing was restored: ledger\.tablebee\.db"):
        host.restore(copy)
    assert ADA in host.seated


def test_a_backup_made_in_the_middle_of_a_deletion_finishes_it(host, monkeypatch):
    made, delete_person = [], privacy.privacy.delete_person

    async def back_up_first(db, user_id):
        made.append(host.back_up())
        await delete_person(db, user_id)

    host.run(lambda room: room.set(ADA, zone="Europe/Berlin"))
    with monkeypatch.context() as patch:
        patch.setattr(privacy.privacy, "delete_person", back_up_first)
        host.forget(ADA)
    host.restore(made[0])
    assert host.sql("SELECT * FROM people") == []


_KILLED = """
import os, shutil, sys
from pathlib import Path
import aiosqlite
from tests.bot.host.test_restore import ADA, Host

def count(real):
    def step(*arguments):
        global left
        if (left := left - 1) < 0:
            os.kill(os.getpid(), 9)
        return real(*arguments)
    return step

aiosqlite.Connection.commit = count(aiosqlite.Connection.commit)
Path.rename = count(Path.rename)
stock, what = Path(sys.argv[1]), sys.argv[2]
for left in range(100):
    host = Host(shutil.copytree(stock, stock.with_name(f"killed-{left:02}")))
    if not os.fork():
        host.forget(ADA) if what == "forget" else host.restore(stock / "1.db")
        os._exit(0)
    if (status := os.wait()[1]) != 9:
        sys.exit(bool(status))
"""


def killed_at_every_step(stock, what):
    """Copies of a folder, each as a kill before one more commit or rename has left it."""
    folder = stock.database.parent
    subprocess.run([sys.executable, "-c", _KILLED, folder, what], check=True)
    return [Host(killed) for killed in sorted(folder.parent.glob("killed-*"))]


@pytest.fixture
def stock(tmp_path):
    stock = Host(tmp_path / "stock")
    stock.play(ADA, BEN, CY)
    stock.back_up()
    return stock


def test_a_deletion_that_is_killed_has_either_not_begun_or_outlives_a_restore(stock):
    outcomes = []
    for host in killed_at_every_step(stock, "forget"):
        host.run()
        after_a_start = host.seated
        host.database.unlink()
        host.restore(host.database.with_name("1.db"))
        assert host.seated == after_a_start
        outcomes.append(ADA in after_a_start)
    assert outcomes == sorted(outcomes, reverse=True)
    assert outcomes.count(False) > 2


def test_a_restore_that_is_killed_leaves_one_whole_database_and_nobody_back(stock):
    stock.forget(ADA)
    stock.play(BEN, CY)
    sizes = []
    for host in killed_at_every_step(stock, "restore"):
        host.run()
        assert host.seated == {BEN, CY}
        sizes.append(len(host.sql("SELECT id FROM tables")))
    assert sizes == sorted(sizes, reverse=True)
    assert sizes.count(1) > 2 < sizes.count(2)


@pytest.mark.parametrize("loses_ledger", [False, True])
def test_no_id_is_given_out_twice_however_often_a_backup_is_restored(
    host, monkeypatch, loses_ledger
):
    # While there is a ledger, not even the same luck each time may repeat an id.
    luck = Random(1).randrange if loses_ledger else lambda _limit: 0
    monkeypatch.setattr(ledger_module.secrets, "randbelow", luck)
    copy, tables, events = host.back_up(), [], []
    for _ in range(4):
        tables.append(host.play(ADA, BEN))
        events += host.column("INSERT INTO events VALUES (NULL, 1, 1, 0, NULL, '') RETURNING id")
        if loses_ledger:
            host.ledger.path.unlink()
        host.restore(copy)
    assert len({*tables}) == len({*events}) == 4
    assert [table_id % 1_000_000 for table_id in tables] == [2] * 4
