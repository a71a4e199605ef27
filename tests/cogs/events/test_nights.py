"""The weekly night, as people see it. The clock starts on Thursday 1 January 2026."""

import pytest

from bot.records.pace import DAY, HOUR, MINUTE, WEEK
from tests.cogs.club.test_lists import private_thread
from tests.cogs.events.night import Night, open_night

pytestmark = pytest.mark.usefixtures("nothing_is_drawn")


async def test_a_weekly_night_from_its_command_to_the_next(club):
    await club.type(club.ada, "reminders", zone="Berlin")
    await club.type(club.cy, "reminders", where="dm")
    start, night = club.now + DAY + 18 * HOUR, Night(club)
    shown = await club.type(club.ada, "honk event", repeat="1")
    for label in ("Friday, 2 January", "19:00"):
        shown = await club.tap(club.ada, shown, label)
    for person in (club.ben, club.cy):
        assert "whether you are here" in (await night.tap(person, "Join")).text
    assert "Every week" in (await night.message()).text
    club.pings()
    await club.wait(start - 10 * MINUTE - club.now)
    by_dm, in_channel = club.pings()
    assert (by_dm.names, in_channel.names) == (("Cy",), ("Ada", "Ben"))
    await club.tap(club.cy, club.messages(by_dm.channel_id)[-1], "I'm here")
    await club.tap(club.ada, club.messages()[-1], "I'm here")
    assert "**Ada** ✅, **Ben**, **Cy** ✅" in (await night.message()).text
    await club.wait(11 * MINUTE)
    left = [*club.messages(), *club.messages(by_dm.channel_id)]
    assert not [shown for shown in left if "I'm here" in shown.labels]
    assert "too late" in (await night.tap(club.ben, "Join")).text
    await night.play_round()
    await club.restart()
    assert f"next night is on <t:{start + WEEK}:F>" in (await night.message()).text
    await club.wait(2 * MINUTE)
    assert "3 have joined" in club.messages()[-1].text
    for _ in range(4):
        assert await club.type(club.ada, "honk event") is None
    assert "5 open events" in (await club.type(club.ada, "honk event")).text


async def test_the_organiser_skips_and_moves_by_taps_and_entrants_are_told(club):
    start = club.now + 2 * DAY
    night = await open_night(club, 2, start=False, starts="in 2 days", repeat="2")
    club.pings()
    await night.tap(club.ada, "Organise", "Skip this night")
    await night.tap(club.ada, "Organise", "Move this night", "20 January", "18:30")
    times = [start + 2 * WEEK, start + 17 * DAY + 18 * HOUR + 30 * MINUTE]
    assert [ping.text for ping in club.pings()] == [
        f"HONK! game night has a new time: <t:{at}:F> · {club.ben.mention}" for at in times
    ]
    assert f"<t:{times[1]}:F>" in (await night.message()).text


async def test_a_roll_call_goes_when_the_start_moves_and_start_waits_for_all(club):
    night = await open_night(club, 2, start=False, starts="in 20 minutes", pace="live")
    await club.wait(10 * MINUTE)
    await club.restart()
    await night.tap(club.ada, "Organise", "Move the start", "2 January", "18:30")
    assert not [shown for shown in club.messages() if {"I'm here", "Start"} & {*shown.labels}]
    await club.wait((await night.record()).starts_at - 10 * MINUTE - club.now)
    for person in (club.ada, club.ben):
        await night.tap(person, "I'm here")
    await night.tap(club.ada, "Start")
    assert "Round 1" in (await night.message()).text


async def test_those_who_asked_hear_of_an_event_within_the_limits_for_tables(club):
    for person in (club.ada, club.ben, club.cy):
        menu = await club.tap(person, await club.type(person, "help"), "Tell me")
        await club.tap(person, menu, "HONK!")
    await club.type(club.cy, "reminders", away="3 days")
    await club.type(club.ada, "honk event")
    await club.tap(club.ben, club.messages()[-1], "Join")
    await club.type(club.ada, "honk event")
    await club.type(club.ada, "honk new")
    assert [ping.names for ping in club.pings()] == [("Ben",)]
    assert "**Ben**" in (await Night(club).message()).text


@pytest.mark.parametrize(
    ("options", "has_length", "has_league"),
    [
        ({"rounds": 9, "pace": "relaxed"}, True, True),
        ({"rounds": 2, "table_size": 2}, True, False),
        ({"rounds": 1}, False, False),
        ({"rounds": 9, "pace": "live"}, False, False),
    ],
)
async def test_a_slow_tournament_says_how_long_it_takes(club, options, has_length, has_league):
    text = (await (await open_night(club, 1, start=False, **options)).message()).text
    assert ("likely to take" in text, "`/honk league`" in text) == (has_length, has_league)


@pytest.mark.parametrize("command", ["honk event", "honk new"])
async def test_a_private_thread_calls_in_nobody_who_only_asked_to_hear(club, command):
    menu = await club.tap(club.cy, await club.type(club.cy, "help"), "Tell me")
    await club.tap(club.cy, menu, "HONK!")
    thread, *_members = await private_thread(club)
    await club.type(club.ada, command, channel=thread)
    await club.wait(MINUTE)
    assert (len(club.messages(thread.id)), club.pings()) == (1, [])
