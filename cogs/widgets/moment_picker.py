"""Choosing a moment by taps, in the person's zone: first the day, then the time.

A feature gives the route to follow `then`. Its handler gets the moment as one more argument, and
asks its question when that is left out, as it is after a change of mind or of zone.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta

from babel.dates import format_date, format_skeleton

from bot.time.calendar import zone_named
from cogs.discord_io import ids
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Timestamp, UnknownControl, Verb
from cogs.kit.screen import MOST_CHOICES, Button, Choice, Control, Menu, Route, Screen
from cogs.kit.text import literal
from cogs.when.quiet_hours import moment_text
from locales import _, locale

_DAYS = 90
_STEP = timedelta(minutes=15)
_TIMES_IN_A_MENU = 24


async def local_time(tap: Tap, moment: int | None = None) -> datetime:
    """Where the person is: now, unless a moment is given."""
    zone = zone_named((await tap.bot.tables.person(tap.user.id)).zone)
    return datetime.fromtimestamp(tap.bot.now() if moment is None else moment, zone)


def moment_question(
    text: str, after: datetime, then: Route, offered: Iterable[datetime] = ()
) -> Screen:
    """Buttons for the moments that are `offered`, and menus for any in the days that follow."""

    def times_on(day: datetime) -> Route:
        return Verb.MOMENT(int(day.timestamp()), ids.write(then))

    buttons = [Button(moment_text(moment), with_moment(then, moment)) for moment in offered]
    return day_question(text, after + _STEP, times_on, then, buttons)


def day_question(
    text: str,
    first: datetime,
    route_for: Callable[[datetime], Route],
    again: Route,
    buttons: Sequence[Button] = (),
) -> Screen:
    """Each day stands for its start, but for the `first`. A change of zone leads to `again`."""
    days = [first, *(_midnight(first) + timedelta(days=step) for step in range(1, _DAYS))]
    choices = [Choice(format_date(day, "full", locale()), route_for(day)) for day in days]
    labels = [format_skeleton("MMMd", day, day.tzinfo, locale=locale()) for day in days]
    controls: list[Control] = [buttons[:10], *menus(choices, labels, MOST_CHOICES)]
    controls.append([Button(_("Time zone…"), Verb.ZONE(None, ids.write(again)), emoji="🌍")])
    zone = _("Days and times are in {zone} time.", zone=literal(str(first.tzinfo)))
    return Screen(f"{text}\n-# {zone}", controls=[control for control in controls if control])


def menus(choices: Sequence[Choice], labels: Sequence[str], size: int) -> Iterator[Menu]:
    """A long run of choices in menus of one size, each named by its first and last label."""
    for start in range(0, len(choices), size):
        names = labels[start : start + size]
        yield Menu(f"{names[0]} – {names[-1]}", choices[start : start + size])


def with_moment(then: Route, moment: datetime) -> Route:
    return replace(then, arg=f"{then.arg}|{int(moment.timestamp())}")


@tapped(Verb.MOMENT)
async def choose_time(tap: Tap, earliest: Timestamp, then_id: str) -> None:
    if (then := ids.read(then_id)) is None:
        raise UnknownControl
    first = await local_time(tap, earliest)
    start = _midnight(first)
    # By timestamp, since a time that a change of the clocks skips is the same as a later one.
    times = {(at := start + step * _STEP).timestamp(): at for step in range(4 * _TIMES_IN_A_MENU)}
    left = sorted(at for stamp, at in times.items() if stamp > first.timestamp() - _STEP.seconds)
    left = [at for at in left if at.timestamp() > tap.bot.now()]
    labels = [f"{at:%H:%M}" for at in left]
    choices = [Choice(f"{at:%H:%M}", with_moment(then, at)) for at in left]
    text = _(
        "At what time on **{day}**, {zone} time?",
        day=format_date(first, "full", locale()),
        zone=literal(str(first.tzinfo)),
    )
    back = Button(_("Another day"), then)
    await tap.reply(Screen(text, controls=[*menus(choices, labels, _TIMES_IN_A_MENU), [back]]))


def _midnight(moment: datetime) -> datetime:
    return datetime.combine(moment.date(), time(), moment.tzinfo)
