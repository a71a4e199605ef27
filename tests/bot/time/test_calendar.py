from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.records.pace import HOUR, MINUTE
from bot.records.people import Person, Span
from bot.time.calendar import Calendar, next_digest, zone_named


def utc(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


def sleeper(zone, start, end):
    return Person(zone=zone, quiet=Span(int(start * 60), int(end * 60)))


@pytest.mark.parametrize(
    ("person", "start", "hours", "expected"),
    [
        # Berlin's night is 21:00 to 06:00 UTC in winter, and 20:00 to 05:00 in summer.
        (sleeper("Europe/Berlin", 22, 7), "2027-01-05 20:00", 2, "2027-01-06 07:00"),
        (sleeper("Europe/Berlin", 22, 7), "2027-03-27 20:00", 2, "2027-03-28 06:00"),
        (sleeper("Europe/Berlin", 22, 7), "2027-10-30 19:00", 2, "2027-10-31 07:00"),
        (sleeper("UTC+01:00", 22, 7), "2027-03-27 20:00", 2, "2027-03-28 07:00"),
        (sleeper("UTC-03:30", 1, 9), "2027-01-05 05:00", 0, "2027-01-05 12:30"),
        # Lord Howe Island puts its clocks forward by half an hour, from +10:30 to +11.
        (sleeper("Australia/Lord_Howe", 22, 7), "2027-10-02 11:00", 1, "2027-10-02 20:30"),
        # A time that runs out as the night begins runs out in the morning.
        (sleeper("UTC", 22, 7), "2027-01-05 21:00", 1, "2027-01-06 07:00"),
        # 02:30 comes twice, at 00:30 and 01:30 UTC, and 02:10 is quiet both times.
        (sleeper("Europe/Berlin", 22, 2.5), "2027-10-31 01:10", 0, "2027-10-31 01:30"),
        # 02:30 never comes, and its night takes nothing off anyone's time.
        (sleeper("Europe/Berlin", 2.5, 3), "2027-03-28 00:00", 2, "2027-03-28 02:30"),
    ],
)
def test_a_clock_stands_still_at_night(person, start, hours, expected):
    assert Calendar((), person).after(utc(start), hours * HOUR) == utc(expected)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    zone=st.sampled_from(["Europe/Berlin", "America/New_York", "Asia/Kathmandu", "UTC-09:30"]),
    bedtime=st.sampled_from([19, 21.25, 23, 0]),
    length=st.sampled_from([7, 9.5, 12]),
    day=st.sampled_from(["2027-03-12", "2027-03-26", "2027-10-29", "2027-11-05"]),
    stops=st.lists(st.tuples(st.integers(-50, 300), st.integers(1, 100)), max_size=4),
    quarters=st.integers(0, 200),
)
def test_it_agrees_with_watching_the_wall_clock(zone, bedtime, length, day, stops, quarters):
    step, start = 15 * MINUTE, utc(day)
    spans = [Span(start + first * step, start + (first + n) * step) for first, n in stops]
    person = sleeper(zone, bedtime, (bedtime + length) % 24)
    if 2 <= (bedtime + length) % 24 <= 3:
        return  # The hour that is skipped or repeated has cases of its own, above.

    def runs(moment):
        wall = datetime.fromtimestamp(moment, zone_named(zone))
        asleep = (wall.hour + wall.minute / 60 - bedtime) % 24 < length
        return not asleep and not any(span.start <= moment < span.end for span in spans)

    moment, left = start, quarters
    while left or not runs(moment):
        left -= runs(moment)
        moment += step
    assert Calendar(spans, person).after(start, quarters * step) == moment


@pytest.mark.parametrize(
    ("person", "now", "expected"),
    [
        (Person(zone="Asia/Tokyo"), "2027-01-05 23:59", "2027-01-06 00:00"),
        (Person(zone="Asia/Tokyo"), "2027-01-06 00:00", "2027-01-07 00:00"),
        (Person(zone="Pacific/Kiritimati"), "2027-01-05 20:00", "2027-01-06 19:00"),
        (Person(zone="Pacific/Honolulu"), "2027-01-06 02:00", "2027-01-06 19:00"),
        (sleeper("UTC", 3, 11), "2027-01-05 01:00", "2027-01-05 11:00"),
    ],
)
def test_a_digest_comes_at_the_next_nine_oclock_where_they_are_or_when_they_wake(
    person, now, expected
):
    assert next_digest(person, utc(now)) == utc(expected)


def test_the_time_between_two_moments_leaves_out_the_stops():
    calendar = Calendar([Span(110, 140), Span(190, 500)])
    assert [calendar.between(100, end) for end in (100, 105, 150, 300)] == [0, 5, 20, 60]


def test_a_night_that_began_yesterday_far_west_of_utc_still_counts():
    calendar = Calendar((), sleeper("Pacific/Pago_Pago", 12, 11))
    assert calendar.awake(utc("2027-01-05 11:30")) == utc("2027-01-05 22:00")
