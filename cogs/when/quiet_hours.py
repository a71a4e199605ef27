"""Reads quiet hours as people type them, and writes times so that they are read back."""

import re
from datetime import datetime
from itertools import product

from babel.dates import format_date

from bot.records.people import Span
from cogs.kit.text import literal
from cogs.kit.typed import understood
from cogs.when.time_words import Words, plain, words_in
from locales import _, locale
from rules.contract import Refusal

MOST_QUIET_HOURS = 12
_DAY = 24 * 60
_LONGEST = MOST_QUIET_HOURS * 60
_BEDTIME = 10 * 60
_RANGE = (
    r"({from} ?|{between} )?(?P<start>.+?) ?(-+|{until}|{to}|{through}|{and}) ?"
    r"(?P<end>.+?)[.!]?( {polite})?"
)
_CLOCK = (
    r"{hour}|(?P<h>[0-9]{1,2})(( ?[:.h] ?)?(?P<m>[0-5][0-9]))?"
    r"( ?{oclock})?( ?(?P<half>[ap])\.?(m\.?)?| {part})?"
)


def read_hours(text: str) -> list[Span]:
    """All the values for `Person.quiet` that `text` may mean; at least one."""
    words = words_in(understood())
    ends = words.pattern(_RANGE).fullmatch(plain(text))
    clocks = (
        [words.pattern(_CLOCK).fullmatch(ends[end]) for end in ("start", "end")] if ends else []
    )
    # In "11-7am" the bare hour is on the same twelve-hour clock, and may be either 11.
    is_marked = any(clock and (clock["half"] or clock["part"] or clock["hour"]) for clock in clocks)
    twelve = is_marked or all(clock and _is_on_a_dial(clock) for clock in clocks)
    choices = [_minutes(clock, words, twelve=twelve) if clock else [] for clock in clocks]
    spans = [Span(*pair) for pair in product(*choices)] if choices else []
    if not spans:
        raise words.unknown_in(text, "22-7") or Refusal(
            "I cannot read **{text}** as quiet hours. Write a start and an end, such as `22-7`, "
            "`10pm-7am` or `22:30-07:00`.",
            text=literal(text),
        )
    fitting = [span for span in spans if 0 < (span.end - span.start) % _DAY <= _LONGEST]
    if fitting and (is_marked or fitting[0] == spans[0]):
        return fitting[:1]
    if fitting:  # "11-7" is a night, but "9-5" may well be a working day.
        return fitting[-1:] if spans[0].start >= _BEDTIME else fitting[::-1]
    raise Refusal(
        "I read that as {hours}, but quiet hours may last {most} hours a day at most. "
        "Ten in the evening is `22` or `10pm`.",
        hours=hours_text(spans[0]),
        most=MOST_QUIET_HOURS,
    )


def hours_text(quiet: Span) -> str:
    return "–".join(map(clock_text, quiet))


def clock_text(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def moment_text(moment: datetime) -> str:
    """In words that are read back as that moment."""
    day = format_date(moment, "full", locale())
    return _("{day}, {time}", day=day, time=f"{moment:%H:%M}")


def _minutes(clock: re.Match[str], words: Words, *, twelve: bool) -> list[int]:
    if clock["hour"]:
        return [60 * int(str(hour)) % _DAY for hour in words.values("hour", clock["hour"])]
    hour, minute = int(clock["h"]), int(clock["m"] or 0)
    morning, evening = hour % 12 * 60 + minute, hour % 12 * 60 + minute + _DAY // 2
    if clock["half"]:
        return [evening if clock["half"] == "p" else morning] if 1 <= hour <= 12 else []
    if (hour, minute) > (24, 0):
        return []
    if clock["part"]:
        if words.values("part", clock["part"]) == [0]:
            return [morning] if hour < 12 else []
        return [0 if hour in (0, 12, 24) else evening]
    as_written = (hour * 60 + minute) % _DAY
    may_be_either = twelve and _is_on_a_dial(clock)
    return [as_written, (as_written + _DAY // 2) % _DAY] if may_be_either else [as_written]


def _is_on_a_dial(clock: re.Match[str]) -> bool:
    return bool(clock["h"]) and 1 <= int(clock["h"]) <= 12 and not clock["h"].startswith("0")
