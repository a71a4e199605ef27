"""Time zones, quiet hours and dates, as people type them."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.tables.calendar import zone_named
from cogs.common.times import hours_text, read_hours, read_return
from cogs.common.zones import read_zone, suggest_zones
from rules.contract import Refusal

BERLIN = ZoneInfo("Europe/Berlin")
FRIDAY = datetime(2026, 12, 25, 14, 30, tzinfo=BERLIN)
NOW = int(FRIDAY.timestamp())


def returns(text, now=FRIDAY):
    return [f"{moment:%Y-%m-%d %H:%M}" for moment in read_return(text, now)]


@pytest.mark.parametrize(
    ("zone", "spellings"),
    {
        "Europe/Berlin": ["berlin", "Europe/Berlin", " EUROPE / berlin ", "Germany", "CET"],
        "America/New_York": ["new york", "New_York", "EST", "eastern"],
        "America/Sao_Paulo": ["São Paulo", "sao paulo"],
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
        ("Narnia", "no time zone called"),
        ("Etc/GMT+2", "no time zone called"),
        ("UTC+15", "run from"),
        ("?", "no time zone called"),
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
    ("hours", "spellings"),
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
def test_quiet_hours(hours, spellings):
    assert {hours_text(read_hours(text)) for text in spellings} == {hours}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("10-7", "10:00–07:00, but quiet hours may last 12"),
        ("20:00-8:01", "at most"),
        ("7-7", "at most"),
        *((text, "cannot read") for text in ("22", "25-7", "13pm-7am", "22:60-7", "night", " ")),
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
        "3",
        "soon",
        "31 Feb",
        "13/13",
        "30 minutes",
        "1.5 hours",
        " ",
        "-3 days",
        "5 Jan 18:00 +0900",
    ],
)
def test_dates_that_are_refused(text):
    with pytest.raises(Refusal, match="cannot read"):
        read_return(text, FRIDAY)


WORDS = ["0", "3", "12", "31", "9999", "99999999999", "jan", "days", "months", "pm", "utc", "nan"]
MARKS = ["-", "/", ".", ":", "+", " ", " ", "²", "٣", "1e9", "h", "mon"]


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(WORDS + MARKS), max_size=6).map("".join))
def test_anything_is_either_read_or_refused(text):
    for read in (read_hours, lambda t: [m.timestamp() for m in read_return(t, FRIDAY)]):
        try:
            assert read(text)
        except Refusal as refusal:
            message = str(refusal)
            assert "`" in message  # It gives an example.
