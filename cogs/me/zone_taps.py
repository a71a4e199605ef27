"""Setting a time zone: by typing, or by tapping the time where one is, and then the place."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial

from babel.dates import format_date

from bot.records.people import Person
from bot.time.calendar import local, zone_named
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import UnknownControl, Verb
from cogs.kit.screen import MOST_CHOICES, Button, Choice, Control, Menu, Route, Screen
from cogs.kit.text import literal
from cogs.me.changing import Unsettled, changing, go_on, is_off, refused
from cogs.when.zone_names import alike, city_of
from cogs.when.zones import WhichZone, read_zone, zones_by_offset
from locales import _, locale
from rules.contract import Refusal

_CITIES = 3


@tapped(Verb.ZONE)
async def find_zone(tap: Tap, offset: str = "", then: str = "") -> None:
    """`then` is the id of a control to follow once the zone is set."""
    now = tap.bot.now()
    if not offset:
        menus = [*_times_now(now, then)]
        await tap.reply(Screen(_("What time is it where you are?"), controls=menus))
        return
    by_offset = {str(minutes): zones for minutes, zones in zones_by_offset(now).items()}
    if offset not in by_offset:
        raise UnknownControl
    groups = sorted(alike(by_offset[offset], now), key=len, reverse=True)
    buttons = [
        Button(
            ", ".join(city_of(zone, locale()) for zone in group[:_CITIES]), _choose(group[0], then)
        )
        for group in groups
    ]
    text = _("Which of these keep the same time as you all year?")
    back = Button(_("Another time"), Verb.ZONE(None, then))
    await tap.reply(Screen(text, controls=[buttons, [back]]))


@tapped(Verb.ZONE_IS)
async def set_zone_and_go_on(tap: Tap, zone: str, then: str) -> None:
    async with changing(tap) as person:
        person.zone = read_zone(zone, tap.bot.now())
    await go_on(tap, then)


def set_zone(person: Person, text: str, now: int) -> str:
    try:
        person.zone = "UTC" if is_off(text) else read_zone(text, now)
    except Refusal as refusal:
        raise Unsettled(partial(_question, refusal, now)) from None
    said = _(
        "Your time zone is **{zone}**, where it is {time} now.",
        zone=literal(person.zone),
        time=f"{local(person.zone, now):%H:%M}",
    )
    if person.zone.startswith(("UTC+", "UTC-")):
        said += " " + _("An offset ignores daylight saving time; a city follows it.")
    return said


def _times_now(now: int, then: str) -> Iterator[Control]:
    """The world has more times at once than one menu holds."""
    offsets = [*zones_by_offset(now)]
    halves = {
        _("Americas, Europe, Africa"): [minutes for minutes in offsets if minutes <= 180],
        _("Asia, Oceania"): [minutes for minutes in offsets if minutes >= 120],
    }
    for prompt, half in halves.items():
        yield Menu(prompt, [_time_choice(now, minutes, then) for minutes in half[:MOST_CHOICES]])


def _zone_buttons(zones: Sequence[str], now: int, then: str) -> list[Control]:
    buttons = [Button(zone_label(zone, now), _choose(zone, then)) for zone in zones[:15]]
    return [buttons, [Button(_("Somewhere else"), Verb.ZONE(None, then))]]


def zone_label(zone: str, now: int) -> str:
    time = f"{datetime.fromtimestamp(now, zone_named(zone)):%H:%M}"
    # Translators: Keep it to one word before the time, so that it can be read back.
    return _("{zone} (now {time})", zone=zone, time=time)


def _question(refusal: Refusal, now: int, then: str) -> Screen:
    if not isinstance(refusal, WhichZone):
        text = "\n".join([refused("zone", refusal), _("What time is it where you are?")])
        return Screen(text, controls=[*_times_now(now, then)])
    zones = refusal.zones
    controls = _zone_buttons(zones, now, then) if zones else [*_times_now(now, then)]
    return Screen(f"❓ {_(refusal.phrase)}", controls=controls)


def _time_choice(now: int, minutes: int, then: str) -> Choice:
    there = datetime.fromtimestamp(now, UTC) + timedelta(minutes=minutes)
    day = format_date(there, "EEEE", locale())
    return Choice(f"{there:%H:%M}", Verb.ZONE(minutes, then), day)


def _choose(zone: str, then: str) -> Route:
    return Verb.ZONE_IS(zone, then) if then else Verb.REMINDERS("zone", zone)
