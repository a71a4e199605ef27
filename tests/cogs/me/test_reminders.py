"""`/reminders`, and the reminders themselves. The simulated clock starts on 1 January 2026."""

import pytest

from bot.records.pace import DAY, HOUR
from bot.records.people import Person, PingsBy, Span
from bot.store import people
from cogs.board import height
from cogs.discord_io import message
from locales import LANGUAGES
from tests.club import Control

pytestmark = pytest.mark.usefixtures("host_begins")


async def settings(club):
    async with club.bot.store.reading() as db:
        return await people.person(db, club.ada.id)


async def test_each_argument_is_said_back_and_each_can_be_cleared(club):
    start = club.now
    given = {"where": "dm", "zone": "UTC+2", "quiet": "10pm-7am", "away": "5 Jan"}
    text = (await club.type(club.ada, "reminders", **given)).text.replace("\\", "")
    for understood in ("DM you", "UTC+02:00", "02:00 now", "22:00–07:00", "Monday, 5 January 2026"):
        assert understood in text
    away = [Span(start, start + 4 * DAY - 2 * HOUR)]
    quiet = Span(22 * 60, 7 * 60)
    assert await settings(club) == Person(
        delivery=PingsBy.DM, zone="UTC+02:00", quiet=quiet, away=away
    )
    await club.wait(HOUR)
    await club.type(club.ada, "reminders", where="channel", zone="off", quiet="None", away="back")
    assert await settings(club) == Person(away=[Span(start, start + HOUR)])


async def test_a_bad_argument_is_named_and_the_others_are_kept(club):
    assert "@everyone" not in (await club.type(club.ada, "reminders", zone="@everyone")).text
    answer = await club.type(club.ada, "reminders", zone="UTC+20", quiet="22-7", away="91 days")
    assert "`zone` is unchanged" in answer.text
    assert await settings(club) == Person(quiet=Span(22 * 60, 7 * 60))
    places = await club.tap(club.ada, answer, "01:00")
    assert "90 days at most" in (await club.tap(club.ada, places, "Berlin")).text
    assert "has passed" in (await club.type(club.ada, "reminders", away="2025-12-01")).text
    for text in ("9999-12-31 23:59", "0001-01-01", "from 9999-12-30", "9999-12-01 to 9999-12-30"):
        assert "unchanged" in (await club.type(club.ada, "reminders", away=text)).text


async def test_a_date_that_could_be_either_gets_a_question(club):
    start = club.now
    question = await club.type(club.ada, "reminders", away="03/04")
    assert question.labels[:2] == [
        "Until Friday, 3 April 2026, 00:00",
        "Until Wednesday, 4 March 2026, 00:00",
    ]
    assert await settings(club) == Person()
    await club.tap(club.ada, question, "March")
    assert (await settings(club)).away == [Span(start, start + (31 + 28 + 3) * DAY)]


async def test_the_common_changes_are_taps(club):
    panel = await club.type(club.ada, "reminders")
    for label in ("Off", "23:00–08:00", "1 week"):
        panel = await club.tap(club.ada, panel, label)
    week = [Span(club.now, club.now + 7 * DAY)]
    quiet = Span(23 * 60, 8 * 60)
    assert await settings(club) == Person(delivery=PingsBy.OFF, quiet=quiet, away=week)
    for label in ("In the channel", "No quiet hours", "I am back"):
        panel = await club.tap(club.ada, panel, label)
    for custom_id in ("reminders:0:0:where|pigeon", "reminders:0:0:colour|red"):
        assert "do not know" in (await club.tap(club.ada, panel, Control("", custom_id))).text
    assert await settings(club) == Person()


async def test_the_zone_has_suggestions(club):
    found = await club.suggestions(club.ada, "reminders", "zone", "berl")
    assert found["Europe/Berlin"] == "Europe/Berlin (now 01:00)"
    assert len(await club.suggestions(club.ada, "reminders", "zone")) == 25


async def test_the_board_says_who_is_away_and_moves_their_deadline(club):
    table, start = await club.game("honk", 2), club.now
    await club.type(club.ada, "reminders", away="3 days")
    text = (await table.board()).text
    assert f"away until <t:{start + 3 * DAY}:f>" in text
    assert f"Due <t:{start + 4 * DAY}:R>" in text
    await club.wait(3 * DAY)
    assert "away" not in (await table.board()).text


async def test_a_reminder_names_the_game_and_its_link_outlasts_the_board(club):
    table = await club.game("honk", 2)
    await club.wait(25 * HOUR)  # The board has been posted anew since the last reminder.
    reminder, board = club.messages((await table.place()).id)
    assert "HONK!" in reminder.text
    assert reminder.links == [f"https://discord.com/channels/{club.guild.id}/{board.channel_id}"]
    assert "someone else's" in (await club.tap(club.ben, reminder, "Snooze")).text
    assert "remind you" in (await club.tap(club.ada, reminder, "Snooze")).text
    assert [message.id for message in club.messages(board.channel_id)] == [board.id]


@pytest.mark.parametrize("where", ["channel", "dm"])
async def test_a_posted_reminder_follows_the_deadline_without_a_new_ping(club, where):
    await club.type(club.ada, "reminders", where=where)
    await club.game("honk", 2)
    start = club.now
    await club.wait(13 * HOUR)
    channel_id = club.pings()[-1].channel_id

    def reminder():
        [found] = [m for m in club.messages(channel_id) if "Snooze" in m.labels]
        return found.id, found.text

    posted, _ = reminder()
    words = f"Still your turn in HONK! · {club.ada.mention}"
    await club.restart(downtime=5 * HOUR)
    await club.wait(5 * HOUR)  # Past the old time of the last call, when the table is looked at.
    assert reminder() == (posted, f"{words}\nDue <t:{start + 29 * HOUR}:R>.")
    await club.type(club.ada, "reminders", away="3 days")
    assert reminder() == (posted, f"{words}\nDue <t:{start + 29 * HOUR + 3 * DAY}:R>.")
    assert club.pings() == []


async def test_where_a_game_has_no_thread_a_reminder_brings_the_board_down(club):
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    await club.type(club.ada, "reminders", where="dm")
    table = await club.game("honk", 2)
    await club.wait(HOUR)
    [reminder] = club.messages(club.pings()[0].channel_id)
    answer = await club.tap(club.ada, reminder, "Bring the board down")
    assert answer.links[0].endswith(f"/{club.channel.id}/{(await table.board()).id}")

    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=2)
    assert "cannot show" in (await club.tap(club.ada, reminder, "Bring the board down")).text
    assert (await table.place()).id == club.channel.id


async def test_closed_dms_fall_back_to_the_channel_and_say_so_once(club):
    await club.type(club.ada, "reminders", where="dm")
    table = await club.game("honk", 2)
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await club.wait(23 * HOUR)
    pings = club.pings()
    assert {ping.channel_id for ping in pings} == {(await table.place()).id}
    assert ["cannot send you DMs" in ping.text for ping in pings] == [True, False, False]
    assert (await settings(club)).delivery is PingsBy.CHANNEL


async def test_going_away_after_the_last_call_brings_another_on_coming_back(club):
    table = await club.game("honk", 2)
    await club.wait(22.5 * HOUR)
    assert "nearly up" in club.pings()[-1].text
    await club.type(club.ada, "reminders", away="5 days")
    [reminder] = [m for m in club.messages((await table.place()).id) if "Snooze" in m.labels]
    assert "Still your turn" in reminder.text
    await club.wait(5 * DAY + 0.5 * HOUR)
    [ping] = club.pings()
    assert "nearly up" in ping.text


async def test_a_last_call_is_corrected_when_the_time_has_run_out(club):
    table = await club.game("honk", 2)
    await club.wait(25 * HOUR)
    [reminder] = [m for m in club.messages((await table.place()).id) if "Snooze" in m.labels]
    assert ("nearly up" in reminder.text, "Was due" in reminder.text) == (False, True)


async def test_what_was_typed_is_kept_through_each_question_and_a_restart(club):
    start = club.now
    question = await club.type(club.ada, "reminders", zone="Munich", quiet="9-5", away="tomorrow")
    assert await settings(club) == Person()
    await club.restart(downtime=HOUR)
    places = await club.tap(club.ada, question, "01:00")
    hours = await club.tap(club.ada, places, places.controls[0])
    await club.tap(club.ada, hours, "21:00–05:00")
    away = [Span(start + HOUR, start + 23 * HOUR)]
    assert await settings(club) == Person(zone="Europe/Berlin", quiet=Span(1260, 300), away=away)


async def test_from_a_refusal_an_absence_is_three_taps_away_and_quiet_hours_two(club):
    start = club.now
    shown = await club.type(club.ada, "reminders", zone="Berlin", away="over Easter")
    for label in ("30 March", "7 April", "18:15"):
        shown = await club.tap(club.ada, shown, label)
    summer = start - 2 * HOUR
    assert (await settings(club)).away == [Span(summer + 88 * DAY, summer + 96 * DAY + 65_700)]
    await club.tap(club.ada, shown, "Cancel planned absence")
    shown = await club.type(club.ada, "reminders", quiet="at night")
    for label in ("23:30", "06:00"):
        shown = await club.tap(club.ada, shown, label)
    assert await settings(club) == Person(zone="Europe/Berlin", quiet=Span(1410, 360))


async def test_a_start_alone_asks_for_the_end_and_the_board_says_away_only_then(club):
    table, start = await club.game("honk", 2), club.now
    shown = await club.type(club.ada, "reminders", away="from tomorrow 06:00")
    assert await settings(club) == Person()
    for label in ("5 January", "00:00"):
        shown = await club.tap(club.ada, shown, label)
    await club.wait(29 * HOUR)
    assert "away" not in (await table.board()).text
    await club.wait(HOUR + 60)
    assert f"away until <t:{start + 4 * DAY}:f>" in (await table.board()).text


async def test_suggestions_show_how_a_date_and_hours_are_read(club):
    assert await club.suggestions(club.ada, "reminders", "away", "monday at 9") == {
        "Until Monday, 5 January 2026, 09:00": "Until Monday, 5 January 2026, 09:00"
    }
    assert [*await club.suggestions(club.ada, "reminders", "quiet", "11-7am")] == ["23:00–07:00"]


@pytest.mark.parametrize("code", LANGUAGES)
async def test_the_answer_fits_a_phone_and_says_what_changed(club, code, monkeypatch):
    heights = []

    def layout(screen, stamp, real=message.layout):
        heights.append(height.of_text(screen.text) + height.of_controls(screen.controls))
        return real(screen, stamp)

    await club.type(club.ada, "honk league")
    monkeypatch.setattr(message, "layout", layout)
    club.languages[None] = code
    everything = {"where": "digest", "zone": "Los Angeles", "quiet": "22-7", "away": "March 16-19"}
    for given in ({"away": "3d"}, {"away": "March 15-19"}, everything, {}):
        answer = await club.type(club.ada, "reminders", **given)
        assert answer.text.count("✅") == len(given)
        assert "reminders" in {control.verb for control in answer.controls}
    assert answer.text.count("🧳") == 2
    assert max(heights) <= height.SCREEN
