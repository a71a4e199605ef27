"""`/privacy`, and what becomes of a server that removes the bot."""

import json

import pytest
from simcord.backend import serializers

from bot.records.pace import DAY, HOUR
from bot.records.people import PingsBy
from bot.store.database import rows
from cogs.me import privacy
from tests.club import Shown, open_club
from tests.cogs.club.games import played, won_by_resignation
from tests.playing import move


async def test_privacy_says_what_is_stored_and_where_to_report(tmp_path):
    async with open_club(tmp_path / "tablebee.db", contact="help@example.org") as club:
        text = (await club.type(club.ada.user, "privacy")).text
    assert all(words in text for words in ("Discord id", "30 days", "31 days", "help@example.org"))


async def test_the_export_is_a_private_file(club):
    await won_by_resignation(club, club.ada, club.ben)
    answer = await club.tap(club.ada, await club.type(club.ada, "privacy"), "Export")
    [file] = answer.payload["attachments"]
    assert [part["type"] for part in answer.payload["components"]] == [10, 13]
    data = json.loads(club.env.backend.cdn.get(file["url"]))
    assert data["user"] == str(club.ada.id)
    assert data["tables"][0]["result"]["won"]
    assert data["ratings"][0]["games"] == 1


async def test_a_large_export_comes_in_whole_files_and_a_fourth_must_wait(club, monkeypatch):
    for _ in range(3):
        await won_by_resignation(club, club.ada, club.ben)
    monkeypatch.setattr(privacy, "_PIECE", 1500)
    panel = await club.type(club.ada, "privacy")
    assert "part" in (await club.tap(club.ada, panel, "Export")).text
    stored = club.env.backend.messages[club.channel.id].values()
    files = [a for m in stored for a in Shown(club.env, m).payload["attachments"]]
    pieces = [club.env.backend.cdn.get(f["url"]) for f in files if ".json" in f["filename"]]
    assert all(len(piece) <= 1500 for piece in pieces)
    assert [t["table"] for piece in pieces for t in json.loads(piece)["tables"]] == [1, 2, 3]
    answers = [(await club.tap(club.ada, panel, "Export")).text for _ in range(3)]
    assert ["Try again <t:" in text for text in answers] == [False, False, True]


async def test_deletion_is_confirmed_first_and_the_others_play_on(club):
    finished, running = await played(club, "honk", 2), await club.game("honk", 3)
    panel = await club.tap(club.ada, await club.type(club.ada, "privacy"), "Delete")
    assert "leave 1 open table" in panel.text
    panel = await club.tap(club.ada, panel, "Keep my data")
    assert "Ada" in (await club.type(club.ben, "stats")).text
    panel = await club.tap(club.ada, panel, "Delete")
    assert "is deleted" in (await club.tap(club.ada, panel, "Delete everything")).text

    final = await finished.board()
    for shown in [
        await running.board(),
        await club.tap(club.ben, final, "Log"),
        await club.tap(club.ben, await club.tap(club.ben, final, "Replay"), "Last"),
        await club.type(club.ben, "history"),
    ]:
        assert "Former player" in shown.text
        assert "Ada" not in shown.text
    board = (await club.type(club.ben, "leaderboard")).text
    assert ("Ben" in board, "Ada" in board) == (True, False)
    await move(running)
    await club.tap(club.ben, final, "Rematch")
    assert "Computer" not in club.messages(final.channel_id)[-1].text


@pytest.fixture
async def table(club):
    """A running game whose players are reminded by DM, beside a finished one."""
    await won_by_resignation(club, club.ada, club.ben)
    for person in (club.ada, club.ben):
        async with club.bot.tables.change_person(person.id) as settings:
            settings.delivery = PingsBy.DM
    return await club.game("honk", 2)


async def tell(club, event, payload):
    club.env.backend.emit(event, payload)
    await club.env.settle()


async def stored(club):
    async with club.bot.store.reading() as db:
        names = ("tables", "results", "ratings")
        return [len(await rows(db, f"SELECT 1 FROM {name}")) for name in names]


async def test_a_removed_server_is_silent_and_then_deleted(club, table):
    await tell(club, "GUILD_DELETE", {"id": str(club.guild.id)})
    requests = len(club.env.http_requests)
    await club.wait(2 * DAY)
    await club.type(club.ada.user, "reminders", zone="Berlin")  # This makes her tables due.
    await club.wait(28 * DAY - HOUR)
    assert await stored(club) == [2, 2, 2]
    await club.wait(2 * HOUR)
    assert await stored(club) == [0, 0, 0]
    assert not [r for r in club.env.http_requests[requests:] if r.path.startswith(("/ch", "/us"))]


async def test_an_outage_is_not_a_removal(club, table):
    await tell(club, "GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.bot.on_ready()
    await club.wait(31 * DAY)
    assert await stored(club) == [2, 2, 2]


async def test_coming_back_cancels_the_deletion_and_no_clock_has_run(club, table):
    [wait] = (await table.loaded()).table.waits.values()
    await tell(club, "GUILD_DELETE", {"id": str(club.guild.id)})
    await club.wait(29 * DAY)
    guild = serializers.guild_create_payload(
        club.env.backend, club.env.backend.guilds[club.guild.id]
    )
    del guild["unavailable"]
    await tell(club, "GUILD_CREATE", guild)
    [resumed] = (await table.loaded()).table.waits.values()
    assert resumed.deadline == pytest.approx(wait.deadline + 29 * DAY, abs=20)
    await club.wait(2 * DAY)
    assert club.pings()
    assert await stored(club) == [2, 2, 2]


@pytest.mark.parametrize("comes_back", [False, True])
async def test_what_happened_while_the_bot_was_down_is_noticed_at_start(club, table, comes_back):
    guild = club.env.backend.guilds.pop(club.guild.id)
    club.pings()
    await club.restart(downtime=5 * DAY)
    await club.wait(29 * DAY)
    assert club.pings() == []
    assert await stored(club) == [2, 2, 2]
    if comes_back:
        club.env.backend.guilds[guild.id] = guild
    await club.restart(downtime=2 * DAY)
    assert await stored(club) == [2, 2, 2]  # Time in which the bot did not run does not count.
    await club.wait(2 * DAY)
    assert await stored(club) == ([2, 2, 2] if comes_back else [0, 0, 0])
