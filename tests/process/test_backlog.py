"""Many reminders fall due at once, and the real process keeps within Discord's rate limit."""

import sqlite3
from contextlib import closing

from bot.records.pace import HOUR
from tests.process.stage import open_stage

TABLES = 150
"""Three seconds' worth of Discord's limit."""


def copy_table(database, table_id, channels):
    """Far quicker than opening each. Every copy has a channel of its own."""
    with closing(sqlite3.connect(database)) as db, db:
        for copy_id, channel in enumerate(channels, table_id + 1):
            db.execute(
                "INSERT INTO tables"
                " (id, game, guild_id, channel_id, place_id, is_open, due_at, record)"
                " SELECT ?1, game, guild_id, ?2, ?2, is_open, due_at,"
                " json_set(record, '$.id', ?1, '$.channel_id', ?2, '$.messages.place_id', ?2)"
                " FROM tables WHERE id = ?3",
                (copy_id, channel.id, table_id),
            )
            db.execute(
                "INSERT INTO snapshots SELECT ?, state FROM snapshots WHERE table_id = ?",
                (copy_id, table_id),
            )


async def test_a_backlog_of_reminders_is_worked_off_without_a_429(tmp_path):
    async with open_stage(tmp_path) as stage, stage.facts():
        table, discord = await stage.table(), stage.discord
        late, _ = await table.turn()
        channels = [discord.channel() for _ in range(TABLES)]
        copy_table(stage.host.database, table.id, channels)

        await stage.skip(13 * HOUR)
        await stage.eventually(lambda: all(channel.messages for channel in channels))
        assert 429 not in {request.status for request in discord.requests}
        for channel in channels:
            [reminder] = channel.messages.values()
            assert reminder.text.startswith(f"Half your time has gone in HONK! · <@{late.id}>")
