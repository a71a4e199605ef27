"""Reads quiet hours, and the date of a return, as people type them."""

import re
from datetime import datetime
from itertools import product

from babel.dates import format_date

from bot.records.people import Span
from cogs.kit.text import literal
from cogs.kit.typed import UnknownWord, understood
from cogs.when.moments import read_moment
from cogs.when.time_words import Words, plain, words_in
from locales import _, locale
from rules.contract import Refusal

MOST_QUIET_HOURS = 12
_DAY = 24 * 60
_RANGE = r"({from} ?)?(?P<start>.+?) ?(-+|{to}) ?(?P<end>.+?)[.!]?( {polite})?"
_CLOCK = (
    r"{hour}|(?P<h>[0-9]{1,2})(( ?[:.h] ?)?(?P<m>[0-5][0-9]))?"
    r"( ?{oclock})?( ?(?P<half>[ap])\.?(m\.?)?| {part})?"
)


def read_hours(text: str) -> Span:
    """A value for `Person.quiet`, or a Refusal."""
    words, typed = words_in(understood()), plain(text)
    ends = words.pattern(_RANGE).fullmatch(typed)
    clocks = (
        [words.pattern(_CLOCK).fullmatch(ends[end]) for end in ("start", "end")] if ends else []
    )
    # In "11-7am" the bare hour is on the same twelve-hour clock, and may be either 11.
    twelve = any(clock and (clock["half"] or clock["part"] or clock["hour"]) for clock in clocks)
    choices = [_minutes(clock, words, twelve=twelve) if clock else [] for clock in clocks]
    spans = [Span(*pair) for pair in product(*choices)] if choices else []
    if not spans:
        for word in re.findall(r"[^\W\d]{3,}", typed):
            if not words.knows(word):
                raise UnknownWord(word, "22-7")
        raise Refusal(
            "I cannot read **{text}** as quiet hours. Write a start and an end, such as `22-7`, "
            "`10pm-7am` or `22:30-07:00`.",
            text=literal(text),
        )
    for span in spans:
        if 0 < (span.end - span.start) % _DAY <= MOST_QUIET_HOURS * 60:
            return span
    raise Refusal(
        "I read that as {hours}, but quiet hours may last {most} hours a day at most. "
        "Ten in the evening is `22` or `10pm`.",
        hours=hours_text(spans[0]),
        most=MOST_QUIET_HOURS,
    )


def hours_text(quiet: Span) -> str:
    return "–".join(f"{minutes // 60:02}:{minutes % 60:02}" for minutes in quiet)


def read_return(text: str, now: datetime) -> list[datetime]:
    """All that `text` may mean in the zone of `now`. A day, or a part of one, means its start."""
    return [moment.at for moment in read_moment(text, now)]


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
    may_be_either = twelve and 1 <= hour <= 12 and not clock["h"].startswith("0")
    return [as_written, (as_written + _DAY // 2) % _DAY] if may_be_either else [as_written]
