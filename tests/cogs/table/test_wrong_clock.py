"""One start with the clock a year out, and then the right time."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.records.pace import DAY, HOUR
from bot.time.clocks import Clocks
from tests.playing import move, waiting_for

pytestmark = pytest.mark.usefixtures("nothing_is_drawn")

YEAR = 365 * DAY


class Clock:
    """The bot's own. Discord's stays right."""

    def __init__(self, club, monkeypatch):
        self._club, self.error = club, 0
        init = Clocks.__init__
        monkeypatch.setattr(
            Clocks, "__init__", lambda c, store, time: init(c, store, lambda: time() + self.error)
        )

    async def restart(self, error):
        await self._club.stop()
        self.error = error
        await self._club.start()


@pytest.fixture
def clock(club, monkeypatch):
    return Clock(club, monkeypatch)


def times_stored(club):
    with closing(sqlite3.connect(club.settings.database)) as db:
        lines = [line for line in db.iterdump() if line.startswith("INSERT")]
    return {int(n): line for line in lines for n in re.findall(r"(?<![\w.])\d{10}(?![\w.])", line)}


@pytest.mark.parametrize("error", [YEAR, -YEAR], ids=["ahead", "behind"])
async def test_digests_events_and_history_keep_their_times(club, clock, error):
    await club.type(club.ben, "reminders", where="digest")
    await waiting_for(club, club.ben, "honk")
    ended = await club.game(
        "honk", [club.cy, club.dee], channel=club.guild.create_text_channel("b")
    )
    question = await club.type(club.cy, "table resign", channel=await ended.place())
    await club.tap(club.cy, question, "Resign")
    ended_at = club.now
    for organiser in (club.eli, club.fay):  # One has too few entrants to start.
        await club.type(organiser, "honk event", starts="in 5 days")
    await club.tap(club.gus, club.messages()[-1], "Join")

    await clock.restart(error)
    await club.wait(HOUR)
    await clock.restart(0)
    club.pings()
    await club.wait(DAY)
    assert [p for p in club.pings() if p.names == ("Ben",) and "You are wanted" in p.text]
    assert (await ended.loaded()).table.ended_at == ended_at
    await club.wait(4 * DAY - 2 * HOUR)
    assert (await club.type(club.ada, "tables")).text.count("joined") == 2
    await club.wait(2 * HOUR)
    assert "Round 1 of 1" in (await club.type(club.ada, "tables")).text


async def test_nothing_that_was_done_meanwhile_stays_in_the_future(club, clock):
    await club.type(club.gus, "reminders", where="digest")
    await club.tap(
        club.fay, await club.tap(club.fay, await club.type(club.fay, "help"), "Tell me"), "HONK"
    )
    await clock.restart(YEAR)

    table = await waiting_for(club, club.ben, "honk")
    await move(table)
    await club.wait(HOUR)
    await club.tap(
        club.ada, await club.tap(club.ada, await club.type(club.ada, "turns"), "Play my"), "Skip"
    )
    await club.type(club.ada, "table pace", to="relaxed")
    await club.type(club.cy, "reminders", away="3 days")
    await club.lobby("honk", [club.dee], invite=club.eli)
    await club.type(club.eli, "honk event", starts="in 2 days")
    other = club.guild.create_text_channel("other")
    await club.type(club.dee, "honk event", channel=other)
    await club.tap(club.eli, club.messages(other.id)[-1], "Join")
    await club.tap(club.dee, club.messages(other.id)[-1], "Start")
    await club.tap(club.eli, await club.type(club.eli, "table resign", channel=other), "Resign")

    await clock.restart(0)
    await club.wait(HOUR)
    ahead = {at: line for at, line in times_stored(club).items() if at > club.now + 40 * DAY}
    assert {at: line for at, line in ahead.items() if at < club.now + 2 * YEAR} == {}
    assert "until" in (await club.type(club.cy, "reminders")).text
