"""Opening a table, gathering players and starting."""

import discord
import pytest

from bot.records.pace import DAY
from bot.records.table import Status
from bot.tables import service
from rules.games import KEYS
from tests.cogs.club.games import won_by_resignation


@pytest.mark.parametrize("game", KEYS)
async def test_new_opens_a_lobby_with_the_caller_seated(club, game):
    await club.lobby(game, 1)
    [lobby] = club.messages()
    assert "**Ada** · host" in lobby.text
    assert lobby.labels[:5] == ["Join", "Leave", "Start", "Seats…", "Rules"]
    assert lobby.picture.startswith(b"\x89PNG")
    assert lobby.alt
    assert club.pings() == []


async def test_start_makes_a_thread_and_the_lobby_links_to_it(club):
    table = await club.game("honk", 2)
    [thread] = club.channel.threads
    [lobby] = club.messages()
    [board] = club.messages(thread.id)
    assert board.id == (await table.board()).id
    assert lobby.links == [f"https://discord.com/channels/{club.guild.id}/{thread.id}"]
    assert not lobby.controls


async def test_without_the_right_to_make_threads_the_game_stays_in_the_channel(club):
    denied = discord.PermissionOverwrite(create_public_threads=False)
    channel = await club.channel_where_bot_has(denied)
    table = await club.game("honk", 2, channel=channel)
    assert not channel.threads
    assert (await table.board()).channel_id == channel.id


async def test_a_game_stays_in_the_thread_or_forum_post_where_it_was_opened(club):
    forum = club.guild.create_forum_channel("forum")
    await club.env.settle()
    await club.bot.get_channel(forum.id).create_thread(name="post", content="Who plays?")
    await club.bot.get_channel(club.channel.id).create_thread(
        name="talk", type=discord.ChannelType.public_thread
    )
    for thread in (*forum.threads, *club.channel.threads):
        table = await club.game("honk", 2, channel=thread)
        assert (await table.board()).channel_id == thread.id


async def test_missing_permissions_are_named_and_no_table_opens(club):
    denied = discord.PermissionOverwrite(attach_files=False, read_message_history=False)
    channel = await club.channel_where_bot_has(denied)
    answer = await club.type(club.ada, "honk new", channel=channel)
    assert "**Attach Files** and **Read Message History**" in answer.text
    assert "no open table" in (await club.type(club.ada, "board", channel=channel)).text


async def test_only_the_host_starts_and_only_with_enough_players(club):
    table = await club.lobby("honk", 1)
    assert "at least 2 players" in (await club.tap(club.ada, await table.board(), "Start")).text
    await club.tap(club.ben, await table.board(), "Join")
    assert "Only the host" in (await club.tap(club.ben, await table.board(), "Start")).text


async def test_nobody_sits_twice_and_a_full_table_says_so(club):
    table = await club.lobby("honk", 5)
    assert "already have a seat" in (await club.tap(club.ben, await table.board(), "Join")).text
    assert "5 seats" in (await club.tap(club.fay, await table.board(), "Join")).text


async def test_a_host_who_leaves_hands_over_and_the_last_one_out_closes_the_lobby(club):
    table = await club.lobby("honk", 2)
    await club.tap(club.ada, await table.board(), "Leave")
    assert "**Ben** · host" in (await table.board()).text
    await club.tap(club.ben, await table.board(), "Leave")
    [closed] = club.messages()
    assert "closed" in closed.text
    assert not closed.controls


async def test_invited_people_are_asked_not_seated(club):
    table = await club.lobby("honk", 1, invite=club.ben, invite2=club.cy)
    assert [ping.names for ping in club.pings()] == [("Ben", "Cy")]
    assert len((await table.loaded()).table.players) == 1
    await club.tap(club.ben, await table.board(), "Join")
    await club.tap(club.cy, await table.board(), "Leave")
    assert "Invited" not in (await table.board()).text


async def test_join_and_start_at_once_have_one_order(club):
    table = await club.lobby("honk", 2)
    lobby = await table.board()
    _, late = await club.tap_together((club.ada, lobby, "Start"), (club.cy, lobby, "Join"))
    loaded = await table.loaded()
    assert "already started" in late.text
    assert (loaded.table.status, len(loaded.table.players)) == (Status.PLAYING, 2)


async def test_the_host_adds_and_removes_computers(club):
    table = await club.lobby("honk", 2)
    await club.tap(club.ada, await table.board(), "Add computer: hard")
    assert "**Green bot** · hard computer" in (await table.board()).text
    assert "Unrated" in (await table.board()).text
    refused = await club.tap(club.ben, await table.board(), "Remove computer: hard")
    assert "Only the host" in refused.text
    await club.tap(club.ada, await table.board(), "Remove computer: hard")
    assert len((await table.loaded()).table.players) == 2


async def test_names_stay_text(club):
    user = club.env.create_user("x", global_name="@everyone **b** <@1> http://a.b")
    table = await club.lobby("honk", [club.guild.add_member(user)])
    text = (await table.board()).text
    assert "\\@\u200beveryone \\*\\*b\\*\\* \\<\\@\u200b1\\> http\\:\\/\\/a\\.b" in text


async def test_limits_on_open_tables_are_stated(club, monkeypatch):
    monkeypatch.setattr(service, "MOST_PER_PERSON", 1)
    monkeypatch.setattr(service, "MOST_PER_SERVER", 2)
    await club.lobby("honk", 1)
    assert "at 1 open tables" in (await club.type(club.ada, "honk new")).text
    other = await club.lobby("honk", [club.ben])
    assert "the limit" in (await club.tap(club.ada, await other.board(), "Join")).text
    assert "server has 2 open tables" in (await club.type(club.cy, "honk new")).text
    assert len(club.messages()) == 2


async def test_a_game_that_chance_ends_before_any_move_is_finished(club, monkeypatch):
    monkeypatch.setattr("rules.honigtoepfchen.game._DIE", (None,))
    table = await club.game("honigtoepfchen", 1)
    assert (await table.loaded()).table.status is Status.FINISHED
    assert "Rematch" in (await table.board()).labels


async def test_the_same_level_is_a_new_choice_each_time(club):
    table = await club.lobby("honk", 1)
    first = (await table.board()).control("Add computer: easy")
    await club.tap(club.ada, await table.board(), first)
    assert (await table.board()).control("Add computer: easy").value != first.value


async def test_a_rematch_opens_after_an_earlier_ones_lobby_has_been_deleted(club):
    table = await won_by_resignation(club, club.ada, club.ben)
    final = await table.board()
    await club.tap(club.ada, final, "Rematch")
    lobby = club.messages(final.channel_id)[-1]
    await club.wait(38 * DAY)
    assert "no longer exists" in (await club.tap(club.ben, lobby, "Join")).text
    assert await club.tap(club.ben, final, "Rematch") is None
    assert "**Ben** · host" in club.messages(final.channel_id)[-1].text
