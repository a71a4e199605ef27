"""Tables that start by themselves, invitations, Seats and the game menu."""

import pytest

from bot.people import privacy
from bot.records.pace import DAY, HOUR, MINUTE
from bot.records.table import Status
from rules.games import KEYS
from tests.cogs.club.games import change
from tests.room import exported, play_on
from tests.specimens import seats_near


async def record(table):
    return (await table.loaded()).table


@pytest.mark.parametrize("game", KEYS)
async def test_a_table_starts_when_its_seats_are_filled(club, game):
    seats = seats_near(game, 3)
    await club.type(club.ada, f"{game} new", players=seats, computers=seats - 2)
    table = await club.newest_table()
    assert "1 more player joins" in (await table.board()).text
    await club.wait(HOUR)
    await club.tap(club.ben, await table.board(), "Join")
    assert (await record(table)).status is Status.PLAYING
    await club.wait(3 * MINUTE)
    pinged = [name for ping in club.pings() for name in ping.names]
    assert sorted(pinged) == sorted(person.name for person in await table.to_act())


async def test_a_number_that_cannot_be_seated_is_refused_with_the_range(club):
    assert "2 to 5 players" in (await club.type(club.ada, "honk new", players=6)).text
    refusal = await club.type(club.ada, "alveola new", players=3, teams="Teams")
    assert "for 4 players" in refusal.text
    assert club.messages() == []


async def test_two_who_take_the_last_seat_at_once_make_one_game(club):
    await club.type(club.ada, "honk new", players=2)
    table = await club.newest_table()
    lobby = await table.board()
    answers = await club.tap_together((club.ben, lobby, "Join"), (club.cy, lobby, "Join"))
    assert ["already started" in answer.text for answer in answers if answer] == [True]
    assert (len((await record(table)).players), (await club.newest_table()).id) == (2, table.id)


async def test_the_host_is_pinged_once_and_later_anyone_seated_may_start(club):
    table = await club.lobby("honk", 1, invite=club.ben)
    await club.wait(HOUR)
    club.pings()
    await club.tap(club.ben, await table.board(), "Join")
    await club.tap(club.cy, await table.board(), "Join")
    await club.wait(HOUR)
    assert [(p.names, "ready to start" in p.text) for p in club.pings()] == [(("Ada",), True)]
    assert "Then you can too" in (await club.tap(club.ben, await table.board(), "Start")).text
    await club.wait(DAY)
    assert "Only the host" in (await club.tap(club.dee, await table.board(), "Start")).text
    await club.tap(club.ben, await table.board(), "Start")
    assert (await record(table)).status is Status.PLAYING


async def test_before_a_lobby_expires_it_can_be_filled_with_computers(club):
    await club.type(club.ada, "honk new", players=4)
    table = await club.newest_table()
    await club.wait(6 * DAY + HOUR)
    short, closing = club.pings()
    assert ("short of players" in short.text, "closes soon" in closing.text) == (True, True)
    await club.tap(club.ada, await table.board(), "Fill with computers")
    assert [p.is_computer for p in (await record(table)).players] == [False, True, True, True]


async def test_an_invitation_holds_its_seat_for_a_turn_and_an_absence_is_told_without_its_end(club):
    await club.type(club.ben, "reminders", away="3 days")
    await club.type(club.ada, "honk new", players=2)
    table = await club.newest_table()
    lobby = await table.board()
    note = await club.choose(club.ada, lobby, club.ben)
    assert ("is away" in note.text, "<t:" in note.text) == (True, False)
    assert "every seat is taken" in (await club.choose(club.ada, lobby, club.cy)).text
    assert "held for invited" in (await club.tap(club.cy, await table.board(), "Join")).text
    await club.wait(DAY + MINUTE)
    await club.tap(club.cy, await table.board(), "Join")
    assert (await record(table)).status is Status.PLAYING


async def test_the_host_chooses_teams_and_starter_and_a_rematch_passes_the_first_move_on(club):
    table = await club.lobby("alveola", 4, teams="Teams")
    assert "Only the host" in (await club.tap(club.ben, await table.board(), "Seats")).text
    panel = await club.tap(club.ada, await table.board(), "Seats")
    panel = await club.tap(club.ada, panel, "Swap 🟦 Ben and 🍀 Cy")
    await club.tap(club.ada, panel, "Dee starts")
    await club.tap(club.ada, await table.board(), "Start")
    seated = ["Ada", "Cy", "Ben", "Dee"]
    assert [p.name for p in (await record(table)).players] == seated
    assert await table.to_act() == [club.dee]
    await change(table, play_on)
    final = await table.board()
    for person in (club.dee, club.ben, club.ada, club.cy):
        await club.tap(person, final, "Rematch")
    rematch = await club.newest_table()
    assert [p.name for p in (await record(rematch)).players] == seated
    assert await rematch.to_act() == [club.ada]


@pytest.fixture
async def menu(club):
    manager = club.member("Hal", manage_guild=True)
    await club.tap(manager, await club.type(manager, "settings"), "Post the game menu")
    [menu] = club.messages()
    await club.restart()
    return menu


def button(menu, verb, game):
    return next(c for c in menu.controls if c.verb == verb and game in c.custom_id)


@pytest.mark.parametrize("game", KEYS)
async def test_one_tap_on_the_menu_gives_a_stranger_a_move_to_make(club, menu, game):
    assert "Page 1" in (await club.tap(club.gus, menu, button(menu, "rules", game))).text
    await club.tap(club.gus, menu, button(menu, "solo", game))
    assert await (await club.newest_table()).to_act() == [club.gus]


async def test_find_a_game_takes_the_oldest_seat_or_opens_one_lobby(club, menu):
    find = button(menu, "find", "honk")
    for _ in range(2):
        await club.tap(club.ada, menu, find)
    first = await club.newest_table()
    await club.lobby("honk", [club.dee])
    await club.tap(club.ben, menu, find)
    assert (first.id, (await record(first)).status) == (1, Status.PLAYING)


async def test_news_of_tables_is_by_choice_once_a_day_and_part_of_ones_data(club, menu):
    for person in (club.ben, club.cy, club.dee):
        await club.tap(person, await club.tap(person, menu, "Tell me"), "HONK!")
    await club.type(club.cy, "reminders", quiet="22-7")  # It is midnight.
    await club.type(club.dee, "reminders", away="1 week")
    for game in ("alveola", "honk", "honk"):
        await club.lobby(game, 1)
    assert [ping.names for ping in club.pings()] == [("Ben",)]
    with club.env.time_context():
        mine = await exported(club.bot.tables, club.ben.id)
        await privacy.forget(club.bot.tables, club.ben.id)
    assert mine["told_of_new_tables"] == [{"server": str(club.guild.id), "game": "honk"}]
    await club.wait(DAY + 12 * HOUR)
    await club.lobby("honk", 1)
    assert [ping.names for ping in club.pings() if "looking" in ping.text] == [("Cy",)]


@pytest.mark.parametrize("options", [{}, {"players": 3, "invite": "ben"}])
async def test_find_a_game_passes_over_a_lobby_that_needs_its_host_or_is_by_invitation(
    club, menu, options
):
    guests = {"invite": club.ben} if "invite" in options else {}
    await club.type(club.ada, "honk new", **options | guests)
    own = await club.newest_table()
    await club.tap(club.ben, await own.board(), "Join")
    for stranger in (club.cy, club.dee):
        await club.tap(stranger, menu, button(menu, "find", "honk"))
    found = await record(await club.newest_table())
    assert ([p.name for p in found.players], found.status) == (["Cy", "Dee"], Status.PLAYING)
