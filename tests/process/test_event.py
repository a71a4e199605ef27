"""An event and a table that starts itself, on the real process, with kills."""

import sqlite3
from contextlib import closing

from bot.events.standings import winners
from bot.records.event import Presence
from bot.records.pace import DAY, HOUR
from tests.loopback.tournament import Tournament
from tests.process.stage import open_stage


async def crash(stage):
    await stage.bot.kill()
    stage.ledger.close()
    stage.bot = await stage.host.run_bot()


async def test_eleven_people_play_three_rounds_to_a_champion(tmp_path):
    """Most games are cut short by resigning. `bench.faults` plays them all out."""
    async with open_stage(tmp_path) as stage:
        cup = Tournament(stage.discord, stage.ledger, 11, rounds=3)
        *_, absentee, leaver = cup.people
        await cup.start()
        await crash(stage)
        assert [len(table.record.players) for table in cup.playing()] == [4, 4, 3]

        async def resign(person, table):
            await stage.settled(table)
            panel = await person.reply_to(await person.command(table.place, "table resign"))
            await person.tap(panel, "Resign")
            await stage.eventually(lambda: table.record.leaver(person.id))

        async def cut_short(table, *staying):
            for person in cup.people:
                seated = table.record.seat_of(person.id) is not None
                if seated and table.record.is_open and person not in staying:
                    await resign(person, table)

        [slow] = [table for table in cup.playing() if table.record.has_played(absentee.id)]
        partner = next(p for p in cup.people if slow.record.has_played(p.id) and p is not leaver)
        await cut_short(slow, absentee, partner)
        for table in cup.playing():
            if table is not slow:
                for _ in range(2):  # A title needs two opponents who have both moved.
                    await table.move()
                await cut_short(table)
        while not slow.record.leaver(absentee.id):
            if (await slow.turn())[0] is absentee:
                revision = slow.record.entries
                await stage.skip(DAY + HOUR)
                await stage.eventually(lambda n=revision: slow.record.entries > n)
            else:
                await slow.move()
        await cut_short(slow)
        await cup.until(lambda: len(cup.record.rounds) == 2)
        await crash(stage)

        await leaver.tap(await leaver.reply_to(await cup.tap(leaver, "Leave")), "Withdraw")
        await cup.until(lambda: len(cup.record.present) == 9)
        for number in (2, 3):
            await cup.until(lambda n=number: len(cup.record.rounds) == n)
            for table in cup.playing():
                await cut_short(table)
        await crash(stage)

        await cup.until(lambda: not cup.record.is_open)
        cup.check()
        event = cup.record
        assert [event.entrants[n].presence for n in (10, 11)] == [Presence.WITHDRAWN] * 2
        champions = {event.entrants[number].user_id for number in winners(event)}
        [final] = await stage.discord.until(
            lambda: [m for m in cup.channel.public() if m.content.startswith("🏆 Champion")]
        )
        assert final.pings == champions
        assert "ERROR" not in stage.host.output


async def test_a_kill_just_after_the_last_join_gives_one_game(tmp_path):
    async with open_stage(tmp_path) as stage:
        table = stage.lobby(players=2)
        ada, ben = table.people
        await ada.command(table.channel, "honk new", players=2)
        [lobby] = await table.until(table.boards)
        table.id = stage.ledger.table_in(table.channel)
        stage.faults.slow("POST */threads", 5)
        await ben.tap(lobby, "Join")
        await stage.eventually(lambda: len(table.record.players) == 2)
        await stage.bot.kill()
        stage.faults.clear()
        await crash(stage)
        await table.move()
        assert stage.ledger.rows("SELECT count(*) FROM openings") == [(1,)]
        assert len(table.channel.threads) == 1


async def test_a_table_that_starts_at_once_is_announced_once_through_a_kill(tmp_path):
    async with open_stage(tmp_path) as stage:
        table = stage.lobby(players=3)
        ada = table.people[0]
        stage.faults.slow("POST */threads", 30)
        await ada.command(table.channel, "honeypot new", players=3, computers=2)
        [announcement] = await table.until(table.boards)
        table.id = stage.ledger.table_in(table.channel)
        await stage.bot.kill()
        with closing(sqlite3.connect(stage.host.database)) as db, db:  # As a computer's move does.
            db.execute("UPDATE tables SET record = json_set(record, '$.revision', 99)")
        stage.faults.clear()
        await crash(stage)
        await table.turn()
        assert [m.id for m in table.channel.messages.values() if not m.private] == [announcement.id]


async def test_a_tap_removes_an_announcement_that_a_long_outage_doubled(tmp_path):
    async with open_stage(tmp_path) as stage:
        table = stage.lobby(players=3)
        ada = table.people[0]
        stage.faults.slow("POST */threads", 30)
        await ada.command(table.channel, "honeypot new", players=3, computers=2)
        [stray] = await table.until(table.boards)
        table.id = stage.ledger.table_in(table.channel)
        await stage.bot.kill()
        stage.faults.clear()
        stage.discord.nonces.clear()
        await crash(stage)
        await stage.settled(table)
        await ada.tap(stray, "Bring the board down")
        await table.until(lambda: stray.id not in table.channel.messages)
        assert table.record.messages.lobby.message_id in table.channel.messages
