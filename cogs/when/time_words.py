"""The words of dates and times: Babel's days and months, and the catalogues' small words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from cogs.kit.typed import UnknownWord, number_words, spellings_in, tidied
from locales import locale, pgettext, speaking

_SIGNS = str.maketrans(dict.fromkeys("‐‑–—−~", "-") | dict.fromkeys("'’", " ") | {"⁄": "/"})


def plain(text: str) -> str:
    """Without case or accents, and with one kind of dash."""
    letters = unicodedata.normalize("NFKD", tidied(text)).casefold().translate(_SIGNS)
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


class Words:
    """By kind, such as "month", what each spelling stands for. It may stand for several."""

    def __init__(self, languages: tuple[str, ...]) -> None:
        self._kinds: dict[str, dict[str, set[object]]] = defaultdict(lambda: defaultdict(set))
        for code in languages:
            with speaking(code):
                for kind, value, text in (*_calendar(), *_small_words(), *_roles(), *_counts()):
                    for spelling in spellings_in(text):
                        self._kinds[kind][plain(spelling).rstrip(".")].add(value)
        for word in self._kinds["filler"]:  # German "die" is not short for Dienstag.
            self._kinds["weekday"].pop(word, None)
        self._patterns: dict[str, re.Pattern[str]] = {}

    def pattern(self, template: str) -> re.Pattern[str]:
        """A regular expression in which `{month}` is a group that takes any month."""
        if template not in self._patterns:
            filled = re.sub(r"\{([a-z_]+)\}", lambda kind: self._group(kind[1]), template)
            self._patterns[template] = re.compile(filled)
        return self._patterns[template]

    def values(self, kind: str, spelling: str) -> list[Any]:
        return sorted(self._kinds[kind][spelling], key=str)

    def unknown_in(self, text: str, example: str) -> UnknownWord | None:
        """The refusal of the first word that is in no spelling, quoted as it was typed."""
        known = {"am", "pm", "a", "p", "t", "utc", "gmt"}
        for spellings in self._kinds.values():
            known.update(re.findall(r"\w+", " ".join(spellings)))
        for word in re.findall(r"[^\W\d]+|[^\w\s.,;:/+!()'’@–—-]", tidied(text)):
            if plain(word) not in known:
                return UnknownWord(word, example)
        return None

    def _group(self, kind: str) -> str:
        longest_first = sorted(self._kinds[kind], key=lambda spelling: (-len(spelling), spelling))
        return rf"(?<![^\W\d])(?P<{kind}>{'|'.join(map(re.escape, longest_first))})(?![^\W\d])"


words_in = cache(Words)


def _calendar() -> Iterator[tuple[str, object, str]]:
    for kind, names in (("weekday", locale().days), ("month", locale().months)):
        for context in ("format", "stand-alone"):
            for number, name in names[context]["wide"].items():
                beginnings = [name[:length] for length in range(3, len(name) + 1)]
                yield kind, number, ",".join([*beginnings, names[context]["abbreviated"][number]])
    times = [(("part", h), text) for kind, h, text in _small_words() if kind == "part"]
    times += [(("clock", (h, 0)), text) for kind, h, text in _small_words() if kind == "hour"]
    for weekday, name in locale().days["format"]["wide"].items():
        for fact, text in times:  # German runs them together: "Freitagabend".
            joined = ",".join(name + word for word in spellings_in(text))
            yield "weekday_part", (("weekday", weekday), fact), joined


def _counts() -> Iterator[tuple[str, object, str]]:
    for word, number in number_words().items():
        yield "number", number, word
        yield "count", number, word
    # Translators: Semicolons part the numbers from 13 to 21.
    teens = pgettext(
        "time",
        "thirteen; fourteen; fifteen; sixteen; seventeen; eighteen; nineteen; twenty; twenty-one",
    )
    for number, text in enumerate(teens.split(";"), 13):
        yield "number", number, text
        yield "count", number, text
    yield "number", 1, pgettext("time: one of", "a, an")
    yield "number", 0.5, pgettext("time", "half a, half an, a half")
    yield "number", 1.5, pgettext("time", "one and a half")
    yield "number", 2, pgettext("time: exactly two", "a couple of, a couple, couple of")
    yield "and_half", 0, pgettext("time", "and a half")
    yield "before_hour", -30, pgettext("time: half an hour before", "half to")
    yield "before_hour", -15, pgettext("time", "quarter to, a quarter to")
    yield "before_hour", 15, pgettext("time", "quarter past, a quarter past")
    yield "before_hour", 30, pgettext("time: half an hour after", "half past, half")
    yield "after_hour", -15, pgettext("time: after the hour's number", "less a quarter")
    yield "after_hour", 15, pgettext("time: after the hour's number", "fifteen")
    yield "after_hour", 30, pgettext("time: after the hour's number", "thirty")


def _roles() -> Iterator[tuple[str, object, str]]:
    """These say what a moment is for, so none of them may be filler as well."""
    yield "from", 0, pgettext("time: before a start", "from, starting, as of, leaving")
    yield "onwards", 0, pgettext("time: after a start", "onwards, onward")
    yield "until", 0, pgettext("time: before an end", "until, till, til, untill, to, up to, by")
    yield "from_the", 0, pgettext("time: before a day's number", "from the")
    yield "until_the", 0, pgettext("time: before a day's number", "until the")
    yield "through", 0, pgettext("time", "through, thru, to and including, until and including")
    yield "including", 0, pgettext("time", "including, and including, inclusive, incl")
    yield "after", 0, pgettext("time", "after")
    yield "back", 0, pgettext("time", "back, returning, return")
    yield "away", 0, pgettext("time", "away, gone, out, on holiday, on vacation")
    yield "all", 0, pgettext("time", "all, all of, whole, all day")
    yield "between", 0, pgettext("time", "between")
    yield "and", 0, pgettext("time: after “between”", "and")
    yield "to", 0, pgettext("time: within a range only", "to")
    yield "for", 0, pgettext("time: before a length", "for")


def _small_words() -> Iterator[tuple[str, object, str]]:
    # Translators: Words that people type in a date or a time, with commas between them. Give
    # any number of spellings, inflected forms included.
    yield "filler", 0, pgettext("time", "on, the, i am, i m, im, i ll be, i will be")
    yield "of", 0, pgettext("time: within a date", "of, and")
    yield "this", 0, pgettext("time", "this, rest of the")
    yield "polite", 0, pgettext("time", "please, pls, thanks")
    yield "within", 0, pgettext("time", "for, another, over, during")
    yield "in", 0, pgettext("time: before a length", "in")
    yield "hence", 0, pgettext("time", "from now, later, time, from today")
    yield "at", 0, pgettext("time", "at, around, about, @")
    yield "the", 0, pgettext("time: before a day's number", "the")
    yield "th", 0, pgettext("time: after a day's number", "st, nd, rd, th")
    yield "next", 1, pgettext("time", "next, coming")
    yield "next", 2, pgettext("time", "after next")
    yield "now", 0, pgettext("time", "now")
    yield "weekend", 0, pgettext("time", "weekend")
    yield "edge", "start", pgettext("time: of a week or month", "start, beginning")
    yield "edge", "middle", pgettext("time: of a week or month", "middle, mid")
    yield "edge", "end", pgettext("time: of a week or month", "end")
    yield "months_end", 0, pgettext("time", "month's end, month-end")
    yield "oclock", 0, pgettext("time", "o'clock, oclock, h, hrs")
    yield "unit", "minutes", pgettext("time", "minute, minutes, min, mins, m")
    yield "unit", "hours", pgettext("time", "hour, hours, hr, hrs, h")
    yield "unit", "days", pgettext("time", "day, days, d")
    yield "unit", "weeks", pgettext("time", "week, weeks, wk, wks, w")
    yield "unit", "fortnights", pgettext("time", "fortnight, fortnights")
    yield "unit", "months", pgettext("time", "month, months, mo, m")
    yield "unit", "years", pgettext("time", "year, years")
    yield "day", 0, pgettext("time", "today")
    yield "day", 1, pgettext("time", "tomorrow, tmrw, tmr, tomorow, tommorow, tommorrow")
    yield "day", 2, pgettext("time", "day after tomorrow")
    yield "part", 0, pgettext("time", "morning, in the morning")
    yield "part", 12, pgettext("time", "afternoon, in the afternoon")
    yield "part", 18, pgettext("time", "evening, in the evening, night, at night")
    yield "tonight", 0, pgettext("time", "tonight")
    yield "hour", 12, pgettext("time", "noon, midday")
    yield "hour", 24, pgettext("time", "midnight")
