"""Reads a time zone as people type it: a city, a country, a zone's name or an offset."""

import re
from collections.abc import Sequence
from datetime import datetime
from difflib import get_close_matches
from zoneinfo import ZoneInfo

from cogs.kit.text import literal
from cogs.kit.typed import key_of, tidied, understood
from cogs.when.time_words import plain
from cogs.when.zone_names import Index, alike, all_zones, index_in
from locales import listing
from rules.contract import Refusal
from rules.phrase import Phrase

_OFFSET = re.compile(r"(?:utc|gmt)?([-+])([0-9]{1,2})(?:[:h]?([0-5][0-9])|[.,](5|75|30|45|00?))?h?")
_FRACTIONS = {"5": 30, "75": 45}
_SUGGESTED_TIME = re.compile(r" ?\([^\W\d]+ [0-9]{2}:[0-9]{2}\)$")


class WhichZone(Refusal):
    """It could be any of these. With none, the place is unknown, and its time will tell."""

    def __init__(self, phrase: Phrase, zones: Sequence[str] = ()) -> None:
        super().__init__(phrase)
        self.zones = zones


def read_zone(text: str, now: int) -> str:
    """A value for `Person.zone`, or a Refusal."""
    typed = _SUGGESTED_TIME.sub("", tidied(text))
    if offset := _offset(typed):
        return offset
    index, said = index_in(understood()), literal(text)
    groups = alike(_zones_named(typed, index), now)
    key = "".join(index.words(typed))
    if len(groups) == 1 and key not in index.doubtful:
        return groups[0][0]
    if groups:
        question = Phrase("**{text}** could be in several time zones. Which is yours?", text=said)
        raise WhichZone(question, [group[0] for group in groups])
    near = [name for name in index.names if name[0] == key[:1] and abs(len(name) - len(key)) < 2]
    guesses = [zone for name in get_close_matches(key, near, 2, 0.8) for zone in index.names[name]]
    if guesses := [group[0] for group in alike(guesses, now)][:3]:
        question = Phrase(
            "I know no place called **{text}**. Do you mean {zones}?",
            text=said,
            zones=listing((f"`{zone}`" for zone in guesses), "or"),
        )
        raise WhichZone(question, guesses)
    raise WhichZone(Phrase("I know no place called **{text}**. What time is it there?", text=said))


def zones_called(word: str) -> list[str]:
    """What a zone that follows a time of day may be: an offset, an abbreviation or an id."""
    try:
        if offset := _offset(word):
            return [offset]
    except Refusal:
        return []
    index = index_in(understood())
    return (index.ids if "/" in word else index.short).get(key_of(word), [])


def suggest_zones(text: str, now: int) -> list[str]:
    """What `text` is read as, and then the zones that it could become, likeliest first."""
    try:
        found = [read_zone(text, now)]
    except Refusal as refusal:
        found = [*refusal.zones] if isinstance(refusal, WhichZone) else []
    index = index_in(understood())
    typed = "".join(index.words(text))
    matches = [spelling for spelling in index.names if typed in spelling]
    for spelling in sorted(matches, key=lambda s: (s != typed, not s.startswith(typed))):
        found += index.names[spelling]
    return list(dict.fromkeys(found))


def zones_by_offset(now: int) -> dict[int, list[str]]:
    """By the minutes that their clocks are ahead of UTC just now, from west to east."""
    found: dict[int, list[str]] = {}
    for zone in all_zones():
        offset = datetime.fromtimestamp(now, ZoneInfo(zone.id)).utcoffset()
        found.setdefault(int(offset.total_seconds() // 60) if offset else 0, []).append(zone.id)
    return dict(sorted(found.items()))


def _offset(text: str) -> str | None:
    typed = plain(text).replace(" ", "")
    if typed in ("utc", "gmt", "z"):
        return "UTC"
    if not (match := _OFFSET.fullmatch(typed)):
        return None
    sign, hours = match[1], int(match[2])
    minutes = _FRACTIONS.get(match[4]) or int(match[3] or match[4] or 0)
    if (hours, minutes) > (14 if sign == "+" else 12, 0):
        raise Refusal("Time zones run from `UTC-12` to `UTC+14`.")
    return f"UTC{sign}{hours:02}:{minutes:02}" if hours or minutes else "UTC"


def _zones_named(text: str, index: Index) -> list[str]:
    if re.fullmatch(r"[a-zA-Z_ -]+(/[a-zA-Z_ -]+)+", text) and key_of(text) in index.ids:
        return index.ids[key_of(text)]
    if re.search(r"[-+][0-9]", text):
        return []
    words = index.words(text)
    if zones := index.names.get(key := "".join(words)):
        if key not in index.countries:
            return zones
        # A country whose name is part of another's, as Georgia's is, may not be meant.
        own = index.countries[key]
        return zones + [z for name, z in index.places if {*words} < name and z not in own]
    for cut in range(1, min(len(words), 6)):  # As in "Berlin, Germany".
        country = index.countries.get("".join(words[cut:]), ())
        if zones := [z for z in index.names.get("".join(words[:cut]), ()) if z in country]:
            return zones
    return []
