"""Setting quiet hours, by typing or by taps."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

import msgspec

from bot.records.people import Person, Span
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import UnknownControl, Verb
from cogs.kit.screen import Button, Choice, Control, Menu, Screen
from cogs.kit.text import literal
from cogs.me.changing import Unsettled, changing, go_on, is_off, refused, which
from cogs.me.settings_panel import panel
from cogs.when.quiet_hours import MOST_QUIET_HOURS, clock_text, hours_text, read_hours
from cogs.widgets.moment_picker import menus
from locales import _
from rules.contract import Refusal

_DAY = 24 * 60
_STEP = 30
_Minutes = Annotated[int, msgspec.Meta(ge=0, lt=_DAY)]


def set_quiet(person: Person, text: str, now: int) -> str:
    if is_off(text):
        person.quiet = None
        return _("You have no quiet hours.")
    try:
        readings = read_hours(text)
    except Refusal as refusal:
        raise Unsettled(partial(_question, refused("quiet", refusal), ())) from None
    if readings[1:]:
        raise Unsettled(partial(_question, which(text), readings))
    person.quiet = readings[0]
    hours, zone = hours_text(person.quiet), literal(person.zone)
    return _("Your quiet hours are **{hours}**, {zone} time.", hours=hours, zone=zone)


@tapped(Verb.QUIET)
async def choose_hours(
    tap: Tap, start: _Minutes | None = None, end: _Minutes | None = None, then: str = ""
) -> None:
    if start is None:
        await tap.reply(_question("", (), then))
    elif end is None:
        ends = [(start + step) % _DAY for step in range(_STEP, MOST_QUIET_HOURS * 60 + 1, _STEP)]
        choices = [Choice(clock_text(end), Verb.QUIET(start, end, then)) for end in ends]
        text = _("Your quiet hours begin at {time}. When do they end?", time=clock_text(start))
        await tap.reply(Screen(text, controls=[Menu(_("Until…"), choices)]))
    else:
        now = tap.bot.now()
        try:
            async with changing(tap) as person:
                said = set_quiet(person, hours_text(Span(start, end)), now)
        except Unsettled:
            raise UnknownControl from None
        await (go_on(tap, then) if then else tap.reply(panel(person, now, [f"✅ {said}"])))


def _question(why: str, readings: Sequence[Span], then: str) -> Screen:
    starts = [(_DAY // 2 + step) % _DAY for step in range(0, _DAY, _STEP)]
    labels = [clock_text(start) for start in starts]
    choices = [Choice(clock_text(start), Verb.QUIET(start, None, then)) for start in starts]
    buttons = [Button(hours_text(span), Verb.QUIET(*span, then)) for span in readings]
    controls: list[Control] = [*menus(choices, labels, len(starts) // 2)]
    text = why if buttons else "\n".join([why, _("When do your quiet hours begin?")]).lstrip()
    return Screen(text, controls=[buttons, *controls] if buttons else controls)
