"""What people are told as seats change hands and games end."""

import pytest

from bot.records.pace import DAY, HOUR
from bot.records.table import Status
from bot.tables import seats
from tests.cogs.club.games import change
from tests.playing import move
from tests.room import all_move, play_on

pytestmark = pytest.mark.usefixtures("nothing_is_drawn")


async def test_someone_who_resigned_hears_how_it_ended(club):
    table = await club.game("honk", 3)
    await change(table, lambda loaded: (all_move(loaded), seats.resign(loaded, 2)))
    await club.wait(HOUR)
    club.pings()
    await change(table, play_on)
    assert [p for p in club.pings() if "Cy" in p.names and "is over" in p.text and "🏆" in p.text]


async def test_whoever_ends_a_game_by_resigning_is_not_pinged_for_it(club):
    table = await club.game("honk", 2)
    await club.wait(HOUR)
    club.pings()
    await club.tap(club.ben, await club.type(club.ben, "table resign"), "Resign")
    assert [ping.names for ping in club.pings()] == [("Ada",)]
    assert "to play" not in (await table.board()).alt


async def test_the_board_names_every_seat_that_went_and_until_when_they_may_return(club):
    table = await club.game("honeypot", 3)
    await move(table, person=club.ada)
    await club.wait(DAY + HOUR)
    club.pings()
    await club.tap(club.ada, await table.board(), "Give seat to computer")
    text, until = (await table.board()).text, f"<t:{club.now + DAY}:f>"
    for name in ("Ben", "Cy"):
        assert f"**{name}** ran out of time" in text
        assert f"ends before {until}, **{name}** is not rated" in text
    assert sum(f"Take it back by {until}" in ping.text for ping in club.pings()) == 2


async def test_a_rematch_shows_and_keeps_its_teams_whoever_joins_first(club):
    table = await club.game("alveola", 4, teams="Teams")
    await change(table, lambda loaded: loaded.end(Status.ABANDONED))
    final = await table.board()
    for person in (club.dee, club.ben, club.cy):
        await club.tap(person, final, "Rematch")
    again = await club.newest_table()
    await club.tap(club.dee, await club.tap(club.dee, await again.board(), "Seats"), "Cy starts")
    lines = (await again.board()).text.splitlines()
    colours = [line.partition(" · ")[0] for line in lines if "** · " in line]
    assert len(colours) == 3
    assert all(colour in final.text for colour in colours)
    await club.tap(club.ada, final, "Rematch")
    players = (await again.loaded()).table.players
    assert [player.name for player in players] == ["Ada", "Ben", "Cy", "Dee"]
    assert await again.to_act() == [club.cy]
