"""Finding someone's time zone by taps: first the time where they are, then the place."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta

from babel.dates import format_date

from bot.time.calendar import zone_named
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import UnknownControl, Verb
from cogs.kit.screen import MOST_CHOICES, Button, Choice, Control, Menu, Route, Screen
from cogs.when.zone_names import alike, city_of
from cogs.when.zones import zones_by_offset
from locales import _, locale

_CITIES = 3


@tapped(Verb.ZONE)
async def find_zone(tap: Tap, offset: str = "") -> None:
    now = tap.bot.tables.clocks.now()
    if not offset:
        await tap.reply(Screen(_("What time is it where you are?"), controls=[*times_now(now)]))
        return
    by_offset = {str(minutes): zones for minutes, zones in zones_by_offset(now).items()}
    if offset not in by_offset:
        raise UnknownControl
    groups = sorted(alike(by_offset[offset], now), key=len, reverse=True)
    buttons = [
        Button(", ".join(city_of(zone, locale()) for zone in group[:_CITIES]), _choose(group[0]))
        for group in groups
    ]
    text = _("Which of these keep the same time as you all year?")
    back = Button(_("Another time"), Verb.ZONE())
    await tap.reply(Screen(text, controls=[buttons, [back]]))


def times_now(now: int) -> Iterator[Control]:
    """The world has more times at once than one menu holds."""
    offsets = [*zones_by_offset(now)]
    halves = {
        _("Americas, Europe, Africa"): [minutes for minutes in offsets if minutes <= 180],
        _("Asia, Oceania"): [minutes for minutes in offsets if minutes >= 120],
    }
    for prompt, half in halves.items():
        yield Menu(prompt, [_time_choice(now, minutes) for minutes in half[:MOST_CHOICES]])


def zone_buttons(zones: Sequence[str], now: int) -> list[Control]:
    buttons = [Button(zone_label(zone, now), _choose(zone)) for zone in zones[:15]]
    return [buttons, [Button(_("Somewhere else"), Verb.ZONE())]]


def zone_label(zone: str, now: int) -> str:
    time = f"{datetime.fromtimestamp(now, zone_named(zone)):%H:%M}"
    # Translators: Keep it to one word before the time, so that it can be read back.
    return _("{zone} (now {time})", zone=zone, time=time)


def _time_choice(now: int, minutes: int) -> Choice:
    there = datetime.fromtimestamp(now, UTC) + timedelta(minutes=minutes)
    day = format_date(there, "EEEE", locale())
    return Choice(f"{there:%H:%M}", Verb.ZONE(minutes), day)


def _choose(zone: str) -> Route:
    return Verb.REMINDERS("zone", zone)
