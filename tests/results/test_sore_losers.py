"""What someone who is losing might try."""

import re

from tests.playing import move
from tests.results import places
from tests.results.at_a_table import make_moves
from tests.results.at_an_event import open_event
from tests.results.evening import DAY, HOUR, MINUTE


async def overdue(evening, late, other):
    """A daily game of two in which both have moved, and one has just run out of time."""
    table = await evening.club.game("honk", [late, other])
    game = await evening.begun(table, rated=True)
    await make_moves(evening, game, 2)
    while await table.to_act() != [late]:
        await move(table)
    while "Time is up" not in (await table.board()).text:
        await evening.wait(HOUR)
    return game, table


async def rating(club, person):
    found = re.search(r"rating (\d+)", (await club.type(person, "stats")).text)
    return int(found[1]) if found else 1000


async def test_a_faster_pace_does_not_make_one_missed_day_a_loss_within_minutes(club, evening):
    game, table = await overdue(evening, club.ben, club.ada)
    await evening.type(club.ada, game, "table pace", to="live")
    await club.wait(6 * MINUTE)
    if "Give seat to computer" in (board := await table.board()).labels:
        await club.tap(club.ada, board, "Give seat to computer")
    await club.wait(6 * MINUTE)
    await evening.type(club.ada, game, "table abandon", "Abandon")
    assert await rating(club, club.ben) == 1000


async def test_a_faster_pace_does_not_bring_forward_the_time_that_was_stated(club, evening):
    await club.type(club.ben, "reminders", quiet="12-22")
    game, table = await overdue(evening, club.ben, club.ada)
    await club.tap(club.ada, await table.board(), "Give seat to computer")
    stated = int(re.search(r"ends before <t:(\d+)", (await table.board()).text)[1])
    await evening.type(club.ada, game, "table pace", to="live")
    await club.wait(stated - club.now - HOUR)
    await evening.type(club.ada, game, "table abandon", "Abandon")
    assert await rating(club, club.ben) == 1000


async def test_quiet_hours_do_not_excuse_walking_away_from_a_live_game(club, evening):
    table = await club.game("honk", 2, pace="live")
    game = await evening.begun(table, rated=True)
    await make_moves(evening, game, 2)
    while await table.to_act() != [club.ben]:
        await move(table)
    await club.type(club.ben, "reminders", quiet="23-11")  # It is midnight.
    await club.wait(6 * MINUTE)
    await club.tap(club.ada, await table.board(), "Give seat to computer")
    stated = int(re.search(r"ends before <t:(\d+)", (await table.board()).text)[1])
    await club.wait(stated - club.now + HOUR)
    await evening.type(club.ada, game, "table abandon", "Abandon")
    assert await rating(club, club.ben) < 1000


async def test_whoever_has_the_computer_finish_their_turn_is_rated_last(club, evening):
    game = await evening.begun(table := await club.game("honeypot", 3), rated=True)
    await make_moves(evening, game, 3)
    [digger] = await table.to_act()
    await club.tap(digger, await table.board(), "Dig")
    await evening.type(digger, game, "table leave", "Leave the game")
    await club.tap(digger, await table.board(), "Take a seat")
    for person in club.people[:3]:
        await evening.type(person, game, "table abandon", "Abandon")
    assert await rating(club, digger) < 1000


async def test_a_moderator_cannot_erase_their_loss_by_being_late_and_ending_the_game(club, evening):
    game, table = await overdue(evening, club.gus, club.ada)
    await club.tap(club.ada, await table.board(), "Give seat to computer")
    await evening.type(club.gus, game, "table abandon", "as a moderator")
    assert await rating(club, club.gus) < 1000


async def test_nobody_gains_rating_by_deleting_the_channel_while_they_lead(club, evening):
    other = club.guild.create_text_channel("other")
    night = await open_event(evening, "honk", [club.fay, club.gus])
    await night.start()
    [game] = evening.games
    await make_moves(evening, game, 16)
    club.env.backend.delete_channel((await evening.tables[game].place()).id)
    club.env.backend.delete_channel(club.channel.id)
    await club.wait(DAY)
    assert "Nobody" in (await club.type(club.gus, "leaderboard", channel=other, game="honk")).text


async def test_a_game_whose_board_names_no_winner_wins_nobody_the_night(club, evening):
    night = await open_event(evening, "honk", club.people[:6], table_size=3)
    await night.start()
    unplayed, played = evening.games
    await evening.resign(unplayed, unplayed.parts[0])
    await evening.type(club.gus, unplayed, "table abandon", "End the game")
    await make_moves(evening, played, 3)
    await evening.type(club.gus, played, "table abandon", "End the game")
    board, final = await evening.tables[unplayed].board(), places.message_of(club, night.event)
    name = unplayed.parts[1].member.name
    assert ("🏆" in board.text) == (name in final.text.splitlines()[0])


async def test_someone_who_resigned_an_events_game_is_not_shown_as_playing_it(club, evening):
    night = await open_event(evening, "honk", club.people[:3])
    await night.start()
    [game] = evening.games
    await evening.resign(game, game.part_of(evening.member(club.ben)))
    own = await night.tap(evening.member(club.ben), "My table")
    assert ("still playing" in own.text, "Play my turns" in own.labels) == (False, False)
