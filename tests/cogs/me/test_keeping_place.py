"""**Play my turns** stays in view and in one message, and can be emptied."""

import discord
import pytest

from bot.records.pace import HOUR, MINUTE
from tests.playing import move, play_the_queue, waiting_for

pytestmark = pytest.mark.usefixtures("nothing_is_drawn")


async def queue_of(club, person, channel=None):
    listing = await club.type(person, "turns", channel=channel)
    return await club.tap(person, listing, "Play my turns")


def private_messages(club, channel_id):
    return [m.id for m in club.env.backend.messages[channel_id].values() if m.flags & 64]


async def test_a_hint_is_followed_in_the_queues_one_message(club):
    for _table in range(2):
        await waiting_for(club, club.ada, "honigtoepfchen")
    before = private_messages(club, club.channel.id)
    queue = await queue_of(club, club.ada)
    done = await club.tap(club.ada, await club.tap(club.ada, queue, "Hint"), "Do that")
    assert ("**Ada**" in done.text, done.labels) == (True, ["Next table"])
    assert private_messages(club, club.channel.id) == [*before, queue.id]


async def test_a_late_tap_in_the_queue_does_not_have_it_swept_away(club):
    table = await club.game("honigtoepfchen", 1)
    queue = await queue_of(club, club.ada)
    await move(table)
    queue = await club.tap(club.ada, queue, queue.moves[0])
    assert "out of date" in queue.text
    await move(table)
    assert queue.id in private_messages(club, club.channel.id)


async def test_tables_with_no_other_person_have_one_turn_each_time_it_is_opened(club):
    for game, computers in (("honigtoepfchen", 0), ("honk", 1)):
        await club.game(game, 1, computers=computers)
    for _visit in range(2):
        listing = await club.type(club.ada, "turns")
        assert (await play_the_queue(club, club.ada, listing))[0] == 2


async def test_in_a_channel_without_threads_it_moves_below_each_new_board(club):
    denied = discord.PermissionOverwrite(create_public_threads=False)
    channel = await club.channel_where_bot_has(denied)
    for _table in range(2):
        await waiting_for(club, club.ada, "honigtoepfchen", channel)
    await club.wait(HOUR)
    queue = await queue_of(club, club.ada, channel)
    done = await club.tap(club.ada, queue, queue.moves[0])
    newest = [*club.env.backend.messages[channel.id]][-2:]
    assert newest == [club.messages(channel.id)[-1].id, done.id]
    assert queue.id not in private_messages(club, channel.id)


async def test_a_turn_that_comes_meanwhile_pings_only_once_they_have_stopped(club):
    await waiting_for(club, club.ada, "honigtoepfchen")
    other = await waiting_for(club, club.ben, "honigtoepfchen")
    await club.wait(HOUR)
    await queue_of(club, club.ada)
    club.pings()
    await move(other)
    await club.wait(4 * MINUTE)
    assert club.pings() == []
    await club.wait(2 * MINUTE)
    assert [ping.names for ping in club.pings()] == [("Ada",)]


async def test_the_panel_of_a_sealed_folder_goes_when_all_have_sealed(club):
    table = await club.game("honeypot", 2)
    place = (await table.board()).channel_id
    await move(table, person=club.ada)
    assert len(private_messages(club, place)) == 1
    assert "until all have" in (await club.tap(club.ada, await table.board(), "Arrange")).text
    await move(table, person=club.ben)
    assert private_messages(club, place) == []
