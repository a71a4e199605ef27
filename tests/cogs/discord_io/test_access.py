"""Someone who has left a server, or cannot view a channel, can do nothing there but leave."""

import discord
import pytest
import simcord
from simcord.backend.models import Overwrite

from bot.records.pace import DAY, HOUR
from tests.playing import waiting_for


async def kick(club, channel, person):
    club.env.backend.remove_member(club.guild.id, person.id)
    await club.env.settle()


async def hide(club, channel, person):
    view = discord.Permissions(view_channel=True).value
    club.env.backend.set_overwrite(channel.id, Overwrite(person.id, 1, deny=view))
    await club.env.settle()


shut_out = pytest.mark.parametrize("shut_out", [kick, hide])


@shut_out
async def test_the_queue_in_a_dm_shows_and_plays_nothing_of_it(club, shut_out):
    table = await waiting_for(club, club.ben, "honk")
    lobby = await club.lobby("honeypot", 1, invite=club.ben)
    in_dm = club.ben.user
    panel = await club.tap(in_dm, await club.type(in_dm, "turns"), "Play my turns")
    invitation = await club.tap(in_dm, panel, "Skip")
    panel, invitation = sorted([panel, invitation], key=lambda shown: not shown.moves)
    await shut_out(club, club.channel, club.ben)

    for shown, control in ((panel, panel.moves[0]), (panel, "Rules"), (invitation, "Join")):
        assert "cannot view" in (await club.tap(in_dm, shown, control)).text
    assert (await table.loaded()).table.entries == 1
    assert len((await lobby.loaded()).table.players) == 1
    assert "Nothing waits" in (await club.tap(in_dm, panel, "Skip")).text


@shut_out
async def test_turns_names_nobody_and_offers_the_way_out(club, shut_out):
    table = await waiting_for(club, club.ben, "honk")
    await club.type(club.ada, "honk event")
    await club.tap(club.ben, club.messages()[-1], "Join")
    await shut_out(club, club.channel, club.ben)

    in_dm = club.ben.user
    turns = await club.type(in_dm, "turns")
    question = await club.tap(in_dm, turns, "HONK! #")
    assert "Ada" not in turns.text + question.text + "".join(turns.labels)
    assert "discord.com" not in turns.text
    await club.tap(in_dm, question, "Leave the game")
    assert (await table.loaded()).table.seat_of(club.ben.id) is None
    await club.tap(in_dm, turns, "HONK! event")
    assert "no seat" in (await club.type(in_dm, "turns")).text


@shut_out
@pytest.mark.parametrize("where", ["dm", "digest"])
async def test_no_dm_tells_of_it(club, shut_out, where):
    await club.type(club.ben, "reminders", where=where)
    await waiting_for(club, club.ben, "honk")
    await shut_out(club, club.channel, club.ben)
    club.pings()
    await club.wait(DAY - HOUR)
    await club.wait(DAY)
    assert [ping for ping in club.pings() if "Ben" in ping.names] == []


async def test_a_table_in_a_hidden_channel_is_not_played_from_another(club):
    other = club.guild.create_text_channel("other")
    await waiting_for(club, club.ben, "honk")
    await hide(club, club.channel, club.ben)
    assert "Play my turns" not in (await club.type(club.ben, "turns", channel=other)).labels
    assert "no open table" in (await club.type(club.ben, "board", channel=other)).text


async def test_nobody_is_invited_to_a_channel_that_they_cannot_view(club):
    await hide(club, club.channel, club.ben)
    assert "**Ben** cannot view" in (await club.type(club.ada, "honk new", invite=club.ben)).text
    lobby = await club.lobby("honk", 1)
    refusal = await club.choose(club.ada, await lobby.board(), club.cy, club.ben)
    assert "**Ben** cannot view" in refusal.text
    assert (await lobby.loaded()).table.invited == []


async def test_find_a_game_seats_nobody_in_a_channel_that_they_cannot_view(club):
    other = club.guild.create_text_channel("other")
    await club.type(club.ada, "honk new", players=2)
    hidden = await club.newest_table()
    await hide(club, club.channel, club.ben)
    menu = await club.type(club.ben, "help", channel=other)
    [find] = [c for c in menu.controls if c.custom_id.startswith("find:") and "honk" in c.custom_id]
    await club.tap(club.ben, menu, find)
    assert len((await hidden.loaded()).table.players) == 1
    assert (await (await club.newest_table()).loaded()).table.channel_id == other.id


async def test_an_event_in_a_hidden_channel_is_neither_listed_nor_shown(club):
    other = club.guild.create_text_channel("other")
    await club.type(club.ada, "honk event", name="Secret cup")
    await club.tap(club.ben, club.messages()[-1], "Join")
    listed = await club.type(club.ben, "tables", channel=other)
    await hide(club, club.channel, club.ben)
    assert "Secret cup" not in (await club.type(club.ben, "tables", channel=other)).text
    assert "no longer exists" in (await club.tap(club.ben, listed, "Secret cup")).text


async def test_a_private_threads_table_is_only_for_those_still_in_it(club):
    made = club.env.backend.create_thread(club.channel.id, "secret", club.ada.id, type=12)
    thread, members = simcord.ChannelHandle(club.env, club.guild, made), made.thread_members
    for person in (club.ada, club.ben, club.guild.me):
        club.env.backend.add_thread_member(thread.id, person.id)
    await club.env.settle()
    await waiting_for(club, club.ben, "honk", thread)
    assert "Play my turns" in (await club.type(club.ben, "turns")).labels
    del members[club.ben.id]
    assert "Play my turns" not in (await club.type(club.ben, "turns")).labels


async def test_a_table_whose_channel_is_deleted_stays_in_its_players_turns(club):
    await waiting_for(club, club.ben, "honk")
    other = club.guild.create_text_channel("other")
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert "Ada" in (await club.type(club.ben, "turns", channel=other)).text


async def test_a_player_moves_a_table_from_a_channel_that_is_hidden_from_the_bot(club):
    table = await waiting_for(club, club.ben, "honk")
    other = club.guild.create_text_channel("other")
    # All that Discord tells the bot of such a channel is that `@everyone` may not view it.
    view = discord.Permissions(view_channel=True).value
    club.env.backend.set_overwrite(club.channel.id, Overwrite(club.guild.id, 0, deny=view))
    await club.env.settle()
    assert "no open table" in (await club.type(club.cy, "board", channel=other)).text
    await club.type(club.ben, "board", channel=other)
    assert (await table.board()).channel_id == other.id


async def test_a_table_in_a_dm_is_in_its_players_turns_in_a_server(club):
    await club.type(club.ben.user, "honigtoepfchen new")
    assert "Honigtöpfchen" in (await club.type(club.ben, "turns")).text
