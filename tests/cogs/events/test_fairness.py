"""Nobody judges their own case, and nobody is rated for an event that they were not at."""

import discord
import pytest

from bot.records.event import Stage
from bot.records.pace import DAY, HOUR, MINUTE
from tests.club import Control
from tests.cogs.club.games import change
from tests.cogs.events.night import open_night
from tests.playing import move
from tests.room import all_move, play_on

pytestmark = pytest.mark.usefixtures("nothing_is_drawn")


async def under_way(club, people, **options):
    night = await open_night(club, people, **options)
    for table in await night.tables():
        await change(table, all_move)
    club.pings()
    return night


async def ratings(club):
    async with club.bot.store.reading() as db:
        return dict(await db.execute_fetchall("SELECT user_id, mu FROM ratings"))


async def remove(night, official, person):
    club = night.club
    asked = await club.choose(official, await night.tap(official, "Organise"), person)
    return await club.tap(official, asked, "Remove")


async def table_of(night, person, *, theirs=True):
    for table in await night.tables():
        if ((await table.loaded()).table.seat_of(person.id) is not None) == theirs:
            return table
    raise AssertionError


def make_moderator(club, person):
    role = club.guild.create_role("staff", permissions=discord.Permissions(manage_messages=True))
    club.env.backend.add_member_role(club.guild.id, person.id, role.id)


async def test_an_organiser_who_has_entered_can_neither_remove_a_person_nor_end_a_table(club):
    night = await open_night(club, 4, table_size=2, start=False)
    stale = await club.choose(club.ada, await night.tap(club.ada, "Organise"), club.ben)
    await night.tap(club.ada, "Start")
    assert "only a moderator" in (await club.tap(club.ada, stale, "Remove")).text
    rival = await table_of(night, club.ada, theirs=False)
    await night.tap(club.ada, "Leave", "Withdraw")  # Her points would still count.
    panel = await night.tap(club.ada, "Organise")
    assert (panel.labels, panel.prompts) == (["End the event"], [])
    sure = Control("", f"event-run:0:0:{(await night.record()).id}|table|{rival.id}|sure")
    assert "only a moderator" in (await club.tap(club.ada, panel, sure)).text


async def test_an_organiser_who_has_not_entered_can_and_then_cannot_enter(club):
    night = await open_night(club, 4, rounds=2, start=False)
    await night.tap(club.ada, "Leave")
    await night.tap(club.ada, "Start")
    [table] = await night.tables()
    await change(table, all_move)
    club.pings()
    await remove(night, club.ada, club.dee)
    [told] = [ping.text for ping in club.pings() if "Dee" in ping.names]
    assert told.startswith("The organiser removed you from HONK! tournament")
    assert "**Dee** was removed from the event" in (await table.board()).text
    own = await night.tap(club.dee, "My table")
    assert (own.text, own.labels) == ("You were removed from this event.", [])
    assert "cannot enter" in (await night.tap(club.ada, "Join")).text

    await night.tap(club.ada, "Organise", "Table #", "End the game")
    loaded = await table.loaded()
    scores = loaded.game.outcome(loaded.game.end_early(loaded.state)).scores
    best = max(loaded.table.people, key=lambda seat: scores[seat])
    winner, board = loaded.table.players[best].name, (await table.board()).text
    assert f"**{winner}** wins!" in board or "win!" in board
    assert "ended as it stood" in board
    assert len(await ratings(club)) == 3


async def test_whoever_is_removed_before_the_start_is_told_and_did_not_take_part(club):
    night = await open_night(club, 3, start=False)
    await remove(night, club.ada, club.cy)
    assert [ping.text[:25] for ping in club.pings()] == ["The organiser removed you"]
    await night.tap(club.ada, "Start")
    await night.play_round()
    await change(await club.game("honk", [club.cy, club.dee]), play_on)
    assert "Finished events…" not in (await club.type(club.cy, "history")).prompts
    assert "Finished events…" in (await club.type(club.ben, "history")).prompts


@pytest.mark.parametrize("how", ["remove", "table free", "table abandon"])
async def test_a_moderator_who_has_entered_gains_no_rating_and_no_title(club, how):
    make_moderator(club, club.ada)
    night = await under_way(club, 2)
    [table] = await night.tables()
    if how == "remove":
        await remove(night, club.ada, club.ben)
    else:
        options = {"player": club.ben} if how == "table free" else {}
        asked = await club.type(club.ada, how, channel=await table.place(), **options)
        assert "no title" in asked.text
        await club.tap(club.ada, asked, asked.controls[0])
    await night.play_round()
    assert await ratings(club) == {}
    assert "⚖️ **Ada**" in (await night.message()).text
    assert "night won" not in (await club.type(club.ada, "stats")).text


async def test_an_event_that_an_entrant_ends_early_awards_no_title(club):
    night = await under_way(club, 4, rounds=2, table_size=2)
    await night.play_round()
    before = await ratings(club)
    for table in await night.tables():
        await change(table, all_move)
    own = (await (await table_of(night, club.ada)).loaded()).table.people.values()
    await night.tap(club.ada, "Organise", "End the event", "End the event")
    final, after = await night.message(), await ratings(club)
    assert "awards no title" in final.text
    assert "Champion" not in final.text
    assert after[club.ada.id] < before[club.ada.id]
    assert {user for user in after if after[user] != before[user]} == {*own}


async def test_a_leader_who_ends_it_by_withdrawing_wins_no_title(club):
    night = await under_way(club, 2, rounds=3, pace="live")
    await club.tap(club.ben, await club.type(club.ben, "table resign"), "Resign")
    await night.tap(club.ada, "Leave")
    await club.wait(3 * MINUTE)
    assert "awards no title" in (await night.message()).text


async def test_an_event_in_which_nothing_was_played_is_called_off(club):
    night = await open_night(club, 3, rounds=2)
    await night.tap(club.ada, "Organise", "End the event", "End the event")
    assert "called off" in (await night.message()).text
    assert await ratings(club) == {}


async def test_start_is_refused_while_there_are_too_few(club):
    night = await open_night(club, 1, start=False)
    assert "at least 2" in (await night.tap(club.ada, "Start")).text
    assert (await night.record()).stage is Stage.GATHERING


async def test_an_event_whose_start_the_bot_slept_through_is_put_off_and_all_are_told(club):
    await club.type(club.ben, "reminders", where="dm")
    await club.type(club.cy, "reminders", where="off")
    night = await open_night(club, 4, pace="live", starts="in 2 hours", start=False)
    planned = club.now + 2 * HOUR
    club.pings()
    await club.restart(downtime=10 * HOUR)
    pings = club.pings()
    assert sorted(ping.names for ping in pings) == [("Ada", "Dee"), ("Ben",)]
    assert all(f"new time: <t:{planned + DAY}:F>" in ping.text for ping in pings)
    await club.wait(planned + DAY - club.now - MINUTE)
    assert (await night.record()).stage is Stage.GATHERING
    for person in (club.ada, club.cy):
        await night.tap(person, "I'm here")
    await club.wait(2 * MINUTE)
    assert (await night.record()).stage is Stage.PLAYING


async def test_a_short_outage_only_delays_the_start(club):
    night = await open_night(club, 2, starts="in 2 minutes", start=False)
    await club.restart(downtime=8 * MINUTE)
    assert (await night.record()).stage is Stage.PLAYING


async def test_a_move_resets_the_count_of_missed_turns(club):
    night = await open_night(club, 2, rounds=1)
    [table] = await night.tables()
    for is_missed in (True, True, False, True, True):
        while await table.to_act() == [club.ada]:
            await move(table)
        if is_missed:
            await club.wait(DAY + MINUTE)
        while not is_missed and await table.to_act() == [club.ben]:
            await move(table)
    assert (await table.loaded()).table.seat_of(club.ben.id) is not None


async def test_going_away_names_the_games_whose_clocks_run_on(club):
    await club.game("honeypot", 2)
    night = await open_night(club, 2)
    [table] = await night.tables()
    answer = (await club.type(club.ben, "reminders", away="7 days")).text.replace("\\", "")
    assert f"pinged at: HONK! #{table.id} and HONK! event." in answer


async def test_in_mid_round_a_loser_is_not_above_those_still_playing(club):
    night = await under_way(club, 4, rounds=2, table_size=2)
    table = await table_of(night, club.ada)
    await club.tap(
        club.ada, await club.type(club.ada, "table resign", channel=await table.place()), "Resign"
    )
    lines = [line for line in (await night.message()).text.splitlines() if line.startswith("`")]
    assert [line[:4] for line in lines] == ["`1.`", "`2.`", "`2.`", "`4.`"]
    assert "Ada" in lines[3]
    assert "still playing" in lines[1]
