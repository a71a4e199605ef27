"""The words of dates and times: Babel's days and months, and the catalogues' small words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from cogs.kit.typed import number_words, spellings_in, tidied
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
                for kind, value, text in (*_calendar(), *_small_words()):
                    for spelling in spellings_in(text):
                        self._kinds[kind][plain(spelling).rstrip(".")].add(value)
        self._patterns: dict[str, re.Pattern[str]] = {}

    def pattern(self, template: str) -> re.Pattern[str]:
        """A regular expression in which `{month}` is a group that takes any month."""
        if template not in self._patterns:
            filled = re.sub(r"\{([a-z_]+)\}", lambda kind: self._group(kind[1]), template)
            self._patterns[template] = re.compile(filled)
        return self._patterns[template]

    def values(self, kind: str, spelling: str) -> list[object]:
        return sorted(self._kinds[kind][spelling], key=str)

    def knows(self, word: str) -> bool:
        return any(word in s.split() for spellings in self._kinds.values() for s in spellings)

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
    for word, number in number_words().items():
        yield "number", number, word


def _small_words() -> Iterator[tuple[str, object, str]]:
    # Translators: Words that people type in a date or a time, with commas between them. Give
    # any number of spellings, inflected forms included.
    yield "filler", 0, pgettext("time", "until, till, til, untill, to, up to, back, on, the, this")
    yield "filler", 0, pgettext("time", "of, and, from, by, away, i am, i m, im, i ll be, starting")
    yield "polite", 0, pgettext("time", "please, pls, thanks")
    yield "within", 0, pgettext("time", "in, for, after, another, for the")
    yield "hence", 0, pgettext("time", "from now, later, time, from today")
    yield "at", 0, pgettext("time", "at, around, about, @")
    yield "the", 0, pgettext("time: before a day's number", "the")
    yield "th", 0, pgettext("time: after a day's number", "st, nd, rd, th")
    yield "next", 0, pgettext("time", "next, coming")
    yield "oclock", 0, pgettext("time", "o'clock, oclock, h, hrs")
    yield "number", 1, pgettext("time: one of", "a, an")
    yield "number", 0.5, pgettext("time", "half a, half an, a half")
    yield "and_half", 0, pgettext("time", "and a half")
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
    yield "from", 0, pgettext("time: begins a range", "from, between")
    yield "to", 0, pgettext("time: within a range", "to, until, till, til, and, through, thru")
