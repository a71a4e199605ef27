"""What time zones are called: the CLDR's names from Babel, and the tz database's own."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global

from cogs.kit.typed import key_of, spellings_in
from locales import ENGLISH, pgettext, speaking

_WEEK = 7 * 86_400
_ALSO_CALLED = {
    "GB": "UK, GB, Britain, Great Britain, England, Scotland, Wales",
    "US": "US, USA",
}
"""Babel leaves out the CLDR's short names of countries."""
_OBSCURE = re.compile(r"(Antarctica|Australia|Brazil|Chile|Mexico)/|America/\w+/")
"""The last word of such a name, as in Australia/North, may well be meant otherwise."""


class Zone(NamedTuple):
    id: str
    country: str
    remark: str


@cache
def all_zones() -> list[Zone]:
    """One for each city, the likeliest first.

    Neither source counts people. But Windows picks some zones to stand for others, a large
    country has many languages, and a well-known zone has a second name, such as US/Pacific.
    """
    chosen = {zone for name, zone in get_global("windows_zone_mapping").items() if "(" not in name}
    zones = [Zone(row[2], row[0], "".join(row[3:])) for row in _rows("zoneinfo/zone.tab")]
    continents = {zone.id.partition("/")[0] for zone in zones}
    aliases = get_global("zone_aliases").items()
    known = {zone for alias, zone in aliases if alias.partition("/")[0] not in continents}

    def unlikeliness(zone: Zone) -> tuple[bool, bool, int, bool]:
        languages = get_global("territory_languages").get(zone.country, ())
        id_ = _cldr_id(zone.id)
        return id_ not in chosen, "Islands" in zone.remark, -len(languages), id_ not in known

    return sorted(zones, key=unlikeliness)


def city_of(zone: str, locale: Locale) -> str:
    city: str = locale.time_zones.get(_cldr_id(zone), {}).get("city", "")
    return city or zone.rpartition("/")[2].replace("_", " ")


def alike(zones: Iterable[str], now: int) -> list[list[str]]:
    """In groups whose clocks agree for the next year, which are the same to us."""
    groups = defaultdict(list)
    for zone in zones:
        groups[_offsets(zone, now // _WEEK)].append(zone)
    return [*groups.values()]


class Index:
    """The zones that each spelling may mean, in some languages."""

    def __init__(self, languages: tuple[str, ...]) -> None:
        self._filler = set[str]()
        for code in languages:
            with speaking(code):
                # Translators: Words that people type around a time zone, with commas between them.
                filler = pgettext("typed", "time, zone, timezone, standard, daylight, summer, the")
            self._filler |= {key_of(word) for word in spellings_in(filler)}
        locales = [Locale.parse(code) for code in languages]
        self.countries = self._gather(_countries(locales))
        self.short = self._gather(_abbreviations()) | self._gather(
            _region_names(locales, short=True)
        )
        cities = [(city_of(z.id, locale), z.id) for z in all_zones() for locale in locales]
        cities += [(z.id.rpartition("/")[2], z.id) for z in all_zones()]
        named = [(loc.territories.get(z.country, ""), z.id) for z in all_zones() for loc in locales]
        self.places = [(set(self.words(name)), zone) for name, zone in named]
        ids = [zone for [zone] in _rows("zones") if not re.search("[-+][0-9]|Factory", zone)]
        # "Etc/GMT+2" is left out: it is two hours behind UTC, which nobody who types it expects.
        self.ids = {key_of(zone): [zone] for zone in ids}
        old_names = self._gather((zone.rpartition("/")[2], zone) for zone in ids if "/" in zone)
        mainlands = {key: _main(zones) for key, zones in self.countries.items()}
        self.names: dict[str, list[str]] = {}
        for source in (
            self._gather(cities),
            {key: zones for key, zones in mainlands.items() if len(zones) == 1},
            self._gather(_region_names(locales)),
            mainlands,
            {key: [*zones, *old_names.get(key, ())] for key, zones in self.short.items()},
            self.ids,
            old_names,
            self._gather((zone.remark, zone.id) for zone in all_zones() if zone.remark),
        ):
            for key, zones in source.items():
                self.names.setdefault(key, zones)
        sure = self._gather([*_region_names(locales), *_abbreviations()]) | self.countries
        self.doubtful = {
            key
            for key, zones in old_names.items()
            if key not in sure and all(_OBSCURE.match(z) and not _is_well_known(z) for z in zones)
        }

    def words(self, text: str) -> list[str]:
        keys = (key_of(word) for word in re.findall(r"[^\W_]+|[^\w\s.,'’()/&-]", text))
        return [key for key in keys if key not in self._filler]

    def _gather(self, pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name, zone in pairs:
            for spelling in spellings_in(name.replace(",", " ")):
                if key := "".join(self.words(spelling)):
                    zones = found.setdefault(key, [])
                    zones += [] if zone in zones else [zone]
        return found


index_in = cache(Index)


def _is_well_known(zone: str) -> bool:
    """A city that Windows lists, or one of Australia's."""
    is_city = any(zone == city.id for city in all_zones())
    is_listed = _cldr_id(zone) in get_global("windows_zone_mapping").values()
    return is_city and (is_listed or zone.startswith("Australia/"))


def _main(zones: list[str]) -> list[str]:
    """Of a country's zones, that of its mainland, if the others are outliers."""
    remarks = {zone.id: zone.remark for zone in all_zones()}
    return [zone for zone in zones if re.search(r"\(mainland\)$|^most of", remarks[zone])] or zones


def _countries(locales: list[Locale]) -> Iterator[tuple[str, str]]:
    official = dict[str, str](_rows("zoneinfo/iso3166.tab"))
    for zone in all_zones():
        names = [locale.territories.get(zone.country, "") for locale in locales]
        for name in (
            *names,
            official[zone.country],
            *_ALSO_CALLED.get(zone.country, "").split(","),
        ):
            yield name, zone.id


def _region_names(locales: list[Locale], *, short: bool = False) -> Iterator[tuple[str, str]]:
    """Such as "Eastern Time" or "PST", each with the zone that stands for its region."""
    regions = defaultdict(list)
    for zone in all_zones():
        regions[get_global("meta_zones").get(_cldr_id(zone.id))].append(zone.id)
    english = Locale.parse(ENGLISH)
    for region, widths in english.meta_zones.items():
        windows = get_global("windows_zone_mapping").get(widths.get("long", {}).get("standard"))
        same = [zone for zone in regions[region] if _cldr_id(zone) == windows]
        if same and region != "Europe_Central":  # Windows would choose Warsaw over Berlin.
            regions[region] = same
    for locale in locales:
        for region, widths in locale.meta_zones.items():
            for name in widths.get("short" if short else "long", {}).values():
                if regions[region]:
                    yield name, _typical(regions[region])


def _abbreviations() -> Iterator[tuple[str, str]]:
    """Such as "IST", once for each offset that it stands for."""
    users: dict[tuple[str, Any], list[str]] = defaultdict(list)
    for zone in all_zones():
        for month in (1, 7):
            moment = datetime(datetime.now(UTC).year, month, 15, tzinfo=ZoneInfo(zone.id))
            if (name := moment.tzname() or "").isalpha():
                users[name, moment.utcoffset()].append(zone.id)
    return ((name, _typical([*dict.fromkeys(zones)])) for (name, _), zones in users.items())


def _typical(zones: list[str]) -> str:
    return max(alike(zones, int(datetime.now(UTC).timestamp())), key=len)[0]


@lru_cache(maxsize=1024)
def _offsets(zone: str, week: int) -> tuple[timedelta | None, ...]:
    weeks = range(week + 1, week + 54)
    return tuple(datetime.fromtimestamp(w * _WEEK, ZoneInfo(zone)).utcoffset() for w in weeks)


def _cldr_id(zone: str) -> str:
    """The CLDR keeps the first name that a zone had, such as Asia/Calcutta."""
    known: str = get_global("zone_aliases").get(zone, zone)
    return known


def _rows(name: str) -> list[list[str]]:
    lines = files("tzdata").joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
