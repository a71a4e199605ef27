"""The club's queries."""

import re

from bot.records.people import Viewer
from bot.store import club, privacy, servers
from bot.tables import seats
from tests.room import ADA, BEN, CHANNEL, CY, DEE, GUILD, NAMES, all_move, play_on

SIGHT = Viewer(ADA, GUILD, frozenset([CHANNEL]))


async def test_teammates_are_not_rivals(room):
    await room.apply(await room.begin([ADA, CY], "honigtoepfchen"), play_on)
    table = await room.begin([ADA, BEN, CY, DEE], "alveola", teams=True)
    for seat in (1, 3):
        await room.apply(table, seats.resign, seat)
    async with room.store.reading() as db:
        rivals = await club.rivalries(db, SIGHT, ADA, 5)
    assert sorted(rivals) == [(NAMES[BEN], 1, 0, 0), (NAMES[DEE], 1, 0, 0)]


async def test_a_server_is_deleted_in_batches_and_alone(room, monkeypatch):
    monkeypatch.setattr(servers, "TABLES_AT_ONCE", 2)
    monkeypatch.setattr(servers, "RATINGS_AT_ONCE", 1)
    names = ["tables", "members", "openings", "snapshots", "log", "results", "ratings", "servers"]

    async def everything():
        return [await room.rows(f"SELECT * FROM {name}") for name in names]

    await room.apply(
        await room.begin([ADA, BEN], "honk", guild=99), lambda s: (all_move(s), seats.resign(s, 0))
    )
    before = await everything()
    for _ in range(3):
        await room.apply(
            await room.begin([ADA, BEN], "honk"), lambda s: (all_move(s), seats.resign(s, 0))
        )
    sizes = []
    async with room.store.transaction() as db:
        await servers.note_removal(db, GUILD, 5)
        while await servers.next_deletion(db):
            await servers.delete_some(db, GUILD)
            sizes.append(len(await db.execute_fetchall("SELECT id FROM tables")))
    assert sizes == [2, 1, 1, 1, 1]
    assert await everything() == before


async def test_no_query_scans_a_table(room):
    await room.apply(await room.begin([ADA, BEN], "honk"), seats.resign, 0)
    statements = []
    async with room.store.transaction() as db:
        await db.set_trace_callback(statements.append)
        await club.open_tables(db, SIGHT)
        await club.tables(db, await club.finished_tables(db, SIGHT, BEN, "honk"))
        await club.tallies(db, SIGHT, BEN)
        await club.rivalries(db, SIGHT, BEN, 5)
        await club.ratings_of(db, GUILD, BEN)
        await club.by_rating(db, SIGHT, "honk", 10)
        await club.by_wins(db, SIGHT, "honk", 10)
        await privacy.tables_naming(db, BEN)
        await privacy.ratings(db, BEN)
        await privacy.delete_person(db, BEN)
        await servers.take_roll(db, set(), 5)
        await servers.take_roll(db, {GUILD}, 6)
        await servers.note_removal(db, GUILD, 7)
        while await servers.next_deletion(db):
            await servers.delete_some(db, GUILD)
        await db.set_trace_callback(None)
        assert len(statements) > 20
        for statement in statements:
            plan = [row[3] for row in await db.execute_fetchall(f"EXPLAIN QUERY PLAN {statement}")]
            scans = [
                step
                for step in plan
                if re.match(
                    "SCAN (?!json_each|servers|watchers|events|puzzle_posts|ranked|.subquery)", step
                )
            ]
            assert not scans, statement
