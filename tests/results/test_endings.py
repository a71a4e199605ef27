"""Endings that chance seldom brings about. `look` checks every place that shows the result."""

from math import inf

from tests.results import places
from tests.results.at_a_table import make_moves
from tests.results.at_an_event import open_event
from tests.results.evening import DAY, MINUTE
from tests.results.manual import End


async def under_way(evening, players, moves, **options):
    game = await evening.begun(await evening.club.game("honk", players, **options), rated=True)
    await make_moves(evening, game, moves)
    return game


async def test_nothing_crowns_a_resigned_seat_in_which_the_computer_scored_most(evening):
    game = await under_way(evening, 3, moves=3)
    await evening.resign(game, game.parts[2])
    await make_moves(evening, game, inf)
    await evening.look()
    assert game.by_rules.winners == (2,)
    await places.check_records(evening)


async def test_a_game_that_a_resignation_ends_is_shared_with_its_result(club, evening):
    game = await under_way(evening, 2, moves=3)
    await evening.resign(game, game.parts[0])
    await evening.look()
    winner = game.parts[1].member.name
    assert f"It ends so: The game is over, won by {winner}." in club.messages()[-1].alt


async def test_a_game_that_is_ended_as_it_stands_counts_as_any_other(club, evening):
    night = await open_event(evening, "honk", club.people[:3])
    await night.start()
    [game] = evening.games
    await make_moves(evening, game, 30)
    await night.end_a_game(evening.member(club.gus))
    await night.look()
    assert (game.end, sorted(game.by_rules.places)) == (End.AS_IT_STOOD, [1, 2, 3])
    [winner] = night.event.title_holders
    record = (await club.type(evening.person(winner), "stats")).text
    assert "1 win in 1 game\n🌙 1 game night won" in record
    await places.check_records(evening)


async def test_nobody_gains_from_a_lobby_that_was_started_while_its_guest_slept(club, evening):
    table = await club.lobby("honk", 2, pace="live")
    await club.wait(DAY // 3)
    await club.tap(club.ada, await table.board(), "Start")
    game = await evening.begun(table, rated=True)
    if await table.to_act() == [club.ada]:
        await make_moves(evening, game, 1)
    await club.wait(6 * MINUTE)
    await club.tap(club.ada, await table.board(), "Give seat to computer")
    await club.wait(DAY)
    await evening.type(club.ada, game, "table abandon", "Abandon")
    assert "was abandoned" in (await table.board()).text
    assert "Ada" not in (await club.type(club.ada, "leaderboard")).text


async def test_a_practice_game_is_marked_wherever_it_shows(club, evening):
    game = await under_way(evening, 2, moves=16)
    await evening.resign(game, game.parts[0])
    review = await club.tap(club.ben, await evening.tables[game].board(), "Review")
    await club.tap(
        club.ben, await club.tap(club.ben, review, "Turning point 1"), "Play on from here"
    )
    table = await club.newest_table()
    shown = [await table.board(), *[await club.type(club.ben, c) for c in ("tables", "turns")]]
    asked = await club.type(club.ben, "table resign", channel=await table.place())
    await club.tap(club.ben, asked, "Resign")
    final = await table.board()
    await club.tap(club.ben, final, "Share")
    shown += [final, await club.tap(club.ben, final, "Replay")]
    public = [*club.messages(), *club.messages(final.channel_id)]
    crownings = [each for each in public if "bot** wins!" in each.text]
    assert any(each.labels == ["Replay"] for each in crownings)
    assert [each.text for each in shown + crownings if "practice" not in each.text.lower()] == []


async def test_the_standings_give_the_reason_for_two_places_on_level_points(club, evening):
    """The first round's winners both give up the second, so three have 12 points."""
    cup = await open_event(evening, "honk", club.people[:4], rounds=2, table_size=2)
    await cup.start()
    for game in evening.running:
        await make_moves(evening, game, 2)
        await evening.resign(game, game.parts[0])
        await cup.look()
    winners, losers = sorted(evening.running, key=lambda g: -cup.event.points(g.parts[0].member))
    await evening.resign(losers, losers.parts[0])
    await evening.leave(winners, winners.parts[0])
    await evening.resign(winners, winners.parts[1])
    await cup.look()
    lines = [line for line in places.message_of(club, cup.event).text.splitlines() if "`" in line]
    assert [(line[:4], line.partition(" · ")[2]) for line in lines] == [
        ("`1.`", "12 · opponents 12"),
        ("`2.`", "12 · opponents 6"),
        ("`2.`", "12 · opponents 6"),
        ("`4.`", "0"),
    ]


async def test_a_champion_stands_on_the_podium_by_rank_and_stays_as_a_former_player(club, evening):
    cup = await open_event(evening, "honk", [club.ben, club.ada], rounds=2)
    await cup.start()
    while not cup.event.is_over:
        [game] = evening.running
        await make_moves(evening, game, 2)
        await evening.resign(game, game.part_of(evening.member(club.ben)))
        await cup.look()
    final = places.message_of(club, cup.event)
    assert evening.pictures.podium(final) == [(1, 24, True), (2, 0, False)]
    await evening.delete(evening.member(club.ada))
    assert "`1.` **Former player** · 24\n" in (await club.tap(club.ben, final, "Standings")).text
