"""Loading a table brings its people's and its server's settings with it."""

from bot.records.pace import Pace
from bot.records.people import Person, Server
from bot.records.table import Messages, Table
from bot.store import Store, people, servers, tables


async def test_a_table_comes_with_its_own_people_and_server_and_no_others(tmp_path):
    ada, ben, stranger = 2**62 + 1, 2, 3
    table = Table(
        game="any",
        options={},
        pace=Pace.DAILY,
        guild_id=7,
        channel_id=8,
        messages=Messages(place_id=8),
        host_id=ada,
        idle_since=0,
    )
    store = await Store.open(tmp_path / "tablebee.db")
    async with store.transaction() as db:
        await tables.add(db, table)
        await tables.save(db, table, None)
        await tables.save_members(db, table, {ada: True, ben: True})
        await servers.save(db, 9, Server(threads=False))
        bare = await tables.load(db, table.id)
        await people.save_person(db, ada, Person(zone="Asia/Tokyo"))
        await people.save_person(db, stranger, Person(zone="Europe/Oslo"))
        await servers.save(db, 7, Server(pace=Pace.LIVE))
        full = await tables.load(db, table.id)
        missing = await tables.load(db, table.id + 1)
    await store.close()

    assert (bare.people, bare.server) == ({}, Server())
    assert (full.people, full.server) == ({ada: Person(zone="Asia/Tokyo")}, Server(pace=Pace.LIVE))
    assert missing is None
