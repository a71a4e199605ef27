"""What runs for every move, command or scheduler pass must not slow down as tables pile up."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.records.pace import Pace
from bot.records.table import Messages, Table
from bot.store import Store, people, puzzles, results, servers, tables, upkeep

TABLE = Table(
    id=1,
    game="any",
    options={},
    pace=Pace.DAILY,
    guild_id=2,
    channel_id=3,
    messages=Messages(place_id=4),
    host_id=5,
    idle_since=0,
)
HOT = [
    (tables.load, 1),
    (tables.save, TABLE, 9),
    (tables.save_members, TABLE, {}),
    (tables.place_of, 1),
    (results.has_any, 5, "any"),
    (tables.entries, 1),
    (tables.opening, 1),
    (tables.cut_log, 1, 3),
    (tables.open_in, 3),
    (tables.last_in, 4),
    (tables.open_for, 5),
    (tables.open_naming, 5),
    (tables.count_for, 5),
    (tables.count_in, 2),
    (tables.next_due, 7, [1], [2], [3]),
    (tables.thinking,),
    (tables.postpone, 1, 9),
    (people.people, [5, 6]),
    (servers.load, 2),
    (results.of_table, 1),
    (results.skill, TABLE.guild_id, TABLE.game, 5),
    (servers.next_deletion,),
    (puzzles.stock,),
    (puzzles.of_day, 9),
    (puzzles.last_try, 5, 9),
    (puzzles.solvers, 2, 9),
    (upkeep.outages, 0),
    (upkeep.forget_outages, 0),
    (upkeep.note, "alive at"),
]


@pytest.mark.parametrize("call", HOT, ids=lambda call: call[0].__name__)
async def test_no_hot_query_reads_a_whole_table(tmp_path, call):
    query, *arguments = call
    path, statements = tmp_path / "tablebee.db", []
    store = await Store.open(path)
    async with store.reading() as db:
        await tables.add(db, TABLE)
        await tables.save(db, TABLE, None)
        await tables.save_opening(db, 1, 1, {})
        await db.set_trace_callback(statements.append)
        await query(db, *arguments)
    await store.close()

    # The bot never runs ANALYZE, so the plans of a small database are those of a large one.
    with closing(sqlite3.connect(path)) as db:
        steps = [row[3] for sql in statements for row in db.execute(f"EXPLAIN QUERY PLAN {sql}")]
    assert steps
    # A search with no condition in brackets, as for a min(), is a scan too unless by an index.
    assert [s for s in steps if re.match(r"SCAN (?!json_each)|SEARCH \w+$|.*AUTOMATIC", s)] == []
