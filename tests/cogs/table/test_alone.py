"""No clock runs where no other person waits."""

import pytest

from bot.records.pace import DAY, HOUR
from tests.playing import waiting_for

pytestmark = pytest.mark.usefixtures("nothing_is_drawn")


@pytest.mark.parametrize(("pace", "where"), [("live", "channel"), ("daily", "digest")])
async def test_a_game_alone_has_no_deadline_and_one_reminder(club, pace, where):
    await club.type(club.ada, "reminders", where=where)
    table = await club.game("honigtoepfchen", 1, pace=pace)
    await club.wait(HOUR)
    assert club.pings() == []
    await club.wait(5 * DAY)
    assert [ping.names for ping in club.pings()] == [("Ada",)]
    for shown in (await table.board(), await club.type(club.ada, "turns")):
        assert "<t:" not in shown.text
        assert "Time is up" not in shown.text


async def test_the_clock_stops_when_the_other_person_leaves_and_starts_afresh_with_the_next(club):
    table = await waiting_for(club, club.ada, "honigtoepfchen")
    await club.wait(DAY + HOUR)
    asked = await club.type(club.ben, "table leave")
    await club.tap(club.ben, asked, "Leave the game")
    assert not (await table.loaded()).table.overdue
    await club.wait(3 * DAY)
    await club.tap(club.cy, await table.board(), "Take a seat")
    assert f"Due <t:{club.now + DAY}:R>" in (await table.board()).text
