"""No lobby stalls in silence, or keeps anyone waiting for nothing."""

import pytest

from bot.records.pace import DAY, HOUR, MINUTE
from bot.records.table import Status
from tests.cogs.club.games import change
from tests.room import play_on

pytestmark = pytest.mark.usefixtures("nothing_is_drawn")


def told(club):
    return [(ping.names, ping.text.partition(" · ")[0]) for ping in club.pings()]


async def test_the_host_hears_that_an_invitation_was_declined_and_can_fill_the_table(club):
    guests = {"invite": club.ben, "invite2": club.cy, "invite3": club.dee}
    table = await club.lobby("alveola", 1, teams="Teams", **guests)
    await club.wait(HOUR)
    club.pings()
    for guest in (club.ben, club.cy):
        await club.tap(guest, await table.board(), "Join")
    assert "no invitation" in (await club.tap(club.ben, await table.board(), "Decline")).text
    await club.tap(club.dee, await table.board(), "Decline")
    assert told(club) == [(("Ada",), "Your table of Alveola is short of players")]
    assert "Decline" not in (await table.board()).labels
    queue = await club.tap(club.ada, await club.type(club.ada, "turns"), "Play my turns")
    await club.tap(club.ada, queue, "Fill with computers")
    assert (await table.loaded()).table.status is Status.PLAYING


async def test_whoever_may_start_is_told_once_and_has_it_in_turns_until_they_choose_to_wait(club):
    table = await club.lobby("honk", 1)
    await club.wait(HOUR)
    for label in ("Join", "Leave", "Join"):
        await club.tap(club.ben, await table.board(), label)
    ready = "Your table of HONK! is ready to start"
    assert told(club) == [(("Ada",), ready)]
    assert "0 waiting" in (await club.type(club.ben, "turns")).text
    await club.wait(3 * DAY)
    assert told(club) == [(("Ben",), ready)]
    queue = await club.tap(club.ben, await club.type(club.ben, "turns"), "Play my turns")
    assert "Nothing waits" in (await club.tap(club.ben, queue, "Wait for more players")).text
    assert "1 waiting" in (await club.type(club.ada, "turns")).text


async def test_a_table_in_a_dm_begins_at_once_or_is_refused(club):
    for options in ({"computers": 0}, {"computers": 1, "players": 3}):
        assert "Nobody else" in (await club.type(club.ada.user, "honk new", **options)).text
    for game, seats in (("honigtoepfchen", 1), ("honk", 2)):
        await club.type(club.ada.user, f"{game} new")
        table = (await (await club.newest_table()).loaded()).table
        assert (table.status, len(table.players)) == (Status.PLAYING, seats)


async def test_a_seats_panel_goes_at_the_start_or_loses_its_controls_if_it_is_too_old(club):
    stored = club.env.backend.messages[club.channel.id]
    for pause, stays in ((0, False), (20 * MINUTE, True)):
        table = await club.lobby("honk", 2)
        panel = await club.tap(club.ada, await table.board(), "Seats")
        await club.wait(pause)
        await club.tap(club.ada, await table.board(), "Start")
        assert (panel.id in stored) == stays
    answer = await club.tap(club.ada, panel, "Ben starts")
    assert (answer.id, answer.controls) == (panel.id, [])


@pytest.mark.parametrize(
    ("options", "length"),
    [
        ({}, "of 2 takes about 9 days"),
        ({"players": 4}, "of 4 takes about 20 days"),
        ({"players": 4, "computers": 2}, "of 4 takes about 10 days"),
        ({"players": 4, "pace": "relaxed"}, "about 59 days, if all look in once a day"),
        ({"players": 4, "pace": "live"}, "about 20 minutes"),
    ],
)
async def test_a_lobby_says_how_long_its_game_takes(club, options, length):
    """HONK! has 45 waits for two and 99 for four, each of 0.6 of the time between two looks."""
    await club.type(club.ada, "honk new", **options)
    assert length in club.messages()[0].text


async def test_the_list_of_tables_says_how_far_each_game_has_come(club):
    def feed_half_of_the_geese(loaded):
        while loaded.view(None).geese_left > 8:
            play_on(loaded, 1, seed=loaded.table.entries)

    table = await club.game("honk", 2)
    assert "Just begun" in (await club.type(club.cy, "tables")).text
    await change(table, feed_half_of_the_geese)
    assert "About 50% played" in (await club.type(club.cy, "tables")).text
