"""Reads a time zone as people type it: a city, a country, an IANA name or an offset."""

import re
from collections import defaultdict
from datetime import datetime
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from cogs.kit.text import folded, listed, literal
from rules.contract import Refusal

_OFFSET = re.compile(r"(?:utc|gmt)?([-+−–])([0-9]{1,2})(?::?([0-5][0-9]))?")
_NICKNAMES = {
    "UTC": "utc gmt z",
    "Europe/London": "uk gb bst britain greatbritain unitedkingdom england scotland wales",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    # As IANA names, EST and MST have no summer time, which is not what people mean by them.
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Asia/Shanghai": "beijing china",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
}
_COUNTRY_NICKNAMES = {"US": ["us", "usa"]}
_WAYS = "Name a big city near you (`Berlin`), a zone (`Europe/Berlin`) or an offset (`UTC+2`)."


def read_zone(text: str, now: int) -> str:
    """A value for `Person.zone`, or a Refusal."""
    if offset := _OFFSET.fullmatch("".join(text.casefold().split())):
        return _fixed_offset(offset)
    zones = _by_spelling().get(folded(text), [])
    if len({_offsets(zone, now) for zone in zones}) == 1:
        return zones[0]
    if zones:
        raise Refusal(f"**{literal(text)}** has several time zones. {_WAYS}")
    close = get_close_matches(folded(text), _by_spelling(), cutoff=0.8)
    guesses = dict.fromkeys(f"`{_by_spelling()[spelling][0]}`" for spelling in close)
    advice = f"Do you mean {listed(guesses, 'or')}?" if guesses else _WAYS
    raise Refusal(f"I know no time zone called **{literal(text)}**. {advice}")


def suggest_zones(text: str, now: int) -> list[str]:
    """What `text` is read as, and then the zones that it could become, likeliest first."""
    try:
        found = [read_zone(text, now)]
    except Refusal:
        found = []
    typed = folded(text)
    matches = [spelling for spelling in _by_spelling() if typed in spelling]
    for spelling in sorted(matches, key=lambda s: (s != typed, not s.startswith(typed))):
        found += _by_spelling()[spelling]
    return list(dict.fromkeys(found))


def _fixed_offset(match: re.Match[str]) -> str:
    sign, hours, minutes = "+" if match[1] == "+" else "-", int(match[2]), int(match[3] or 0)
    if (hours, minutes) > (14 if sign == "+" else 12, 0):
        raise Refusal("Time zones run from `UTC-12` to `UTC+14`.")
    return f"UTC{sign}{hours:02}:{minutes:02}" if hours or minutes else "UTC"


def _offsets(zone: str, now: int) -> tuple[object, ...]:
    """Week by week for a year: zones that agree in these are the same to us."""
    weeks = range(now, now + 366 * 86_400, 7 * 86_400)
    return tuple(datetime.fromtimestamp(week, ZoneInfo(zone)).utcoffset() for week in weeks)


@cache
def _by_spelling() -> dict[str, list[str]]:
    """The zones that each folded spelling may mean. The first source to claim a spelling has it."""
    country_names = {code: [name] for code, name in _rows("zoneinfo/iso3166.tab")}
    countries, cities = defaultdict(list), {}
    for code, _, zone, *_ in _rows("zoneinfo/zone.tab"):
        cities[zone.rpartition("/")[2]] = [zone]
        for name in country_names[code] + _COUNTRY_NICKNAMES.get(code, []):
            countries[name].append(zone)
    # "Etc/GMT+2" is two hours behind UTC, and nobody who types it expects that.
    every = [zone for [zone] in _rows("zones") if not re.search("[-+][0-9]|Factory", zone)]
    sources = [
        {name: [zone] for zone, names in _NICKNAMES.items() for name in names.split()},
        cities,
        countries,
        {zone: [zone] for zone in every},
        {zone.rpartition("/")[2]: [zone] for zone in every},
    ]
    spellings: dict[str, list[str]] = {}
    for source in sources:
        for name, zones in source.items():
            spellings.setdefault(folded(name), zones)
    return spellings


def _rows(name: str) -> list[list[str]]:
    lines = files("tzdata").joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
