"""Time zones, quiet hours and dates, as people type them."""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from random import Random
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.records.people import Span
from bot.time.calendar import zone_named
from cogs.me.zone_taps import zone_label
from cogs.when.date_ranges import Absence, absence_text, read_absence
from cogs.when.moments import read_start
from cogs.when.quiet_hours import hours_text, moment_text, read_hours
from cogs.when.zone_names import all_zones
from cogs.when.zones import WhichZone, read_zone, suggest_zones
from locales import LANGUAGES, speaking
from rules.contract import Refusal

BERLIN = ZoneInfo("Europe/Berlin")
FRIDAY = datetime(2026, 12, 25, 14, 30, tzinfo=BERLIN)
NOW = int(FRIDAY.timestamp())


def read_return(text, now):
    return [absence.end for absence in read_absence(text, now) if not absence.start]


def starts(text):
    return [moment.at for moment in read_start(text, FRIDAY)]


def hours(text):
    return ", ".join(map(hours_text, read_hours(text)))


def returns(text, now=FRIDAY):
    return [f"{moment:%Y-%m-%d %H:%M}" for moment in read_return(text, now)]


@pytest.mark.parametrize(
    ("zone", "spellings"),
    {
        "Europe/Berlin": ["berlin", "Europe/Berlin", " EUROPE / berlin ", "Germany", "CET"],
        "America/New_York": ["new york", "New_York", "EST", "eastern"],
        "America/Sao_Paulo": ["São Paulo", "sao paulo"],
        "America/Argentina/Buenos_Aires": ["Buenos Aires"],
        "Australia/Melbourne": ["Melbourne"],
        "Asia/Kolkata": ["India", "kolkata"],
        "US/Pacific": ["us/pacific"],
        "Europe/London": ["UK", "london", "United Kingdom"],
        "UTC+02:00": ["UTC+2", "utc + 2", "GMT+2", "+2", "+02:00", "UTC+0200"],
        "UTC-03:30": ["UTC-3:30", "UTC−3:30", "-0330"],
        "UTC": ["utc", "GMT", "UTC+0"],
    }.items(),
)
def test_zones(zone, spellings):
    assert {read_zone(text, NOW) for text in spellings} == {zone}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("berlln", "Do you mean `Europe/Berlin`"),
        ("USA", "several time zones"),
        ("Narnia", "no place called"),
        ("Etc/GMT+2", "no place called"),
        ("UTC+15", "run from"),
        ("?", "no place called"),
    ],
)
def test_zones_that_are_refused(text, complaint):
    with pytest.raises(Refusal, match=complaint):
        read_zone(text, NOW)


def test_every_suggested_zone_is_read_as_one_with_the_same_time():
    assert suggest_zones("berl", NOW)[0] == "Europe/Berlin"
    assert suggest_zones("utc+2", NOW)[0] == "UTC+02:00"
    assert "America/Chicago" in suggest_zones("usa", NOW)[:25]
    for zone in suggest_zones("", NOW):
        read = zone_named(read_zone(zone, NOW))
        assert FRIDAY.astimezone(read).utcoffset() == FRIDAY.astimezone(ZoneInfo(zone)).utcoffset()


@pytest.mark.parametrize(
    ("meant", "spellings"),
    {
        "22:00–07:00": [
            "22-7",
            "10pm-7am",
            "22:00–07:00",
            "10 PM to 7 a.m.",
            "from 22h until 7h",
            "2200 — 0700",
            "between 22.00 and 7",
        ],
        "00:00–12:00": ["midnight-noon", "12am-12pm", "0-12", "24-12"],
        "23:30–06:15": ["11:30pm-6:15am", "23h30-6h15"],
    }.items(),
)
def test_quiet_hours(meant, spellings):
    assert {hours(text) for text in spellings} == {meant}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("10:00-07:00", "10:00–07:00, but quiet hours may last 12"),
        ("20:00-8:01", "at most"),
        ("07-07", "at most"),
        *((text, "cannot read") for text in ("22", "25-7", "13pm-7am", "22:60-7", "night", " ")),
        ("22-7 weekdays", "understand “weekdays”"),
    ],
)
def test_quiet_hours_that_are_refused(text, complaint):
    with pytest.raises(Refusal, match=complaint):
        read_hours(text)


@pytest.mark.parametrize(
    ("moment", "spellings"),
    {
        "2027-01-05 00:00": ["2027-01-05", "5 Jan", "January 5th", "until 5. JAN 2027", "the 5th"],
        "2027-01-05 18:00": ["5 Jan 18:00", "jan 5 at 6pm", "2027-01-05T18:00"],
        "2026-12-28 14:30": ["3 days", "3d", "for three days", "in 72 hours"],
        "2027-01-03 14:30": ["1 week and 2 days", "a week, 2 days", "1w2d"],
        "2027-01-25 14:30": ["a month"],
        "2026-12-26 00:00": ["tomorrow", "sat"],
        "2026-12-26 09:00": ["9am", "tomorrow 9am"],
        "2027-01-01 00:00": ["Friday", "next friday", "January", "1/1", "1.1."],
        "2027-01-13 00:00": ["13/01", "1/13", "13.1.", "13.01.2027"],
        "2026-12-01 00:00": ["2026-12-01"],
    }.items(),
)
def test_dates(moment, spellings):
    assert {text: returns(text) for text in spellings} == {text: [moment] for text in spellings}


@pytest.mark.parametrize("text", ["03/04", "3.4.", "3-4", "03/04/2027", "3/4/27"])
def test_a_day_and_month_that_could_be_swapped_have_two_readings(text):
    assert returns(text) == ["2027-04-03 00:00", "2027-03-04 00:00"]


def test_dates_across_a_leap_day_and_a_change_of_the_clocks():
    assert returns("29 Feb", FRIDAY.replace(year=2027)) == ["2028-02-29 00:00"]
    eve = datetime(2027, 3, 27, 12, tzinfo=BERLIN)
    assert returns("1 day", eve) == ["2027-03-28 12:00"]
    assert returns("24 hours", eve) == ["2027-03-28 13:00"]


@pytest.mark.parametrize(
    "text",
    [
        *("3", "31 Feb", "13/13", " ", "-3 days", "tomorrow 5 Jan", "25:00"),
        *("monday tuesday", "3 days monday", "9am evening", "at 9 at 10", "in 18:00"),
    ],
)
def test_dates_that_are_refused(text):
    with pytest.raises(Refusal, match="cannot read"):
        read_return(text, FRIDAY)


@pytest.mark.parametrize(
    ("code", "text", "meant"),
    [
        ("en", "monday at 9", "2026-12-28 09:00"),
        ("en", "at 16", "2026-12-25 16:00"),
        ("en", "2. 1. 2027", "2027-01-02 00:00, 2027-02-01 00:00"),
        ("en", "Sat 2/1", "2027-01-02 00:00"),
        ("en", "Fri 5 Jan", "2027-01-05 00:00, 2027-01-08 00:00"),
        ("en", "next sunday", "2026-12-27 00:00, 2027-01-03 00:00"),
        ("en", "Monday 18", "2026-12-28 18:00, 2027-01-18 00:00"),
        ("en", "2027-01-05T18:00-05:00", "2027-01-06 00:00"),
        ("fr", "mar. 5", "2026-12-29 05:00, 2026-12-29 17:00, 2027-01-05 00:00, 2027-03-05 00:00"),
        ("fr", "sept heures", "2026-12-25 19:00, 2026-12-25 21:30, 2026-12-26 07:00"),
        ("en", "1.5h", "2026-12-25 16:00"),
        ("en", "18h", "2026-12-26 08:30"),
        ("en", "9.30am", "2026-12-26 09:30"),
        ("en", "Feb 2027", "2027-02-01 00:00"),
        ("en", "1.5 days", "2026-12-27 02:30"),
        ("en", "1h30m", "2026-12-25 16:00"),
        ("en", "an hour and a half", "2026-12-25 16:00"),
        ("en", "30 minutes", "2026-12-25 15:00"),
        ("en", "a fortnight", "2027-01-08 14:30"),
        ("en", "3 days from now", "2026-12-28 14:30"),
        ("en", "in 3 days at 9", "2026-12-28 09:00"),
        ("en", "day after tomorrow", "2026-12-27 00:00"),
        ("en", "tomorrow at 9", "2026-12-26 09:00"),
        ("en", "tomorrow morning", "2026-12-26 00:00"),
        ("en", "tonight at 8", "2026-12-25 20:00"),
        ("en", "tues", "2026-12-29 00:00"),
        ("en", "til monday", "2026-12-28 00:00"),
        ("en", "the 5th of January, 6:30 pm", "2027-01-05 18:30"),
        ("en", "5 Jan 18:00 CET", "2027-01-05 18:00"),
        ("en", "5 Jan 18:00 +0900", "2027-01-05 10:00"),
        ("en", "5 Jan 6pm EST", "2027-01-06 00:00"),
        ("en", "<t:1799107200:F>", "2027-01-05 01:00"),
        ("de", "Montag 9 Uhr", "2026-12-28 09:00"),
        ("de", "in 3 Tagen", "2026-12-28 14:30"),
        ("de", "5.1.", "2027-01-05 00:00"),
        ("de", "bis zum 5.1. um 18:30", "2027-01-05 18:30"),
        ("de", "übermorgen früh", "2026-12-27 00:00"),
        ("de", "morgen Abend um 8", "2026-12-26 20:00"),
        ("de", "am 3. März", "2027-03-03 00:00"),
        ("de", "zwei Wochen", "2027-01-08 14:30"),
        ("de", "monday at 9", "2026-12-28 09:00"),
        ("fr", "lundi 18h", "2026-12-28 18:00"),
        ("fr", "demain à 9h30", "2026-12-26 09:30"),
        ("fr", "jusqu’au 1er février", "2027-02-01 00:00"),
        ("fr", "dans 18h", "2026-12-26 08:30"),
        ("fr", "18h", "2026-12-25 18:00, 2026-12-26 08:30"),
        ("fr", "mardi prochain", "2026-12-29 00:00"),
        ("fr", "5/1", "2027-01-05 00:00"),
        ("fr", "une semaine", "2027-01-01 14:30"),
    ],
)
def test_moments_in_each_language(code, text, meant):
    with speaking(code):
        assert ", ".join(sorted(returns(text))) == meant


@pytest.mark.parametrize(
    ("code", "text", "meant"),
    [
        ("en", "11-7", "23:00–07:00"),
        ("en", "10:30-6:30", "22:30–06:30"),
        ("en", "12-8", "00:00–08:00"),
        ("en", "1-7", "01:00–07:00"),
        ("en", "9-5", "21:00–05:00, 09:00–17:00"),
        ("en", "11-7am", "23:00–07:00"),
        ("en", "9am-5", "09:00–17:00"),
        ("en", "10pm til 7am", "22:00–07:00"),
        ("de", "von 22 bis 7 Uhr", "22:00–07:00"),
        ("de", "10 Uhr abends bis 7 Uhr morgens", "22:00–07:00"),
        ("fr", "22h-7h", "22:00–07:00"),
        ("fr", "de minuit à 7h30", "00:00–07:30"),
    ],
)
def test_hours_in_each_language(code, text, meant):
    with speaking(code):
        assert hours(text) == meant


@pytest.mark.parametrize(
    ("code", "text", "meant"),
    [
        ("en", "Eastern Time", "America/New_York"),
        ("en", "PST", "America/Los_Angeles"),
        ("en", "KST", "Asia/Seoul"),
        ("en", "MSK", "Europe/Moscow"),
        ("en", "UTC+5.30", "UTC+05:30"),
        ("en", "UTC+5.5", "UTC+05:30"),
        ("en", "Spain", "Europe/Madrid"),
        ("en", "China", "Asia/Shanghai"),
        ("en", "South Korea", "Asia/Seoul"),
        ("en", "Berlin, Germany", "Europe/Berlin"),
        ("en", "Europe/Berlin (now 01:00)", "Europe/Berlin"),
        ("de", "Wien", "Europe/Vienna"),
        ("de", "Österreich", "Europe/Vienna"),
        ("de", "Japanische Zeit", "Asia/Tokyo"),
        ("fr", "Londres", "Europe/London"),
        ("fr", "Suisse", "Europe/Zurich"),
    ],
)
def test_zones_in_each_language(code, text, meant):
    with speaking(code):
        assert read_zone(text, NOW) == meant


@pytest.mark.parametrize(
    ("text", "offered"),
    [("WEST", "Lisbon"), ("Georgia", "Tbilisi"), ("IST", "Kolkata"), ("Brazil", "Sao_Paulo")],
)
def test_a_name_with_two_meanings_is_a_question(text, offered):
    with pytest.raises(WhichZone) as question:
        read_zone(text, NOW)
    assert len(question.value.zones) > 1
    assert offered in " ".join(question.value.zones)


@pytest.mark.parametrize("text", ["North", "south", "East", "General", "Center", "Victoria"])
def test_the_last_word_of_an_obscure_name_is_a_question(text):
    with pytest.raises(WhichZone):
        read_zone(text, NOW)


@pytest.mark.parametrize("text", ["Munich", "Köln", "Mumbai", "Boston", "Portland", "Paris, Texas"])
def test_an_unknown_place_is_asked_its_time(text):
    with pytest.raises(WhichZone, match="What time is it there"):
        read_zone(text, NOW)


@pytest.mark.parametrize("code", LANGUAGES)
def test_whatever_is_written_is_read_back_and_never_with_a_word_unknown(code):
    rng = Random(code)
    with speaking(code):
        for _ in range(60):
            moment = FRIDAY + timedelta(days=rng.randrange(400), minutes=rng.randrange(1, 1440))
            quiet = Span(start := rng.randrange(1440), (start + rng.randrange(1, 721)) % 1440)
            end = moment + timedelta(minutes=rng.randrange(61, 100_000))
            absences = Absence(moment, end), Absence(moment, None), Absence(None, end)
            zone = rng.choice(all_zones()).id
            for text, read, meant in [
                (moment_text(moment), partial(read_return, now=FRIDAY), [moment]),
                (moment_text(moment), starts, [moment]),
                *((absence_text(a), partial(read_absence, now=FRIDAY), [a]) for a in absences),
                (hours_text(quiet), read_hours, [quiet]),
                (zone_label(zone, NOW), partial(read_zone, now=NOW), zone),
            ]:
                assert read(text) == meant, text
                words = text.split()
                words.insert(rng.randrange(len(words) + 1), rng.choice(["zorp", "not", "🐸"]))
                with pytest.raises(Refusal):
                    read(" ".join(words))


WORDS = ["0", "3", "12", "31", "9999", "99999999999", "jan", "days", "months", "pm", "utc", "nan"]
WORDS += ["from ", " to ", "next ", "week", "end ", "half "]
MARKS = ["-", "/", ".", ":", "+", " ", " ", "²", "٣", "1e9", "h", "mon", "at ", "<t:", ">", "ans"]


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.sampled_from(WORDS + MARKS), max_size=7).map("".join), st.sampled_from(LANGUAGES)
)
def test_anything_is_either_read_or_refused(text, code):
    for read in (
        read_hours,
        lambda t: [absence_text(absence) for absence in read_absence(t, FRIDAY)],
        lambda t: [moment.timestamp() for moment in starts(t)],
        lambda t: zone_named(read_zone(t, NOW)),
    ):
        with speaking(code), suppress(Refusal):
            assert read(text)
