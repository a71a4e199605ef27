"""Backups and restores, as an operator makes them, beside the real process."""

import shutil
import sqlite3
from contextlib import closing
from copy import copy
from pathlib import Path

from bot.records.pace import HOUR
from tests.loopback.driver import Ledger, Table

RELEASED = Path(__file__).parents[1] / "fixtures" / "0.2.sqlite"


async def succeed(host, *arguments, **options):
    ended = await host.tablebee(*map(str, arguments), **options)
    assert ended.code == 0, ended.output
    return ended.output


async def test_after_a_restore_the_deleted_are_not_pinged_and_the_blocked_stay_so(discord, host):
    bot = await host.run_bot()
    with closing(Ledger(host.database)) as stored:
        table = await Table(discord, stored, "honk", people=4).start()
        await succeed(host, "backup", "monday.db")
        ada, _board = await table.turn()
        ben, cy, _dee = (person for person in table.people if person is not ada)
        panel = await ada.reply_to(await ada.command(table.channel, "privacy"))
        await ada.tap(panel, "Delete")
        await discord.until(lambda: "Delete your data?" in table.channel.messages[panel.id].text)
        await ada.tap(table.channel.messages[panel.id], "Delete everything")
        await discord.until(lambda: "is deleted" in table.channel.messages[panel.id].text)
        await bot.kill()
    await succeed(host, "block", "person", ben.id, "--yes")
    host.database.write_bytes(b"damaged" * 1000)

    assert "Warning" not in await succeed(host, "restore", "monday.db")
    earlier = {message.id for message in table.channel.public()}
    await host.skip(await host.run_bot(), 13 * HOUR)
    with closing(stored):
        await table.move()
        assert ada.id not in table.record.people.values()
        assert ben.id not in table.record.people.values()
        assert cy.id in table.record.people.values()
    said = "".join(m.text for m in table.channel.public() if m.id not in earlier)
    assert "<@" in said
    assert str(ada.id) not in said
    assert "blocked" in (await ben.reply_to(await ben.command(table.channel, "honk new"))).text


async def test_a_backup_that_is_copied_into_place_by_hand_is_caught_up_at_the_start(discord, host):
    bot = await host.run_bot()
    with closing(Ledger(host.database)) as stored:
        table = await Table(discord, stored, "honk", people=3).start()
    await bot.stop()
    await succeed(host, "backup", "monday.db")
    await succeed(host, "forget", (ada := table.people[0]).id, "--yes")
    shutil.copy(host.folder / "monday.db", host.database)
    before, _, after = (await host.run_bot()).output.partition("Ready as")
    assert ("carried out: forget" in before, "carried out" in after) == (True, False)
    with closing(stored):
        assert table.record.seat_of(ada.id) is None


async def test_a_control_reaches_no_other_table_after_restores_or_on_a_new_database(discord, host):
    ada, stranger = discord.person("Ada"), discord.person("Ben")
    lobbies = []
    for step in ("first", "new database", "restore", "restore"):
        if step == "new database":
            await succeed(host, "backup", "monday.db")
            for file in host.folder.glob("*tablebee.db*"):
                file.unlink()
        elif step == "restore":
            await succeed(host, "restore", "monday.db")
        bot = await host.run_bot()
        channel = discord.channel("games", discord.guild())
        await ada.command(channel, "honk new")
        lobbies.append(copy(await discord.board(channel)))
        if len(lobbies) > 1:
            answer = await stranger.reply_to(await stranger.tap(lobbies[-2], "Join"))
            assert "That table no longer exists" in answer.text
        await bot.kill()


async def test_all_that_the_bot_makes_is_private_and_its_folder_is_left_alone(discord, host):
    host.folder.chmod(0o755)
    (host.folder / "old").mkdir()
    (host.folder / "old").chmod(0o755)
    shutil.copy(RELEASED, host.folder / "old" / "games.db").chmod(0o644)
    settings = {"TABLEBEE_DATABASE": "old/games.db", "TABLEBEE_BACKUP_FOLDER": "new/daily"}
    bot = await host.run_bot(**settings)
    await host.skip(bot, 2 * HOUR)
    await bot.says(f"games.db.{discord.bot.id}.")
    backup = (await succeed(host, "backup", "mine/", **settings)).strip()
    await bot.kill()
    await succeed(host, "restore", backup, **settings)
    made = [path for path in host.folder.rglob("*") if path.name != "skipped-seconds"]
    assert {".daily", ".backup", ".replaced", ".replaced-wal"} < {path.suffix for path in made}
    assert [path for path in made if path.stat().st_mode & 0o077] == []
    assert host.folder.stat().st_mode & 0o777 == 0o755


async def test_a_backup_of_02s_is_restored_from_a_read_only_folder_with_a_warning(host):
    (folder := host.folder / "read-only").mkdir()
    backup = shutil.copy(RELEASED, folder / "monday.db")
    with closing(sqlite3.connect(backup)) as db:
        db.execute("PRAGMA journal_mode = WAL")
    backup.chmod(0o400)
    folder.chmod(0o500)
    said = await succeed(host, "restore", backup, bound_by_modes=True)
    assert "Data that was deleted in between is back" in said
    assert "All is well" in await succeed(host, "doctor", bound_by_modes=True)

    ended = await host.tablebee("doctor", bound_by_modes=True, TABLEBEE_BACKUP_FOLDER="read-only/a")
    assert ended.code == 1
    assert f"No daily backup can be made: the bot may not write into {folder}" in ended.output
