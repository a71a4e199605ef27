"""The club's queries."""

import re

from bot.records.people import Sight
from bot.store import club, privacy, servers
from bot.tables import seats
from tests.parlour import ADA, BEN, CHANNEL, CY, DEE, GUILD, play_on

SIGHT = Sight(ADA.id, GUILD, frozenset([CHANNEL]))


async def test_teammates_are_not_rivals(parlour):
    await parlour.do(await parlour.game("honigtoepfchen", [ADA, CY]), play_on)
    table = await parlour.game("alveola", [ADA, BEN, CY, DEE], teams=True)
    for seat in (1, 3):
        await parlour.do(table, seats.resign, seat)
    async with parlour.store.reading() as db:
        rivals = await club.rivalries(db, SIGHT, ADA.id, 5)
    assert sorted(rivals) == [(BEN.name, 1, 0, 0), (DEE.name, 1, 0, 0)]


async def test_a_server_is_deleted_in_batches_and_alone(parlour, monkeypatch):
    monkeypatch.setattr(servers, "TABLES_AT_ONCE", 2)
    monkeypatch.setattr(servers, "RATINGS_AT_ONCE", 1)
    names = ["tables", "members", "openings", "snapshots", "log", "results", "ratings", "servers"]

    async def everything():
        return [await parlour.rows(f"SELECT * FROM {name}") for name in names]

    await parlour.do(await parlour.game("honk", [ADA, BEN], guild=99), seats.resign, 0)
    before = await everything()
    for _ in range(3):
        await parlour.do(await parlour.game("honk", [ADA, BEN]), seats.resign, 0)
    sizes = []
    async with parlour.store.transaction() as db:
        await servers.note_removal(db, GUILD, 5)
        while due := await servers.next_deletion(db):
            await servers.delete_some(db, due)
            sizes.append(len(await db.execute_fetchall("SELECT id FROM tables")))
    assert sizes == [2, 1, 1, 1, 1]
    assert await everything() == before


async def test_no_query_scans_a_table(parlour):
    await parlour.do(await parlour.game("honk", [ADA, BEN]), seats.resign, 0)
    statements = []
    async with parlour.store.transaction() as db:
        await db.set_trace_callback(statements.append)
        await club.open_tables(db, SIGHT)
        await club.tables(db, await club.finished_tables(db, SIGHT, BEN.id, "honk"))
        await club.tallies(db, SIGHT, BEN.id)
        await club.rivalries(db, SIGHT, BEN.id, 5)
        await club.ratings_of(db, GUILD, BEN.id)
        await club.by_rating(db, GUILD, "honk")
        await club.by_wins(db, GUILD, "honk")
        await club.latest_name(db, SIGHT, BEN.id)
        await privacy.tables_naming(db, BEN.id)
        await privacy.ratings(db, BEN.id)
        await privacy.delete_person(db, BEN.id)
        await servers.take_roll(db, set(), 5)
        await servers.take_roll(db, {GUILD}, 6)
        await servers.note_removal(db, GUILD, 7)
        while due := await servers.next_deletion(db):
            await servers.delete_some(db, due)
        await db.set_trace_callback(None)
        assert len(statements) > 20
        for statement in statements:
            plan = [row[3] for row in await db.execute_fetchall(f"EXPLAIN QUERY PLAN {statement}")]
            scans = [step for step in plan if re.match("SCAN (?!json_each|servers)", step)]
            assert not scans, statement
