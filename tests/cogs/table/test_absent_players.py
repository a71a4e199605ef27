"""The buttons and commands that keep a table going, each once through Discord."""

import discord
import pytest

from bot.records.pace import DAY, HOUR, Pace
from bot.records.table import Status
from rules.games import KEYS, game_for
from tests.cogs.club.games import change
from tests.playing import move
from tests.room import play_on

pytestmark = pytest.mark.usefixtures("host_begins")

CHOICES = {
    "Wait longer",
    "Computer plays this turn",
    "Give seat to computer",
    "Open seat to a substitute",
    "Abandon",
}


async def record(table):
    return (await table.loaded()).table


async def confirm(club, person, command, label):
    return await club.tap(person, await club.type(person, command), label)


@pytest.fixture
async def late(club):
    """Ada, the host, is overdue at a table with Ben and Cy."""
    table = await club.game("honk", 3)
    await club.wait(25 * HOUR)
    club.pings()
    return table


# With fewer than three players, nobody is left to vote.
@pytest.mark.parametrize("game", [key for key in KEYS if 3 in game_for(key).seat_counts])
async def test_every_games_board_has_room_for_the_choices_and_a_vote(club, game):
    table = await club.game(game, 3, pace="live")
    while len(await table.to_act()) > 1:
        await move(table)
    [absent] = await table.to_act()
    assert not CHOICES & set((await table.board()).labels)
    await club.wait(HOUR)
    other = club.ben if absent is club.ada else club.ada
    await club.tap(other, await table.board(), "Give seat to computer")
    board = await table.board()
    assert CHOICES | {"Agree", "Refuse"} <= set(board.labels)
    assert "Time is up for" in board.text


async def test_the_board_says_whose_time_is_up_and_whose_still_runs(club):
    await club.type(club.ada, "reminders", away="3 days")
    table, start = await club.game("honeypot", 2), club.now
    await club.wait(25 * HOUR)
    text = (await table.board()).text
    assert f"**Ada** <t:{start + 4 * DAY}:R>" in text
    assert "Time is up for 🟦 **Ben**," in text


async def test_a_seat_goes_to_the_computer_and_its_player_takes_it_back(club, late):
    await club.tap(club.ben, await late.board(), "Give seat to computer")
    assert [ping.names for ping in club.pings()] == [("Cy",)]
    assert "no vote" in (await club.tap(club.ada, await late.board(), "Refuse")).text
    await club.tap(club.cy, await late.board(), "Agree")
    assert await late.to_act() == [club.ben]
    assert "The computer has your seat" in (await club.type(club.ada, "turns")).text
    assert "No seat" in (await club.tap(club.gus, await late.board(), "Take a seat")).text
    await club.tap(club.ada, await late.board(), "Take a seat")
    assert (await record(late)).seat_of(club.ada.id) == 0


async def test_whoever_chooses_to_wait_longer_counts_as_present(club, late):
    await club.tap(club.ben, await late.board(), "Wait longer")
    assert (await record(late)).players[1].active_at == club.now


async def test_a_substitute_sees_the_seats_secrets_only_after_taking_it(club):
    table = await club.game("honeypot", 2)
    await move(table, person=club.ben)
    hand = await club.tap(club.ada, await table.board(), "Arrange my folder")
    await club.wait(25 * HOUR)
    await club.tap(club.ben, await table.board(), "Open seat to a substitute")
    board = await table.board()
    assert "seat open to anyone" in board.text
    assert (await club.tap(club.gus, board, "Arrange my folder")).picture is None
    assert "already have a seat" in (await club.tap(club.ben, board, "Take a seat")).text
    await club.tap(club.gus, board, "Take a seat")
    assert (await club.tap(club.gus, board, "Arrange my folder")).picture == hand.picture
    assert (await club.tap(club.ada, board, "Arrange my folder")).picture is None
    assert "no longer hold" in (await club.tap(club.ada, hand, hand.moves[0])).text


async def test_the_others_abandon_a_game_without_its_absent_host(club, late):
    question = await club.tap(club.ben, await late.board(), "Abandon")
    assert "It is up to" in (await club.tap(club.ben, question, "if the others agree")).text
    assert (await record(late)).status is Status.PLAYING
    await confirm(club, club.cy, "table abandon", "if the others agree")
    [board] = club.messages((await late.place()).id)
    assert "abandoned" in board.text


async def test_a_moderator_frees_a_seat_or_ends_the_game_and_nobody_else_can(club):
    role = club.guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    moderator = club.guild.add_member(club.env.create_user("Hal"), roles=[role])
    table = await club.game("honk", 3)
    assert "Only this table's players" in (await club.type(club.gus, "table abandon")).text
    assert "for moderators" in (await club.type(club.ada, "table free", player=club.cy)).text
    await club.type(moderator, "table free", player=club.cy)
    assert "cannot come back" in (await club.tap(club.cy, await table.board(), "Take a seat")).text
    await confirm(club, moderator, "table abandon", "as a moderator")
    assert (await record(table)).status is Status.ABANDONED


async def test_leaving_hands_a_seat_on_and_resigning_concedes(club):
    table = await club.game("honk", 3)
    await confirm(club, club.cy, "table leave", "Leave the game")
    await club.tap(club.dee, await table.board(), "Take a seat")
    await confirm(club, club.ben, "table resign", "Resign")
    assert (await record(table)).people == {0: club.ada.id, 2: club.dee.id}
    await confirm(club, club.dee, "table resign", "Resign")
    assert "**Ada** wins!" in (await table.board()).text


async def test_whoever_leaves_a_rated_game_is_told_what_it_costs_and_so_is_the_table(club):
    table = await club.game("honk", 2)
    question = await club.type(club.ada, "table leave")
    assert "rated last even if you come back" in question.text
    await club.tap(club.ada, question, "Leave the game")
    await club.tap(club.ada, await table.board(), "Take a seat")
    await change(table, play_on)
    assert "Rated last for leaving, though they came back: **Ada**." in (await table.board()).text


async def test_a_nudge_keeps_to_its_limit_and_the_late_players_settings(club):
    async def nudge(person=club.ben):
        return (await club.type(person, "table nudge")).text

    await club.game("honk", 2)
    assert "too soon" in await nudge()
    assert "not waiting for any other" in await nudge(club.ada)
    await club.wait(3 * HOUR)
    club.pings()
    assert "is nudged" in await nudge()
    assert f"Next chance: <t:{club.now + 6 * HOUR}:R>" in await nudge()
    assert [ping.names for ping in club.pings()] == [("Ada",)]
    await club.type(club.ada, "reminders", where="off")
    await club.wait(7 * HOUR)
    assert "turned reminders off" in await nudge()
    assert club.pings() == []


async def test_a_table_is_paused_and_resumed_at_another_pace(club):
    table = await club.game("honk", 2, pace="live")
    await club.type(club.ada, "table pace", to="pause")
    await club.tap(club.ben, await table.board(), "Agree")
    await club.wait(40 * DAY)
    assert club.pings() == []
    assert (await table.board()).moves == []
    await club.tap(club.ben, await table.board(), "Resume")
    await club.type(club.ada, "table pace", to="relaxed")
    await club.tap(club.ben, await table.board(), "Agree")
    assert (await record(table)).pace is Pace.RELAXED
    assert f"Due <t:{club.now + 3 * DAY}:R>" in (await table.board()).text


async def test_lobbies_and_idle_tables_close_and_leave_one_message(club, late):
    lobby = await club.lobby("honk", [club.dee])
    await club.wait(29 * DAY)
    assert "nobody started it" in (await lobby.board()).text
    assert [ping.names for ping in club.pings()] == [("Dee",), ("Dee",), ("Ada", "Ben", "Cy")]
    assert "This table closes" in (await late.board()).text
    await club.wait(3 * DAY)
    [board] = club.messages((await late.place()).id)
    assert "was closed" in board.text


async def test_a_board_in_an_archived_thread_comes_back_as_a_new_message(club):
    table = await club.game("honk", 2)
    old = await table.board()
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    await club.type(club.ben, "reminders", away="1 day")
    [board] = club.messages(old.channel_id)
    assert board.id != old.id
    assert "away until" in board.text
